// Every sound, as a recipe of ringing partials and bursts of noise, and its rendering to samples.

/** A damped sine: its frequency in hertz, its strength, and the seconds in which it falls to 1/e. */
type Mode = [hertz: number, strength: number, decay: number];

/** Noise in a band around a frequency, which swells for `attack` seconds. */
interface Hiss {
  hertz: number;
  strength: number;
  decay: number;
  attack?: number;
}

interface Stroke {
  partials?: Mode[];
  hiss?: Hiss;
}

interface Recipe {
  /** The highest sample, where 1 is full scale. */
  peak: number;
  /** Each stroke with its start in seconds, and its strength. */
  strokes: [at: number, strength: number, stroke: Stroke][];
}

const ring = (...partials: Mode[]): Stroke => ({ partials });
const knock = (hertz: number, ...partials: Mode[]): Stroke => ({
  partials,
  hiss: { hertz, strength: 1.2, decay: 0.003 },
});
const rustle = (hertz: number, decay: number, attack = 0): Stroke => ({
  hiss: { hertz, strength: 1, decay, attack },
});
const once = (peak: number, stroke: Stroke): Recipe => ({ peak, strokes: [[0, 1, stroke]] });

const die = knock(3200, [1450, 0.7, 0.008], [2350, 0.5, 0.006], [3900, 0.3, 0.004], [310, 0.5, 0.012]);
const chip = knock(5000, [2900, 0.6, 0.009], [4300, 0.6, 0.007], [6100, 0.3, 0.005]);
const stone = knock(4200, [2100, 0.7, 0.007], [3500, 0.4, 0.005], [520, 0.6, 0.018]);
const pat: Stroke = { ...rustle(1300, 0.012), partials: [[170, 0.2, 0.014]] };

/** Strokes at uneven steps, which swell and die away. */
function flurry(count: number, step: number, stroke: Stroke): Recipe["strokes"] {
  return Array.from({ length: count }, (_, n) => [
    step * (n + 0.35 * Math.sin(n * n)),
    0.35 + 0.65 * Math.sin((Math.PI * (n + 0.5)) / count),
    stroke,
  ]);
}

const recipes = {
  die: once(0.5, die),
  chip: {
    peak: 0.36,
    strokes: [
      [0, 1, chip],
      [0.028, 0.45, chip],
    ],
  },
  stone: once(0.45, stone),
  wood: once(0.5, knock(1800, [390, 1, 0.018], [830, 0.6, 0.011], [1520, 0.3, 0.006])),
  board: once(0.5, knock(800, [135, 1, 0.04], [265, 0.7, 0.025], [520, 0.4, 0.014])),
  paper: once(0.3, pat),
  cloth: once(0.3, { ...rustle(520, 0.035, 0.008), partials: [[115, 0.25, 0.03]] }),
  flip: {
    peak: 0.28,
    strokes: [
      [0, 0.6, rustle(2600, 0.02, 0.05)],
      [0.085, 1, rustle(1700, 0.008)],
    ],
  },
  deal: {
    peak: 0.26,
    strokes: [
      [0, 0.8, rustle(3400, 0.03, 0.035)],
      [0.11, 1, pat],
    ],
  },
  shuffle: {
    peak: 0.36,
    strokes: [...flurry(30, 0.016, rustle(2800, 0.004)), [0.6, 1, pat], [0.72, 0.8, pat]],
  },
  rattle: { peak: 0.3, strokes: [[0, 1.5, rustle(700, 0.1, 0.1)], ...flurry(11, 0.042, stone)] },
  ping: once(0.22, ring([1175, 1, 0.13], [1762, 0.4, 0.09], [2350, 0.15, 0.05])),
  chat: {
    peak: 0.12,
    strokes: [
      [0, 0.8, ring([660, 1, 0.035])],
      [0.075, 1, ring([880, 1, 0.06])],
    ],
  },
  turn: {
    peak: 0.24,
    strokes: [
      [0, 0.8, ring([523, 1, 0.12], [1046, 0.25, 0.06])],
      [0.13, 1, ring([784, 1, 0.12], [1568, 0.25, 0.07])],
    ],
  },
  alarm: {
    peak: 0.3,
    strokes: [0, 0.18, 0.36, 0.54].map((at) => [at, 1, ring([1320, 1, 0.06], [2730, 0.4, 0.04])]),
  },
} satisfies Record<string, Recipe>;

export type Voice = keyof typeof recipes;
export const voices = Object.keys(recipes) as Voice[];

/** After this many decays a stroke is 60 dB down. */
const tail = 7;
/** The shortest swell in seconds, which keeps a stroke from starting with a pop. */
const onset = 0.0004;

function lengthOf({ partials = [], hiss }: Stroke): number {
  return Math.max(
    ...partials.map(([, , decay]) => decay * tail),
    hiss ? (hiss.attack ?? 0) + hiss.decay * tail : 0,
  );
}

function addPartial(out: Float32Array, rate: number, [hertz, strength, decay]: Mode, gain: number): void {
  const length = Math.min(out.length, decay * tail * rate);
  for (let i = 0; i < length; i++) {
    const t = i / rate;
    out[i] +=
      gain * strength * Math.min(1, t / onset) * Math.exp(-t / decay) * Math.sin(2 * Math.PI * hertz * t);
  }
}

function addHiss(out: Float32Array, rate: number, hiss: Hiss, gain: number, random: () => number): void {
  const { hertz, strength, decay, attack = 0 } = hiss;
  // A band-pass biquad with a Q of 1.
  const angle = 2 * Math.PI * Math.min(hertz / rate, 0.45);
  const alpha = Math.sin(angle) / 2;
  const length = Math.min(out.length, (attack + decay * tail) * rate);
  let [x1, x2, y1, y2] = [0, 0, 0, 0];
  for (let i = 0; i < length; i++) {
    const t = i / rate;
    const x = random() * 2 - 1;
    const y = (alpha * (x - x2) + 2 * Math.cos(angle) * y1 - (1 - alpha) * y2) / (1 + alpha);
    [x2, x1, y2, y1] = [x1, x, y1, y];
    const swell = Math.min(1, t / Math.max(attack, onset));
    out[i] += 3 * gain * strength * y * swell * Math.exp(-Math.max(0, t - attack) / decay);
  }
}

/** A voice's samples at a rate in hertz. `random` gives numbers from 0 to 1. */
export function render(voice: Voice, rate: number, random = Math.random): Float32Array<ArrayBuffer> {
  const { peak, strokes }: Recipe = recipes[voice];
  const seconds = Math.max(...strokes.map(([at, , stroke]) => at + lengthOf(stroke)));
  const samples = new Float32Array(Math.ceil(seconds * rate));
  for (const [at, gain, { partials = [], hiss }] of strokes) {
    const out = samples.subarray(Math.round(at * rate));
    for (const partial of partials) addPartial(out, rate, partial, gain);
    if (hiss) addHiss(out, rate, hiss, gain, random);
  }
  const highest = samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  return samples.map((x) => (x * peak) / highest);
}
