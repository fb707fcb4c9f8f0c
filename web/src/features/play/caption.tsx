import { useLayoutEffect, useRef } from "preact/hooks";
import { Vector3 } from "three";
import { t } from "../../language";
import { tenths } from "../../language/tenths";
import { describe, descriptionOf, totals } from "../../table/describe";
import { menuIsOpen } from "../../table/menu";
import type { Aim } from "../../table/pointer";
import type { Table } from "../../table/table";
import "./caption.css";

/** The name, the figures and the description of what is held or pointed at. The keyboard's focus names every piece. */
function wordsFor(table: Table, aim: Aim): [string, string, string?] | undefined {
  const { pointer, selection, catalog, replica } = table;
  const [carry] = pointer.carries.value;
  const entity = replica.entities.get(carry?.grip.target ?? aim.hit?.piece.entity.id ?? "");
  const selected = selection.entities;
  const boxing = pointer.busy && !carry;
  if (selected.length > 1 && (boxing || (entity && selection.has(entity.id))))
    return [t("{count} selected", { count: selected.length }), totals(selected, catalog)];
  if (!entity || entity.scenery) return undefined;
  const figures = describe(entity, catalog);
  const description = pointer.busy ? "" : descriptionOf(entity, catalog);
  const name = table.nameOf(entity);
  if (aim.at) return [carry ? t("Holding {name}", { name }) : name, figures, description];
  // A board lies under the pointer most of the time, so its name alone is not worth a caption. Nor is that of a piece behind a button.
  const named = entity.label && !aim.target && !pointer.busy && aim.hit && aim.hit.piece.radius < 2;
  return figures || description || named ? [name, figures, description] : undefined;
}

function Caption({ table }: { table: Table }) {
  table.revision.value;
  const element = useRef<HTMLDivElement>(null);
  const aim = table.pointer.aim.value;
  const words = aim && !menuIsOpen() ? wordsFor(table, aim) : undefined;
  useLayoutEffect(() => {
    const label = element.current;
    if (!aim || !label) return;
    const piece = table.pointer.busy ? undefined : aim.hit?.piece;
    let [x, y] = [aim.clientX, aim.clientY - 36];
    if (piece && piece.radius < 2) {
      const { stage } = table;
      const above = new Vector3()
        .setFromMatrixColumn(stage.camera.matrixWorld, 1)
        .multiplyScalar(0.8 * piece.radius);
      ({ x, y } = stage.toPage(above.add(new Vector3(...piece.world.position))));
    }
    const left = Math.max(4, Math.min(x - label.offsetWidth / 2, innerWidth - label.offsetWidth - 4));
    label.style.translate = `${Math.round(left)}px ${Math.round(Math.max(4, y - label.offsetHeight - 4))}px`;
  });
  const place = aim?.at && table.pointer.carries.value.length > 0 ? aim.point : undefined;
  const spoken = (aim?.at && words?.filter(Boolean).join(", ")) || "";
  return (
    <>
      {aim?.at && !aim.hit && !place && (
        <div class="focus-mark" style={{ translate: `${aim.clientX}px ${aim.clientY}px` }} />
      )}
      {words && (
        <div ref={element} class="caption panel" role="tooltip" aria-hidden="true">
          <span class="clip">{words[0]}</span>
          {words[1] && <strong>{words[1]}</strong>}
          {words[2] && <p>{words[2]}</p>}
        </div>
      )}
      <div class="unseen" role="status" aria-label={t("In focus")}>
        {place ? t("{piece} at {x}, {z}", { piece: spoken, x: tenths(place.x), z: tenths(place.z) }) : spoken}
      </div>
    </>
  );
}

/** Tells a deck's count, a stack's total or a die's value beside it, and reads out the keyboard's focus. */
export function captions(table: Table): void {
  table.slots.add("overlay", Caption);
}
