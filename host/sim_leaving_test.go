package host

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/baize/baize/internal/net/wire"
)

// noteWhoIsFreed is called before a message is received, and its result afterwards. Freeing the seat of someone
// who is away counts as their leaving, and is the only way in which the simulation may lose a player.
func (w *sim) noteWhoIsFreed(request *wire.Request) (after func()) {
	var away []*simClient
	if bytes.Contains(request.Intent, []byte(`"freeSeat"`)) {
		for _, c := range w.clients {
			if p := w.table.room.Player(c.player); p != nil && !p.Connected && bytes.Contains(request.Intent, []byte(`"`+p.Seat+`"`)) {
				away = append(away, c)
			}
		}
	}
	return func() {
		for _, c := range away {
			c.freed = c.freed || w.table.room.Player(c.player) == nil
		}
	}
}

// startAfresh does what the protocol asks of a client whose player has left. What it had sent gets no answer.
func (c *simClient) startAfresh() {
	c.abandoned = slices.AppendSeq(c.abandoned, maps.Keys(c.unanswered))
	clear(c.unanswered)
	c.sim.memories = slices.DeleteFunc(c.sim.memories, func(m *recollection) bool { return m.client == c })
	c.hello.Previous, c.hello.Token, c.hello.Seat, c.hello.Spectate = c.hello.Token, "", "", true
	c.player, c.freed = "", false
}

// tookEffect is what an intent's result says, or for one that was abandoned, whether the rules accepted it.
func (c *simClient) tookEffect(seq uint64) bool {
	return c.results[seq].OK || (slices.Contains(c.abandoned, seq) && slices.Contains(c.sim.applied.kept, application{c, seq}))
}

func TestAPlayerWhoseSeatIsFreedWhileTheyAreAwayJoinsAnew(t *testing.T) {
	w := newSim(t, 1, sceneOf(t, `{"entities": []}`))
	owner, red := w.seat("white"), w.seat("red")
	was := red.player
	w.crash()
	owner.connect()
	w.settle()
	owner.does(`{"type": "freeSeat", "seat": "red"}`)
	red.connect()
	w.settle()
	if red.bye.Reason != wire.ByeExpired {
		t.Fatalf("red was told %+v", red.bye)
	}
	red.connect()
	w.settle()
	if !red.synced || red.player == was {
		t.Fatalf("red, who was %s, is %q and was told %+v", was, red.player, red.bye)
	}
	red.expectInSync()
}
