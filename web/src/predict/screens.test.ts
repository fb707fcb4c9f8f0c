import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { SEATS, type Seat, type Vec3, type Zone } from "../net";
import { isScreenedFrom } from "./screens";

/** Hidden zones, and the seats that the Go rules let see some points. */
const vectors: { zones: Zone[]; points: [Vec3, Seat[]][] }[] = JSON.parse(
  readFileSync(new URL("../../../intents/testdata/screens.json", import.meta.url), "utf8"),
);

it.each(vectors.map((vector, n) => ({ n, ...vector })))("hides what the host does, on table $n", (vector) => {
  const replica = { zones: new Map(vector.zones.map((zone) => [zone.id, zone])) };
  const seats = SEATS.slice(0, 3);
  const foreseen = vector.points.map(([point]) => [
    point,
    seats.filter((seat) => !isScreenedFrom(replica, seat, point)),
  ]);
  expect(foreseen).toEqual(vector.points);
});
