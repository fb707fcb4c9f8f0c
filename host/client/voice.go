package client

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

const (
	samplesPerSecond = 48_000
	// recallPause is the wait after an attempt to bring voice back has failed.
	recallPause = 2 * time.Second
)

// ErrNoVoice means that the client has not joined voice, or that voice is reconnecting.
var ErrNoVoice = errors.New("voice is not connected")

var errLinkLost = errors.New("the connection was lost")

// VoiceOptions say how a client takes part in voice.
type VoiceOptions struct {
	// ToTeam sends speech to the player's team alone.
	ToTeam bool
	// Silent shows the others that this player only listens.
	Silent bool
	// Hear gets each packet of the others' speech, one at a time. It must not block. It may be nil.
	Hear func(Speech)
}

// Speech is one Opus packet of another player's.
type Speech struct {
	Player string
	// Seq and Time are RTP's, and tell of loss and of pauses. Time counts samples, at 48 kHz.
	Seq  uint16
	Time uint32
	Opus []byte
}

// voice is guarded by the client's lock, but for turn.
type voice struct {
	// turn is held through each step that takes a round trip.
	turn sync.Mutex

	wanted *VoiceOptions
	call   *link.Call
	// keeping says that a goroutine brings the call back whenever it ends.
	keeping bool
	offers  uint64
	answer  wire.Call
	// sources caches whom each source names.
	sources map[uint32]string

	seq  uint16
	time uint32
	// due is when the sound that has been sent will have been played.
	due time.Time
}

// JoinVoice joins voice, or changes the options, and returns once sound can flow. Voice then comes back
// by itself after a lost connection, until LeaveVoice or until an owner switches it off. A refusal is a
// *RefusedError.
func (c *Client) JoinVoice(ctx context.Context, options VoiceOptions) error {
	c.voice.turn.Lock()
	defer c.voice.turn.Unlock()
	if err := c.connectVoice(ctx, &options); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.voice.keeping {
		c.voice.keeping = true
		go c.keepVoice()
	}
	return nil
}

// LeaveVoice stops hearing and being heard.
func (c *Client) LeaveVoice(ctx context.Context) error {
	c.voice.turn.Lock()
	defer c.voice.turn.Unlock()
	c.mu.Lock()
	c.voice.wanted = nil
	c.notify()
	c.mu.Unlock()
	c.hangUp()
	_, err := c.Do(ctx, Intent{"type": "voice", "on": false})
	return err
}

// Speak sends one Opus packet, which plays for a length of time. Send each when it is due. level is how
// far its sound is below full scale, from 0 to 127 dB, by which the host finds the loudest speakers.
func (c *Client) Speak(opus []byte, length time.Duration, level uint8) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	v, now := &c.voice, time.Now()
	if v.call == nil {
		return ErrNoVoice
	}
	samples := func(d time.Duration) uint32 { return uint32(d.Microseconds() * samplesPerSecond / 1e6) }
	if pause := now.Sub(v.due); v.due.IsZero() {
		v.due = now
	} else if pause > 5*length {
		v.time, v.due = v.time+samples(pause), now
	}
	v.call.Send(0, link.Sound{Seq: v.seq, Time: v.time, Level: level, Payload: opus})
	v.seq, v.time, v.due = v.seq+1, v.time+samples(length), v.due.Add(length)
	return nil
}

// connectVoice is called with the turn held.
func (c *Client) connectVoice(ctx context.Context, options *VoiceOptions) error {
	intent := Intent{"type": "voice", "on": true, "silent": options.Silent}
	if options.ToTeam {
		intent["to"] = "team"
	}
	if _, err := c.Do(ctx, intent); err != nil {
		return err
	}
	c.mu.Lock()
	c.voice.wanted = options
	call := c.voice.call
	c.mu.Unlock()
	if call != nil {
		select {
		case <-call.Ended():
			c.hangUp()
		default:
			return nil
		}
	}
	var over link.Link
	call, err := link.DialCall(ctx, func(offer string) (answer string, err error) {
		over, answer, err = c.exchange(ctx, offer)
		return answer, err
	}, c.hear)
	if err != nil {
		return err
	}
	c.mu.Lock()
	current := c.link == over
	if current {
		c.voice.call = call
		c.notify()
	}
	c.mu.Unlock()
	if !current {
		call.Close()
		return errLinkLost
	}
	return nil
}

func (c *Client) exchange(ctx context.Context, offer string) (over link.Link, sdp string, err error) {
	c.mu.Lock()
	c.voice.offers++
	seq := c.voice.offers
	if c.requests.open {
		over = c.link
	}
	c.transmit(wire.Request{Type: wire.TypeCall, Seq: seq, SDP: offer})
	c.mu.Unlock()
	var answer wire.Call
	err = c.wait(ctx, func() bool {
		answer = c.voice.answer
		return answer.Seq == seq || over == nil || c.link != over
	})
	switch {
	case err != nil:
		return nil, "", err
	case answer.Seq != seq:
		return nil, "", errLinkLost
	case answer.SDP == "":
		return nil, "", &RefusedError{Result{Reason: answer.Reason, Message: answer.Message}}
	}
	return over, answer.SDP, nil
}

func (c *Client) callAnswered(answer *wire.Call) error {
	c.voice.answer = *answer
	return nil
}

// hangUp must be called without the lock, which the call's last packets may wait for.
func (c *Client) hangUp() {
	c.mu.Lock()
	call := c.voice.call
	c.voice.call, c.voice.sources = nil, nil
	c.mu.Unlock()
	if call != nil {
		call.Close()
	}
}

// keepVoice lasts as long as the client.
func (c *Client) keepVoice() {
	defer c.hangUp()
	ctx := context.Background()
	for {
		var call *link.Call
		if c.wait(ctx, func() bool { call = c.voice.call; return c.voice.wanted != nil && c.state == Connected }) != nil {
			return
		}
		if call != nil {
			<-call.Ended()
		}
		if c.recall(ctx) != nil {
			select {
			case <-time.After(recallPause):
			case <-c.done:
				return
			}
		}
	}
}

func (c *Client) recall(ctx context.Context) error {
	c.voice.turn.Lock()
	defer c.voice.turn.Unlock()
	wanted := locked(c, func() *VoiceOptions { return c.voice.wanted })
	if wanted == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	err := c.connectVoice(ctx, wanted)
	if refusal, ok := errors.AsType[*RefusedError](err); ok && refusal.Reason == "forbidden" {
		c.hangUp()
		c.mu.Lock()
		defer c.mu.Unlock()
		c.voice.wanted = nil
	}
	return err
}

func (c *Client) hear(s link.Sound) {
	c.mu.Lock()
	v := &c.voice
	if v.sources[s.Source] == "" {
		v.sources = map[uint32]string{}
		for _, record := range mirror.Records[scene.Voice](c.replica, "voices") {
			v.sources[record.Source] = record.ID
		}
	}
	player, wanted := v.sources[s.Source], v.wanted
	c.mu.Unlock()
	if player != "" && wanted != nil && wanted.Hear != nil {
		wanted.Hear(Speech{Player: player, Seq: s.Seq, Time: s.Time, Opus: s.Payload})
	}
}
