import { useRef } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import { SEATS, type Seat, type Vec3, type Zone } from "../../net";
import { seatColor, seatName } from "../../scene/seats";
import type { Table } from "../../table/table";
import { RotationField, Section, SelectField, TextField, VectorField } from "./fields";

export const zoneKinds = {
  restricted: t("Restricted"),
  hidden: t("Hidden"),
  fog: t("Fog"),
  hand: t("Hand"),
  scripting: t("Scripting"),
};

const unlabelled = {
  restricted: t("Restricted zone"),
  hidden: t("Hidden zone"),
  fog: t("Fog zone"),
  scripting: t("Scripting zone"),
};

const kinds = {
  restricted: t("Only its seats may move what is inside."),
  hidden: t("Only its seats see what is within its outline, at any height."),
  fog: t("Only its seats and the game master see what has not been revealed."),
  hand: t("Its one seat sits here, and keeps a hand of cards."),
  scripting: t("It restricts nothing. Scripts can ask what is inside."),
};

export function zoneName({ label, kind, seats }: Zone): string {
  return (
    builtIn(label) || (kind === "hand" ? t("{name}’s hand", { name: seatName(seats[0]) }) : unlabelled[kind])
  );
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
      <Section title={t("Zone")}>
        <TextField label={t("Label")} value={zone.label ?? ""} commit={(label) => change({ label })} />
        <SelectField
          label={t("Kind")}
          value={zone.kind}
          options={zoneKinds}
          commit={(kind) => change({ kind, seats: kind === "hand" ? [seats[0] ?? SEATS[0]] : seats })}
        />
        <small>{kinds[zone.kind]}</small>
        {zone.kind !== "scripting" && (
          <fieldset class="seat-toggles" aria-label={t("Seats")}>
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
      <Section title={t("Transform")}>
        <VectorField<Vec3>
          label={t("Position")}
          value={zone.position}
          commit={(position) => change({ position })}
        />
        <RotationField value={zone.rotation ?? [0, 0, 0, 1]} commit={(rotation) => change({ rotation })} />
        <VectorField<Vec3> label={t("Size")} value={zone.size} commit={(size) => change({ size })} />
      </Section>
    </>
  );
}
