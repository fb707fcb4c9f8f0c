import type { LogLine, SeatView } from "../../net";
import { seatColor } from "../../scene/seats";
import { type FormulaRoll, formulaOf, type Roll, rollOf } from "../../table/rolls";
import { scriptMessageOf } from "../../table/script-message";
import { SeatChip } from "../../table/seat-chip";
import { RichText } from "../../widgets/rich-text";
import { wordsOf } from "./lines";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

function Dice({ dice }: Roll) {
  const ordinary = dice.every(({ kind, custom }) => kind === "d6" && !custom);
  return (
    <>
      rolled{" "}
      {dice.map(({ value, face, kind, custom }, n) => (
        <span key={n}>
          {n > 0 && " + "}
          <span class="die">
            <b>
              <bdi>{value ?? face}</bdi>
            </b>{" "}
            <small class={ordinary ? "unseen" : undefined}>({custom ? `custom ${kind}` : kind})</small>
          </span>
        </span>
      ))}
    </>
  );
}

function Formula({ formula, working, reason, secret }: FormulaRoll & { secret: boolean }) {
  const parts = working.match(/\[|\]|\(-?\d+\)|-?\d+|[+−]/g) ?? [];
  let inDice = false;
  return (
    <>
      {secret && "secretly "}rolled {formula}
      {reason && (
        <>
          {" "}
          <q>
            <bdi>{reason}</bdi>
          </q>
        </>
      )}
      :{" "}
      {parts.map((part, n) => {
        inDice = part === "[" || (inDice && part !== "]");
        if (part === "[" || part === "]") return null;
        const dropped = part.startsWith("(");
        return (
          <span key={n} class={inDice ? "die" : undefined}>
            {dropped ? <s title="Not counted">{part.slice(1, -1)}</s> : inDice ? <b>{part}</b> : part}{" "}
          </span>
        );
      })}
    </>
  );
}

/** One line of the log. Chat and rolls look unlike each other, so that nobody can type a roll. */
export function Line({ line, seats, lookBack }: { line: LogLine; seats: SeatView[]; lookBack(): void }) {
  const [roll, formula] = [rollOf(line), formulaOf(line)];
  const message = scriptMessageOf(line);
  const sum = roll?.sum ?? formula?.total;
  const kind = roll || formula ? "roll" : line.chat ? "said" : "done";
  return (
    <div class={`line ${kind}`} data-private={line.to !== undefined}>
      {line.name && <SeatChip seat={line.seat} seats={seats} />}
      <p class="grow">
        {/* The timeline is the way there for keys and screen readers, which one button a line would swamp. */}
        <button type="button" class="moment" tabIndex={-1} aria-hidden="true" onClick={lookBack}>
          <time title={`Look back to ${exact.format(line.time)}`}>{clock.format(line.time)}</time>
        </button>
        {line.name && (
          <>
            <strong style={{ color: seatColor(line.seat) }}>
              <bdi>{line.name}</bdi>
              {line.to && (
                <em>
                  {line.to === "team" ? " to the team " : " whispers to "}
                  <bdi>{line.toName}</bdi>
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
