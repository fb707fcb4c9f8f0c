// Package clocks runs the timers and chess clocks that lie on the table.
package clocks

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// usualSeconds is the time of a clock whose piece has no value.
	usualSeconds   = 300
	longestSeconds = 100 * 3600
	// checkpoint is how often the time that is left is written down, in milliseconds.
	checkpoint = 5000
)

var sides = map[string]int{"timer": 1, "chess-clock": 2}

// clock is made when a piece's clock is first used. While it runs, Left is as of the last checkpoint.
type clock struct {
	scene.Clock
	On room.Key `json:"on"`
	// checked is the time of that checkpoint. It is 0 for a clock that was loaded, which then stops:
	// nobody could play while the room was away.
	checked int64
}

var kind = &room.Kind[clock]{
	Name: "clock", Field: "clocks", Most: 100, Plural: words.Things("clocks"),
	Pieces: func(c *clock) []*room.Key { return []*room.Key{&c.On} },
	Check:  (*clock).check,
	Lasts: func(before, after *clock) bool {
		return before == nil || after == nil || before.shown() != after.shown()
	},
	Project: func(v room.Viewer, c *clock) (string, any) {
		view := c.shown()
		view.ID = v.PieceID(c.On)
		return view.ID, view
	},
}

// Feature returns the clocks.
func Feature() intents.Feature {
	return intents.Feature{
		Name:    "The clock",
		Kinds:   []room.AnyKind{kind},
		Intents: map[string]intents.Type{"clock": intents.Control[useClock]("move")},
		Start: func(r *room.Room) intents.Hooks {
			return intents.Hooks{Due: func() int64 { return due(r) }, Wake: wake}
		},
	}
}

func (c *clock) shown() scene.Clock {
	view := scene.Clock{Seconds: c.Seconds, Increment: c.Increment, Left: c.Left, Side: c.Side, Ends: c.Ends}
	if c.Ends != 0 {
		view.Left[c.Side] = 0
	}
	return view
}

func (c *clock) check() error {
	switch {
	case !(c.Seconds >= 1 && c.Seconds <= longestSeconds) || !(c.Increment >= 0 && c.Increment <= longestSeconds):
		return fmt.Errorf("a clock's time must be from a second to %d hours, and its increment at most that", longestSeconds/3600)
	case c.Side != 0 && c.Side != 1, min(c.Left[0], c.Left[1], c.Ends) < 0:
		return errors.New("a clock has the sides 0 and 1, and neither has less than no time")
	}
	return nil
}

func (c *clock) reset() {
	c.Left, c.Side, c.Ends = [2]int64{int64(c.Seconds * 1000), int64(c.Seconds * 1000)}, 0, 0
}

func (c *clock) start(now int64) { c.Ends, c.checked = now+c.Left[c.Side], now }

func (c *clock) stop(now int64) {
	if c.Ends != 0 && c.checked != 0 {
		c.Left[c.Side] = max(c.Ends-now, 0)
	}
	c.Ends = 0
}

func due(r *room.Room) (next int64) {
	if kind.Count(r) == 0 {
		return 0
	}
	for _, c := range kind.All(r) {
		if at := min(c.Ends, c.checked+checkpoint); c.Ends != 0 && (next == 0 || at < next) {
			next = at
		}
	}
	return next
}

func wake(a *intents.Act) *intents.Refusal {
	r := a.Room()
	for key, running := range kind.All(r) {
		if running.Ends == 0 {
			continue
		}
		c, piece := *running, r.At(running.On)
		c.stop(r.Now)
		switch {
		case c.checked == 0:
			r.Note(piece.SeenBy(), nil, stoodStill(piece.Name()))
		case c.Left[c.Side] > 0:
			c.start(r.Now)
		case sides[piece.Prefab] == 2:
			r.Note(piece.SeenBy(), nil, flagFell(sideNames[c.Side], piece.Name()))
		default:
			r.Note(piece.SeenBy(), nil, rang(piece.Name()))
		}
		kind.Put(r, key, &c)
	}
	return nil
}

