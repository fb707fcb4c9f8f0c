package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Only a hand takes a piece into or out of a hidden zone. For all that rolls, slides or is knocked, the
// zone's outline is a wall, so that no bounce shows a piece or takes one from its player.
const (
	// keptOffWall is the share of its speed and spin with which a piece comes back from the wall.
	keptOffWall = 0.3
	// A piece that a slope or a spring presses against the wall is stopped after this many ticks of it.
	mostWallHits = 90
	// givesWay is how far a hand that presses a piece against the wall for that long backs off.
	givesWay = 0.05
)

// anyMoved reports whether a test holds for the entity or for something that follows it, given where each
// is and where it would be with the entity at a world transform.
func (e *Entity) anyMoved(world scene.Transform, test func(from, to scene.Vec3) bool) bool {
	return (e.Kind() != catalog.Avatar && test(e.world.Position, world.Position)) || slices.ContainsFunc(e.children, func(child *Entity) bool {
		return !child.movesItself() && child.anyMoved(world.Compose(child.Local), test)
	})
}

// Crosses reports whether a pose would take any part of an entity into or out of a hidden zone.
func (r *Room) Crosses(e *Entity, pose scene.Pose) bool {
	return r.Hides() && e.anyMoved(scene.Transform{Pose: pose, Scale: e.world.Scale}, func(from, to scene.Vec3) bool {
		return r.AudienceAt(from) != r.AudienceAt(to)
	})
}

// HidesFrom reports whether a pose would take any part of an entity to where a seat cannot see it.
func (r *Room) HidesFrom(seat scene.Seat, e *Entity, pose scene.Pose) bool {
	return r.Hides() && e.anyMoved(scene.Transform{Pose: pose, Scale: e.world.Scale}, func(from, to scene.Vec3) bool {
		return !r.AudienceAt(to).Has(seat) && r.AudienceAt(from).Has(seat)
	})
}

// hitsWall reports whether the engine may not move an entity to a pose. What a hand holds or tows goes
// wherever that player can see it.
func (r *Room) hitsWall(e *Entity, pose scene.Pose) bool {
	if !r.Crosses(e, pose) {
		return false
	}
	held := r.towedBy(e)
	if held == nil {
		return true
	}
	player := r.Player(held.hold.player)
	return player == nil || r.HidesFrom(player.Seat, e, pose)
}

// towedBy returns the held piece that the entity is or is jointed to, or nil.
func (r *Room) towedBy(e *Entity) *Entity {
	for _, d := range r.drags {
		if d.held() && slices.ContainsFunc(d.moved, func(t towed) bool { return t.Entity == e && t.jointed }) {
			return d.moved[0].Entity
		}
	}
	if e.hold.player == "" {
		return nil
	}
	return e
}

// turnBack sends an entity back from a wall. It still falls and turns, if that keeps it on its side.
func (r *Room) turnBack(e *Entity, m *rigid.Motion) {
	velocity, spin := r.physics.Velocity(e.bodyID())
	back := throw{velocity: velocity.Times(scene.Vec3{-keptOffWall, 1, -keptOffWall}), spin: spin.Mul(keptOffWall)}
	pose := m.Pose
	pose.Position[0], pose.Position[2] = e.world.Position[0], e.world.Position[2]
	if r.Crosses(e, pose) {
		pose, back.velocity[1], back.spin = e.world.Pose, 0, scene.Vec3{}
	}
	r.move(e, pose)
	r.markMoved(e)
	next := *e.body
	next.Pose = pose
	e.wallHits++
	if e.wallHits%mostWallHits == 0 {
		if held := r.towedBy(e); held != nil { // the hand gives way, until it next moves
			e.wallHits = 0
			eased, refused := held.world.Pose, m.Pose.Position.Sub(pose.Position)
			eased.Position = eased.Position.Sub(refused.Mul(1 + givesWay/max(refused.Len(), 1e-9)))
			r.physics.Steer(held.bodyID(), eased)
		} else if back = (throw{asleep: true}); next.jointed || e.wallHits > mostWallHits {
			// Its joints would wake it, or what it lies in has done so. It is pinned until it is next picked up or edited.
			next.Kind, e.wallHits = rigid.Kinematic, 0
		}
	}
	r.putBody(e, &next, back)
}

// onItsSide returns the move, nearest to a shift, that puts a fallen entity over the table and leaves it
// hidden just as it was. If there is none, it reports false and only lifts the entity.
func (r *Room) onItsSide(e *Entity, shift scene.Vec3) (scene.Vec3, bool) {
	const directions = 16
	size, pose := r.settings.Table.Size, e.world.Pose
	for away := 0.0; away < size[0]+size[1]; away += max(0.25, away/8) {
		for i := range directions {
			tried := shift.Add(scene.Turn(scene.Vec3{0, 1, 0}, 2*math.Pi*float64(i)/directions).Rotate(scene.Vec3{away, 0, 0}))
			pose.Position = e.world.Position.Add(tried)
			onTable := away == 0 || (math.Abs(pose.Position[0]) < (size[0]+rim)/2 && math.Abs(pose.Position[2]) < (size[1]+rim)/2)
			if onTable && !r.Crosses(e, pose) {
				return tried, true
			}
		}
	}
	return scene.Vec3{0, shift[1], 0}, false
}
