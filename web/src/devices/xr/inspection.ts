import { Vector3 } from "three";
import type { Vec3 } from "../../net";
import type { Cards } from "./cards";
import type { Context } from "./context";
import type { Menu } from "./menu";
import type { Notices } from "./notices";
import type { Panel } from "./panel";

/** A read-only view of a stay in a headset, as `window.baize.headset`. Real points are in metres. */
export interface HeadsetInspection {
  toReal(world: Vec3): Vec3;
  /** The head's place in the world and its heading, the table's height, and the world's size against life. */
  view(): { head: Vec3; yaw: number; height: number; zoom: number };
  /** The words on the menu, on the notice and over a card that is played, if they are shown. */
  words(): { menu: string[]; notice: string; card: string };
  /** The real point at the middle of a button. */
  button(label: string): Vec3 | undefined;
  /** The real point with which a hand takes things. */
  tip(side: "left" | "right"): Vec3;
}

interface Parts extends Context {
  readonly cards: Cards;
  readonly menu: Menu;
  readonly notices: Notices;
  readonly panels: readonly Panel[];
}

export function inspectHeadset({ rig, cards, menu, notices, panels, hands }: Parts): HeadsetInspection {
  return {
    toReal: (world) => rig.worldToLocal(new Vector3(...world)).toArray(),
    view: () => ({
      head: rig.localToWorld(rig.head.position.clone()).toArray(),
      yaw: rig.yaw + rig.headYaw,
      height: rig.height,
      zoom: rig.zoom,
    }),
    words: () => ({
      menu: [menu.panel, menu.lectern.panel].flatMap(({ visible, words }) => (visible ? words : [])),
      notice: notices.panel.visible ? notices.panel.words.join(" ") : "",
      card: cards.preview.visible ? cards.preview.words[0] : "",
    }),
    button(label) {
      for (const panel of panels) {
        const button = panel.visible && panel.buttons.findLast((each) => each.label === label);
        if (button)
          return panel.centreOf(button).applyQuaternion(panel.quaternion).add(panel.position).toArray();
      }
      return undefined;
    },
    tip: (side) => hands[side === "left" ? 0 : 1].tracker.tip.toArray(),
  };
}
