package host

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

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

// ledger is what a room has changed and the store lacks. Commits are numbered, and one is in
// flight at a time, so all that happens during one goes into the next.
type ledger struct {
	dirty map[room.Ref]struct{}
	// needed is the newest commit that has, or will have, a lasting change.
	started, done, needed uint64
	writing               bool
	inFlight              []room.Ref
	// due is when to write what is dirty though nothing waits for it, and hurried makes that now.
	due     time.Time
	hurried bool
}

func newLedger() ledger {
	return ledger{dirty: map[room.Ref]struct{}{}}
}

func (l *ledger) note(c *room.Changes) {
	for _, w := range c.Writes {
		l.dirty[w.Ref] = struct{}{}
		if l.needed <= l.started && w.Lasting() {
			l.needed = l.started + 1
		}
	}
	for _, e := range c.Moved {
		if e.Kind() != catalog.Avatar { // looking around is not worth a write
			l.dirty[e.Ref()] = struct{}{}
		}
	}
}

func (l *ledger) hurry() { l.hurried = true }

func (l *ledger) wake() time.Time {
	if l.writing {
		return time.Time{}
	}
	return l.due
}

// take encodes all that is dirty.
func (l *ledger) take(r *room.Room, answered *receipts) ([]store.Record, error) {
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

// nextCommit returns the records to write now, or nil. Its caller reports back through committed
// or commitFailed.
func (t *table) nextCommit() []store.Record {
	l := &t.ledger
	if len(l.dirty) > 0 && l.due.IsZero() {
		// On the second, so that the store writes all rooms' poses with one sync.
		l.due = t.now.Add(poseInterval - time.Duration(t.now.UnixNano())%poseInterval)
	}
	if l.writing || len(l.dirty) == 0 || (l.needed <= l.started && !l.hurried && t.now.Before(l.due)) {
		return nil
	}
	records, err := l.take(t.room, t.receipts)
	if err != nil {
		panic(err) // as in encode
	}
	l.started++
	l.writing, l.hurried, l.due = true, false, time.Time{}
	return records
}

func (t *table) committed() {
	t.ledger.writing, t.ledger.done = false, t.ledger.started
	t.releaseOutbox()
	if t.referee.ReadOnly == "" {
		return
	}
	t.log.Info().Msg("the room can be written again")
	t.referee.ReadOnly, t.expiry = "", t.now
	for _, p := range t.peers {
		if p.ready {
			t.referee.Embody(p.player)
		}
	}
	t.publish()
}

// commitFailed reports whether the table can carry on, which it can if it has lost only poses.
func (t *table) commitFailed(why string) bool {
	l := &t.ledger
	if l.writing = false; l.needed > l.done {
		return false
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
	t.referee.ReadOnly, t.ledger.due = why, t.now.Add(retryInterval)
}

func decodeRecords(records []store.Record, random *rand.Rand) (*room.Room, *receipts, error) {
	own, answered := make(map[room.Ref][]byte, len(records)), newReceipts()
	for _, record := range records {
		var err error
		if record.Kind == kindReceipts {
			err = answered.load(record)
		} else {
			var key uint64
			key, err = strconv.ParseUint(record.Key, 10, 64)
			own[room.Ref{Kind: record.Kind, Key: room.Key(key)}] = record.Data
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s %s: %w", record.Kind, record.Key, err)
		}
	}
	r, err := room.Decode(own, random)
	return r, answered, err
}
