package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.Cleanup(pgtest.Exit)) }

const oneBlock = `{"entities": [{"id": "a", "prefab": "block", "position": [0, 0.5, 0]}]}`

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func openHost(t *testing.T, options Options) *Host {
	t.Helper()
	options.Log = zerolog.Nop()
	if options.DataDir == "" {
		options.DataDir = t.TempDir()
	}
	h := must(Open(t.Context(), options))(t)
	t.Cleanup(func() { _ = h.Close(context.Background()) })
	return h
}

// pipe is a link whose far end is the test.
type pipe struct {
	testing.TB
	up      chan link.Message
	down    chan []byte
	closed  chan struct{}
	once    sync.Once
	welcome wire.Welcome
	seq     uint64
}

func (p *pipe) Send(message []byte) error  { p.down <- message; return nil }
func (p *pipe) SendDatagram([]byte) bool   { return true }
func (p *pipe) Shortcut(func([]byte) bool) {}
func (p *pipe) Transport() string          { return link.WebSocket }
func (p *pipe) Close()                     { p.once.Do(func() { close(p.closed) }) }

func (p *pipe) CloseWith(bye []byte) {
	if bye != nil {
		p.down <- bye
	}
	p.Close()
}

func (p *pipe) Receive(context.Context) (link.Message, error) {
	select {
	case m := <-p.up:
		return m, nil
	case <-p.closed:
		return link.Message{}, link.ErrClosed
	}
}

func dial(t *testing.T, h *Host, id string, hello wire.Hello) *pipe {
	p := &pipe{TB: t, up: make(chan link.Message, 1000), down: make(chan []byte, 1000), closed: make(chan struct{})}
	go func() { _ = h.Join(context.Background(), id, hello, p) }()
	t.Cleanup(p.Close)
	return p
}

func enter(t *testing.T, h *Host, id string, hello wire.Hello) *pipe {
	t.Helper()
	p := dial(t, h, id, hello)
	p.await(wire.TypeWelcome, &p.welcome)
	p.seq = p.welcome.Seq
	return p
}

// await skips to the next message of a type.
func (p *pipe) await(kind string, into any) {
	p.Helper()
	for {
		select {
		case data := <-p.down:
			if bytes.HasPrefix(data, []byte(`{"type":"`+kind+`"`)) {
				must(0, json.Unmarshal(data, into))(p)
				return
			}
		case <-time.After(30 * time.Second):
			p.Fatalf("no %s came", kind)
		}
	}
}

func (p *pipe) ask(intent string) (result intents.Result) {
	p.Helper()
	p.seq++
	p.up <- link.Message{Data: roomtest.JSON(wire.Request{Type: wire.TypeIntent, Seq: p.seq, Intent: []byte(intent)})}
	var answer wire.Result
	p.await(wire.TypeResult, &answer)
	must(0, json.Unmarshal(answer.Result, &result))(p)
	return result
}

func (p *pipe) does(intent string) intents.Result {
	p.Helper()
	result := p.ask(intent)
	if !result.OK {
		p.Fatalf("%s was refused: %v", intent, result.Refusal)
	}
	return result
}

func (p *pipe) expectBye(reason string) {
	p.Helper()
	var bye wire.Bye
	p.await(wire.TypeBye, &bye)
	if bye.Reason != reason || bye.Message == "" || (reason == wire.ByeForbidden && bye.Key == "") {
		p.Fatalf("the bye is %+v, want %s", bye, reason)
	}
}

func TestSeatsHandsAndDeckOrderOutliveARestart(t *testing.T) {
	dir := t.TempDir()
	h := openHost(t, Options{DataDir: dir})
	made := must(h.Create(t.Context(), &scene.Scene{Entities: []scene.Entity{roomtest.Deck("deck", strings.Fields("AS 2S 3S 4S 5S 6S")...)}}))(t)
	red := enter(t, h, made.ID, wire.Hello{Name: "red", Seat: "red"})
	red.does(`{"type": "shuffle", "id": "deck"}`)
	drawn := red.does(`{"type": "draw", "id": "deck", "count": 2}`)
	secrets := func(h *Host) (all string) {
		for _, e := range must(h.Save(t.Context(), made.ID, made.OwnerToken))(t).Entities {
			all += string(roomtest.JSON([]any{e.ID, e.Hand, e.Face, e.Contents}))
		}
		return all
	}
	before := secrets(h)
	must(0, h.Close(t.Context()))(t)
	red.expectBye(wire.ByeUnavailable)

	h = openHost(t, Options{DataDir: dir})
	dial(t, h, made.ID, wire.Hello{Seat: "red"}).expectBye(wire.ByeSeat)
	back := enter(t, h, made.ID, wire.Hello{Token: red.welcome.Token})
	back.seq--
	if again := back.does(`{"type": "draw", "id": "deck", "count": 2}`); back.welcome.Player != red.welcome.Player || !slices.Equal(again.IDs, drawn.IDs) {
		t.Fatalf("%s sent the draw again and got %v; want %s and %v", back.welcome.Player, again.IDs, red.welcome.Player, drawn.IDs)
	}
	if after := secrets(h); after != before {
		t.Fatalf("the cards are\n%s, want\n%s", after, before)
	}
	for _, name := range must(filepath.Glob(filepath.Join(dir, "*")))(t) {
		data, _ := os.ReadFile(name)
		for _, secret := range []string{made.ID, made.OwnerToken, red.welcome.Token} {
			if bytes.Contains(data, []byte(secret)) {
				t.Errorf("%s holds a link or a token in the clear", name)
			}
		}
	}
}

