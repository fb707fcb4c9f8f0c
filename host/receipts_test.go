package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

const countOne = `{"type": "count", "id": "score", "by": 1}`

// scoreAndDeck has a counter at 0, a face-down card and a deck of some cards.
func scoreAndDeck(t *testing.T, cards int) (w *sim, red, owner *simClient) {
	s := sceneOf(t, `{"entities": [
		{"id": "score", "prefab": "counter", "bodyType": "static", "value": 0, "position": [5, 1, 0]},
		{"id": "card", "prefab": "card", "face": "secret-card", "faceUp": false, "position": [-5, 0.1, 0]}]}`)
	faces := make([]string, cards)
	for i := range faces {
		faces[i] = fmt.Sprint(i)
	}
	s.Entities = append(s.Entities, roomtest.Deck("deck", faces...))
	w = newSim(t, 1, s)
	return w, w.seat("red"), w.seat("white")
}

func (w *sim) expectScore(want float64) {
	w.Helper()
	if got := *w.table.room.Entity("score").Value; got != want {
		w.Fatalf("the score is %g, want %g", got, want)
	}
}

// askAgain acts as if the result of an intent had been lost with the connection.
func (c *simClient) askAgain(seq uint64, intent string) intents.Result {
	c.sim.Helper()
	c.unanswered[seq] = json.RawMessage(intent)
	c.connect()
	c.sim.until("a repeated result", func() bool { return c.unanswered[seq] == nil })
	return c.results[seq]
}

// restart stores all that the table has, and loads it again.
func (w *sim) restart() {
	w.run(70)
	w.crash()
}

func (w *sim) storedReceipts() (size int) {
	for key, data := range w.disk {
		if key[0] == kindReceipts {
			size += len(data)
		}
	}
	return size
}

func TestARepeatIsNotRefusedWhenALaterCommitFails(t *testing.T) {
	w, red, owner := scoreAndDeck(t, 1)
	red.does(countOne)
	w.diskDelay = 1 << 30
	owner.send(json.RawMessage(countOne))
	w.run(3)
	red.unanswered[1] = json.RawMessage(countOne)
	red.request(wire.Request{Type: wire.TypeIntent, Seq: 1, Intent: red.unanswered[1]})
	w.run(3)
	w.diskDelay, w.writtenAt, w.diskFails = 0, 0, true
	w.run(3)
	red.connect()
	w.until("a result", func() bool { return len(red.unanswered) == 0 })
	if !red.results[1].OK || owner.results[1].Reason != intents.Unavailable {
		t.Fatalf("the stored intent got %s, and the lost one %s", roomtest.JSON(red.results[1]), roomtest.JSON(owner.results[1]))
	}
	w.expectScore(1)
}

func TestAllThatAnSDKLetsWaitIsRepeated(t *testing.T) {
	w, red, _ := scoreAndDeck(t, 1)
	red.weather.blockedUntil = w.ticks + 1
	for range keptReceipts {
		red.send(json.RawMessage(countOne))
	}
	red.weather.delay = 1000 // of the results
	w.restart()
	red.weather.delay = 0
	red.connect()
	w.settle()
	for seq := uint64(1); seq <= keptReceipts; seq++ {
		if !red.results[seq].OK {
			t.Fatalf("intent %d got %v", seq, red.results[seq].Refusal)
		}
	}
	w.expectScore(keptReceipts)
}

func TestTwoTabsUseTheSameNumber(t *testing.T) {
	for _, c := range []struct {
		name, firstTab, secondTab, second string
		want                              float64
	}{
		{"different intents both apply", "", "", `{"type": "count", "id": "score", "by": 10}`, 11},
		{"equal intents of named clients both apply", "a", "b", countOne, 2},
		{"an intent that is only written otherwise applies once", "", "", `{"by":1.0,"id":"score","type":"count"}`, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, first, _ := scoreAndDeck(t, 1)
			first.name = c.firstTab
			first.send(json.RawMessage(countOne))
			first.cut()
			second := w.join(first.hello, false)
			second.name = c.secondTab
			second.does("%s", c.second)
			for range 2 {
				w.restart()
				if !first.askAgain(1, countOne).OK || !second.askAgain(1, c.second).OK {
					t.Fatal("a tab was refused")
				}
				w.expectScore(c.want)
			}
		})
	}
}

