import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { microphoneOff, microphoneOn } from "./icons";
import type { Talk } from "./talk";

/** Mutes, or is held to talk. `worded` adds its words, which the bar has no room for. */
export function MicrophoneButton({ table, talk, worded }: { table: Table; talk: Talk; worded?: boolean }) {
  const trouble = talk.barred.value ?? talk.microphone.problem.value;
  const off = talk.muted.value || trouble !== undefined;
  const holds = talk.pushToTalk.value && !off;
  const label = holds ? "Hold to talk" : talk.muted.value ? "Unmute" : "Mute";
  const push = (on: boolean) => () => {
    talk.pushing.value = holds && on;
  };
  const tone = off ? "off" : talk.live.value ? "live" : "";
  const speaking = table.speaking.value.has(table.me.value.id) ? "speaking" : "";
  return (
    <button
      type="button"
      class={`button microphone ${worded ? "grow" : "square"} ${tone} ${speaking}`}
      aria-label={worded ? undefined : `Microphone: ${trouble ?? label}`}
      title={trouble ?? `${label} (${holds ? "B" : "Shift+B"})`}
      disabled={worded && trouble !== undefined}
      onClick={() => {
        if (trouble) table.side.open("Voice");
        else if (!holds) talk.toggleMute();
      }}
      onPointerDown={push(true)}
      onPointerUp={push(false)}
      onPointerLeave={push(false)}
      onPointerCancel={push(false)}
      onKeyDown={({ key }) => [" ", "Enter"].includes(key) && push(true)()}
      onKeyUp={push(false)}
      onBlur={push(false)}
      onContextMenu={(event) => holds && event.preventDefault()}
    >
      {talk.state.value === "connecting" ? (
        <span class="spinner" />
      ) : (
        <Icon shape={off ? microphoneOff : microphoneOn} />
      )}
      {worded ? label : talk.toTeam.value && <small>Team</small>}
    </button>
  );
}
