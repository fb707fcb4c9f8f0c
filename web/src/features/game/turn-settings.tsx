import { useSignal } from "@preact/signals";
import { moved } from "../../actions/hand-order";
import { t } from "../../language";
import { SEATS, type Seat, type Turns } from "../../net";
import { SeatChip, sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { reading } from "../../table/time";
import { useRequest } from "../../table/use-request";
import { closeDialog, Dialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { isSeated } from "./turns";

const usualSeconds = [15, 30, 60, 120, 300, 600];

/** An owner's choices about turns. */
export function TurnSettings({ table, turns }: { table: Table; turns: Turns }) {
  const { send, refusal } = useRequest(table);
  const { replica } = table;
  const circle: readonly Seat[] = turns.order ?? SEATS;
  const seats = useSignal([...new Set([...circle, ...SEATS])].filter((seat) => isSeated(table, seat)));
  const skipped = useSignal(seats.value.filter((seat) => !circle.includes(seat)));
  const limit = useSignal(turns.seconds ?? 0);
  const reordered = useSignal(false);
  const reorder = (order: Seat[], left: Seat[]) => {
    [seats.value, skipped.value, reordered.value] = [order, left, true];
  };
  const submit = async (form: FormData) => {
    // Seats that are empty now come last, so that someone who sits down later gets turns too.
    const order = [...new Set([...seats.value, ...SEATS])].filter((seat) => !skipped.value.includes(seat));
    const terms = { enforce: form.has("enforce"), seconds: limit.value };
    if (await send({ type: "turns", on: true, ...terms, order: reordered.value ? order : undefined }))
      closeDialog();
  };
  return (
    <Dialog title={t("Turns")}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void submit(new FormData(event.currentTarget));
        }}
      >
        <fieldset>
          <legend>{t("Order")}</legend>
          <ul class="game-list">
            {seats.value.map((seat, place) => (
              <li key={seat} class="row">
                <label class="row grow">
                  <input
                    type="checkbox"
                    checked={!skipped.value.includes(seat)}
                    onChange={({ currentTarget: { checked } }) =>
                      reorder(
                        seats.value,
                        checked ? skipped.value.filter((other) => other !== seat) : [...skipped.value, seat],
                      )
                    }
                  />
                  <SeatChip seat={seat} seats={replica.settings.seats} />
                  <span class="clip">{sitterName(replica, seat)}</span>
                </label>
                {place > 0 && (
                  <IconButton
                    shape={{ outline: "M12 19V5M6 11l6-6 6 6" }}
                    label={t("{name} goes earlier", { name: sitterName(replica, seat) })}
                    onClick={() => reorder(moved(seats.value, seat, place - 1), skipped.value)}
                  />
                )}
              </li>
            ))}
          </ul>
          {turns.on && reordered.value && <p class="hint">{t("A new order starts again at round 1.")}</p>}
        </fieldset>
        <label class="field">
          <span>{t("Time for a turn")}</span>
          <select
            class="input"
            value={limit}
            onChange={(event) => {
              limit.value = Number(event.currentTarget.value);
            }}
          >
            {[...new Set([0, ...usualSeconds, turns.seconds ?? 0])].map((seconds) => (
              <option key={seconds} value={seconds}>
                {seconds ? reading(seconds * 1000) : t("No limit")}
              </option>
            ))}
          </select>
        </label>
        <label class="row">
          <input type="checkbox" name="enforce" defaultChecked={turns.enforce} />
          {t("Only the player who has the turn may move pieces")}
        </label>
        {refusal}
        <div class="row end">
          {turns.on && (
            <button
              type="button"
              class="button"
              onClick={async () => (await send({ type: "turns", on: false })) && closeDialog()}
            >
              {t("Stop taking turns")}
            </button>
          )}
          <button type="submit" class="button primary">
            {turns.on ? t("Apply") : t("Start turns")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
