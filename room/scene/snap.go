package scene

import (
	"math"
	"strconv"
)

const (
	// SnapTolerance is how much two distances may differ and still be a tie. It is far above the
	// digits that a pose loses on its way, so a host and its peers find the same ties.
	SnapTolerance = 0.0001
	// GridReach is how near to a grid's point a piece must be dropped, in cells.
	GridReach = 0.75
)

// Occupied says what a piece does to one that already stands on its snap point.
type Occupied string

// The empty value is Stack.
const (
	Stack Occupied = "stack"
	Aside Occupied = "aside"
	// Elsewhere leaves the other piece alone, and takes the nearest free point.
	Elsewhere Occupied = "elsewhere"
)

// Snap is a point, in its entity's local space, that dropped pieces settle on.
type Snap struct {
	Position Vec3 `json:"position"`
	// Yaw, if given, turns the piece to this many degrees about the entity's Y axis.
	Yaw *float64 `json:"yaw,omitempty"`
	// Radius is how near a piece must be dropped; 0.5 if left out.
	Radius   float64  `json:"radius,omitempty"`
	Occupied Occupied `json:"occupied,omitempty"`
}

// Grid is a lattice of snap points, centred on its entity's top face, with columns along X.
type Grid struct {
	// Kind is "square" or "hex". Hexagons point along Z, and odd rows sit half a cell towards +X;
	// the whole is centred on the box around all of its points.
	Kind string `json:"kind" ts:"oneof=square|hex"`
	// Cell is the distance between neighbouring points.
	Cell     float64  `json:"cell"`
	Columns  int      `json:"columns"`
	Rows     int      `json:"rows"`
	Occupied Occupied `json:"occupied,omitempty"`
	// Drawn asks clients to draw a cell around each point.
	Drawn bool `json:"drawn,omitempty"`
}

// layout returns the distance between rows, how far odd rows are shifted, and where the first point is.
func (g *Grid) layout() (pitch, shift, left, back float64) {
	pitch = g.Cell
	if g.Kind == "hex" && g.Rows > 1 {
		pitch, shift = g.Cell*math.Sqrt(3)/2, g.Cell/2
	}
	return pitch, shift, -(float64(g.Columns-1)*g.Cell + shift) / 2, -float64(g.Rows-1) * pitch / 2
}

// Around returns the grid's points within so many cells of a local position, row by row, at y = 0.
func (g *Grid) Around(local Vec3, cells float64) []Vec3 {
	pitch, shift, left, back := g.layout()
	reach := cells*g.Cell + SnapTolerance
	var points []Vec3
	for row := max(math.Ceil((local[2]-reach-back)/pitch), 0); row < float64(g.Rows) && back+row*pitch <= local[2]+reach; row++ {
		start := left + shift*math.Mod(row, 2)
		for column := max(math.Ceil((local[0]-reach-start)/g.Cell), 0); column < float64(g.Columns) && start+column*g.Cell <= local[0]+reach; column++ {
			if point := (Vec3{start + column*g.Cell, 0, back + row*pitch}); math.Hypot(point[0]-local[0], point[2]-local[2]) <= reach {
				points = append(points, point)
			}
		}
	}
	return points
}

// Nearest returns the grid's point that is closest to a local position, at y = 0. It reports
// false for a position off the grid. A tie goes to the earlier row, and to the later column.
func (g *Grid) Nearest(local Vec3) (Vec3, bool) {
	pitch, shift, left, back := g.layout()
	local[1] = 0
	best, distance := Vec3{}, math.Inf(1)
	for _, round := range []func(float64) float64{math.Floor, math.Ceil} {
		row := min(max(round((local[2]-back)/pitch), 0), float64(g.Rows-1))
		start := left + shift*math.Mod(row, 2)
		column := min(max(math.Round((local[0]+SnapTolerance-start)/g.Cell), 0), float64(g.Columns-1))
		point := Vec3{start + column*g.Cell, 0, back + row*pitch}
		if d := point.Sub(local).Len(); d < distance-SnapTolerance {
			best, distance = point, d
		}
	}
	return best, distance <= g.Cell*GridReach+SnapTolerance
}

// Name returns what players call the cell at a local position, as in chess: columns are lettered from
// the left, and rows numbered from the near side. It is "" off the grid.
func (g *Grid) Name(local Vec3) string {
	point, on := g.Nearest(local)
	if !on {
		return ""
	}
	pitch, shift, left, back := g.layout()
	row := math.Round((point[2] - back) / pitch)
	letters := ""
	for column := int(math.Round((point[0]-left-shift*math.Mod(row, 2))/g.Cell)) + 1; column > 0; column = (column - 1) / 26 {
		letters = string(rune('a'+(column-1)%26)) + letters
	}
	return letters + strconv.Itoa(g.Rows-int(row))
}
