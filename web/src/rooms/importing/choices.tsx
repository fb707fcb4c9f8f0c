import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import type { Picked } from "./files";
import "./importing.css";

/** The query of an import. */
export type Choices = Record<string, string>;

type Option = [value: string, label: string, hint: string];

const options: Record<"images" | "models", Option[]> = {
  images: [
    ["card", "Card", "Several make a deck. One named “back” is their back."],
    ["tile", "Square tile", "Meets its neighbours edge to edge. Several make a stack."],
    ["hex", "Hex tile", "The same, with six sides."],
    ["token", "Token", "Round, or cut to a clear background."],
    ["standee", "Standee", "Upright, on a foot."],
    ["board", "Board", "Large, and locked in place."],
    ["map", "Map", "A board with a snapping grid."],
    ["die", "Die", "An image for each face. The log calls a face by its file’s name."],
    ["book", "Book", "To read up close, with a page for each image."],
  ],
  models: [
    ["piece", "Piece", "The size of a miniature, to pick up and move."],
    ["terrain", "Terrain", "Large and locked. Pieces stand on its real surface."],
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
        <span>Grid</span>
        <select class="input" name="grid">
          <option value="square">Squares</option>
          <option value="hex">Hexagons</option>
        </select>
      </label>
      <label class="field grow">
        <span>Cells across</span>
        <input class="input" name="columns" type="number" min={1} max={200} defaultValue={20} required />
      </label>
    </div>
  );
}

function ChoicesDialog({ kind, name, files, chosen }: Props) {
  const as = useSignal(options[kind][0][0]);
  return (
    <Dialog title={`What should ${name} become?`}>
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
        <div class="import-options" role="radiogroup" aria-label="Kind of piece">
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
            Cover it in fog, before any player sees it
          </label>
        )}
        <button type="submit" class="button primary">
          Import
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
