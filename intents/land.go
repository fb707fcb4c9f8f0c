package intents

import (
	"cmp"
	"math"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	clearance  = 0.002 // left under a piece that is put down
	spotsTried = 12    // rings, in the search for a free spot

	// How high ground may be for a piece to be put on it.
	thickestMat, thickestBoard = 0.05, 0.55
)

var up = scene.Vec3{0, 1, 0}

// land puts a piece down as a careful hand would: level, into what it is dropped on, on the
// nearest snap point, and on top of what lies below.
func (a *act) land(e *room.Entity) {
	a.room.Throw(e, scene.Vec3{}, scene.Vec3{})
	bearer := a.takeOffMarker(e)
	if e.Parent() == nil {
		a.room.Move(e, scene.Pose{Position: e.World().Position, Rotation: level(e)})
		if e.Kind() != catalog.Die && !a.marksFigure(e) && a.cardBelow(e) == nil {
			a.align(e)
		}
		if onto := a.dropTarget(e); onto != nil {
			a.merge(e, onto, false)
			return
		}
	}
	a.lower(e)
	switch {
	case e.Parent() != nil:
	case e.AttachesOnDrop():
		a.attachBelow(e, bearer)
	case e.Rides():
		a.rideBelow(e, bearer)
	}
}

// align moves a piece to the nearest snap point or, with none in reach, to the table's grid or beside a tile.
// Those two never pull it off a deck or a bag that it would go into.
func (a *act) align(e *room.Entity) {
	if point, ok := a.nearestSnap(e); ok {
		a.snap(e, point)
		if point.Yaw == nil && point.board != nil && point.board.Grid != nil {
			a.squareTo(e, yawOf(point.board))
		}
	} else if lattice := cmp.Or(a.room.Settings().Table.Grid, a.neighbourLattice(e)); lattice != nil && a.dropTarget(e) == nil {
		a.snapToLattice(e, lattice)
	}
}

// level returns the rotation at which a piece stands or lies flat, with its heading kept.
func level(e *room.Entity) scene.Quat {
	rotation, want := e.World().Rotation, up
	switch flat := e.HidesFace() || e.Kind() == catalog.Chip; {
	case flat && !e.FacesUp():
		want = up.Mul(-1)
	case !flat && !e.Upright():
		return rotation
	}
	return scene.Between(rotation.Rotate(up), want).Mul(rotation).Normalize()
}

// lower moves a piece straight down, or up, until it stands on what lies below it. What begins
// above its underside is its load, and holds nothing up.
func (a *act) lower(e *room.Entity) {
	const touching, tallestStack = 0.01, 50
	if isTile(e) {
		a.lowerTile(e)
		return
	}
	low, high := e.SubtreeBounds()
	underside := max(low[1], 0)
	surfaceBelow := a.room.Surfaces(low, high, e, a.actor.Seat)
	for range tallestStack { // on top of one piece it may meet the next
		surface := surfaceBelow(underside+touching) + clearance
		climbed := surface > underside
		underside = surface
		if !climbed {
			break
		}
	}
	pose := e.World().Pose
	pose.Position[1] += underside - low[1]
	a.room.Move(e, pose)
}

// below returns what lies under a piece's centre or within reach of it.
func (a *act) below(e *room.Entity, reach float64) []*room.Entity {
	p := e.World().Position
	_, high := e.Bounds()
	return a.room.Near(scene.Vec3{p[0] - reach, -1, p[2] - reach}, scene.Vec3{p[0] + reach, high[1], p[2] + reach}, e, a.actor.Seat)
}

// beneath returns the highest thing under a piece's centre, or nil.
func (a *act) beneath(e *room.Entity) *room.Entity {
	var highest *room.Entity
	top := math.Inf(-1)
	for _, other := range a.below(e, 0.01) {
		if _, high := other.Bounds(); high[1] > top && other.Holder() == "" {
			highest, top = other, high[1]
		}
	}
	return highest
}

