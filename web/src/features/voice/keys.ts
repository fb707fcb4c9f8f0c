import { type Action, keyName } from "../../actions/actions";
import { t } from "../../language";
import type { Table } from "../../table/table";
import type { Talk } from "./talk";

export const PUSH_KEY = "Y";
export const MUTE_KEY = "Shift+Y";

const textFields = "textarea, input:not([type=checkbox], [type=radio], [type=range])";
const takesText = (target: EventTarget | null) =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches(textFields));

/** Voice's keys. Unlike the table's, they also work in panels, menus and dialogs, unless text is being typed. */
export function voiceKeys(table: Table, talk: Talk): void {
  const mute: Action = {
    name: t("Mute or unmute yourself"),
    label: () => (talk.muted.value ? t("Unmute yourself") : t("Mute yourself")),
    group: t("Room"),
    keys: [MUTE_KEY],
    menu: "headset",
    order: 1,
    applies: () => talk.joined.value,
    run: () => talk.toggleMute(),
  };
  table.actions.add(mute);
  table.actions.hints.push({ name: t("Push to talk"), group: t("Room"), keys: [PUSH_KEY] });

  // A key's name can change while it is held, as with Shift, and its code cannot.
  let held: string | undefined;
  const release = () => {
    held = undefined;
    talk.push("key", false);
  };
  const down = (event: KeyboardEvent) => {
    // The held key must not fill a field that gets the focus meanwhile.
    if (event.repeat && event.code === held) return event.preventDefault();
    // A Mac reports no release of a letter while Command is down.
    if (event.key === "Meta") return release();
    if (event.repeat || !talk.joined.peek() || takesText(event.target)) return;
    const key = keyName(event);
    if (key === MUTE_KEY) talk.toggleMute();
    else if (key === PUSH_KEY && talk.pushToTalk.peek()) {
      held = event.code;
      talk.push("key", true);
    } else return;
    event.preventDefault();
  };
  const options = { signal: table.closed };
  addEventListener("keydown", down, { ...options, capture: true });
  addEventListener("keyup", ({ code }) => code === held && release(), { ...options, capture: true });
  addEventListener("blur", release, options);
  // The browser's own menu keeps the release from the page.
  addEventListener("contextmenu", (event) => event.defaultPrevented || release(), options);
}
