import { useSignal } from "@preact/signals";
import { Box3, Quaternion, Vector3 } from "three";
import { t } from "../language";
import { type Entity, MAX_LABEL_LENGTH, type Replica } from "../net";
import { descendants } from "../predict/gate";
import { closeDialog, Dialog, openDialog } from "../widgets/dialog";
import { toast } from "../widgets/toasts";
import { isPiece, topmost } from "./remove";
import { freePlace } from "./spawn";
import type { Table } from "./table";

/** The tops of all that hangs together with these pieces, by parents below them and by joints. */
export function withJointed(replica: Replica, entities: readonly Entity[]): Entity[] {
  const linked = new Map<string, string[]>();
  for (const { a, b } of replica.joints.values()) {
    linked.set(a, [...(linked.get(a) ?? []), b]);
    linked.set(b, [...(linked.get(b) ?? []), a]);
  }
  const found = new Set(entities.filter(isPiece));
  for (const entity of found) {
    for (const child of replica.children(entity.id)) if (isPiece(child)) found.add(child);
    for (const id of linked.get(entity.id) ?? []) {
      for (let end = replica.entities.get(id); end && isPiece(end); end = replica.parentOf(end))
        found.add(end);
    }
  }
  return topmost(replica, [...found]);
}

function boundsOf({ pieces, replica }: Table, top: Entity): Box3 {
  const bounds = new Box3();
  for (const { id } of [top, ...descendants(replica, top)]) {
    const matrix = pieces.all.get(id)?.matrix;
    if (matrix)
      bounds.union(new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1)).applyMatrix4(matrix));
  }
  return bounds;
}

/** Copies pieces with their parts and joints to a free place, and selects the copies if those were selected. */
export async function duplicate(table: Table, entities: readonly Entity[]): Promise<void> {
  const tops = withJointed(table.replica, entities);
  const first = tops[0] && table.replica.world(tops[0].id);
  if (!first) return;
  const all = tops.reduce((box, top) => box.union(boundsOf(table, top)), new Box3());
  const [size, centre] = [all.getSize(new Vector3()), all.getCenter(new Vector3()).setY(0)];
  const position =
    tops.length > 1
      ? freePlace(table, centre, new Quaternion(), size, 4 + size.length())
          .sub(centre)
          .add(new Vector3(...first.position))
          .toArray()
      : undefined;
  const selected = table.selection.has(entities[0].id);
  const result = await table.send({ type: "duplicate", ids: tops.map(({ id }) => id), position });
  if (result.ok && selected) table.selection.set(result.ids);
}

function SavePrefab({ table, entities }: { table: Table; entities: readonly Entity[] }) {
  const name = useSignal(entities[0].label ?? "");
  const problem = useSignal("");
  const taken = table.settings.value.prefabs?.includes(name.value.trim());
  const save = async (event: Event) => {
    event.preventDefault();
    const ids = withJointed(table.replica, entities).map(({ id }) => id);
    const result = await table.client.send({ type: "savePrefab", name: name.value, ids });
    if (!result.ok) {
      problem.value = result.message;
      return;
    }
    closeDialog();
    toast({ text: t("“{name}” is now under Prefabs in Add pieces.", { name: name.value.trim() }) });
  };
  return (
    <Dialog title={t("Save as a prefab")}>
      <form class="stack" onSubmit={save}>
        <p class="hint">{t("The room keeps a copy, with its parts and joints, that any player can add.")}</p>
        <label class="field">
          <span>{t("Name")}</span>
          <input
            class="input"
            required
            maxLength={MAX_LABEL_LENGTH}
            value={name}
            onInput={(event) => {
              name.value = event.currentTarget.value;
            }}
          />
        </label>
        {problem.value && (
          <p class="problem" role="alert">
            {problem}
          </p>
        )}
        <div class="row end">
          <button type="submit" class="button primary">
            {taken ? t("Replace") : t("Save")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function saveAsPrefab(table: Table, entities: readonly Entity[]): void {
  openDialog(<SavePrefab table={table} entities={entities} />);
}
