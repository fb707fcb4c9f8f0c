package host

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	dto "github.com/prometheus/client_model/go"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/voice"
	"github.com/baize/baize/internal/testing/roomtest"
)

// accepted is how many intents the rules have accepted. It counts up for every kind, and the
// receipts play no part in it.
func (w *sim) accepted() float64 {
	var metric dto.Metric
	w.must(w.setup.metrics.intents.WithLabelValues("ok").Write(&metric))
	return metric.GetCounter().GetValue()
}

type application struct {
	by  *simClient
	seq uint64
}

// applications are the intents whose effects the table has, oldest first.
type applications struct {
	kept []application
	// So many of them are on disk, and so many will be after the commit under way.
	stored, storing int
	// lost had not been stored when their table ended.
	lost []application
}

func (a *applications) add(by *simClient, seq uint64) { a.kept = append(a.kept, application{by, seq}) }
func (a *applications) startCommit()                  { a.storing = len(a.kept) }
func (a *applications) store()                        { a.stored = a.storing }

func (a *applications) lose() {
	a.lost = append(a.lost, a.kept[a.stored:]...)
	a.kept, a.storing = a.kept[:a.stored], a.stored
}

// expectEachAppliedOnce holds every result against what the table has. An accepted intent may be
// missing only if a crash took it before it was stored, as it may a grab.
func (w *sim) expectEachAppliedOnce() {
	w.Helper()
	times := map[application]int{}
	for _, one := range w.applied.kept {
		times[one]++
	}
	for _, c := range w.clients {
		for seq, result := range c.results {
			one := application{c, seq}
			if n := times[one]; n > 1 || (n == 1 && !result.OK) || (n == 0 && result.OK && !slices.Contains(w.applied.lost, one)) {
				w.Fatalf("intent %d of %s was applied %d times, and answered %s", seq, c.hello.Name, n, roomtest.JSON(result))
			}
		}
	}
}

const everyKindScene = `{"entities": [
	{"id": "a", "prefab": "block", "position": [-8, 0.5, 0]}, {"id": "b", "prefab": "block", "position": [-6, 0.5, 0]},
	{"id": "die", "prefab": "d6", "position": [-4, 0.2, 0]}, {"id": "score", "prefab": "counter", "position": [-2, 0.5, 0]},
	{"id": "sign", "prefab": "block", "position": [0, 0.5, 0], "states": [{"prefab": "block", "label": "Two"}, {"prefab": "block", "label": "Three"}]},
	{"id": "sack", "prefab": "bag", "position": [-8, 0.65, -4]},
	{"id": "spells", "prefab": "deck", "position": [8, 0.1, 4], "metadata": {"sheet": "spells"},
		"contents": [{"prefab": "card", "label": "Zap", "metadata": {"sheet": "spells", "sheetRow": "zap"}}]},
	{"id": "door", "prefab": "door", "position": [0, 0.5, -6], "locked": true},
	{"id": "card", "prefab": "card", "face": "AS", "position": [3, 0.1, 0]},
	{"id": "left", "prefab": "card", "face": "2S", "hand": "white"}, {"id": "right", "prefab": "card", "face": "3S", "hand": "white"}],
	"zones": [{"id": "zone", "kind": "restricted", "position": [9, 1, -5], "size": [1, 1, 1], "seats": ["red"]},
		{"id": "mist", "kind": "fog", "position": [-10, 1, 6], "size": [2, 2, 2], "seats": ["white"]}],
	"joints": [{"id": "rope", "kind": "rope", "a": "b", "b": "sign", "length": 9}]}`

const (
	aStroke = `"sketch", "points": [[0, 0, 3], [1, 0, 3]]`
	aBrush  = `"id": "mist", "position": [-10, 0, 6], "radius": 1`
)

