import { computed, effect, signal } from "@preact/signals";
import { t } from "../../language";
import { Voice, type VoiceProblem, type VoiceState } from "../../net/voice";
import type { Table } from "../../table/table";
import { preference, setPreference } from "../../widgets/storage";
import { toast } from "../../widgets/toasts";
import { Hearing } from "./hearing";
import { keep, kept } from "./kept";
import { Microphone } from "./microphone";

/** Milliseconds between two readings of the meters. The frame loop may sleep meanwhile. */
const beat = 50;
/** Milliseconds for words that were meant for the team to arrive, before the host hears of a change. */
const drain = 400;

function explain({ reason, message }: VoiceProblem, table: Table): string {
  if (reason === "refused") return message;
  if (reason === "unsupported") return t("Voice needs WebRTC, which this browser lacks or has switched off.");
  const cause = table.client.stats.fallback
    ? t("This network lets only the page through.")
    : t("Voice could not connect.");
  return `${cause} ${t("Try another network, or ask whoever runs this server to open its port for UDP, or for TCP past any proxy. The game goes on.")}`;
}

/** What can hold the microphone open for a player who pushes to talk. */
type Holder = "key" | "button" | "headset";

/** This player's part in voice: what the tab, the bar and the headset all show and change. */
export class Talk {
  readonly state = signal<VoiceState>("off");
  readonly joined = computed(() => this.state.value !== "off");
  readonly problem = signal<string | undefined>(undefined);
  readonly muted = signal(false);
  readonly toTeam = signal(false);
  readonly pushToTalk = signal(preference("talk") === "push");
  readonly pushing = computed(() => this.holders.value.length > 0);
  /** The microphone's, from 0 to 1. */
  readonly level = signal(0);
  readonly microphone = new Microphone();
  readonly hearing: Hearing;

  /** Why the host would drop this player's speech, if it would. */
  readonly barred = computed(() => {
    if (this.mutedByOwner.value) return t("An owner has muted you.");
    if (!this.hasFloor.value) return t("Spectators listen. Take a seat to speak, or ask an owner.");
    return this.toTeam.value && !this.team.value
      ? t("You have no team now, so nobody hears you.")
      : undefined;
  });
  /** Whether the others hear this player now. */
  readonly live = computed(
    () =>
      this.state.value === "connected" &&
      this.microphone.track.value !== undefined &&
      !(this.muted.value || this.barred.value || this.switching.value > 0) &&
      (!this.pushToTalk.value || this.pushing.value),
  );

  private readonly voice: Voice;
  private readonly holders = signal<readonly Holder[]>([]);
  private readonly team = computed(() => this.table.me.value.team);
  private readonly mutedByOwner = computed(() => {
    this.table.revision.value;
    return Boolean(this.table.replica.records("voices").get(this.table.me.value.id)?.muted);
  });
  private readonly hasFloor = computed(() => {
    const { seat, role } = this.table.me.value;
    this.table.revision.value;
    return Boolean(seat || role === "owner" || this.table.replica.single("voiceRules")?.spectators);
  });
  /** How many changes of audience the host has yet to confirm. */
  private readonly switching = signal(0);
  private readonly silent = computed(() => this.muted.value || this.microphone.problem.value !== undefined);
  private sound: { context: AudioContext; output: AudioNode; end: AbortController } | undefined;
  /** The audience that the host has been asked for. */
  private to: "all" | "team";

  constructor(private readonly table: Table) {
    const voice = new Voice(table.client);
    this.voice = voice;
    const { muted, toTeam } = kept(table.id);
    this.muted.value = Boolean(muted);
    this.toTeam.value = Boolean(toTeam);
    this.to = toTeam ? "team" : "all";
    this.hearing = new Hearing(table, voice);
    voice.on("lanes", (tracks) => this.hearing.play(tracks, this.sound?.output));
    voice.on("state", (state, problem) => {
      this.state.value = state;
      if (state === "off") this.closeSound();
      if (problem) this.problem.value = explain(problem, table);
    });
    const stops = [
      effect(() => {
        const track = this.microphone.track.value;
        if (track) track.enabled = this.live.value;
      }),
      this.microphone.track.subscribe((track) => voice.speak(track ?? null)),
      this.silent.subscribe((silent) => voice.choose({ to: this.to, silent })),
      effect(() => keep(table.id, { muted: this.muted.value, toTeam: this.toTeam.value })),
      // A spectator is not asked for a microphone that would be of no use.
      this.hasFloor.subscribe((has) => {
        if (has) this.holdBack(t("You may speak now."));
        this.openMicrophone();
      }),
      this.mutedByOwner.subscribe((is) => is || this.holdBack(t("An owner has let you speak again."))),
      this.team.subscribe(
        (team) => team && this.toTeam.peek() && this.holdBack(t("Your team is now {team}.", { team })),
      ),
      // That voice was switched off is no problem once it is on again.
      table
        .watch(() => table.replica.single("voiceRules")?.off)
        .subscribe((off) => {
          if (!off) this.problem.value = undefined;
        }),
      ...[this.problem, this.microphone.problem].map((problem) =>
        problem.subscribe((text) => this.tell(text)),
      ),
      this.barred.subscribe((text) => this.sound && this.tell(text)),
    ];
    addEventListener("blur", () => this.letGo(), { signal: table.closed });
    table.stage.renderer.xr.addEventListener("sessionend", () => this.letGo());
    table.closed.addEventListener("abort", () => {
      voice.leave();
      for (const stop of stops) stop();
    });
  }

