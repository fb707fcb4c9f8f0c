package intents

import (
	"cmp"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// box is the bounds of a piece.
type box struct{ low, high scene.Vec3 }

func boxOf(low, high scene.Vec3) box { return box{low, high} }

// overlaps reports whether two boxes do as seen from above. Those that barely touch do not.
func (b box) overlaps(other box) bool {
	const graze = 0.02
	return b.low[0]+graze < other.high[0] && other.low[0]+graze < b.high[0] && b.low[2]+graze < other.high[2] && other.low[2]+graze < b.high[2]
}

func (b box) area() float64 { return (b.high[0] - b.low[0]) * (b.high[2] - b.low[2]) }

func isFixed(e *room.Entity) bool { return e.Locked || e.Scenery || e.BodyType == scene.Static }

// isBoard reports whether a piece is there for others to lie on.
func isBoard(e *room.Entity) bool {
	const narrowestLoose = 4
	low, high := e.Bounds()
	size := high.Sub(low)
	flat := e.Kind() == "" && size[1] <= thickestBoard && (isFixed(e) || min(size[0], size[2]) >= narrowestLoose)
	return flat || (slices.Contains([]string{"board", "map", "mat"}, e.Prefab) && size[1] <= min(size[0], size[2]))
}

// isGround reports whether a new piece goes under what is on the table. On top it would hide that, or pin it.
func isGround(e *room.Entity) bool { return isFixed(e) || isBoard(e) }

// standing is a piece that was on the table before an import, and moves by itself.
type standing struct {
	*room.Entity
	box
	// own leaves out what is attached.
	own box
}

// whatStands lists what is on the table, the lowest first.
func (a *act) whatStands() (all []*standing) {
	for e := range a.room.Entities() {
		if free := e.Parent() == nil || e.Parent().Scenery; free && e.Hand == "" && e.Holder() == "" && !isAvatar(e) {
			all = append(all, &standing{e, boxOf(e.SubtreeBounds()), boxOf(e.Bounds())})
		}
	}
	slices.SortStableFunc(all, func(p, q *standing) int { return cmp.Compare(p.low[1], q.low[1]) })
	return all
}

// staysUnder reports whether a piece stays where it is when ground is laid there. One that is as large
// would hide the new ground if it were lifted.
func (s *standing) staysUnder(ground box) bool {
	return s.Scenery || (isGround(s.Entity) && s.own.area() >= 0.95*ground.area())
}

// baseFor returns the top of the boards that stay under new ground.
func (a *act) baseFor(ground box, before []*standing) (top float64) {
	for _, s := range before {
		if s.own.overlaps(ground) && s.staysUnder(ground) && isBoard(s.Entity) && s.own.high[1] <= 2*thickestBoard && a.knows(s.Entity) {
			top = max(top, s.own.high[1])
		}
	}
	return top
}

// wouldCoverGround reports whether a new board would meet one of about its size, or something that cannot be lifted.
func (a *act) wouldCoverGround(ground box, before []*standing) bool {
	return slices.ContainsFunc(before, func(s *standing) bool {
		if !s.own.overlaps(ground) || !a.knows(s.Entity) {
			return false
		}
		ratio := s.own.area() / ground.area()
		return choose(isBoard(s.Entity), ratio > 0.25 && ratio < 1.05, s.staysUnder(ground))
	})
}

// liftOnto stands what new ground would bury on top of it, each piece with its load.
func (a *act) liftOnto(ground *room.Entity, before []*standing) {
	const headroom = 2 // under which a board hides what it does not touch
	under := boxOf(ground.Bounds())
	hides := isBoard(ground) && under.low[1] < headroom
	for i, s := range before {
		buried := s.low[1] < under.high[1]-clearance && (hides || s.high[1] > under.low[1])
		if buried && s.overlaps(under) && !s.staysUnder(under) {
			a.lift(s, under.high[1]+clearance-s.low[1], before[i+1:])
		}
	}
}

// lift raises a piece and those of others that rest on it. What the actor could not put back is left out
// of undo, which would else be refused, and tell of a hidden piece.
func (a *act) lift(bottom *standing, by float64, others []*standing) {
	const resting = 0.05
	stack := []*standing{bottom}
	for _, s := range others {
		if !s.Scenery && slices.ContainsFunc(stack, func(below *standing) bool {
			return s.low[1] > below.low[1]+clearance && s.low[1] < below.high[1]+resting && s.overlaps(below.box)
		}) {
			stack = append(stack, s)
		}
	}
	for _, s := range stack {
		pose := s.World().Pose
		pose.Position[1] += by
		s.low[1], s.high[1], s.own.low[1], s.own.high[1] = s.low[1]+by, s.high[1]+by, s.own.low[1]+by, s.own.high[1]+by
		if a.checkDescendants(s.Entity) == nil {
			a.room.Move(s.Entity, pose)
		} else {
			a.room.MoveAside(s.Entity, pose)
		}
	}
}
