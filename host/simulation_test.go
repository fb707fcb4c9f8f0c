package host

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var simFaces = strings.Fields("2S 3S 4S 5S 6S AS")

func isCards(e *mirror.Entity) bool {
	return e.Prefab == "card" || e.Prefab == "deck" || e.Prefab == "bag"
}

// act has a client do one thing that its own replica makes plausible.
func (c *simClient) act(chance roomtest.Chance, said map[string]func() bool) {
	pieces := c.ids(func(e *mirror.Entity) bool { return !isCards(e) })
	held := c.ids(func(e *mirror.Entity) bool { return e.HeldBy == c.player })
	switch n := chance.IntN(66); {
	case n >= 64:
		c.send(c.scriptIntent(chance))
	case n >= 60:
		c.send(c.workshopIntent(chance))
	case n >= 56:
		c.send(c.companyIntent(chance))
	case n >= 49:
		c.send(c.mapIntent(chance))
	case n >= 46:
		c.send(c.tableIntent(chance))
	case n >= 40:
		c.send(c.nightIntent(chance))
	case n < 10 && len(held) > 0:
		c.send(chance.Release(roomtest.Pick(chance, held...)))
	case n < 18:
		c.send(chance.Handling(pieces))
	case n < 28:
		c.send(chance.Edit(pieces))
	case n < 35:
		c.send(chance.CardPlay(c.ids(isCards)))
	case n < 37:
		c.send(roomtest.Object{"type": roomtest.Pick(chance, "undo", "undo", "redo")})
	case n < 38:
		c.send(roomtest.Pick(chance,
			roomtest.Object{"type": "seat", "seat": roomtest.Pick(chance, "red", "teal", "pink")},
			roomtest.Object{"type": "editMode", "on": chance.OneIn(4)},
			roomtest.Object{"type": "rewind", "to": c.sim.time() - chance.Int64N(3000)},
			roomtest.Object{"type": roomtest.Pick(chance, "keepSetup", "reset")}))
	default:
		text := fmt.Sprint("line ", len(said))
		seq := c.send(roomtest.Object{"type": "chat", "text": text})
		said[text] = func() bool { return c.tookEffect(seq) }
	}
}

// tableIntent sets a die, also one that rides on a card, or changes the grid on which everything lands.
func (c *simClient) tableIntent(chance roomtest.Chance) roomtest.Object {
	die := roomtest.Pick(chance, append(c.ids(func(e *mirror.Entity) bool { return e.Prefab == "d6" }), "die")...)
	grid := &scene.Lattice{Kind: roomtest.Pick(chance, "square", "hex"), Cell: roomtest.Pick(chance, 0, 0.4, 1.25, 6), Yaw: 15 * float64(chance.IntN(4))}
	var over scene.Vec3
	if bearers := c.ids(func(e *mirror.Entity) bool { return isCards(e) || e.Prefab == "avatar" }); len(bearers) > 0 { // none under a blindfold
		over = c.replica.World(roomtest.Pick(chance, bearers...)).Position
	}
	if c.hello.Name == "owner" && chance.OneIn(2) {
		c.send(roomtest.Object{"type": "editMode", "on": true})
		c.send(roomtest.Object{"type": "tableGrid", "grid": grid})
		return roomtest.Object{"type": "editMode", "on": false}
	}
	return roomtest.Pick(chance,
		roomtest.Object{"type": "setDie", "id": die, "face": chance.IntN(8)},
		roomtest.Object{"type": "batch", "intents": []roomtest.Object{{"type": "roll", "id": die}, {"type": "setDie", "id": die, "face": 6}}},
		roomtest.Object{"type": "batch", "intents": []roomtest.Object{
			{"type": "grab", "id": die}, {"type": "release", "id": die, "position": over.Add(scene.Vec3{0, 1, 0}), "land": true},
		}},
		roomtest.Object{"type": "tableGrid", "grid": roomtest.Pick(chance, grid, grid, nil)})
}

