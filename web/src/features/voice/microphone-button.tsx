import { t } from "../../language";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { microphoneOff, microphoneOn } from "./icons";
import { MUTE_KEY, PUSH_KEY } from "./keys";
import type { Talk } from "./talk";

/** Mutes, or is held to talk. `worded` adds its words, which the bar has no room for. */
export function MicrophoneButton({ table, talk, worded }: { table: Table; talk: Talk; worded?: boolean }) {
  const trouble = talk.barred.value ?? talk.microphone.problem.value;
  const off = talk.muted.value || trouble !== undefined;
  const holds = talk.pushToTalk.value && !off;
  const label = holds ? t("Hold to talk") : talk.muted.value ? t("Unmute") : t("Mute");
  // The release is awaited on the window, since the button may be gone or disabled by then.
  const holdUntil = (types: string[], ends: (event: Event) => boolean) => {
    if (!holds) return;
    const released = new AbortController();
    const release = (event: Event) => {
      if (!ends(event)) return;
      released.abort();
      talk.push("button", false);
    };
    for (const type of types) addEventListener(type, release, { signal: released.signal, capture: true });
    talk.push("button", true);
  };
  const tone = off ? "off" : talk.live.value ? "live" : "";
  const speaking = table.speaking.value.has(table.me.value.id) ? "speaking" : "";
  return (
    <button
      type="button"
      class={`button microphone ${worded ? "grow" : "square"} ${tone} ${speaking}`}
      aria-label={worded ? undefined : t("Microphone: {state}", { state: trouble ?? label })}
      title={trouble ?? `${label} (${holds ? PUSH_KEY : MUTE_KEY})`}
      disabled={worded && trouble !== undefined}
      onClick={() => {
        if (trouble) table.side.open(t("Voice"));
        else if (!holds) talk.toggleMute();
      }}
      onPointerDown={({ pointerId }) =>
        holdUntil(["pointerup", "pointercancel"], (end) => (end as PointerEvent).pointerId === pointerId)
      }
      onKeyDown={({ key, repeat }) => {
        if (!repeat && [" ", "Enter"].includes(key))
          holdUntil(["keyup"], (end) => [key, "Meta"].includes((end as KeyboardEvent).key));
      }}
      onContextMenu={(event) => holds && event.preventDefault()}
    >
      {talk.state.value === "connecting" ? (
        <span class="spinner" />
      ) : (
        <Icon shape={off ? microphoneOff : microphoneOn} />
      )}
      {worded ? label : talk.toTeam.value && <small>{t("Team")}</small>}
    </button>
  );
}
