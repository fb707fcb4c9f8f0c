// Ways to lay out a body's pose as the fields of a Colyseus schema. Colyseus sends each field that
// changed, whole, with a byte to name it and two or three to name the body.
import { t } from "@colyseus/schema";

// The coarsest grids that stay within 0.004 units and 0.5 degrees.
const POSITION_SCALE = 217;
const TURN_SCALE = 400;
const TURN_STEPS = 567;
const TURN_BIAS = 283;

/** A rotation's smallest three parts, in 30 bits. */
function packTurn(q) {
  const largest = q.reduce((best, x, i) => (Math.abs(x) > Math.abs(q[best]) ? i : best), 0);
  const scale = Math.sign(q[largest]) * TURN_SCALE;
  let packed = 0;
  for (let i = 3; i > 0; i--)
    packed = packed * TURN_STEPS + Math.round(q[(largest + i) % 4] * scale) + TURN_BIAS;
  return packed * 4 + largest;
}

function unpackTurn(packed) {
  const largest = packed % 4;
  const q = [0, 0, 0, 0];
  for (let i = 1, rest = packed >> 2; i < 4; i++, rest = Math.floor(rest / TURN_STEPS)) {
    q[(largest + i) % 4] = ((rest % TURN_STEPS) - TURN_BIAS) / TURN_SCALE;
  }
  q[largest] = Math.sqrt(1 - Math.hypot(...q) ** 2);
  return q;
}

const toGrid = (position) => position.map((x) => Math.round(x * POSITION_SCALE));
const fromGrid = (steps, turn) => ({
  position: steps.map((x) => x / POSITION_SCALE),
  rotation: unpackTurn(turn),
});

export const layouts = [
  {
    name: "floats",
    fields: () =>
      Object.fromEntries(["x", "y", "z", "qx", "qy", "qz", "qw"].map((name) => [name, t.float32()])),
    pack: ({ position: [x, y, z], rotation: [qx, qy, qz, qw] }) => ({ x, y, z, qx, qy, qz, qw }),
    unpack: ({ x, y, z, qx, qy, qz, qw }) => ({ position: [x, y, z], rotation: [qx, qy, qz, qw] }),
  },
  {
    name: "packed",
    fields: () => ({ x: t.int16(), y: t.int16(), z: t.int16(), turn: t.uint32() }),
    pack({ position, rotation }) {
      const [x, y, z] = toGrid(position);
      return { x, y, z, turn: packTurn(rotation) };
    },
    unpack: ({ x, y, z, turn }) => fromGrid([x, y, z], turn),
  },
  {
    // The low bytes of x and z share a field, and their high bytes, which seldom change, another.
    name: "split",
    fields: () => ({ low: t.uint16(), high: t.int16(), y: t.int16(), turn: t.uint32() }),
    pack({ position, rotation }) {
      const [x, y, z] = toGrid(position);
      return {
        low: ((x & 255) << 8) | (z & 255),
        high: (x & ~255) | ((z >> 8) & 255),
        y,
        turn: packTurn(rotation),
      };
    },
    unpack: ({ low, high, y, turn }) =>
      fromGrid([(high & ~255) | (low >> 8), y, ((high << 24) >> 16) | (low & 255)], turn),
  },
  {
    // The rotation and the position's low bits fill the 53 bits of one number.
    name: "fused",
    fields: () => ({ low: t.float64(), high: t.int32() }),
    pack({ position, rotation }) {
      const [x, y, z] = toGrid(position);
      const low = ((x & 255) << 15) | ((z & 255) << 7) | (y & 127);
      return {
        low: low * 2 ** 30 + packTurn(rotation),
        high: ((y >> 7) << 16) | (x & 0xff00) | ((z >> 8) & 255),
      };
    },
    unpack({ low: fused, high }) {
      const low = Math.floor(fused / 2 ** 30);
      const x = (((high & 0xff00) << 16) >> 16) | (low >> 15);
      const z = ((high << 24) >> 16) | ((low >> 7) & 255);
      return fromGrid([x, ((high >> 16) << 7) | (low & 127), z], fused % 2 ** 30);
    },
  },
];

/** Whether two poses are within the allowed error. */
export function near(a, b, { maxOffset, maxAngle }) {
  const dot = a.rotation.reduce((sum, x, i) => sum + x * b.rotation[i], 0) / Math.hypot(...a.rotation);
  const offset = Math.hypot(...a.position.map((x, i) => x - b.position[i]));
  return offset <= maxOffset && Math.abs(dot) >= Math.cos(maxAngle / 2);
}
