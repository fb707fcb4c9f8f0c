import { useSignal } from "@preact/signals";
import type { Entity, Intent, Snap, Vec3 } from "../../net";
import { sizeOf } from "../../scene/looks";
import type { Table } from "../../table/table";
import type { Editor } from "./editor";
import { FacesSection } from "./faces-section";
import {
  ColorField,
  Line,
  NumberField,
  RotationField,
  Section,
  SelectField,
  shown,
  TextField,
  VectorField,
} from "./fields";
import { JointSection } from "./joint-section";
import { LockFields } from "./lock-fields";
import { MetadataSection } from "./metadata";
import { ParentSection } from "./parent-section";
import { PictureSection } from "./picture-section";

type Changes = Omit<Extract<Intent, { type: "set" }>, "type" | "id">;
type Setter = (changes: Changes) => unknown;

/** The body type that the host gives it now, and the cause (rule B1). */
function effective(entity: Entity): string {
  const type = entity.effectiveBodyType ?? "dynamic";
  if (type === "welded") return "Welded, as part of one body";
  if (type === "static") return entity.locked ? "Static, while it is locked" : "Static";
  if (type === "dynamic") return "Dynamic";
  if (entity.parent !== undefined) return "Kinematic, as a child";
  return entity.bodyType === "kinematic" ? "Kinematic" : "Kinematic, in edit mode";
}

function BodySection({ table, entity, set }: { table: Table; entity: Entity; set: Setter }) {
  const prefab = table.catalog.get(entity.prefab);
  return (
    <Section title="Body">
      <SelectField
        label="Body type"
        value={entity.bodyType ?? "dynamic"}
        options={{ dynamic: "Dynamic", kinematic: "Kinematic", static: "Static" }}
        commit={(bodyType) => set({ bodyType })}
      />
      <Line label="Effective">{(id) => <output id={id}>{effective(entity)}</output>}</Line>
      <NumberField label="Mass" value={entity.mass} fallback="By its size" commit={(mass) => set({ mass })} />
      <NumberField
        label="Friction"
        value={entity.friction}
        fallback={shown(prefab?.friction ?? 0)}
        commit={(friction) => set({ friction })}
      />
      <NumberField
        label="Bounce"
        value={entity.bounce}
        fallback={shown(prefab?.bounce ?? 0)}
        commit={(bounce) => set({ bounce })}
      />
      <LockFields table={table} pieces={[entity]} />
    </Section>
  );
}

function SnapSection({ editor, entity, set }: { editor: Editor; entity: Entity; set: Setter }) {
  const snaps = entity.snaps ?? [];
  const chosen = useSignal(Number.POSITIVE_INFINITY);
  const at = Math.min(chosen.value, snaps.length - 1);
  const snap: Snap | undefined = snaps[at];
  const change = (changes: Partial<Snap>) =>
    set({ snaps: snaps.map((old, n) => (n === at ? { ...old, ...changes } : old)) });
  const add = () => {
    const height = sizeOf(entity, editor.table.catalog.get(entity.prefab))[1];
    chosen.value = Number.POSITIVE_INFINITY;
    return set({ snaps: [...snaps, { position: [0, height / 2, 0] }] });
  };
  return (
    <Section title="Snap points">
      {snap && (
        <fieldset class="card" aria-label="Snap point">
          <SelectField<string>
            label="Point"
            value={String(at)}
            options={Object.fromEntries(snaps.map((_, n) => [n, `${n + 1} of ${snaps.length}`]))}
            commit={(n) => {
              chosen.value = Number(n);
            }}
          />
          <VectorField<Vec3>
            label="Place"
            value={snap.position}
            commit={(position) => change({ position })}
          />
          <NumberField
            label="Radius"
            value={snap.radius}
            fallback="0.5"
            commit={(radius) => change({ radius: radius ?? undefined })}
          />
          <NumberField
            label="Turn"
            value={snap.yaw}
            fallback="Any"
            commit={(yaw) => change({ yaw: yaw ?? undefined })}
          />
          <SelectField
            label="If taken"
            value={snap.occupied ?? "stack"}
            options={{ stack: "Stack on top", aside: "Put the other aside", elsewhere: "Take a free point" }}
            commit={(occupied) => change({ occupied })}
          />
          <button
            type="button"
            class="button"
            onClick={() => set({ snaps: snaps.filter((_, n) => n !== at) })}
          >
            Remove this point
          </button>
        </fieldset>
      )}
      <button type="button" class="button" onClick={add}>
        Add a point on top
      </button>
    </Section>
  );
}

/** Every field of one piece. */
export function PieceSections({ editor, entity }: { editor: Editor; entity: Entity }) {
  const { table } = editor;
  // The transform is written in place, so the entity may be the same object after a change.
  table.revision.value;
  const prefab = table.catalog.get(entity.prefab);
  const { position, rotation, scale } = entity.local;
  const set: Setter = (changes) =>
    table.replica.entities.has(entity.id) && table.send({ type: "set", id: entity.id, ...changes });
  return (
    <>
      <Section title="Piece">
        <TextField
          label="Label"
          value={entity.label ?? ""}
          placeholder={prefab?.label}
          commit={(label) => set({ label: label.trim() || null })}
        />
        <ColorField
          value={entity.color}
          fallback={prefab?.color ?? "#cccccc"}
          commit={(color) => set({ color })}
        />
        <VectorField<Vec3> label="Size" value={sizeOf(entity, prefab)} commit={(size) => set({ size })} />
      </Section>
      <FacesSection table={table} entity={entity} />
      <PictureSection table={table} entity={entity} />
      <Section title={entity.parent === undefined ? "Transform" : "Local transform"}>
        <VectorField<Vec3> label="Position" value={[...position]} commit={(position) => set({ position })} />
        <RotationField value={[...rotation]} commit={(rotation) => set({ rotation })} />
        <VectorField<Vec3> label="Scale" value={[...scale]} commit={(scale) => set({ scale })} />
      </Section>
      <ParentSection editor={editor} entity={entity} />
      <JointSection table={table} entity={entity} />
      <BodySection table={table} entity={entity} set={set} />
      <SnapSection editor={editor} entity={entity} set={set} />
      <MetadataSection table={table} entity={entity} />
    </>
  );
}
