import { t } from "../../language";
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
    <Section title={t("The table’s grid")}>
      <SelectField
        label={t("Grid")}
        value={grid?.kind ?? "none"}
        options={{ none: t("None"), square: t("Squares"), hex: t("Hexagons") }}
        commit={(kind) => (kind === "none" ? send() : change({ kind }))}
      />
      {grid && (
        <>
          <NumberField
            label={t("Cell")}
            value={grid.cell}
            commit={(cell) => change({ cell: cell ?? grid.cell })}
          />
          <VectorField<[number, number]>
            label={t("Origin")}
            parts={["X", "Z"]}
            value={grid.origin ?? [0, 0]}
            commit={(origin) => change({ origin })}
          />
          <NumberField
            label={t("Turn", undefined, "an angle")}
            value={grid.yaw}
            fallback="0"
            commit={(yaw) => change({ yaw: yaw ?? 0 })}
          />
          <CheckField
            label={t("Drawn", undefined, "visible")}
            value={grid.drawn === true}
            commit={(drawn) => change({ drawn })}
          />
          <p class="hint">{t("Undo does not cover the grid.")}</p>
        </>
      )}
    </Section>
  );
}
