package intents

import (
	"cmp"
	"math"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// tileGap is left between neighbours, so that physics never pushes them apart.
	tileGap = 0.006
	// tileReach is how far from a tile another may be dropped and still line up with it, in tiles.
	tileReach = 1.9
)

func isTile(e *room.Entity) bool { return e.Kind() == catalog.Card && e.Sides() > 0 }

// yawOf returns how far a flat piece is turned about the vertical, in degrees. Turning it over keeps that.
func yawOf(e *room.Entity) float64 {
	back := e.World().Rotation.Rotate(scene.Vec3{0, 0, 1})
	return math.Atan2(back[0], back[2]) * 180 / math.Pi
}

// across returns a tile's width from edge to edge, and by how many degrees its own X axis misses an edge.
func across(tile *room.Entity) (width, offset float64) {
	size := tile.Shape().Times(tile.World().Scale)
	return min(size[0], size[2]), choose(tile.Sides() == 6 && size[0] > size[2], 30.0, 0)
}

// neighbourLattice returns the places that the nearest tile of its own kind leaves for a tile, or nil.
// web/src/predict/lattice.ts finds the same.
func (a *act) neighbourLattice(e *room.Entity) *scene.Lattice {
	size := e.Shape().Times(e.World().Scale)
	width, offset := across(e)
	if !isTile(e) || (e.Sides() == 4 && max(size[0], size[2]) > 1.05*width) {
		return nil
	}
	var nearest *room.Entity
	at, least := e.World().Position, tileReach*width
	reach := scene.Vec3{least, scene.MaxCoordinate, least}
	for _, other := range a.room.Near(at.Sub(reach), at.Add(reach), e, a.actor.Seat) {
		lies := math.Abs(other.World().Rotation.Rotate(up)[1]) > 0.99 && other.Holder() == ""
		if !isTile(other) || !lies || !piles(e, other) {
			continue
		}
		if d := flatDistance(at, other.World().Position); d < least || (d == least && nearest != nil && cmp.Less(other.ID, nearest.ID)) {
			nearest, least = other, d
		}
	}
	if nearest == nil {
		return nil
	}
	width, _ = across(nearest)
	origin := nearest.World().Position
	return &scene.Lattice{Kind: choose(e.Sides() == 6, "hex", "square"), Cell: width + tileGap, Origin: [2]float64{origin[0], origin[2]}, Yaw: yawOf(nearest) + offset}
}

func (a *act) snapToLattice(e *room.Entity, lattice *scene.Lattice) {
	pose, table := e.World().Pose, a.room.Settings().Table.Size
	point := lattice.Nearest(pose.Position)
	if a.acrossScreen(e, point) || math.Abs(point[0]) > table[0]/2 || math.Abs(point[2]) > table[1]/2 {
		return
	}
	pose.Position[0], pose.Position[2] = point[0], point[2]
	a.room.Move(e, pose)
	a.squareTo(e, lattice.Yaw)
}

// squareTo turns a tile by the least that lines its edges up with rows that have some yaw.
func (a *act) squareTo(e *room.Entity, yaw float64) {
	if !isTile(e) {
		return
	}
	_, offset := across(e)
	step := 360 / float64(e.Sides())
	yaw -= offset
	rotation := scene.Turn(up, (yaw+math.Round((yawOf(e)-yaw)/step)*step)*math.Pi/180)
	a.room.Move(e, scene.Pose{Position: e.World().Position, Rotation: choose(e.FacesUp(), rotation, turnedOver(rotation))})
}

// lowerTile is lower for a tile. The boxes around its neighbours reach under it, though they themselves do not.
func (a *act) lowerTile(e *room.Entity) {
	const touching = 0.01
	width, _ := across(e)
	low, _ := e.Bounds()
	pose, floor := e.World().Pose, 0.0
	for _, other := range a.below(e, 0.35*width) {
		from, to := other.Bounds()
		beside := isTile(other) && flatDistance(pose.Position, other.World().Position) > 0.99*width
		if !beside && other.Holder() == "" && from[1] < max(low[1], 0)+touching {
			floor = max(floor, to[1])
		}
	}
	pose.Position[1] += floor + clearance - low[1]
	a.room.Move(e, pose)
}