// everyKind has an intent of each kind that the owner may send, after those that come before it.
var everyKind = map[string][]string{
	"animate":     {`"own", "id": "a"`, `"animate", "id": "a", "triggers": ["wave"]`},
	"answerKnock": {`"configure", "closed": true`, `"answerKnock", "id": "@knock", "admit": true`},
	"arrange":     {`"arrange", "ids": ["right", "left"]`}, "assignSeat": {`"assignSeat", "player": "@red", "seat": "teal"`},
	"batch": {`"batch", "intents": [` + countOne + `]`}, "chat": {`"chat", "text": "Hello"`},
	"configure": {`"configure", "name": "Ours"`}, "count": {`"count", "id": "score", "by": 1`},
	"cut": {`"cut", "id": "deck"`}, "deal": {`"deal", "id": "deck"`}, "delete": {`"delete", "id": "a"`},
	"deletePrefab": {`"savePrefab", "name": "Mine", "ids": ["a"]`, `"deletePrefab", "name": "Mine"`},
	"device":       {`"device", "device": "vr"`}, "disown": {`"own", "id": "a"`, `"disown", "id": "a"`},
	"draw": {`"draw", "id": "deck"`}, "duplicate": {`"duplicate", "ids": ["a"]`},
	"editMode": {`"editMode", "on": true`}, "emit": {`"emit", "name": "bell"`}, "flip": {`"flip", "id": "card"`},
	"freeSeat": {`"freeSeat", "seat": "red"`}, "grab": {`"grab", "id": "a"`},
	"joint": {`"joint", "kind": "rope", "a": "a", "b": "die", "length": 9`}, "kick": {`"kick", "player": "@red"`},
	"keepSetup": {`"keepSetup"`}, "openHistory": {`"openHistory"`}, "rewind": {`"delete", "id": "a"`, `"rewind", "to": 1000000000000`},
	"lock": {`"lock", "id": "a", "on": true`}, "own": {`"own", "id": "a"`}, "peek": {`"peek", "id": "deck"`},
	"ping": {`"ping", "position": [0, 0, 0]`}, "play": {`"play", "id": "left"`}, "promote": {`"promote", "player": "@red"`},
	"recall": {`"recall", "id": "deck"`}, "redo": {`"delete", "id": "a"`, `"undo"`, `"redo"`},
	"release":  {`"grab", "id": "a"`, `"release", "id": "a", "position": [-8, 1, 3], "land": true`},
	"reparent": {`"reparent", "id": "a", "parent": "score"`}, "reset": {`"reset"`}, "roll": {`"roll", "id": "die"`},
	"savePrefab": {`"savePrefab", "name": "Mine", "ids": ["a"]`}, "search": {`"search", "id": "deck"`},
	"seat": {`"seat", "seat": "teal"`}, "set": {`"set", "id": "a", "label": "Mine"`}, "show": {`"show", "id": "left", "on": true`},
	"shuffle": {`"shuffle", "id": "deck"`}, "spawn": {`"spawn", "prefab": "d6", "position": [6, 1, 0]`},
	"spread": {`"spread", "id": "deck"`}, "stack": {`"stack", "id": "card", "onto": "deck"`}, "state": {`"state", "id": "sign"`},
	"steps": {`"delete", "id": "a"`, `"steps"`},
	"take":  {`"take", "id": "deck"`}, "undo": {`"delete", "id": "die"`, `"delete", "id": "a"`, `"undo"`},
	"picture": {`"editMode", "on": true`, `"picture", "id": "a", "slot": "image", "asset": "` + strings.Repeat("a", 64) + `"`},
	"unjoint": {`"unjoint", "id": "rope"`}, "unzone": {`"editMode", "on": true`, `"unzone", "id": "zone"`},
	"give": {`"give", "ids": ["left"], "seat": "red"`}, "steal": {`"give", "ids": ["left"], "seat": "red"`, `"steal", "seat": "red"`},
	"passHands": {`"passHands", "direction": "left"`}, "score": {`"score", "seat": "red", "by": 1`},
	"assignTeam": {`"assignTeam", "player": "@red", "team": "Sun"`}, "wholeLog": {`"wholeLog"`},
	"voice": {`"voice", "on": true, "to": "team"`}, "mute": {`"mute", "player": "@red", "on": true`},
	"configureVoice": {`"configureVoice", "spectators": true`}, "tap": {`"tap", "ids": ["card"], "on": true`}, "setDie": {`"setDie", "id": "die", "face": 2`},
	"discard": {`"discard", "ids": ["left"], "deck": "deck"`}, "refill": {`"mill", "id": "deck"`, `"refill", "id": "deck"`},
	"setDeck": {`"setDeck", "id": "deck", "market": 1`}, "mill": {`"mill", "id": "deck"`}, "turnUp": {`"turnUp", "id": "deck"`},
	"scry": {`"scry", "id": "deck"`}, "reorder": {`"scry", "id": "deck"`, `"reorder", "id": "deck", "bottom": [0]`},
	"pour":      {`"pour", "id": "deck", "into": "sack"`},
	"tableGrid": {`"editMode", "on": true`, `"tableGrid", "grid": {"kind": "hex", "cell": 1}`},
	"template":  {`"template", "id": "spells", "template": {"size": [63, 88], "layers": [{"box": [0, 0, 9, 9]}]}`},
	"print":     {`"print", "id": "deck"`}, "openTemplate": {`"openTemplate", "id": "spells"`},
	"sketch": {aStroke}, "unsketch": {aStroke, `"unsketch", "id": "@made"`}, "trace": {`"trace", "stroke": 1, "points": [[0, 0, 3], [1, 0, 3]]`},
	"fog": {`"fog"`}, "unfog": {`"unfog", "id": "mist"`}, "reveal": {`"reveal", ` + aBrush}, "conceal": {`"reveal", ` + aBrush, `"conceal", ` + aBrush},
	"door": {`"door", "id": "door", "open": true`}, "vitals": {`"vitals", "id": "a", "health": {"now": 3, "max": 5}`},
	"annotate": {`"seat", "seat": "black"`, `"annotate", "id": "a", "text": "A trap"`}, "blindfold": {`"blindfold", "player": "@red", "on": true`},
	"weld": {`"weld", "id": "a", "on": true`},
	"zone": {`"editMode", "on": true`, `"zone", "kind": "hidden", "position": [9, 1, 5], "size": [1, 1, 1], "seats": ["red"]`},
}

