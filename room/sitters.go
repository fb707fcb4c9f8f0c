package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// Sitter returns whose a seat is: its player's, its last holder's, or that of whoever had it in the save
// that the table came from.
func (r *Room) Sitter(seat scene.Seat) (scene.Sitter, bool) {
	if p := r.Seated(seat); p != nil {
		return scene.Sitter{Seat: seat, Name: p.Name, Mark: p.TokenHash}, true
	}
	if name, known := r.NameOf(r.settings.Former[seat]); known {
		return scene.Sitter{Seat: seat, Name: name, Mark: r.settings.Former[seat]}, true
	}
	return r.Awaited(seat)
}

// Awaited returns who had a seat in the save that the table came from, if nobody has taken it since.
func (r *Room) Awaited(seat scene.Seat) (scene.Sitter, bool) {
	if i := slices.IndexFunc(r.settings.Awaited, func(s scene.Sitter) bool { return s.Seat == seat }); i >= 0 {
		return r.settings.Awaited[i], true
	}
	return scene.Sitter{}, false
}

// NameOf returns the name of the member with a token, or of someone who has left and was not removed.
func (r *Room) NameOf(tokenHash string) (name string, known bool) {
	if tokenHash == "" {
		return "", false
	}
	if p := r.PlayerWith(tokenHash); p != nil {
		return p.Name, true
	}
	for _, d := range Departures.All(r) {
		if d.TokenHash == tokenHash && !d.Removed {
			return d.Name, true
		}
	}
	return "", false
}

func (r *Room) sitters() (sitters []scene.Sitter) {
	for _, seat := range scene.AllSeats() {
		if s, ok := r.Sitter(seat); ok {
			sitters = append(sitters, s)
		}
	}
	return sitters
}
