package intents

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// snapRadius is the radius of a snap point that gives none.
	snapRadius = 0.5
	// snapReach is how far from a piece a board's edge may be for its points to count.
	snapReach = 2
	// freeCells is how far across a grid a piece looks for a free point.
	freeCells = 8
)

// snapPoint is a board's snap point with its world position.
type snapPoint struct {
	scene.Snap
	board *room.Entity // nil for the table
	world scene.Vec3
}

func (p snapPoint) boardID() string {
	if p.board == nil {
		return ""
	}
	return p.board.ID
}

// span returns how near to the point a piece must stand to be on it.
func (p snapPoint) span() float64 {
	if p.board == nil {
		return p.Radius / 2
	}
	return p.Radius * p.board.World().Scale[0] / 2
}

// bears reports whether a piece stands on the point.
func (p snapPoint) bears(e *room.Entity) bool {
	centre := e.World().Position
	return e != p.board && !e.Scenery && e.Holder() == "" && centre[1] > p.world[1] && flatDistance(centre, p.world) < p.span()
}

// nearestSnap returns the point that a piece goes to. A tie goes to the highest point, then to the
// table or the board whose id comes first, and then to the point that is listed first. A peer knows
// all of these, so web/src/predict/snap.ts comes to the same point.
func (a *act) nearestSnap(e *room.Entity) (snapPoint, bool) {
	points := slices.DeleteFunc(a.snapsInReach(e), func(p snapPoint) bool { return a.acrossScreen(e, p.world) })
	if len(points) == 0 {
		return snapPoint{}, false
	}
	point := nearestOf(points, e)
	if point.Occupied == scene.Elsewhere && a.isTaken(point, e) {
		if free := a.freePoints(point.board, e); len(free) > 0 {
			point = nearestOf(free, e)
		}
	}
	return point, true
}

func nearestOf(points []snapPoint, e *room.Entity) snapPoint {
	points = tiedForLeast(points, func(p snapPoint) float64 { return flatDistance(p.world, e.World().Position) })
	points = tiedForLeast(points, func(p snapPoint) float64 { return -p.world[1] })
	return slices.MinFunc(points, func(p, q snapPoint) int { return cmp.Compare(p.boardID(), q.boardID()) })
}

// isTaken reports whether a piece other than e stands on a point.
func (a *act) isTaken(p snapPoint, e *room.Entity) bool {
	low, high := p.world.Sub(scene.Vec3{p.span(), 0, p.span()}), p.world.Add(scene.Vec3{p.span(), scene.MaxCoordinate, p.span()})
	return slices.ContainsFunc(a.room.Near(low, high, e, a.actor.Seat), p.bears)
}

// freePoints returns the points of a board, or with nil of the table, on which nothing stands.
func (a *act) freePoints(board, e *room.Entity) []snapPoint {
	var cells []scene.Vec3
	if board != nil && board.Grid != nil {
		cells = board.Grid.Around(board.World().LocalPoint(e.World().Position), freeCells)
	}
	return slices.DeleteFunc(a.pointsOf(board, cells), func(p snapPoint) bool { return a.isTaken(p, e) })
}

// pointsOf returns the listed points of a board, or with nil of the table, and then some of its grid.
func (a *act) pointsOf(board *room.Entity, cells []scene.Vec3) []snapPoint {
	snaps, frame := a.room.Settings().Snaps, scene.Identity()
	if board != nil {
		snaps, frame = slices.Clip(board.Snaps), board.World()
	}
	for _, cell := range cells {
		cell[1] = board.Shape()[1] / 2
		snaps = append(snaps, scene.Snap{Position: cell, Radius: board.Grid.Cell * scene.GridReach, Occupied: board.Grid.Occupied})
	}
	points := make([]snapPoint, len(snaps))
	for i, snap := range snaps {
		snap.Radius = cmp.Or(snap.Radius, snapRadius)
		points[i] = snapPoint{snap, board, frame.Point(snap.Position)}
	}
	return points
}

func (a *act) snapsInReach(e *room.Entity) []snapPoint {
	inReach := func(points []snapPoint, local scene.Vec3) []snapPoint {
		return slices.DeleteFunc(points, func(p snapPoint) bool { return flatDistance(p.Position, local) > p.Radius+scene.SnapTolerance })
	}
	points := inReach(a.pointsOf(nil, nil), e.World().Position)
	for _, board := range a.below(e, snapReach) {
		if board.Holder() != "" || !board.FacesUp() {
			continue
		}
		local := board.World().LocalPoint(e.World().Position)
		var cells []scene.Vec3
		if board.Grid != nil {
			cell, _ := board.Grid.Nearest(local)
			cells = append(cells, cell)
		}
		points = append(points, inReach(a.pointsOf(board, cells), local)...)
	}
	return points
}

// tiedForLeast keeps the points that have the least of some measure, within the tolerance.
func tiedForLeast(points []snapPoint, measure func(snapPoint) float64) []snapPoint {
	least := math.Inf(1)
	for _, p := range points {
		least = min(least, measure(p))
	}
	return slices.DeleteFunc(points, func(p snapPoint) bool { return measure(p) > least+scene.SnapTolerance })
}
