import { MathUtils } from "three";
import { expect, test } from "vitest";
import { render, type Voice, voices } from "./voices";

function rendered(voice: Voice, rate = 48_000): number[] {
  MathUtils.seededRandom(1);
  return [...render(voice, rate, () => MathUtils.seededRandom())];
}

const decibels = (level: number) => 20 * Math.log10(level);
const peak = (samples: number[]) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
const energy = (samples: number[]) => samples.reduce((sum, x) => sum + x * x, 0);

/** The root mean square of the loudest 50 ms. */
function strongest(samples: number[], rate: number): number {
  const window = rate / 20;
  let most = 0;
  for (let at = 0; at < samples.length; at += window / 4)
    most = Math.max(most, energy(samples.slice(at, at + window)));
  return Math.sqrt(most / window);
}

/** The root mean square frequency, from the energy of the slope. */
function brightness(voice: Voice): number {
  const samples = rendered(voice);
  const slopes = samples.slice(1).map((x, i) => x - samples[i]);
  return (Math.sqrt(energy(slopes) / energy(samples)) * 48_000) / (2 * Math.PI);
}

test.each(voices.flatMap((voice) => [16_000, 48_000].map((rate) => ({ voice, rate }))))(
  "$voice at $rate Hz is short, audible, unclipped, and starts and ends without a pop",
  ({ voice, rate }) => {
    const samples = rendered(voice, rate);
    expect(samples.length / rate).toBeLessThan(1);
    expect(decibels(peak(samples))).toBeLessThan(-6);
    expect(decibels(strongest(samples, rate))).toBeGreaterThan(-32);
    expect(decibels(strongest(samples, rate))).toBeLessThan(-14);
    expect(decibels(peak([samples[0], ...samples.slice(-20)]))).toBeLessThan(-55);
    expect(Math.abs(samples.reduce((sum, x) => sum + x) / samples.length)).toBeLessThan(0.005);
  },
);

test("small hard things sound brighter than large ones", () => {
  const order: Voice[] = ["board", "wood", "die", "chip"];
  expect(order.toSorted((a, b) => brightness(b) - brightness(a))).toEqual(order.toReversed());
});
