package service_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// A made-up feature: notes that a player sticks on a piece, for some seats. It shows all that a
// feature needs, and that it needs no change to room, intents or host.

type sticker struct {
	ID    string       `json:"id"`
	On    room.Key     `json:"on"`
	Text  string       `json:"text"`
	Seats []scene.Seat `json:"seats"`
	// Falls is when it takes its piece off the table, in Unix milliseconds.
	Falls int64 `json:"falls,omitempty"`
}

type stickerView struct {
	ID     string `json:"id"`
	Entity string `json:"entity"`
	Text   string `json:"text"`
}

var stickers = &room.Kind[sticker]{
	Name: "sticker", Field: "stickers", Undone: true, Most: 3, Plural: "stickers",
	Pieces: func(s *sticker) []*room.Key { return []*room.Key{&s.On} },
	Project: func(v room.Viewer, s *sticker) (string, any) {
		if !slices.Contains(s.Seats, v.Seat()) {
			return "", nil
		}
		return s.ID, stickerView{s.ID, v.PieceID(s.On), s.Text}
	},
}

type stick struct {
	intents.Header
	ID    string       `json:"id"`
	Text  string       `json:"text"`
	Seats []scene.Seat `json:"seats"`
	Fuse  int64        `json:"fuse"`
}

func (in *stick) Apply(a *intents.Act) *intents.Refusal {
	piece, no := a.Piece(in.ID)
	if no != nil {
		return no
	}
	s := sticker{ID: a.Room().NewID(), On: piece.Key(), Text: in.Text, Seats: in.Seats}
	if in.Fuse > 0 {
		s.Falls = a.Room().Now + in.Fuse
	}
	stickers.Put(a.Room(), 0, &s)
	a.Result().ID = s.ID
	return nil
}

var noRolling = words.Plain(words.NewBook("stickers."), "no-rolling", "Rolling would shake the stickers off.")

var stickerFeature = intents.Feature{
	Name:    "The glue",
	Kinds:   []room.AnyKind{stickers},
	Intents: map[string]intents.Type{"stick": intents.Play[stick]("edit")},
	Start: func(r *room.Room) intents.Hooks {
		burning := func() *sticker {
			for _, s := range stickers.All(r) {
				if s.Falls != 0 {
					return s
				}
			}
			return &sticker{}
		}
		return intents.Hooks{
			Forbid: func(_ *intents.Act, intent string) *intents.Refusal {
				if intent == "roll" {
					return intents.Refuse(intents.Forbidden, noRolling)
				}
				return nil
			},
			Hear: func(_ *intents.Act, e room.Event) *intents.Refusal {
				for key, s := range stickers.All(r) {
					if _, flipped := e.What.(room.Flipped); flipped && s.On == e.Piece {
						turned := *s
						turned.Text = strings.ToUpper(s.Text)
						stickers.Put(r, key, &turned)
					}
				}
				return nil
			},
			Due: func() int64 { return burning().Falls },
			Wake: func(a *intents.Act) *intents.Refusal {
				return a.Do(fmt.Appendf(nil, `{"type": "delete", "id": %q}`, r.At(burning().On).ID))
			},
		}
	},
}

const stickerTable = `{
	"entities": [{"id": "box", "prefab": "block", "bodyType": "kinematic", "position": [0, 0.5, 0]}],
	"zones": [{"id": "den", "kind": "hidden", "position": [8, 2, 0], "size": [4, 4, 4], "seats": ["red"]}]}`

const hello = `{"type": "stick", "id": "box", "text": "hello", "seats": ["red", "blue"]}`

