package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const wordingFolder = "web/src/language/"

const wordingHeader = `
import { t } from "..";

/** Reads a sentence's values, each as the type that the host declares for it. */
export interface Slots {
  text(name: string): string;
  number(name: string): number;
  term(name: string): string;
  label(name: string): string;
  phrase(name: string): string;
  dice(name: string): string;
}
`

// generateWording returns what the host says as calls of the page's t, and a sample of each sentence
// for the page's test, by their paths in the module.
func generateWording() map[string]string {
	code := fileHeader + wordingHeader
	code += "\n/** Log lines, refusals and their phrases, by key. */\nexport const SENTENCES = new Map<string, (v: Slots) => string>([\n"
	var vectors []string
	for _, e := range words.Entries() {
		code += fmt.Sprintf("  [%q, %s],\n", e.Key, wordingOf(e))
		vectors = append(vectors, vectorOf(e))
	}
	code += "]);\n\n/** Fixed words, by their English. */\nexport const TERMS = new Map<string, () => string>([\n"
	terms := words.Terms()
	for _, term := range slices.Sorted(maps.Keys(terms)) {
		hint := ""
		if terms[term] != "" {
			hint = ", undefined, " + quote(terms[term])
		}
		code += fmt.Sprintf("  [%q, () => t(%[1]q%s)],\n", term, hint)
	}
	code += "]);\n\n/** What the built-in games and prefabs call things, by their English. */\nexport const LABELS = new Map<string, () => string>([\n"
	for _, label := range builtInLabels() {
		code += fmt.Sprintf("  [%q, () => t(%[1]q, undefined, \"built in\")],\n", label)
	}
	return map[string]string{
		wordingFolder + "generated/host.ts":  code + "]);\n",
		wordingFolder + "testdata/host.json": "[\n" + strings.Join(vectors, ",\n") + "\n]\n",
	}
}

func wordingOf(e words.Entry) string {
	var fields []string
	for _, slot := range e.Slots {
		reader, _ := readerOf(slot)
		read := fmt.Sprintf("v.%s(%q)", reader, slot.Name)
		if e.English == "{"+slot.Name+"}" {
			return "(v) => " + read
		}
		fields = append(fields, slot.Name+": "+read)
	}
	switch {
	case fields != nil:
		return fmt.Sprintf("(v) => t(%q, { %s })", e.English, strings.Join(fields, ", "))
	case !strings.Contains(e.English, " "): // one word may mean something else elsewhere on the page
		return fmt.Sprintf("() => t(%q, undefined, %q)", e.English, e.Key)
	}
	return fmt.Sprintf("() => t(%q)", e.English)
}

// readerOf returns the method of the page's Slots that reads a slot, and a sample of what fills it.
func readerOf(slot words.EntrySlot) (method string, sample any) {
	n := len(slot.Name) % 3 // so that the samples have both singulars and plurals
	switch slot.Zero.(type) {
	case int:
		return "number", 1 + n
	case float64:
		return "number", 12.5 + float64(n)
	case words.Cards:
		return "phrase", words.Cards{Count: 1 + n, Noun: "domino"}
	case scene.SeatLabel:
		return "phrase", scene.SeatLabel{Seat: "red", Label: []string{"", "North"}[n%2]}
	case words.Sentence:
		return "phrase", words.List([]words.Sentence{words.TableSide(words.Verbatim(slot.Name)), words.Quoted("Ace of spades")})
	case words.Dice:
		return "dice", words.Dice{{Kind: "d6", Value: new(5.0)}, {Kind: "d8", Custom: true, Face: "Hit"}}
	case words.Term:
		return "term", words.Term("left")
	case words.Label:
		return "label", words.Label("Chess")
	}
	return "text", "<" + slot.Name + ">"
}

func vectorOf(e words.Entry) string {
	samples := make([]any, len(e.Slots))
	for i, slot := range e.Slots {
		_, samples[i] = readerOf(slot)
	}
	s := e.Say(samples...)
	line, _ := json.Marshal(map[string]any{"key": s.Key, "text": s.Text, "values": s.Values, "phrases": s.Phrases}) // plain data
	return string(line)
}

// builtInLabels lists the names and blurbs of the games, and the labels of all that is in them and in
// the catalog. A card that has English printed on it keeps its English name.
func builtInLabels() []string {
	labels := []string{words.GameMaster.Text}
	var visit func(entities ...scene.Entity)
	visit = func(entities ...scene.Entity) {
		for _, e := range entities {
			if e.Prefab != "card" || (e.Text == "" && e.Fields == nil) {
				labels = append(labels, e.Label)
			}
			for _, inner := range e.Inner() {
				visit(inner...)
			}
		}
	}
	for _, prefab := range catalog.Prefabs() {
		labels = append(labels, prefab.Label, prefab.Category)
		for _, variant := range prefab.Variants {
			labels = append(labels, variant.Label)
			visit(variant.Entity)
		}
	}
	for _, info := range catalog.Games() {
		game, _ := catalog.Game(info.ID)
		labels = append(labels, info.Name, info.Description)
		visit(game.Entities...)
		for _, seat := range game.Seats {
			labels = append(labels, seat.Label)
		}
		for _, zone := range game.Zones {
			labels = append(labels, zone.Label)
		}
	}
	slices.Sort(labels)
	return slices.DeleteFunc(slices.Compact(labels), func(label string) bool { return !strings.ContainsFunc(label, unicode.IsLower) })
}