// spherePanic is an engine that panics on a sphere.
type spherePanic struct{ room.Physics }

func (e spherePanic) Put(id rigid.ID, body rigid.Body) error {
	if body.Colliders[0].Form == rigid.Sphere {
		panic("a sphere")
	}
	return e.Physics.Put(id, body)
}

func TestAPanicReloadsItsRoomAndLeavesTheOthersAlone(t *testing.T) {
	h := openHost(t, Options{})
	h.newWorld = func() (room.Physics, error) {
		world, err := roomtest.NewWorld()
		return spherePanic{world}, err
	}
	broken, beside := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t), must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	victim, neighbour := enter(t, h, broken.ID, wire.Hello{}), enter(t, h, beside.ID, wire.Hello{})
	victim.does(`{"type": "set", "id": "a", "label": "kept"}`)
	if result := victim.ask(`{"type": "spawn", "prefab": "ball"}`); result.OK || result.Reason != intents.Unavailable {
		t.Fatalf("the intent that broke the room got %v", result)
	}
	victim.expectBye(wire.ByeUnavailable)
	neighbour.does(`{"type": "grab", "id": "a"}`)

	h.loadedDone(broken.ID)
	enter(t, h, broken.ID, wire.Hello{Token: victim.welcome.Token}).does(`{"type": "grab", "id": "a"}`)
	if saved := must(h.Save(t.Context(), broken.ID, broken.OwnerToken))(t); len(saved.Entities) != 1 || saved.Entities[0].Label != "kept" {
		t.Fatalf("the room reloaded as %s", roomtest.JSON(saved))
	}
}

// loadedDone waits until a room that is stopping has stopped.
func (h *Host) loadedDone(id string) {
	if r := h.loaded(hashed(id)); r != nil {
		<-r.done
	}
}

func TestAFailedWriteNeverSaysOK(t *testing.T) {
	h := openHost(t, Options{})
	var full atomic.Bool
	h.commit = func(ctx context.Context, lease store.Lease, change store.Change) error {
		if full.Load() {
			return store.ErrDiskFull
		}
		return h.store.Commit(ctx, lease, change)
	}
	made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	p := enter(t, h, made.ID, wire.Hello{})
	full.Store(true)
	if result := p.ask(`{"type": "delete", "id": "a"}`); result.OK || !strings.Contains(result.Message, "disk is full") {
		t.Fatalf("the result is %v", result)
	}
	enter(t, h, made.ID, wire.Hello{Token: p.welcome.Token}).does(`{"type": "ping", "position": [0, 0, 0]}`)
}

func TestWhyAPeerIsSentAway(t *testing.T) {
	h := openHost(t, Options{})
	made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	dial(t, h, "nowhere", wire.Hello{}).expectBye(wire.ByeNotFound)
	dial(t, h, made.ID, wire.Hello{OwnerToken: "guess"}).expectBye(wire.ByeForbidden)
	dial(t, h, made.ID, wire.Hello{Token: "guess"}).expectBye(wire.ByeExpired)

	owner := enter(t, h, made.ID, wire.Hello{OwnerToken: made.OwnerToken})
	for _, garbage := range []link.Message{{Data: []byte("{")}, {Data: []byte(`{"type": "intent"}`)}, {Data: []byte{0xff, 0xff}, Datagram: true}} {
		p := enter(t, h, made.ID, wire.Hello{Spectate: true})
		p.up <- garbage
		p.expectBye(wire.ByeMalformed)
	}
	first := enter(t, h, made.ID, wire.Hello{})
	second := enter(t, h, made.ID, wire.Hello{Token: first.welcome.Token})
	first.expectBye(wire.ByeReplaced)
	owner.does(`{"type": "kick", "player": "` + second.welcome.Player + `"}`)
	second.expectBye(wire.ByeKicked)

	if err := h.Delete(t.Context(), made.ID, "guess"); !errors.Is(err, ErrForbidden) {
		t.Fatalf("deleting without the token gave %v", err)
	}
	must(0, h.Delete(t.Context(), made.ID, made.OwnerToken))(t)
	owner.expectBye(wire.ByeNotFound)
	if _, err := h.Info(t.Context(), made.ID, ""); !errors.Is(err, ErrNotFound) {
		t.Fatalf("a deleted room gave %v", err)
	}
}

