package host

import (
	"math/rand/v2"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/net/relay"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	ticksPerSnapshot = 2
	// slowTicksPerSnapshot takes its place for pointers, and while the host is overloaded.
	slowTicksPerSnapshot = 4
	// maxCatchUp is the most steps made at once, and maxMoves about the most bodies moved in them. A
	// room that is further behind runs slow, and answers its peers between steps.
	maxCatchUp, maxMoves = slowTicksPerSnapshot, 1000
	// slowMoves is maxMoves for an overloaded host, where the rooms that cause it give way.
	slowMoves = 200
	// An engine that breaks again soon after a rebuild is rebuilt no more often than this.
	rebuildPause = time.Second
)

// setup is all that a table takes from outside.
type setup struct {
	now      time.Time
	random   *rand.Rand
	limits   Limits
	features []intents.Feature
	newWorld func() (room.Physics, error)
	log      zerolog.Logger
	metrics  *metrics
	readOnly string
	cells    room.CellNames
	// chapters are the room's stored history. The table only hands them on.
	chapters history.Source
	// stopwatch only cuts a long batch or a feature's long work short, and may be nil.
	stopwatch func() time.Duration
	// phase is how long before now tick 0 was.
	phase time.Duration
}

// table is a room with its peers, as plain functions of time. It starts no goroutine and reads no
// clock, so one seed can drive it through lossy links and failing disks.
type table struct {
	setup
	room    *room.Room
	referee *intents.Referee
	// peers each have a feed of their own.
	peers []*peer
	crowd crowd
	// relay is nil until someone calls.
	relay *relay.Relay
	// ownerHash is of the owner token. It is ahead of the store's while a new one is being written.
	ownerHash []byte

	outbox   []parcel
	commits  commits
	receipts *receipts
	applying *parcel // the answer that is owed for the intent under way

	epoch time.Time // of tick 0
	tick  uint32
	// slowed says that the host is overloaded.
	slowed bool
	// expiry is when the referee next has someone to let go.
	expiry time.Time
	// worldDue is when to give the room an engine, if it needs one.
	worldDue, worldBuilt time.Time
}

func openTable(stored store.Contents, s setup) (*table, error) {
	t := &table{setup: s, epoch: s.now.Add(-s.phase), commits: newCommits(), ownerHash: stored.OwnerHash}
	var err error
	t.room, t.receipts, err = decodeRecords(stored.Records, s.random, intents.Kinds(s.features))
	if err != nil {
		return nil, err
	}
	t.room.Now, t.room.Cells = s.now.UnixMilli(), s.cells
	t.referee = intents.NewReferee(t.room, s.limits.PerRoom, s.features...)
	t.recall(stored)
	t.referee.Stopwatch = s.stopwatch
	for p := range t.room.Players() {
		if p.Connected { // to the host that had the room before
			t.referee.Disconnect(p.ID)
		}
	}
	if s.readOnly != "" {
		t.stopWrites(s.readOnly)
	}
	t.expire()
	return t, nil
}

// advance brings the table up to now, and reports whether physics stepped.
func (t *table) advance(now time.Time) (stepped bool) {
	t.setClock(now)
	if t.worldDue.IsZero() && t.room.WornOut() {
		t.worldDue = now
	}
	if !t.worldDue.IsZero() && !now.Before(t.worldDue) {
		t.buildWorld()
	}
	if !t.expiry.IsZero() && !now.Before(t.expiry) {
		t.expire()
	}
	t.referee.Wake()
	t.checkSilence(t.peers)
	last := t.tick
	t.tick = uint32(now.Sub(t.epoch) / tickLength)
	moves := maxMoves
	if t.slowed {
		moves = slowMoves
	}
	for n := min(t.tick-last, maxCatchUp); n > 0 && moves > 0 && t.room.Busy(); n-- {
		stepped = true
		if !t.step() {
			break
		}
		moves -= t.room.Moved()
	}
	t.publish()
	for _, p := range t.peers {
		if every := t.snapshotTicks(p, p.replica.OnlyPointers()); last/every != t.tick/every && p.replica.Pending() {
			p.replica.Flush(t.tick, p.sendDatagram)
		}
	}
	t.answerBarriers()
	t.serveCrowd(last)
	return stepped
}

func (t *table) setClock(now time.Time) { t.now, t.room.Now = now, now.UnixMilli() }

const tickLength = time.Second / rigid.TickRate

func (t *table) step() bool {
	err := t.room.Step()
	if err != nil {
		t.metrics.faults.WithLabelValues("physics").Inc()
		t.log.Error().Err(err).Msg("the physics engine broke; rebuilding its world")
		t.room.Close()
		t.worldDue = t.worldBuilt.Add(rebuildPause)
	}
	return err == nil
}

