package host

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// replay returns the chapters of the opened history, which a server must take, and the table at its end.
func (w *sim) replay(t *testing.T) (text string, last *scene.Scene) {
	t.Helper()
	opened := must(w.table.history().Opened(t.Context()))(t)
	in := history.Intake{Kinds: intents.Kinds(w.table.features), Ends: w.table.room.Settings().Opened, Fits: func(room.Counts) error { return nil }}
	var all bytes.Buffer
	if err := opened.Write(t.Context(), func(chapter []byte) error {
		all.Write(chapter)
		_, err := in.Chapter(t.Context(), chapter)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return all.String(), must(sceneAt(opened.Last))(t)
}

func TestWhatAReplayHolds(t *testing.T) {
	long := strings.Repeat(" and so on", 20)
	w := newSim(t, 1, sceneOf(t, `{"entities": [`+string(roomtest.JSON(roomtest.Deck("deck", simFaces...)))+`,
		{"id": "tally", "prefab": "counter", "position": [5, 0.5, 4], "gmNotes": "a mimic"},
		{"id": "bag", "prefab": "bag", "position": [5, 0.5, -4], "contents": [{"prefab": "block", "gmNotes": "a curse`+long+`", "memo": "a memo`+long+`"}]},
		{"id": "gem", "prefab": "block", "label": "Gem", "position": [-8, 0.5, 0]}],
		"zones": [{"kind": "hidden", "position": [-8, 0.9, 0], "size": [6, 2, 8], "seats": ["red"]}]}`))
	owner, red, blue := w.seat("white"), w.seat("red"), w.seat("blue")
	red.does(`{"type": "draw", "id": "deck"}`)
	red.does(`{"type": "saveTab", "title": "Plan", "text": "my plot", "seats": ["red"]}`)
	red.does(`{"type": "saveTab", "title": "Rules", "text": "house rules"}`)
	red.does(`{"type": "chat", "text": "/w blue psst"}`)
	blue.does(`{"type": "draw", "id": "deck"}`)
	blue.does(`{"type": "seat", "seat": "teal"}`)
	for range 40 { // so that a checkpoint has them too
		owner.does(`{"type": "set", "id": "tally", "label": "%0100d"}`, w.moment())
	}
	w.moment()
	owner.does(`{"type": "openHistory"}`)
	owner.does(`{"type": "set", "id": "tally", "label": "Afterwards"}`)
	text, last := w.replay(t)
	text += string(roomtest.JSON(last))
	for name, c := range map[string]struct {
		text string
		held bool
	}{
		"a public note":                    {"house rules", true},
		"a hidden piece":                   {"Gem", true},
		"no private note":                  {"my plot", false},
		"a script's long data":             {"a memo", true},
		"no note of the game master's":     {"a mimic", false},
		"no long one, in a bag":            {"a curse", false},
		"no whisper":                       {"psst", false},
		"nothing from after the opening":   {"Afterwards", false},
		"no hash of a player's token":      {w.table.room.Player(red.player).TokenHash, false},
		"no hash of one who left the seat": {w.table.room.Player(blue.player).TokenHash, false},
	} {
		if strings.Contains(text, c.text) != c.held {
			t.Errorf("it should hold %s, but its having %q is %t", name, c.text, !c.held)
		}
	}
}

func TestAReplayDoesNotTellTheOrderOfADeck(t *testing.T) {
	var faces []string
	for _, suit := range "SHD" {
		for _, rank := range "23456789" {
			faces = append(faces, string(rank)+string(suit))
		}
	}
	for name, c := range map[string]struct {
		play string
		// top is the face that must stay last, where a face-up deck shows it.
		top string
	}{
		"one that lies as it was set up": {play: `"lock", "id": "deck", "on": true`},
		"one that was shuffled":          {play: `"shuffle", "id": "deck"`},
		"one that was drawn from":        {play: `"draw", "id": "deck"`},
		"one that lies face up":          {`"flip", "id": "deck"`, "9D"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newSim(t, 1, sceneOf(t, `{"entities": [`+string(roomtest.JSON(roomtest.Deck("deck", faces...)))+`]}`))
			owner := w.seat("white")
			owner.does(`{"type": %s}`, c.play)
			w.moment()
			owner.does(`{"type": "openHistory"}`)
			order := func(s *scene.Scene) (order []string) {
				for _, e := range s.Entities {
					for _, card := range e.Contents {
						order = append(order, card.Face)
					}
				}
				return order
			}
			text, last := w.replay(t)
			live, filed := order(w.table.save()), order(last)
			written := slices.SortedFunc(slices.Values(live), func(a, b string) int {
				return strings.Index(text, `"`+a+`"`) - strings.Index(text, `"`+b+`"`)
			})
			if slices.Equal(live, filed) || slices.Equal(live, written) {
				t.Errorf("the deck is %v, the file's is %v, and its cards are written as %v", live, filed, written)
			}
			if !slices.Equal(slices.Sorted(slices.Values(live)), slices.Sorted(slices.Values(filed))) || (c.top != "" && filed[len(filed)-1] != c.top) {
				t.Errorf("the deck is %v, and the file's is %v", live, filed)
			}
		})
	}
}
