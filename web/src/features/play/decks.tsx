import type { PieceAction } from "../../actions/actions";
import { t } from "../../language";
import type { Entity, Intent, Seat } from "../../net";
import { mayChange } from "../../predict/gate";
import { nounIn } from "../../table/describe";
import { digits, drawable, playable, showsFace, stocked } from "../../table/kinds";
import { seatTitle } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { takeToPlace } from "../../table/take";
import { askForm, NumberField } from "../../widgets/questions";
import { usualDeal } from "./dealing";
import { peek, search } from "./search";

const wordsByNoun: Record<ReturnType<typeof nounIn>, { each: string; recall: string }> = {
  card: { each: t("Cards for each"), recall: t("Recall all its cards") },
  tile: { each: t("Tiles for each"), recall: t("Recall all its tiles") },
  piece: { each: t("Pieces for each"), recall: t("Recall all its pieces") },
};

export const cardIcon = { outline: "M6.5 3.5h11v17h-11zM12 9l2.3 3-2.3 3-2.3-3z" };
export const underIcon = { outline: "M8 5h13M8 9h13M8 13h13M3 8v10h13M13 15.5l3 2.5-3 2.5" };

function askDeal(table: Table, deck: Entity, last?: number): Promise<FormData | undefined> {
  // With no card out, a new round begins.
  const fresh = ![...table.replica.entities.values()].some(
    ({ prefab, pile }) => table.catalog.get(prefab)?.kind === "card" || pile,
  );
  const seated = table.replica.settings.seats.flatMap(({ seat, label, player = "" }) => {
    const name = table.replica.players.get(player)?.name;
    return name === undefined ? [] : { seat, label, name };
  });
  const [most, noun] = [drawable(table, deck), nounIn(deck, table.catalog)];
  const count = Math.max(
    1,
    Math.min(last ?? usualDeal(deck, seated.length), Math.floor(most / seated.length)),
  );
  return askForm(
    t("Deal from “{name}”", { name: table.nameOf(deck) }),
    t("Deal"),
    <>
      <NumberField label={wordsByNoun[noun].each} value={count} most={most} />
      <fieldset class="choices">
        <legend>{t("To", undefined, "to whom")}</legend>
        {seated.map(({ seat, label, name }) => (
          <label key={seat} class="row">
            <input type="checkbox" name="seat" value={seat} defaultChecked />
            <span class="clip">{name}</span>
            <span class="hint clip">{seatTitle({ seat, label })}</span>
          </label>
        ))}
      </fieldset>
      {!deck.locked && (
        <label class="row">
          <input type="checkbox" name="shuffle" defaultChecked={fresh} />
          {t("Shuffle first")}
        </label>
      )}
    </>,
  );
}

/** The card or deck that a carried piece is over. */
function pileBelow(table: Table): Entity | undefined {
  const below = table.pointer.aim.peek()?.hit?.piece.entity;
  return below && !below.heldBy && playable(table, "card", "deck")(below) ? below : undefined;
}

/** Asks for a deck, and puts a card or a pile at its bottom. */
export function putUnder(table: Table, piece: Entity): void {
  const { pointer } = table;
  const under = (onto: Entity) =>
    void table.send({ type: "stack", id: piece.id, onto: onto.id, bottom: true });
  const below = pileBelow(table);
  const decks = [...table.replica.entities.values()]
    .filter(playable(table, "deck"))
    .filter(({ id }) => id !== piece.id);
  if (below && below.id !== piece.id) under(below);
  else if (decks.length === 1) under(decks[0]);
  else if (!pointer.busy) {
    pointer.tool.value = {
      prompt: t("Choose the deck to put it under"),
      press: ({ hit }) => ({
        end() {
          pointer.tool.value = undefined;
          if (hit) under(hit.piece.entity);
        },
      }),
    };
  }
}

