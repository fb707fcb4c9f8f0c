import { useSignal } from "@preact/signals";
import type { ComponentType } from "preact";
import { t } from "../../language";
import { api } from "../../rooms/api";
import { chooseFiles, type Picked } from "../../rooms/importing/files";
import { importFiles } from "../../rooms/importing/import";
import { ownedRoom } from "../../rooms/kept";
import type { Table } from "../../table/table";
import { closeAllDialogs, Dialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { changeToEntry, changeToGame } from "./change";
import { Saves } from "./saves";
import "./library.css";

export interface LibraryProps {
  table: Table;
  first: "Games" | "Saves";
  GamePicture: ComponentType<{ game: string }>;
}

function Games({ table, GamePicture }: LibraryProps) {
  const games = useLoaded(api.games);
  const bring = (files: Picked[]) => {
    closeAllDialogs();
    void importFiles(files, { instead: ownedRoom(table.id) });
  };
  return (
    <>
      {games.error !== undefined && (
        <p class="problem" role="alert">
          {messageOf(games.error)}
        </p>
      )}
      <ul class="shelf">
        {games.value?.map((game) => (
          <li key={game.id} class="shelf-card">
            <button
              type="button"
              class="shelf-choice"
              title={game.description}
              onClick={() => changeToGame(table, game)}
            >
              <GamePicture game={game.id} />
              <strong>{game.name}</strong> <small>{t("{range} players", { range: game.players })}</small>
            </button>
          </li>
        ))}
        <li class="shelf-card">
          <button type="button" class="shelf-choice" onClick={() => chooseFiles(bring)}>
            <span class="shelf-picture">
              <Icon shape="upload" />
            </span>
            <strong>{t("Bring your own game")}</strong>{" "}
            <small>{t("A save, a spreadsheet, images or models")}</small>
          </button>
        </li>
      </ul>
    </>
  );
}

/** All that an owner can put on this table. */
export function Library(props: LibraryProps) {
  const shown = useSignal(props.first);
  const titles = { Games: t("Games"), Saves: t("Saves") };
  return (
    <Dialog title={t("Library")} wide>
      <div class="library-tabs" role="tablist">
        {(["Games", "Saves"] as const).map((tab) => (
          <button
            key={tab}
            type="button"
            role="tab"
            aria-selected={tab === shown.value}
            data-default={tab === shown.value && tab === "Games"}
            onClick={() => {
              shown.value = tab;
            }}
          >
            {titles[tab]}
          </button>
        ))}
      </div>
      <div class="library-page stack" role="tabpanel" aria-label={titles[shown.value]}>
        {shown.value === "Games" ? (
          <Games {...props} />
        ) : (
          <Saves table={props.table} play={(entry) => changeToEntry(props.table, entry)} />
        )}
      </div>
    </Dialog>
  );
}
