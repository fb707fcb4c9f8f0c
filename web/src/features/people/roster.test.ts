import { expect, test } from "vitest";
import type { Player, Seat, SeatView } from "../../net";
import { inSeatOrder, usualSeats } from "./roster";

test("players come in the order of their seats, and spectators who are away come last", () => {
  const players: Player[] = [
    { id: "away", name: "", role: "spectator" },
    { id: "watching", name: "", role: "owner", connected: true },
    { id: "blue", name: "", role: "player", seat: "blue", connected: true },
    { id: "red", name: "", role: "player", seat: "red" },
  ];
  expect(inSeatOrder(players).map(({ id }) => id)).toEqual(["red", "blue", "watching", "away"]);
});

const seat = (seat: Seat, more: Partial<SeatView>): SeatView => ({
  seat,
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  ...more,
});

test.each([
  ["the game's own, and those in use", { suggested: true }, ["white", "red", "blue"]],
  ["all, once the game's own are taken", { suggested: true, player: "a" }, ["white", "red", "blue", "pink"]],
  ["all, if the game names none", {}, ["white", "red", "blue", "pink"]],
])("the seats listed are %s", (_, white, listed) => {
  const seats = [
    seat("white", white),
    seat("red", { player: "b" }),
    seat("blue", { reserved: true }),
    seat("pink", {}),
  ];
  expect(usualSeats(seats).map(({ seat }) => seat)).toEqual(listed);
});
