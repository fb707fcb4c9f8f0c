package room

import "github.com/baize/baize/internal/physics/rigid"

// longestUnrest is how many ticks the engine may go on with nothing new.
const longestUnrest = 15 * rigid.TickRate

// unrest ends the motion that would never end by itself, whatever its cause (rule B6). Walls, joints, pieces
// that lie in one another and the putting back of fallen ones can all feed each other.
type unrest struct {
	// ticks have passed since a player or a script last moved a body, or a piece first moved after that.
	ticks int
	// era counts the moves of players and scripts.
	era uint64
	// stepping says that a body is being moved by the room itself.
	stepping bool
}

// stir notes that a body has been put or steered.
func (u *unrest) stir() {
	if !u.stepping {
		u.ticks, u.era = 0, u.era+1
	}
}

// moves gives a long chain of events, or a heap that is slowly let in, as much time as it needs.
func (u *unrest) moves(e *Entity) {
	if e.movedIn != u.era {
		u.ticks, e.movedIn = 0, u.era
	}
}

// haltIfRestless is called at the end of each step, when nothing is uncommitted.
func (r *Room) haltIfRestless() {
	r.unrest.ticks++
	if !r.simulating() {
		r.unrest.ticks = 0
	}
	if r.unrest.ticks < longestUnrest {
		return
	}
	r.unrest.ticks = 0
	for e := range r.Entities() {
		if e.body != nil && e.body.awake {
			if _, high := e.carriedBounds(); high[1] < 0 { // it would hang out of reach
				r.putBack(e)
			}
		}
	}
	r.Commit()
	for _, m := range r.physics.Halt() {
		if e := r.driven(m.ID); e != nil {
			m.Pose = e.world.Pose // which is known to be on the right side of each wall
			r.takeMotion(e, &m)
		}
	}
	r.Commit()
}
