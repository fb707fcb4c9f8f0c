package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
)

// marksFigure reports whether a marker is over a standing piece, from which no snap point may pull it.
func (a *act) marksFigure(e *room.Entity) bool {
	return e.AttachesOnDrop() && slices.ContainsFunc(a.below(e, 0), func(other *room.Entity) bool { return other.Upright() && other.Holder() == "" })
}

// takeOffMarker frees a marker that is let go, if the actor may, and returns what bore it.
func (a *act) takeOffMarker(e *room.Entity) *room.Entity {
	bearer := e.Parent()
	if bearer == nil || !e.AttachesOnDrop() || a.editing() || a.check(e, structure) != nil {
		return nil
	}
	a.room.Place(e, nil, e.World())
	return bearer
}

// attachBelow puts a marker under the loose piece that it was dropped on, also if other markers lie
// between them. It came off former, or nil.
func (a *act) attachBelow(e, former *room.Entity) {
	bearer := a.beneath(e)
	for bearer != nil && bearer.AttachesOnDrop() {
		bearer = bearer.Parent()
	}
	if bearer != nil && !bearer.Scenery && first(a.check(bearer, structure), a.checkLink(e, bearer)) == nil {
		a.room.Place(e, bearer, room.Under(bearer, e.World()))
	}
	switch parent := e.Parent(); parent {
	case former:
	case nil:
		a.note(e, words.Detached(e.Name()))
	default:
		a.note(e, words.Attached(e.Name(), parent.Name()))
	}
}
