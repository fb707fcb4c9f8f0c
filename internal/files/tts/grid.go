package tts

import (
	"encoding/json"
	"math"

	"github.com/baize/baize/room/scene"
)

// grid is a save's own grid. Its sizes are in the game's units.
type grid struct {
	// Type is 0 for boxes, 1 for hexagons with corners to the sides, and 2 for those with corners up and down.
	Type, XSize, YSize number
	// Pieces go to the cells' corners with Snapping, to their middles with Offset, and to either with BothSnapping.
	Lines, Snapping, Offset, BothSnapping flag
	PosOffset                             vector
}

// tableGrid returns the grid that a save snaps to, or nil. Origin is the point of the save that is our middle.
func (c *converter) tableGrid(origin scene.Vec3) *scene.Lattice {
	return c.save.Grid.lattice(origin, func(text string) { c.report.Note(text) })
}

// Grid returns the table's grid for the JSON of a save's, or nil if that does not snap.
func (s Space) Grid(data []byte) *scene.Lattice {
	var g grid
	_ = json.Unmarshal(data, &g) // a field of the wrong type is left out
	return g.lattice(s.origin, func(string) {})
}

func (g grid) lattice(origin scene.Vec3, note func(string)) *scene.Lattice {
	if !g.Snapping && !g.Offset && !g.BothSnapping {
		if g.Lines {
			note("The table's grid was left out, since nothing snaps to it")
		}
		return nil
	}
	size, at := g.XSize.within(0.01, 1000, 2), inReach(g.PosOffset.mirrored().Mul(inch).Sub(origin))
	middlesOnly := bool(g.Offset && !g.BothSnapping)
	l := &scene.Lattice{Kind: "square", Cell: size * inch, Origin: [2]float64{at[0], at[2]}, Drawn: bool(g.Lines) && middlesOnly}
	switch kind := g.Type.whole(); {
	case (kind == 1 || kind == 2) && middlesOnly: // the size is from corner to corner
		l.Kind, l.Cell, l.Yaw = "hex", l.Cell*math.Sqrt(3)/2, float64(2-kind)*30
	case kind == 1 || kind == 2: // corners and middles together are the middles of smaller hexagons
		l.Kind, l.Cell, l.Yaw = "hex", l.Cell/2, float64(kind-1)*30
		if !g.BothSnapping {
			note("Pieces snap to the middles of the grid's hexagons as well as to their corners")
		}
	case bool(g.BothSnapping):
		l.Cell, l.Yaw = l.Cell/math.Sqrt2, 45
	case middlesOnly:
		l.Origin = [2]float64{at[0] + l.Cell/2, at[2] + l.Cell/2}
	}
	l.Cell = clamp(l.Cell, scene.MinLatticeCell, scene.MaxLatticeCell)
	if bool(g.Lines) && !l.Drawn {
		note("The grid's lines are not drawn, since pieces snap to where they cross")
	}
	if math.Abs(g.YSize.within(0.01, 1000, size)-size) > 0.01*size {
		note("The grid's cells were made as deep as they are wide")
	}
	return l
}
