package host

import (
	"slices"
	"testing"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

func (c *simClient) controls() (list []controls.Control) {
	if data := c.replica.Others()["controls"]; data != nil {
		c.sim.must(fastjson.Unmarshal(data, &list))
	}
	return list
}

// expectStateFits is rule L7 for blackjack, whose state lists each card that has been dealt. It returns how many.
func (w *sim) expectStateFits(r *room.Room) int {
	w.Helper()
	type hand struct{ Cards []struct{ GUID string } }
	var state struct {
		Dealer hand
		Hands  map[string]hand
	}
	if saved := r.TableScripted().ScriptState; saved != "" {
		w.must(fastjson.Unmarshal([]byte(saved), &state))
	}
	cards := state.Dealer.Cards
	for _, h := range state.Hands {
		cards = append(cards, h.Cards...)
	}
	var listed, lying []string
	for _, card := range cards {
		listed = append(listed, card.GUID)
	}
	for e := range r.CardsAndDecks() {
		if e.Kind() == catalog.Card {
			lying = append(lying, e.GUID)
		}
	}
	slices.Sort(listed)
	if slices.Sort(lying); !slices.Equal(listed, lying) {
		w.Fatalf("tick %d: the script's state has the cards %v, and the table %v", w.ticks, listed, lying)
	}
	return len(lying)
}

func TestSimulationOfAScriptedGame(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, seed uint64) {
		chance, dealt := roomtest.Seeded(seed), 0
		game, _ := catalog.Game("blackjack")
		w := newSim(t, seed, game)
		w.diskDelay = chance.IntN(6)
		for _, hello := range []wire.Hello{{Name: "owner", Seat: "white"}, {Name: "red", Seat: "red"}} {
			w.join(hello, hello.Name == "owner").weather = weather{delay: chance.IntN(4), jitter: chance.IntN(4), loss: 0.1}
		}
		// A crash between a join and its welcome would leave the seat to a token that nobody has.
		for !w.clients[0].synced || !w.clients[1].synced {
			w.tick()
		}
		for range 900 {
			for _, c := range w.clients {
				if c.conn == nil && chance.OneIn(5) {
					c.connect()
				} else if c.synced && chance.OneIn(5) && len(c.controls()) > 0 {
					c.send(roomtest.Object{"type": "press", "id": roomtest.Pick(chance, c.controls()...).ID})
				}
			}
			if chance.OneIn(70) {
				w.crash()
				dealt += w.expectStateFits(w.table.room)
			}
			w.diskFails = chance.OneIn(400) || (w.diskFails && !chance.OneIn(10))
			writing := w.writing
			if w.tick(); w.writing != nil && w.writing != writing { // a commit has just been taken
				w.expectStateFits(w.table.room)
			}
		}
		for _, line := range w.table.room.Viewer(w.clients[0].player).Log(nil) {
			if line.Error {
				t.Error(line.Text)
			}
		}
		if dealt == 0 {
			t.Error("no crash came during a round")
		}
	})
}
