import { Matrix4 } from "three";
import { t } from "../../language";
import type { Piece } from "../../scene/pieces";
import { SIDES } from "../../scene/skeleton";
import type { Table } from "../../table/table";
import { closeAllDialogs } from "../../widgets/dialog";
import { Body } from "./body";
import { Cards } from "./cards";
import type { Context, HandState } from "./context";
import { mirrorDialogs } from "./dialogs";
import { type Control, Hand } from "./hand";
import { inspectHeadset } from "./inspection";
import { Menu } from "./menu";
import { Notices } from "./notices";
import { helpPage, tabsOf } from "./pages";
import type { Panel } from "./panel";
import { isPinch, pincher } from "./pinches";
import { Rig } from "./rig";
import { Travel } from "./travel";

const matrix = new Matrix4();
let introduced = false;

/** One stay in a headset: what its parts share, and their order within a frame. */
class Headset implements Context {
  readonly rig = new Rig();
  readonly time = { now: 0.5, seconds: 0.5 };
  readonly hands: Hand[] = SIDES.map((side) => new Hand(this, side));
  readonly travel: Travel;
  readonly menu: Menu;
  readonly cards: Cards;
  readonly notices: Notices;
  /** Those with buttons. */
  readonly panels: Panel[];
  busiest: HandState = this.hands[1];
  /** The pieces as a list, which a frame can go through without allocating. */
  pieces: Piece[] = [];

  private readonly body: Body;
  private readonly stops: (() => void)[];
  private located = false;

  constructor(
    readonly table: Table,
    readonly session: XRSession,
    private readonly space: XRReferenceSpace,
  ) {
    const { stage, replica, grips } = table;
    this.travel = new Travel(this);
    this.menu = new Menu(this, tabsOf(this));
    this.cards = new Cards(this);
    this.notices = new Notices(this);
    this.body = new Body(this);
    this.panels = [this.menu.panel, this.menu.lectern.panel, this.cards.button];
    stage.scene.add(
      this.rig.add(stage.camera, ...this.panels, this.notices.panel, this.cards.preview),
      this.travel.mark,
    );
    this.stops = [
      stage.onFrame("input", () => this.act()),
      stage.onFrame("follow", () => this.follow()),
      replica.on("updated", () => this.refresh()),
      grips.on("changed", () => this.cards.refresh()),
      mirrorDialogs(this.menu),
      this.mirrorSide(),
    ];
    this.listen();
    this.assignSources();
    this.refresh();
  }

  /** Reads the headset and the hands, and runs the page's frame. */
  readonly frame = (now: number, frame: XRFrame | undefined): void => {
    const viewer = frame?.getViewerPose(this.space);
    if (!frame || !viewer) return;
    const { time, rig, hands } = this;
    time.seconds = Math.min(0.1, Math.max(0, (now - time.now) / 1000));
    time.now = now;
    matrix.fromArray(viewer.transform.matrix);
    rig.head.position.setFromMatrixPosition(matrix);
    rig.head.rotation.setFromRotationMatrix(matrix);
    hands[0].tracker.read(frame, this.space, now);
    hands[1].tracker.read(frame, this.space, now);
    if (!this.located) this.arrive();
    this.table.stage.frame(performance.now());
  };

  dispose(): void {
    for (const hand of this.hands) hand.abandon();
    for (const stop of this.stops) stop();
    this.menu.close();
    for (const part of [this.body, this.cards, this.notices, this.menu.panel, this.menu.lectern.panel])
      part.dispose();
    for (const part of [this.rig, this.travel.mark, this.table.stage.camera]) part.removeFromParent();
  }

  /** Shows the page of a tab that an action opens. */
  private mirrorSide(): () => void {
    const { side } = this.table;
    const before = side.requests.peek();
    return side.requests.subscribe((requests) => {
      const page = side.shown.peek()?.inHeadset;
      if (page && requests > before) this.menu.show(page);
    });
  }

  private arrive(): void {
    this.located = true;
    if (!introduced) this.menu.show(() => helpPage(this));
    introduced = true;
  }

  private act(): boolean {
    const { hands, menu, table, travel } = this;
    if (this.pieces.length !== table.pieces.all.size) this.pieces = [...table.pieces.all.values()];
    const lost = travel.lost;
    travel.step();
    if (lost) menu.refresh();
    hands[0].step();
    hands[1].step();
    this.cards.step();
    // Opening the menu is the way out of any mode.
    if (menu.panel.visible && (table.pointer.tool.value || travel.choosing)) {
      table.pointer.tool.value = undefined;
      travel.wanted.value = false;
    }
    for (let n = 0; n < this.panels.length; n++) this.panels[n].light(hands[1].button ?? hands[0].button);
    return true;
  }

