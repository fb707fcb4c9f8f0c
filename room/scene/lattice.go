package scene

import "math"

// The bounds of a lattice's cell.
const (
	MinLatticeCell = 0.1
	MaxLatticeCell = 100
)

// Lattice is a grid with no edge, in world space: the table's own, or the one that a tile sets.
type Lattice struct {
	// Kind is "square" or "hex". Before any yaw, rows run along X and hexagons point along Z.
	Kind string `json:"kind" ts:"oneof=square|hex"`
	// Cell is the distance between neighbouring points.
	Cell float64 `json:"cell"`
	// Origin is the X and Z of one of the points.
	Origin [2]float64 `json:"origin,omitzero"`
	// Yaw turns the whole about that point, in degrees.
	Yaw float64 `json:"yaw,omitempty"`
	// Drawn asks clients to draw a cell around each point.
	Drawn bool `json:"drawn,omitempty"`
}

// Nearest returns the point that is closest to a position, at y = 0. A tie goes to the earlier row, and
// to the later column.
func (l *Lattice) Nearest(position Vec3) Vec3 {
	origin, turn := Vec3{l.Origin[0], 0, l.Origin[1]}, Turn(Vec3{0, 1, 0}, l.Yaw*math.Pi/180)
	local := turn.Inverse().Rotate(Vec3{position[0], 0, position[2]}.Sub(origin))
	pitch, shift := l.Cell, 0.0
	if l.Kind == "hex" {
		pitch, shift = l.Cell*math.Sqrt(3)/2, l.Cell/2
	}
	best, distance := Vec3{}, math.Inf(1)
	for _, row := range [...]float64{math.Floor(local[2] / pitch), math.Ceil(local[2] / pitch)} {
		column := math.Floor((local[0]+SnapTolerance-row*shift)/l.Cell + 0.5)
		point := Vec3{row*shift + column*l.Cell, 0, row * pitch}
		if d := point.Sub(local).Len(); d < distance-SnapTolerance {
			best, distance = point, d
		}
	}
	return origin.Add(turn.Rotate(best))
}

// Check reports the lattice's faults. Nil has none.
func (l *Lattice) Check() error {
	if l == nil {
		return nil
	}
	var f Faults
	f.Want(l.Kind == "square" || l.Kind == "hex", "kind", "grid kind %.40q is not square or hex", l.Kind)
	f.Want(within(MinLatticeCell, MaxLatticeCell, l.Cell), "cell", "the cell of the table's grid must be between %g and %d", MinLatticeCell, MaxLatticeCell)
	f.Want(within(-MaxCoordinate, MaxCoordinate, l.Origin[:]...), "origin", "the origin of the table's grid must be within ±%d", MaxCoordinate)
	f.Want(within(-360, 360, l.Yaw), "yaw", "the yaw of the table's grid must be within ±360")
	return f.Err()
}
