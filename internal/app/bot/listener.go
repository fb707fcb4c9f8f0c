package bot

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/rs/zerolog"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

// mostKept is how many events a wait can look back on.
const mostKept = 10_000

// listener takes in a client's events, on the one goroutine that prints. So the events that an intent
// causes at once are printed before its result.
type listener struct {
	client   *client.Client
	out      *json.Encoder
	log      zerolog.Logger
	streamed map[scene.GameEventKind]bool

	// joined is false during the events that only tell what was there before.
	joined bool
	// kept are the events that no wait has passed, oldest first. Missed counts those that did not fit.
	kept   []event
	missed int
}

// next takes in one event, which it may have to wait for.
func (l *listener) next(ctx context.Context) error {
	e, err := l.client.Next(ctx)
	if err != nil {
		return err
	}
	told := eventOf(e)
	if l.joined {
		if len(l.kept) == mostKept {
			l.kept, l.missed = l.kept[1:], l.missed+1
		}
		l.kept = append(l.kept, told)
	}
	switch e.State {
	case client.Connected:
		l.joined = true
		l.log.Info().Str("transport", l.client.Stats().Transport).Msg("in sync")
	case client.Reconnecting:
		l.log.Warn().Err(e.Cause).Msg("reconnecting")
	}
	if !l.streamed[told.Kind] {
		return nil
	}
	return l.out.Encode(map[string]event{"event": told})
}

// during takes in events until an action has ended and none is waiting. With an error, the action may
// still be running: a read cannot be interrupted, and must not keep a dismissed bot alive.
func (l *listener) during(ctx context.Context, action func()) error {
	acting, done := context.WithCancelCause(ctx)
	go func() {
		action()
		done(errActed)
	}()
	for {
		if err := l.next(acting); errors.Is(err, errActed) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

var errActed = errors.New("the action has ended")
