import type { Player, PlayerVoice } from "../../net";
import { SeatChip } from "../../table/seat-chip";
import type { Table } from "../../table/table";
import { Icon, IconButton } from "../../widgets/icon";
import { company, rulesOf } from "./company";
import { LOUDEST } from "./hearing";
import { headphones, microphoneOff, microphoneOn } from "./icons";
import { PUSH_KEY } from "./keys";
import { ASKING } from "./microphone";
import { MicrophoneButton } from "./microphone-button";
import type { Talk } from "./talk";

interface Props {
  table: Table;
  talk: Talk;
}

/** It shows a state that is kept elsewhere, and may be refused. */
function Tick({ on, toggle, children }: { on: boolean; toggle(): unknown; children: string }) {
  return (
    <label class="row tick">
      <input
        type="checkbox"
        checked={on}
        onChange={({ currentTarget }) => {
          currentTarget.checked = on;
          toggle();
        }}
      />
      {children}
    </label>
  );
}

function Level({ talk }: { talk: Talk }) {
  return (
    <meter
      class={talk.live.value ? "level live" : "level"}
      aria-label="Microphone level"
      value={talk.level.value}
    />
  );
}

function Mine({ table, talk }: Props) {
  const { microphone } = talk;
  const { team } = table.me.value;
  return (
    <>
      <div class="row">
        <MicrophoneButton table={table} talk={talk} worded />
        <button type="button" class="button" onClick={() => talk.leave()}>
          <Icon shape="leave" />
          Leave voice
        </button>
      </div>
      {talk.state.value === "connecting" && (
        <p class="hint" role="status">
          Connecting voice…
        </p>
      )}
      {talk.barred.value && <p class="hint">{talk.barred.value}</p>}
      {microphone.problem.value && (
        <div class="problem stack tight" role="alert">
          <p>{microphone.problem.value}</p>
          {isSecureContext && (
            <button type="button" class="button" onClick={() => talk.openMicrophone()}>
              Try again
            </button>
          )}
        </div>
      )}
      {microphone.asking.value && <p class="hint">{ASKING}</p>}
      {/* The list stays while another microphone opens, so that it keeps the focus. */}
      {(microphone.track.value || (microphone.asking.value && microphone.devices.value.length > 0)) && (
        <div class="source">
          <select
            class="input"
            aria-label="Microphone"
            value={microphone.device.value}
            onChange={({ currentTarget }) => talk.openMicrophone(currentTarget.value)}
          >
            {microphone.devices.value.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </select>
          <Level talk={talk} />
        </div>
      )}
      {(team || talk.toTeam.value) && (
        <Tick on={talk.toTeam.value} toggle={() => talk.talkToTeam(!talk.toTeam.peek())}>
          {team ? `Talk only to my team, ${team}` : "Talk only to my team"}
        </Tick>
      )}
    </>
  );
}

function Other({ table, talk, player, voice }: Props & { player: Player; voice: PlayerVoice }) {
  const { id, name } = player;
  const me = table.me.value;
  const listens = !player.seat && player.role !== "owner" && !rulesOf(table).spectators;
  const note = voice.muted ? "Muted by an owner" : listens ? "Listening" : voice.silent && "Muted";
  const leftOut =
    talk.joined.value && talk.toTeam.value && !(me.team && player.team === me.team) && id !== me.id;
  const volume = talk.hearing.volumeOf(id);
  return (
    <li class={table.speaking.value.has(id) ? "row speaking" : "row"}>
      <SeatChip seat={player.seat} seats={table.settings.value.seats} />
      <span class="grow">
        <strong class="clip">{name}</strong>
        {note && <small>{note}</small>}
        {leftOut && <small>Does not hear you</small>}
      </span>
      {talk.joined.value && voice.on && id !== me.id && (
        <input
          type="range"
          aria-label={`Volume of ${name}`}
          title={`${Math.round(volume * 100)}%`}
          max={LOUDEST}
          step={0.05}
          value={volume}
          onInput={({ currentTarget }) => talk.hearing.setVolume(id, currentTarget.valueAsNumber)}
        />
      )}
      {me.role === "owner" && (
        <IconButton
          shape={voice.muted ? microphoneOff : microphoneOn}
          label={voice.muted ? `Let ${name} speak` : `Mute ${name} for everyone`}
          onClick={() => table.send({ type: "mute", player: id, on: !voice.muted })}
        />
      )}
    </li>
  );
}

/** Joining voice, the microphone, the others' volumes, and an owner's rules. */
export function VoiceTab({ table, talk }: Props) {
  const others = company(table);
  const { off, spectators } = rulesOf(table);
  const joined = talk.joined.value;
  return (
    <div class="voice stack tight">
      {joined && <Mine table={table} talk={talk} />}
      {!joined && (
        <div class="invitation stack tight">
          <h2>{off ? "Voice is off" : "Talk at the table"}</h2>
          <p class="hint">
            {off
              ? "An owner has switched it off for this room."
              : "Nobody hears you until you join, and nothing is recorded."}
          </p>
          {!off && talk.problem.value && (
            <p class="problem" role="alert">
              {talk.problem.value}
            </p>
          )}
          {!off && (
            <button type="button" class="button primary" onClick={() => talk.join()}>
              <Icon shape={headphones} />
              Join voice
            </button>
          )}
        </div>
      )}
      {(joined || others.length > 0) && <h3>In voice</h3>}
      {joined && others.length === 0 && <p class="hint">Nobody else has joined yet.</p>}
      {others.length > 0 && (
        <ul aria-label="In voice">
          {others.map((other) => (
            <Other key={other.player.id} table={table} talk={talk} {...other} />
          ))}
        </ul>
      )}
      {joined && (
        <div>
          <h3>For you</h3>
          <Tick on={talk.pushToTalk.value} toggle={() => talk.togglePushToTalk()}>
            Push to talk
          </Tick>
          {talk.pushToTalk.value && (
            <p class="hint">
              Hold the microphone button{matchMedia("(hover: hover)").matches && `, or ${PUSH_KEY},`} while
              you speak.
            </p>
          )}
          <Tick on={talk.hearing.placed.value} toggle={() => talk.hearing.togglePlaced()}>
            Voices come from the seats
          </Tick>
        </div>
      )}
      {table.me.value.role === "owner" && (
        <div>
          <h3>For the room</h3>
          <Tick on={!off} toggle={() => table.send({ type: "configureVoice", on: off })}>
            Allow voice
          </Tick>
          <Tick
            on={spectators}
            toggle={() => table.send({ type: "configureVoice", spectators: !spectators })}
          >
            Spectators may speak
          </Tick>
        </div>
      )}
    </div>
  );
}
