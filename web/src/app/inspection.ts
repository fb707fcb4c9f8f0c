import { Ray, Vector3 } from "three";
import type { HeadsetInspection } from "../devices/xr/inspection";
import { clipTimes } from "../features/art";
import { Figure } from "../features/presence/figure";
import type {
  ConnectionState,
  ConnectionStats,
  Entity,
  Joint,
  Player,
  Pose,
  Sketch,
  Transform,
  Vec3,
  Zone,
} from "../net";
import { library } from "../scene/art/library";
import { pick } from "../scene/pick";
import type { Level } from "../scene/quality";
import type { Table } from "../table/table";

export interface PagePoint {
  x: number;
  y: number;
}

/** A read-only view of what the page shows, as `window.baize`. Every answer is a copy. */
export interface Inspection {
  status(): ConnectionStats & { state: ConnectionState; me: Player | undefined };
  players(): Player[];
  /** Each entity with the world transform at which it is drawn. */
  entities(): (Entity & { drawn: Transform })[];
  joints(): Joint[];
  zones(): Zone[];
  sketches(): Sketch[];
  drawn(id: string): Transform | undefined;
  /** The other players' pointers, where they are drawn. */
  pointers(): { player: string; position: Vec3 }[];
  /** The other players as they are drawn, with the hands that are shown. */
  avatars(): {
    player: string;
    head: Pose;
    gesture?: string;
    speaking: boolean;
    hands: { side: string; position: Vec3; curls: number[] }[];
  }[];
  /** Only while the page is in a headset. */
  headset?: HeadsetInspection;
  /** Where a world point is on the page, in CSS pixels. */
  toPage(point: Vec3): PagePoint;
  /** A point of the page at which a press would pick this entity, if any of it can be seen. */
  reach(id: string): PagePoint | undefined;
  outlined(layer: string): string[];
  /** The snap points that the rings under the carried pieces mark. */
  snaps(): Vec3[];
  /** How many images and models are wanted, ready and missing, their texels, and the seconds of each clip. */
  art(): ReturnType<typeof library.status> & { clips: ReturnType<typeof clipTimes> };
  /** Frames drawn so far, the last one's draw calls, whether the frame loop is asleep, and the quality. */
  rendering(): { frames: number; calls: number; asleep: boolean; quality: Level };
}

declare global {
  interface Window {
    baize: Inspection;
  }
}

function reach({ pieces, stage }: Table, id: string): PagePoint | undefined {
  const piece = pieces.all.get(id);
  if (!piece) return undefined;
  const steps = [0, 0.15, -0.15, 0.3, -0.3, 0.44, -0.44];
  const tries = steps.flatMap((x) => steps.flatMap((y) => steps.map((z) => new Vector3(x, y, z))));
  const picks = (x: number, y: number) =>
    document.elementFromPoint(x, y) === stage.canvas &&
    pick(pieces.all.values(), stage.rayThrough(x, y, new Ray()))?.piece === piece;
  for (const local of tries.sort((a, b) => a.lengthSq() - b.lengthSq())) {
    const { x, y } = stage.toPage(local.applyMatrix4(piece.matrix)).round();
    if (picks(x, y)) return { x, y };
  }
  return undefined;
}

export function inspection(table: Table): void {
  const { client, replica, motion, stage } = table;
  const drawn = (id: string) => structuredClone(motion.world(id));
  window.baize = {
    status: () => structuredClone({ ...client.stats, state: client.state, me: client.me }),
    players: () => structuredClone([...replica.players.values()]),
    entities: () =>
      [...replica.entities.values()].map((entity) =>
        structuredClone({ ...entity, drawn: drawn(entity.id) ?? entity.local }),
      ),
    joints: () => structuredClone([...replica.joints.values()]),
    zones: () => structuredClone([...replica.zones.values()]),
    sketches: () => structuredClone([...replica.records("sketches").values()]),
    drawn,
    pointers: () =>
      [...replica.markers.values()]
        .filter(({ kind, player }) => kind === "pointer" && player !== client.playerId)
        .map(({ id, player, local }) => ({
          player,
          position: [...(motion.markerWorld(id) ?? local).position],
        })),
    avatars: () =>
      stage.scene.children
        .filter((child) => child instanceof Figure)
        .map(({ player, head, gesture, speaking, hands }) => ({
          player: player.id,
          head: { position: head.position.toArray(), rotation: head.quaternion.toArray() },
          gesture: gesture?.name,
          speaking,
          hands: hands
            .filter(({ shown }) => shown)
            .map(({ side, position, curls }) => ({ side, position: position.toArray(), curls: [...curls] })),
        })),
    toPage(point) {
      const { x, y } = stage.toPage(new Vector3(...point));
      return { x, y };
    },
    reach: (id) => reach(table, id),
    outlined: (layer) => table.outlines.of(layer),
    snaps: () => structuredClone(table.pointer.carries.peek().flatMap(({ snap }) => (snap ? [snap] : []))),
    art: () => ({ ...library.status(), clips: clipTimes(table) }),
    rendering: () => ({
      frames: stage.frames,
      calls: stage.renderer.info.render.calls,
      asleep: stage.asleep,
      quality: stage.quality.level.value,
    }),
  };
}
