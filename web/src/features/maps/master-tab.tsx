import { t } from "../../language";
import { isMaster } from "../../predict/permit";
import { previewing } from "../../table/preview";
import { SeatChip } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { takeBrush } from "./brushes";
import { addFog, blindfold, coverAll, mainMap, others, ownFog, removeFog } from "./commands";
import { editNotes } from "./figure-sheet";
import "./master-tab.css";

interface Props {
  table: Table;
}

/** The most pieces whose notes are listed. An imported save may have notes on every card. */
const MOST_NOTES = 100;

function Button({ label, run, tone = "" }: { label: string; run(): unknown; tone?: string }) {
  return (
    <button type="button" class={`button grow ${tone}`} onClick={run}>
      {label}
    </button>
  );
}

function Brush({ table, name }: Props & { name: string }) {
  const take = () => {
    takeBrush(table, name);
    table.side.makeWay();
  };
  return <Button label={name} run={take} />;
}

function Seat({ table }: Props) {
  const players = [...table.replica.players.values()].filter(({ crowd }) => !crowd);
  const master = players.find(({ seat }) => seat === "black");
  const give = async (id: string) => {
    const free = table.replica.settings.seats.find(({ player, seat }) => !player && seat !== "black");
    if (master) await table.send({ type: "assignSeat", player: master.id, seat: free?.seat ?? null });
    if (id) await table.send({ type: "assignSeat", player: id, seat: "black" });
  };
  return (
    <label class="field">
      <span>{t("Game master")}</span>
      <select
        class="input"
        value={master?.id ?? ""}
        onChange={({ currentTarget }) => give(currentTarget.value)}
      >
        <option value="">{t("Nobody")}</option>
        {players.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {!master && (
        <small class="hint">{t("They see every hand, hidden zone and fog. Everyone is told.")}</small>
      )}
    </label>
  );
}

function Fog({ table }: Props) {
  if (ownFog(table).length === 0) {
    const label = mainMap(table) ? t("Cover the map in fog") : t("Cover the table in fog");
    return <Button label={label} tone="primary" run={() => addFog(table)} />;
  }
  return (
    <>
      <div class="row">
        <Brush table={table} name={t("Reveal")} />
        <Brush table={table} name={t("Conceal")} />
      </div>
      <label class="row">
        <input
          type="checkbox"
          checked={previewing.value}
          onChange={({ currentTarget }) => {
            previewing.value = currentTarget.checked;
          }}
        />
        {t("See what the players see")}
      </label>
      <div class="row">
        <Button label={t("Cover it all")} tone="quiet" run={() => coverAll(table)} />
        <Button label={t("Remove the fog…")} tone="quiet danger" run={() => removeFog(table)} />
      </div>
    </>
  );
}

function Blindfolds({ table }: Props) {
  const players = others(table);
  const all = players.every(({ blindfolded }) => blindfolded);
  return players.length === 0 ? null : (
    <section aria-label={t("Blindfolds")}>
      <h3>{t("Blindfolds")}</h3>
      {players.map((player) => (
        <label key={player.id} class="row">
          <input
            type="checkbox"
            checked={player.blindfolded ?? false}
            onChange={({ currentTarget }) => blindfold(table, [player], currentTarget.checked)}
          />
          <SeatChip seat={player.seat} seats={table.replica.settings.seats} />
          <span class="clip">{player.name}</span>
        </label>
      ))}
      <Button
        label={all ? t("Take them all off") : t("Blindfold everyone")}
        run={() => blindfold(table, players, !all)}
      />
    </section>
  );
}

function Notes({ table }: Props) {
  const noted = [...table.replica.entities.values()].filter(({ gmNotes }) => gmNotes).slice(0, MOST_NOTES);
  return (
    <section aria-label={t("Notes on pieces")}>
      <h3>{t("Notes on pieces")}</h3>
      {noted.map((entity) => (
        <button key={entity.id} type="button" class="master-note" onClick={() => editNotes(table, entity)}>
          <strong class="clip">{table.nameOf(entity)}</strong>
          <span class="hint">{entity.gmNotes?.slice(0, 200)}</span>
        </button>
      ))}
      {noted.length === 0 && <p class="hint">{t("Write them from a piece's menu. Only you read them.")}</p>}
    </section>
  );
}

/** Fog, walls, blindfolds and notes. A player whose seat only sees through some fog gets the first alone. */
export function MasterTab({ table }: Props) {
  // The revision has each part drawn again after an update.
  const parts = { table, revision: table.revision.value };
  const me = table.me.value;
  return (
    <div class="master-tab">
      <section aria-label={t("Fog")}>
        <h3>{t("Fog")}</h3>
        <Fog {...parts} />
      </section>
      {isMaster(me) && (
        <section aria-label={t("Walls")}>
          <h3>{t("Walls")}</h3>
          <div class="row">
            <Brush table={table} name={t("Wall")} />
            <Brush table={table} name={t("Door")} />
            <Brush table={table} name={t("Remove walls")} />
          </div>
        </section>
      )}
      {me.role === "owner" && <Seat {...parts} />}
      {isMaster(me) && <Blindfolds {...parts} />}
      {me.seat === "black" && <Notes {...parts} />}
    </div>
  );
}