func TestAFeature(t *testing.T) {
	for name, play := range map[string]func(*night){
		"its record reaches its audience alone": func(n *night) {
			n.red.does(hello)
			n.expect("box:hello", "box:hello", "")
			if strings.Contains(n.white.received.String(), "hello") {
				n.Fatal("the owner was sent the sticker")
			}
		},
		"it is hidden with its piece, and comes back with it": func(n *night) {
			n.red.does(hello)
			n.red.does(`{"type": "set", "id": "box", "position": [8, 0.5, 0]}`)
			n.expect("box:hello", "", "")
			n.red.does(`{"type": "set", "id": "box", "position": [0, 0.5, 0]}`)
			n.expect("box:hello", "box:hello", "")
		},
		"it is undone and redone, by those who see it": func(n *night) {
			n.red.does(hello)
			n.white.refused(intents.NotFound, `{"type": "undo"}`)
			n.red.does(`{"type": "undo"}`)
			n.expect("", "", "")
			n.red.does(`{"type": "redo"}`)
			n.expect("box:hello", "box:hello", "")
		},
		"it is deleted with its piece, and undo brings both back": func(n *night) {
			n.red.does(hello)
			n.blue.does(`{"type": "delete", "id": "box"}`)
			n.expect("", "", "")
			n.blue.does(`{"type": "undo"}`)
			n.expect("box:hello", "box:hello", "")
		},
		"it is stored, and can be undone after a restart": func(n *night) {
			n.red.does(hello)
			n.restart(stickerFeature)
			n.expect("box:hello", "box:hello", "")
			n.red.does(`{"type": "undo"}`)
			n.expect("", "", "")
		},
		"it is saved, loaded, and put back by a reset": func(n *night) {
			n.red.does(hello)
			saved, err := n.host.Save(n.Context(), n.room.ID, n.room.OwnerToken)
			n.must(err)
			data, err := json.Marshal(saved)
			n.must(err)
			n.create(string(data))
			n.expect("box:hello", "box:hello", "")
			n.red.does(`{"type": "stick", "id": "box", "text": "later", "seats": ["red"]}`)
			n.white.does(`{"type": "reset"}`)
			n.expect("box:hello", "box:hello", "")
		},
		"switched off, its rooms still open": func(n *night) {
			n.red.does(hello)
			off := stickerFeature
			off.Off = true
			n.restart(off)
			n.expect("box:hello", "box:hello", "")
			n.red.refused(intents.Invalid, hello)
		},
		"its limit and its permission hold": func(n *night) {
			for range 3 {
				n.red.does(hello)
			}
			n.red.refused(intents.Limit, hello)
			n.white.does(`{"type": "configure", "denied": ["edit"]}`)
			n.red.refused(intents.Forbidden, hello)
		},
		"it forbids an intent, also in a batch": func(n *night) {
			n.red.refused(intents.Forbidden, `{"type": "batch", "intents": [{"type": "roll", "id": "box"}]}`)
		},
		"it hears events": func(n *night) {
			n.red.does(hello)
			n.blue.does(`{"type": "flip", "id": "box"}`)
			n.expect("box:HELLO", "box:HELLO", "")
		},
		"it is woken, and the gate does not hold it back": func(n *night) {
			n.red.does(`{"type": "batch", "intents": [
				{"type": "stick", "id": "box", "text": "tick", "seats": ["red"], "fuse": 50}, {"type": "lock", "id": "box", "on": true}]}`)
			for n.blue.replica.Entity("box") != nil {
				n.blue.next()
			}
			n.expect("", "", "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := &night{T: t, dir: t.TempDir()}
			n.open(stickerFeature)
			n.create(stickerTable)
			play(n)
		})
	}
}

// night is a host with one room and three players, of whom white is the owner.
type night struct {
	*testing.T
	dir              string
	host             *host.Host
	room             host.Created
	red, blue, white *guest
}

func (n *night) must(err error) {
	n.Helper()
	if err != nil {
		n.Fatal(err)
	}
}

func (n *night) open(feature intents.Feature) {
	h, err := host.Open(n.Context(), host.Options{DataDir: n.dir, Features: []intents.Feature{feature}})
	n.must(err)
	n.host = h
	n.Cleanup(func() {
		if n.host == h {
			n.must(h.Close(context.Background()))
		}
	})
}

