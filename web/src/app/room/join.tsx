import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { MAX_PLAYER_NAME_LENGTH, type Seat, type SeatView } from "../../net";
import type { RoomInfo } from "../../rooms/api";
import type { Identity } from "../../rooms/kept";
import { seatName } from "../../scene/seats";
import { SeatChip, seatTitle } from "../../table/seat-chip";
import { preference, setPreference } from "../../widgets/storage";
import { Sheet } from "../notice";
import type { Entrance } from "./visit";
import "./join.css";

interface Props {
  /** Nothing for a room that is closed to this browser. */
  room: RoomInfo | undefined;
  elsewhere?: Identity;
  problem?: string;
  lookUp(): Promise<RoomInfo | undefined>;
  join(entrance: Entrance): void;
}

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

export function JoinForm({ room: first, elsewhere, problem, lookUp, join }: Props) {
  const room = useSignal(first);
  const name = useSignal(preference("name") ?? "");
  const wanted = useSignal<Seat | "watch" | undefined>(undefined);
  const showsAll = useSignal(false);
  const nameField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    nameField.current?.select();
    // Others take seats meanwhile. If a look fails, joining says why.
    const watch = setInterval(async () => {
      if (!document.hidden) room.value = await lookUp().catch(() => room.value);
    }, 5000);
    return () => clearInterval(watch);
  }, []);

  const { settings, keptSeat, owner } = room.value ?? {};
  const players = room.value?.players ?? [];
  const all = settings?.seats ?? [];
  const knock = !settings || (settings.closed && !owner && !keptSeat);
  const isFree = (seat: SeatView) => seat.seat === keptSeat || (!seat.player && !seat.reserved);
  const free = all.filter(isFree).map(({ seat }) => seat);
  const suggested = all.filter((seat) => seat.suggested || seat.seat === keptSeat);
  const watches = wanted.value === "watch";
  const seat = watches ? undefined : (free.find((seat) => seat === wanted.value) ?? keptSeat ?? free[0]);
  const seats = !showsAll.value && suggested.some((seat) => seat.suggested && isFree(seat)) ? suggested : all;
  const present = players.filter((player) => player.connected).map((player) => player.name);
  const company =
    present.length === 0 ? "Nobody is here yet." : `Here now: ${new Intl.ListFormat("en").format(present)}.`;
  const noteOf = (view: SeatView) => {
    if (view.seat === keptSeat) return "Kept for you";
    if (!isFree(view)) return players.find((player) => player.id === view.player)?.name ?? "Reserved";
    return view.label && view.label !== seatName(view.seat) ? `Free · ${view.seat}` : "Free";
  };

  return (
    <Sheet>
      <div>
        <h1>{settings ? settings.name || "Join the table" : "This room is closed"}</h1>
        <p class="hint">{knock ? "You can knock, and an owner decides whether to let you in." : company}</p>
      </div>
      {elsewhere && (
        <p class="elsewhere row hint">
          <span class="grow">You are here as {elsewhere.name} in another tab.</span>
          <button type="button" class="button" onClick={() => join(elsewhere)}>
            Move to this tab
          </button>
        </p>
      )}
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          setPreference("name", name.value.trim());
          join({ name: name.value.trim(), seat, spectate: !seat && all.length > 0, knock });
        }}
      >
        <label class="field">
          <span>Your name</span>
          <input
            ref={nameField}
            class="input"
            required
            pattern=".*\S.*"
            maxLength={MAX_PLAYER_NAME_LENGTH}
            autocomplete="nickname"
            placeholder="What your friends call you"
            value={name}
            onInput={(event) => {
              name.value = event.currentTarget.value;
            }}
          />
        </label>
        <fieldset hidden={!settings}>
          <legend>Your seat</legend>
          <div class="seat-choices">
            {seats.map((view) => (
              <SeatChoice
                key={view.seat}
                seat={view.seat}
                seats={settings?.seats ?? []}
                title={seatTitle(view)}
                note={noteOf(view)}
                chosen={seat === view.seat}
                taken={!isFree(view)}
                choose={() => {
                  wanted.value = view.seat;
                }}
              />
            ))}
            <SeatChoice
              seats={settings?.seats ?? []}
              title="Spectator"
              note="Only watch"
              chosen={!seat}
              choose={() => {
                wanted.value = "watch";
              }}
            />
            {seats.length < all.length && (
              <button
                type="button"
                class="more-seats hint"
                onClick={() => {
                  showsAll.value = true;
                }}
              >
                More seats…
              </button>
            )}
          </div>
        </fieldset>
        {problem && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <button type="submit" class="button primary">
          {knock ? "Knock" : "Join the table"}
        </button>
      </form>
    </Sheet>
  );
}
