// Everything that plugs into a table, in order: later press handlers and keys win over earlier ones.
// A feature that most visits never use registers only its button here, and loads the rest with import().
import { editing } from "./editor/feature";
import { attaching } from "./input/attach";
import { selecting } from "./input/box-select";
import { clipActions } from "./input/clip-actions";
import { copyAndPaste } from "./input/copy-paste";
import { copying } from "./input/copying";
import { dragging } from "./input/drag";
import { highlights } from "./input/hover";
import { keyboard } from "./input/keyboard";
import { landingMarks } from "./input/landing-marks";
import { mouse } from "./input/mouse";
import { pieceActions } from "./input/piece-actions";
import { pieceFocus } from "./input/piece-focus";
import { riding } from "./input/riding";
import { gesturing, shareHead } from "./input/share-head";
import { sharePointer } from "./input/share-pointer";
import { touch } from "./input/touch";
import { undoing } from "./input/undoing";
import { homeView } from "./input/view";
import { inspection } from "./inspection";
import { chat } from "./people/chat";
import { players } from "./people/players";
import { roomSettings } from "./people/room-settings";
import { captions } from "./play/caption";
import { chips } from "./play/chips";
import { decks } from "./play/decks";
import { privateHand } from "./play/hand-panel";
import { magnifying } from "./play/magnify";
import { taking } from "./play/take";
import { tossing } from "./play/tossing";
import { writing } from "./play/writing";
import { pointing } from "./pointing/pointing";
import { importedArt } from "./scene/art/demand";
import { avatars } from "./scene/avatars";
import { furniture } from "./scene/furniture";
import { joints } from "./scene/joints";
import { pointers } from "./scene/pointers";
import { zones } from "./scene/zones";
import { sounds } from "./sound/sounds";
import type { Feature } from "./table";
import { importing } from "./ui/importing/on-table";
import { banners } from "./ui/room/banners";
import { connection } from "./ui/room/connection";
import { help } from "./ui/room/help";
import { inviting } from "./ui/room/invite";
import { roomActions } from "./ui/room/room-actions";
import { spawning } from "./ui/room/spawn-menu";
import { headsets } from "./xr/button";

export const features: Feature[] = [
  furniture,
  importedArt,
  zones,
  joints,
  avatars,
  pointers,

  dragging,
  taking,
  selecting,
  mouse,
  touch,
  keyboard,
  pieceFocus,
  homeView,
  highlights,
  landingMarks,
  sharePointer,
  shareHead,
  gesturing,
  attaching,
  pieceActions,
  clipActions,
  copyAndPaste,
  copying,
  undoing,
  riding,
  pointing,

  decks,
  chips,
  tossing,
  writing,
  privateHand,
  magnifying,
  captions,

  banners,
  connection,
  inviting,
  players,
  chat,
  roomSettings,
  sounds,
  spawning,
  importing,
  roomActions,
  editing,
  headsets,
  help,

  inspection,
];
