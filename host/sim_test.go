package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	fastjson "github.com/goccy/go-json"
	"github.com/rs/zerolog"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// sim runs a table, its disk and its peers' links on one goroutine, by ticks, from one seed.
type sim struct {
	testing.TB
	seed    uint64
	chance  roomtest.Chance // of the disk; the table and each link have their own
	setup   setup
	table   *table
	ticks   int
	clients []*simClient

	disk      map[[2]string][]byte
	journal   []store.Entry
	chapters  *simChapters
	writing   *store.Change
	writtenAt int
	diskDelay int // the most ticks that a commit takes
	diskFails bool

	applied  applications
	memories []*recollection
}

func newSim(t testing.TB, seed uint64, s *scene.Scene) *sim {
	t.Helper()
	return newSimDrawing(t, seed, s, roomtest.Seeded(^seed).Rand)
}

// newSimDrawing is newSim with the table's randomness given.
func newSimDrawing(t testing.TB, seed uint64, s *scene.Scene, random *rand.Rand) *sim {
	t.Helper()
	limits := DefaultLimits()
	limits.IntentsPerSecond = 0
	limits.PerRoom.CrowdFrom = 2
	limits.HistoryBytes = 1 // for the shortest chapters
	w := &sim{TB: t, seed: seed, chance: roomtest.Seeded(seed), disk: map[[2]string][]byte{}, setup: setup{
		now: time.Unix(1e9, 0), random: random, limits: limits, features: features.All(),
		newWorld: roomtest.NewWorld, log: zerolog.Nop(), metrics: newMetrics(nil),
	}}
	w.chapters = &simChapters{}
	w.setup.chapters = w.chapters
	r, _, err := room.New(s, w.setup.random, intents.Kinds(w.setup.features)...)
	w.must(err)
	book := newCommits()
	r.Drain(book.note)
	records, err := book.take(r, nil)
	w.must(err)
	w.write(&store.Change{Records: records})
	w.load("")
	t.Cleanup(func() { w.table.room.Close() })
	return w
}

func (w *sim) must(err error) {
	if err != nil {
		w.Helper()
		w.Fatalf("tick %d: %v", w.ticks, err)
	}
}

func (w *sim) write(change *store.Change) {
	w.applied.store()
	w.expectTablesKept(change)
	w.chapters.write(change.History)
	for _, m := range w.memories {
		m.stored = m.storing
	}
	w.journal = slices.DeleteFunc(append(w.journal, change.Journal...), func(e store.Entry) bool { return e.N < change.DropBelow })
	for _, record := range change.Records {
		if key := [2]string{record.Kind, record.Key}; record.Data == nil {
			delete(w.disk, key)
		} else {
			w.disk[key] = record.Data
		}
	}
}

func (w *sim) load(readOnly string) {
	var records []store.Record
	for key, data := range w.disk {
		records = append(records, store.Record{Kind: key[0], Key: key[1], Data: data})
	}
	w.applied.lose()
	w.memories = slices.DeleteFunc(w.memories, func(m *recollection) bool { return !m.stored })
	s := w.setup
	s.readOnly = readOnly
	var err error
	w.table, err = openTable(store.Contents{Records: records, Journal: w.journal, OwnerHash: []byte(hashed(simOwnerToken)), Chapter: w.chapters.newest()}, s)
	w.must(err)
}

// crash loses the table. A commit that was under way may or may not have reached the disk.
func (w *sim) crash() {
	if w.chance.OneIn(2) && w.writing != nil {
		w.write(w.writing)
	}
	w.writing = nil
	w.table.room.Close()
	for _, c := range w.clients {
		c.cut()
	}
	w.load("")
}

func (w *sim) tick() {
	w.ticks++
	w.setup.now = w.setup.now.Add(tickLength)
	// The table is woken only when it asks, as its runner does, so that a missing wake shows.
	if wake := w.table.wake(); (!wake.IsZero() && !wake.After(w.setup.now)) || w.writing != nil || w.hasMail() {
		w.table.advance(w.setup.now)
	}
	for _, c := range w.clients {
		c.deliverUp()
	}
	w.spinDisk()
	for _, c := range w.clients {
		c.deliverDown()
		c.sendInput()
	}
	w.must(w.table.room.Validate())
	if due := w.table.commits.wake(); !due.IsZero() && due.Before(w.setup.now.Add(-2*tickLength)) {
		w.Fatalf("tick %d: a commit has been due since %v, which would keep the room awake", w.ticks, due)
	}
}

