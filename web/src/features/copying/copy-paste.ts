import { Vector3 } from "three";
import type { Action, Subject } from "../../actions/actions";
import { Selection } from "../../actions/selection";
import { t } from "../../language";
import type { Entity, Vec3 } from "../../net";
import { ancestors, mayChange } from "../../predict/gate";
import type { Piece } from "../../scene/pieces";
import { halfHeight } from "../../scene/support";
import type { Table } from "../../table/table";
import { toast } from "../../widgets/toasts";
import { isTyped } from "../../widgets/typing";

/** Where the first piece's copy goes, so that the copies lie around a point as the pieces lie around their middle. */
export function pastePosition(pieces: Pick<Piece, "matrix">[], at: Vec3): Vec3 {
  const places = pieces.map(({ matrix }) => new Vector3().setFromMatrixPosition(matrix));
  const middle = places.reduce((sum, place) => sum.add(place), new Vector3()).divideScalar(places.length);
  const [{ x, z }] = places;
  return [at[0] + x - middle.x, at[1] + halfHeight(pieces[0].matrix) + 0.02, at[2] + z - middle.z];
}

/** Copy remembers pieces, and paste has the host duplicate them as they are by then. */
export function copyAndPaste(table: Table): void {
  const { replica, selection, actions } = table;
  const copied = new Selection(replica);
  let hasCopied = false;
  /** Whether text may have been copied since the pieces were. */
  let mayBeOutdone = false;
  const chosen = (entity: Entity | undefined) =>
    selection.or(entity?.scenery ? undefined : entity).filter(({ hand }) => !hand);

  const copy = ({ entity }: Subject) => {
    const all = chosen(entity);
    const tops = all.filter((each) => !ancestors(replica, each).some((above) => all.includes(above)));
    copied.set(tops.map(({ id }) => id));
    hasCopied = true;
    mayBeOutdone = false;
    toast({
      text:
        tops.length === 1
          ? t("Copied “{name}”.", { name: table.nameOf(tops[0]) })
          : t("Copied {count|a piece|# pieces}.", { count: tops.length }),
    });
  };

  const paste = async ({ point }: Subject) => {
    const pieces = copied.entities.flatMap(({ id }) => table.pieces.all.get(id) ?? []);
    if (pieces.length === 0)
      return toast({ text: t("What you copied is no longer on the table."), tone: "warning" });
    const result = await table.send({
      type: "duplicate",
      ids: pieces.map(({ entity }) => entity.id),
      position: point && pastePosition(pieces, point),
    });
    if (result.ok && result.ids.length > 1) selection.set(result.ids);
  };

  // The canvas has no text, so by itself a press there would leave the chat's selected.
  table.stage.canvas.addEventListener("pointerdown", () => getSelection()?.removeAllRanges(), {
    signal: table.closed,
  });

  const pasting: Action = {
    name: t("Paste"),
    needs: "spawn",
    group: t("Pieces"),
    icon: { outline: "M9 5H5v16h14V5h-4M9 3h6v4H9z" },
    order: 79,
    applies: ({ key }) => hasCopied && mayChange(table.sight) && !(key && mayBeOutdone),
    run: paste,
  };
  // Then Ctrl+V is left to the browser, and the pieces are pasted only if nothing else takes the text.
  const options = { signal: table.closed };
  for (const type of ["blur", "copy", "cut"])
    addEventListener(
      type,
      () => {
        mayBeOutdone = true;
      },
      options,
    );
  addEventListener(
    "paste",
    (event) => {
      if (!event.defaultPrevented && !isTyped(event) && pasting.applies?.({}))
        void paste(table.pointer.subject());
    },
    options,
  );
  actions.add(
    {
      name: t("Copy"),
      under: "More",
      needs: "spawn",
      group: t("Pieces"),
      icon: "copy",
      keys: ["Ctrl+C"],
      takesSelection: true,
      menu: "piece",
      order: 78,
      // Text that is selected in the chat is the browser's to copy.
      applies: ({ entity }) =>
        mayChange(table.sight) && chosen(entity).length > 0 && !getSelection()?.toString(),
      run: copy,
    },
    { ...pasting, keys: ["Ctrl+V"], menu: "table", screenOnly: true },
    {
      ...pasting,
      name: t("Paste on a board"),
      label: () => t("Paste"),
      menu: "piece",
      applies: (subject) => subject.entity?.locked === true && pasting.applies?.(subject) === true,
    },
  );
}
