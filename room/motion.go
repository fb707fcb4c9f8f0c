package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// stillTicks without a new pose make what a player moves count as resting.
	stillTicks = 9
	// A body below fallDepth, or farther than surroundings past the edge, is put back (rule B6).
	fallDepth    = 6
	surroundings = 30
	// A piece that its joints drag off the table so often, with no rest between, is left in the air.
	mostFalls = 5
)

// restTimer counts down from the last move of an entity or a marker that the engine does not move,
// since nothing else says when that has come to rest.
type restTimer struct {
	entity *Entity
	marker *Marker
	ticks  int // left until it counts as resting
}

func (r *Room) restartRestTimer(timer *restTimer) {
	if timer.ticks == 0 {
		r.restTimers = append(r.restTimers, timer)
		r.restChanged(timer.entity)
	}
	timer.ticks = stillTicks
	r.listAsMoved(timer)
}

func (r *Room) listAsMoved(timer *restTimer) {
	if timer.entity != nil {
		r.markMoved(timer.entity)
	} else {
		r.listMarker(timer.marker)
	}
}

// restChanged notes that an entity, or with nil a marker, has started or stopped. A die then loses
// or gains its value.
func (r *Room) restChanged(e *Entity) {
	if e != nil && e.Kind() == catalog.Die {
		r.touch(e)
	}
}

func (r *Room) markMoved(e *Entity) {
	if !e.moved && !e.gone {
		e.moved, r.changes.Moved = true, append(r.changes.Moved, e)
	}
}

// Resting reports whether the entity's pose, as peers get it, has stopped changing.
func (e *Entity) Resting() bool { return e.restTimer.ticks == 0 && (e.body == nil || !e.body.awake) }

// Busy reports whether Step has anything to do.
func (r *Room) Busy() bool { return len(r.restTimers)+len(r.rolls) > 0 || r.simulating() }

// Stirring is Busy for anything but pointers.
func (r *Room) Stirring() bool {
	return len(r.rolls) > 0 || r.simulating() || slices.ContainsFunc(r.restTimers, func(timer *restTimer) bool {
		return timer.entity != nil || timer.marker.kind != scene.Pointer
	})
}

// Moved returns how many entities have a new pose since the last Drain.
func (r *Room) Moved() int { return len(r.changes.Moved) }

// simulating reports whether any body moves.
func (r *Room) simulating() bool {
	return r.physics != nil && !r.settings.EditMode && r.physics.Awake()
}

// Settled reports whether every piece rests. Pointers and avatars may still move.
func (r *Room) Settled() bool {
	return !r.simulating() && len(r.rolls) == 0 && !slices.ContainsFunc(r.restTimers, func(timer *restTimer) bool {
		return timer.entity != nil && timer.entity.Kind() != catalog.Avatar
	})
}

// Step advances one tick. After an error the engine is broken, and the room needs another.
func (r *Room) Step() error {
	r.unrest.stepping = true
	defer func() { r.unrest.stepping = false }()
	r.restTimers = slices.DeleteFunc(r.restTimers, func(timer *restTimer) bool {
		timer.ticks--
		if timer.ticks == 0 {
			r.listAsMoved(timer)
			r.restChanged(timer.entity)
		}
		return timer.ticks == 0
	})
	if r.simulating() {
		motions, err := r.physics.Step()
		if err != nil {
			return err
		}
		r.followDrags(motions)
		for i := range motions {
			r.applyMotion(&motions[i])
		}
	}
	r.stepRolls()
	r.Commit()
	r.haltIfRestless()
	return nil
}

// driven returns the entity of a body whose pose is the engine's to say, or nil.
func (r *Room) driven(id rigid.ID) *Entity {
	e := r.entities[Key(id)]
	if e == nil || e.body == nil || (e.body.Kind != rigid.Dynamic && !r.heldByJoints(e)) {
		return nil
	}
	return e
}

func (r *Room) applyMotion(m *rigid.Motion) {
	e := r.driven(m.ID)
	if e == nil {
		return
	}
	if !m.Resting {
		r.unrest.moves(e)
	}
	if r.isLost(e, m.Pose) {
		r.putBack(e)
		return
	}
	if r.hitsWall(e, m.Pose) {
		r.turnBack(e, m)
		return
	}
	r.takeMotion(e, m)
}

