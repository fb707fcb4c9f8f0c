import type { Seat, Turns } from "../../net";
import { maySend } from "../../predict/permit";
import { SeatChip, sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { openDialog } from "../../widgets/dialog";
import { IconButton } from "../../widgets/icon";
import { askForm } from "../../widgets/questions";
import { InitiativeOrder } from "./initiative";
import { Teams } from "./teams";
import { TurnSettings } from "./turn-settings";
import { isSeated, mayDirect, scoreOf, seatsInPlay } from "./turns";
import "./game-tab.css";

interface Props {
  table: Table;
  turns: Turns;
}

async function askScore(table: Table, seat: Seat): Promise<void> {
  const form = await askForm(
    `${sitterName(table.replica, seat)} has ${scoreOf(table, seat)}`,
    "Score",
    <>
      <label class="field">
        <span>Points</span>
        <input class="input" name="points" type="number" step="any" required data-default />
      </label>
      <fieldset class="row">
        <legend class="unseen">What to do with them</legend>
        {["Add", "Take away", "Set to"].map((way) => (
          <label key={way} class="row grow">
            <input type="radio" name="way" value={way} defaultChecked={way === "Add"} />
            {way}
          </label>
        ))}
      </fieldset>
    </>,
  );
  if (!form) return;
  const [points, way] = [Number(form.get("points")), form.get("way")];
  await table.send({
    type: "score",
    seat,
    ...(way === "Set to" ? { to: points } : { by: way === "Add" ? points : -points }),
  });
}

function SeatRow({ table, turns, seat }: Props & { seat: Seat }) {
  table.revision.value;
  const { replica } = table;
  const name = sitterName(replica, seat);
  const team = [...replica.players.values()].find((player) => player.seat === seat)?.team;
  const current = turns.seat === seat;
  const scores = maySend(table.sight, "score");
  const step = (by: number) => () => table.send({ type: "score", seat, by });
  return (
    <li class="row" aria-current={current}>
      <SeatChip seat={seat} seats={replica.settings.seats} />
      <span class="grow">
        <strong class="clip">{name}</strong>
        <small class="clip">{[current && "Has the turn", team].filter(Boolean).join(" · ")}</small>
      </span>
      {!current && isSeated(table, seat) && mayDirect(table, turns) && (
        <IconButton
          shape="flag"
          label={`Pass the turn to ${name}`}
          onClick={() => table.send({ type: "endTurn", to: seat })}
        />
      )}
      {scores && (
        <IconButton shape={{ outline: "M5 12h14" }} label={`A point off ${name}`} onClick={step(-1)} />
      )}
      <button
        type="button"
        class="points"
        disabled={!scores}
        aria-label={`Score of ${name}: ${scoreOf(table, seat)}`}
        title="Add or set points"
        onClick={() => askScore(table, seat)}
      >
        {scoreOf(table, seat)}
      </button>
      {scores && <IconButton shape="plus" label={`A point to ${name}`} onClick={step(1)} />}
    </li>
  );
}

function TeamTotals({ table }: { table: Table }) {
  table.revision.value;
  const totals = new Map<string, number>();
  for (const { team, seat } of table.replica.players.values())
    if (team && seat) totals.set(team, (totals.get(team) ?? 0) + scoreOf(table, seat));
  return totals.size === 0 ? null : (
    <dl class="team-totals" aria-label="Teams">
      {[...totals].sort().map(([team, total]) => (
        <div key={team}>
          <dt class="clip">{team}</dt>
          <dd>{Number(total.toPrecision(12))}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The seats in the order of turns, with their scores and teams. */
export function GameTab({ table, turns }: Props) {
  table.revision.value;
  const seats = seatsInPlay(table, turns);
  const owner = table.me.value.role === "owner";
  const terms = [`Round ${turns.round ?? 1}`, turns.reversed && "reversed", turns.enforce && "others wait"];
  return (
    <>
      <div class="row game-head">
        <h3 class="grow">{turns.on ? terms.filter(Boolean).join(" · ") : "Scores"}</h3>
        {mayDirect(table, turns) && (
          <IconButton
            shape={{ outline: "M7 4v15M3.5 7.5L7 4l3.5 3.5M17 20V5M13.5 16.5L17 20l3.5-3.5" }}
            label="Reverse the order"
            onClick={() => table.send({ type: "reverseTurns" })}
          />
        )}
      </div>
      <ul class="game-seats" aria-label="Scores">
        {seats.map((seat) => (
          <SeatRow key={seat} table={table} turns={turns} seat={seat} />
        ))}
      </ul>
      {seats.length === 0 && <p class="hint">Nobody has a seat yet.</p>}
      <TeamTotals table={table} />
      <InitiativeOrder table={table} turns={turns} />
      {owner ? (
        <div class="row game-foot">
          <button
            type="button"
            class="button grow"
            onClick={() => openDialog(<TurnSettings table={table} turns={turns} />)}
          >
            {turns.on ? "Turns…" : "Take turns…"}
          </button>
          <button type="button" class="button grow" onClick={() => openDialog(<Teams table={table} />)}>
            Teams…
          </button>
        </div>
      ) : (
        !turns.on && <p class="hint game-foot">An owner can start turns and make teams.</p>
      )}
    </>
  );
}