  join(): void {
    if (this.sound) return;
    const context = new AudioContext();
    // Several loud voices at once would clip.
    const output = new DynamicsCompressorNode(context, { threshold: -6, knee: 6, ratio: 12 });
    output.connect(context.destination);
    const end = new AbortController();
    const options = { signal: end.signal };
    const timer = setInterval(() => this.follow(), beat);
    end.signal.addEventListener("abort", () => clearInterval(timer));
    addEventListener("pointerup", () => context.resume().catch(() => undefined), options);
    navigator.mediaDevices?.addEventListener("devicechange", () => this.microphone.list(), options);
    this.sound = { context, output, end };
    this.problem.value = undefined;
    this.voice.join({ to: this.to, silent: this.silent.peek() });
    this.openMicrophone();
  }

  leave(): void {
    this.voice.leave();
  }

  toggleMute(): void {
    this.muted.value = !this.muted.peek();
  }

  push(holder: Holder, on: boolean): void {
    const others = this.holders.peek().filter((other) => other !== holder);
    this.holders.value = on ? [...others, holder] : others;
  }

  togglePushToTalk(): void {
    this.letGo();
    this.pushToTalk.value = !this.pushToTalk.peek();
    setPreference("talk", this.pushToTalk.peek() ? "push" : undefined);
  }

  /** The microphone is silent until the host has the new audience, so no word reaches the wrong one. */
  async talkToTeam(on: boolean): Promise<void> {
    if (on === this.toTeam.peek()) return;
    this.toTeam.value = on;
    this.switching.value++;
    if (!on) await new Promise((resolve) => setTimeout(resolve, drain + this.table.client.stats.roundTrip));
    this.to = this.toTeam.peek() ? "team" : "all";
    const taken = await this.voice.choose({ to: this.to, silent: this.silent.peek() });
    if (!taken && this.joined.peek()) {
      this.leave();
      this.problem.value = t("The host could not change who hears you, so you have left voice. Join again.");
    }
    this.switching.value--;
  }

  /** Opens the microphone with an id, or the one that was last chosen. */
  openMicrophone(id?: string): void {
    if (id) this.microphone.choose(id);
    if (this.sound && this.hasFloor.peek()) void this.microphone.open(this.sound.context);
    else this.microphone.close();
  }

  private letGo(): void {
    this.holders.value = [];
  }

  /** Somebody else's act has given this player new listeners, who must hear nothing until the player chooses. */
  private holdBack(news: string): void {
    if (!this.sound) return;
    this.letGo();
    if (!this.pushToTalk.peek()) this.muted.value = true;
    const offers = [{ label: t("Unmute"), run: () => (this.muted.value = false) }];
    toast(
      this.muted.peek() ? { text: `${news} ${t("Unmute when you are ready.")}`, offers } : { text: news },
    );
  }

  private tell(text: string | undefined): void {
    const { side, stage } = this.table;
    const tabSaysIt = side.shown.peek()?.name === t("Voice") && !stage.renderer.xr.isPresenting;
    if (text && !tabSaysIt) toast({ text, tone: "warning" });
  }

  private follow(): void {
    const now = performance.now();
    const { meter } = this.microphone;
    const speaking = new Set(this.hearing.follow(now));
    if (meter?.read(now) && this.live.peek()) speaking.add(this.table.me.peek().id);
    this.level.value = Math.round((meter?.level ?? 0) * 40) / 40;
    const before = this.table.speaking.peek();
    if (before.size !== speaking.size || [...speaking].some((id) => !before.has(id)))
      this.table.speaking.value = speaking;
  }

  private closeSound(): void {
    this.sound?.end.abort();
    void this.sound?.context.close();
    this.sound = undefined;
    this.microphone.close();
    this.letGo();
    this.table.speaking.value = new Set();
  }
}
