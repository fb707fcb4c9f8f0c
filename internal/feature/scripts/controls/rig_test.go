package controls_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const rigScene = `{
	"entities": [
		{"id": "box", "prefab": "block", "position": [0, 0.5, 0]},
		{"id": "ace", "prefab": "card", "face": "AS", "faceUp": false, "position": [3, 0.1, 0]}],
	"zones": [{"id": "den", "kind": "hidden", "position": [8, 2, 0], "size": [4, 4, 4], "seats": ["red"]}]}`

var rigLimits = intents.Limits{Peers: 8, Spectators: 8, Entities: 100, Contents: 100, IntentBytes: 1 << 16, MetadataBytes: 100}

// rig is a room with a Set, and four peers. White is an owner, and blue is in the team Hearts.
type rig struct {
	*testing.T
	*controls.Set
	room                   *room.Room
	referee                *intents.Referee
	red, blue, white, grey *peer
	// lasting is whether any write so far had to be stored.
	lasting bool
}

type peer struct {
	*rig
	id      string
	feed    *feed.Peer
	replica *mirror.Replica
	// received is all that the peer was sent, and latest the last update.
	received, latest string
}

func newRig(t *testing.T) *rig {
	g := &rig{T: t}
	s, err := scene.Parse([]byte(rigScene))
	g.must(err)
	g.room, _, err = room.New(s, roomtest.Seeded(1).Rand, controls.Kinds()...)
	g.must(err)
	g.referee = intents.NewReferee(g.room, rigLimits)
	g.Set = controls.New(g.room, controls.Options{
		Art: func(url string) string { return map[string]string{"http://art/logo": "logo-asset"}[url] },
	})
	join := func(who intents.Applicant) *peer {
		who.TokenHash = "token" + string(who.Seat)
		id, no := g.referee.Admit(who)
		if no != nil {
			t.Fatal(no)
		}
		p := &peer{rig: g, id: id, replica: mirror.New()}
		var first *wire.Update
		p.feed, first = feed.NewPeer(g.room, id, 1<<20)
		p.take(first)
		return p
	}
	g.red, g.blue = join(intents.Applicant{Seat: "red"}), join(intents.Applicant{Seat: "blue"})
	g.white, g.grey = join(intents.Applicant{Seat: "white", Owner: true}), join(intents.Applicant{Spectate: true})
	g.white.does(`{"type": "assignTeam", "player": "` + g.blue.id + `", "team": "Hearts"}`)
	g.white.does(`{"type": "assignTeam", "player": "` + g.red.id + `", "team": "Host"}`)
	g.lasting = false
	return g
}

func (g *rig) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

func (g *rig) equal(got, want any) {
	g.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		g.Fatalf("got %v, want %v", got, want)
	}
}

func (g *rig) screen() *controls.Surface { return g.On(controls.Place{}) }

func (g *rig) piece(id string) *controls.Surface {
	return g.On(controls.Place{Piece: g.room.Entity(id).Key()})
}

func (g *rig) xml(text string) {
	g.Helper()
	g.must(g.screen().SetXML(text))
	g.sync()
}

func (g *rig) attribute(id, name, value string) {
	g.Helper()
	found, err := g.screen().SetAttributes(id, controls.Attribute{Name: name, Value: value})
	g.must(err)
	g.equal(found, true)
	g.sync()
}

func (g *rig) sync() {
	g.Flush()
	g.room.Commit()
	g.room.Drain(func(c *room.Changes) {
		g.lasting = g.lasting || slices.ContainsFunc(c.Writes, room.Write.Lasting) || len(c.Journal) > 0
		for _, p := range []*peer{g.red, g.blue, g.white, g.grey} {
			p.take(p.feed.Update(c))
		}
	})
}

func (p *peer) take(update *wire.Update) {
	if p.latest = ""; update != nil {
		p.latest = string(roomtest.JSON(update))
		p.received += p.latest
		var decoded wire.Update
		p.must(json.Unmarshal([]byte(p.latest), &decoded))
		p.must(p.replica.Apply(&decoded))
	}
}

func (p *peer) does(intent string) intents.Result {
	p.Helper()
	result := p.referee.Apply(p.id, intents.Parse([]byte(intent), rigLimits))
	if !result.OK {
		p.Fatalf("%s was refused: %v", intent, result.Refusal)
	}
	p.sync()
	return result
}

func (p *peer) controls() []controls.Control {
	return mirror.Records[controls.Control](p.replica, "controls")
}

func (p *peer) widgets() []controls.Widget {
	return mirror.Records[controls.Widget](p.replica, "widgets")
}

// labels lists the peer's controls, each with its value if it has one.
func (p *peer) labels() string {
	var labels []string
	for _, c := range p.controls() {
		if c.Value != nil {
			c.Label += fmt.Sprint("=", c.Value)
		}
		labels = append(labels, c.Label)
	}
	slices.Sort(labels)
	return strings.Join(labels, " ")
}

// widget finds one by its text, or by its control's label.
func (p *peer) widget(text string) controls.Widget {
	p.Helper()
	for _, w := range p.widgets() {
		if controls.Plain(w.Text) == text || slices.ContainsFunc(p.controls(), func(c controls.Control) bool { return c.ID == w.ID && c.Label == text }) {
			return w
		}
	}
	p.Fatalf("there is no widget %q", text)
	return controls.Widget{}
}

func (p *peer) press(press controls.Press) string {
	return p.outcome(p.Press(p.room.Player(p.id), press))
}

func (p *peer) presses(text string) string { return p.press(controls.Press{ID: p.widget(text).ID}) }

func (p *peer) enters(text string, value controls.Entered) string {
	return p.outcome(p.Input(p.room.Player(p.id), controls.Entry{ID: p.widget(text).ID, Value: value}))
}

// outcome words the calls as "function(value)", or gives the reason for the refusal.
func (p *peer) outcome(calls []controls.Call, no *intents.Refusal) string {
	if p.sync(); no != nil {
		return string(no.Reason)
	}
	var all []string
	for _, call := range calls {
		name, _ := call.Handler.(string)
		all = append(all, fmt.Sprintf("%s%s%s(%s)", name, call.Target, call.Function, call.Value))
	}
	return strings.Join(all, " ")
}

func button(label string) controls.Button {
	b := controls.NewButton()
	b.Label, b.Handler = label, "on"+label
	return b
}

func run(t *testing.T, cases map[string]func(*rig)) {
	for name, play := range cases {
		t.Run(name, func(t *testing.T) {
			g := newRig(t)
			play(g)
			g.must(g.room.Validate())
		})
	}
}
