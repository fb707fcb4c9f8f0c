package host

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// mostSeeks is how many of a peer's looks at the past may wait.
	mostSeeks = 8
	// After a seek, a peer's next waits for seekRest times as long as that took, and for leastSeekRest. So
	// a peer gets a fifth of one core at most.
	seekRest      = 4
	leastSeekRest = 20 * time.Millisecond
)

// lookout is all that reading the past for a peer needs of its table. Making one is the only work that
// falls to the room's goroutine.
type lookout struct {
	history *history.History
	reader  string
	owner   bool
	blind   bool
	log     zerolog.Logger
	// recorder is for the room's goroutine alone.
	recorder *history.Recorder
}

// lookoutFor returns nil for a peer that has parted.
func (t *table) lookoutFor(p *peer) *lookout {
	if p.table != t {
		return nil
	}
	player := t.room.Player(p.player)
	return &lookout{t.history(), player.Reader(), player.Role == scene.RoleOwner, player.Blindfolded, t.log, t.commits.recorder}
}

func (t *table) history() *history.History {
	return t.commits.recorder.History(t.chapters, intents.Kinds(t.features))
}

// answer returns the message for a request of the type past.
func (l *lookout) answer(ctx context.Context, request *wire.Request) []byte {
	if !request.Seek.Valid() {
		return refusedSeek(request.Seq, intents.Refuse(intents.Invalid, words.BadSeek))
	}
	if l.blind {
		return refusedSeek(request.Seq, intents.Refuse(intents.Forbidden, words.Blindfolded))
	}
	seek := *request.Seek
	seek.Shuffles = seek.Shuffles && l.owner
	past, err := l.history.Seek(ctx, l.reader, seek)
	if err != nil {
		return refusedSeek(request.Seq, noPast(err, l.log))
	}
	return wire.Encode(wire.PastAnswer{Type: wire.TypePast, Seq: request.Seq, Past: &past})
}

func refusedSeek(seq uint64, no *intents.Refusal) []byte {
	return wire.Encode(wire.PastAnswer{Type: wire.TypePast, Seq: seq, Reason: string(no.Reason), Message: no.Message, Key: no.Key, Values: no.Values})
}

// provide gives a rewind its table. It reads nothing for someone whom the referee will refuse.
func (l *lookout) provide(ctx context.Context, in intents.Intent) {
	to, rewinds := in.Rewinds()
	if !rewinds || !l.owner {
		return
	}
	table, disturbed, err := l.history.ForRewind(ctx, to)
	in.Provide(&intents.Found{Table: table, Refusal: noPast(err, l.log), Disturbed: func(key room.Key) bool {
		return disturbed[key] || l.recorder.DisturbedAfter(key, to) // someone may have drawn while it was read
	}})
}

// noPast words an error of package history, and logs one that a player can do nothing about.
func noPast(err error, log zerolog.Logger) *intents.Refusal {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, history.ErrNone):
		return intents.Refuse(intents.NotFound, words.NoHistory)
	case errors.Is(err, history.ErrEarly):
		return intents.Refuse(intents.Invalid, words.BeforeHistory)
	case errors.Is(err, history.ErrLate):
		return intents.Refuse(intents.Invalid, words.AfterHistory)
	case errors.Is(err, history.ErrReplayed):
		return intents.Refuse(intents.Invalid, words.InReplay)
	case !errors.Is(err, context.Canceled):
		log.Error().Err(err).Msg("could not read the room's history")
	}
	return intents.Refuse(intents.Unavailable, words.HistoryUnreadable)
}

// readingPast runs work once one of the host's places for that is free, and returns how long it took then.
// Work is run even if its context ends first, and must then fail.
func (h *Host) readingPast(ctx context.Context, work func(context.Context)) time.Duration {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	select {
	case h.pastReaders <- struct{}{}:
		defer func() { <-h.pastReaders }()
	case <-ctx.Done():
	}
	began := time.Now()
	work(ctx)
	return time.Since(began)
}

// seeker reads the past for one peer, off the room's goroutine.
type seeker struct {
	runner *runner
	peer   *peer
	// waiting is nil until the peer first asks, and so most peers have no goroutine for this.
	waiting chan *wire.Request
	stop    context.CancelFunc
	running sync.WaitGroup
}

func (s *seeker) lookout(ctx context.Context) (l *lookout) {
	if ran := s.runner.call(ctx, func(t *table) { l = t.lookoutFor(s.peer) }); !ran {
		return nil
	}
	return l
}

// ask is for the peer's reader, which must not wait.
func (s *seeker) ask(ctx context.Context, request *wire.Request) {
	if s.waiting == nil {
		var life context.Context
		life, s.stop = context.WithCancel(ctx)
		s.waiting = make(chan *wire.Request, mostSeeks)
		s.running.Go(func() { s.serve(life) })
	}
	select {
	case s.waiting <- request:
	default:
		s.peer.send(refusedSeek(request.Seq, intents.Refuse(intents.Limit, words.TooManySeeks(mostSeeks))))
	}
}

func (s *seeker) serve(ctx context.Context) {
	for {
		var request *wire.Request
		select {
		case request = <-s.waiting:
		case <-ctx.Done():
			return
		}
		l := s.lookout(ctx)
		if l == nil {
			return
		}
		var answer []byte
		took := s.runner.host.readingPast(ctx, func(ctx context.Context) { answer = l.answer(ctx, request) })
		// Through the outbox, since it may show changes that are not yet stored.
		s.runner.post(ctx, message{call: func(t *table) { t.sendTo(s.peer, answer) }})
		select {
		case <-time.After(max(seekRest*took, leastSeekRest)):
		case <-ctx.Done():
		}
	}
}

func (t *table) sendTo(p *peer, data []byte) {
	if p.table == t {
		t.queue(parcel{peer: p, data: data})
	}
}

// prepare reads the table of a rewind. The peer's reader waits for that, which keeps its intents in order.
func (s *seeker) prepare(ctx context.Context, in intents.Intent) {
	if _, rewinds := in.Rewinds(); !rewinds {
		return
	}
	if l := s.lookout(ctx); l != nil && l.owner {
		s.runner.host.readingPast(ctx, func(ctx context.Context) { l.provide(ctx, in) })
	}
}

func (s *seeker) close() {
	if s.stop != nil {
		s.stop()
		s.running.Wait()
	}
}
