package client_test

import (
	"errors"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/hosttest"
)

// talker is a client in voice, with the words that it has heard.
type talker struct {
	*client.Client
	t     *testing.T
	words chan string
}

func talk(t *testing.T, link string, options client.Options) *talker {
	t.Helper()
	c, err := client.Join(t.Context(), link, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	p := &talker{c, t, make(chan string, 10_000)}
	if err := c.JoinVoice(t.Context(), client.VoiceOptions{Hear: func(s client.Speech) { p.words <- string(s.Opus) }}); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *talker) does(intent client.Intent) {
	p.t.Helper()
	if _, err := p.Do(p.t.Context(), intent); err != nil {
		p.t.Fatal(err)
	}
}

// tells repeats a word until the listener has it, and reports whether they heard "secret" before it.
func (p *talker) tells(listener *talker, word string) (leaked bool) {
	p.t.Helper()
	for giveUp := time.After(30 * time.Second); ; {
		_ = p.Speak([]byte(word), 20*time.Millisecond, 30) // voice may be reconnecting
		select {
		case heard := <-listener.words:
			if leaked = leaked || heard == "secret"; heard == word {
				return leaked
			}
		case <-time.After(20 * time.Millisecond):
		case <-giveUp:
			p.t.Fatalf("%q never came", word)
		}
	}
}

// speaksInVain says "secret" in a call that carries another's words. It then falls silent for a while, since
// the host judges a packet by the rules that hold when it arrives, and tells nobody that it has dropped one.
func (p *talker) speaksInVain(other *talker) {
	p.t.Helper()
	for range 5 {
		_ = p.Speak([]byte("secret"), 20*time.Millisecond, 30)
		other.tells(p, time.Now().String())
	}
	time.Sleep(500 * time.Millisecond)
}

func TestVoice(t *testing.T) {
	link, ownerLink := hosttest.OwnedRoom(t, `{"entities": []}`)
	owner := talk(t, ownerLink, client.Options{Name: "Owner"})
	guest := talk(t, link, client.Options{Name: "Guest", Transport: "websocket"})

	t.Run("it stays through a reset", func(*testing.T) {
		owner.does(client.Intent{"type": "reset"})
		guest.tells(owner, "hello")
	})
	t.Run("a spectator listens, and speaks once an owner allows it", func(t *testing.T) {
		watcher := talk(t, link, client.Options{Name: "Watcher", Spectate: true})
		watcher.speaksInVain(guest)
		owner.does(client.Intent{"type": "configureVoice", "spectators": true})
		if watcher.tells(owner, "at last") {
			t.Error("the spectator was heard before")
		}
	})
	t.Run("a flood ends only the flooder's call, which comes back", func(*testing.T) {
		for n := 0; !errors.Is(guest.Speak([]byte("noise"), 0, 0), client.ErrNoVoice); n++ {
			if n == 5_000_000 {
				t.Fatal("the flood went on")
			}
		}
		if len(owner.words) > 1000 {
			t.Errorf("%d packets of the flood were forwarded", len(owner.words))
		}
		owner.tells(guest, "welcome back")
	})
	t.Run("a mute outlasts leaving and coming back", func(t *testing.T) {
		owner.does(client.Intent{"type": "mute", "player": guest.Me().ID, "on": true})
		if err := guest.Leave(t.Context()); err != nil {
			t.Fatal(err)
		}
		back := talk(t, link, client.Options{Name: "Guest", Token: guest.Token()})
		back.speaksInVain(owner)
		owner.does(client.Intent{"type": "mute", "player": back.Me().ID, "on": false})
		if back.tells(owner, "sorry") {
			t.Error("the muted player was heard")
		}
	})
	t.Run("nobody joins while it is off", func(t *testing.T) {
		owner.does(client.Intent{"type": "configureVoice", "on": false})
		refusal, _ := errors.AsType[*client.RefusedError](owner.JoinVoice(t.Context(), client.VoiceOptions{}))
		if refusal == nil || refusal.Reason != "forbidden" {
			t.Errorf("the answer is %v", refusal)
		}
	})
}
