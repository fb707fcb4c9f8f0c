package tts

import (
	"cmp"
	"math"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// grid is a save's own grid. Its sizes are in the game's units.
type grid struct {
	// Type is 0 for boxes, 1 for hexagons with corners to the sides, and 2 for those with corners up and down.
	Type, XSize, YSize                    number
	Lines, Snapping, Offset, BothSnapping flag
	PosOffset                             vector
}

// tableGrid returns the grid that a save snaps to, or nil. Origin is the point of the save that is our middle.
func (c *converter) tableGrid(origin scene.Vec3) *scene.Lattice {
	g := c.save.Grid
	if !g.Snapping && !g.Offset && !g.BothSnapping {
		return nil
	}
	size, at := g.XSize.within(0.01, 1000, 2), inReach(g.PosOffset.mirrored().Mul(inch).Sub(origin))
	l := &scene.Lattice{Kind: "square", Cell: size * inch, Origin: [2]float64{at[0], at[2]}, Drawn: bool(g.Lines)}
	switch kind := g.Type.whole(); {
	case kind == 1 || kind == 2: // the size is from corner to corner
		l.Kind, l.Cell, l.Yaw = "hex", l.Cell*math.Sqrt(3)/2, float64(2-kind)*30
	case bool(g.BothSnapping): // the corners and the middles of the boxes
		l.Cell, l.Yaw, l.Drawn = l.Cell/math.Sqrt2, 45, false
	case bool(g.Offset):
		l.Origin = [2]float64{at[0] + l.Cell/2, at[2] + l.Cell/2}
	}
	l.Cell = clamp(l.Cell, scene.MinLatticeCell, scene.MaxLatticeCell)
	if math.Abs(g.YSize.within(0.01, 1000, size)-size) > 0.01*size {
		c.report.Note("The table's grid has cells that are as deep as they are wide")
	}
	return l
}

// stackTiles makes a stack of square or hexagonal tiles one of ours, and reports whether it was such a stack.
func (c *converter) stackTiles(p *piece) bool {
	image := cmp.Or(p.from.CustomImage, &customImage{})
	shape := image.CustomTile.Type.whole()
	if p.from.kind() != "custom_tile_stack" || shape == roundTile {
		return false
	}
	aspect, name, size := c.print(p, image), "square", scene.Vec3{2, image.CustomTile.Thickness.within(0.05, 10, 0.2), 2}
	if shape == hexTile {
		name, size[2] = "flat-hex", math.Sqrt(3)
	} else if image.CustomTile.Stretch {
		size[0] *= aspect
	}
	if p.Image == nil { // its colour shows from behind, so it must not follow its face
		p.color = colourFor(image.ImageSecondaryURL, standInColours...)
	}
	p.form = footed(name+"-tile", size[0], size[1], size[2], p.color)
	one := c.unstack(p)
	c.describe(one)
	p.prefab, p.Image, p.Back = name+"-stack", nil, nil
	if p.pose.Rotation.Rotate(yAxis)[1] < 0 { // the stack must not say what it holds
		blank := *p.from
		blank.Description = ""
		p.from, p.Label = &blank, ""
	}
	return true
}

// asStacked reports whether a piece is a stack of tiles or came out of one. If so, it gives what was made
// anew from the piece's source the form that a stack's tiles have, and keeps a face-down stack nameless.
func asStacked(e, fresh *scene.Entity) bool {
	prefab, known := catalog.Lookup(e.Prefab)
	if !known || prefab.Sides == 0 {
		return false
	}
	if fresh.Model != nil {
		face := &scene.Image{Asset: fresh.Model.Texture}
		fresh.Image, fresh.Back, fresh.Model, fresh.Color = face, face, nil, e.Color
	}
	if prefab.Sides == 6 {
		fresh.Size = e.Size
	}
	if prefab.Kind == catalog.Deck && e.Label == "" {
		fresh.Label = ""
	}
	fresh.Prefab, fresh.HideWhenFaceDown = e.Prefab, e.HideWhenFaceDown
	return true
}