func (r *Room) takeMotion(e *Entity, m *rigid.Motion) {
	if e.body.awake == m.Resting {
		r.restChanged(e)
	}
	stopped := e.body.awake && m.Resting && e.hold.player == ""
	e.body.awake, e.body.Pose, e.body.fast = !m.Resting, m.Pose, !m.Resting && m.Velocity.Len() > stillSpeed
	r.move(e, m.Pose)
	r.markMoved(e)
	if stopped {
		e.wallHits, e.falls = 0, 0
		r.Emit(CameToRest{}, e, "")
	}
	if m.Resting {
		for member := range e.Subtree() {
			if member.faceIsStale() {
				r.markStale(member)
			}
		}
	}
}

// move is the one way in which motion changes a pose. It leaves no write: motion is not a step
// for undo, and storage reads it from Changes.Moved.
func (r *Room) move(e *Entity, pose scene.Pose) {
	e.Local = e.localAt(pose)
	if e.hold.player != "" {
		e.hold.pose = pose
	}
	r.follow(e)
}

func (r *Room) follow(e *Entity) {
	shown := e.ridersFace()
	e.world = worldOf(e.parent, e.Local)
	if e.ridersFace() != shown {
		r.touch(e)
	}
	if r.Hides() {
		r.review(e)
	}
	r.carrySketches(e)
	for _, child := range e.children {
		held := child.hold.player != ""
		if held {
			child.Local = child.localAt(child.hold.pose)
		}
		r.follow(child)
		if held || child.parentFor("") == nil {
			r.restartRestTimer(&child.restTimer)
		}
		if !held {
			r.steer(child)
		}
	}
}

func (r *Room) isLost(e *Entity, pose scene.Pose) bool {
	p, size := pose.Position, r.settings.Table.Size
	inside := p[1] > -fallDepth && math.Abs(p[0]) < size[0]/2+surroundings && math.Abs(p[2]) < size[1]/2+surroundings
	return !inside || math.IsNaN(pose.Rotation.Len()) || e.fitsAt(scene.Transform{Pose: pose, Scale: e.world.Scale}) != nil
}

// carriedBounds is Bounds for an entity with all that follows it. A held child stays with its holder.
func (e *Entity) carriedBounds() (low, high scene.Vec3) {
	low, high = e.Bounds()
	for _, child := range e.children {
		if child.movesItself() {
			continue
		}
		l, h := child.carriedBounds()
		for axis := range 3 {
			low[axis], high[axis] = min(low[axis], l[axis]), max(high[axis], h[axis])
		}
	}
	return low, high
}

// wouldLand reports whether a shift puts the middle of an entity, or of one that follows it, over the table.
func (r *Room) wouldLand(e *Entity, shift scene.Vec3) bool {
	low, high := e.Bounds()
	middle, size := low.Add(high).Mul(0.5).Add(shift), r.settings.Table.Size
	return (math.Abs(middle[0]) < (size[0]+rim)/2 && math.Abs(middle[2]) < (size[1]+rim)/2) ||
		slices.ContainsFunc(e.children, func(child *Entity) bool { return !child.movesItself() && r.wouldLand(child, shift) })
}

// putBack drops a lost body just inside the table's nearest edge. One whose hidden zone is all off the
// table waits in the air.
func (r *Room) putBack(e *Entity) {
	low, high := e.carriedBounds()
	var shift scene.Vec3
	for i, axis := range [2]int{0, 2} {
		centre, leeway := (low[axis]+high[axis])/2, max(0, (r.settings.Table.Size[i]-(high[axis]-low[axis]))/2-0.5)
		shift[axis] = min(max(centre, -leeway), leeway) - centre
	}
	shift[1] = -low[1]
	shift, found := r.onItsSide(e, shift)
	shift[1] = r.Surface(low.Add(shift), high.Add(shift), scene.MaxCoordinate, e, "") + 0.2 - low[1]
	world := e.world
	world.Position = world.Position.Add(shift)
	r.Release(e)
	if e.fitsAt(world) != nil || (found && !r.wouldLand(e, shift)) { // too sprawling to lie anywhere
		r.Edit(e, func(s *State) { s.BodyType = scene.Kinematic })
		r.Note(e.seenBy, nil, words.NoRoomToFall(e.Name()))
		return
	}
	r.place(e, e.parent, Under(e.parent, world), true)
	e.falls++
	if e.falls >= mostFalls && e.Jointed() {
		e.falls = 0
		r.Edit(e, func(s *State) { s.BodyType = scene.Kinematic })
		r.Note(e.seenBy, nil, words.NoRoomToFall(e.Name()))
	}
	r.launch(e, throw{asleep: !found})
}
