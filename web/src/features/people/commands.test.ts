import { expect, test } from "vitest";
import { intentFor } from "./commands";

const players = ["Ann", "Ann Lee", "Bo", "Bob"].map((name) => ({
  id: name.toLowerCase(),
  name,
  role: "player" as const,
}));

test.each([
  ["words go to whoever is chosen", "hi / there", { type: "chat", text: "hi / there", to: "team" }],
  ["a roll", "/roll 2d20kh1+5", { type: "rollDice", formula: "2d20kh1+5" }],
  ["a short one, in capitals", "/R d20", { type: "rollDice", formula: "d20" }],
  ["one with no space", "/rolld20", { type: "rollDice", formula: "d20" }],
  ["a secret one", "/secret 2d6", { type: "rollDice", formula: "2d6", secret: true }],
  ["a whisper to the longest name that fits", "/w ann lee hi", { type: "chat", text: " hi", to: "ann lee" }],
  ["a comma may follow the name", "/w Ann, hi", { type: "chat", text: " hi", to: "ann" }],
  ["or a Chinese one, with no space", "/w Ann，你好", { type: "chat", text: "你好", to: "ann" }],
  ["an @ may come before it", "/w @Ann Lee: hi", { type: "chat", text: " hi", to: "ann lee" }],
  ["a name that begins no other needs none", "/w bo hi", { type: "chat", text: " hi", to: "bo" }],
  ["a slip in a long name reaches no shorter one", "/w Ann Le hi", expect.stringContaining("Ann or Ann Lee")],
  ["help lists the commands", "/help", expect.stringMatching(/^Try \/roll/)],
  ["a whisper to nobody is not said aloud", "/w Anna my hand is weak", expect.stringContaining("Nobody")],
  ["nor is a slip in a command", "/wisper Ann hi", expect.stringContaining("no command /wisper")],
  ["nor one that is no word", "/ w Ann hi", expect.stringContaining("/roll")],
])("%s", (_, typed, want) => {
  expect(intentFor(typed, "team", players)).toEqual(want);
});