func (n *night) create(text string) {
	s, err := scene.Parse([]byte(text))
	n.must(err)
	n.room, err = n.host.Create(n.Context(), s)
	n.must(err)
	n.red, n.blue = n.join(wire.Hello{Seat: "red"}), n.join(wire.Hello{Seat: "blue"})
	n.white = n.join(wire.Hello{Seat: "white", OwnerToken: n.room.OwnerToken})
}

func (n *night) restart(feature intents.Feature) {
	n.must(n.host.Close(n.Context()))
	n.open(feature)
	for _, g := range []**guest{&n.red, &n.blue, &n.white} {
		*g = n.join(wire.Hello{Token: (*g).welcome.Token})
	}
}

func (n *night) expect(red, blue, white string) {
	n.Helper()
	for g, want := range map[*guest]string{n.red: red, n.blue: blue, n.white: white} {
		g.sync()
		var got []string
		for _, s := range mirror.Records[stickerView](g.replica, "stickers") {
			got = append(got, s.Entity+":"+s.Text)
		}
		if strings.Join(got, " ") != want {
			n.Fatalf("%s has the stickers %q, want %q", g.replica.Player(g.welcome.Player).Seat, got, want)
		}
	}
}

// guest is both ends of a peer's link.
type guest struct {
	n        *night
	up, down chan []byte
	closed   chan struct{}
	once     sync.Once

	welcome  wire.Welcome
	replica  *mirror.Replica
	received strings.Builder
}

func (n *night) join(hello wire.Hello) *guest {
	g := &guest{n: n, up: make(chan []byte, 16), down: make(chan []byte, 1024), closed: make(chan struct{}), replica: mirror.New()}
	h, id := n.host, n.room.ID
	go func() { _ = h.Join(context.Background(), id, hello, g) }() // a refusal shows as a missing welcome
	n.must(json.Unmarshal(g.await(wire.TypeWelcome), &g.welcome))
	g.await(wire.TypeUpdate)
	return g
}

func (g *guest) Send(message []byte) error  { g.down <- message; return nil }
func (g *guest) SendDatagram([]byte) bool   { return true }
func (g *guest) Shortcut(func([]byte) bool) {}
func (g *guest) Transport() string          { return link.WebSocket }
func (g *guest) Close()                     { g.once.Do(func() { close(g.closed) }) }
func (g *guest) CloseWith([]byte)           { g.Close() }

func (g *guest) Receive(context.Context) (link.Message, error) {
	select {
	case data := <-g.up:
		return link.Message{Data: data}, nil
	case <-g.closed:
		return link.Message{}, io.EOF
	}
}

func (g *guest) next() (kind string, data []byte) {
	g.n.Helper()
	select {
	case data = <-g.down:
	case <-time.After(30 * time.Second):
		g.n.must(errors.New("the host says nothing"))
	}
	g.received.Write(data)
	var update wire.Update
	g.n.must(json.Unmarshal(data, &update))
	if update.Type == wire.TypeUpdate {
		g.n.must(g.replica.Apply(&update))
	}
	return update.Type, data
}

func (g *guest) await(want string) []byte {
	for {
		if kind, data := g.next(); kind == want {
			return data
		}
	}
}

func (g *guest) sync() {
	g.up <- []byte(`{"type": "barrier", "seq": 1}`)
	g.await(wire.TypeBarrier)
}

func (g *guest) ask(intent string) intents.Result {
	g.welcome.Seq++
	g.up <- fmt.Appendf(nil, `{"type": "intent", "seq": %d, "intent": %s}`, g.welcome.Seq, intent)
	var answer struct{ Result intents.Result }
	g.n.must(json.Unmarshal(g.await(wire.TypeResult), &answer))
	return answer.Result
}

func (g *guest) does(intent string) {
	g.n.Helper()
	if result := g.ask(intent); !result.OK {
		g.n.Fatalf("%s was refused: %v", intent, result.Refusal)
	}
}

func (g *guest) refused(reason intents.Reason, intent string) {
	g.n.Helper()
	if result := g.ask(intent); result.OK || result.Reason != reason {
		g.n.Fatalf("%s gave %+v, want %s", intent, result.Refusal, reason)
	}
}
