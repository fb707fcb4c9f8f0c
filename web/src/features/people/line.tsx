import { locale, rich, t } from "../../language";
import type { LogLine, SeatView } from "../../net";
import { seatColor } from "../../scene/seats";
import { wordsOf } from "../../table/log-text";
import { type FormulaRoll, formulaOf, type Roll, rollOf } from "../../table/rolls";
import { scriptMessageOf } from "../../table/script-message";
import { SeatChip } from "../../table/seat-chip";
import { RichText } from "../../widgets/rich-text";

const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
const exact = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "medium" });

function Dice({ dice }: Roll) {
  const ordinary = dice.every(({ kind, custom }) => kind === "d6" && !custom);
  const shown = dice.map(({ value, face, kind, custom }, n) => (
    <span key={n}>
      {n > 0 && " + "}
      <span class="die">
        <b>
          <bdi>{value ?? face}</bdi>
        </b>{" "}
        <small class={ordinary ? "unseen" : undefined}>
          ({custom ? t("custom {kind}", { kind }) : kind})
        </small>
      </span>
    </span>
  ));
  return <>{rich("rolled {dice}", { dice: shown })}</>;
}

function Formula({ formula, working, reason, secret }: FormulaRoll & { secret: boolean }) {
  const parts = working.match(/\[|\]|\(-?\d+\)|-?\d+|[+−]/g) ?? [];
  let inDice = false;
  const dice = parts.map((part, n) => {
    inDice = part === "[" || (inDice && part !== "]");
    if (part === "[" || part === "]") return null;
    const dropped = part.startsWith("(");
    return (
      <span key={n} class={inDice ? "die" : undefined}>
        {dropped ? <s title={t("Not counted")}>{part.slice(1, -1)}</s> : inDice ? <b>{part}</b> : part}{" "}
      </span>
    );
  });
  const named = reason ? (
    <>
      {formula}{" "}
      <q>
        <bdi>{reason}</bdi>
      </q>
    </>
  ) : (
    formula
  );
  const values = { formula: named, dice };
  return (
    <>
      {secret ? rich("secretly rolled {formula}: {dice}", values) : rich("rolled {formula}: {dice}", values)}
    </>
  );
}

/** One line of the log. Chat and rolls look unlike each other, so that nobody can type a roll. */
export function Line({ line, seats, lookBack }: { line: LogLine; seats: SeatView[]; lookBack(): void }) {
  const [roll, formula] = [rollOf(line), formulaOf(line)];
  const message = scriptMessageOf(line);
  const sum = roll?.sum ?? formula?.total;
  const kind = roll || formula ? "roll" : line.chat ? "said" : "done";
  const listener = <bdi>{line.toName}</bdi>;
  return (
    <div class={`line ${kind}`} data-private={line.to !== undefined}>
      {line.name && <SeatChip seat={line.seat} seats={seats} />}
      <p class="grow">
        {/* The timeline is the way there for keys and screen readers, which one button a line would swamp. */}
        <button type="button" class="moment" tabIndex={-1} aria-hidden="true" onClick={lookBack}>
          <time title={t("Look back to {time}", { time: exact.format(line.time) })}>
            {clock.format(line.time)}
          </time>
        </button>
        {line.name && (
          <>
            <strong style={{ color: seatColor(line.seat) }}>
              <bdi>{line.name}</bdi>
              {line.to && (
                <em>
                  {" "}
                  {line.to === "team"
                    ? rich("to the team {team}", { team: listener })
                    : rich("whispers to {name}", { name: listener })}
                </em>
              )}
              {line.chat && ":"}
            </strong>{" "}
          </>
        )}
        {roll && <Dice {...roll} />}
        {formula && <Formula {...formula} secret={line.key?.startsWith("formulas.secretly") === true} />}
        {kind !== "roll" && <bdi>{message ? <RichText spans={message.spans} /> : wordsOf(line)}</bdi>}
      </p>
      {sum !== undefined && <b class="sum"> = {sum}</b>}
    </div>
  );
}
