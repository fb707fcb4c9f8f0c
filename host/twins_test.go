package host

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// Twins are two runs that differ only in a secret of the red seat's, or of nobody's. Everyone else
// must be sent the same bytes in both. The check asks no part of the host what a peer may see.

// dice are the table's randomness. Each step of a run has numbers of its own, so a secret that
// takes more of them in one step does not shift those of the next.
type dice struct {
	seed, step, drawn uint64
	// swap, while it is set, gives the number that stands in for each draw.
	swap exchange
}

// exchange maps one run's random numbers to another's that are just as likely.
//
// A shuffle hides an order only in that every outcome is as likely for one order as for the other:
// with the same numbers, the outcomes differ. So where a secret is shuffled away, the second twin
// may have one of that step's numbers inverted, or two of them change places. No such exchange
// helps a host that does not shuffle.
type exchange func(draw uint64, number func(draw uint64) uint64) uint64

func (d *dice) Uint64() uint64 {
	number := func(draw uint64) uint64 { return rand.NewPCG(d.seed<<32|d.step, draw).Uint64() }
	d.drawn++
	if d.swap == nil {
		return number(d.drawn)
	}
	return d.swap(d.drawn, number)
}

func exchanges(draws uint64) (all []exchange) {
	for i := uint64(1); i <= draws; i++ {
		all = append(all, func(draw uint64, number func(uint64) uint64) uint64 {
			if draw == i {
				return ^number(draw)
			}
			return number(draw)
		})
	}
	for i := uint64(1); i <= draws; i++ {
		for j := i + 1; j <= draws; j++ {
			all = append(all, func(draw uint64, number func(uint64) uint64) uint64 {
				if draw == i || draw == j {
					return number(i + j - draw)
				}
				return number(draw)
			})
		}
	}
	return all
}

// twin is one of the two runs.
type twin struct {
	*sim
	second bool
	dice   *dice
	// plan decides what is done, and is the same for both.
	plan roomtest.Chance
	red  *simClient
	// spy is another player or the owner, and is among the others.
	spy    *simClient
	others []*simClient

	// swap is for the step that shuffles, which took so many draws.
	swap          exchange
	shufflesDraws uint64
	shuffling     bool
	// moments has what the others had heard after each step, and truth all that red did and the table held.
	moments []moment
	truth   []byte
}

type moment struct {
	step  string
	heard []int
}

// either returns what differs between the twins.
func either[T any](g *twin, first, second T) T {
	if g.second {
		return second
	}
	return first
}

// step takes a fixed time, since waiting for the table to settle would depend on its secrets.
func (g *twin) step(what string, ticks int, start func()) {
	if !g.shuffling {
		g.dice.step, g.dice.drawn = g.dice.step+1, 0
	}
	start()
	for range ticks {
		// How soon a host answers is beyond this check, so the table never sleeps.
		g.table.advance(g.setup.now.Add(tickLength))
		g.tick()
	}
	now := moment{step: what}
	for _, c := range g.others {
		now.heard = append(now.heard, len(c.heard))
	}
	g.moments = append(g.moments, now)
}

// shuffles marks the one part of a run in which the host may use chance to hide the secret.
func (g *twin) shuffles(part func()) {
	g.dice.step, g.dice.drawn, g.dice.swap, g.shuffling = g.dice.step+1, 0, g.swap, true
	part()
	g.shufflesDraws, g.dice.swap, g.shuffling = g.dice.drawn, nil, false
}

func (g *twin) tries(c *simClient, format string, args ...any) intents.Result {
	g.Helper()
	intent := fmt.Sprintf(format, args...)
	var seq uint64
	g.step(c.hello.Name+": "+intent, 4, func() { seq = c.send(json.RawMessage(intent)) })
	if c.unanswered[seq] != nil {
		g.Fatalf("%s got no answer", intent)
	}
	if c == g.red {
		g.truth = append(g.truth, intent...)
	}
	return c.results[seq]
}

func (g *twin) does(c *simClient, format string, args ...any) intents.Result {
	g.Helper()
	result := g.tries(c, format, args...)
	if !result.OK {
		g.Fatalf("%s was refused: %v", fmt.Sprintf(format, args...), result.Refusal)
	}
	return result
}

func (g *twin) arrive(seat scene.Seat, name string) (c *simClient) {
	g.step(name+" joins", 4, func() {
		c = g.join(wire.Hello{Name: name, Seat: seat, Spectate: seat == "", GameEvents: true}, seat == "white")
		c.weather = weather{loss: 0.2 * float64(g.seed%2), duplicate: 0.1}
		if seat != "red" {
			g.others = append(g.others, c)
		}
	})
	return c
}

// hand returns the ids of red's cards in their order.
func (g *twin) hand() (ids []string) {
	for _, card := range g.table.room.Hand("red") {
		ids = append(ids, card.ID)
	}
	return ids
}

