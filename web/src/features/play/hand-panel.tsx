import { computed, effect } from "@preact/signals";
import { createRef } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { builtIn } from "../../language/host";
import type { Entity } from "../../net";
import { CardPicture } from "../../table/card-picture";
import type { Carry } from "../../table/carry";
import { playable } from "../../table/kinds";
import { openHandMenu } from "../../table/menu";
import { sitterName } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { Hand } from "./hand";
import { handActions } from "./hand-actions";
import { HandDrag, isOver, landsFaceUp } from "./hand-drag";
import { otherHands } from "./other-hands";
import "./hand.css";

/** CSS pixels over the middle of a dragged card that its label needs. */
const labelRoom = 100;

function moveFocus(event: KeyboardEvent, fan: HTMLElement): void {
  const cards = [...fan.querySelectorAll("button")];
  const at = cards.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % cards.length, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.shiftKey) return;
  event.preventDefault();
  cards.at(to)?.focus();
}

function HandCard(props: { hand: Hand; drag: HandDrag; card: Entity; place: number }) {
  const { hand, drag, card, place } = props;
  const { table } = hand;
  const { shown } = table.pointer;
  const point = () => {
    shown.value = card.id;
  };
  const unpoint = () => {
    if (shown.peek() === card.id) shown.value = undefined;
  };
  const openMenu = (event: Event) => {
    event.preventDefault();
    if (!drag.dragged.peek()) openHandMenu(table, card.id, event.currentTarget as Element);
  };
  const { across } = hand.rows.value;
  const name = builtIn(card.label) || card.face || card.text || table.nameOf(card);
  return (
    <button
      type="button"
      class={drag.dragged.value?.card.id === card.id ? "hand-card away" : "hand-card"}
      style={{ "--row": Math.floor(place / across), "--place": place % across }}
      aria-label={card.shown ? t("{name}, shown", { name }) : name}
      aria-haspopup="menu"
      data-card={card.id}
      data-prefab={card.prefab}
      onPointerDown={(event) => drag.press(card, event, event.currentTarget.parentElement as Element)}
      onClick={(event) => (event.detail === 0 || !drag.travelled) && openMenu(event)}
      onContextMenu={openMenu}
      onKeyDown={(event) => {
        point();
        if (event.key === "m") openMenu(event);
        else moveFocus(event, event.currentTarget.parentElement as HTMLElement);
      }}
      onPointerEnter={point}
      // Keys go to the card in focus, so a mouse that moves takes the focus along. One at rest does not.
      onPointerMove={({ currentTarget: button, buttons }) =>
        buttons === 0 && button.parentElement?.matches(":focus-within") && button.focus()
      }
      onPointerLeave={unpoint}
      onFocus={(event) => event.currentTarget.matches(":focus-visible") && point()}
      onBlur={unpoint}
    >
      <CardPicture card={card} />
      {card.shown && (
        <span class="hand-shown">
          <Icon shape="eye" />
        </span>
      )}
    </button>
  );
}

/** Measures what the style sheet gives the fan. It is as wide as the fan's room, and as high as a card is wide. */
function Ruler({ hand }: { hand: Hand }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      hand.widths.value = { room: contentRect.width || Number.POSITIVE_INFINITY, card: contentRect.height };
    });
    if (element.current) sizes.observe(element.current);
    return () => sizes.disconnect();
  }, [hand]);
  return <div ref={element} class="hand-ruler" />;
}

function DraggedCard({ table, drag }: { table: Table; drag: HandDrag }) {
  if (!drag.dragged.value) return null;
  const { card, x, y, out, landing, recipient } = drag.dragged.value;
  const faceUp = landsFaceUp(drag.dragged.value);
  const played = faceUp ? t("Play face up, for all to see") : t("Play face down");
  const kept = recipient
    ? t("Give it to {name}", { name: sitterName(table.replica, recipient) })
    : t("Stays in your hand");
  const style = { left: `${x}px`, top: `${y}px`, width: landing ? `${landing.width * 1.15}px` : undefined };
  return (
    <div class="hand-dragged" style={style}>
      <CardPicture
        card={faceUp || !landing ? card : { prefab: card.prefab, color: card.color, back: card.back }}
      />
      {out && (
        <p
          class="hand-intent panel"
          data-reveals={(faceUp && landing !== undefined) || recipient !== undefined}
          data-below={y < labelRoom}
          role="status"
        >
          {landing ? played : kept}
        </p>
      )}
    </div>
  );
}

