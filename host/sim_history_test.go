package host

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// simChapters are the history on the simulation's disk, the oldest first. It has no limit.
type simChapters struct{ all []store.Chapter }

func (s *simChapters) write(turning *store.Turning) {
	if turning == nil {
		return
	}
	ended, begun := turning.Chapters()
	if ended != nil {
		last := &s.all[len(s.all)-1]
		last.Notes, last.Moments = ended.Notes, ended.Moments
	}
	s.all = append(s.all, *begun)
}

func (s *simChapters) newest() *store.Chapter {
	if len(s.all) == 0 {
		return nil
	}
	return &s.all[len(s.all)-1]
}

func (s *simChapters) at(index int) (store.Chapter, error) {
	if index < 0 || index >= len(s.all) {
		return store.Chapter{}, store.ErrNotFound
	}
	return s.all[index], nil
}

// begun counts the chapters that had begun by a time.
func (s *simChapters) begun(time int64) int {
	return len(slices.DeleteFunc(slices.Clone(s.all), func(c store.Chapter) bool { return c.Began > time }))
}

func (s *simChapters) Begins(context.Context) (int64, error) {
	first, err := s.at(0)
	return first.Began, err
}

func (s *simChapters) At(_ context.Context, time int64) (store.Chapter, error) {
	return s.at(s.begun(time) - 1)
}

func (s *simChapters) After(_ context.Context, time int64) (store.Chapter, error) {
	return s.at(s.begun(time))
}

func (s *simChapters) Notes(_ context.Context, since int64) (notes [][]byte, _ error) {
	for _, c := range s.all {
		if c.Began >= since {
			notes = append(notes, c.Notes)
		}
	}
	return notes, nil
}

// readPast does at once what a peer's seeker does beside the room. It reports whether that was all.
func (w *sim) readPast(m message) (answered bool) {
	_, rewinds := m.intent.Rewinds()
	seeks := m.request != nil && m.request.Type == wire.TypePast
	if !seeks && !rewinds {
		return false
	}
	if l := w.table.lookoutFor(m.peer); l != nil && seeks {
		w.table.sendTo(m.peer, l.answer(w.Context(), m.request))
	} else if l != nil {
		l.provide(w.Context(), m.intent)
	}
	return seeks
}

func (w *sim) time() int64 { return w.setup.now.UnixMilli() }

// moment returns a time that lies clear of the changes before and after it.
func (w *sim) moment() int64 {
	w.Helper()
	w.settle()
	w.run(12)
	defer w.run(12)
	return w.time()
}

// seek asks over the client's link.
func (c *simClient) seek(seek wire.Seek) *wire.Past {
	c.sim.Helper()
	c.past = nil
	c.request(wire.Request{Type: wire.TypePast, Seq: 1, Seek: &seek})
	c.sim.until("a view of the past", func() bool { return c.past != nil })
	if c.past.Past == nil {
		c.sim.Fatalf("%s was refused a look at %+v: %s", c.hello.Name, seek, c.past.Message)
	}
	return c.past.Past
}

func (c *simClient) sees(seek wire.Seek) *mirror.Replica {
	c.sim.Helper()
	return c.sim.replicaOf(c.seek(seek).Table)
}

func (w *sim) replicaOf(reset *wire.Update) *mirror.Replica {
	w.Helper()
	replica := mirror.New()
	w.must(replica.Apply(reset))
	return replica
}

// recollection is what one player had of the table at one time.
type recollection struct {
	client *simClient
	time   int64
	picture
	// stored says that a crash can no longer take the changes that it shows.
	stored, storing bool
}

// picture is a replica without what the past leaves out: who is connected or in voice, avatars, holds, what
// scripts draw and the ids of cards.
type picture struct {
	pieces []pictured
	// records are the table's other records, and cards the ids that were taken out.
	records string
	cards   []string
}

type pictured struct {
	fields string
	pose   scene.Pose
	moving bool
}

