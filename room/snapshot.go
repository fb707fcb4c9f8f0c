package room

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// mostInSnapshot is how many pieces a snapshot has. The smallest are left out.
const mostInSnapshot = 400

// Snapshot returns the table as a spectator sees it, without the hands.
func (r *Room) Snapshot() scene.Snapshot {
	v := r.Viewer("")
	shot := scene.Snapshot{Table: r.settings.Table, Pieces: []scene.View{}}
	var seen []*Entity
	for e := range r.Entities() {
		if v.Sees(e) && e.Hand == "" && e.Kind() != catalog.Avatar {
			seen = append(seen, e)
		}
	}
	extent := func(e *Entity) float64 { return e.Shape().Times(e.world.Scale).Len() }
	// Ties go by place, since the order in which a room keeps its pieces could tell which card is which.
	slices.SortFunc(seen, func(a, b *Entity) int {
		return cmp.Or(cmp.Compare(extent(b), extent(a)), slices.Compare(a.world.Position[:], b.world.Position[:]))
	})
	for _, e := range seen[:min(len(seen), mostInSnapshot)] {
		view := v.View(e)
		view.ID, view.Parent, view.Home, view.Metadata, view.Placement = "", "", "", nil, e.world.Placement()
		shot.Pieces = append(shot.Pieces, view)
	}
	for _, s := range r.sitters() {
		shot.Sitters = append(shot.Sitters, scene.Sitter{Seat: s.Seat, Name: s.Name})
	}
	for _, seat := range scene.AllSeats() {
		if r.MayHaveSecrets(seat) {
			shot.Secrets = append(shot.Secrets, seat)
		}
	}
	return shot
}

// MayHaveSecrets reports whether a seat has a hand or a hidden zone. Anyone may know that, and not
// whether the zone is empty.
func (r *Room) MayHaveSecrets(seat scene.Seat) bool {
	for z := range r.Zones() {
		if (z.Kind == scene.Hidden || z.Kind == scene.Fog) && slices.Contains(z.Seats, seat) {
			return true
		}
	}
	return len(r.hands[seat]) > 0 || (seat == scene.Black && r.Seated(seat) != nil)
}
