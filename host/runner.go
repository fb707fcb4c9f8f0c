package host

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
)

const (
	// unloadDelay keeps an empty room loaded, so that a reload of the page finds it as it was.
	unloadDelay  = 10 * time.Second
	storeTimeout = 15 * time.Second
)

// runner is a loaded room's goroutine. It gives the table what the table keeps away from: the
// clock, the inbox and the disk.
type runner struct {
	// Fixed.
	host  *Host
	id    string // as stored
	log   zerolog.Logger
	inbox *inbox
	done  chan struct{}
	// cellKey is for a room that has none stored.
	cellKey []byte
	// err is why the room stopped, if not for being unused. Read it after done is closed.
	err error
	// leaseNumber is 0 outside a cluster.
	leaseNumber atomic.Int64

	// Owned by the goroutine.
	table      *table
	committed  chan error // of the one commit in flight
	lastUsed   time.Time
	leaseEnded <-chan struct{} // closed when its lease ends
	// failing says that the host counts it among the rooms that could not be written.
	failing bool
}

func newRunner(h *Host, id string) *runner {
	return &runner{
		host: h, id: id, log: h.log.With().Str("room", logName(id)).Logger(), cellKey: newCellKey(),
		inbox: newInbox(), done: make(chan struct{}), committed: make(chan error, 1),
	}
}

// post reports false if the room has stopped.
func (r *runner) post(ctx context.Context, m message) bool {
	select {
	case r.inbox.messages <- m:
		r.inbox.announce(m)
		return true
	case <-r.done:
	case <-ctx.Done():
	}
	return false
}

// call runs f on the room's goroutine, and reports whether it ran to its end.
func (r *runner) call(ctx context.Context, f func(*table)) bool {
	ran := make(chan struct{})
	if !r.post(ctx, message{call: func(t *table) { f(t); close(ran) }}) {
		return false
	}
	select {
	case <-ran:
		return true
	case <-r.done:
	}
	select {
	case <-ran:
		return true
	default:
		return false
	}
}

func (r *runner) run() {
	r.err = r.load("")
	if r.err != nil {
		return
	}
	r.host.metrics.rooms.Inc()
	defer r.host.metrics.rooms.Dec()
	defer r.noteCommit(nil) // the next load starts from what is stored
	defer r.recoverPanic()
	r.serve()
}

// recoverPanic ends a room that has panicked. Its peers reconnect, which loads it from the store.
func (r *runner) recoverPanic() {
	if cause := recover(); cause != nil {
		r.host.metrics.faults.WithLabelValues("panic").Inc()
		r.log.Error().Str("panic", fmt.Sprint(cause)).Bytes("stack", debug.Stack()).Msg("room panicked, and will reload")
		r.err = failWith(ErrUnavailable, words.RoomReloading)
		if r.table.commits.writing { // it must not land after the next load
			if err := <-r.committed; err == nil {
				r.table.committed()
			} else if leavesInDoubt(err) {
				r.table.leaveUnanswered()
			}
		}
		r.table.abandon(Bye(wire.ByeUnavailable, words.RoomReloading))
	}
}

// load makes the table from the store. A readOnly message starts it refusing lasting changes.
func (r *runner) load(readOnly string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
		if _, worded := errors.AsType[*hostError](err); err != nil && !worded {
			r.log.Error().Err(err).Msg("could not load the room")
			err = failWith(ErrUnavailable, words.RoomNotLoaded)
		}
	}()
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	if err := r.take(ctx); err != nil {
		return err
	}
	contents, err := r.host.store.Load(ctx, r.lease())
	if err != nil {
		return r.host.stored(err)
	}
	r.lastUsed = time.Now()
	t, err := openTable(contents, setup{
		now: r.lastUsed, random: unguessable(), limits: r.host.limits, features: r.host.features, newWorld: r.host.newWorld,
		log: r.log, metrics: r.host.metrics, readOnly: readOnly, cells: r.cellNames(ctx, contents.Records),
		chapters:  r.host.store.History(r.id),
		stopwatch: func() time.Duration { return time.Since(r.host.opened) },
		// Rooms tick together, because waking a thread costs more than most ticks do.
		phase: r.lastUsed.Sub(r.host.opened) % (slowTicksPerSnapshot * tickLength),
	})
	if err == nil {
		r.table = t
	}
	return err
}

