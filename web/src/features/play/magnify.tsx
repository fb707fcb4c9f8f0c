import { computed, effect, signal } from "@preact/signals";
import { t } from "../../language";
import type { Entity } from "../../net";
import { CardPicture } from "../../table/card-picture";
import { showsFace } from "../../table/kinds";
import type { Table } from "../../table/table";
import "./magnify.css";

const power = 3;

/** Whether a piece has a card's face to show. */
export function isReadable({ catalog }: Table, entity: Entity): boolean {
  const kind = catalog.get(entity.prefab)?.kind;
  return (kind === "card" || kind === "deck") && showsFace(entity);
}

/** While Z is held, shows the card that is pointed at in full, or magnifies the table around the pointer. */
export function magnifying(table: Table): void {
  const { pointer, stage, replica } = table;
  const held = signal(false);
  const card = computed(() => {
    if (!held.value) return undefined;
    table.revision.value;
    const entity = replica.entities.get(pointer.shown.value ?? pointer.aim.value?.hit?.piece.entity.id ?? "");
    return entity && isReadable(table, entity) ? entity : undefined;
  });
  // Numbers, so that looking again from the same spot draws nothing.
  const [x, y] = (["clientX", "clientY"] as const).map((axis) =>
    computed(() => (held.value && !card.value ? pointer.aim.value?.[axis] : undefined)),
  );
  const stop = effect(() => {
    const { camera, size } = stage;
    const keep = 1 - 1 / power;
    if (x.value === undefined || y.value === undefined) camera.clearViewOffset();
    else camera.setViewOffset(size.x, size.y, x.value * keep, y.value * keep, size.x / power, size.y / power);
    stage.invalidate();
  });
  table.closed.addEventListener("abort", stop);

  const letGo = (event: Event) => {
    if (event instanceof KeyboardEvent && event.code !== "KeyZ" && event.key.toLowerCase() !== "z") return;
    held.value = false;
  };
  for (const type of ["keyup", "blur"]) addEventListener(type, letGo, { signal: table.closed });
  table.actions.add({
    name: t("Look closely, while held"),
    group: t("View"),
    keys: ["Z"],
    run: () => {
      held.value = true;
    },
  });
  table.slots.add("overlay", () =>
    card.value ? (
      <div
        class="magnified"
        data-sideways={card.value.fields ? undefined : card.value.image?.sideways}
        role="img"
        aria-label={table.nameOf(card.value)}
      >
        <CardPicture card={card.value} pixels={750} />
      </div>
    ) : null,
  );
}