// dropTarget returns the deck, card, stack or bag that a dropped piece goes into, or nil.
func (a *act) dropTarget(e *room.Entity) *room.Entity {
	onto := a.beneath(e)
	if onto == nil || onto.Scenery || a.acrossScreen(e, onto.World().Position) || a.checkStack(e, onto) != nil {
		return nil
	}
	size := onto.Shape().Times(onto.World().Scale)
	centred := flatDistance(e.World().Position, onto.World().Position) < 0.45*min(size[0], size[2])
	if onto.Kind() != catalog.Bag && (!centred || (e.HasFace() && e.FacesUp() != onto.FacesUp())) {
		return nil
	}
	return onto
}

func (a *act) snap(e *room.Entity, point snapPoint) {
	pose := e.World().Pose
	pose.Position[0], pose.Position[2] = point.world[0], point.world[2]
	if point.Yaw != nil {
		pose.Rotation = scene.Turn(up, *point.Yaw*math.Pi/180)
		if point.board != nil {
			pose.Rotation = point.board.World().Rotation.Mul(pose.Rotation)
		}
		if !e.FacesUp() {
			pose.Rotation = turnedOver(pose.Rotation)
		}
	}
	a.room.Move(e, pose)
	if point.Occupied != scene.Aside || point.board == nil {
		return
	}
	for _, other := range a.below(e, point.span()) {
		if point.bears(other) && other.Parent() == nil && a.check(other, subtree) == nil {
			a.setBeside(other, point.board)
			a.note(other, words.TookOff(other.Name(), point.board.Name()))
		}
	}
}

// setBeside puts a piece on the nearest free spot beside another, to the actor's right if it can.
func (a *act) setBeside(e, anchor *room.Entity) {
	right := a.room.Facing(a.actor.Seat).Rotate(scene.Vec3{1, 0, 0})
	anchorLow, anchorHigh := anchor.Bounds()
	low, high := e.SubtreeBounds()
	pitch := high.Sub(low).Add(scene.Vec3{0.15, 0, 0.15})
	start := anchor.World().Position.Add(right.Times(anchorHigh.Sub(anchorLow).Add(pitch).Mul(0.5)))
	start[1] = e.World().Position[1]
	a.room.PlaceAt(e, scene.Pose{Position: a.freeSpot(e, start, pitch, anchorLow[1]), Rotation: e.World().Rotation})
	a.lower(e)
}

// freeSpot searches a lattice around start, ring by ring, for a place that is free.
func (a *act) freeSpot(e *room.Entity, start, pitch scene.Vec3, floor float64) scene.Vec3 {
	for ring := range spotsTried {
		best, nearest := start, math.Inf(1)
		for i := -ring; i <= ring; i++ {
			for j := -ring; j <= ring; j++ {
				spot := start.Add(scene.Vec3{float64(i), 0, float64(j)}.Times(pitch))
				if max(i, -i, j, -j) == ring && flatDistance(spot, start) < nearest && a.isFree(e, spot, pitch, floor) {
					best, nearest = spot, flatDistance(spot, start)
				}
			}
		}
		if !math.IsInf(nearest, 1) {
			return best
		}
	}
	return e.World().Position
}

// isFree reports whether a footprint around a spot is on the table, has no piece in it and no ground
// above floor, and is where the same seats may see and move e as now.
func (a *act) isFree(e *room.Entity, spot, footprint scene.Vec3, floor float64) bool {
	table, half := a.room.Settings().Table.Size, footprint.Mul(0.5)
	return math.Abs(spot[0])+half[0] <= table[0]/2 && math.Abs(spot[2])+half[2] <= table[1]/2 &&
		a.room.SameZones(spot, e.World().Position) &&
		a.room.Clear(spot.Sub(half), spot.Add(half), max(floor, 0)+0.015, e, a.actor.Seat)
}

// flatDistance returns the distance between two points as seen from above.
func flatDistance(p, q scene.Vec3) float64 { return math.Hypot(p[0]-q[0], p[2]-q[2]) }

func turnedOver(rotation scene.Quat) scene.Quat {
	return rotation.Mul(scene.Turn(scene.Vec3{0, 0, 1}, math.Pi)).Normalize()
}
