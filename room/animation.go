package room

import (
	"maps"

	"github.com/baize/baize/room/scene"
)

// AnimationSeenBy returns who may know of the entity's animation: those who see it and its face.
func (e *Entity) AnimationSeenBy() Audience { return e.secrecy().face }

// firedBetween reports whether a trigger's count differs. Peers hear of it only once it is stored,
// or a crash could make it fire twice.
func firedBetween(before, after *scene.Animation) bool {
	triggers := func(a *scene.Animation) map[string]uint32 {
		if a == nil {
			return nil
		}
		return a.Triggers
	}
	return !maps.Equal(triggers(before), triggers(after))
}
