package host

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

const (
	// poseInterval is the longest that a change which is not lasting goes unwritten.
	poseInterval = time.Second
	// retryInterval is how often a room that cannot write tries again.
	retryInterval = time.Second
)

// commits is what a room has changed and the store lacks. Commits are numbered, and one is in
// flight at a time, so all that happens during one goes into the next.
type commits struct {
	dirty   map[room.Ref]struct{}
	journal journal
	// recorder is nil for a room that is being created, which has no journal.
	recorder *history.Recorder
	// ownerHash is that of a new owner token, or nil.
	ownerHash []byte
	// saves hold the tables that were reset or replaced.
	saves []*store.Automatic
	// needed is the newest commit that has, or will have, a lasting change.
	started, done, needed uint64
	writing               bool
	inFlight              []room.Ref
	// due is when to write what is dirty though nothing waits for it, and hurried makes that now.
	due     time.Time
	hurried bool
}

func newCommits() commits {
	return commits{dirty: map[room.Ref]struct{}{}}
}

func (l *commits) note(c *room.Changes) {
	for _, w := range c.Writes {
		if w.Fleeting() {
			continue
		}
		l.dirty[w.Ref] = struct{}{}
		if l.needed <= l.started && w.Lasting() {
			l.needed = l.started + 1
		}
	}
	for _, ref := range c.Unstored {
		l.dirty[ref] = struct{}{}
	}
	for _, e := range c.Events {
		if set, ok := e.What.(room.TableSet); ok && set.Before != nil {
			l.keepTable(set)
		}
	}
	for _, entry := range c.Journal {
		l.recorder.Add(entry, l.journal.add(entry))
	}
	for _, e := range c.Moved {
		if e.Kind() != catalog.Avatar { // looking around is not worth a write
			l.dirty[e.Ref()] = struct{}{}
		}
	}
}

func (l *commits) hurry() { l.hurried = true }

func (l *commits) wake() time.Time {
	if l.writing {
		return time.Time{}
	}
	return l.due
}

// take encodes all that is dirty.
func (l *commits) take(r *room.Room, answered *receipts) ([]store.Record, error) {
	records := make([]store.Record, 0, len(l.dirty))
	l.inFlight = l.inFlight[:0]
	for ref := range l.dirty {
		data, err := r.Encode(ref)
		if err != nil {
			return nil, err
		}
		records = append(records, store.Record{Kind: ref.Kind, Key: strconv.FormatUint(uint64(ref.Key), 10), Data: data})
		l.inFlight = append(l.inFlight, ref)
	}
	if answered != nil {
		records = append(records, answered.take()...)
	}
	clear(l.dirty)
	slices.SortFunc(records, func(a, b store.Record) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key)) })
	return records, nil
}

// nextCommit returns what to write now, or nil. Its caller reports back through committed
// or commitFailed.
func (t *table) nextCommit() *store.Change {
	l := &t.commits
	// Receipts do not wait for another change, or which of them outlive a crash would tell of hidden motion.
	unstored := len(l.dirty) > 0 || len(t.receipts.unstored) > 0 || len(l.journal.unstored) > l.journal.inFlight
	if unstored && l.due.IsZero() {
		// On the second, so that the store writes all rooms' poses with one sync.
		l.due = t.now.Add(poseInterval - time.Duration(t.now.UnixNano())%poseInterval)
	}
	if l.writing || !unstored || (l.needed <= l.started && !l.hurried && t.now.Before(l.due)) {
		return nil
	}
	t.referee.BeforeStore()
	t.publish()
	records, err := l.take(t.room, t.receipts)
	if err != nil {
		panic(err) // as in encode
	}
	l.started++
	l.writing, l.hurried, l.due = true, false, time.Time{}
	entries, dropBelow := l.journal.take()
	change := &store.Change{Records: records, Journal: entries, DropBelow: dropBelow, OwnerHash: l.ownerHash, Saves: l.saves, History: l.recorder.Take()}
	l.ownerHash, l.saves = nil, nil
	return change
}

func (t *table) committed() {
	t.commits.writing, t.commits.done = false, t.commits.started
	t.commits.journal.stored()
	t.commits.recorder.Stored()
	t.releaseOutbox()
	if t.referee.ReadOnly == "" {
		return
	}
	t.log.Info().Msg("the room can be written again")
	t.referee.ReadOnly, t.expiry = "", t.now
	for _, p := range t.everyone() {
		if p.ready {
			t.referee.Embody(p.player)
		}
	}
	t.publish()
}

// commitFailed reports whether the table can carry on, which it can if it has lost only poses, and
// nobody holds a piece that they could then not put down.
func (t *table) commitFailed(why string) bool {
	l := &t.commits
	l.writing, l.journal.inFlight = false, 0
	if l.needed > l.done {
		return false
	}
	for p := range t.room.Players() {
		if len(t.room.Holds(p.ID)) > 0 {
			return false
		}
	}
	for _, ref := range l.inFlight {
		l.dirty[ref] = struct{}{}
	}
	t.receipts.putBack()
	t.stopWrites(why)
	return true
}

// stopWrites refuses lasting changes until a commit succeeds, and makes sure that one is tried.
func (t *table) stopWrites(why string) {
	t.room.Configure(t.room.Settings())
	t.room.Commit()
	t.publish()
	t.referee.ReadOnly, t.commits.due = why, t.now.Add(retryInterval)
}

func decodeRecords(records []store.Record, random *rand.Rand, kinds []room.AnyKind) (*room.Room, *receipts, error) {
	own, answered := make(map[room.Ref][]byte, len(records)), newReceipts()
	for _, record := range records {
		var err error
		if record.Kind == kindReceipts {
			err = answered.load(record)
		} else if record.Kind != kindCellKey {
			var key uint64
			key, err = strconv.ParseUint(record.Key, 10, 64)
			own[room.Ref{Kind: record.Kind, Key: room.Key(key)}] = record.Data
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s %s: %w", record.Kind, record.Key, err)
		}
	}
	r, err := room.Decode(own, random, kinds...)
	return r, answered, err
}