// nightIntent is something that a game night brings, beside moving pieces.
func (c *simClient) nightIntent(chance roomtest.Chance) roomtest.Object {
	seat, player := roomtest.Pick(chance, "white", "red", "blue", "teal"), roomtest.Pick(chance, c.sim.clients...).player
	hand := c.ids(func(e *mirror.Entity) bool { return e.Hand != "" && e.Face != "" })
	tab := roomtest.Pick(chance, append(mirror.Records[scene.Tab](c.replica, "notebook"), scene.Tab{})...)
	return roomtest.Pick(chance,
		roomtest.Object{"type": "turns", "on": !chance.OneIn(4), "enforce": chance.OneIn(4), "seconds": chance.IntN(2)},
		roomtest.Object{"type": roomtest.Pick(chance, "endTurn", "reverseTurns", "wholeLog")},
		roomtest.Object{"type": "saveTab", "id": tab.ID, "revision": tab.Revision, "title": "Note", "text": seat, "seats": []string{seat}[:chance.IntN(2)]},
		roomtest.Object{"type": "deleteTab", "id": tab.ID},
		roomtest.Object{"type": "give", "ids": hand[:chance.IntN(len(hand)+1)], "seat": seat},
		roomtest.Object{"type": "steal", "seat": seat, "count": 1 + chance.IntN(2)},
		roomtest.Object{"type": "passHands", "direction": roomtest.Pick(chance, "left", "right")},
		roomtest.Object{"type": "assignTeam", "player": player, "team": roomtest.Pick(chance, "Sun", "Sun", "")},
		roomtest.Object{"type": "configure", "teamsShare": !chance.OneIn(3)},
		roomtest.Object{"type": "chat", "text": "psst", "to": roomtest.Pick(chance, "team", player)},
		roomtest.Object{"type": "score", "seat": seat, "by": chance.IntN(7) - 3},
		roomtest.Object{"type": "rollDice", "formula": "2d6kh1", "secret": chance.OneIn(2)},
		roomtest.Object{"type": "clock", "id": "clock", "do": roomtest.Pick(chance, "start", "pause", "press", "reset"), "side": chance.IntN(2)})
}

// wander moves all that a client streams: what it holds, its head, its pointer and a hand.
func (c *simClient) wander(chance roomtest.Chance) {
	c.input.Markers = uint8(c.sim.ticks / 50 % 4)
	c.stream(uint32(chance.IntN(2)), chance.Point(), chance.Rotation())
	for _, id := range c.ids(func(e *mirror.Entity) bool { return e.Stream != 0 }) {
		e := c.replica.Entity(id)
		from := c.replica.World(id)
		if e.Prefab == "avatar" {
			from = e.Local
		}
		c.stream(e.Stream, from.Position.Add(chance.Point().Sub(from.Position).Mul(0.1)), from.Rotation.Mul(scene.Turn(scene.Vec3{0, 1, 0}, 0.1)))
	}
}

func simScene(chance roomtest.Chance) *scene.Scene {
	s := chance.Scene(8, scene.Restricted, scene.Hidden)
	s.Entities = append(s.Entities, roomtest.Deck("deck", simFaces...), scene.Entity{ID: "clock", Prefab: "chess-clock", Placement: scene.Placement{Position: &scene.Vec3{9, 0.2, 6}}})
	s.Entities = append(s.Entities, scene.Entity{ID: "bag", Prefab: "bag", Placement: scene.Placement{Position: &scene.Vec3{-9, 0.65, 6}}})
	s.Entities = append(s.Entities, scene.Entity{ID: "die", Prefab: "d6", Placement: scene.Placement{Position: &scene.Vec3{4, 0.2, 6}}})
	addMap(s)
	addWorkshop(s)
	return s
}

// facesIn returns the face of every card in a room, wherever it is, sorted.
func facesIn(r *room.Room) (faces []string) {
	var add func(prefab, face string, items []room.Key)
	add = func(prefab, face string, items []room.Key) {
		if prefab == "card" {
			faces = append(faces, face)
		}
		for _, key := range items {
			item := r.Item(key)
			add(item.Prefab, item.Face, item.Items)
		}
	}
	for e := range r.Entities() {
		add(e.Prefab, e.Face, e.Items)
	}
	slices.Sort(faces)
	return faces
}

func (w *sim) expectTheCards(faces []string) {
	if !slices.Equal(faces, simFaces) {
		w.Helper()
		w.Fatalf("tick %d: the cards are %v", w.ticks, faces)
	}
}

