import type { Lattice } from "../../net";
import type { Table } from "../../table/table";
import { CheckField, NumberField, Section, SelectField, VectorField } from "./fields";

/** The table's own grid. */
export function GridSection({ table }: { table: Table }) {
  const { grid } = table.settings.value.table;
  const send = (next?: Lattice) => table.send({ type: "tableGrid", grid: next });
  const change = (changes: Partial<Lattice>) =>
    send({
      kind: "square",
      cell: 1.25,
      drawn: grid === undefined,
      ...table.replica.settings.table.grid,
      ...changes,
    });
  return (
    <Section title="The table’s grid">
      <SelectField
        label="Grid"
        value={grid?.kind ?? "none"}
        options={{ none: "None", square: "Squares", hex: "Hexagons" }}
        commit={(kind) => (kind === "none" ? send() : change({ kind }))}
      />
      {grid && (
        <>
          <NumberField
            label="Cell"
            value={grid.cell}
            commit={(cell) => change({ cell: cell ?? grid.cell })}
          />
          <VectorField<[number, number]>
            label="Origin"
            parts={["X", "Z"]}
            value={grid.origin ?? [0, 0]}
            commit={(origin) => change({ origin })}
          />
          <NumberField
            label="Turn"
            value={grid.yaw}
            fallback="0"
            commit={(yaw) => change({ yaw: yaw ?? 0 })}
          />
          <CheckField label="Drawn" value={grid.drawn === true} commit={(drawn) => change({ drawn })} />
          <p class="hint">Undo does not cover the grid.</p>
        </>
      )}
    </Section>
  );
}
