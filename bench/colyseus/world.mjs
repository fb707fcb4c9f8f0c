// A table in cannon-es, with its poses in a Colyseus state.
import { schema, t } from "@colyseus/schema";
import * as CANNON from "cannon-es";
import { layouts } from "./layouts.mjs";

export const { fields, pack, unpack } = layouts.find(({ name }) => name === "packed");
export const Pose = schema(fields());
const Piece = schema({ ...fields(), holder: t.uint8() });
const State = schema({ pieces: t.array(Piece), pointers: t.map(Pose) });

/** Returns a world of these pieces, asleep unless they were thrown. */
export function openWorld(pieces) {
  const world = new CANNON.World({ gravity: new CANNON.Vec3(0, -25, 0), allowSleep: true });
  world.broadphase = new CANNON.SAPBroadphase(world);
  world.collisionMatrix = new CANNON.ObjectCollisionMatrix();
  world.collisionMatrixPrevious = new CANNON.ObjectCollisionMatrix();
  Object.assign(world.defaultContactMaterial, { friction: 0.5, restitution: 0.3 });
  const ground = new CANNON.Body({ type: CANNON.Body.STATIC, shape: new CANNON.Plane() });
  ground.quaternion.setFromEuler(-Math.PI / 2, 0, 0);
  world.addBody(ground);

  const state = new State();
  const bodies = pieces.map(({ position, rotation, size: [x, y, z], round, velocity, spin }) => {
    const body = new CANNON.Body({
      mass: x * y * z,
      shape: round
        ? new CANNON.Cylinder(x / 2, x / 2, y, 8)
        : new CANNON.Box(new CANNON.Vec3(x / 2, y / 2, z / 2)),
      position: new CANNON.Vec3(...position),
      quaternion: new CANNON.Quaternion(...rotation),
      velocity: new CANNON.Vec3(...velocity),
      angularVelocity: new CANNON.Vec3(...spin),
      // As lenient as Baize's forced sleep, and as quick as its rest for a piece that is put down.
      sleepSpeedLimit: 0.35,
      sleepTimeLimit: 0.2,
    });
    world.addBody(body);
    if (!velocity.some(Boolean)) body.sleep();
    state.pieces.push(new Piece(pack({ position, rotation })));
    return body;
  });

  const awake = (body) => body.type === CANNON.Body.DYNAMIC && body.sleepState !== CANNON.Body.SLEEPING;
  const poseOf = (body) => ({ position: body.position.toArray(), rotation: body.quaternion.toArray() });
  const moved = new Set();
  return {
    state,
    bodies,
    poseOf,
    /** Steps, unless all sleeps or is held, and reports whether it did. */
    step() {
      for (const [i, body] of bodies.entries()) if (awake(body)) moved.add(i);
      if (!bodies.some(awake)) return false;
      world.step(1 / 60);
      return true;
    },
    /** Copies what has moved into the state. */
    publish() {
      for (const i of moved) Object.assign(state.pieces[i], pack(poseOf(bodies[i])));
      moved.clear();
    },
  };
}
