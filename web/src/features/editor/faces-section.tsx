import { useRef } from "preact/hooks";
import { t } from "../../language";
import type { Entity } from "../../net";
import type { Table } from "../../table/table";
import { Section, TextField } from "./fields";

/** What each of a die's faces says, on the die and in the log. */
export function FacesSection({ table, entity }: { table: Table; entity: Entity }) {
  const sending = useRef<Promise<unknown>>(Promise.resolve());
  const sides = table.catalog.get(entity.prefab)?.faces?.length;
  if (!sides) return null;
  const numbers = Array.from({ length: sides }, (_, i) => String(i + 1));
  const send = (face: number, text: string) => {
    const latest = table.replica.entities.get(entity.id)?.values ?? numbers;
    const values = latest.map((value, i) => (i === face ? text.trim() : value));
    const plain = values.every((value, i) => value === numbers[i]);
    return table.send({ type: "set", id: entity.id, values: plain ? null : values });
  };
  // An intent has all the faces, so it waits for the answer to the last, which it would otherwise take back.
  const change = (face: number, text: string) => {
    sending.current = sending.current.then(() => send(face, text));
    return sending.current;
  };
  return (
    <Section title={t("Faces")}>
      {(entity.values ?? numbers).map((value, face) => (
        <TextField
          key={numbers[face]}
          label={t("Face {n}", { n: numbers[face] })}
          value={value}
          placeholder={t("Blank")}
          commit={(text) => change(face, text)}
        />
      ))}
    </Section>
  );
}
