import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { keyName } from "../../actions/actions";
import { t } from "../../language";
import type { Press, Widget } from "../../net";
import { Dialog, openDialog } from "../../widgets/dialog";
import { plainText, RichText } from "../../widgets/rich-text";
import { preference, setPreference } from "../../widgets/storage";
import type { Controls } from "./controls";

/** Counts the changes of binding. */
const revision = signal(0);

/** The browser remembers a key by the hotkey's words, so it holds in every room of a game. */
const nameOf = ({ text }: Widget) => `hotkey.${plainText(text).slice(0, 100)}`;

const NO_KEY = "None";

const boundTo = (hotkey: Widget) => preference(nameOf(hotkey)) ?? hotkey.value ?? NO_KEY;

/** The number pad's digits are keys of their own, whatever Num Lock says. */
const keyOf = (event: KeyboardEvent) =>
  /^Numpad\d$/.test(event.code) ? `Numpad ${event.code.at(-1)}` : keyName(event);

const isModifier = ({ key }: KeyboardEvent) => ["Shift", "Control", "Alt", "Meta"].includes(key);

function Binding({ hotkey }: { hotkey: Widget }) {
  revision.value;
  const [listening, listen] = useState(false);
  const bind = (event: KeyboardEvent) => {
    if (!listening || isModifier(event) || event.key === "Tab") return;
    event.preventDefault();
    listen(false);
    if (event.key === "Escape") return;
    setPreference(nameOf(hotkey), event.key === "Backspace" ? NO_KEY : keyOf(event));
    revision.value++;
  };
  const bound = boundTo(hotkey);
  const key = listening ? t("Press a key") : bound === NO_KEY ? t("None", undefined, "no key") : bound;
  return (
    <li class="row">
      <span class="grow">
        <RichText spans={hotkey.text} />
      </span>
      <button
        type="button"
        class="button"
        aria-label={`${plainText(hotkey.text)}: ${key}`}
        onClick={({ currentTarget }) => {
          currentTarget.focus();
          listen(true);
        }}
        onKeyDown={bind}
        onBlur={() => listen(false)}
      >
        {key}
      </button>
    </li>
  );
}

export function GameKeys({ controls }: { controls: Controls }) {
  return (
    <Dialog title={t("Game keys")}>
      <p class="hint">{t("Choose a key for what this game offers. Backspace takes one away.")}</p>
      <ul class="stack tight">
        {controls.ofType("hotkey").map((hotkey) => (
          <Binding key={hotkey.id} hotkey={hotkey} />
        ))}
      </ul>
    </Dialog>
  );
}

/** Lets a player bind keys to the scripts' hotkeys. A bound key does nothing else. */
export function hotkeys(controls: Controls): void {
  const { actions, pointer, closed } = controls.table;
  actions.add({
    name: t("Game keys…"),
    group: t("Game"),
    icon: { outline: "M3 7h18v11H3zM7 11h.1M12 11h.1M17 11h.1M8 15h8" },
    menu: "room",
    screenOnly: true,
    applies: () => controls.ofType("hotkey").length > 0,
    run: () => openDialog(<GameKeys controls={controls} />),
  });
  const where = (): Pick<Press, "over" | "position"> => {
    const aim = pointer.aim.peek();
    return { over: pointer.shown.peek() ?? aim?.hit?.piece.entity.id, position: aim?.point.toArray() };
  };
  const held = new Map<string, Widget[]>();
  const release = (code: string) => {
    for (const hotkey of held.get(code) ?? [])
      if (hotkey.events) void controls.press(hotkey, { ...where(), event: "mouseup" });
    held.delete(code);
  };
  const options = { signal: closed, capture: true };
  addEventListener(
    "keydown",
    (event) => {
      if (
        event.target instanceof Element &&
        event.target.closest("input, textarea, select, dialog, [role=menu], [data-keys]")
      )
        return;
      const bound = controls.ofType("hotkey").filter((hotkey) => boundTo(hotkey) === keyOf(event));
      if (bound.length === 0) return;
      event.preventDefault();
      if (event.repeat) return;
      held.set(event.code, bound);
      for (const hotkey of bound) void controls.press(hotkey, where());
    },
    options,
  );
  addEventListener("keyup", ({ code }) => release(code), options);
  addEventListener("blur", () => [...held.keys()].map(release), { signal: closed });
}
