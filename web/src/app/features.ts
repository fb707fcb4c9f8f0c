import { keys } from "../devices/keys";
import { mouse } from "../devices/mouse";
import { touch } from "../devices/touch";
import { headsets } from "../devices/xr";
import { importedArt } from "../features/art";
import { assemblies } from "../features/assemblies";
import { books } from "../features/books";
import { clipActions } from "../features/clips";
import { clocks } from "../features/clocks";
import { copying } from "../features/copying";
import { deckPlay } from "../features/deck-play";
import { drawing } from "../features/drawing";
import { editing } from "../features/editor";
import { game } from "../features/game";
import { help } from "../features/help";
import { history } from "../features/history";
import { importing } from "../features/importing";
import { inviting } from "../features/inviting";
import { language } from "../features/language";
import { library } from "../features/library";
import { maps } from "../features/maps";
import { moving } from "../features/moving";
import { notebook } from "../features/notebook";
import { people } from "../features/people";
import { picture } from "../features/picture";
import { pieceActions } from "../features/pieces";
import { play } from "../features/play";
import { pointing } from "../features/pointing";
import { presence } from "../features/presence";
import { riding } from "../features/riding";
import { roomActions } from "../features/room";
import { scriptEditor } from "../features/script-editor";
import { scripts } from "../features/scripts";
import { selecting } from "../features/selecting";
import { sounds } from "../features/sound";
import { spawning } from "../features/spawning";
import { status } from "../features/status";
import { taking } from "../features/taking";
import { designing } from "../features/templates";
import { undoing } from "../features/undo";
import { homeView } from "../features/view";
import { voice } from "../features/voice";
import { zones } from "../features/zones";
import { furniture } from "../scene/furniture";
import type { Feature } from "../table/table";
import { inspection } from "./inspection";

/** All that plugs into a table, in order: later press handlers and keys win over earlier ones. */
export const features: Feature[] = [
  furniture,
  importedArt,
  zones,
  presence,

  moving,
  taking,
  selecting,
  mouse,
  touch,
  keys,
  homeView,
  assemblies,
  pieceActions,
  clipActions,
  copying,
  undoing,
  riding,
  pointing,
  play,
  deckPlay,
  designing,
  scripts,
  clocks,
  drawing,
  maps,
  books,

  status,
  inviting,
  people,
  game,
  notebook,
  voice,
  sounds,
  picture,
  language,
  spawning,
  importing,
  library(() => import("./start/game-picture")),
  history,
  roomActions,
  editing,
  scriptEditor,
  headsets,
  help,
  inspection,
];
