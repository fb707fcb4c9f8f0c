import { t } from "../../language";
import type { Vec3 } from "../../net";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";

/** Only the host knows how large a prefab is, so it finds the place. */
function add(table: Table, prefab: string, at: Vec3 | undefined): unknown {
  return table.send({
    type: "spawn",
    prefab,
    position: at ?? table.camera.centre.toArray(),
    clear: true,
    land: true,
  });
}

async function remove(table: Table, name: string): Promise<void> {
  const result = await table.send({ type: "deletePrefab", name });
  if (result.ok) toast({ text: t("The prefab “{name}” is deleted. Undo brings it back.", { name }) });
}

/** The room's own prefabs, in the spawn menu. */
export function RoomPrefabs({ table, names, at }: { table: Table; names: string[]; at?: Vec3 }) {
  return (
    <ul class="spawn-prefabs">
      {names.map((name) => (
        <li key={name} class="row">
          <button type="button" class="button grow" onClick={() => add(table, name, at)}>
            <Icon shape="weld" />
            <span class="clip">{name}</span>
          </button>
          <IconButton
            shape="trash"
            label={t("Delete the prefab {name}", { name })}
            onClick={() => remove(table, name)}
          />
        </li>
      ))}
    </ul>
  );
}
