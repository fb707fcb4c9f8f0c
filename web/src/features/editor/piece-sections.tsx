import { useSignal } from "@preact/signals";
import { t } from "../../language";
import { builtIn } from "../../language/host";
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
  if (type === "welded") return t("Welded, as part of one body");
  if (type === "static") return entity.locked ? t("Static, while it is locked") : t("Static");
  if (type === "dynamic") return t("Dynamic");
  if (entity.parent !== undefined) return t("Kinematic, as a child");
  return entity.bodyType === "kinematic" ? t("Kinematic") : t("Kinematic, in edit mode");
}

function BodySection({ table, entity, set }: { table: Table; entity: Entity; set: Setter }) {
  const prefab = table.catalog.get(entity.prefab);
  return (
    <Section title={t("Body")}>
      <SelectField
        label={t("Body type")}
        value={entity.bodyType ?? "dynamic"}
        options={{ dynamic: t("Dynamic"), kinematic: t("Kinematic"), static: t("Static") }}
        commit={(bodyType) => set({ bodyType })}
      />
      <Line label={t("Effective")}>{(id) => <output id={id}>{effective(entity)}</output>}</Line>
      <NumberField
        label={t("Mass")}
        value={entity.mass}
        fallback={t("By its size")}
        commit={(mass) => set({ mass })}
      />
      <NumberField
        label={t("Friction")}
        value={entity.friction}
        fallback={shown(prefab?.friction ?? 0)}
        commit={(friction) => set({ friction })}
      />
      <NumberField
        label={t("Bounce")}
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
    <Section title={t("Snap points")}>
      {snap && (
        <fieldset class="card" aria-label={t("Snap point")}>
          <SelectField<string>
            label={t("Point")}
            value={String(at)}
            options={Object.fromEntries(
              snaps.map((_, n) => [n, t("{n} of {count}", { n: n + 1, count: snaps.length })]),
            )}
            commit={(n) => {
              chosen.value = Number(n);
            }}
          />
          <VectorField<Vec3>
            label={t("Place", undefined, "a position")}
            value={snap.position}
            commit={(position) => change({ position })}
          />
          <NumberField
            label={t("Radius")}
            value={snap.radius}
            fallback="0.5"
            commit={(radius) => change({ radius: radius ?? undefined })}
          />
          <NumberField
            label={t("Turn", undefined, "an angle")}
            value={snap.yaw}
            fallback={t("Any")}
            commit={(yaw) => change({ yaw: yaw ?? undefined })}
          />
          <SelectField
            label={t("If taken")}
            value={snap.occupied ?? "stack"}
            options={{
              stack: t("Stack on top"),
              aside: t("Put the other aside"),
              elsewhere: t("Take a free point"),
            }}
            commit={(occupied) => change({ occupied })}
          />
          <button
            type="button"
            class="button"
            onClick={() => set({ snaps: snaps.filter((_, n) => n !== at) })}
          >
            {t("Remove this point")}
          </button>
        </fieldset>
      )}
      <button type="button" class="button" onClick={add}>
        {t("Add a point on top")}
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
      <Section title={t("Piece")}>
        <TextField
          label={t("Label")}
          value={entity.label ?? ""}
          placeholder={builtIn(prefab?.label)}
          commit={(label) => set({ label: label.trim() || null })}
        />
        <ColorField
          value={entity.color}
          fallback={prefab?.color ?? "#cccccc"}
          commit={(color) => set({ color })}
        />
        <VectorField<Vec3>
          label={t("Size")}
          value={sizeOf(entity, prefab)}
          commit={(size) => set({ size })}
        />
      </Section>
      <FacesSection table={table} entity={entity} />
      <PictureSection table={table} entity={entity} />
      <Section title={entity.parent === undefined ? t("Transform") : t("Local transform")}>
        <VectorField<Vec3>
          label={t("Position")}
          value={[...position]}
          commit={(position) => set({ position })}
        />
        <RotationField value={[...rotation]} commit={(rotation) => set({ rotation })} />
        <VectorField<Vec3> label={t("Scale")} value={[...scale]} commit={(scale) => set({ scale })} />
      </Section>
      <ParentSection editor={editor} entity={entity} />
      <JointSection table={table} entity={entity} />
      <BodySection table={table} entity={entity} set={set} />
      <SnapSection editor={editor} entity={entity} set={set} />
      <MetadataSection table={table} entity={entity} />
    </>
  );
}
