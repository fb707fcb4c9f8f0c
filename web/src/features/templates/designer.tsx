import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { t } from "../../language";
import type { Entity, Template } from "../../net";
import { choosePicture } from "../../rooms/importing/picture";
import type { Face } from "../../scene/templates/face";
import { type Starter, startersFor } from "../../scene/templates/starters";
import { tintOf } from "../../scene/templates/tints";
import type { Table } from "../../table/table";
import { closeDialog, confirmDanger, Dialog, openDialog } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import { CardPanel } from "./card-panel";
import { ToolButton } from "./controls";
import { Draft } from "./draft";
import { Easel } from "./easel";
import { LayerList } from "./layer-list";
import { LayerPanel } from "./layer-panel";
import "./designer.css";

interface Props {
  table: Table;
  deck: Entity;
  draft: Draft;
  starters: Starter[];
  columns: string[];
  cards: Face[];
  /** Whether the deck has a template now. */
  templated: boolean;
}

/** By deck. A dialog closes at a stray key or press, which must not lose an hour's work. */
const unsaved = new Map<string, Draft>();

function Browser({ cards, place, show }: { cards: Face[]; place: number; show(place: number): void }) {
  const lengths = cards.map(({ text = "" }) => text.length);
  const turn = (by: number) => () => show((place + by + cards.length) % cards.length);
  return (
    <div class="design-browser row">
      <ToolButton shape={{ outline: "M15 5l-7 7 7 7" }} label={t("Previous card")} onClick={turn(-1)} />
      <span class="hint" role="status">
        {t("{place} of {count}", { place: place + 1, count: cards.length })}
      </span>
      <ToolButton shape={{ outline: "M9 5l7 7-7 7" }} label={t("Next card")} onClick={turn(1)} />
      <button type="button" class="button quiet" onClick={() => show(lengths.indexOf(Math.max(...lengths)))}>
        {t("Longest text")}
      </button>
    </div>
  );
}

function Designer({ table, deck, draft, starters, columns, cards, templated }: Props) {
  const place = useSignal(0);
  const cut = useSignal(false);
  const problem = useSignal("");
  const [face, layer] = [cards[place.value], draft.layer.value];
  const leave = () => {
    unsaved.delete(deck.id);
    closeDialog();
  };
  const cancel = async () => {
    const question = [
      t("Discard your changes?"),
      t("The cards keep the design that they have."),
      t("Discard"),
    ] as const;
    if (!draft.canUndo.value || (await confirmDanger(...question))) leave();
  };
  const save = async (template?: Template) => {
    const result = await table.client.send({ type: "template", id: deck.id, template });
    if (result.ok) leave();
    else problem.value = result.message;
  };
  useEffect(() => {
    const listening = new AbortController();
    const undo = (event: KeyboardEvent) => {
      if (!(event.ctrlKey || event.metaKey) || !/^[yz]$/i.test(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      draft.travel(event.shiftKey || /y/i.test(event.key) ? 1 : -1);
    };
    // The focus is on nothing once a selected layer has been deleted, and the table would take the key.
    addEventListener("keydown", undo, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <Dialog title={t("Design “{name}”", { name: table.nameOf(deck) })}>
      <div class="designer">
        <LayerList draft={draft} columns={columns} />
        <div class="design-stage">
          <Easel
            draft={draft}
            face={face}
            drawn={(wasCut) => {
              cut.value = wasCut;
            }}
          />
          {cut.value && (
            <p class="problem" role="status">
              {t("This card’s text does not fit, even in small type. Give it a larger box.")}
            </p>
          )}
          <Browser
            cards={cards}
            place={place.value}
            show={(next) => {
              place.value = next;
            }}
          />
        </div>
        <div class="design-panel" key={draft.selected.value}>
          {layer ? (
            <LayerPanel
              {...{ draft, layer, columns }}
              tint={tintOf(draft.template.value, face)}
              choosePicture={(chosen) => choosePicture(table.id, chosen)}
            />
          ) : (
            <>
              <CardPanel {...{ draft, starters, columns, cards, face }} />
              {templated && (
                <button type="button" class="button danger" onClick={() => save()}>
                  {t("Use no template")}
                </button>
              )}
            </>
          )}
        </div>
      </div>
      {problem.value && (
        <p class="problem" role="alert">
          {problem.value}
        </p>
      )}
      <div class="row end">
        <ToolButton
          shape="turnLeft"
          label={t("Undo")}
          disabled={!draft.canUndo.value}
          onClick={() => draft.travel(-1)}
        />
        <ToolButton
          shape="turnRight"
          label={t("Redo")}
          disabled={!draft.canRedo.value}
          onClick={() => draft.travel(1)}
        />
        <span class="grow" />
        <button type="button" class="button quiet" onClick={cancel}>
          {t("Cancel")}
        </button>
        <button type="button" class="button primary" onClick={() => save(draft.template.value)}>
          {t("Save")}
        </button>
      </div>
    </Dialog>
  );
}

/** Asks the host for a deck's template and one card of each kind, and opens the editor on them. */
export async function openDesigner(table: Table, deck: Entity): Promise<void> {
  const result = await table.send({ type: "openTemplate", id: deck.id });
  if (!result.ok) return;
  const { columns, template } = result.design;
  // A card's tint from the host would outlast a change to the draft's.
  const cards = result.items.map(
    (card): Face => ({ ...card, fields: card.fields && { ...card.fields, tint: undefined } }),
  );
  const starters = startersFor(columns, cards);
  const earlier = unsaved.get(deck.id);
  const draft = earlier?.canUndo.value ? earlier : new Draft(template ?? starters[0].template);
  unsaved.set(deck.id, draft);
  openDialog(
    <Designer {...{ table, deck, draft, starters, columns, cards }} templated={template !== undefined} />,
    () => {
      if (unsaved.has(deck.id) && draft.canUndo.value)
        toast({ text: t("The design is not saved. Open it again to go on where you were.") });
    },
  );
}