  private follow(): boolean {
    this.rig.follow();
    this.body.step();
    this.notices.follow();
    return true;
  }

  private refresh(): void {
    this.pieces = [...this.table.pieces.all.values()];
    this.travel.notePlacing();
    this.body.refresh();
    this.cards.refresh();
    this.menu.refresh();
    for (const hand of this.hands) hand.outline(hand.picker.piece);
  }

  private listen(): void {
    const { session, hands } = this;
    for (const control of ["select", "squeeze"] as const) {
      for (const edge of ["start", "end"] as const)
        session.addEventListener(`${control}${edge}`, (event) => this.pass(event, control, edge === "start"));
    }
    session.addEventListener("inputsourceschange", () => this.assignSources());
    session.addEventListener("visibilitychange", () => {
      if (session.visibilityState !== "visible") for (const hand of hands) hand.abandon();
    });
    this.space.addEventListener("reset", () => this.travel.recentre());
  }

  private pass(event: XRInputSourceEvent, control: Control, down: boolean): void {
    const { hands, rig, space } = this;
    const { inputSource } = event;
    if (down && isPinch(inputSource)) {
      for (const { tracker } of hands) tracker.gazing = true;
      pincher(hands, rig.head, event, space).tracker.beginPinch(event, space);
    }
    const hand = hands.find(({ tracker }) => (tracker.pinch ?? tracker.source) === inputSource);
    if (!hand) return;
    // A hand or a controller that selects by itself has a ray of its own.
    if (!isPinch(inputSource)) hand.tracker.gazing = false;
    else if (!down) hand.tracker.endPinch();
    hand.notice(control, down);
  }

  private assignSources(): void {
    const sources = [...this.session.inputSources];
    for (const hand of this.hands) {
      const { tracker, side } = hand;
      if (tracker.pinch && tracker.pinched && !sources.includes(tracker.pinch)) {
        tracker.endPinch();
        hand.abandon();
      }
      const source = sources.findLast(
        (each) => !isPinch(each) && (each.handedness === "left") === (side === "left"),
      );
      if (source === tracker.source) continue;
      if (!tracker.pinch) hand.abandon();
      tracker.attach(source);
    }
  }
}

/** Shows the table in a headset, and resolves when the player has come out again. */
export async function present(table: Table, session: XRSession): Promise<void> {
  const { stage, client, pointer, closed } = table;
  const { xr } = stage.renderer;
  // The session's own event comes before three.js has given the canvas back.
  const ended = new Promise<void>((resolve) => {
    const done = () => resolve(xr.removeEventListener("sessionend", done));
    xr.addEventListener("sessionend", done);
  });
  const leave = () => void session.end();
  closed.throwIfAborted();
  xr.enabled = true;
  // Full foveation blurs a card that is not dead ahead.
  xr.setFoveation(0.3);
  await xr.setSession(session);
  const space = xr.getReferenceSpace();
  if (!space) throw new Error(t("The headset does not know where the floor is."));

  closeAllDialogs();
  pointer.cancel();
  pointer.leave();
  table.selection.clear();
  const { near, far } = stage.camera;
  Object.assign(stage.camera, { near: 0.02, far: 300 });
  const headset = new Headset(table, session, space);
  const scenery = () => {
    const backdrop = stage.scene.getObjectByName("backdrop");
    if (backdrop) backdrop.visible = !xr.isPresenting || session.environmentBlendMode === "opaque";
  };
  const stopScenery = table.replica.on("settingsChanged", scenery);
  scenery();
  window.baize.headset = inspectHeadset(headset);
  closed.addEventListener("abort", leave);
  void client.send({ type: "device", device: "vr" });
  xr.setAnimationLoop(headset.frame);

  await ended;
  // Or three.js would go on asking for frames, and the page would never sleep.
  stage.renderer.setAnimationLoop(null);
  closed.removeEventListener("abort", leave);
  window.baize.headset = undefined;
  headset.dispose();
  stopScenery();
  scenery();
  void client.send({ type: "device", device: "desktop", solidHands: false });
  Object.assign(stage.camera, { near, far });
  table.camera.resume();
  stage.resize();
}
