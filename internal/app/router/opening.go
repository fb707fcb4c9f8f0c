package router

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
)

const (
	// lease is how long a port outlasts a server that has crashed.
	lease = time.Hour
	// A router forgets its ports when it restarts, so it is asked again long before the lease ends.
	longestPause, shortestPause = 5 * time.Minute, 5 * time.Second
)

var (
	errTaken      = errors.New("the port is taken")
	errUnanswered = errors.New("no answer came")
)

// State is how the last request ended.
type State struct {
	// Public is the router's address, if it forwards the TCP port.
	Public netip.Addr
	// Problem says why TCP or UDP is not forwarded, and what to do.
	Problem error
}

// request is a protocol, and the way by which it was asked for.
type request struct{ protocol, way string }

// Opening keeps one port open, for TCP and UDP.
type Opening struct {
	// Fixed.
	port     uint16
	log      zerolog.Logger
	discover func(context.Context) (netip.Addr, iter.Seq[gateway], error)
	closed   chan struct{}

	state atomic.Pointer[State]

	// Owned by whoever asks: Start, and then its goroutine.
	forwarded map[string]gateway // by protocol
	// unanswered are the requests that the router may have granted after Baize stopped waiting.
	unanswered map[request]gateway
}

// New returns an Opening that has asked for nothing yet.
func New(bound netip.AddrPort, log zerolog.Logger) *Opening {
	o := &Opening{port: bound.Port(), log: log, closed: make(chan struct{}), forwarded: map[string]gateway{}, unanswered: map[request]gateway{}}
	o.discover = func(ctx context.Context) (netip.Addr, iter.Seq[gateway], error) { return discover(ctx, bound.Addr()) }
	o.state.Store(&State{})
	return o
}

// State is safe for concurrent use.
func (o *Opening) State() State { return *o.state.Load() }

// Start returns once the router has been asked. It asks again from time to time, also after a failure,
// and gives the port back when ctx ends.
func (o *Opening) Start(ctx context.Context) {
	pause := o.ask(ctx)
	go func() {
		defer close(o.closed)
		for ctx.Err() == nil {
			select {
			case <-time.After(pause):
				pause = o.ask(ctx)
			case <-ctx.Done():
			}
		}
		o.giveBack(context.WithoutCancel(ctx))
	}()
}

func (o *Opening) giveBack(ctx context.Context) {
	warn := func(protocol string, err error) {
		if err != nil {
			o.log.Warn().Err(err).Msgf("The router may still forward %s port %d", protocol, o.port)
		}
	}
	for protocol, g := range o.forwarded {
		warn(protocol, g.release(ctx, protocol, o.port))
		delete(o.unanswered, request{protocol, g.String()})
	}
	for asked, g := range o.unanswered {
		warn(asked.protocol, g.retract(ctx, asked.protocol, o.port))
	}
}

// Closed is closed once the port has been given back.
func (o *Opening) Closed() <-chan struct{} { return o.closed }

// ask looks for the router anew, since it may have another address or port by now. It returns when to ask again.
func (o *Opening) ask(ctx context.Context) (pause time.Duration) {
	var now State
	pause = longestPause
	forward := func(g gateway, protocol string) error {
		granted, err := g.forward(ctx, protocol, o.port)
		switch {
		case errors.Is(err, errUnanswered):
			o.unanswered[request{protocol, g.String()}] = g
			return fmt.Errorf("the router did not answer in time for %s port %d by %s, though it may have opened it: Baize asks again, and gives the port back when it stops", protocol, o.port, g)
		case errors.Is(err, errTaken):
			return fmt.Errorf("the router has another use for %s port %d: choose another port with --listen, unless you have forwarded it here yourself", protocol, o.port)
		case err != nil:
			return fmt.Errorf("the router refused %s port %d by %s (%w): allow this machine to open ports in its settings, or forward the port there yourself", protocol, o.port, g, err)
		}
		o.forwarded[protocol], pause = g, min(pause, max(granted/2, shortestPause))
		return nil
	}
	router, gateways, err := o.discover(ctx)
	if err == nil {
		err = firstThat(ctx, router, gateways, func(g gateway, outside netip.Addr) error {
			if err := forward(g, "TCP"); err != nil {
				return err
			}
			now.Public = outside // TCP alone is enough to play
			return forward(g, "UDP")
		})
	}
	if now.Problem = err; ctx.Err() == nil {
		o.report(*o.state.Swap(&now), now)
	}
	return pause
}

// report logs only what has changed.
func (o *Opening) report(before, now State) {
	switch {
	case fmt.Sprint(before) == fmt.Sprint(now):
	case errors.Is(now.Problem, ErrNoNeed):
		o.log.Info().Msgf("--open-port does nothing: %v", now.Problem)
	case now.Problem != nil:
		o.log.Warn().Msgf("The port could not be opened: %v", now.Problem)
	case before.Public.IsValid() && before.Public != now.Public:
		o.log.Warn().Stringer("address", now.Public).Msg("The router has a new address, so friends need links that start with it")
	default:
		o.log.Info().Stringer("address", now.Public).Stringer("by", o.forwarded["TCP"]).Msgf("The router forwards port %d", o.port)
	}
}
