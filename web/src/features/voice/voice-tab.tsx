import { t } from "../../language";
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
      aria-label={t("Microphone level")}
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
          {t("Leave voice")}
        </button>
      </div>
      {talk.state.value === "connecting" && (
        <p class="hint" role="status">
          {t("Connecting voice…")}
        </p>
      )}
      {talk.barred.value && <p class="hint">{talk.barred.value}</p>}
      {microphone.problem.value && (
        <div class="problem stack tight" role="alert">
          <p>{microphone.problem.value}</p>
          {isSecureContext && (
            <button type="button" class="button" onClick={() => talk.openMicrophone()}>
              {t("Try again")}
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
            aria-label={t("Microphone")}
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
          {team ? t("Talk only to my team, {team}", { team }) : t("Talk only to my team")}
        </Tick>
      )}
    </>
  );
}

function Other({ table, talk, player, voice }: Props & { player: Player; voice: PlayerVoice }) {
  const { id, name } = player;
  const me = table.me.value;
  const listens = !player.seat && player.role !== "owner" && !rulesOf(table).spectators;
  const note = voice.muted ? t("Muted by an owner") : listens ? t("Listening") : voice.silent && t("Muted");
  const leftOut =
    talk.joined.value && talk.toTeam.value && !(me.team && player.team === me.team) && id !== me.id;
  const volume = talk.hearing.volumeOf(id);
  return (
    <li class={table.speaking.value.has(id) ? "row speaking" : "row"}>
      <SeatChip seat={player.seat} seats={table.settings.value.seats} />
      <span class="grow">
        <strong class="clip">{name}</strong>
        {note && <small>{note}</small>}
        {leftOut && <small>{t("Does not hear you")}</small>}
      </span>
      {talk.joined.value && voice.on && id !== me.id && (
        <input
          type="range"
          aria-label={t("Volume of {name}", { name })}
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
          label={voice.muted ? t("Let {name} speak", { name }) : t("Mute {name} for everyone", { name })}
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
          <h2>{off ? t("Voice is off") : t("Talk at the table")}</h2>
          <p class="hint">
            {off
              ? t("An owner has switched it off for this room.")
              : t("Nobody hears you until you join, and nothing is recorded.")}
          </p>
          {!off && talk.problem.value && (
            <p class="problem" role="alert">
              {talk.problem.value}
            </p>
          )}
          {!off && (
            <button type="button" class="button primary" onClick={() => talk.join()}>
              <Icon shape={headphones} />
              {t("Join voice")}
            </button>
          )}
        </div>
      )}
      {(joined || others.length > 0) && <h3>{t("In voice")}</h3>}
      {joined && others.length === 0 && <p class="hint">{t("Nobody else has joined yet.")}</p>}
      {others.length > 0 && (
        <ul aria-label={t("In voice")}>
          {others.map((other) => (
            <Other key={other.player.id} table={table} talk={talk} {...other} />
          ))}
        </ul>
      )}
      {joined && (
        <div>
          <h3>{t("For you")}</h3>
          <Tick on={talk.pushToTalk.value} toggle={() => talk.togglePushToTalk()}>
            {t("Push to talk")}
          </Tick>
          {talk.pushToTalk.value && (
            <p class="hint">
              {matchMedia("(hover: hover)").matches
                ? t("Hold the microphone button, or {key}, while you speak.", { key: PUSH_KEY })
                : t("Hold the microphone button while you speak.")}
            </p>
          )}
          <Tick on={talk.hearing.placed.value} toggle={() => talk.hearing.togglePlaced()}>
            {t("Voices come from the seats")}
          </Tick>
        </div>
      )}
      {table.me.value.role === "owner" && (
        <div>
          <h3>{t("For the room")}</h3>
          <Tick on={!off} toggle={() => table.send({ type: "configureVoice", on: off })}>
            {t("Allow voice")}
          </Tick>
          <Tick
            on={spectators}
            toggle={() => table.send({ type: "configureVoice", spectators: !spectators })}
          >
            {t("Spectators may speak")}
          </Tick>
        </div>
      )}
    </div>
  );
}
