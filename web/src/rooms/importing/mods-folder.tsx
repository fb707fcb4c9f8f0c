import { useRef } from "preact/hooks";
import { rich, t } from "../../language";
import { closeDialog, Dialog, openDialog } from "../../widgets/dialog";
import type { Picked } from "./files";
import "./importing.css";

const homes = [
  { system: "Windows", agent: /Windows/, folder: "Documents\\My Games\\Tabletop Simulator" },
  { system: "macOS", agent: /Macintosh/, folder: "~/Library/Tabletop Simulator" },
  { system: "Linux", agent: /X11/, folder: "~/.local/share/Tabletop Simulator" },
];

/** Where the game keeps its files, with this computer's system first. */
function Whereabouts() {
  const isOwn = ({ agent }: { agent: RegExp }) => Number(agent.test(navigator.userAgent));
  return (
    <div class="mods-homes stack tight">
      <dl>
        {[...homes]
          .sort((a, b) => isOwn(b) - isOwn(a))
          .map(({ system, folder }) => (
            <div key={system}>
              <dt>{system}</dt>
              <dd>{folder}</dd>
            </div>
          ))}
      </dl>
      <p class="hint">
        {rich(
          "The art is in {mods}, your saves in {saves}, and Workshop games in {workshop}. If Mods is not there, look in {data}, where Steam installed the game.",
          {
            mods: <b translate={false}>Mods</b>,
            saves: <b translate={false}>Saves</b>,
            workshop: <b translate={false}>Mods/Workshop</b>,
            data: <b translate={false}>Tabletop Simulator_Data</b>,
          },
        )}
      </p>
    </div>
  );
}

/** Tells where to find a save to open. */
export function showWhereabouts(): void {
  openDialog(
    <Dialog title={t("Find your saves")}>
      <p>{t("Tabletop Simulator keeps its games in this folder. Each is a file that ends in .json.")}</p>
      <Whereabouts />
    </Dialog>,
  );
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that goes on without a folder. */
  without?: string;
}

function FolderDialog({ title, text, without, answer }: Question & { answer(files: Picked[]): void }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <Dialog title={title}>
      <p>{text}</p>
      <Whereabouts />
      <p class="hint">
        {t(
          "Your browser may offer to upload the whole folder. Only the files that this game names are sent.",
        )}
      </p>
      <div class="mods-buttons row end">
        <button type="button" class="button quiet" onClick={without ? () => answer([]) : closeDialog}>
          {without ?? t("Cancel")}
        </button>
        <button
          type="button"
          class="button primary"
          data-default={true}
          onClick={() => chooser.current?.click()}
        >
          {t("Choose your Mods folder")}
        </button>
      </div>
      <input
        ref={chooser}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: true }}
        // Closing the chooser fires an event that would close the dialog too.
        onCancel={(event) => event.stopPropagation()}
        onChange={({ currentTarget }) =>
          answer([...(currentTarget.files ?? [])].map((file) => ({ path: file.name, file })))
        }
      />
    </Dialog>
  );
}

/** Asks for the Mods folder, and lists it without reading a file. There is no answer if the dialog is dismissed. */
export function askForMods(question: Question): Promise<Picked[] | undefined> {
  return new Promise((resolve) => {
    const answer = (files: Picked[]) => {
      resolve(files);
      closeDialog();
    };
    openDialog(<FolderDialog {...question} answer={answer} />, () => resolve(undefined));
  });
}
