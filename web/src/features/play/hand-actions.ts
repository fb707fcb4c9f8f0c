import type { Action } from "../../actions/actions";
import { moved } from "../../actions/hand-order";
import { t } from "../../language";
import type { Entity } from "../../net";
import { cardIcon, putUnder, underIcon } from "./decks";
import type { Hand } from "./hand";
import type { HandDrag } from "./hand-drag";
import { byFace } from "./sort";

const group = t("Your hand");
const backIcon = { outline: "M6.5 3.5h11v17h-11zM6.5 11l7.5-7.5M6.5 18l11-11M11 20.5l6.5-6.5" };

interface CardAction extends Pick<Action, "name" | "icon" | "keys" | "keysAs" | "menu" | "needs"> {
  label?(card: Entity): string;
  /** Only for a hand of two cards or more. */
  several?: boolean;
  run(card: Entity, key?: string): unknown;
}

/** The menu and the keys of a card in the hand. */
export function handActions(hand: Hand, drag: HandDrag): void {
  const { table } = hand;
  const all = () => hand.cards.peek();
  const allShown = () => all().every(({ shown }) => shown);
  const actions: CardAction[] = [
    {
      name: t("Play face up"),
      needs: "play",
      icon: cardIcon,
      keys: ["P"],
      run: (card) => hand.play([card], true),
    },
    {
      name: t("Play face down"),
      needs: "play",
      icon: backIcon,
      keys: ["Shift+P"],
      run: (card) => hand.play([card], false),
    },
    {
      name: t("Show or hide it"),
      needs: "show",
      label: ({ shown }) => (shown ? t("Hide it again") : t("Show it to everyone")),
      icon: "eye",
      keys: ["V"],
      run: (card) => hand.show([card], !card.shown),
    },
    {
      name: t("Put it under the deck"),
      needs: "stack",
      icon: underIcon,
      keys: ["U"],
      run: (card) => putUnder(table, card),
    },
    {
      name: t("Play all face up"),
      needs: "play",
      icon: cardIcon,
      several: true,
      run: () => hand.play(all(), true),
    },
    {
      name: t("Play all face down"),
      needs: "play",
      icon: backIcon,
      several: true,
      run: () => hand.play(all(), false),
    },
    {
      name: t("Show or hide all"),
      needs: "show",
      label: () => (allShown() ? t("Hide all again") : t("Show all")),
      icon: "eye",
      keys: ["Shift+V"],
      several: true,
      run: () => hand.show(all(), !allShown()),
    },
    {
      name: t("Sort the hand"),
      icon: { outline: "M5 19v-4M9.7 19v-7M14.3 19V8.5M19 19V5" },
      several: true,
      run: () => hand.arrange([...all()].sort(byFace).map(({ id }) => id)),
    },
    {
      name: t("Move it left or right"),
      menu: undefined,
      keys: ["Shift+ArrowLeft", "Shift+ArrowRight"],
      keysAs: ["Shift+← →"],
      run: ({ id }, key) =>
        hand.arrange(moved(hand.ids, id, hand.ids.indexOf(id) + (key === "Shift+ArrowLeft" ? -1 : 1))),
    },
  ];
  for (const { label, several, run, ...rest } of actions) {
    table.actions.add({
      group,
      menu: "hand",
      ...rest,
      label: ({ entity }) => (entity && label?.(entity)) ?? rest.name,
      applies: ({ entity }) =>
        entity !== undefined && all().includes(entity) && (!several || all().length > 1),
      run: ({ entity, key }) => entity && run(entity, key),
    });
  }
  const dragging = () => drag.dragged.peek() !== undefined;
  table.actions.add(
    {
      name: t("Turn it over, while dragging"),
      group,
      keys: ["F"],
      applies: dragging,
      run: () => drag.flip(),
    },
    {
      name: t("Keep it, while dragging"),
      group,
      keys: ["Escape"],
      applies: dragging,
      run: () => drag.cancel(),
    },
  );
  table.actions.hints.push(
    { group, name: t("Play a card, or reorder"), keys: [t("Drag")] },
    { group, name: t("Play it the other way up"), keys: [t("Shift+Drag")] },
  );
}
