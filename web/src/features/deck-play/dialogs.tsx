import { useState } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import { type Entity, MAX_HAND_SIZE, MAX_MARKET, MOST_TOP_CARDS, type SceneEntity } from "../../net";
import { maySend } from "../../predict/permit";
import { CardPicture } from "../../table/card-picture";
import { drawable } from "../../table/kinds";
import type { Table } from "../../table/table";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { askForm, NumberField } from "../../widgets/questions";

function Reorder({ table, deck, items }: { table: Table; deck: Entity; items: SceneEntity[] }) {
  const [order, setOrder] = useState(items.map((_, index) => index));
  const [under, setUnder] = useState<number[]>([]);
  const top = order.filter((index) => !under.includes(index));
  const bottom = order.filter((index) => under.includes(index));
  const swap = (one: number, other: number) =>
    setOrder(order.map((index) => (index === one ? other : index === other ? one : index)));
  const putBack = () => {
    closeDialog();
    void table.send({ type: "reorder", id: deck.id, top, bottom });
  };
  return (
    <Dialog title={t("The top of “{name}”", { name: table.nameOf(deck) })} wide>
      <p class="hint">
        {t("Only you see these. The log tells how many you saw, and how many go to the bottom.")}
      </p>
      <ul class="top-cards">
        {[...top, ...bottom].map((index) => {
          const part = under.includes(index) ? bottom : top;
          const at = part.indexOf(index);
          const name = builtIn(items[index].label) || items[index].face || t("Card {n}", { n: index + 1 });
          return (
            <li key={index} data-bottom={part === bottom} aria-label={name}>
              <small>
                {part === bottom
                  ? t("To the bottom")
                  : at === 0
                    ? t("Drawn next")
                    : t("Number {n}", { n: at + 1 })}
              </small>
              <CardPicture card={items[index]} />
              {!deck.locked && (
                <div class="row">
                  {[-1, 1].map((by) => (
                    <button
                      key={by}
                      type="button"
                      class="button"
                      aria-label={by < 0 ? t("Move {name} up", { name }) : t("Move {name} down", { name })}
                      disabled={part[at + by] === undefined}
                      onClick={() => swap(index, part[at + by])}
                    >
                      {by < 0 ? "←" : "→"}
                    </button>
                  ))}
                  <button
                    type="button"
                    class="button"
                    title={t("To the bottom")}
                    aria-label={t("Put {name} on the bottom", { name })}
                    aria-pressed={part === bottom}
                    onClick={() =>
                      setUnder(part === bottom ? under.filter((other) => other !== index) : [...under, index])
                    }
                  >
                    ↓
                  </button>
                </div>
              )}
            </li>
          );
        })}
      </ul>
      {!deck.locked && (
        <div class="row end">
          <button type="button" class="button primary" onClick={putBack}>
            {t("Put them back")}
          </button>
        </div>
      )}
    </Dialog>
  );
}

const topDeeds = [
  ["scry", t("Look at them, and put them back in any order")],
  ["turnUp", t("Reveal them beside the deck")],
  ["mill", t("Discard them")],
] as const;

export async function askTopCards(table: Table, deck: Entity): Promise<void> {
  const most = Math.min(drawable(table, deck), MOST_TOP_CARDS);
  const deeds = topDeeds.filter(([type]) => maySend(table.sight, type) && (type !== "mill" || !deck.pile));
  const answer = await askForm(
    t("The top of “{name}”", { name: table.nameOf(deck) }),
    t("Go on"),
    <>
      <NumberField label={t("How many")} value={Math.min(3, most)} most={most} />
      <fieldset class="choices">
        <legend>{t("What to do")}</legend>
        {deeds.map(([type, words], n) => (
          <label key={type} class="row">
            <input type="radio" name="deed" value={type} defaultChecked={n === 0} />
            {words}
          </label>
        ))}
      </fieldset>
    </>,
  );
  if (!answer) return;
  const [type = "scry"] = deeds.find(([type]) => type === answer.get("deed")) ?? [];
  const cards = { id: deck.id, count: Number(answer.get("number")) };
  if (type !== "scry") return void table.send({ type, ...cards });
  const result = await table.send({ type, ...cards });
  if (result.ok) openDialog(<Reorder table={table} deck={deck} items={result.items} />);
}

function Count(props: { label: string; name: string; value?: number; most: number }) {
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        class="input"
        name={props.name}
        type="number"
        min={0}
        max={props.most}
        defaultValue={props.value ?? 0}
      />
    </label>
  );
}

export async function askOptions(table: Table, deck: Entity): Promise<void> {
  const { seat } = table.me.peek();
  const mine = seat !== undefined && deck.playedBy === seat;
  const answer = await askForm(
    t("Options of “{name}”", { name: table.nameOf(deck) }),
    t("Save"),
    <>
      <label class="row">
        <input type="checkbox" name="mine" defaultChecked={mine} disabled={!seat} />
        {t("It is my deck: the cards that I gain go to its discards")}
      </label>
      <label class="row">
        <input type="checkbox" name="refills" defaultChecked={deck.refills} />
        {t("When it runs out, shuffle its discards in")}
      </label>
      <Count
        label={t("Cards to draw at the end of a turn")}
        name="handSize"
        value={deck.handSize}
        most={MAX_HAND_SIZE}
      />
      <Count
        label={t("Cards to keep face up in a market to its right")}
        name="market"
        value={deck.market}
        most={MAX_MARKET}
      />
    </>,
  );
  if (!answer) return;
  await table.send({
    type: "setDeck",
    id: deck.id,
    refills: answer.has("refills"),
    handSize: Number(answer.get("handSize")),
    market: Number(answer.get("market")),
    playedBy: answer.has("mine") ? seat : mine ? null : undefined,
  });
}
