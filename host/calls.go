package host

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/relay"
	"github.com/baize/baize/internal/net/wire"
)

// Each offer costs a peer connection, so a peer gets this many at once, and then one in each interval.
const (
	callBurst    = 6
	callInterval = 2 * time.Second
)

// caller answers one peer's offers for voice, off the room's goroutine. Its calls end with its link.
type caller struct {
	link link.Link
	peer *peer
	room *runner

	offers  *rate.Limiter
	relay   *relay.Relay
	line    *relay.Line
	running sync.WaitGroup
}

// permitVoices tells the relay what the rules now allow. It waits for no commit (rule T3).
func (t *table) permitVoices() { t.relay.Allow(t.referee.Voices()) }

func (c *caller) answer(ctx context.Context, request *wire.Request) {
	reply := wire.Call{Type: wire.TypeCall, Seq: request.Seq}
	var reason intents.Reason
	reply.SDP, reason, reply.Message = c.connect(ctx, request.SDP)
	reply.Reason = string(reason)
	c.peer.send(wire.Encode(reply))
}

func (c *caller) connect(ctx context.Context, offer string) (answer string, no intents.Reason, why string) {
	if c.offers == nil {
		c.offers = rate.NewLimiter(rate.Every(callInterval), callBurst)
	}
	if !c.offers.Allow() {
		return "", intents.Limit, "You have tried to connect voice too often. Wait a moment."
	}
	c.hangUp()
	var player string
	present := c.room.call(ctx, func(t *table) {
		if c.peer.table != t {
			return
		}
		if t.relay == nil {
			t.relay = new(relay.Relay)
			t.permitVoices()
		}
		c.relay, player = t.relay, c.peer.player
	})
	answerer, can := c.link.(link.Answerer)
	switch {
	case !present || player == "" || !can:
		return "", intents.Unavailable, "This connection cannot have voice now."
	case !c.relay.Allows(player):
		return "", intents.Forbidden, "Join voice first, with the intent voice."
	}
	room, line := c.relay, relay.NewLine(player)
	call, answer, err := answerer.AnswerCall(offer, func(s link.Sound) { line.Speak(s, time.Now()) })
	if errors.Is(err, link.ErrMalformed) {
		return "", intents.Invalid, fmt.Sprintf("The host cannot take this call: %.200v.", err)
	} else if err != nil {
		c.room.log.Error().Err(err).Msg("could not answer a call")
		return "", intents.Unavailable, "The host could not set up voice. The server's log has the cause."
	}
	c.line = line
	room.Connect(line, call)
	c.running.Go(func() {
		select {
		case <-call.Ended():
			room.Drop(line)
		case <-line.Dropped():
		}
		call.Close()
	})
	return answer, "", ""
}

// hangUp returns once the peer's call, if it has one, is closed.
func (c *caller) hangUp() {
	if c.line != nil {
		c.relay.Drop(c.line)
		c.line = nil
	}
	c.running.Wait()
}
