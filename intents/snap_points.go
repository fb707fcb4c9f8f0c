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

// nearestSnap returns the point that a piece goes to. A tie goes to the highest point, then to the
// table or the board whose id comes first, and then to the point that is listed first. A peer knows
// all of these, so web/src/predict/snap.ts comes to the same point.
func (a *act) nearestSnap(e *room.Entity) (snapPoint, bool) {
	points := slices.DeleteFunc(a.snapsInReach(e), func(p snapPoint) bool { return a.acrossScreen(e, p.world) })
	if len(points) == 0 {
		return snapPoint{}, false
	}
	points = tiedForLeast(points, func(p snapPoint) float64 { return flatDistance(p.world, e.World().Position) })
	points = tiedForLeast(points, func(p snapPoint) float64 { return -p.world[1] })
	return slices.MinFunc(points, func(p, q snapPoint) int { return cmp.Compare(p.boardID(), q.boardID()) }), true
}

func (a *act) snapsInReach(e *room.Entity) []snapPoint {
	var points []snapPoint
	consider := func(snap scene.Snap, board *room.Entity, frame scene.Transform) {
		snap.Radius = cmp.Or(snap.Radius, snapRadius)
		if flatDistance(snap.Position, frame.LocalPoint(e.World().Position)) <= snap.Radius+scene.SnapTolerance {
			points = append(points, snapPoint{snap, board, frame.Point(snap.Position)})
		}
	}
	for _, snap := range a.room.Settings().Snaps {
		consider(snap, nil, scene.Identity())
	}
	for _, board := range a.below(e, snapReach) {
		if board.Holder() != "" || !board.FacesUp() {
			continue
		}
		for _, snap := range board.Snaps {
			consider(snap, board, board.World())
		}
		if grid := board.Grid; grid != nil {
			point, _ := grid.Nearest(board.World().LocalPoint(e.World().Position))
			point[1] = board.Shape()[1] / 2
			consider(scene.Snap{Position: point, Radius: grid.Cell * scene.GridReach, Occupied: grid.Occupied}, board, board.World())
		}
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
