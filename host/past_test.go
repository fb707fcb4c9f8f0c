package host

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// cardTable has a deck, a counter, and a block in red's hidden zone.
func cardTable(t *testing.T) (w *sim, owner, red, blue *simClient) {
	w = newSim(t, 1, sceneOf(t, `{"entities": [`+string(roomtest.JSON(roomtest.Deck("deck", simFaces...)))+`,
		{"id": "tally", "prefab": "counter", "position": [5, 0.5, 4]}, {"id": "die", "prefab": "d6", "position": [6, 0.2, -4]},
		{"id": "gem", "prefab": "block", "label": "Gem", "position": [-8, 0.5, 0]}],
		"zones": [{"kind": "hidden", "position": [-8, 0.9, 0], "size": [6, 2, 8], "seats": ["red"]}]}`))
	return w, w.seat("white"), w.seat("red"), w.seat("blue")
}

// restartWithAll is restart, after which everyone comes back.
func (w *sim) restartWithAll() {
	w.restart()
	for _, c := range w.clients {
		c.connect()
	}
	w.settle()
}

// secretsIn lists the faces and labels that a replica shows.
func secretsIn(r *mirror.Replica) string {
	var shown []string
	for e := range r.Entities() {
		if e.Prefab != "avatar" {
			shown = append(shown, strings.Fields(cmp.Or(e.Face, e.Label))...)
		}
	}
	for _, tab := range mirror.Records[scene.Tab](r, "notebook") {
		shown = append(shown, tab.Title)
	}
	slices.Sort(shown)
	return strings.Join(shown, " ")
}

func TestWhoseEyesThePastIsSeenThrough(t *testing.T) {
	w, owner, red, blue := cardTable(t)
	red.does(`{"type": "draw", "id": "deck"}`)
	blue.does(`{"type": "draw", "id": "deck"}`)
	red.does(`{"type": "saveTab", "title": "Plan", "text": "", "seats": ["red"]}`)
	opened := w.moment()
	owner.does(`{"type": "openHistory"}`)
	red.does(`{"type": "draw", "id": "deck"}`)
	later := w.moment()
	red.does(`{"type": "recall", "id": "deck"}`)
	red.does(`{"type": "seat", "seat": "teal"}`)
	late := w.seat("")
	for name, c := range map[string]struct {
		who  *simClient
		seek wire.Seek
		want string
	}{
		"a player has the seat that they had then":        {red, wire.Seek{At: later}, "2S 4S Gem Plan"},
		"an owner is no exception":                        {owner, wire.Seek{At: later}, ""},
		"someone who came later has a spectator's eyes":   {late, wire.Seek{At: later}, ""},
		"no eyes can be borrowed after the opening":       {blue, wire.Seek{At: later, Eyes: "red"}, "3S"},
		"an opened history shows hands and hidden pieces": {late, wire.Seek{At: opened}, "2S 3S Gem"},
		"it leaves a private note to its seat":            {red, wire.Seek{At: opened}, "2S 3S Gem Plan"},
		"a seat's eyes show no more than its pieces":      {blue, wire.Seek{At: opened, Eyes: "red"}, "2S Gem"},
		"a spectator's eyes can be chosen":                {red, wire.Seek{At: opened, Eyes: wire.Spectator}, ""},
	} {
		if got := secretsIn(c.who.sees(c.seek)); got != c.want {
			t.Errorf("%s: it shows %q, want %q", name, got, c.want)
		}
	}
}

func TestAChangeOutOfSightStaysSoInThePast(t *testing.T) {
	w, _, red, blue := cardTable(t)
	red.drag("tally", scene.Vec3{-8, 0.6, 2}, 8)
	w.run(5)
	red.does(`{"type": "set", "id": "tally", "label": "Secret"}`)
	if got := secretsIn(blue.sees(wire.Seek{At: w.time()})); got != "" {
		t.Fatalf("while red still holds the piece in the zone, the past shows blue %q", got)
	}
}

func TestStepsGoByWhatThePlayerSaw(t *testing.T) {
	w, _, red, blue := cardTable(t)
	start := w.moment()
	for range 30 { // over several chapters
		red.does(`{"type": "count", "id": "tally", "by": 1}`)
		w.moment()
		red.does(`{"type": "set", "id": "gem", "label": "Gem %d"}`, w.ticks)
		w.moment()
	}
	red.does(`{"type": "roll", "id": "die"}`)
	end := w.moment()
	if len(w.chapters.all) < 3 {
		t.Fatalf("the history has only %d chapters", len(w.chapters.all))
	}
	shown := func(past *wire.Past) string {
		r := w.replicaOf(past.Table)
		if r.Entity("die").Value == nil {
			t.Fatal("a step ends with the die in the air")
		}
		return string(roomtest.JSON(r.Entity("tally").Value))
	}
	at := start
	for n := 1; n <= 31; n++ {
		past := blue.seek(wire.Seek{At: at, Step: 1, Next: true})
		if got := shown(past); got != fmt.Sprint(min(n, 30)) || (past.Next == 0) != (n == 31) {
			t.Fatalf("step %d shows %s, and the next change is at %d", n, got, past.Next)
		}
		at = past.At
	}
	at = end
	for n := 30; n >= 1; n-- {
		past := blue.seek(wire.Seek{At: at, Step: -1})
		if got := shown(past); got != fmt.Sprint(n) {
			t.Fatalf("a step back shows %s, want %d", got, n)
		}
		at = past.At
	}
}