/** Leaves hands to the panels, but for a card that someone carries, and for a headset, which has no panels. */
function hideHands({ pieces, stage }: Table): void {
  const { xr } = stage.renderer;
  pieces.exclude(({ hand, heldBy }) => hand !== undefined && !heldBy && !xr.isPresenting);
  xr.addEventListener("sessionstart", () => pieces.refresh());
  xr.addEventListener("sessionend", () => pieces.refresh());
}

/** The private hand, fanned at the bottom of the screen. */
export function privateHand(table: Table): void {
  const { pointer, replica, stage } = table;
  const hand = new Hand(table);
  const drag = new HandDrag(hand);
  const fan = createRef<HTMLDivElement>();
  const isCard = playable(table, "card");
  const takeable = (carries: readonly Carry[]) =>
    table.me.value.seat !== undefined &&
    carries.length > 0 &&
    carries.every(({ grip }) => {
      const held = replica.entities.get(grip.target);
      return held && isCard(held);
    });
  const offer = computed(() => {
    const aim = pointer.aim.value;
    if (!aim || aim.at || !takeable(pointer.carries.value.filter(({ lifted }) => lifted))) return "";
    return isOver(fan.current, aim) ? "offered over" : "offered";
  });

  hideHands(table);
  otherHands(
    table,
    computed(() => drag.dragged.value?.out ?? false),
  );
  handActions(hand, drag);
  pointer.onDrop((aim, carries) => {
    if (aim.at || !takeable(carries) || !carries[0].lifted || !isOver(fan.current, aim)) return false;
    void table
      .sendEach(carries, ({ grip }) => ({ type: "draw", id: grip.target }))
      .then(() => {
        for (const refused of carries) refused.cancel();
      });
    return true;
  });

  // Keys follow the mouse: a card that was clicked must not keep them.
  const leaveHand = () => fan.current?.matches(":focus-within") && stage.element.focus();
  stage.canvas.addEventListener("pointermove", leaveHand, { signal: table.closed });
  // A card that leaves the hand takes no events with it, and hands the focus on.
  const stop = effect(() => {
    const gone = pointer.shown.value;
    const { ids } = hand;
    if (gone === undefined || ids.includes(gone)) return;
    pointer.shown.value = undefined;
    const card = document.activeElement;
    if (!card?.matches(".hand-card:focus-visible")) return;
    ((card.nextElementSibling ?? card.previousElementSibling ?? stage.element) as HTMLElement).focus();
  });
  table.closed.addEventListener("abort", () => {
    stop();
    drag.cancel();
  });
  table.actions.add({
    name: t("Go to your hand, or back"),
    group: t("Without a mouse"),
    keys: ["H"],
    applies: () => hand.ids.length > 0 && !pointer.busy,
    run: () =>
      (fan.current?.matches(":focus-within") ? stage.element : fan.current?.querySelector("button"))?.focus(),
  });

  table.slots.add("overlay", () => <DraggedCard table={table} drag={drag} />);
  table.slots.add("bottom", () => {
    const cards = hand.cards.value;
    const faceUp = hand.faceUp.value;
    const { rows, across } = hand.rows.value;
    return (
      <section
        class={`hand ${offer.value}`}
        aria-label={t("Your hand")}
        data-rows={rows}
        style={{ "--cards": across, "--rows": rows }}
      >
        <Ruler hand={hand} />
        <div ref={fan} class="hand-fan">
          {cards.map((card, place) => (
            <HandCard key={card.id} hand={hand} drag={drag} card={card} place={place} />
          ))}
          {cards.length === 0 && offer.value && <p>{t("Drop it here to take it in hand")}</p>}
        </div>
        {cards.length > 0 && (
          <button
            type="button"
            class="button hand-way"
            title={t("Which way up a card lands when you drag it to the table")}
            onClick={() => hand.turnOver()}
          >
            <span class="unseen">{t("Cards land")} </span>
            {faceUp ? t("Face up") : t("Face down")}
          </button>
        )}
        <div class="hand-beside">
          {table.slots.in("hand").map(({ key, View }) => (
            <View key={key} table={table} />
          ))}
        </div>
      </section>
    );
  });
}
