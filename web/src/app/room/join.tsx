import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { locale, t } from "../../language";
import { builtIn } from "../../language/host";
import { MAX_PLAYER_NAME_LENGTH } from "../../net";
import type { RoomInfo } from "../../rooms/api";
import type { Identity } from "../../rooms/kept";
import { seatTitle } from "../../table/seat-chip";
import { LanguageButton } from "../../widgets/language-picker";
import { preference, setPreference } from "../../widgets/storage";
import { Sheet } from "../notice";
import { defaultPlace, type Entrance, isOpen, isVisible, type Place } from "./entrance";
import { SeatChoices } from "./seat-choices";
import "./join.css";

interface Props {
  /** Nothing for a room that is closed to this browser. */
  room: RoomInfo | undefined;
  elsewhere?: Identity;
  problem?: string;
  lookUp(): Promise<RoomInfo | undefined>;
  join(entrance: Entrance, room?: RoomInfo): void;
}

const mostNamed = 6;

/** Names a few of those who are there, the seated first, and counts the rest. */
function company({ players }: RoomInfo): string {
  const present = (players ?? [])
    .filter(({ connected }) => connected)
    .sort((a, b) => Number(!a.seat) - Number(!b.seat))
    .map(({ name }) => name);
  if (present.length === 0) return t("Nobody is here yet.");
  const more = present.length - mostNamed;
  const names = more > 1 ? [...present.slice(0, mostNamed), t("{count} more", { count: more })] : present;
  return t("Here now: {names}.", { names: new Intl.ListFormat(locale).format(names) });
}

/** What someone should know of the place that they have chosen. */
function caution(room: RoomInfo, place: Place): string | undefined {
  if (room.tied) return t("An owner has turned off changing seats.");
  if (place === "watch" || place === room.keptSeat || !room.dealt?.includes(place)) return undefined;
  const whose = room.absent?.find(({ seat }) => seat === place)?.name;
  return whose
    ? t("You will see the secrets of {name}, and the log will say so.", { name: whose })
    : t("You will see this seat's secrets.");
}

/** The players that this visitor is already, in another tab or on another device. */
function Selves({ room, elsewhere, join }: Pick<Props, "room" | "elsewhere" | "join">) {
  if (elsewhere)
    return (
      <p class="elsewhere row hint">
        <span class="grow">
          {t("You are here as {name} in another tab, or on another device.", { name: elsewhere.name })}
        </span>
        <button type="button" class="button" onClick={() => join(elsewhere)}>
          {t("Move to this tab")}
        </button>
      </p>
    );
  if (!room?.ownSeats || room.keptSeat) return null;
  return room.ownSeats.map(({ seat, name = "" }) => (
    <p key={seat} class="elsewhere row hint">
      <span class="grow">{t("Are you {name}? This owner link has a seat here already.", { name })}</span>
      <button type="button" class="button primary" onClick={() => join({ name, seat, takeOver: true })}>
        <span class="clip">{t("Go on as {name}", { name })}</span>
      </button>
    </p>
  ));
}

export function JoinForm({ room: first, elsewhere, problem: refusal, lookUp, join }: Props) {
  const latest = useSignal(first);
  const name = useSignal(preference("name") ?? "");
  const place = useSignal(first && defaultPlace(first));
  const problem = useSignal(refusal);
  const nameField = useRef<HTMLInputElement>(null);
  // Others take seats meanwhile. If a look fails, joining says why.
  const look = async () => {
    const room = await lookUp().catch(() => latest.value);
    latest.value = room;
    if (!room) return;
    const lost = room.settings.seats.find((view) => view.seat === place.value && !isOpen(room, view));
    if (lost || !place.value) place.value = defaultPlace(room);
    if (lost)
      problem.value = t("“{seat}” has just been taken. Check your choice before you join.", {
        seat: seatTitle(lost),
      });
  };
  useEffect(() => {
    nameField.current?.select();
    const watch = setInterval(() => document.hidden || look(), 5000);
    return () => clearInterval(watch);
  }, []);

  const room = latest.value;
  const knock = !room || (room.settings.closed && !room.owner && !room.keptSeat);
  const chosen = knock ? undefined : place.value;
  const warning = room && chosen && caution(room, chosen);
  const hasSelf = room?.ownSeats && !room.keptSeat && !elsewhere;
  const submit = (event: Event) => {
    event.preventDefault();
    const called = name.value.trim();
    if (!isVisible(called)) {
      problem.value = t("Your name needs something in it that others can see.");
      return;
    }
    setPreference("name", called);
    join(
      { name: called, seat: chosen === "watch" ? undefined : chosen, spectate: chosen === "watch", knock },
      room,
    );
  };

  return (
    <Sheet foot={<LanguageButton beforeReload={() => setPreference("name", name.value.trim())} />}>
      <div>
        <h1>{room ? builtIn(room.settings.name) || t("Join the table") : t("This room is closed")}</h1>
        <p class="hint">
          {knock ? t("You can knock, and an owner decides whether to let you in.") : company(room)}
        </p>
      </div>
      <Selves room={room} elsewhere={elsewhere} join={join} />
      <form class="join stack" onSubmit={submit}>
        <label class="field">
          <span>{t("Your name")}</span>
          <input
            ref={nameField}
            class="input"
            required
            maxLength={MAX_PLAYER_NAME_LENGTH}
            autocomplete="nickname"
            placeholder={t("What your friends call you")}
            value={name}
            onInput={(event) => {
              name.value = event.currentTarget.value;
            }}
          />
        </label>
        {room && chosen && (
          <SeatChoices
            room={room}
            place={chosen}
            choose={(wanted) => {
              place.value = wanted;
              problem.value = undefined;
            }}
          />
        )}
        <div class="join-foot stack tight">
          {problem.value && (
            <p class="problem" role="alert">
              {problem.value}
            </p>
          )}
          {warning && <p class="hint">{warning}</p>}
          <button type="submit" class={hasSelf ? "button" : "button primary"}>
            {knock ? t("Knock") : t("Join the table")}
          </button>
        </div>
      </form>
    </Sheet>
  );
}
