package bot

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/files/slips"
)

const (
	packetLength = 20 * time.Millisecond
	// speechLevel is that of an ordinary voice, in dB below full scale.
	speechLevel = 30
)

// silentPacket is 20 ms of silence in Opus.
var silentPacket = []byte{0xf8, 0xff, 0xfe}

// ears count the packets that the bot has had from each player.
type ears struct {
	mu      sync.Mutex
	packets map[string]int
}

func (e *ears) hear(s client.Speech) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.packets[s.Player]++
}

// heard answers with the counts, and starts them anew.
func (e *ears) heard() any {
	e.mu.Lock()
	defer e.mu.Unlock()
	packets := e.packets
	e.packets = map[string]int{}
	return struct {
		OK      bool           `json:"ok"`
		Packets map[string]int `json:"packets"`
	}{true, packets}
}

type voice struct {
	header
	On     *bool  `json:"on"`
	To     string `json:"to"`
	Silent bool   `json:"silent"`
}

func (v *voice) read(line []byte) error {
	switch err := slips.Decode(line, v); {
	case err != nil:
		return err
	case v.On == nil:
		return errors.New("voice needs on: true or false")
	case v.To != "" && v.To != "all" && v.To != "team":
		return errors.New("speech goes to all or to team")
	}
	return nil
}

func (v *voice) run(ctx context.Context, c *client.Client, e *ears) error {
	if !*v.On {
		return c.LeaveVoice(ctx)
	}
	return c.JoinVoice(ctx, client.VoiceOptions{ToTeam: v.To == "team", Silent: v.Silent, Hear: e.hear})
}

type speak struct {
	header
	Seconds float64 `json:"seconds"`
}

func (s *speak) read(line []byte) error {
	if err := slips.Decode(line, s); err != nil {
		return err
	}
	if s.Seconds <= 0 || s.Seconds > maxSeconds {
		return fmt.Errorf("speech takes over 0 and up to %d seconds", maxSeconds)
	}
	return nil
}

func (s *speak) run(ctx context.Context, c *client.Client) error {
	began := time.Now()
	for due := time.Duration(0); due.Seconds() < s.Seconds; {
		if err := c.Speak(silentPacket, packetLength, speechLevel); err != nil {
			return err
		}
		due += packetLength
		select {
		case <-time.After(time.Until(began.Add(due))):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
