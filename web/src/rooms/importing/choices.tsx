import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../language";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import type { Picked } from "./files";
import "./importing.css";

/** The query of an import. */
export type Choices = Record<string, string>;

type Option = [value: string, label: string, hint: string];

const options: Record<"images" | "models", Option[]> = {
  images: [
    ["card", t("Card"), t("Several make a deck. One named “back” is their back.")],
    ["tile", t("Square tile"), t("Meets its neighbours edge to edge. Several make a stack.")],
    ["hex", t("Hex tile"), t("The same, with six sides.")],
    ["token", t("Token"), t("Round, or cut to a clear background.")],
    ["standee", t("Standee"), t("Upright, on a foot.")],
    ["board", t("Board"), t("Large, and locked in place.")],
    ["map", t("Map"), t("A board with a snapping grid.")],
    ["die", t("Die"), t("An image for each face. The log calls a face by its file’s name.")],
    ["book", t("Book"), t("To read up close, with a page for each image.")],
  ],
  models: [
    ["piece", t("Piece"), t("The size of a miniature, to pick up and move.")],
    ["terrain", t("Terrain"), t("Large and locked. Pieces stand on its real surface.")],
  ],
};

interface Props {
  kind: keyof typeof options;
  name: string;
  files: Picked[];
  chosen(choices: Choices): void;
}

function Preview({ file }: { file: File }) {
  const address = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return <img src={address} alt="" />;
}

function GridFields() {
  return (
    <div class="row">
      <label class="field grow">
        <span>{t("Grid")}</span>
        <select class="input" name="grid">
          <option value="square">{t("Squares")}</option>
          <option value="hex">{t("Hexagons")}</option>
        </select>
      </label>
      <label class="field grow">
        <span>{t("Cells across")}</span>
        <input class="input" name="columns" type="number" min={1} max={200} defaultValue={20} required />
      </label>
    </div>
  );
}

function ChoicesDialog({ kind, name, files, chosen }: Props) {
  const as = useSignal(options[kind][0][0]);
  return (
    <Dialog title={t("What should {name} become?", { name })}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          chosen(
            Object.fromEntries(
              [...new FormData(event.currentTarget)].map(([key, value]) => [key, String(value)]),
            ),
          );
          closeDialog();
        }}
      >
        {kind === "images" && (
          <div class="import-previews">
            {files.slice(0, 5).map(({ path, file }) => (
              <Preview key={path} file={file} />
            ))}
          </div>
        )}
        <div class="import-options" role="radiogroup" aria-label={t("Kind of piece")}>
          {options[kind].map(([value, label, hint]) => (
            <label key={value} class="row">
              <input
                type="radio"
                name="as"
                value={value}
                checked={as.value === value}
                onChange={() => {
                  as.value = value;
                }}
              />
              <strong>{label}</strong> <span class="hint">{hint}</span>
            </label>
          ))}
        </div>
        {as.value === "map" && <GridFields />}
        {as.value === "map" && (
          <label class="row">
            <input type="checkbox" name="fog" />
            {t("Cover it in fog, before any player sees it")}
          </label>
        )}
        <button type="submit" class="button primary">
          {t("Import")}
        </button>
      </form>
    </Dialog>
  );
}

/** Asks what images or models should become. There is no answer if the dialog is dismissed. */
export function askChoices(props: Omit<Props, "chosen">): Promise<Choices | undefined> {
  return new Promise((resolve) =>
    openDialog(<ChoicesDialog {...props} chosen={resolve} />, () => resolve(undefined)),
  );
}