func (w *sim) hasMail() bool {
	return slices.ContainsFunc(w.clients, func(c *simClient) bool { return c.conn != nil && len(c.conn.up) > 0 })
}

func (w *sim) spinDisk() {
	if w.writing == nil {
		w.writing, w.writtenAt = w.table.nextCommit(), w.ticks+w.chance.IntN(w.diskDelay+1)
		if w.writing != nil {
			w.applied.startCommit()
			for _, m := range w.memories {
				m.storing = true
			}
		}
	}
	if w.writing == nil || w.ticks < w.writtenAt {
		return
	}
	change := w.writing
	w.writing = nil
	if !w.diskFails {
		w.write(change)
		w.table.committed()
		return
	}
	carriesOn := w.table.commitFailed("The disk is full.")
	if !carriesOn {
		w.table.abandon(wire.NewBye(wire.ByeUnavailable, "The disk is full."))
		w.load("The disk is full.")
	}
}

func (w *sim) run(ticks int) {
	for range ticks {
		w.tick()
	}
}

func (w *sim) until(what string, done func() bool) {
	w.Helper()
	for start := w.ticks; !done(); w.tick() {
		if w.ticks-start > 30*60 {
			w.Fatalf("after 30 s, still waiting for %s", what)
		}
	}
}

// settle runs until nothing moves and every connected peer has heard all there is.
func (w *sim) settle() {
	w.Helper()
	w.until("the table to settle", func() bool {
		busy := w.table.room.Busy() || len(w.table.outbox) > 0 || !w.table.worldDue.IsZero()
		if w.table.crowd.feed != nil {
			w.table.tellPresence() // as a barrier would
		}
		for _, c := range w.clients {
			if c.conn != nil {
				waiting := slices.ContainsFunc(slices.Concat(c.conn.up, c.conn.down), func(p packet) bool { return !p.Datagram })
				busy = busy || waiting || !c.synced || len(c.unanswered) > 0 || c.conn.closed || c.conn.peer.replica.Pending()
			}
		}
		return !busy
	})
}

// packet is a message on its way.
type packet struct {
	link.Message
	due int
}

// simConn is one connection. It is the host's sender.
type simConn struct {
	client   *simClient
	peer     *peer
	up, down []packet
	closed   bool
}

// weather is how a link behaves.
type weather struct {
	delay, jitter   int // ticks
	loss, duplicate float64
	// Nothing arrives before stalledUntil, and no reliable message before blockedUntil.
	stalledUntil, blockedUntil int
}

func (c *simConn) post(queue *[]packet, data []byte, datagram bool) {
	chance, link := c.client.chance, c.client.weather
	copies := 1
	if datagram && chance.Float64() < link.loss {
		copies = 0
	} else if datagram && chance.Float64() < link.duplicate {
		copies = 2
	}
	for range copies {
		p := packet{due: c.client.sim.ticks + link.delay + chance.IntN(link.jitter+1)}
		p.Data, p.Datagram = slices.Clone(data), datagram
		*queue = append(*queue, p)
	}
}

// take returns what has arrived. Datagrams overtake, and reliable messages keep their order.
func (c *simConn) take(queue *[]packet) (arrived []link.Message) {
	now, weather := c.client.sim.ticks, c.client.weather
	blocked := now < weather.blockedUntil
	*queue = slices.DeleteFunc(*queue, func(p packet) bool {
		due := p.due <= now && now >= weather.stalledUntil && (p.Datagram || !blocked)
		if due {
			arrived = append(arrived, p.Message)
		}
		blocked = blocked || (!due && !p.Datagram)
		return due
	})
	return arrived
}

func (c *simConn) Send(message []byte) error {
	c.client.hear(message)
	c.post(&c.down, message, false)
	return nil
}

func (c *simConn) SendDatagram(data []byte) bool {
	c.client.hear(data)
	c.post(&c.down, data, true)
	return true
}

func (c *simConn) CloseWith(bye []byte) {
	if bye != nil {
		_ = c.Send(bye)
	}
	c.closed = true
}

// simClient is a peer with a real replica. It keeps its token and its unanswered intents.
type simClient struct {
	sim     *sim
	hello   wire.Hello
	weather weather
	chance  roomtest.Chance // of its link
	conn    *simConn
	replica *mirror.Replica
	player  string
	synced  bool
	bye     wire.Bye
	past    *wire.PastAnswer
	heard   []byte // every byte that the host has sent it
	game    []scene.GameEvent
	mute    bool // sends no heartbeat
	freed   bool // of its seat, while it was away

	name       string // of the client, which a program may leave out
	seq        uint64
	unanswered map[uint64]json.RawMessage
	results    map[uint64]intents.Result
	abandoned  []uint64
	input      wire.Input
	ackDue     bool
}