func (t *table) buildWorld() {
	t.worldBuilt, t.worldDue = t.now, time.Time{}
	world, err := t.newWorld()
	if err != nil {
		t.log.Error().Err(err).Msg("could not start the physics engine")
		t.worldDue = t.now.Add(rebuildPause)
		return
	}
	t.room.Attach(world)
}

func (t *table) expire() {
	t.expiry = time.Time{}
	if next := t.referee.Expire(); next != 0 {
		t.expiry = time.UnixMilli(next)
	}
	t.publish()
}

// wake returns when advance next has something to do, or the zero time. A room where nothing
// moves asks for no tick, and one that moves wakes only for its snapshots: nobody sees the ticks
// between, and a pose that arrives brings the room up to date first.
func (t *table) wake() time.Time {
	wake := earliest(earliest(t.expiry, t.worldDue), t.commits.wake())
	if due := t.referee.Due(); due != 0 {
		wake = earliest(wake, time.UnixMilli(max(due, t.now.Add(tickLength).UnixMilli())))
	}
	next := func(ticks uint32) time.Time {
		period := time.Duration(ticks) * tickLength
		return t.now.Add(period - t.now.Sub(t.epoch)%period)
	}
	busy, stirring := t.room.Busy(), t.room.Stirring()
	if busy {
		wake = earliest(wake, next(slowTicksPerSnapshot))
	}
	for _, p := range t.peers {
		wake = earliest(wake, p.deadline())
		if stirring || p.replica.Pending() {
			wake = earliest(wake, next(t.snapshotTicks(p, !stirring && p.replica.OnlyPointers())))
		}
	}
	if t.crowd.hasWork() || (busy && t.crowd.feed != nil) {
		wake = earliest(wake, next(t.usualTicks()))
	}
	return earliest(wake, t.crowd.nextRollCall)
}

// usualTicks returns the ticks between the snapshots of the crowd, and of a link that loses nothing.
func (t *table) usualTicks() uint32 {
	if t.slowed {
		return slowTicksPerSnapshot
	}
	return ticksPerSnapshot
}

// snapshotTicks returns the ticks between a peer's snapshots. A lossy link gets one on every tick,
// so that a run of losses is over sooner. Only what the peer sees may decide it, or the rate would tell of
// hidden motion.
func (t *table) snapshotTicks(p *peer, onlyPointers bool) uint32 {
	switch {
	case !t.slowed && p.replica.Lossy():
		return 1
	case onlyPointers:
		return slowTicksPerSnapshot
	}
	return t.usualTicks()
}

// publish hands the room's changes to their readers: storage, each peer's replica, and the features,
// which may make more.
func (t *table) publish() {
	players := false
	t.referee.Publish(func(c *room.Changes) {
		t.commits.note(c)
		players = c.Players
		if t.relay != nil && (players || len(c.Records) > 0) {
			t.permitVoices()
		}
		if players {
			t.thinCrowd()
		}
		for _, p := range t.peers {
			if players && t.room.Player(p.player) == nil {
				continue
			}
			t.queueUpdate(p, t.encodeUpdate(p.replica.Update(c)))
		}
		t.publishToCrowd(c)
	}, func() {
		if players {
			t.reviewPlayers()
		}
	})
}

// reviewPlayers lets go of what the table keeps for players who are no longer in the room.
func (t *table) reviewPlayers() {
	for _, p := range t.everyone() {
		if t.room.Player(p.player) == nil {
			t.part(p, Bye(wire.ByeKicked, words.YouWereKicked))
		}
	}
	t.receipts.keepOnly(func(player string) bool { return t.room.Player(player) != nil })
	t.expiry = t.now // who is away, or an owner, may have changed
}

// save returns the table as a scene, with all that the features keep.
func (t *table) save() *scene.Scene {
	t.referee.BeforeStore()
	t.publish()
	return t.room.Save()
}

func (t *table) announce(s words.Sentence) {
	t.room.Note(room.Everyone, nil, s)
	t.room.Commit()
	t.publish()
}

func (t *table) queueUpdate(p *peer, data []byte) {
	if data != nil {
		t.queue(parcel{peer: p, data: data})
	}
}

// encodeUpdate gives an update this tick, or returns nil for none. It skips package json's second pass
// over what a marshaler returns.
func (t *table) encodeUpdate(update *wire.Update) []byte {
	if update == nil {
		return nil
	}
	update.Tick = t.tick
	data, err := update.MarshalJSON()
	if err != nil {
		panic(err) // as in wire.Encode
	}
	return data
}
