package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

func at(x float64) scene.Pose { return scene.Pose{Position: scene.Vec3{x}, Rotation: scene.Quat{3: 1}} }

// pass moves synctest's clock on, which takes no real time.
func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func reason(err error) string {
	if refused, ok := errors.AsType[*RefusedError](err); ok {
		return refused.Reason
	}
	if dismissed, ok := errors.AsType[*DismissedError](err); ok {
		return dismissed.Reason
	}
	return fmt.Sprint(err)
}

func TestLinksNeitherTheHostNorPhysics(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "baize/internal/net/link") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	for _, banned := range []string{"baize/host\n", "baize/room\n", "baize/intents", "baize/internal/physics", "baize/internal/store", "wazero"} {
		if strings.Contains(string(out), banned) {
			t.Errorf("the SDK imports %q", banned)
		}
	}
}

// The TypeScript SDK is held to the same links. One with no socket is refused.
func TestParseLink(t *testing.T) {
	var links []struct{ Name, Link, Socket, Owner string }
	data, err := os.ReadFile("testdata/links.json")
	if err := errors.Join(err, json.Unmarshal(data, &links)); err != nil {
		t.Fatal(err)
	}
	for _, c := range links {
		t.Run(c.Name, func(t *testing.T) {
			socket, owner, err := parseLink(c.Link)
			if socket != c.Socket || owner != c.Owner || (err != nil) != (c.Socket == "") {
				t.Errorf("got %q, %q and %v, want %q and %q", socket, owner, err, c.Socket, c.Owner)
			}
		})
	}
}

func FuzzParseLink(f *testing.F) {
	f.Add("https://host/games/r/abc/#owner=k")
	f.Fuzz(func(t *testing.T, roomLink string) {
		if socket, _, err := parseLink(roomLink); err == nil && (!strings.HasPrefix(socket, "ws") || !strings.HasSuffix(socket, "/socket")) {
			t.Errorf("got %q", socket)
		}
	})
}

func TestConnection(t *testing.T) {
	for name, play := range map[string]func(*testing.T, script){
		"unanswered intents are sent again under their numbers": func(t *testing.T, s script) {
			answered, lost := s.roll("answered"), s.roll("lost")
			s.first.say(`{"type": "result", "seq": 1, "result": {"ok": true}}`).Close()
			second := <-s.dials
			s.roll("offline")
			var sent []string
			for _, r := range drain(second.say(`{"type": "welcome", "player": "me", "seq": 2}`, state).requests) {
				sent = append(sent, fmt.Sprint(r.Type, r.Seq, string(r.Intent)))
			}
			second.say(`{"type": "result", "seq": 2, "result": {"ok": false, "reason": "held"}}`)
			want := []string{"ready0", `intent2{"id":"lost","type":"roll"}`, `intent3{"id":"offline","type":"roll"}`}
			if second.hello.Token != "secret" || !slices.Equal(sent, want) || <-answered != nil || reason(<-lost) != "held" {
				t.Errorf("said %+v, and sent %v", second.hello, sent)
			}
		},
		"an expired player joins anew, and their intents are not repeated": func(t *testing.T, s script) {
			lost := s.roll("lost")
			s.first.Close()
			(<-s.dials).say(`{"type": "bye", "reason": "expired"}`)
			third := (<-s.dials).say(`{"type": "welcome", "player": "new"}`, state)
			if third.hello.Token != "" || len(third.requests) != 1 || reason(<-lost) != "unavailable" {
				t.Errorf("said %+v, and sent %v", third.hello, drain(third.requests))
			}
		},
		"a bye without retry ends the client": func(t *testing.T, s script) {
			waiting := s.roll("die")
			s.first.say(`{"type": "bye", "reason": "kicked"}`)
			if <-s.Done(); reason(<-waiting) != "kicked" || reason(s.Err()) != "kicked" {
				t.Errorf("ended with %v", s.Err())
			}
		},
		"pauses grow to 5 s, and never end the client": func(t *testing.T, s script) {
			var pauses []time.Duration
			for l := s.first; len(pauses) < 12; {
				l.say(`{"type": "bye", "reason": "unavailable", "retry": true}`)
				start := time.Now()
				l = <-s.dials
				pauses = append(pauses, time.Since(start))
			}
			if pauses[0] > 200*time.Millisecond || pauses[11] < 2500*time.Millisecond || slices.Max(pauses) > 5*time.Second {
				t.Errorf("paused for %v", pauses)
			}
		},
		"5 s of silence is a lost connection": func(t *testing.T, s script) {
			locked(s.Client, func() bool { s.first.mute = true; return true })
			start := time.Now()
			if <-s.dials; time.Since(start) < 5*time.Second || time.Since(start) > 6500*time.Millisecond {
				t.Errorf("dialled after %v", time.Since(start))
			}
		},
		"an unreadable update is mended by reconnecting": func(t *testing.T, s script) {
			s.first.say(`{"type": "update", "entities": [{"id": "box", "parent": "box", "h": 9}]}`)
			(<-s.dials).say(welcome, state)
			if box, _ := s.Entity("box"); box.Parent != "" || s.Stats().State != Connected {
				t.Errorf("the client is %s, with %+v", s.Stats().State, box)
			}
		},
		"leaving between connections waits for the next": func(t *testing.T, s script) {
			s.first.Close()
			second := <-s.dials
			left := later(func() error { return s.Leave(t.Context()) })
			sent := drain(second.say(welcome, state).requests)
			second.say(`{"type": "bye", "reason": "left"}`)
			if err := <-left; err != nil || sent[len(sent)-1].Type != wire.TypeLeave {
				t.Errorf("got %v after sending %v", err, sent)
			}
		},
		"an intent past the host's limit is refused unsent": func(t *testing.T, s script) {
			if got := reason(<-s.roll(strings.Repeat("x", 100))); got != "limit" || len(s.first.requests) != 1 {
				t.Errorf("got %s after sending %v", got, drain(s.first.requests))
			}
		},
	} {
		t.Run(name, func(t *testing.T) { scripted(t, play) })
	}
}