func TestEveryKindOfIntentAppliesOnce(t *testing.T) {
	for _, kind := range intents.List(voice.Feature()) {
		t.Run(kind.Type, func(t *testing.T) {
			if len(everyKind[kind.Type]) == 0 {
				t.Fatal("everyKind needs an example")
			}
			s := sceneOf(t, everyKindScene)
			s.Entities = append(s.Entities, roomtest.Deck("deck", simFaces...))
			w := newSim(t, 1, s)
			owner, red := w.seat("white"), w.seat("red")
			var intent string
			var first intents.Result
			for _, fields := range everyKind[kind.Type] {
				if strings.Contains(fields, "@knock") {
					fields = strings.ReplaceAll(fields, "@knock", w.knock("Ada"))
				}
				intent = `{"type": ` + strings.NewReplacer("@red", red.player, "@made", first.ID).Replace(fields) + `}`
				first = owner.does("%s", intent)
			}
			w.settle()
			accepted, counts := w.accepted(), w.table.room.Count()
			for _, when := range []string{"after a reconnect", "after a restart"} {
				if again := roomtest.JSON(owner.askAgain(owner.seq, intent)); !bytes.Equal(again, roomtest.JSON(first)) {
					t.Fatalf("%s the result is %s, want %s", when, again, roomtest.JSON(first))
				}
				if w.accepted() != accepted || w.table.room.Count() != counts {
					t.Fatalf("%s it was applied again", when)
				}
				w.restart()
			}
		})
	}
}
