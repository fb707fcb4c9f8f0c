import { afterEach, beforeAll, describe, expect, test } from "vitest";
import { install } from "./catalogue";
import { SENTENCES } from "./generated/host";
import { builtIn, hostPhrase, hostSentence, loadHostWords } from "./host";
import vectors from "./testdata/host.json";

const pawn = { key: "piece.the-pawn" };
const locked = { key: "is-locked", values: { piece: "the pawn" }, phrases: { piece: pawn } };

test("a page that has no templates, or no catalogue for them, shows the host's text", async () => {
  expect(hostSentence(locked, "As it came.")).toBe("As it came.");
  await loadHostWords(Promise.resolve(false));
  expect(hostSentence(locked, "As it came.")).toBe("As it came.");
});

describe("with the templates", () => {
  beforeAll(() => loadHostWords(Promise.resolve(true)));
  afterEach(() => install("en", {}));

  test("the English of every key is the host's own", () => {
    expect(vectors.map(({ key }) => key)).toEqual([...SENTENCES.keys()]);
    expect(vectors.map(hostPhrase)).toEqual(vectors.map(({ text }) => text));
  });

  test("phrases are translated with their sentence, which gets a capital", () => {
    install("de", {
      "{piece} is locked. Unlock it first.": "{piece} ist gesperrt.",
      "the pawn": "der Bauer",
    });
    expect(hostSentence(locked, "")).toBe("Der Bauer ist gesperrt.");
  });

  test("Spanish joins a preposition to a phrase's article, and leaves a player's name alone", () => {
    install("es-MX", {
      "attached {piece} to {parent}.": "acopla a {piece} de {parent}.",
      "{piece} belongs to {owner}.": "{piece} es de {owner}.",
      "the pawn": "el peón",
    });
    const attached = { key: "attached", phrases: { piece: pawn, parent: pawn } };
    const owned = { key: "belongs-to", values: { owner: "el Cid" }, phrases: { piece: pawn } };
    expect([attached, owned].map(hostPhrase)).toEqual(["acopla al peón del peón.", "el peón es de el Cid."]);
  });

  test("French joins a preposition to “le”, and not to “la”", () => {
    install("fr-CA", {
      "attached {piece} to {parent}.": "va de {piece} à {parent}.",
      "the pawn": "le pion",
      "the rook": "la tour",
    });
    const between = (piece: object) => hostPhrase({ key: "attached", phrases: { piece, parent: piece } });
    expect(between(pawn)).toBe("va du pion au pion.");
    expect(between({ key: "piece.the-rook" })).toBe("va de la tour à la tour.");
  });

  test("a built-in label is translated, and a player's name is not", () => {
    install("de", {
      "White // built in": "Weiß",
      "{player} has the {seat} seat. Choose another.": "{player}: {seat}",
    });
    const seat = { key: "label", values: { label: "White" } };
    const taken = { key: "seat-taken", values: { player: "White", seat: "white" }, phrases: { seat } };
    expect(hostSentence(taken, "")).toBe("White: Weiß");
    expect([builtIn("White"), builtIn("Whitey")]).toEqual(["Weiß", "Whitey"]);
  });

  test.each([
    ["no key", {}],
    ["an unknown key", { key: "constructor" }],
    ["values from before there were phrases", { ...locked, phrases: undefined }],
    ["no values, as in a replay", { key: "kicked" }],
    ["an unknown phrase", { ...locked, phrases: { piece: { key: "piece.the-zeppelin" } } }],
    ["an unknown term", { key: "turned-off", values: { action: "juggling" } }],
    ["a value of another type", { key: "rolled", values: { dice: 7 } }],
  ])("a sentence with %s is all English", (_, said) => {
    install("de", { "{piece} is locked. Unlock it first.": "{piece} ist gesperrt." });
    expect(hostSentence(said, "As it came.")).toBe("As it came.");
  });
});