// useClock works a timer or a chess clock, even a locked one.
type useClock struct {
	intents.Header
	ID string `json:"id"`
	// Do "press" ends the move of a chess clock's Side, and starts the other's time.
	Do   string `json:"do" ts:"oneof=start|pause|press|reset"`
	Side int    `json:"side,omitzero"`
	// Seconds and Increment are for a reset, which otherwise keeps them.
	Seconds   *float64 `json:"seconds,omitzero"`
	Increment *float64 `json:"increment,omitzero"`
}

func (in *useClock) Apply(a *intents.Act) *intents.Refusal {
	piece, no := a.LockedPiece(in.ID)
	if no != nil {
		return no
	}
	if sides[piece.Prefab] == 0 {
		return intents.Refuse(intents.Invalid, notAClock(piece.Name()))
	}
	r := a.Room()
	key, c := clockOf(r, piece)
	ran := c.Ends != 0
	c.stop(r.Now)
	spent := min(c.Left[0], c.Left[sides[piece.Prefab]-1]) == 0
	switch {
	case in.Do == "reset":
		c.Seconds, c.Increment = *cmp.Or(in.Seconds, &c.Seconds), *cmp.Or(in.Increment, &c.Increment)
		if no := intents.NotPossible(c.check()); no != nil {
			return no
		}
		c.reset()
		r.Note(piece.SeenBy(), a.Actor(), wasSet(piece.Name(), reading(c.Left[0])))
	case in.Do == "pause":
		if ran {
			r.Note(piece.SeenBy(), a.Actor(), paused(piece.Name(), reading(c.Left[c.Side])))
		}
	case in.Do != "start" && (in.Do != "press" || sides[piece.Prefab] != 2 || in.Side < 0 || in.Side > 1):
		return intents.Refuse(intents.Invalid, noSuchDeed)
	case spent && sides[piece.Prefab] == 2:
		return intents.Refuse(intents.Invalid, isSpent(piece.Name()))
	default:
		if spent {
			c.reset()
		}
		if in.Do == "press" && ran && in.Side == c.Side {
			c.Left[c.Side] += int64(c.Increment * 1000)
		}
		if in.Do == "press" {
			c.Side = 1 - in.Side
		}
		c.start(r.Now)
		if !ran {
			r.Note(piece.SeenBy(), a.Actor(), started(piece.Name()))
		}
	}
	kind.Put(r, key, &c)
	return nil
}

// clockOf returns a copy of a piece's clock, or 0 and one that is set to the piece's value.
func clockOf(r *room.Room, piece *room.Entity) (room.Key, clock) {
	for key, c := range kind.All(r) {
		if c.On == piece.Key() {
			return key, *c
		}
	}
	c := clock{On: piece.Key()}
	c.Seconds = min(max(*cmp.Or(piece.Value, new(float64(usualSeconds))), 1), longestSeconds)
	c.reset()
	return 0, c
}

func reading(milliseconds int64) string {
	seconds := (milliseconds + 999) / 1000
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

var (
	book      = words.NewBook("clocks.")
	sideNames = [2]words.Term{words.NewTerm("light", "side of a clock"), words.NewTerm("dark", "side of a clock")}

	started    = words.With1[words.Sentence](book, "started", "started {piece}.")
	paused     = words.With2[words.Sentence, string](book, "paused", "paused {piece} at {time}.")
	wasSet     = words.With2[words.Sentence, string](book, "set", "set {piece} to {time}.")
	rang       = words.With1[words.Sentence](book, "rang", "{piece} has run out.")
	flagFell   = words.With2[words.Term, words.Sentence](book, "flag-fell", "The {side} side of {piece} has run out of time.")
	stoodStill = words.With1[words.Sentence](book, "stood-still", "{piece} was paused while nobody could play.")

	notAClock  = words.With1[words.Sentence](book, "not-a-clock", "{piece} is neither a timer nor a chess clock.")
	isSpent    = words.With1[words.Sentence](book, "spent", "A side of {piece} has run out of time. Reset it to play again.")
	noSuchDeed = words.Plain(book, "no-such-deed", "A clock can start, pause or reset, and a chess clock can press its side 0 or 1.")
)
