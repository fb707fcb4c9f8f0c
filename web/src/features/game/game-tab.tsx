import { t } from "../../language";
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
    t("{name} has {score}", { name: sitterName(table.replica, seat), score: scoreOf(table, seat) }),
    t("Score", undefined, "verb"),
    <>
      <label class="field">
        <span>{t("Points")}</span>
        <input class="input" name="points" type="number" step="any" required data-default />
      </label>
      <fieldset class="row">
        <legend class="unseen">{t("What to do with them")}</legend>
        {Object.entries({ add: t("Add"), take: t("Take away"), set: t("Set to") }).map(([way, words]) => (
          <label key={way} class="row grow">
            <input type="radio" name="way" value={way} defaultChecked={way === "add"} />
            {words}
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
    ...(way === "set" ? { to: points } : { by: way === "add" ? points : -points }),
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
        <small class="clip">{[current && t("Has the turn"), team].filter(Boolean).join(" · ")}</small>
      </span>
      {!current && isSeated(table, seat) && mayDirect(table, turns) && (
        <IconButton
          shape="flag"
          label={t("Pass the turn to {name}", { name })}
          onClick={() => table.send({ type: "endTurn", to: seat })}
        />
      )}
      {scores && (
        <IconButton
          shape={{ outline: "M5 12h14" }}
          label={t("A point off {name}", { name })}
          onClick={step(-1)}
        />
      )}
      <button
        type="button"
        class="points"
        disabled={!scores}
        aria-label={t("Score of {name}: {score}", { name, score: scoreOf(table, seat) })}
        title={t("Add or set points")}
        onClick={() => askScore(table, seat)}
      >
        {scoreOf(table, seat)}
      </button>
      {scores && <IconButton shape="plus" label={t("A point to {name}", { name })} onClick={step(1)} />}
    </li>
  );
}

function TeamTotals({ table }: { table: Table }) {
  table.revision.value;
  const totals = new Map<string, number>();
  for (const { team, seat } of table.replica.players.values())
    if (team && seat) totals.set(team, (totals.get(team) ?? 0) + scoreOf(table, seat));
  return totals.size === 0 ? null : (
    <dl class="team-totals" aria-label={t("Teams")}>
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
  const terms = [
    t("Round {round}", { round: turns.round ?? 1 }),
    turns.reversed && t("reversed"),
    turns.enforce && t("others wait"),
  ];
  return (
    <>
      <div class="row game-head">
        <h3 class="grow">{turns.on ? terms.filter(Boolean).join(" · ") : t("Scores")}</h3>
        {mayDirect(table, turns) && (
          <IconButton
            shape={{ outline: "M7 4v15M3.5 7.5L7 4l3.5 3.5M17 20V5M13.5 16.5L17 20l3.5-3.5" }}
            label={t("Reverse the order")}
            onClick={() => table.send({ type: "reverseTurns" })}
          />
        )}
      </div>
      <ul class="game-seats" aria-label={t("Scores")}>
        {seats.map((seat) => (
          <SeatRow key={seat} table={table} turns={turns} seat={seat} />
        ))}
      </ul>
      {seats.length === 0 && <p class="hint">{t("Nobody has a seat yet.")}</p>}
      <TeamTotals table={table} />
      <InitiativeOrder table={table} turns={turns} />
      {owner ? (
        <div class="row game-foot">
          <button
            type="button"
            class="button grow"
            onClick={() => openDialog(<TurnSettings table={table} turns={turns} />)}
          >
            {turns.on ? t("Turns…") : t("Take turns…")}
          </button>
          <button type="button" class="button grow" onClick={() => openDialog(<Teams table={table} />)}>
            {t("Teams…")}
          </button>
        </div>
      ) : (
        !turns.on && <p class="hint game-foot">{t("An owner can start turns and make teams.")}</p>
      )}
    </>
  );
}
