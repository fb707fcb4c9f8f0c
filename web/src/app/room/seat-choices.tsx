import { useSignal } from "@preact/signals";
import { locale, t } from "../../language";
import { builtIn } from "../../language/host";
import type { Seat, SeatView } from "../../net";
import type { RoomInfo } from "../../rooms/api";
import { seatName } from "../../scene/seats";
import { SeatChip, seatTitle } from "../../table/seat-chip";
import { gameSeats, isOpen, type Place } from "./entrance";

function SeatChoice(props: {
  seat?: Seat;
  seats: SeatView[];
  title: string;
  note: string;
  chosen: boolean;
  taken?: boolean;
  choose(): void;
}) {
  return (
    <label class="seat-choice row">
      <input type="radio" name="seat" checked={props.chosen} disabled={props.taken} onChange={props.choose} />
      <SeatChip seat={props.seat} seats={props.seats} />
      <span class="grow">
        <strong class="clip">{props.title}</strong> <small class="clip">{props.note}</small>
      </span>
    </label>
  );
}

function noteOf(room: RoomInfo, view: SeatView): string {
  const { seat, label, player, reserved } = view;
  const absent = room.absent?.find((sitter) => sitter.seat === seat)?.name;
  if (player) return room.players?.find(({ id }) => id === player)?.name ?? t("Taken");
  if (seat === room.keptSeat) return t("Kept for you");
  if (reserved) return absent ? t("Kept for {name}", { name: absent }) : t("Reserved");
  if (absent) return t("{name} sat here", { name: absent });
  if (seat === "black") return room.owner ? t("Sees everything") : t("An owner gives it");
  if (room.dealt?.includes(seat)) return t("Has secrets");
  return label && builtIn(label) !== seatName(seat)
    ? t("Free · {seat}", { seat: seatName(seat).toLocaleLowerCase(locale) })
    : t("Free");
}

/** The game's seats and watching. The other seats come on request. */
export function SeatChoices({
  room,
  place,
  choose,
}: {
  room: RoomInfo;
  place: Place;
  choose(place: Place): void;
}) {
  const showsAll = useSignal(false);
  const all = room.settings.seats;
  const usual = gameSeats(room);
  const someones = ({ seat }: SeatView) => seat === room.keptSeat || room.dealt?.includes(seat);
  const seats = showsAll.value ? all : all.filter((view) => usual.includes(view) || someones(view));
  return (
    <fieldset>
      <legend>{t("Your seat")}</legend>
      <div class="seat-choices">
        {seats.map((view) => (
          <SeatChoice
            key={view.seat}
            seat={view.seat}
            seats={all}
            title={seatTitle(view)}
            note={noteOf(room, view)}
            chosen={place === view.seat}
            taken={!isOpen(room, view)}
            choose={() => choose(view.seat)}
          />
        ))}
        <SeatChoice
          seats={all}
          title={t("Spectator")}
          note={t("Only watch")}
          chosen={place === "watch"}
          choose={() => choose("watch")}
        />
        {seats.length < all.length && !room.tied && (
          <button
            type="button"
            class="more-seats hint"
            onClick={() => {
              showsAll.value = true;
            }}
          >
            {t("More seats…")}
          </button>
        )}
      </div>
    </fieldset>
  );
}
