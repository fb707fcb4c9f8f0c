package intents

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	clearingMargin = 0.1 // left around what is moved to a clearing
	clearingSteps  = 48  // places tried along each edge of the table
)

// area is a box as seen from above.
type area struct{ low, high scene.Vec3 }

func (p area) shifted(by scene.Vec3) area { return area{p.low.Add(by), p.high.Add(by)} }

func (p area) size() float64 { return (p.high[0] - p.low[0]) * (p.high[2] - p.low[2]) }

func (p area) overlap(q area) float64 {
	along := func(axis int) float64 { return max(0, min(p.high[axis], q.high[axis])-max(p.low[axis], q.low[axis])) }
	return along(0) * along(2)
}

// obstacle is what a new piece should not cover. It may stand on a floor, if all of it does.
type obstacle struct {
	area
	floor bool
}

// moveToClearing shifts new roots together to the nearest place where they cover nothing, or else to
// the one where they cover least.
func (a *act) moveToClearing(roots []*room.Entity) {
	var own area
	own.low, own.high = roots[0].SubtreeBounds()
	for _, root := range roots[1:] {
		low, high := root.SubtreeBounds()
		for axis := range 3 {
			own.low[axis], own.high[axis] = min(own.low[axis], low[axis]), max(own.high[axis], high[axis])
		}
	}
	margin := scene.Vec3{clearingMargin, 0, clearingMargin}
	own = area{own.low.Sub(margin), own.high.Add(margin)}
	obstacles := a.obstaclesFor(roots)
	best, least := scene.Vec3{}, math.Inf(1)
	for _, shift := range shiftsOnTable(own, a.room.Settings().Table.Size) {
		covered, there := 0.0, own.shifted(shift)
		for i := 0; i < len(obstacles) && covered < least; i++ {
			if overlap := there.overlap(obstacles[i].area); !obstacles[i].floor || overlap < 0.999*own.size() {
				covered += overlap
			}
		}
		if covered < least {
			best, least = shift, covered
		}
	}
	a.shift(roots, best)
}

// obstaclesFor lists the other pieces that the actor sees, and the zones that leave the actor out.
func (a *act) obstaclesFor(roots []*room.Entity) []obstacle {
	var obstacles []obstacle
	own := map[*room.Entity]bool{}
	for _, root := range roots {
		own[root] = true
	}
	reach := scene.Vec3{scene.MaxCoordinate, scene.MaxCoordinate, scene.MaxCoordinate}
	for _, e := range a.room.Near(reach.Times(scene.Vec3{-1, 0, -1}), reach, nil, a.actor.Seat) {
		if low, high := e.Bounds(); !own[e.Root()] && high[1] > clearance {
			obstacles = append(obstacles, obstacle{area{low, high}, e.Locked || e.Scenery})
		}
	}
	for z := range a.room.Zones() {
		if (z.Kind == scene.Hidden || z.Kind == scene.Restricted) && !slices.Contains(z.Seats, a.actor.Seat) {
			low, high := z.Bounds()
			obstacles = append(obstacles, obstacle{area: area{low, high}})
		}
	}
	return obstacles
}

// shiftsOnTable lists moves that leave an area on the table, shortest first.
func shiftsOnTable(own area, table [2]float64) []scene.Vec3 {
	along := func(axis int, length float64) []float64 {
		middle, leeway := (own.low[axis]+own.high[axis])/2, max(0, length-(own.high[axis]-own.low[axis]))/2
		moves := []float64{min(max(middle, -leeway), leeway) - middle}
		for i := range clearingSteps + 1 {
			moves = append(moves, leeway*(2*float64(i)/clearingSteps-1)-middle)
		}
		return slices.Compact(moves)
	}
	var shifts []scene.Vec3
	for _, x := range along(0, table[0]) {
		for _, z := range along(2, table[1]) {
			shifts = append(shifts, scene.Vec3{x, 0, z})
		}
	}
	slices.SortStableFunc(shifts, func(p, q scene.Vec3) int { return cmp.Compare(p.Dot(p), q.Dot(q)) })
	return shifts
}
