import { MathUtils, Vector3 } from "three";
import { t } from "../../language";
import type { RoomEvent } from "../../net";
import type { Piece } from "../../scene/pieces";
import type { Elapsed } from "../../scene/stage";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { ImpactFinder, loudness, voiceOf } from "./impacts";
import { Speaker } from "./speaker";
import type { Voice } from "./voices";
import "./sounds.css";

type Sounder = (voice: Voice, piece?: Piece, gain?: number) => void;

/** Sounds each impact in what is drawn. */
function followImpacts({ stage, motion, pieces, replica, client, grips }: Table, sound: Sounder): void {
  const finders = new WeakMap<Piece, { finder: ImpactFinder; frame: number }>();
  const falling = new Set<Piece>();
  let frame = 0;
  const follow = (piece: Piece, elapsed: Elapsed) => {
    const { entity, world } = piece;
    const known = finders.get(piece) ?? { finder: new ImpactFinder(world.position), frame: 0 };
    if (known.frame === 0) finders.set(piece, known);
    if (known.frame === frame) return;
    known.frame = frame;
    const { finder } = known;
    // Parents are drawn before their children, and an assembly makes one sound.
    const parent = entity.parent === undefined ? undefined : pieces.all.get(entity.parent);
    const rides = parent !== undefined && (finders.get(parent)?.frame ?? 0) >= frame - 1;
    // The player's own piece lands as they let go, a round trip before the host says that they have.
    const carried =
      grips.has(entity.id) || (entity.heldBy !== undefined && entity.heldBy !== client.playerId);
    if (rides || carried || entity.hand || replica.settings.editMode) finder.skip(world.position);
    else {
      const speed = finder.step(world.position, elapsed);
      if (speed > 0) sound(voiceOf(piece.prefab, piece.radius), piece, loudness(speed));
    }
    if (finder.falling) falling.add(piece);
    else falling.delete(piece);
  };
  stage.onFrame("follow", (_, elapsed) => {
    if (elapsed.seconds <= 0) return false;
    frame++;
    for (let i = 0; i < motion.changedCount; i++) {
      const { id, marker } = motion.changed[i];
      const piece = marker ? undefined : pieces.all.get(id);
      if (piece) follow(piece, elapsed);
    }
    if (falling.size === 0) return false;
    for (const piece of falling) follow(piece, elapsed);
    stage.wake();
    return false;
  });
}

function voiceOfEvent({ name }: RoomEvent, piece: Piece | undefined): Voice | undefined {
  const own = piece ? voiceOf(piece.prefab, piece.radius) : "paper";
  if (name === "shuffle") return own === "paper" ? "shuffle" : "rattle";
  if (name === "stack") return own;
  return name === "flip" || name === "deal" || name === "ping" ? name : undefined;
}

const cone = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";
const loud = { outline: `${cone}M15.5 9a4.2 4.2 0 010 6M18 6.5a7.8 7.8 0 010 11` };
const silent = { outline: `${cone}M16 9.5l5 5M21 9.5l-5 5` };

/** The table's sounds, and the button that mutes them. */
export function sounds(table: Table): void {
  const { replica, pieces, stage, client } = table;
  const speaker = new Speaker(table.closed);
  const place = new Vector3();
  const sound: Sounder = (voice, piece, gain) => {
    if (!speaker.wants(voice)) return;
    if (!piece) return speaker.play(voice);
    const across = place.fromArray(piece.world.position).project(stage.camera).x || 0;
    speaker.play(voice, {
      gain,
      pan: MathUtils.clamp(across, -1, 1) * 0.6,
      // Larger pieces ring lower, and no two knocks are alike.
      pitch: MathUtils.clamp((0.6 / piece.radius) ** 0.15, 0.8, 1.2) * MathUtils.randFloat(0.94, 1.06),
    });
  };

  followImpacts(table, sound);
  replica.on("roomEvent", (event) => {
    const piece = pieces.all.get(event.entity ?? "");
    const voice = voiceOfEvent(event, piece);
    if (voice) sound(voice, piece);
  });
  replica.on("log", ({ chat, player, key }) => {
    if (chat && player !== client.playerId) sound("chat");
    else if (key === "turns.began" && replica.single("turns")?.seat === client.me?.seat) sound("turn");
    else if (key === "clocks.rang" || key === "clocks.flag-fell") sound("alarm");
  });

  const offer = () => (speaker.muted.value ? t("Turn the sound on") : t("Turn the sound off"));
  table.actions.add({
    name: t("Sound"),
    label: offer,
    group: t("Room"),
    icon: loud,
    menu: "room",
    screenOnly: true,
    order: 65,
    run: () => speaker.toggle(),
  });
  table.slots.add(
    "bar",
    () => (
      <button
        type="button"
        class="button square mute"
        aria-label={t("Mute the table's sounds")}
        title={offer()}
        aria-pressed={speaker.muted.value}
        onClick={() => speaker.toggle()}
      >
        <Icon shape={speaker.muted.value ? silent : loud} />
      </button>
    ),
    15,
  );
}
