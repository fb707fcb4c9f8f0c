import { useSignal } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { t } from "../../language";
import type { ColumnRole, PreviewColumn, SheetPreview, Template } from "../../net";
import { FacePicture, TemplateChoices } from "../../scene/templates/face-picture";
import { startersFor } from "../../scene/templates/starters";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import { messageOf } from "../../widgets/toasts";
import type { Picked } from "./files";
import { Casting } from "./roles";
import { Album } from "./samples";
import type { Designs } from "./upload";
import "./preview.css";

interface Review {
  name: string;
  files: Picked[];
  sheets: SheetPreview[];
  /** Reads the sheets again, with other roles. */
  read(designs: Designs): Promise<SheetPreview[]>;
}

const roleNames: Record<ColumnRole, string> = {
  name: t("Name"),
  text: t("Rules text"),
  value: t("A value on the card"),
  count: t("Number of copies"),
  face: t("Face or art"),
  back: t("Back", undefined, "of a card"),
  deck: t("Which deck"),
  id: t("Id"),
  notes: t("Leave out"),
};
const PLAIN = t("Plain");
/** Cards are shown so many at a time. */
const BATCH = 8;

const counted = (count: number) => t("{count|# card|# cards}", { count });

/** The cards of a sheet, and the looks that it can have. The first is the one that suits it. */
function looksOf(sheet: SheetPreview, album: Album) {
  const cards = sheet.rows.map((row) => album.cardOf(row));
  const columns = sheet.columns.filter(({ role }) => role === "value").map(({ heading }) => heading);
  const starters: { name: string; template?: Template }[] = startersFor(columns, cards);
  const looks = album.hasFinishedFaces(sheet)
    ? [{ name: PLAIN }, ...starters]
    : [...starters, { name: PLAIN }];
  return { cards, looks: sheet.known ? [{ name: t("As on the table"), template: sheet.template }] : looks };
}

function Columns(props: { columns: PreviewColumn[]; assign(heading: string, role: ColumnRole): void }) {
  return (
    <ul class="preview-columns" aria-label={t("Columns")}>
      {props.columns.map(({ heading, role, sample }, i) => (
        <li key={i} class="row" data-role={role}>
          <span class="grow">
            <b class="clip">{heading}</b>
            <span class="hint clip">{sample || t("Empty")}</span>
          </span>
          <select
            class="input"
            aria-label={heading}
            value={role}
            onChange={({ currentTarget }) => props.assign(heading, currentTarget.value as ColumnRole)}
          >
            {Object.entries(roleNames).map(([value, words]) => (
              <option key={value} value={value}>
                {words}
              </option>
            ))}
          </select>
        </li>
      ))}
    </ul>
  );
}

function PreviewDialog({
  review,
  album,
  chosen,
}: {
  review: Review;
  album: Album;
  chosen(designs: Designs): void;
}) {
  const sheets = useSignal(review.sheets);
  const place = useSignal(
    Math.max(
      0,
      review.sheets.findIndex(({ problem }) => !problem),
    ),
  );
  const picked = useSignal<string[]>([]);
  const shown = useSignal(BATCH);
  const status = useSignal<{ busy?: boolean; failure?: string }>({});
  const asked = useRef(0);
  const castings = useMemo(() => review.sheets.map(() => new Casting()), [review]);
  const all = useMemo(() => sheets.value.map((sheet) => looksOf(sheet, album)), [sheets.value]);
  const lookAt = (i: number) => all[i].looks.find(({ name }) => name === picked.value[i]) ?? all[i].looks[0];
  const [sheet, { cards, looks }, look] = [sheets.value[place.value], all[place.value], lookAt(place.value)];

  const assign = async (heading: string, role: ColumnRole) => {
    const turn = ++asked.current;
    sheets.value = sheets.value.with(place.value, castings[place.value].assign(sheet, heading, role));
    status.value = { busy: true };
    try {
      const answer = await review.read(
        Object.fromEntries(sheets.value.map(({ key, roles }) => [key, { roles }])),
      );
      if (turn === asked.current) [sheets.value, status.value] = [answer, {}];
    } catch (error) {
      if (turn === asked.current) status.value = { failure: messageOf(error) };
    }
  };
  const submit = (event: Event) => {
    event.preventDefault();
    chosen(
      Object.fromEntries(
        sheets.value.map(({ key, roles }, i) => [key, { roles, template: lookAt(i).template }]),
      ),
    );
    closeDialog();
  };
  const problem =
    status.value.failure ??
    (sheet.problem && t("This cannot be imported as it is: {problem}.", { problem: sheet.problem }));
  return (
    <Dialog title={t("The cards of {name}", { name: review.name })}>
      <form class="stack preview" onSubmit={submit}>
        {sheets.value.length > 1 && (
          <select
            class="input"
            aria-label={t("Sheet")}
            value={place.value}
            onChange={({ currentTarget }) => {
              [place.value, shown.value] = [Number(currentTarget.value), BATCH];
            }}
          >
            {sheets.value.map(({ label, cards, problem }, i) => (
              <option key={i} value={i}>
                {label} ({problem ? t("left out") : counted(cards)})
              </option>
            ))}
          </select>
        )}
        <div class="preview-panes">
          <section class="stack tight" aria-busy={status.value.busy}>
            <h3 aria-live="polite">
              {sheet.problem
                ? t("No cards")
                : t("{cards|# card|# cards}, of {kinds|# kind|# kinds}", {
                    cards: sheet.cards,
                    kinds: sheet.kinds,
                  })}
            </h3>
            {problem && (
              <p class="problem" role="alert">
                {problem}
              </p>
            )}
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it */}
            <ul class="preview-cards" aria-label={t("Cards")} tabIndex={0}>
              {cards.slice(0, shown.value).map((card, i) => (
                <li key={i}>
                  <FacePicture template={look.template} face={card} pixels={360} />
                  {sheet.rows[i].count > 1 && <span class="badge">×{sheet.rows[i].count}</span>}
                </li>
              ))}
              {cards.length > shown.value && (
                <li class="preview-more">
                  <button type="button" class="button quiet" onClick={() => (shown.value += 2 * BATCH)}>
                    {t("Show more")}
                  </button>
                </li>
              )}
            </ul>
          </section>
          <div class="stack tight">
            {looks.length > 1 && cards.length > 0 && (
              <>
                <h3>{t("Look", undefined, "appearance")}</h3>
                <TemplateChoices
                  choices={looks}
                  face={cards[0]}
                  chosen={look.name}
                  choose={({ name }) => {
                    picked.value = all.map((_, i) => (i === place.value ? name : picked.value[i]));
                  }}
                />
              </>
            )}
            {sheet.columns.length > 0 && <h3>{t("What each column means")}</h3>}
            <Columns columns={sheet.columns} assign={assign} />
          </div>
        </div>
        <div class="row end">
          <p class="hint grow">
            {t("To change the layout later, choose “Design the cards…” in the deck’s menu.")}
          </p>
          <button type="button" class="button quiet" onClick={closeDialog}>
            {t("Cancel")}
          </button>
          <button
            type="submit"
            class="button primary"
            data-default={true}
            disabled={status.value.busy || sheets.value.every(({ problem }) => problem)}
          >
            {t("Import")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** Shows the cards of some sheets, and asks what their columns mean. There is no answer if the dialog is dismissed. */
export function askPreview(review: Review): Promise<Designs | undefined> {
  const album = new Album(review.files);
  return new Promise<Designs | undefined>((resolve) =>
    openDialog(<PreviewDialog review={review} album={album} chosen={resolve} />, () => resolve(undefined)),
  ).finally(() => album.close());
}
