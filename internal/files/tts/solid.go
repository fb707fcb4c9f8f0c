package tts

import (
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// solid is one part of a piece's collider, as a footprint between two heights.
type solid struct {
	owner     *piece // the root of its assembly
	footprint polygon
	bounds    box
	low, top  float64
	// uneven is set if little of it reaches its top, or if it may be hollow.
	uneven bool
	// firm is where it can bear a load without tipping.
	firm polygon

	found int // the last search that found it
}

// solids returns the colliders of a piece and of what is attached to it, where they are now.
func (c *converter) solids(root *piece) []*solid {
	var solids []*solid
	for _, p := range root.members() {
		parts := p.prefabOf().Collider
		if modelled := p.Model != nil && p.prefabOf().Kind != catalog.Die; modelled && len(c.hulls[p.Model.Asset]) > 0 {
			parts = []catalog.Shape{{Form: "hull", Size: scene.Vec3{1, 1, 1}, Points: c.hulls[p.Model.Asset]}}
			if p.Model.Mirrored {
				parts[0].Points = scene.Mirrored(parts[0].Points)
			}
		} else if modelled {
			parts = []catalog.Shape{{Form: "box", Size: scene.Vec3{1, 1, 1}}}
		}
		for _, part := range parts {
			s := solidOf(part, p.shapeSize(), p.pose)
			s.owner, s.uneven = root, s.uneven || (p.Model != nil && p.Model.Mesh && root.fixed())
			solids = append(solids, s)
		}
	}
	return solids
}

func solidOf(part catalog.Shape, size scene.Vec3, pose scene.Pose) *solid {
	s := &solid{low: math.Inf(1), top: math.Inf(-1)}
	corners := part.Points
	switch part.Form {
	case "box":
		corners = boxCorners
	case "cylinder", "sphere":
		corners = drumCorners
	}
	points, heights := make([]point, len(corners)), make([]float64, len(corners))
	for i, corner := range corners {
		world := pose.Position.Add(pose.Rotation.Rotate(corner.Times(part.Size).Add(part.Offset).Times(size)))
		points[i], heights[i] = point{world[0], world[2]}, world[1]
		s.low, s.top = min(s.low, world[1]), max(s.top, world[1])
	}
	var summit []point
	for i, height := range heights {
		if height > s.top-0.03 {
			summit = append(summit, points[i])
		}
	}
	s.footprint = outline(points)
	s.firm = s.footprint
	s.bounds, s.uneven = noBox.with(s.footprint...), part.Form == "sphere" || outline(summit).area() < 0.6*s.footprint.area()
	return s
}

// The corners of the unit box, and of a prism that is close to the unit cylinder.
var boxCorners, drumCorners = prism(4, math.Sqrt2/2), prism(12, 0.51)

func prism(sides int, radius float64) []scene.Vec3 {
	var corners []scene.Vec3
	for i := range sides {
		z, x := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(sides))
		corners = append(corners, scene.Vec3{x * radius, -0.5, z * radius}, scene.Vec3{x * radius, 0.5, z * radius})
	}
	return corners
}

// extent returns the bounds of some solids, and their lowest and highest points.
func extent(solids []*solid) (bounds box, low, top float64) {
	bounds, low, top = noBox, math.Inf(1), math.Inf(-1)
	for _, s := range solids {
		bounds, low, top = bounds.with(s.bounds.low, s.bounds.high), min(low, s.low), max(top, s.top)
	}
	return bounds, low, top
}

const (
	cellSize = 1.5
	// maxCells is the most cells that a solid is filed under. Larger ones are few, and share a list.
	maxCells = 150
	// maxNear bounds a search, so that a heap of pieces in one place takes no quadratic time.
	maxNear = 200
)

// index finds the solids in a part of the table.
type index struct {
	cells      map[[2]int][]*solid
	all, large []*solid
	searches   int
}

// cellsOf returns the cells that a box touches, or nil if they are too many.
func cellsOf(b box) [][2]int {
	if !(((b.high[0]-b.low[0])/cellSize+1)*((b.high[1]-b.low[1])/cellSize+1) <= maxCells) {
		return nil
	}
	cell := func(x float64) int { return int(math.Floor(x / cellSize)) }
	left, right, back, front := cell(b.low[0]), cell(b.high[0]), cell(b.low[1]), cell(b.high[1])
	var cells [][2]int
	for x := left; x <= right; x++ {
		for z := back; z <= front; z++ {
			cells = append(cells, [2]int{x, z})
		}
	}
	return cells
}

func (x *index) add(solids ...*solid) {
	if x.cells == nil {
		x.cells = map[[2]int][]*solid{}
	}
	for _, s := range solids {
		cells := cellsOf(s.bounds)
		x.all = append(x.all, s)
		if cells == nil {
			x.large = append(x.large, s)
		}
		for _, cell := range cells {
			x.cells[cell] = append(x.cells[cell], s)
		}
	}
}

// near returns the solids whose bounds meet a box. Of too many, it returns the last that were added.
func (x *index) near(b box) []*solid {
	var found []*solid
	x.searches++
	search := func(list []*solid, most int) {
		for _, s := range slices.Backward(list[max(len(list)-most, 0):]) {
			if s.found != x.searches && len(found) < maxNear && s.bounds.meets(b) {
				s.found, found = x.searches, append(found, s)
			}
		}
	}
	search(x.large, maxNear)
	cells := cellsOf(b)
	if cells == nil {
		search(x.all, 50*maxNear)
	}
	for _, cell := range cells {
		search(x.cells[cell], maxNear)
	}
	return found
}