func simulate(t *testing.T, seed uint64) *sim {
	chance := roomtest.Seeded(seed)
	w := newSim(t, seed, simScene(chance))
	w.diskDelay = chance.IntN(4)
	said := map[string]func() bool{}
	arrivals := []wire.Hello{{Name: "owner", Seat: "white"}, {Name: "red", Seat: "red"}, {Name: "blue", Seat: "blue"}, {Name: "late", Spectate: true}}
	for i := range seed % 4 { // the crowd
		arrivals = append(arrivals, wire.Hello{Name: fmt.Sprint("fan", i), Spectate: true})
	}

	for range 300 {
		if len(arrivals) > 0 && chance.OneIn(1+len(w.clients)%4*15) {
			arrivals[0].GameEvents = len(w.clients) < 4
			c := w.join(arrivals[0], arrivals[0].Name == "owner")
			c.weather = weather{delay: chance.IntN(5), jitter: chance.IntN(6), loss: chance.Float64() * 0.3, duplicate: 0.1}
			arrivals = arrivals[1:]
		}
		for _, c := range w.clients {
			switch {
			case c.conn == nil && chance.OneIn(10), chance.OneIn(500):
				c.connect()
			case chance.OneIn(200):
				c.weather.stalledUntil = w.ticks + chance.IntN(40)
			case chance.OneIn(100):
				c.weather.blockedUntil = w.ticks + chance.IntN(30)
			case c.synced && chance.OneIn(6):
				c.act(chance, said)
			case c.synced:
				c.wander(chance)
			}
		}
		if chance.OneIn(250) {
			w.changeTable(chance)
		}
		if chance.OneIn(400) && w.table.worldDue.IsZero() {
			w.table.worldDue = w.setup.now // as for an engine that is worn out
		}
		if chance.OneIn(600) {
			w.crash()
		}
		w.diskFails = chance.OneIn(500) || (w.diskFails && !chance.OneIn(20))
		if chance.OneIn(25) {
			w.glimpse(roomtest.Pick(chance, w.clients...))
		}
		if chance.OneIn(300) && !w.diskFails {
			w.remember()
		}
		table, commits := w.table, w.table.commits.started
		w.tick()
		w.expectTheCards(facesIn(w.table.room))
		if w.table != table || table.commits.started != commits {
			w.expectTheCards(roomtest.Faces(w.table.room.Save().Entities))
		}
	}

	// The links stay bad, but for the stalls. Whoever can get back in does.
	w.diskFails = false
	w.until("the disk to be tried again", func() bool { return w.table.referee.ReadOnly == "" })
	w.run(60)
	for _, c := range w.clients {
		if c.conn == nil || c.conn.closed {
			c.connect()
		}
	}
	w.settle()
	for _, c := range w.clients {
		if c.synced {
			c.expectInSync()
		} else if c.player != "" {
			t.Fatalf("%s could not come back: %v", c.hello.Name, c.bye)
		}
	}
	w.expectEachAppliedOnce()
	w.remember()
	w.expectThePastAsItWas()
	logged := map[string]int{}
	for _, line := range w.table.room.Viewer("").Log(nil) {
		logged[line.Text]++
	}
	for text, accepted := range said {
		if want := map[bool]int{true: 1}[accepted()]; logged[text] != want {
			t.Fatalf("%q was applied %d times, and its result says %d", text, logged[text], want)
		}
	}
	return w
}

// One seed drives joins, drags, edits, cards, rewinds and changes of table through loss, duplication, reordering, stalls,
// reconnects, crashes and a failing disk. It looks back at random moments, and then plays one of the secrets both ways.
func TestSimulation(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, seed uint64) {
		simulate(t, seed)
		compareTwins(t, seed)
	})
}

// A change to what the clients draw makes other games of these, so a fault also gets a test of its own where it can.
func TestSeedsThatOnceFailed(t *testing.T) {
	for seed, fault := range map[uint64]string{
		47:    "a spectator in the crowd speaks to a team that they do not have",
		199:   "a pawn rattles on a mat for ever",
		226:   "the past shows a hidden point of a sketch on a carried piece",
		247:   "a joint drags a piece off the table each time that it is put back",
		657:   "the seat of a player who is away is freed, so that they must join anew",
		841:   "the seat of another player who is away is freed",
		1066:  "a piece that lies in another is pressed against the edge of the fog for ever",
		2118:  "the seat of a third player who is away is freed",
		3484:  "the past has the wrong time on a clock that a rewind has stopped",
		4682:  "a die that rides on a card lacks its value after the card has been tilted",
		15342: "the past puts a held child in the fog after its parent has been knocked",
		24672: "a player whose seat has been freed finds the room closed",
		26552: "undo brings a patch of fog back beside the one that has its place",
		52425: "the past lacks a point of a sketch on a piece that was put down and moved again",
		56609: "the past has a hidden point of a sketch on such a piece",
		57839: "a point of a sketch stays hidden when its piece is carried off after an undo",
		77928: "a held piece whose weight lies far off never quite arrives",
		85723: "a die is taken from its peers when the one that it was before a rewind comes to rest",
		92386: "the fog takes minutes to search all of a vast map",
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			simulate(t, seed)
		})
	}
}

func TestEachSecretThatTheSeedsLeaveOut(t *testing.T) {
	for seed := *firstSeed + *seeds; seed < *firstSeed+uint64(len(secrets)); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			compareTwins(t, seed)
		})
	}
}

func TestOneSeedGivesTheSameBytes(t *testing.T) {
	first, second := simulate(t, 3), simulate(t, 3)
	for i, c := range first.clients {
		if len(c.heard) == 0 || !slices.Equal(c.heard, second.clients[i].heard) {
			t.Fatalf("%s heard other bytes in the second run", c.hello.Name)
		}
	}
}
