import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import type { Intent, Player, SeatView } from "../../net";
import { isDenied } from "../../predict/permit";
import { SeatChip, seatTitle } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { useRequest } from "../../table/use-request";
import { ask, Dialog, openDialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { Departed } from "./departed";
import { ManagePlayer } from "./manage-player";
import { Person } from "./person";
import { apartFromCrowd, usualSeats } from "./roster";
import "./dialogs.css";

interface RowProps {
  table: Table;
  seat?: SeatView;
  player?: Player;
  send(intent: Intent): unknown;
}

const secrets = t("Whoever sits there sees its cards and hidden pieces, and the log says so.");

/** Whether a seat is known to have secrets, or may have some in a hidden zone. */
function mayHaveSecrets({ replica }: Table, { seat, reserved }: SeatView): boolean {
  return (
    reserved ||
    [...replica.entities.values()].some(({ hand }) => hand === seat) ||
    [...replica.zones.values()].some(({ kind, seats }) => kind === "hidden" && seats.includes(seat))
  );
}

async function sit({ table, send }: RowProps, seat: SeatView): Promise<void> {
  // The host refuses anyone else who may not see them.
  const consents = table.me.peek().role === "owner" && mayHaveSecrets(table, seat);
  const choices = [{ label: t("Take the seat"), value: true, tone: "primary" as const }];
  if (!consents || (await ask(t("Take “{seat}”?", { seat: seatTitle(seat) }), secrets, choices)))
    send({ type: "seat", seat: seat.seat });
}

async function give({ table, send }: RowProps, seat: SeatView, to: Player[]): Promise<void> {
  const player = await ask(
    t("Who gets “{seat}”?", { seat: seatTitle(seat) }),
    mayHaveSecrets(table, seat)
      ? secrets
      : t("They move there at once. Any cards in their hand stay with their old seat."),
    to.map(({ id, name }) => ({ label: name, value: id })),
  );
  if (player) send({ type: "assignSeat", player, seat: seat.seat });
}

function EmptySeat({ seat, seats }: { seat: SeatView; seats: SeatView[] }) {
  return (
    <span class="person row grow">
      <SeatChip seat={seat.seat} seats={seats} />
      <span class="grow">
        <span class="clip">{seatTitle(seat)}</span>{" "}
        <small class="clip">{seat.reserved ? t("Reserved") : t("Free", undefined, "a seat")}</small>
      </span>
    </span>
  );
}

/** A seat with or without its player, or a spectator. */
function Row(props: RowProps) {
  const { table, seat, player, send } = props;
  const me = table.me.value;
  const owner = me.role === "owner";
  const mine = player?.id === me.id;
  const others =
    owner && seat && !player
      ? apartFromCrowd(table.replica.players.values()).named.filter(({ id }) => id !== me.id)
      : [];
  return (
    <li class="row">
      {player ? (
        <Person table={table} player={player} />
      ) : (
        seat && <EmptySeat seat={seat} seats={table.settings.value.seats} />
      )}
      {seat && others.length > 0 && (
        <button
          type="button"
          class="button quiet"
          aria-label={t("Give {seat} to someone", { seat: seatTitle(seat) })}
          onClick={() => give(props, seat, others)}
        >
          {t("Give")}
        </button>
      )}
      {seat && (mine || !player) && !isDenied(table.settings.value, me, "seat") && (
        <button
          type="button"
          class="button"
          aria-label={mine ? undefined : t("Sit here: {seat}", { seat: seatTitle(seat) })}
          onClick={() => (mine ? send({ type: "seat", seat: null }) : sit(props, seat))}
        >
          {mine ? t("Stand up") : t("Sit here")}
        </button>
      )}
      {owner && player && !mine && (
        <IconButton
          shape={{
            outline:
              "M5 11a1 1 0 100 2 1 1 0 000-2zm7 0a1 1 0 100 2 1 1 0 000-2zm7 0a1 1 0 100 2 1 1 0 000-2z",
          }}
          label={t("Manage {name}", { name: player.name })}
          onClick={() => openDialog(<ManagePlayer table={table} id={player.id} name={player.name} />)}
        />
      )}
    </li>
  );
}

const mostFound = 8;

/** The crowd is a number, until someone is looked for. */
function Crowd({ table, crowd, send }: RowProps & { crowd: Player[] }) {
  const wanted = useSignal("");
  const part = wanted.value.trim().toLocaleLowerCase();
  const found = part ? crowd.filter(({ name }) => name.toLocaleLowerCase().includes(part)) : [];
  found.sort((a, b) => a.name.length - b.name.length);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (part) section.current?.scrollIntoView({ block: "nearest" });
  }, [part]);
  return (
    <section ref={section} class="stack tight">
      <h3>{t("{count} in the crowd", { count: crowd.length })}</h3>
      <input
        type="search"
        class="input"
        aria-label={t("Find someone in the crowd")}
        placeholder={t("Find by name")}
        value={wanted}
        onInput={(event) => {
          wanted.value = event.currentTarget.value;
        }}
      />
      {found.length > 0 && (
        <ul class="roster" aria-label={t("Found in the crowd")}>
          {found.slice(0, mostFound).map((player) => (
            <Row key={player.id} table={table} player={player} send={send} />
          ))}
        </ul>
      )}
      {part && found.length === 0 && <p class="hint">{t("Nobody in the crowd has that name.")}</p>}
      {found.length > mostFound && (
        <p class="hint">
          {t("{count|One more has|# more have} such a name.", { count: found.length - mostFound })}
        </p>
      )}
    </section>
  );
}

/** Every seat and everyone in the room: to change seats, and for an owner to manage people. */
export function SeatsDialog({ table }: { table: Table }) {
  table.revision.value;
  const { send, refusal } = useRequest(table);
  const settings = table.settings.value;
  const { players } = table.replica;
  // A seat stays listed once it has been, so that no row moves from under the pointer.
  const listed = useSignal(new Set(usualSeats(settings.seats).map(({ seat }) => seat)));
  const seats = settings.seats.filter(({ seat, player }) => player || listed.value.has(seat));
  const { named, crowd } = apartFromCrowd(players.values());
  const watching = named.filter(({ seat }) => !seat);
  return (
    <Dialog title={t("People and seats")}>
      <p class="hint">
        {isDenied(settings, table.me.value, "seat")
          ? t("An owner has turned off changing seats.")
          : t("A hand stays with its seat, which is then reserved for the player who left it.")}
      </p>
      {refusal}
      <ul class="roster" aria-label={t("Seats")}>
        {seats.map((seat) => (
          <Row
            key={seat.seat}
            table={table}
            seat={seat}
            player={players.get(seat.player ?? "")}
            send={send}
          />
        ))}
      </ul>
      {seats.length < settings.seats.length && (
        <button
          type="button"
          class="button quiet"
          onClick={() => {
            listed.value = new Set(settings.seats.map(({ seat }) => seat));
          }}
        >
          {t("More seats…")}
        </button>
      )}
      {watching.length > 0 && (
        <section class="stack tight">
          <h3>{t("Watching")}</h3>
          <ul class="roster" aria-label={t("Spectators")}>
            {watching.map((player) => (
              <Row key={player.id} table={table} player={player} send={send} />
            ))}
          </ul>
        </section>
      )}
      {crowd.length > 0 && <Crowd table={table} crowd={crowd} send={send} />}
      <Departed table={table} send={send} />
    </Dialog>
  );
}