const simOwnerToken = "owner"

func (w *sim) join(hello wire.Hello, owner bool) *simClient {
	if owner {
		hello.OwnerToken = simOwnerToken
	}
	c := &simClient{
		sim: w, chance: roomtest.Seeded(w.seed + uint64(1+len(w.clients))<<32), hello: hello, replica: mirror.New(),
		unanswered: map[uint64]json.RawMessage{}, results: map[uint64]intents.Result{},
	}
	w.clients = append(w.clients, c)
	c.connect()
	return c
}

// seat joins a player, or with "" a spectator, and waits until they are in sync.
func (w *sim) seat(seat scene.Seat) *simClient {
	w.Helper()
	c := w.join(wire.Hello{Name: cmp.Or(string(seat), "watcher"), Seat: seat, Spectate: seat == ""}, seat == "white")
	w.settle()
	return c
}

// hear doubles its room, where append would add a quarter and copy all five times over.
func (c *simClient) hear(data []byte) {
	if len(c.heard)+len(data) > cap(c.heard) {
		c.heard = slices.Grow(c.heard, max(len(c.heard), 32<<10))
	}
	c.heard = append(c.heard, data...)
}

func (c *simClient) connect() {
	c.cut()
	c.conn = &simConn{client: c}
	c.conn.peer = &peer{link: c.conn}
	c.replica.Restart()
	c.sim.table.advance(c.sim.setup.now)
	c.sim.table.join(c.conn.peer, c.hello)
}

// cut loses the connection with all that is in flight. The host is not told.
func (c *simClient) cut() { c.conn, c.synced = nil, false }

func (c *simClient) request(request wire.Request) {
	if c.synced {
		c.conn.post(&c.conn.up, roomtest.JSON(request), false)
	}
}

func (c *simClient) send(intent any) uint64 {
	c.seq++
	c.unanswered[c.seq] = roomtest.JSON(intent)
	c.request(wire.Request{Type: wire.TypeIntent, Seq: c.seq, Client: c.name, Intent: c.unanswered[c.seq]})
	return c.seq
}

func (c *simClient) ask(format string, args ...any) intents.Result {
	c.sim.Helper()
	seq := c.send(json.RawMessage(fmt.Sprintf(format, args...)))
	c.sim.until("a result", func() bool { return c.unanswered[seq] == nil })
	return c.results[seq]
}

func (c *simClient) does(format string, args ...any) intents.Result {
	c.sim.Helper()
	result := c.ask(format, args...)
	if !result.OK {
		c.sim.Fatalf("%s was refused: %v", fmt.Sprintf(format, args...), result.Refusal)
	}
	return result
}

func (c *simClient) stream(stream uint32, position scene.Vec3, rotation scene.Quat) {
	c.input.Poses = append(c.input.Poses, wire.StreamPose{Stream: stream, Pose: scene.Pose{Position: position, Rotation: rotation}})
}

func (c *simClient) sendInput() {
	c.input.Ping = !c.mute && c.sim.ticks%60 == 0
	if c.synced && (c.input.Ping || c.ackDue || len(c.input.Poses) > 0) {
		c.input.Seq++
		c.input.Ack = c.replica.Ack()
		c.conn.post(&c.conn.up, wire.AppendInput(nil, &c.input), true)
	}
	c.input.Poses, c.ackDue = nil, false
}

func (c *simClient) deliverUp() {
	if c.conn == nil {
		return
	}
	for _, received := range c.conn.take(&c.conn.up) {
		m, err := decode(received, c.sim.setup.limits, c.sim.setup.features...)
		c.sim.must(err)
		m.peer = c.conn.peer
		if answered := c.sim.readPast(m); answered {
			continue
		}
		if m.input != nil {
			c.sim.table.receive(m)
			continue
		}
		before, noteFreed := c.sim.accepted(), c.sim.noteWhoIsFreed(m.request)
		c.sim.table.receive(m)
		noteFreed()
		if c.sim.accepted() > before {
			c.sim.applied.add(c, m.request.Seq)
		}
	}
}

func (c *simClient) deliverDown() {
	if c.conn == nil {
		return
	}
	for _, m := range c.conn.take(&c.conn.down) {
		if m.Datagram {
			datagram, err := c.replica.Decode(m.Data)
			c.sim.must(err)
			c.ackDue = c.ackDue || !datagram.Pong
		} else {
			c.receive(m.Data)
		}
	}
	if c.conn.closed && len(c.conn.down) == 0 {
		c.cut()
	}
}

