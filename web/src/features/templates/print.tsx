import { useSignal } from "@preact/signals";
import { t } from "../../language";
import type { Entity } from "../../net";
import { download } from "../../rooms/download";
import type { Table } from "../../table/table";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";
import { type Paper, papers } from "./imposition";

/** Their pictures take about 200 kB each, and the file is built in memory. */
const MOST_CARDS = 2000;
const LETTER_LANDS = /-(US|CA|MX|PH|CL|CO|VE)$/;

function PrintDialog({ table, deck, signal }: { table: Table; deck: Entity; signal: AbortSignal }) {
  const paper = useSignal<Paper>(LETTER_LANDS.test(navigator.language) ? "Letter" : "A4");
  const backs = useSignal(false);
  const done = useSignal<number | undefined>(undefined);
  const [title, count] = [table.nameOf(deck), deck.count ?? 0];
  const problem = useSignal(
    count > MOST_CARDS
      ? t("One PDF holds up to {most} cards. Cut the deck, and print each part.", { most: MOST_CARDS })
      : "",
  );
  const print = async (event: Event) => {
    event.preventDefault();
    [done.value, problem.value] = [0, ""];
    try {
      const { pdfOf } = await import("./pdf");
      const result = await table.client.send({ type: "print", id: deck.id });
      if (!result.ok) throw new Error(result.message);
      const progress = (cards: number) => {
        done.value = cards;
      };
      const file = await pdfOf({
        title,
        cards: result.items,
        paper: paper.value,
        backs: backs.value,
        progress,
        signal,
      });
      if (signal.aborted) return;
      download(file, `${title}.pdf`);
      closeDialog();
    } catch (error) {
      [done.value, problem.value] = [undefined, messageOf(error)];
    }
  };
  return (
    <Dialog title={t("Print “{name}”", { name: title })}>
      <form class="stack" onSubmit={print}>
        <p class="hint">
          {t(
            "A PDF of the {count|# card|# cards} in this deck, with cut marks. Recall any that are in play first. The log tells the others that you have seen the cards.",
            { count },
          )}
        </p>
        <div class="import-options stack tight" role="radiogroup" aria-label={t("Paper")}>
          {(Object.keys(papers) as Paper[]).map((name) => (
            <label key={name} class="row">
              <input
                type="radio"
                name="paper"
                checked={paper.value === name}
                onChange={() => {
                  paper.value = name;
                }}
              />
              <strong>{name}</strong> <span class="hint">{papers[name].map(Math.round).join(" × ")} mm</span>
            </label>
          ))}
        </div>
        <label class="row">
          <input
            type="checkbox"
            checked={backs.value}
            onChange={({ currentTarget }) => {
              backs.value = currentTarget.checked;
            }}
          />
          {t("With backs, for printing on both sides")}
        </label>
        <p class="hint">{t("Print at 100%, and not “fit to page”, so that the cards fit their sleeves.")}</p>
        {done.value !== undefined && (
          <progress class="import-progress" aria-label={t("Progress")} max={count} value={done.value} />
        )}
        {problem.value && (
          <p class="problem" role="alert">
            {problem.value}
          </p>
        )}
        <div class="row end">
          <button type="button" class="button quiet" onClick={closeDialog}>
            {t("Cancel")}
          </button>
          <button
            type="submit"
            class="button primary"
            data-default={true}
            disabled={done.value !== undefined || count > MOST_CARDS}
          >
            {t("Make the PDF")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

export function openPrint(table: Table, deck: Entity): void {
  const open = new AbortController();
  openDialog(<PrintDialog table={table} deck={deck} signal={open.signal} />, () => open.abort());
}
