import { useLayoutEffect, useRef } from "preact/hooks";
import { rich, t } from "../../language";
import type { Past, Seek } from "../../net";
import { seatColor } from "../../scene/seats";
import { spoken } from "../../table/rolls";
import { sitterName } from "../../table/seat-chip";
import { Icon, IconButton } from "../../widgets/icon";
import { when } from "./clock";
import { historyIcon } from "./icon";
import { newRoom, offerMore, rewind } from "./owning";
import { type Playback, speeds } from "./playback";
import "./timeline.css";

interface Props {
  playback: Playback;
  leave(): void;
}

/** How many places the slider has. */
const notches = 2000;

const icons = {
  turnBack: { outline: "M5 5v14M19 6l-9 6 9 6z" },
  back: { outline: "M14.5 6l-6 6 6 6" },
  play: { outline: "M8 5v14l11-7z" },
  pause: { outline: "M8.5 5v14M15.5 5v14" },
  on: { outline: "M9.5 6l6 6-6 6" },
  turnOn: { outline: "M19 5v14M5 6l9 6-9 6z" },
  more: { outline: "M5 11.4v1.2M12 11.4v1.2M19 11.4v1.2" },
};

/** Says that the table on screen is not the live one. */
export function PastBanner({ playback, leave }: Props) {
  const { at } = playback.frame.value;
  const replay = at < (playback.table.settings.value.replayed ?? 0);
  return (
    <p class="past-banner panel row">
      <Icon shape={historyIcon} />
      <strong role="status">{replay ? t("Replay") : t("The past")}</strong>
      <time class="clip">{when(at)}</time>
      <button type="button" class="button" onClick={leave}>
        {replay ? t("Close") : t("Back to the game")}
      </button>
    </p>
  );
}

function Slider({ playback }: Pick<Props, "playback">) {
  const [axis, time] = [playback.axis.value, playback.time.value];
  const place = axis.placeOf(time);
  return (
    <div class="timeline-track" style={{ "--place": place }}>
      <div class="timeline-marks" aria-hidden="true">
        {axis.marks.map(({ kind, place }) => (
          <i key={`${kind} ${place}`} class={`mark-${kind}`} style={{ left: `${100 * place}%` }} />
        ))}
      </div>
      <input
        type="range"
        aria-label={t("Time")}
        aria-valuetext={when(time)}
        max={notches}
        value={Math.round(place * notches)}
        onInput={({ currentTarget }) => playback.goTo(axis.timeAt(currentTarget.valueAsNumber / notches))}
        onPointerUp={({ currentTarget }) => currentTarget.blur()}
        onKeyDown={(event) => {
          const step = ({ ArrowLeft: -1, ArrowRight: 1 } as const)[event.key];
          if (!step) return;
          event.preventDefault();
          if (event.shiftKey) playback.stepTurn(step);
          else playback.step(step);
        }}
      />
    </div>
  );
}

/** The last thing that the log had told by then, and whose turn it was. */
function Caption({ playback }: Pick<Props, "playback">) {
  const { at, replica: then } = playback.frame.value;
  const line = playback.table.replica.log.findLast(({ time, chat }) => !chat && time <= at);
  const { seat, round } = then.single("turns") ?? {};
  return (
    <p class="timeline-caption">
      <bdi class="clip">{line ? spoken(line) : t("The table as it began.")}</bdi>
      {seat && (
        <span class="clip" style={{ color: seatColor(seat) }}>
          {rich("{name}’s turn, round {round}", { name: <bdi>{sitterName(then, seat)}</bdi>, round })}
        </span>
      )}
    </p>
  );
}

function seatsToWatch({ replica }: Past, chosen: Seek["eyes"]) {
  const held = new Set([...replica.entities.values()].map(({ hand }) => hand));
  return replica.settings.seats.filter(({ seat, player }) => player || held.has(seat) || seat === chosen);
}

function Eyes({ playback }: Pick<Props, "playback">) {
  const [past, eyes] = [playback.frame.value, playback.eyes.value];
  if (!past.opened) return null;
  return (
    <label class="timeline-eyes row">
      <Icon shape="eye" />
      <select
        class="input"
        aria-label={t("Whose eyes")}
        value={eyes ?? ""}
        onChange={({ currentTarget }) =>
          playback.lookThrough((currentTarget.value || undefined) as Seek["eyes"])
        }
      >
        <option value="">{t("All hands")}</option>
        {seatsToWatch(past, eyes).map(({ seat }) => (
          <option key={seat} value={seat}>
            {sitterName(past.replica, seat)}
          </option>
        ))}
        <option value="spectator">{t("A spectator")}</option>
      </select>
    </label>
  );
}

function Transport({ playback }: Pick<Props, "playback">) {
  const [playing, speed] = [playback.playing.value, playback.speed.value];
  const turns = playback.axis.value.marks.some(({ kind }) => kind === "turn");
  return (
    <div class="timeline-transport row">
      <IconButton
        shape={icons.turnBack}
        label={turns ? t("One turn back") : t("To the start")}
        onClick={() => playback.stepTurn(-1)}
      />
      <IconButton shape={icons.back} label={t("One change back")} onClick={() => playback.step(-1)} />
      <button
        type="button"
        class="button primary square"
        title={playing ? t("Pause") : t("Play", undefined, "a recording")}
        aria-label={playing ? t("Pause") : t("Play", undefined, "a recording")}
        onClick={() => playback.toggle()}
      >
        <Icon shape={playing ? icons.pause : icons.play} />
      </button>
      <IconButton shape={icons.on} label={t("One change on")} onClick={() => playback.step(1)} />
      <IconButton
        shape={icons.turnOn}
        label={turns ? t("One turn on") : t("To the end")}
        onClick={() => playback.stepTurn(1)}
      />
      <button
        type="button"
        class="button quiet square"
        title={t("Speed")}
        aria-label={t("Speed: {speed} times", { speed })}
        onClick={() => {
          playback.speed.value = speeds[(speeds.indexOf(speed) + 1) % speeds.length];
        }}
      >
        {speed}×
      </button>
    </div>
  );
}

/** The bar under the table, which gives up the room for it. */
export function Timeline({ playback, leave }: Props) {
  const bar = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const sizes = new ResizeObserver(([{ target }]) =>
      style.setProperty("--timeline", `${target.getBoundingClientRect().height}px`),
    );
    if (bar.current) sizes.observe(bar.current);
    return () => sizes.disconnect();
  }, []);
  const { table } = playback;
  const owner = table.me.value.role === "owner";
  const replay = playback.frame.value.at < (table.settings.value.replayed ?? 0);
  return (
    <section ref={bar} class="timeline" aria-label={t("Timeline")}>
      <Slider playback={playback} />
      <Transport playback={playback} />
      <Caption playback={playback} />
      <div class="timeline-tools row">
        <Eyes playback={playback} />
        {owner && !replay && (
          <button type="button" class="button" onClick={() => rewind(playback, leave)}>
            {t("Rewind to here…")}
          </button>
        )}
        {owner && replay && (
          <button type="button" class="button" onClick={() => newRoom(playback)}>
            {t("New room from here")}
          </button>
        )}
        {owner && (
          <IconButton
            shape={icons.more}
            label={t("Open, download or copy")}
            onClick={() => offerMore(playback)}
          />
        )}
      </div>
    </section>
  );
}
