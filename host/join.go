package host

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"golang.org/x/time/rate"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

// messagesPerIntent relates the limit on all of a peer's messages, poses included, to that on its intents.
const messagesPerIntent = 8

const pointerStream = 0

// Join seats a peer that has said hello, and serves it until its connection ends. It tells the
// peer why it is turned away, and closes the link.
func (h *Host) Join(ctx context.Context, id string, hello wire.Hello, l link.HostSide) error {
	defer l.Close()
	p := &peer{link: l}
	r, err := h.enter(ctx, id, hello, p)
	if err != nil {
		l.CloseWith(wire.Encode(ByeFor(err)))
		return err
	}
	peers := h.metrics.peers.WithLabelValues(l.Transport())
	peers.Inc()
	defer peers.Dec()
	h.peers.Add(1)
	defer h.peers.Add(-1)

	calls := &caller{link: l, peer: p, room: r}
	defer calls.hangUp()
	err = h.read(ctx, l, p, r, calls)
	bye, _ := errors.AsType[*wire.Bye](err)
	if bye != nil {
		l.CloseWith(wire.Encode(bye))
	}
	r.post(context.WithoutCancel(ctx), message{peer: p, gone: true})
	if bye == nil {
		return nil
	}
	return bye
}

func (h *Host) enter(ctx context.Context, id string, hello wire.Hello, p *peer) (*runner, error) {
	return h.visitByLink(ctx, id, func(t *table) { t.join(p, hello) })
}

// read decodes a peer's messages, off the room's goroutine, until the link or the room ends. A
// peer that floods waits here, and slows nobody else.
func (h *Host) read(ctx context.Context, l link.HostSide, p *peer, r *runner, calls *caller) error {
	flood := perSecond(h.limits.IntentsPerSecond * messagesPerIntent)
	l.Shortcut(func(datagram []byte) bool {
		m, err := decode(link.Message{Data: datagram, Datagram: true}, h.limits)
		m.peer = p
		return err == nil && r.inbox.isRoomy() && flood.Allow() && r.inbox.offer(m)
	})
	past := &seeker{runner: r, peer: p}
	defer past.close()
	for {
		received, err := l.Receive(ctx)
		if errors.Is(err, link.ErrMalformed) {
			return link.MalformedBye(err)
		}
		if err != nil {
			return err
		}
		m, err := decode(received, h.limits, h.features...)
		if err != nil {
			return link.MalformedBye(err)
		}
		m.peer = p
		if err := flood.Wait(ctx); err != nil {
			return nil
		}
		switch {
		case m.request != nil && m.request.Type == wire.TypeCall:
			calls.answer(ctx, m.request)
			continue
		case m.request != nil && m.request.Type == wire.TypePast:
			past.ask(ctx, m.request)
			continue
		}
		past.prepare(ctx, m.intent)
		if posted := r.post(ctx, m); !posted {
			return nil
		}
	}
}

func perSecond(n int) *rate.Limiter {
	if n == 0 {
		return rate.NewLimiter(rate.Inf, 0)
	}
	return rate.NewLimiter(rate.Limit(n), n)
}

// message is one entry of a room's inbox.
type message struct {
	peer *peer
	// One of these is set.
	input   *wire.Input
	request *wire.Request
	gone    bool
	call    func(*table)

	intent intents.Intent
	digest string // of the request that holds the intent
}

// isPatient reports that nobody can see the message's effect before the next snapshot. That holds for
// acknowledgements and pointers, which are most of what a room gets.
func (m message) isPatient() bool {
	return m.input != nil && !m.input.Ping && !slices.ContainsFunc(m.input.Poses, func(p wire.StreamPose) bool { return p.Stream != pointerStream })
}

func decode(received link.Message, limits Limits, features ...intents.Feature) (message, error) {
	if received.Datagram {
		m := message{input: new(wire.Input)}
		return m, wire.DecodeInput(received.Data, m.input)
	}
	m := message{request: new(wire.Request)}
	if err := json.Unmarshal(received.Data, m.request); err != nil {
		return m, err
	}
	switch {
	case m.request.Type == "":
		return m, errors.New("it has no type")
	case m.request.Type == wire.TypeIntent && m.request.Seq == 0:
		return m, errors.New("an intent needs a seq above 0")
	case m.request.Type == wire.TypeIntent:
		m.intent, m.digest = intents.Parse(m.request.Intent, limits.PerRoom, features...), digestRequest(m.request)
	}
	return m, nil
}
