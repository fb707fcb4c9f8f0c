package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// Audience is a set of seats, with one more member for those who have none. It is never stored, and
// has bits to spare for more seats.
type Audience uint16

// Everyone is the audience of what is public.
const Everyone = ^Audience(0)

// Only returns the audience of these seats.
func Only(seats ...scene.Seat) Audience {
	var a Audience
	for _, seat := range seats {
		a |= 1 << (seat.Index() + 1)
	}
	return a
}

// Has reports whether a seat, or with "" a spectator, is in the audience.
func (a Audience) Has(seat scene.Seat) bool { return a == Everyone || a&Only(seat) != 0 }

// Readers are the players who may read a log line. They are fixed when it is made, so whoever takes
// a seat later does not inherit its lines.
type Readers struct {
	Private bool     `json:"private,omitempty"`
	Players []string `json:"readers,omitempty"`
	// Owners lets in whoever is an owner when they read.
	Owners bool `json:"owners,omitempty"`
	// Except are those who wore a blindfold at the time.
	Except []string `json:"except,omitempty"`
}

// Include reports whether a player, named as Player.Reader does, is among the readers.
func (r Readers) Include(player string) bool {
	return (!r.Private || slices.Contains(r.Players, player)) && !slices.Contains(r.Except, player)
}

// Blindfolded returns the readers who wear a blindfold now.
func (r *Room) Blindfolded() (readers []string) {
	for _, p := range r.players {
		if p.Blindfolded {
			readers = append(readers, p.Reader())
		}
	}
	slices.Sort(readers)
	return readers
}

// covers reports whether all of some other readers are among these.
func (r Readers) covers(other Readers) bool {
	return !r.Private || (other.Private && !slices.ContainsFunc(other.Players, func(player string) bool { return !r.Include(player) }))
}

// ReadersOf returns the players who are in an audience now.
func (r *Room) ReadersOf(audience Audience) Readers {
	if audience == Everyone {
		return Readers{}
	}
	readers := Readers{Private: true}
	for p := range r.Players() {
		if audience.Has(p.Seat) {
			readers.Players = append(readers.Players, p.Reader())
		}
	}
	return readers
}
