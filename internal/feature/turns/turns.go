// Package turns passes the turn round the table (rule N3).
package turns

import (
	"errors"
	"fmt"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// The bounds of a turn's time, in seconds.
const shortestTurn, longestTurn = 1, 7 * 24 * 3600

type record struct {
	scene.Turns
	// timed is false for a record that was loaded. Its turn gets its whole time again, since nobody
	// could play while the room was away.
	timed bool
}

var kind = &room.Kind[record]{
	Name: "turns", Field: "turns", Most: 1, Plural: words.Things("set of turns"),
	Project: func(_ room.Viewer, t *record) (string, any) { return "", t.Turns },
	Check:   func(t *record) error { return check(t.Turns) },
}

// Passed is the event of a turn that has begun. From is "" for the first.
type Passed struct{ From, To scene.Seat }

// Feature returns the turns.
func Feature() intents.Feature {
	return intents.Feature{
		Name:  "The host",
		Kinds: []room.AnyKind{kind, entries},
		Intents: map[string]intents.Type{
			"turns":        intents.Govern[turns](),
			"endTurn":      intents.Control[endTurn](""),
			"reverseTurns": intents.Control[reverseTurns](""),
			"initiative":   intents.Control[initiative]("notes"),
			"fight":        intents.Control[fight](""),
		},
		Start: func(r *room.Room) intents.Hooks {
			return intents.Hooks{Forbid: forbid, Due: func() int64 { return due(r) }, Wake: wake}
		},
	}
}

func stored(r *room.Room) (room.Key, record) {
	if key, t := kind.One(r); t != nil {
		return key, *t
	}
	return 0, record{}
}

// Of returns a room's turns.
func Of(r *room.Room) scene.Turns {
	_, t := stored(r)
	return t.Turns
}

// Set replaces a room's turns. With no seat, the first in the order that has a player gets the turn.
func Set(a *intents.Act, t scene.Turns) *intents.Refusal {
	if no := intents.NotPossible(check(t)); no != nil {
		return no
	}
	r := a.Room()
	key, before := stored(r)
	if !t.On {
		t.Seat, t.Entry, t.Round, t.Reversed = "", nil, 0, false
	} else if t.Seat == "" {
		t.Seat, t.Entry, _ = after(r, t)
		t.Round = 1
	}
	began := t.Seat != "" && (t.Seat != before.Seat || t.Round != before.Round || t.Entry != before.Entry)
	if t.Seat == "" || t.Seconds == 0 {
		t.Ends = 0
	} else if began || t.Seconds != before.Seconds || !before.timed {
		t.Ends = r.Now + int64(t.Seconds*1000)
	}
	kind.Put(r, key, &record{t, true})
	if began {
		r.Note(room.Everyone, nil, turnBegan(whose(a, t)))
		r.Announce(Passed{before.Seat, t.Seat}, a.Actor().ID)
		r.Report(room.Readers{}, scene.GameEvent{Kind: scene.TurnBegan, Player: a.Actor().ID, Seat: t.Seat, Previous: before.Seat, Round: t.Round})
	}
	for p := range r.Players() {
		if waits(r, p) {
			a.EndHolds(p.ID)
		}
	}
	return nil
}

func check(t scene.Turns) error {
	for i, seat := range t.Order {
		if slices.Index(t.Order, seat) < i {
			return fmt.Errorf("the order has %.40q twice", seat)
		}
	}
	if t.Seconds != 0 && !(t.Seconds >= shortestTurn && t.Seconds <= longestTurn) {
		return errors.New("a turn takes from a second to a week, or with 0 any time")
	}
	if t.Seat != "" {
		return scene.CheckSeats(append(slices.Clip(t.Order), t.Seat)...)
	}
	return scene.CheckSeats(t.Order...)
}

// Circle returns the seats in the order in which the turn goes round.
func Circle(t scene.Turns) []scene.Seat {
	seats := slices.Clone(t.Order)
	if len(seats) == 0 {
		all := scene.Seats()
		seats = all[:]
	}
	if t.Reversed {
		slices.Reverse(seats)
	}
	return seats
}

// after returns the next seat that has a player, or "", and whether a new round begins with it. While
// there is an order of initiative, it goes by that.
func after(r *room.Room, t scene.Turns) (next scene.Seat, entry *scene.Standing, wraps bool) {
	if e, wraps := nextEntry(r, t); e != nil {
		return e.Seat, new(e.Standing), wraps
	}
	seats := Circle(t)
	from := slices.Index(seats, t.Seat)
	for i := from + 1; i <= from+len(seats); i++ {
		if seat := seats[i%len(seats)]; r.Seated(seat) != nil {
			return seat, nil, i >= len(seats)
		}
	}
	return "", nil, false
}

// Pass gives the turn to a seat, or with "" to the next that has a player.
func Pass(a *intents.Act, to scene.Seat) *intents.Refusal {
	t := Of(a.Room())
	next, entry, wraps := after(a.Room(), t)
	if seats := Circle(t); to != "" {
		next, entry, wraps = to, nil, slices.Contains(seats, to) && slices.Index(seats, to) <= slices.Index(seats, t.Seat)
	}
	if next == "" {
		return intents.Refuse(intents.Empty, nobodyNext)
	}
	t.Seat, t.Entry = next, entry
	if wraps || t.Round == 0 {
		t.Round++
	}
	return Set(a, t)
}

func due(r *room.Room) int64 {
	_, t := stored(r)
	if !t.On || (t.Seat != "" && t.Seconds == 0) {
		return 0
	}
	switch next, _, _ := after(r, t.Turns); {
	case next == "":
		return 0
	case t.Seat == "" || !t.timed:
		return r.Now
	}
	return t.Ends
}

func wake(a *intents.Act) *intents.Refusal {
	_, t := stored(a.Room())
	if t.Seat == "" || !t.timed {
		return Set(a, t.Turns)
	}
	a.Room().Note(room.Everyone, nil, timeUp(a.Sitter(t.Seat)))
	return Pass(a, "")
}

var (
	book = words.NewBook("turns.")

	turnBegan = words.With1[words.Sentence](book, "began", "The turn goes to {player}.")
	timeUp    = words.With1[words.Sentence](book, "time-up", "Time is up for {player}.")
	turnedOn  = words.Plain(book, "on", "started taking turns.")
	turnedOff = words.Plain(book, "off", "stopped taking turns.")
	changed   = words.Plain(book, "changed", "changed how turns are taken.")
	reversed  = words.Plain(book, "reversed", "reversed the order of turns.")
	endedFor  = words.With1[words.Sentence](book, "ended-for", "ended the turn of {player}.")

	needsOn     = words.Plain(book, "needs-on", "Say whether turns are on, with on: true or false.")
	areOff      = words.Plain(book, "are-off", "Nobody is taking turns. An owner can start them.")
	notYours    = words.With1[words.Sentence](book, "not-yours", "Wait for your turn. It is with {player}.")
	nobodyNext  = words.Plain(book, "nobody-next", "No seat in the order of turns has a player.")
	nobodyThere = words.With1[scene.Seat](book, "nobody-there", "The turn can only go to a player, and the seat {seat:%.40q} has none.")
)
