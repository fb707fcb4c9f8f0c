package intents

import (
	"maps"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// rewind makes the table what it was at a time (rule R3).
type rewind struct {
	header
	// To is in Unix milliseconds.
	To int64 `json:"to"`

	found *Found
}

// Found is the table to which a rewind leads. Reading it takes too long for the room's goroutine, so the
// host does that first.
type Found struct {
	Table *room.Earlier
	// Disturbed reports whether someone may have learnt of a deck's or a bag's order since.
	Disturbed func(room.Key) bool
	// Refusal says why there is no table.
	Refusal *Refusal
}

// Rewinds returns the time to which the intent would take the table, if it is a rewind.
func (in Intent) Rewinds() (to int64, ok bool) {
	if r, ok := in.action.(*rewind); ok && in.refusal == nil {
		return r.To, true
	}
	return 0, false
}

// Provide gives a rewind what the host has found for its time.
func (in Intent) Provide(found *Found) { in.action.(*rewind).found = found }

func (in *rewind) apply(a *act) *Refusal {
	if in.found == nil {
		return refuse(Unavailable, words.NoHistory)
	}
	if in.found.Refusal != nil {
		return in.found.Refusal
	}
	a.terms = &terms{Forgets: true}
	a.announce(words.Rewound(words.Span(a.room.Now - in.To)))
	a.room.Rewind(in.found.Table, in.found.Disturbed)
	a.returnSecrets(in.found.Table.Room())
	return nil
}

// returnSecrets settles whose the secrets of an earlier table are. The log tells of those that go to
// another player, and an empty seat is kept for whoever had it then (rule A8).
func (a *act) returnSecrets(then *room.Room) {
	settings := a.room.Settings()
	settings.Former = maps.Collect(maps.All(settings.Former))
	for _, seat := range scene.AllSeats() {
		if !a.room.MayHaveSecrets(seat) {
			continue
		}
		holder, wasHeld := then.Settings().Former[seat]
		had, has := then.Seated(seat), a.room.Seated(seat)
		if had != nil {
			holder, wasHeld = had.TokenHash, true
		}
		switch {
		case has != nil && has.TokenHash != holder && (had == nil || had.Reader() != has.Reader()):
			a.room.Note(room.Everyone, has, words.GotEarlierHand(a.room.Called(seat)))
		case has == nil && wasHeld:
			if _, known := a.room.NameOf(holder); !known {
				holder = ""
			}
			settings.Former[seat] = holder
		}
	}
	a.room.Configure(settings)
}

// openHistory lets everyone see all hands and hidden pieces up to now (rule R4).
type openHistory struct{ header }

func (*openHistory) apply(a *act) *Refusal {
	settings := a.room.Settings()
	settings.Opened = max(settings.Opened, a.room.Now)
	a.room.Configure(settings)
	a.announce(words.OpenedHistory)
	return nil
}