// pictureOf leaves the pose of a piece open if moving says so of its id.
func pictureOf(r *mirror.Replica, moving func(id string) bool) (p picture) {
	var quoted []string
	for e := range r.Entities() {
		if e.Prefab == "card" {
			p.cards, quoted = append(p.cards, e.ID), append(quoted, string(roomtest.JSON(e.ID)))
		}
	}
	anonymous := func(value any) string {
		text := string(roomtest.JSON(value))
		for _, id := range quoted {
			text = strings.ReplaceAll(text, id, `"a card"`)
		}
		return text
	}
	for e := range r.Entities() {
		if view := e.View; e.Prefab != "avatar" {
			view.HeldBy, view.Stream, view.EffectiveBodyType, view.Animation = "", 0, "", nil
			view.InFog = false    // a hint for those who see it anyway, which follows from its pose
			if e.Prefab == "d6" { // its value follows from its pose
				view.Value = nil
			}
			p.pieces = append(p.pieces, pictured{anonymous([]any{&view, e.Local.Scale}), e.Local.Pose, moving(e.ID)})
		}
	}
	slices.SortStableFunc(p.pieces, func(a, b pictured) int { return map[bool]int{true: 1}[a.moving] - map[bool]int{true: 1}[b.moving] })
	records := r.Others(wire.Players, wire.Knocks, wire.Departed, "voices", "voiceRules", "controls", "widgets")
	for _, field := range slices.Sorted(maps.Keys(records)) {
		p.records += fmt.Sprintln(field, anonymous(records[field]))
	}
	return p
}

// remember keeps what each replica holds, once the table is at rest and the replicas have heard of that.
func (w *sim) remember() {
	for waited := 0; w.table.room.Busy() && waited < 20*rigid.TickRate; waited++ {
		w.tick()
	}
	if w.table.room.Busy() { // in the middle of play, what hangs from a held piece can swing for ever
		return
	}
	w.settle()
	for _, c := range w.clients {
		if c.synced {
			w.memories = append(w.memories, &recollection{client: c, time: w.time(), picture: pictureOf(c.replica, w.inMotion(c))})
		}
	}
	w.tick()
}

// glimpse keeps what a client's player may see in the middle of play, of which its replica has only a part yet.
func (w *sim) glimpse(c *simClient) {
	if w.table.room.Player(c.player) != nil {
		replica := w.replicaOf(feed.Still(w.table.room, w.table.room.Viewer(c.player)))
		w.memories = append(w.memories, &recollection{client: c, time: w.time(), picture: pictureOf(replica, w.inMotion(c))})
	}
}

// inMotion reports whether a piece that a client knows is held or moving, or is carried by one that is.
func (w *sim) inMotion(c *simClient) func(id string) bool {
	return func(id string) bool {
		e := w.table.room.Viewer(c.player).Entity(id)
		return slices.ContainsFunc(slices.AppendSeq([]*room.Entity{e}, e.Ancestors()), func(e *room.Entity) bool { return !e.Resting() || e.Holder() != "" })
	}
}

// expectThePastAsItWas is rules R1 and R2.
func (w *sim) expectThePastAsItWas() {
	w.Helper()
	for _, m := range w.memories {
		if !m.client.synced {
			continue
		}
		if w.table.room.Player(m.client.player).Blindfolded {
			m.client.does(`{"type": "blindfold", "on": false}`)
		}
		got := pictureOf(m.client.sees(wire.Seek{At: m.time}), func(string) bool { return false })
		fail := func(format string, args ...any) {
			w.Helper()
			w.Fatalf("looking back to %d, %s %s", m.time, m.client.hello.Name, fmt.Sprintf(format, args...))
		}
		for _, want := range m.pieces {
			at := slices.IndexFunc(got.pieces, func(p pictured) bool {
				near := p.pose.Position.Sub(want.pose.Position).Len() < 0.004 && p.pose.Rotation.Angle(want.pose.Rotation) < 0.007
				return p.fields == want.fields && (near || want.moving)
			})
			if at < 0 {
				fail("lacks\n%v, and has\n%v", want, got.pieces)
			}
			got.pieces = slices.Delete(got.pieces, at, at+1)
		}
		if len(got.pieces) > 0 {
			fail("also sees %v", got.pieces)
		}
		if got.records != m.records {
			fail("has the records\n%s, want\n%s", got.records, m.records)
		}
		if slices.ContainsFunc(got.cards, func(id string) bool { return m.client.replica.Entity(id) != nil }) {
			fail("finds a card of the present among %v", got.cards)
		}
	}
}

// lookBack has the others scrub and step through a twin's history.
func (g *twin) lookBack(began int64) {
	for range 6 {
		c := roomtest.Pick(g.plan, g.spy, roomtest.Pick(g.plan, g.others...))
		seek := wire.Seek{At: began + g.plan.Int64N(g.time()-began), Step: g.plan.IntN(3) - 1, Eyes: "red", Next: true, Shuffles: true}
		g.step(fmt.Sprintf("%s looks at %+v", c.hello.Name, seek), 4, func() {
			c.past = nil
			c.request(wire.Request{Type: wire.TypePast, Seq: 1, Seek: &seek})
		})
		if c.past == nil || c.past.Past == nil {
			g.Fatalf("%s got %+v for %+v", c.hello.Name, c.past, seek)
		}
	}
}