func as[T any](w *sim, data []byte) (message T) {
	w.must(fastjson.Unmarshal(data, &message))
	return message
}

func (c *simClient) receive(data []byte) {
	w := c.sim
	kind, err := wire.TypeOf(data)
	w.must(err)
	if !bytes.HasPrefix(data, []byte(`{"type":"`)) || kind == "" {
		w.Fatalf("%.80s does not begin with its type", data)
	}
	switch kind {
	case wire.TypeWelcome:
		welcome := as[wire.Welcome](w, data)
		if c.player != "" && c.player != welcome.Player {
			w.Fatalf("%s came back as another player", c.hello.Name)
		}
		c.player, c.hello.Token, c.seq = welcome.Player, welcome.Token, max(c.seq, welcome.Seq)
	case wire.TypeUpdate:
		var update wire.Update
		w.must(update.UnmarshalJSON(data))
		w.must(c.replica.Apply(&update))
		c.hearGameEvents(&update)
		if update.Reset {
			c.synced = true
			c.request(wire.Request{Type: wire.TypeReady})
			for _, seq := range slices.Sorted(maps.Keys(c.unanswered)) {
				c.request(wire.Request{Type: wire.TypeIntent, Seq: seq, Client: c.name, Intent: c.unanswered[seq]})
			}
		}
	case wire.TypeResult:
		result := as[wire.Result](w, data)
		if c.unanswered[result.Seq] == nil {
			w.Fatalf("%s got a second result for intent %d", c.hello.Name, result.Seq)
		}
		delete(c.unanswered, result.Seq)
		c.results[result.Seq] = as[intents.Result](w, result.Result)
	case wire.TypePast:
		c.past = new(as[wire.PastAnswer](w, data))
	case wire.TypeBye:
		c.bye = as[wire.Bye](w, data)
		if c.freed && (c.bye.Reason == wire.ByeExpired || c.bye.Key == "room-closed") {
			c.startAfresh()
		}
	}
}

// ids returns the replica's entities that pass a test, sorted.
func (c *simClient) ids(keep func(*mirror.Entity) bool) []string {
	var ids []string
	for e := range c.replica.Entities() {
		if keep(e) {
			ids = append(ids, e.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// expectInSync is rule V4: the replica is exactly what its player may see, with resting poses
// within 0.002 units and 0.2°.
func (c *simClient) expectInSync() {
	w := c.sim
	w.Helper()
	viewer, seen := w.table.room.Viewer(c.player), 0
	same := func(what string, got, want any) {
		w.Helper()
		if got, want := string(roomtest.JSON(got)), string(roomtest.JSON(want)); got != want {
			w.Fatalf("%s has %s as\n%s, want\n%s", c.hello.Name, what, got, want)
		}
	}
	for e := range w.table.room.Entities() {
		if !viewer.Sees(e) {
			continue
		}
		seen++
		got, want := c.replica.Entity(viewer.ID(e)), viewer.View(e)
		if got == nil {
			w.Fatalf("%s lacks %s", c.hello.Name, e.ID)
		}
		want.Scale = nil
		same(e.ID, got.View, want)
		world, place := c.replica.World(got.ID), e.World()
		if e.Hand != "" && e.Holder() != "" { // where another seat carries its card may be a secret
			place.Pose = viewer.Motion(e).Pose
		}
		if world.Position.Sub(place.Position).Len() > 0.002 || world.Rotation.Angle(place.Rotation) > 0.0035 || world.Scale.Sub(place.Scale).Len() > 1e-6 {
			w.Fatalf("%s has %s at %v, want %v", c.hello.Name, e.ID, world, place)
		}
	}
	same("the count of entities", len(c.ids(func(*mirror.Entity) bool { return true })), seen)
	same("the settings", c.replica.Settings(), viewer.Settings())
	same("the players", byJSON(slices.Collect(c.replica.Players())), byJSON(viewer.Players()))
	records := map[string][]any{wire.Zones: nil, wire.Joints: nil}
	for _, ref := range w.table.room.Projected() {
		if field, _, view := viewer.Record(ref); view != nil {
			records[field] = append(records[field], view)
		}
	}
	for field, want := range records {
		same("the "+field, byJSON(mirror.Records[json.RawMessage](c.replica, field)), byJSON(want))
	}
}

func byJSON[T any](list []T) []string {
	sorted := []string{}
	for _, item := range list {
		sorted = append(sorted, string(roomtest.JSON(item)))
	}
	slices.Sort(sorted)
	return sorted
}