func TestDatagrams(t *testing.T) {
	posesSent := func(l *scriptedLink) (xs []float64) {
		for _, in := range drain(l.inputs) {
			for _, p := range in.Poses {
				xs = append(xs, p.Position[0])
			}
		}
		return xs
	}
	for name, play := range map[string]func(*testing.T, script){
		"an idle client sends one ping a second": func(t *testing.T, s script) {
			pass(59500 * time.Millisecond)
			if n := len(s.first.inputs); n != 60 {
				t.Errorf("sent %d datagrams in a minute", n)
			}
		},
		"poses go at 60 Hz, and the last is repeated": func(t *testing.T, s script) {
			for x := range 250 {
				if err := s.Carry("pawn", at(float64(x))); err != nil {
					t.Fatal(err)
				}
				pass(4 * time.Millisecond)
			}
			pass(time.Minute)
			xs := posesSent(s.first)
			if last := slices.Index(xs, 249); last < 58 || last > 61 || len(xs)-last != sends {
				t.Errorf("sent %v", xs)
			}
		},
		"a pose never outlives its hold": func(t *testing.T, s script) {
			_ = s.Carry("pawn", at(1))
			s.first.say(`{"type": "update", "entities": [{"id": "pawn", "stream": 8}]}`)
			drain(s.first.inputs)
			if pass(time.Second); len(posesSent(s.first)) > 0 {
				t.Error("the old hold's pose went under the new one's stream")
			}
		},
		"only a good pose of a held entity is taken": func(t *testing.T, s script) {
			if !errors.Is(s.Carry("box", at(1)), ErrNotHeld) || !errors.Is(s.Carry("pawn", at(math.NaN())), ErrBadPose) {
				t.Error("a pose was taken")
			}
		},
		"a snapshot is applied and acknowledged within 35 ms": func(t *testing.T, s script) {
			stream := feed.NewStream(1 << 20)
			stream.Move(2, feed.Motion{Pose: at(4), Resting: true})
			stream.Flush(2, func(data []byte) bool {
				s.first.down <- link.Message{Data: slices.Clone(data), Datagram: true}
				return true
			})
			pass(35 * time.Millisecond)
			inputs := drain(s.first.inputs)
			stream.Ack(inputs[len(inputs)-1].Ack, 4)
			if box, _ := s.Entity("box"); stream.Pending() || math.Abs(box.World.Position[0]-4) > 0.002 {
				t.Errorf("the box is at %v, after %+v", box.World.Position, inputs)
			}
		},
	} {
		t.Run(name, func(t *testing.T) { scripted(t, play) })
	}
}