// pry has the others try what may never tell them anything: batches that are refused in the end,
// whatever their parts do, and intents that turn nothing over. They also name pieces that they
// cannot see.
func (g *twin) pry(times int) {
	for range times {
		c := roomtest.Pick(g.plan, g.spy, g.spy, roomtest.Pick(g.plan, g.others...))
		ids := append(c.ids(func(e *mirror.Entity) bool { return e.Prefab != "avatar" }), "hidden")
		id := roomtest.Pick(g.plan, ids...)
		if g.plan.OneIn(4) {
			g.tries(c, `{"type": `+roomtest.Pick(g.plan, harmless...)+`}`, id)
			continue
		}
		var parts []string
		for range 1 + g.plan.IntN(3) {
			part := fmt.Sprintf(`{"type": `+roomtest.Pick(g.plan, prying...)+`}`, id)
			if g.plan.OneIn(3) {
				some := []string{id, roomtest.Pick(g.plan, ids...)}
				part = string(roomtest.JSON(roomtest.Pick(g.plan, g.plan.CardPlay, g.plan.Edit, g.plan.Handling)(some)))
			}
			parts = append(parts, part)
		}
		g.tries(c, `{"type": "batch", "intents": [%s, {"type": "delete", "id": "nobody"}]}`, strings.Join(parts, ", "))
	}
}

// bulk is metadata that fits in an entity that has little, and not in one that has much.
var bulk = `"metadata": {"bulk": "` + strings.Repeat("x", 3000) + `"}`

var (
	harmless = []string{
		`"own", "id": %q`, `"disown", "id": %q`, `"lock", "id": %q, "on": false`, `"weld", "id": %q, "on": false`,
		`"count", "id": %q, "by": 1`, `"show", "id": %q, "on": true`, `"arrange", "ids": [%q]`,
	}
	prying = []string{
		`"flip", "id": %q`, `"flip", "id": %q`, `"draw", "id": %q`, `"take", "id": %q`, `"peek", "id": %q`, `"search", "id": %q`,
		`"state", "id": %q`, `"state", "id": %q, "state": 2`, `"state", "id": %q, "state": 99`, `"spread", "id": %q`,
		`"duplicate", "ids": [%q]`, `"savePrefab", "name": "Probe", "ids": [%q]`, `"stack", "id": %q, "onto": "sack"`,
		`"set", "id": %q, ` + bulk, `"set", "id": %q, "value": 1`, `"count", "id": %q, "by": 1`, `"recall", "id": %q`,
	}
)

func playTwin(t *testing.T, seed uint64, s secret, second bool, swap exchange) *twin {
	g := &twin{second: second, swap: swap, dice: &dice{seed: seed}, plan: roomtest.Seeded(seed)}
	table := sceneOf(t, `{"entities": [{"id": "sack", "prefab": "bag", "position": [9, 1, -4]},
		{"id": "die", "prefab": "d6", "position": [6, 0.2, -4]}, `+s.pieces(g)+`],
		"zones": [{"kind": "hidden", "position": [-8, 0.9, 0], "size": [6, 2, 8], "seats": ["red"]}]}`)
	g.truth = roomtest.JSON(table)
	g.sim = newSimDrawing(t, seed, table, rand.New(g.dice))
	defer func() { g.table.room.Close() }()
	began := g.time()
	g.red = g.arrive("red", "red")
	g.spy = roomtest.Pick(g.plan, g.arrive("blue", "blue"), g.arrive("white", "owner"))
	g.arrive("", "watcher")
	g.step("the pieces settle", 40, func() {})
	g.does(g.spy, `{"type": "score", "seat": "blue", "by": 1}`)
	s.play(g)
	g.pry(12)
	g.step("the pieces settle", 70, func() {})
	if g.plan.OneIn(2) {
		g.step("the host restarts", 0, g.crash)
		for _, c := range g.clients {
			g.step(c.hello.Name+" returns", 4, c.connect)
		}
		g.pry(4)
	}
	g.arrive("", "latecomer")
	g.lookBack(began)
	return g
}

// leak describes the first step after which someone has heard something else in the other twin.
func (g *twin) leak(other *twin) string {
	for i, now := range g.moments {
		for n, length := range now.heard {
			first, second := g.others[n].heard[:length], other.others[n].heard[:other.moments[i].heard[n]]
			if bytes.Equal(first, second) {
				continue
			}
			same := 0
			for same < min(len(first), len(second)) && first[same] == second[same] {
				same++
			}
			from := max(same-120, 0)
			return fmt.Sprintf("after step %d (%.400s), %s has heard\n%.300q\nor\n%.300q", i, strings.ReplaceAll(now.step, bulk, "…"), g.others[n].hello.Name, first[from:], second[from:])
		}
	}
	return ""
}

// compareTwins plays the secret whose turn it is.
func compareTwins(t *testing.T, seed uint64) {
	s := secrets[seed%uint64(len(secrets))]
	first, second := playTwin(t, seed, s, false, nil), playTwin(t, seed, s, true, nil)
	if bytes.Equal(first.truth, second.truth) {
		t.Fatalf("%s: the twins do not differ, so they show nothing", s.name)
	}
	if len(first.spy.game) == 0 {
		t.Fatalf("%s: the spy was told no game event, so the twins show nothing about those", s.name)
	}
	leak := first.leak(second)
	hides := func(swap exchange) bool { return first.leak(playTwin(t, seed, s, true, swap)) == "" }
	if leak != "" && !slices.ContainsFunc(exchanges(second.shufflesDraws), hides) {
		t.Fatalf("%s gets out: %s", s.name, leak)
	}
}
