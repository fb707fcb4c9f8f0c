import { expect, test } from "vitest";
import type { Seat, SeatView } from "../../net";
import type { RoomInfo } from "../../rooms/api";
import { defaultPlace, isVisible, wayBack } from "./entrance";

/** A game for white and green, with these seats taken. */
function chess(taken: Seat[], more: Partial<RoomInfo> = {}, closed = false): RoomInfo {
  const seats = (["white", "green", "red"] as const).map(
    (seat): SeatView => ({
      seat,
      suggested: seat !== "red",
      player: taken.includes(seat) ? seat : undefined,
      position: [0, 0, 0],
      rotation: [0, 0, 0, 1],
    }),
  );
  return { settings: { name: "", table: {}, seats, closed }, ...more };
}

test.each<[string, RoomInfo, string]>([
  ["the second visitor plays", chess(["white"]), "green"],
  ["the third watches", chess(["white", "green"]), "watch"],
  ["a guest at a replay watches", { settings: { ...chess([]).settings, replayed: 1 } }, "watch"],
  ["a seat with a hand is passed over", chess([], { dealt: ["white"] }), "green"],
  ["an absent friend's seat is passed over", chess(["white"], { absent: [{ seat: "green" }] }), "watch"],
  ["one's own seat comes first, hand and all", chess([], { keptSeat: "green", dealt: ["green"] }), "green"],
  ["a benched guest stays benched", chess([], { keptSeat: "green", tied: true, watched: true }), "watch"],
])("%s", (_, room, place) => expect(defaultPlace(room)).toBe(place));

const ada = { name: "Ada", token: "t" };

test.each<[string, RoomInfo | undefined, object | undefined]>([
  ["a member goes back in", chess([], { player: "p" }), ada],
  ["a seat's last holder gets into a closed room", chess([], { keptSeat: "white" }, true), ada],
  [
    "a spectator comes back to watch",
    chess([], { watched: true, keptSeat: "white" }),
    { name: "Ada", spectate: true },
  ],
  ["a removed spectator does not", chess([], { watched: true, removed: true }), undefined],
  ["someone whose seat is gone is asked", chess([]), undefined],
  ["a stranger to a closed room is asked", undefined, undefined],
])("%s", (_, room, entrance) => expect(wayBack(room, ada)).toEqual(entrance));

test.each([
  ["Ada", true],
  ["🎲", true],
  ["\u200b", false],
  ["\u3164", false],
  ["\u2800 ", false],
])("whether %j can be seen is %s", (name, visible) => expect(isVisible(name)).toBe(visible));
