import { useRef } from "preact/hooks";
import { Vector3 } from "three";
import { t } from "../../language";
import { type Entity, type Joint, toWorldPoint } from "../../net";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import { CheckField, NumberField, Section, SelectField, VectorField } from "./fields";
import { type Edge, edgeNames, hingeOn, middleOf } from "./hinges";
import { icon } from "./icons";
import { boxOf, join, jointKinds, jointNames, rejoin, whyNotJoin } from "./joining";
import { pickPiece } from "./picker";

type Change = (changes: Partial<Joint>) => Promise<unknown>;

const edgeTitles: Record<Edge, string> = {
  "Bottom back": t("Bottom back"),
  "Back left": t("Back left"),
  "Bottom left": t("Bottom left"),
  "Bottom right": t("Bottom right"),
  "Bottom front": t("Bottom front"),
  "Back right": t("Back right"),
  "Front left": t("Front left"),
  "Front right": t("Front right"),
  "Top back": t("Top back"),
  "Top left": t("Top left"),
  "Top right": t("Top right"),
  "Top front": t("Top front"),
};

const additions: Record<Joint["kind"], string> = {
  fixed: t("Add a fixed joint"),
  hinge: t("Add a hinge joint"),
  rope: t("Add a rope joint"),
  spring: t("Add a spring joint"),
};

function HingeFields(props: { table: Table; joint: Joint; a: Entity; b: Entity; change: Change }) {
  const { table, joint, a, b, change } = props;
  const box = boxOf(table, b);
  const world = table.replica.world(b.id) ?? b.local;
  const anchor = new Vector3(...toWorldPoint([0, 0, 0], world, joint.frames?.[1].position ?? [0, 0, 0]));
  const edge = edgeNames.find((name) => middleOf(box, name).distanceTo(anchor) < 0.005);
  const options = edge ? edgeTitles : { Elsewhere: t("Elsewhere"), ...edgeTitles };
  return (
    <>
      <SelectField<string>
        label={t("Edge")}
        value={edge ?? "Elsewhere"}
        options={options}
        commit={(name) => change({ ...hingeOn(box, name as Edge, boxOf(table, a)), frames: undefined })}
      />
      <CheckField
        label={t("Limited")}
        hint={t("Stops at two angles")}
        value={joint.limits !== undefined}
        commit={(on) => change({ limits: on ? [0, 110] : undefined })}
      />
      {joint.limits && (
        <VectorField<[number, number]>
          label={t("Limits")}
          parts={[t("low"), t("high")]}
          step={5}
          value={joint.limits}
          commit={(limits) => change({ limits })}
        />
      )}
    </>
  );
}

function JointCard({ table, joint, entity }: { table: Table; joint: Joint; entity: Entity }) {
  const { replica } = table;
  // Each change gives the joint a new id, so one waits for the last and then looks the joint up again.
  const current = useRef({ id: joint.id, done: Promise.resolve() });
  if (replica.joints.has(joint.id)) current.current.id = joint.id;
  const inTurn = (work: (now: Joint) => Promise<void>) => {
    current.current.done = current.current.done.then(() => {
      const now = replica.joints.get(current.current.id);
      return now && work(now);
    });
    return current.current.done;
  };
  const change: Change = (changes) =>
    inTurn(async (now) => {
      const result = await rejoin(table, now, changes);
      const made = result.ok ? result.results[1] : undefined;
      if (made && "id" in made && typeof made.id === "string") current.current.id = made.id;
    });
  const remove = () => inTurn(async ({ id }) => void (await table.send({ type: "unjoint", id })));

  const [a, b] = [replica.entities.get(joint.a), replica.entities.get(joint.b)];
  if (!a || !b) return null;
  const name = t("{joint} to {name}", {
    joint: jointNames[joint.kind],
    name: table.nameOf(a.id === entity.id ? b : a),
  });
  return (
    <fieldset class="card" aria-label={name}>
      <p class="row">
        <Icon shape={icon(joint.kind)} />
        <strong class="grow clip">{name}</strong>
        <IconButton shape="trash" label={t("Remove the joint")} onClick={remove} />
      </p>
      {joint.kind === "hinge" && <HingeFields {...{ table, joint, a, b, change }} />}
      {(joint.kind === "rope" || joint.kind === "spring") && (
        <NumberField
          label={t("Length")}
          value={joint.length}
          fallback={t("As they stand")}
          commit={(length) => change({ length: length ?? undefined })}
        />
      )}
      {joint.kind === "spring" && (
        <NumberField
          label={t("Stiffness")}
          value={joint.stiffness}
          fallback="30"
          commit={(stiffness) => change({ stiffness: stiffness ?? undefined })}
        />
      )}
    </fieldset>
  );
}

export function JointButtons({ add }: { add(kind: Joint["kind"]): unknown }) {
  return (
    <div class="joint-kinds">
      {jointKinds.map((kind) => (
        <button
          key={kind}
          type="button"
          class="button"
          aria-label={additions[kind]}
          onClick={() => add(kind)}
        >
          <Icon shape={icon(kind)} />
          {jointNames[kind]}
        </button>
      ))}
    </div>
  );
}

/** A piece's joints, and the buttons that add one. */
export function JointSection({ table, entity }: { table: Table; entity: Entity }) {
  table.revision.value;
  const seen = new Map<string, number>();
  const cards = [...table.replica.joints.values()]
    .filter(({ a, b }) => a === entity.id || b === entity.id)
    .map((joint) => {
      // A card outlasts its joint's id, so that a field keeps the focus.
      const pair = `${joint.kind} ${joint.a} ${joint.b}`;
      seen.set(pair, (seen.get(pair) ?? 0) + 1);
      return { joint, key: `${pair} ${seen.get(pair)}` };
    })
    .sort((one, other) => one.key.localeCompare(other.key));
  const add = (kind: Joint["kind"]) =>
    pickPiece(table, {
      title: t("Join “{name}” to", { name: table.nameOf(entity) }),
      whyNot: (base) => whyNotJoin(table, entity, base),
      choose: (base) => join(table, kind, entity, base),
    });
  return (
    <Section title={t("Joints")}>
      {cards.map(({ joint, key }) => (
        <JointCard key={key} {...{ table, joint, entity }} />
      ))}
      <JointButtons add={add} />
    </Section>
  );
}