/** What can be done to decks, bags, and cards on the table. */
export function decks(table: Table): void {
  const group = t("Cards, bags and chips");
  const isCard = playable(table, "card");
  const isTwoSided = (entity: Entity) => entity.hideWhenFaceDown === true && mayChange(table.sight);
  const isDeck = playable(table, "deck");
  const deals = (bag: Entity) => bag.metadata?.deals === true && playable(table, "bag")(bag);
  const hasCards = (source: Entity) =>
    (isDeck(source) && drawable(table, source) > 0) || (deals(source) && Boolean(source.count));
  const hasItems = stocked(table, 1, "deck", "bag");
  const divisible = (deck: Entity) => stocked(table, 2, "deck")(deck) && !deck.locked;
  const mixable = (source: Entity) => stocked(table, 2, "deck", "bag")(source) && !source.locked;
  const plain = (type: "cut" | "spread" | "recall") => (deck: Entity) => table.send({ type, id: deck.id });
  /** What this player last dealt from each deck, where that was not the usual number. */
  const dealt = new Map<string, number>();
  table.replica.on("log", ({ key }) => key === "changed-table" && dealt.clear());

  const actions: PieceAction[] = [
    {
      name: t("Draw so many"),
      needs: "draw",
      label: (entity) => (isCard(entity) ? t("Take in hand") : t("Draw", undefined, "a card")),
      icon: cardIcon,
      keys: digits,
      keysAs: [t("1 to 9")],
      applies: (entity) => table.me.peek().seat !== undefined && (hasCards(entity) || isCard(entity)),
      run: (entity, key = "1") =>
        isCard(entity)
          ? table.sendEach(table.selection.or(entity).filter(isCard), ({ id }) => ({ type: "draw", id }))
          : table.send({ type: "draw", id: entity.id, count: Number(key) }),
    },
    {
      name: t("Take one out"),
      needs: "take",
      icon: "upload",
      applies: stocked(table, 1, "bag"),
      run: (bag) => takeToPlace(table, bag),
    },
    {
      name: t("Deal…"),
      needs: "deal",
      icon: { outline: "M9 12h6v9H9zM12 8V3M7 9L3.5 5.5M17 9l3.5-3.5" },
      keys: ["Shift+D"],
      applies: hasCards,
      async run(deck) {
        const answer = await askDeal(table, deck, dealt.get(deck.id));
        if (!answer) return;
        const [{ id }, count] = [deck, Number(answer.get("number"))];
        const seats = answer.getAll("seat") as Seat[];
        if (count === usualDeal(deck, seats.length)) dealt.delete(id);
        else dealt.set(id, count);
        const deal: Intent = { type: "deal", id, count, seats };
        await table.send(
          answer.has("shuffle") ? { type: "batch", intents: [{ type: "shuffle", id }, deal] } : deal,
        );
      },
    },
    {
      name: t("Shuffle"),
      needs: "shuffle",
      icon: { outline: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3" },
      keys: ["R"],
      applies: mixable,
      run: (source) =>
        table.sendEach(table.selection.or(source).filter(mixable), ({ id }) => ({ type: "shuffle", id })),
    },
    {
      name: t("Cut", undefined, "a deck"),
      under: "Deck",
      needs: "cut",
      icon: { outline: "M9 5h12M9 9h12M3 15h12M3 19h12" },
      applies: divisible,
      run: plain("cut"),
    },
    {
      name: t("Spread"),
      under: "Deck",
      needs: "spread",
      icon: { outline: "M3 7h4v10H3zM10 7h4v10h-4zM17 7h4v10h-4z" },
      applies: divisible,
      run: plain("spread"),
    },
    {
      name: t("Search…"),
      needs: "search",
      icon: { outline: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21" },
      applies: hasItems,
      run: (source) => search(table, source),
    },
    {
      name: t("Peek"),
      under: "Deck",
      needs: "peek",
      icon: "eye",
      keys: ["Shift+Z"],
      applies: (entity) =>
        ((hasCards(entity) && hasItems(entity)) || isCard(entity) || isTwoSided(entity)) &&
        !showsFace(entity),
      run: (entity) => peek(table, entity),
    },
    {
      name: t("Put under the deck"),
      needs: "stack",
      icon: underIcon,
      keys: ["U"],
      applies: (entity) =>
        (isCard(entity) && entity.prefab !== "domino") || (hasCards(entity) && entity.pile === true),
      run: (entity) => putUnder(table, entity),
    },
    {
      name: t("Recall all its cards"),
      label: (deck) => wordsByNoun[nounIn(deck, table.catalog)].recall,
      needs: "recall",
      icon: { outline: "M9 8h6v8H9zM2 12h4M4 10l2 2-2 2M22 12h-4M20 10l-2 2 2 2" },
      applies: (deck) => (isDeck(deck) && !deck.pile) || deals(deck),
      run: plain("recall"),
    },
  ];
  table.actions.addForPiece(...actions.map((action, n) => ({ ...action, group, order: 10 + n })));
}
