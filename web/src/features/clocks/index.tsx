import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import type { Table } from "../../table/table";
import { askForm } from "../../widgets/questions";
import { clockOf, isClock, sidesOf } from "./clock";
import { showFaces } from "./faces";

async function askTime(table: Table, piece: Entity): Promise<void> {
  const { seconds, increment = 0 } = clockOf(table.replica, piece);
  const field = (name: string, label: string, value: number, most: number) => (
    <label class="field grow">
      <span>{label}</span>
      <input
        class="input"
        name={name}
        type="number"
        inputMode="numeric"
        min={0}
        max={most}
        defaultValue={String(value)}
      />
    </label>
  );
  const form = await askForm(
    t("Set “{name}”", { name: table.nameOf(piece) }),
    t("Set"),
    <>
      <div class="row">
        {field("minutes", t("Minutes"), Math.floor(seconds / 60), 5999)}
        {field("seconds", t("Seconds"), Math.round(seconds % 60), 59)}
      </div>
      {sidesOf(piece) > 1 && field("increment", t("Seconds added for each move"), increment, 3600)}
    </>,
  );
  if (!form) return;
  const [minutes, rest, added] = ["minutes", "seconds", "increment"].map((name) => Number(form.get(name)));
  await table.send({
    type: "clock",
    id: piece.id,
    do: "reset",
    seconds: 60 * minutes + rest,
    increment: added,
  });
}

/** Timers and chess clocks. */
export function clocks(table: Table): void {
  const { replica } = table;
  const group = t("Clocks");
  const applies = (piece: Entity) => isClock(piece) && mayChange(table.sight);
  const runs = (piece: Entity) => clockOf(replica, piece).ends !== undefined;
  const toggle = (piece: Entity) =>
    table.send({ type: "clock", id: piece.id, do: runs(piece) ? "pause" : "start" });
  const press = ({ id }: Entity, side: number) => table.send({ type: "clock", id, do: "press", side });
  const shared = { group, needs: "clock", applies, order: 10 } as const;
  table.actions.addForPiece(
    {
      ...shared,
      name: t("Press the clock"),
      icon: "check",
      applies: (piece) => applies(piece) && sidesOf(piece) > 1 && runs(piece),
      run: (piece) => press(piece, clockOf(replica, piece).side),
    },
    {
      ...shared,
      name: t("Start or pause"),
      label: (piece) => (runs(piece) ? t("Pause") : t("Start", undefined, "a clock")),
      icon: { outline: "M5 5v14l9-7zM17 5v14M20.5 5v14" },
      run: toggle,
    },
    { ...shared, name: t("Set the time…"), icon: "turnLeft", run: (piece) => askTime(table, piece) },
  );
  table.pointer.on("click", ({ hit, ctrlKey, shiftKey }) => {
    if (!hit || ctrlKey || shiftKey || replica.settings.editMode || !applies(hit.piece.entity)) return;
    const { entity, matrix } = hit.piece;
    const { x } = hit.point.clone().applyMatrix4(matrix.clone().invert());
    void (sidesOf(entity) > 1 ? press(entity, x > 0 ? 1 : 0) : toggle(entity));
  });
  table.actions.hints.push(
    { group, name: t("Start or pause a timer"), keys: [t("Click it")] },
    { group, name: t("End your move on a chess clock"), keys: [t("Click your side")] },
  );
  showFaces(table);
}