func TestNamedSaves(t *testing.T) {
	h, ctx := openHost(t, Options{}), t.Context()
	made := must(h.Create(ctx, sceneOf(t, oneBlock)))(t)
	p := enter(t, h, made.ID, wire.Hello{})
	must(0, h.SaveAs(ctx, made.ID, made.OwnerToken, "Before"))(t)
	p.does(`{"type": "delete", "id": "a"}`)
	if saved := must(h.Saved(ctx, made.ID, made.OwnerToken, "Before"))(t); len(saved.Entities) != 1 {
		t.Fatalf("the save is %s", roomtest.JSON(saved))
	}
	var update wire.Update
	p.await(wire.TypeUpdate, &update)
	if len(update.Log) != 1 || !strings.Contains(update.Log[0].Text, "opened a save") {
		t.Fatalf("opening a save was announced as %v", update.Log)
	}
	must(0, h.DeleteSave(ctx, made.ID, made.OwnerToken, "Before"))(t)
	if _, err := h.Saved(ctx, made.ID, made.OwnerToken, "Before"); !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), "Before") {
		t.Fatalf("a deleted save gave %v", err)
	}
}

func TestAStrayByteInMetadataLeavesTheRestOfASaveAlone(t *testing.T) {
	h, ctx := openHost(t, Options{}), t.Context()
	start := sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "label": "Café"}]}`)
	start.Entities[0].Metadata = map[string]json.RawMessage{"note": []byte("\"\xff\"")}
	made := must(h.Create(ctx, start))(t)
	must(0, h.SaveAs(ctx, made.ID, made.OwnerToken, "Kept"))(t)
	if label := must(h.Saved(ctx, made.ID, made.OwnerToken, "Kept"))(t).Entities[0].Label; label != "Café" {
		t.Errorf("the label came back as %q", label)
	}
}

func TestAnUnusedRoomExpiresAndOneInUseDoesNot(t *testing.T) {
	h := openHost(t, Options{Expiry: time.Second})
	used := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	p := enter(t, h, used.ID, wire.Hello{})
	unused := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	poll := time.NewTicker(50 * time.Millisecond)
	defer poll.Stop()
	for range poll.C {
		p.does(`{"type": "ping", "position": [0, 0, 0]}`)
		if _, err := h.Saves(t.Context(), unused.ID, unused.OwnerToken); errors.Is(err, ErrNotFound) {
			break
		}
	}
	p.does(`{"type": "delete", "id": "a"}`)
}

func TestARoomWithAnIdlePlayerAtAStopIsNotExpiredAtTheStart(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	h := openHost(t, Options{DataDir: dir})
	idle, empty := must(h.Create(ctx, sceneOf(t, oneBlock)))(t), must(h.Create(ctx, sceneOf(t, oneBlock)))(t)
	enter(t, h, idle.ID, wire.Hello{})
	must(h.Info(ctx, empty.ID, ""))(t)
	must(0, h.Close(ctx))(t)
	stopped := time.Now().Add(time.Millisecond)

	h = openHost(t, Options{DataDir: dir})
	must(0, h.deleteUnused(stopped))(t)
	must(h.Saves(ctx, idle.ID, idle.OwnerToken))(t)
	if _, err := h.Saves(ctx, empty.ID, empty.OwnerToken); !errors.Is(err, ErrNotFound) {
		t.Errorf("the room that nobody was in gives %v", err)
	}
}

func FuzzMessage(f *testing.F) {
	f.Add([]byte(`{"type": "intent", "seq": 1, "intent": {"type": "grab", "id": "a"}}`), false)
	f.Add([]byte(`{"type": "barrier", "seq": 1, "settle": true}`), false)
	f.Add([]byte(`{"type": "leave"}`), false)
	f.Add(wire.AppendInput(nil, &wire.Input{Seq: 9, Markers: 1, Poses: []wire.StreamPose{{Stream: 4, Pose: scene.Identity().Pose}}}), true)
	f.Fuzz(func(t *testing.T, data []byte, datagram bool) {
		m, err := decode(link.Message{Data: data, Datagram: datagram}, DefaultLimits())
		if err != nil {
			return
		}
		w := newSim(t, 1, sceneOf(t, oneBlock))
		sender, other := w.seat("red"), w.seat("blue")
		sender.does(`{"type": "grab", "id": "a"}`)
		m.peer = sender.conn.peer
		sender.cut()
		w.table.receive(m)
		w.settle()
		other.expectInSync()
	})
}
