import { useSignal } from "@preact/signals";
import { rich, t } from "../../language";
import type { GameInfo } from "../../net";
import { api } from "../../rooms/api";
import { createEmptyRoom, createRoom } from "../../rooms/create-room";
import { Dialog, openDialog } from "../../widgets/dialog";
import { Icon, Logo } from "../../widgets/icon";
import { LanguageButton } from "../../widgets/language-picker";
import { messageOf } from "../../widgets/toasts";
import { useLoaded } from "../../widgets/use-loaded";
import { GamePicture } from "./game-picture";
import { MyRooms } from "./my-rooms";
import { OpenFile } from "./open-file";
import "./start.css";

type Source = Pick<GameInfo, "name"> & Partial<GameInfo>;

const EMPTY: Source = { name: t("Design table") };

function GameCard({ game, busy, start }: { game: GameInfo; busy: boolean; start(): void }) {
  return (
    <button type="button" class="game" aria-busy={busy} onClick={start}>
      <GamePicture game={game.id} />
      <span class="game-text">
        <span class="row">
          <span class="game-name grow">{game.name}</span>
          {busy ? (
            <span class="spinner" />
          ) : (
            <span class="row hint">
              <Icon shape="people" />
              {game.players}
            </span>
          )}
        </span>
        <span class="hint">{game.description}</span>
      </span>
    </button>
  );
}

export function StartPage() {
  const games = useLoaded(api.games);
  const opening = useSignal<Source | undefined>(undefined);
  const open = async (source: Source) => {
    if (opening.value) return;
    opening.value = source;
    try {
      await (source.id ? createRoom(source.id) : createEmptyRoom(source.name));
    } catch (error) {
      openDialog(
        <Dialog title={t("“{name}” could not be opened", { name: source.name })}>
          <p class="problem">{messageOf(error)}</p>
        </Dialog>,
      );
    }
    opening.value = undefined;
  };
  return (
    <div class="start">
      <header class="start-head">
        <div class="row start-top">
          <p class="brand">
            <Logo /> Baize
          </p>
          <LanguageButton />
        </div>
        <h1>{rich("Pull up a chair, {wherever}", { wherever: <em>{t("wherever you are.")}</em> })}</h1>
        <p>
          {t(
            "Pick a game and send the link. Friends join from a browser, with no account and nothing to install.",
          )}
        </p>
      </header>
      <main>
        <MyRooms />
        <section class="stack" aria-labelledby="games">
          <div class="row start-choice">
            <h2 id="games" class="grow">
              {t("Set a new table")}
            </h2>
            <button
              type="button"
              class="button quiet"
              aria-busy={opening.value === EMPTY}
              onClick={() => open(EMPTY)}
            >
              {opening.value === EMPTY ? <span class="spinner" /> : <Icon shape="pencil" />}
              {t("Design on an empty table")}
            </button>
          </div>
          {games.error !== undefined && (
            <p class="problem row" role="alert">
              <span class="grow">{messageOf(games.error)}</span>
              <button type="button" class="button" onClick={games.reload}>
                {t("Try again")}
              </button>
            </p>
          )}
          <div class="games">
            {!games.value && !games.error && [1, 2].map((n) => <div key={n} class="game" />)}
            {games.value?.map((game) => (
              <GameCard key={game.id} game={game} busy={opening.value === game} start={() => open(game)} />
            ))}
            <OpenFile />
          </div>
        </section>
      </main>
    </div>
  );
}
