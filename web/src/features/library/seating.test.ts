import { expect, test } from "vitest";
import type { Player, Seat, SeatView } from "../../net";
import { misplaced, proposeSeating } from "./seating";

const player = (seat: Seat, connected = true): Player => ({
  id: seat,
  name: seat,
  role: "player",
  seat,
  connected,
});

test.each<[string, Seat[], Player[], Record<string, Seat | null>]>([
  ["a game that lists no seats moves nobody", [], [player("red")], {}],
  ["those in the game's seats stay", ["white", "green"], [player("white"), player("red")], { red: "green" }],
  [
    "those who are here go first, and the rest watch",
    ["white"],
    [player("red", false), player("blue")],
    { blue: "white", red: null },
  ],
  ["a seat with secrets is not proposed", ["teal", "white"], [player("red")], { red: "white" }],
])("%s", (_, listed, players, want) => {
  const seats = listed.map(
    (seat): SeatView => ({
      seat,
      suggested: true,
      player: players.find((each) => each.seat === seat)?.id,
      position: [0, 0, 0],
      rotation: [0, 0, 0, 1],
    }),
  );
  const plan = proposeSeating(misplaced(players, seats), seats, ({ seat }) => seat === "teal");
  expect(Object.fromEntries(plan)).toEqual(want);
});
