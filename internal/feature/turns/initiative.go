package turns

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// entry is the record of one place in the order of initiative. A figure's is hidden and deleted with it.
type entry struct {
	scene.Standing
	Seat scene.Seat `json:"seat"`
	On   []room.Key `json:"on,omitempty"`
}

var entries = &room.Kind[entry]{
	Name: "initiative", Field: "initiative", Most: 500, Plural: words.Things("entries in the order of initiative"), Check: (*entry).check,
	Pieces: func(e *entry) []*room.Key {
		if len(e.On) == 0 {
			return nil
		}
		return []*room.Key{&e.On[0]}
	},
	Project: func(v room.Viewer, e *entry) (string, any) {
		view := scene.Initiative{Standing: e.Standing, Seat: e.Seat}
		if len(e.On) > 0 {
			view.Piece = v.PieceID(e.On[0])
		}
		return e.ID, view
	},
}

func (e *entry) check() error {
	if e.ID == "" || len(e.ID) > 200 || len(e.On) > 1 || !(math.Abs(e.Value) <= 1e6) {
		return errors.New("an initiative has a short id, one piece at most, and a value within a million either way")
	}
	return scene.CheckSeats(e.Seat)
}

// figure returns the entry's piece, or nil.
func (e *entry) figure(r *room.Room) *room.Entity {
	if len(e.On) == 0 {
		return nil
	}
	return r.At(e.On[0])
}

// isPublic reports whether everyone knows of the entry. The turn passes the others by, or it would count them out.
func (e *entry) isPublic(r *room.Room) bool {
	figure := e.figure(r)
	return figure == nil || figure.SeenBy() == room.Everyone
}

// nextEntry returns the one that comes after the turn's, or nil, and whether a new round begins with it.
func nextEntry(r *room.Room, t scene.Turns) (next *entry, wraps bool) {
	compare := func(a, b scene.Standing) int {
		if t.Reversed {
			a, b = b, a
		}
		return cmp.Or(cmp.Compare(b.Value, a.Value), cmp.Compare(a.ID, b.ID))
	}
	var order []*entry
	for _, e := range entries.All(r) {
		if e.isPublic(r) && (len(e.On) > 0 || r.Seated(e.Seat) != nil) {
			order = append(order, e)
		}
	}
	if len(order) == 0 {
		return nil, false
	}
	slices.SortFunc(order, func(a, b *entry) int { return compare(a.Standing, b.Standing) })
	at := slices.IndexFunc(order, func(e *entry) bool { return t.Entry == nil || compare(e.Standing, *t.Entry) > 0 })
	return order[max(at, 0)], at < 0
}

// whose words who has the turn.
func whose(a *intents.Act, t scene.Turns) words.Sentence {
	for _, e := range entries.All(a.Room()) {
		if t.Entry != nil && e.ID == t.Entry.ID && len(e.On) > 0 && e.isPublic(a.Room()) {
			return e.figure(a.Room()).Name()
		}
	}
	return a.Sitter(t.Seat)
}

// initiative gives a figure, or else a seat, its place in the order of initiative.
type initiative struct {
	intents.Header
	ID string `json:"id,omitzero"`
	// Seat is the one that plays the figure, or that has the place. It is the actor's unless given.
	Seat scene.Seat `json:"seat,omitzero"`
	// Value is null to take the entry out.
	Value *float64 `json:"value" ts:"nullable"`
}

func (in *initiative) Apply(a *intents.Act) *intents.Refusal {
	r, seat := a.Room(), cmp.Or(in.Seat, a.Actor().Seat)
	next, audience, name := entry{Seat: seat}, room.Everyone, a.Sitter(seat)
	if in.ID != "" {
		figure, no := a.LockedPiece(in.ID)
		if no != nil {
			return no
		}
		if figure.HidesFace() { // its entry would follow it through a hand
			return intents.Refuse(intents.Invalid, notAFigure(figure.Name()))
		}
		next.On, audience, name = []room.Key{figure.Key()}, figure.SeenBy(), figure.Name()
	}
	var key room.Key
	for k, e := range entries.All(r) {
		if slices.Equal(e.On, next.On) && (in.ID != "" || e.Seat == seat) {
			key, next.ID, next.Seat = k, e.ID, cmp.Or(in.Seat, e.Seat)
		}
	}
	if in.Value == nil {
		if key != 0 {
			entries.Delete(r, key)
			r.Note(audience, a.Actor(), leftOrder(name))
		}
		return nil
	}
	if next.Value = *in.Value; key == 0 {
		next.ID = r.NewID()
	}
	entries.Put(r, key, &next)
	r.Note(audience, a.Actor(), joinedOrder(name, next.Value))
	return intents.NotPossible(next.check())
}

// fight starts turns at the top of the order of initiative, or ends them and empties that order. It is for
// owners and the game master.
type fight struct {
	intents.Header
	On bool `json:"on"`
}

func (in *fight) Apply(a *intents.Act) *intents.Refusal {
	if !a.IsMaster() {
		return intents.Refuse(intents.Forbidden, words.MastersOnly)
	}
	t, line := Of(a.Room()), beganFight
	t.On, t.Seat, t.Entry, t.Reversed = in.On, "", nil, false
	if !in.On {
		line = endedFight
		for key := range entries.All(a.Room()) {
			entries.Delete(a.Room(), key)
		}
	}
	a.Room().Note(room.Everyone, a.Actor(), line)
	return Set(a, t)
}

var (
	joinedOrder = words.With2[words.Sentence, float64](book, "joined-order", "set the initiative of {who} to {value}.")
	leftOrder   = words.With1[words.Sentence](book, "left-order", "took {who} out of the order of initiative.")
	beganFight  = words.Plain(book, "began-fight", "started a fight.")
	endedFight  = words.Plain(book, "ended-fight", "ended the fight.")
	notAFigure  = words.With1[words.Sentence](book, "not-a-figure", "{piece} can hide its face, so it cannot have an initiative. Use a figure or a token.")
)