func TestARewindTakesBackEveryKindOfTheTable(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "position": [0, 0.5, 0]}, {"id": "b", "prefab": "block", "position": [3, 0.5, 0]},
		{"id": "c", "prefab": "block", "parent": "b", "position": [0, 1, 0]}, {"id": "clock", "prefab": "timer", "position": [6, 0.2, 4]}],
		"joints": [{"id": "rope", "kind": "rope", "a": "a", "b": "b", "length": 9}],
		"script": "function onLoad(saved) said = saved end function onSave() return said end function onChat(text) said = string.rep(text, 50) end"}`))
	owner, red := w.seat("white"), w.seat("red")
	play := func(intents ...string) string {
		for _, fields := range intents {
			owner.does(`{"type": %s}`, fields)
		}
		w.moment()
		s := w.table.save()
		s.Sitters = nil
		return string(roomtest.JSON(s))
	}
	first := play(`"chat", "text": "first"`, `"turns", "on": true`, `"score", "seat": "red", "by": 2`, `"saveTab", "title": "One", "text": "1"`)
	then := w.moment()
	second := play(`"chat", "text": "second"`, `"endTurn"`, `"score", "seat": "red", "by": 5`, `"saveTab", "title": "Two", "text": "2"`,
		`"clock", "id": "clock", "do": "reset", "seconds": 9`, `"unjoint", "id": "rope"`, `"reparent", "id": "c", "parent": null`, `"reparent", "id": "b", "parent": "c"`, `"delete", "id": "a"`)
	later := w.moment()
	w.table.advance(w.setup.now)
	w.table.change(sceneOf(t, `{"table": {"size": [9, 9]}, "entities": [{"id": "a", "prefab": "d6", "position": [0, 0.2, 0]}]}`), nil)
	w.restartWithAll()
	for name, c := range map[string]struct {
		to   int64
		want string
	}{"first": {then, first}, "second": {later, second}} {
		if got := play(fmt.Sprintf(`"rewind", "to": %d`, c.to)); withoutPoses(got) != withoutPoses(c.want) {
			t.Errorf("after a rewind to the %s table it is\n%s, want\n%s", name, got, c.want)
		}
		red.expectInSync()
	}
}

// withoutPoses leaves out of a save what the engine changes when it wakes a piece.
func withoutPoses(save string) string {
	s, _ := scene.Parse([]byte(save))
	for i := range s.Entities {
		s.Entities[i].Placement = scene.Placement{}
	}
	return string(roomtest.JSON(s))
}

func TestWhichDecksARewindShuffles(t *testing.T) {
	for name, c := range map[string]struct {
		since    []string
		shuffled bool
	}{
		"not one that was only moved":        {[]string{`"set", "id": "deck", "position": [1, 0.1, 1]`}, false},
		"not one that was deleted whole":     {[]string{`"delete", "id": "deck"`}, false},
		"one that was drawn from":            {[]string{`"draw", "id": "deck"`}, true},
		"one that got its card back":         {[]string{`"take", "id": "deck"`, `"undo"`}, true},
		"one that was searched":              {[]string{`"search", "id": "deck"`}, true},
		"one that was peeked at":             {[]string{`"peek", "id": "deck"`}, true},
		"one whose top was scried":           {[]string{`"scry", "id": "deck", "count": 2`}, true},
		"one that was turned over":           {[]string{`"flip", "id": "deck"`}, true},
		"one that was drawn from, and reset": {[]string{`"draw", "id": "deck"`, `"reset"`}, true},
	} {
		t.Run(name, func(t *testing.T) {
			w, owner, _, _ := cardTable(t)
			then := w.moment()
			for _, fields := range c.since {
				owner.does(`{"type": %s}`, fields)
			}
			for range 40 { // so that it is in an earlier chapter
				owner.does(`{"type": "set", "id": "tally", "label": "%0100d"}`, w.ticks)
			}
			w.restartWithAll()
			told := owner.seek(wire.Seek{At: then, Shuffles: true}).Shuffles
			owner.does(`{"type": "rewind", "to": %d}`, then)
			deck := w.table.room.Entity("deck")
			if shuffled := deck.Edition > 0; shuffled != c.shuffled || (len(told) == 1) != c.shuffled || len(deck.Items) != len(simFaces) {
				t.Fatalf("the deck has %d cards, and was shuffled: %t; the owner was told of %v", len(deck.Items), shuffled, told)
			}
		})
	}
}

func TestARewindSaysWhoGetsAnothersHand(t *testing.T) {
	w, owner, red, blue := cardTable(t)
	red.does(`{"type": "draw", "id": "deck"}`)
	then := w.moment()
	red.does(`{"type": "recall", "id": "deck"}`)
	red.does(`{"type": "seat", "seat": "teal"}`)
	owner.does(`{"type": "assignSeat", "player": %q, "seat": "red"}`, blue.player)
	owner.does(`{"type": "rewind", "to": %d}`, then)
	w.settle()
	if !slices.ContainsFunc(red.replica.Log(), func(l scene.LogLine) bool { return l.Key == "got-earlier-hand" && l.Player == blue.player }) {
		t.Fatalf("the log is %v", red.replica.Log())
	}
}

func (p *pipe) seek(seek string) (answer wire.PastAnswer) {
	p.Helper()
	p.up <- link.Message{Data: []byte(`{"type": "past", "seq": 1, "seek": ` + seek + `}`)}
	p.await(wire.TypePast, &answer)
	return answer
}

func TestRefusalsOfThePast(t *testing.T) {
	off := DefaultLimits()
	off.HistoryBytes = 0
	tomorrow := time.Now().Add(24 * time.Hour).UnixMilli()
	for name, c := range map[string]struct {
		limits       Limits
		seek, rewind string
		want         intents.Reason
	}{
		"a seek with no fields":       {seek: "null", want: intents.Invalid},
		"a step of two":               {seek: `{"step": 2}`, want: intents.Invalid},
		"the eyes of no seat":         {seek: `{"eyes": "mauve"}`, want: intents.Invalid},
		"a rewind to before it began": {rewind: "1", want: intents.Invalid},
		"a rewind to tomorrow":        {rewind: fmt.Sprint(tomorrow), want: intents.Invalid},
		"a seek with history off":     {limits: off, seek: "{}", want: intents.NotFound},
		"a rewind with history off":   {limits: off, rewind: "1", want: intents.NotFound},
	} {
		t.Run(name, func(t *testing.T) {
			h := openHost(t, Options{Limits: c.limits})
			made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
			p := enter(t, h, made.ID, wire.Hello{Name: "Ann", OwnerToken: made.OwnerToken})
			var got intents.Reason
			if c.seek != "" {
				got = intents.Reason(p.seek(c.seek).Reason)
			} else {
				got = p.ask(`{"type": "rewind", "to": ` + c.rewind + `}`).Reason
			}
			if got != c.want {
				t.Fatalf("the reason is %q, want %q", got, c.want)
			}
		})
	}
}

func TestSeeksThatWaitHoldUpNoIntent(t *testing.T) {
	h := openHost(t, Options{})
	made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	p := enter(t, h, made.ID, wire.Hello{Name: "Ann"})
	for range cap(h.pastReaders) { // as if other rooms' seeks had every place
		h.pastReaders <- struct{}{}
	}
	for range mostSeeks + 1 {
		p.up <- link.Message{Data: []byte(`{"type": "past", "seq": 2, "seek": {}}`)}
	}
	if answer := p.seek("{}"); answer.Reason != string(intents.Limit) {
		t.Fatalf("one seek too many gave %+v", answer)
	}
	p.does(`{"type": "lock", "id": "a", "on": true}`)
	<-h.pastReaders
	var answer wire.PastAnswer
	for answer.Past == nil {
		p.await(wire.TypePast, &answer)
	}
}

func TestARiderFollowsItsCardToTheNewIDOfARewind(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "card", "prefab": "card", "face": "AS", "faceUp": false, "position": [0, 0.01, 0]},
		{"id": "die", "prefab": "d6", "parent": "card", "riding": true, "position": [0, -0.2, 0]}]}`))
	owner := w.seat("white")
	then := w.time()
	w.run(10)
	owner.does(`{"type": "spawn", "prefab": "block", "position": [5, 0.5, 5]}`)
	owner.does(`{"type": "rewind", "to": %d}`, then)
	w.settle()
	if owner.expectInSync(); owner.replica.Entity("die").Parent == "card" {
		t.Error("the card has kept its id, so this shows nothing")
	}
}

func TestThePastHasTheTimeAtWhichARestartStoppedAClock(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "timer", "prefab": "timer", "position": [0, 0.2, 0]}]}`))
	red := w.seat("red")
	red.does(`{"type": "clock", "id": "timer", "do": "start"}`)
	w.run(7 * 60)
	w.crash()
	red.connect()
	stopped := w.moment()
	now, then := mirror.Records[scene.Clock](red.replica, "clocks"), mirror.Records[scene.Clock](red.sees(wire.Seek{At: stopped}), "clocks")
	if len(now) != 1 || now[0].Ends != 0 || now[0].Left[0] > 295_000 || !slices.Equal(then, now) {
		t.Fatalf("the clock is %+v, and in the past %+v", now, then)
	}
}
