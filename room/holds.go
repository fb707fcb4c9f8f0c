package room

import (
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// hold is a player's grip on an entity.
type hold struct {
	player string
	stream uint32
	// World poses: where the holder has it, and where they picked it up.
	pose, from scene.Pose
	// Who could see it when it was picked up.
	seenBy Audience
	drag   *drag
}

// Holder returns the id of the player who holds the entity, or "".
func (e *Entity) Holder() string { return e.hold.player }

// PickedUpAt returns where a held entity was when its hold began, and who saw it there.
func (e *Entity) PickedUpAt() (scene.Vec3, Audience) { return e.hold.from.Position, e.hold.seenBy }

// RevealedByHold reports whether carrying the entity has shown it to someone new.
func (e *Entity) RevealedByHold() bool { return e.hold.player != "" && e.seenBy&^e.hold.seenBy != 0 }

// stream returns the number under which a player sends the entity's pose, or 0. Markers have 0
// to 2, holds the even numbers after them, and an avatar a new odd one each time it is placed.
func (e *Entity) stream(player string) uint32 {
	switch {
	case e.Kind() == catalog.Avatar && e.Claim.Player == player:
		return 3 + 2*e.placing.count
	case e.hold.player == player:
		return e.hold.stream
	}
	return 0
}

// Grab starts a hold, and returns its stream number.
func (r *Room) Grab(e *Entity, player string) uint32 {
	p := r.presences[player]
	p.grabs++
	grip := hold{player, 2 + 2*p.grabs, e.world.Pose, e.world.Pose, e.seenBy, e.hold.drag}
	if e.hold.player == player {
		grip.from, grip.seenBy = e.hold.from, e.hold.seenBy
	} else {
		grip.drag = r.newDrag(e, player)
		r.Emit(PickedUp{}, e, player)
	}
	r.Edit(e, func(s *State) { s.hold = grip })
	return grip.stream
}

// Release ends the entity's hold, if it has one, and leaves it where it is. The change set gets
// the whole carry as one move, which undo can take back.
func (r *Room) Release(e *Entity) {
	if e.hold.player == "" {
		return
	}
	r.Emit(Dropped{}, e, e.hold.player)
	from, to := e.hold.from, e.Local
	if from == e.world.Pose {
		r.Edit(e, func(s *State) { s.hold = hold{} })
		return
	}
	r.Edit(e, func(s *State) { s.hold, s.Local = hold{}, e.localAt(from) })
	r.Edit(e, func(s *State) { s.Local = to })
}

// Move gives an entity a world pose as if it had been carried there. Unlike Place it is motion:
// peers get it as one more pose, and storage when it next writes poses.
func (r *Room) Move(e *Entity, pose scene.Pose) {
	local := e.localAt(pose)
	r.Edit(e, func(s *State) { s.Local = local })
}

// MoveAside is Move, kept out of undo: for a piece that the actor may not touch, or not know of.
func (r *Room) MoveAside(e *Entity, pose scene.Pose) {
	r.Move(e, pose)
	r.open.writes[len(r.open.writes)-1].aside = true
}

// reviewHold ends a hold on what has become hidden or welded (rule G8), and keeps a held child at
// its holder's pose when an ancestor is placed (rule G5).
func (r *Room) reviewHold(e *Entity) {
	if e.hold.player == "" {
		return
	}
	if holder := r.Player(e.hold.player); holder == nil || !e.seenBy.Has(holder.Seat) || e.WeldTop() != nil {
		r.Release(e)
	} else if e.parent != nil && !samePose(e.world.Pose, e.hold.pose) && e.fitsAt(scene.Transform{Pose: e.hold.pose, Scale: e.world.Scale}) == nil {
		r.Move(e, e.hold.pose)
	}
}

func samePose(a, b scene.Pose) bool {
	const rounding = 1e-9
	return a == b || (a.Position.Sub(b.Position).Len() < rounding && a.Rotation.Angle(b.Rotation) < rounding)
}

// Stream takes a pose that a player sent for a marker, their avatar or what they hold. It ignores
// a number that is not theirs, or no longer is (rule G6).
func (r *Room) Stream(player string, stream uint32, pose scene.Pose) {
	p := r.presences[player]
	if p == nil {
		return
	}
	pose.Position, pose.Rotation = inBounds(pose.Position), pose.Rotation.Normalize()
	if int(stream) < len(p.markers) {
		r.moveMarker(&p.markers[stream], pose)
		return
	}
	member := r.players[p.key]
	if avatar := r.byID[member.Avatar]; avatar != nil && avatar.stream(player) == stream {
		r.carry(avatar, worldOf(avatar.parentFor(member.Seat), scene.Transform{Pose: pose}).Pose)
	}
	for _, e := range p.holds {
		if e.hold.stream == stream {
			lowest := scene.Transform{Pose: pose, Scale: e.world.Scale}.Extent(e.Shape())[1]
			pose.Position[1] = max(pose.Position[1], lowest)
			if !r.HidesFrom(member.Seat, e, pose) { // or the hand would lose it on the way past
				r.carry(e, pose)
			}
			break
		}
	}
	r.Commit()
}

func (r *Room) carry(e *Entity, pose scene.Pose) {
	if e.fitsAt(scene.Transform{Pose: pose, Scale: e.world.Scale}) != nil {
		return
	}
	if r.heldByJoints(e) { // the engine says how far its joints let it go
		r.physics.Steer(e.bodyID(), pose)
		r.unrest.stir()
		return
	}
	if !samePose(pose, e.world.Pose) {
		r.move(e, pose)
		r.steer(e)
		r.restartRestTimer(&e.restTimer)
	}
}
