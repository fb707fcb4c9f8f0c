//go:build acceptance

package acceptance

import (
	"errors"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
)

func TestClusterMovesVoiceToAnotherNode(t *testing.T) {
	c := startCluster(t)
	link := "http://" + c.address + "/r/" + c.create().ID
	speaker, listener := c.join(link, "webrtc"), c.join(link, "websocket")
	var heard atomic.Value
	c.check(speaker.JoinVoice(t.Context(), client.VoiceOptions{}))
	c.check(listener.JoinVoice(t.Context(), client.VoiceOptions{Hear: func(s client.Speech) { heard.Store(string(s.Opus)) }}))
	tells := func(word string) {
		began := time.Now()
		c.until(20*time.Second, func() error {
			if err := speaker.Speak([]byte(word), 20*time.Millisecond, 30); err != nil || heard.Load() != word {
				return errors.Join(err, errors.New("the listener has not heard the speaker "+word))
			}
			return nil
		})
		t.Logf("%s, voice took %v", word, time.Since(began).Round(time.Millisecond))
	}
	tells("at first")
	drained := c.busiest()
	drained.end(syscall.SIGTERM)
	tells("after a drain")
	drained.start()
	c.busiest().end(syscall.SIGKILL)
	tells("after a crash")
}
