import { useRef } from "preact/hooks";
import { SEATS, type Seat, type Vec3, type Zone } from "../../net";
import { seatColor, seatName } from "../../scene/seats";
import type { Table } from "../../table/table";
import { RotationField, Section, SelectField, TextField, VectorField } from "./fields";

const kinds = {
  restricted: "Only its seats may move what is inside.",
  hidden: "Only its seats see what is within its outline, at any height.",
  fog: "Only its seats and the game master see what has not been revealed.",
  hand: "Its one seat sits here, and keeps a hand of cards.",
  scripting: "It restricts nothing. Scripts can ask what is inside.",
};

export function zoneName({ label, kind, seats }: Zone): string {
  return label || (kind === "hand" ? `${seatName(seats[0])}’s hand` : `${seatName(kind)} zone`);
}

/** A zone's fields. */
export function ZoneSections({ table, zone }: { table: Table; zone: Zone }) {
  // The host takes a zone whole, so each change starts from the outcome of the last.
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const update = (changes: (now: Zone) => Partial<Zone>) => {
    queue.current = queue.current.then(() => {
      const now = table.replica.zones.get(zone.id);
      return now && table.send({ type: "zone", ...now, ...changes(now) });
    });
    return queue.current;
  };
  const change = (changes: Partial<Zone>) => update(() => changes);
  const seats = zone.seats ?? [];
  const toggle = (seat: Seat) =>
    update(({ kind, seats }) => {
      const others = (seats ?? []).filter((other) => other !== seat);
      return { seats: kind === "hand" ? [seat] : seats?.includes(seat) ? others : [...others, seat] };
    });
  return (
    <>
      <Section title="Zone">
        <TextField label="Label" value={zone.label ?? ""} commit={(label) => change({ label })} />
        <SelectField
          label="Kind"
          value={zone.kind}
          options={{
            restricted: "Restricted",
            hidden: "Hidden",
            fog: "Fog",
            hand: "Hand",
            scripting: "Scripting",
          }}
          commit={(kind) => change({ kind, seats: kind === "hand" ? [seats[0] ?? SEATS[0]] : seats })}
        />
        <small>{kinds[zone.kind]}</small>
        {zone.kind !== "scripting" && (
          <fieldset class="seat-toggles" aria-label="Seats">
            {SEATS.map((seat) => (
              <button
                key={seat}
                type="button"
                style={{ "--seat": seatColor(seat) }}
                aria-pressed={seats.includes(seat)}
                onClick={() => toggle(seat)}
              >
                {seatName(seat)}
              </button>
            ))}
          </fieldset>
        )}
      </Section>
      <Section title="Transform">
        <VectorField<Vec3>
          label="Position"
          value={zone.position}
          commit={(position) => change({ position })}
        />
        <RotationField value={zone.rotation ?? [0, 0, 0, 1]} commit={(rotation) => change({ rotation })} />
        <VectorField<Vec3> label="Size" value={zone.size} commit={(size) => change({ size })} />
      </Section>
    </>
  );
}
