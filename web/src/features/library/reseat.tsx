import { useSignal } from "@preact/signals";
import { locale, t } from "../../language";
import type { Player, Seat, SeatView } from "../../net";
import { seatName } from "../../scene/seats";
import { SeatChip, seatTitle } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { closeDialog, Dialog } from "../../widgets/dialog";
import { proposeSeating } from "./seating";
import "./library.css";

/** Offers an owner to move the players whose seats a new game does not list. */
export function Reseat({ table, players }: { table: Table; players: Player[] }) {
  const { seats } = table.settings.value;
  const { entities, zones } = table.replica;
  const dealt = ({ seat, reserved }: SeatView) =>
    reserved || [...entities.values()].some(({ hand }) => hand === seat);
  const screened = ({ seat }: SeatView) =>
    [...zones.values()].some((zone) => zone.kind === "hidden" && zone.seats.includes(seat));
  const listed = seats.filter(({ suggested }) => suggested);
  // Where every seat has a screen, having one sets no seat apart.
  const secret = (seat: SeatView) => dealt(seat) || (screened(seat) && !listed.every(screened));
  const plan = useSignal(proposeSeating(players, seats, secret));
  const choose = (player: string, seat: Seat | null) => {
    const others = [...plan.value].map(([id, theirs]) => [id, theirs === seat ? null : theirs] as const);
    plan.value = new Map([...others, [player, seat]]);
  };
  const apply = async () => {
    closeDialog();
    for (const [player, seat] of plan.value) {
      const stays = table.replica.players.get(player)?.seat === seat;
      if (!stays) await table.send({ type: "assignSeat", player, seat });
    }
  };
  return (
    <Dialog title={t("Seats for this game")}>
      <p class="hint">
        {t("Not everyone is in one of this game’s seats. Move them, or let them stay where they are.")}
      </p>
      <ul class="stack tight">
        {players.map(({ id, name, seat: present }) => (
          <li key={id}>
            <label class="reseat row">
              <SeatChip seat={plan.value.get(id) ?? undefined} seats={seats} />
              <strong class="grow clip">{name}</strong>
              <select
                class="input"
                value={plan.value.get(id) ?? ""}
                onChange={({ currentTarget }) =>
                  choose(id, seats.find(({ seat }) => seat === currentTarget.value)?.seat ?? null)
                }
              >
                {listed
                  .filter(({ player }) => !player)
                  .map((seat) => (
                    <option key={seat.seat} value={seat.seat}>
                      {secret(seat)
                        ? t("{seat}, with its secrets", { seat: seatTitle(seat) })
                        : seatTitle(seat)}
                    </option>
                  ))}
                <option value="">{t("Watches")}</option>
                <option value={present}>
                  {present && t("Stays at {seat}", { seat: seatName(present).toLocaleLowerCase(locale) })}
                </option>
              </select>
            </label>
          </li>
        ))}
      </ul>
      <div class="row end">
        <button type="button" class="button quiet" onClick={closeDialog}>
          {t("Leave them")}
        </button>
        <button type="button" class="button primary" data-default onClick={apply}>
          {t("Seat them")}
        </button>
      </div>
    </Dialog>
  );
}
