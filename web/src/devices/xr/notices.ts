import { effect, signal, untracked } from "@preact/signals";
import { Quaternion, Vector3 } from "three";
import { t } from "../../language";
import { isRoll, spoken } from "../../table/rolls";
import { type Toast, toast, toasts } from "../../widgets/toasts";
import type { Context } from "./context";
import type { Menu } from "./menu";
import { INK, LINE, Panel } from "./panel";
import type { Travel } from "./travel";

const width = 1024;
const mostLines = 5;
const margin = 26;

const up = new Vector3(0, 1, 0);
const gaze = new Vector3();
const heading = new Quaternion();
const tilt = new Quaternion();

interface Parts extends Context {
  readonly menu: Menu;
  readonly travel: Travel;
}

/** Shows refusals, prompts, rolls and chat in the world, a little above where the player looks. */
export class Notices {
  readonly panel = new Panel(width, mostLines * LINE + 2 * margin);
  private readonly stops: (() => void)[];
  private seen = new WeakSet<Toast>(toasts.peek());
  private fresh = true;

  constructor(private readonly headset: Parts) {
    const { client, replica, pointer } = headset.table;
    const connected = signal(true);
    this.panel.renderOrder = 22;
    this.stops = [
      client.on("state", (state) => {
        connected.value = state === "connected";
      }),
      replica.on("log", (line) => {
        if (line.chat || isRoll(line) || /^(turns\.began|clocks\.(rang|flag-fell))$/.test(line.key ?? ""))
          toast({ text: spoken(line) });
      }),
      effect(() => {
        const newest = toasts.value.at(-1);
        const prompt = headset.travel.wanted.value ? t("Choose where to stand") : pointer.tool.value?.prompt;
        const lost = !connected.value;
        untracked(() => {
          if (newest && !this.seen.has(newest)) this.announce(newest);
          if (lost) this.show(t("The connection is lost. Reconnecting…"), INK.danger);
          else if (newest?.tone === "warning" && !newest.offers) this.show(newest.text, INK.danger);
          else if (prompt) this.show(t("{prompt}. The menu cancels.", { prompt }), INK.brass);
          else this.show(newest?.offers ? undefined : newest?.text, INK.brass);
        });
      }),
    ];
  }

  /** Drifts after the gaze. What is fixed to the head is hard to read, and makes people ill. */
  follow(): void {
    const { panel } = this;
    if (!panel.visible) return;
    const { rig, menu, time } = this.headset;
    gaze.set(0, 0, -1).applyQuaternion(rig.head.rotation);
    heading.setFromAxisAngle(up, rig.headYaw);
    const pitch = menu.panel.visible ? 0.42 : Math.asin(Math.max(-1, Math.min(1, gaze.y))) + 0.15;
    heading.multiply(tilt.setFromAxisAngle(gaze.set(1, 0, 0), pitch));
    panel.quaternion.slerp(heading, this.fresh ? 1 : 1 - Math.exp(-time.seconds / 0.5));
    panel.position.set(0, 0, -0.65).applyQuaternion(panel.quaternion).add(rig.head.position);
    this.fresh = false;
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.panel.dispose();
  }

  private announce(added: Toast): void {
    const { busiest, menu } = this.headset;
    const { text, offers, tone } = added;
    this.seen.add(added);
    if (offers) {
      const close = () => menu.close();
      const items = offers.map(({ label, run }) => ({ label, run: () => [close(), run()] }));
      menu.show(() => ({
        title: t("Done"),
        text: [text],
        items: [...items, { label: t("Leave it so"), run: close }],
      }));
    } else if (tone === "warning") {
      busiest.tracker.pulse(1, 180);
    }
  }

  private show(text: string | undefined, edge: string): void {
    const { panel } = this;
    this.fresh ||= !panel.visible;
    panel.visible = text !== undefined;
    if (text === undefined) return;
    const lines = panel.wrap(text, width - 2 * margin).slice(0, mostLines);
    panel.begin(lines.length * LINE + 2 * margin, edge);
    for (const [n, line] of lines.entries())
      panel.write(line, [margin, margin + n * LINE, width - 2 * margin, LINE], INK.ivory, "center");
  }
}