func (r *runner) serve() {
	timer := time.NewTimer(unloadDelay)
	defer timer.Stop()
	armed := time.Now().Add(unloadDelay)
	for r.err == nil {
		r.startCommit()
		if !r.table.isEmpty() {
			r.lastUsed = r.table.now
		} else if r.table.now.Sub(r.lastUsed) >= unloadDelay {
			err := r.flush()
			if err == nil {
				r.table.abandon(Bye(wire.ByeUnavailable, words.Restarting))
				r.sweepAssets()
				r.rest()
				return
			}
			r.lastUsed = r.table.now // it stays loaded until it has been written
			r.finishCommit(err)
			continue
		}
		// A timer that fires early does no harm, so heartbeats need not move it.
		if wake := earliest(r.table.wake(), r.lastUsed.Add(unloadDelay)); wake.Before(armed) || armed.IsZero() {
			timer.Reset(time.Until(wake))
			armed = wake
		}
		due := armed
		ticking := due.Sub(r.table.now) <= slowTicksPerSnapshot*tickLength
		r.inbox.expectVisit(ticking)
		select {
		case <-r.inbox.bell:
			r.attend(due, ticking)
		case <-timer.C:
			armed = time.Time{}
			r.attend(due, ticking)
		case err := <-r.committed:
			r.finishCommit(err)
		case <-r.leaseEnded:
			r.giveUp(store.ErrLeaseLost)
		case <-r.host.stopping.Done():
			r.shutDown()
		}
	}
}

// attend brings the room up to date, and empties the inbox before the next step, which may be slow.
func (r *runner) attend(due time.Time, ticking bool) {
	current := false
	for range len(r.inbox.messages) {
		switch m := <-r.inbox.messages; {
		case current:
			r.deliver(m)
		case ticking && m.isPatient():
			r.table.hear(m)
		default:
			// An intent does not wait for the step that a busy room has put off until its snapshot.
			if now := time.Now(); m.request != nil && now.Before(due) && r.table.room.Busy() {
				r.table.setClock(now)
				r.table.publish()
			} else {
				r.advance(due)
			}
			current = true
			r.deliver(m)
		}
	}
	if !current {
		r.advance(due)
	}
}

// advance is told when the room should have woken at the latest.
func (r *runner) advance(due time.Time) {
	began := time.Now()
	r.host.monitor.noteWake(due, began)
	r.table.excuseSilence(due, began)
	r.table.slowed = r.host.monitor.overloaded(began)
	stepped := r.table.advance(began)
	if stepped {
		r.host.metrics.ticks.Observe(time.Since(began).Seconds())
	}
}

func (r *runner) deliver(m message) {
	switch {
	case r.err != nil:
	case m.call != nil:
		r.lastUsed = r.table.now
		m.call(r.table)
	default:
		r.table.receive(m)
	}
}

func (r *runner) startCommit() {
	change := r.table.nextCommit()
	if change != nil {
		lease := r.lease()
		go func() {
			ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
			defer cancel()
			began := time.Now()
			err := r.host.commit(ctx, lease, *change)
			r.host.metrics.commits.Observe(time.Since(began).Seconds())
			r.committed <- err
		}()
	}
}

func (r *runner) finishCommit(err error) {
	switch {
	case err == nil:
		r.noteCommit(nil)
		r.table.committed()
	case errors.Is(err, store.ErrNotFound):
		r.deleted()
	case leavesInDoubt(err):
		r.giveUp(err)
	default:
		r.noteCommit(err)
		r.host.metrics.faults.WithLabelValues("commit").Inc()
		if r.table.referee.ReadOnly == "" {
			r.log.Error().Err(err).Msg("could not write the room; it refuses changes until it can")
		}
		why := cannotWrite(err)
		carriesOn := r.table.commitFailed(why)
		if !carriesOn {
			r.table.abandon(wire.NewBye(wire.ByeUnavailable, why))
			r.err = r.load(why)
		}
	}
}

func (r *runner) deleted() {
	r.err = failWith(ErrNotFound, words.NoSuchRoom)
	r.table.abandon(Bye(wire.ByeNotFound, words.RoomDeleted))
}

// noteCommit keeps the host's account of the rooms that cannot be written.
func (r *runner) noteCommit(err error) {
	if r.failing || err != nil {
		r.failing = err != nil
		r.host.unwritten.set(r, err)
	}
}

// flush writes all that is unwritten, bodies in motion included. An error is that of a commit
// which has not been finished.
func (r *runner) flush() error {
	for range 2 { // the commit in flight, then the rest
		r.table.commits.hurry()
		r.startCommit()
		if !r.table.commits.writing {
			break
		}
		if err := <-r.committed; err != nil {
			return err
		}
		r.finishCommit(nil)
	}
	return nil
}

// shutDown writes the room for a host that is closing, and sends its peers away.
func (r *runner) shutDown() {
	err := r.flush()
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		r.log.Error().Err(err).Msg("could not write the room before stopping")
		r.host.unwritten.set(r, err)
		r.failing = false // so that it stays in the host's account for good
	}
	if err == nil && r.table.isEmpty() {
		r.rest()
	}
	if leavesInDoubt(err) {
		r.giveUp(err)
	} else {
		r.table.abandon(Bye(wire.ByeUnavailable, words.Restarting))
	}
	r.err = failWith(ErrUnavailable, words.Restarting)
}

// rest starts the time towards the room's expiry. If that cannot be written, the time starts later.
func (r *runner) rest() {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	_ = r.host.store.Rest(ctx, r.lease())
}

// earliest returns the earlier of two times, of which the zero time is never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}