func TestARepeatedResult(t *testing.T) {
	const (
		search = `{"type": "search", "id": "deck"}`
		peek   = `{"type": "peek", "id": "card"}`
		draw   = `{"type": "draw", "id": "deck", "count": 60}`
		both   = `{"type": "batch", "intents": [` + draw + `,` + search + `]}`
	)
	for _, c := range []struct {
		name, intent string
		// What the player and then the owner do before the intent comes again.
		player, owner string
		withheld      bool
	}{
		{name: "keeps the ids of a large draw", intent: draw},
		{name: "keeps the ids in another seat", intent: draw, player: `{"type": "seat", "seat": "teal"}`},
		{name: "keeps the items of a large search", intent: search, owner: countOne},
		{name: "keeps all of a batch", intent: both},
		{name: "shows the card that was on top, and not the one that is", intent: `{"type": "peek", "id": "deck"}`, owner: `{"type": "shuffle", "id": "deck"}`},
		{name: "shows a spectator nothing", intent: both, player: `{"type": "seat", "seat": null}`, withheld: true},
		{name: "shows nothing once peeking is denied", intent: search, owner: `{"type": "configure", "denied": ["peek"]}`, withheld: true},
		{name: "shows no card that has gone into a hand", intent: peek, owner: `{"type": "draw", "id": "card"}`, withheld: true},
		{name: "shows no top card that has been drawn", intent: `{"type": "peek", "id": "deck"}`, owner: `{"type": "draw", "id": "deck"}`, withheld: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, red, owner := scoreAndDeck(t, 80)
			want := red.does("%s", c.intent)
			if c.player != "" {
				red.does("%s", c.player)
			}
			if c.owner != "" {
				owner.does("%s", c.owner)
			}
			if c.withheld {
				withholdItems(&want)
			}
			for _, when := range []string{"at once", "after a restart"} {
				got := roomtest.JSON(red.askAgain(1, c.intent))
				if !bytes.Equal(got, roomtest.JSON(want)) || (c.withheld && bytes.Contains(got, []byte("secret-"))) {
					t.Fatalf("%s it is\n%.300s, want\n%.300s", when, got, roomtest.JSON(want))
				}
				w.restart()
			}
		})
	}
}

func TestARepeatedRefusalNamesNothingFromAnEarlierSeat(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "label": "Gold", "locked": true, "position": [0, 1, 0]}],
		"zones": [{"kind": "hidden", "position": [0, 1, 0], "size": [4, 4, 4], "seats": ["red"]}]}`))
	red, grab := w.seat("red"), `{"type": "grab", "id": "a"}`
	red.ask("%s", grab)
	if got := red.askAgain(1, grab); !strings.Contains(got.Message, "Gold") {
		t.Fatalf("in the same seat the refusal is %v", got.Refusal)
	}
	red.does(`{"type": "seat", "seat": "teal"}`)
	if got := red.askAgain(1, grab); got.Reason != intents.Locked || strings.Contains(got.Message, "Gold") {
		t.Fatalf("in another seat the refusal is %v", got.Refusal)
	}
}

func TestReceiptsStayBounded(t *testing.T) {
	w, red, _ := scoreAndDeck(t, 400)
	red.does(countOne)
	for range 20 {
		red.does(`{"type": "search", "id": "deck"}`)
	}
	w.restart()
	if size := w.storedReceipts(); size > keptBytes+8<<10 || !red.askAgain(1, countOne).OK {
		t.Fatalf("after large searches %d bytes are stored, and an older intent gets %v", size, red.results[1].Refusal)
	}
	for range keptReceipts + pageReceipts {
		red.send(json.RawMessage(countOne))
	}
	w.settle()
	w.restart()
	if size := w.storedReceipts(); size > 80<<10 || red.askAgain(1, countOne).Reason != intents.Unavailable {
		t.Fatalf("after many intents %d bytes are stored, and the first gets %v", size, red.results[1])
	}
	w.expectScore(1 + keptReceipts + pageReceipts)
	red.request(wire.Request{Type: wire.TypeLeave})
	w.run(70)
	if size := w.storedReceipts(); size > 0 {
		t.Fatalf("%d bytes are stored for a player who has left", size)
	}
}

func TestReceiptsOfVersion1AreRepeated(t *testing.T) {
	w := newSim(t, 1, &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", "AS", "KH")}})
	red, draw := w.seat("red"), `{"type": "draw", "id": "deck"}`
	w.disk[[2]string{kindReceipts, red.player}] = []byte(`{"seq":4,"recent":[
		{"seq":3,"result":{"ok":true,"ids":["wgdsugfr"]}},{"seq":4,"result":{"ok":true,"items":[{"prefab":"card","face":"AS"}]}}]}`)
	w.restart()
	red.connect()
	w.settle()
	red.does("%s", draw)
	w.restart()
	for seq, want := range map[uint64]string{2: `"unavailable"`, 3: `"ids":["wgdsugfr"]`, 4: itemsWithheld, 5: `"ids"`} {
		if got := roomtest.JSON(red.askAgain(seq, draw)); !bytes.Contains(got, []byte(want)) {
			t.Errorf("intent %d gets %s", seq, got)
		}
	}
	if hand := w.table.room.Hand("red"); len(hand) != 1 {
		t.Errorf("%d cards were drawn", len(hand))
	}
}
