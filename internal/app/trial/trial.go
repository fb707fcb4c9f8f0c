// Package trial plays a table with no server, on a clock of its own. baize check starts a scene's scripts
// on one, and so do the scripts' tests.
package trial

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Setup is what a table is played with.
type Setup struct {
	Limits   intents.Limits
	Features []intents.Feature
	World    room.Physics
	Seed     uint64
	// Stopwatch may be nil, and a run then repeats exactly.
	Stopwatch func() time.Duration
}

// Table is a room and its referee. Nothing in it is stored.
type Table struct {
	Room    *room.Room
	Referee *intents.Referee
	// Log has every line so far, whoever may read it.
	Log []room.Line

	began int64
	ticks int64
}

// Open lays a table, which takes over the world. Its scripts start when the first player joins.
func Open(s *scene.Scene, setup Setup) (*Table, error) {
	r, _, err := room.New(s, rand.New(rand.NewPCG(setup.Seed, 1)), intents.Kinds(setup.Features)...)
	if err != nil {
		setup.World.Close()
		return nil, err
	}
	t := &Table{Room: r, began: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli()}
	r.Now = t.began
	r.Attach(setup.World)
	t.Referee = intents.NewReferee(r, setup.Limits, setup.Features...)
	t.Referee.Stopwatch = setup.Stopwatch
	t.Publish()
	return t, nil
}

// Close frees the world.
func (t *Table) Close() { t.Room.Close() }

// Join seats a player who is named after their seat, or with "" lets a spectator in, and returns their id.
func (t *Table) Join(seat scene.Seat, owner bool) (string, error) {
	id, no := t.Referee.Admit(intents.Applicant{Name: string(seat), Seat: seat, Spectate: seat == "", Owner: owner, TokenHash: t.Room.NewID()})
	if no != nil {
		return "", errors.New(no.Message)
	}
	t.Publish()
	return id, nil
}

// Apply carries out a player's intent, and what the features do in answer.
func (t *Table) Apply(player string, in intents.Intent) intents.Result {
	result := t.Referee.Apply(player, in)
	t.Publish()
	return result
}

// Publish lets the features answer what has been committed.
func (t *Table) Publish() {
	t.Referee.Publish(func(c *room.Changes) {
		for _, w := range c.Writes {
			if line, ok := w.After.(*room.Line); ok {
				t.Log = append(t.Log, *line)
			}
		}
	}, func() {})
}

// Run lets some time pass, and then has the features write what a host would store.
func (t *Table) Run(d time.Duration) error {
	for range d * rigid.TickRate / time.Second {
		t.ticks++
		t.Room.Now = t.began + t.ticks*1000/rigid.TickRate
		t.Referee.Wake()
		if t.Room.Busy() {
			if err := t.Room.Step(); err != nil {
				return err
			}
		}
		t.Publish()
	}
	t.Referee.BeforeStore()
	t.Publish()
	return nil
}
