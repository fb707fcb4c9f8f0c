package fog

import "math"

// beam is the rays that are still on their way between two slopes, in cells across for each cell ahead.
type beam struct{ left, right float64 }

// thinnest is the difference of slopes below which a beam is only the rounding between two corners.
const thinnest = 1e-9

// Look adds what an eye sees within a distance: each cell that a ray from the middle of its own reaches.
// A ray ends in the first opaque cell, which is seen, so an eye in one sees that alone.
func (p Plane) Look(eye Point, distance float64, opaque Plane) {
	x, z := eye.Cell()
	p.fill(Span{z, x, x})
	if opaque.has(x, z) {
		return
	}
	radius := distance * CellsPerUnit
	reach := int(radius)
	left, right := x-1, opaque.first(Span{z, x, x + reach}, true)
	for left >= x-reach && !opaque.has(left, z) {
		left--
	}
	p.fill(Span{z, max(left, x-reach), min(right, x+reach)})

	// The rays that leave the eye's row do so half a cell ahead, between the cells that end that row.
	centre := float64(x) + 0.5
	start := beam{2 * (float64(left+1) - centre), 2 * (float64(right) - centre)}
	var beams, next []beam
	for _, way := range [...]int{1, -1} {
		beams = append(beams[:0], start)
		for ahead := 1; ahead <= reach && len(beams) > 0; ahead++ {
			half := int(math.Sqrt(radius*radius - float64(ahead*ahead)))
			row := crossing{p, opaque, Span{z + way*ahead, x - half, x + half}, centre, float64(ahead) - 0.5}
			next = next[:0]
			for _, b := range beams {
				next = row.pass(b, next)
			}
			beams, next = next, beams
		}
	}
}

// crossing is one row on the rays' way.
type crossing struct {
	lit, opaque Plane
	// inRange is the cells of the row that are near enough to be seen.
	inRange Span
	// centre is the eye's X, and near the distance ahead of it at which the row begins. Both are in cells.
	centre, near float64
}

// cells returns those in range between two offsets from the eye.
func (c *crossing) cells(left, right float64) Span {
	return Span{c.inRange.Z, max(floor(c.centre+left+graze), c.inRange.From), min(floor(c.centre+right-graze), c.inRange.To)}
}

// pass lights what a beam reaches in the row, and appends the parts of it that come out on the far side.
func (c *crossing) pass(b beam, onward []beam) []beam {
	far := c.near + 1
	c.lit.fill(c.cells(b.left*c.near, b.right*c.near))
	rest := c.cells(min(b.left*c.near, b.left*far), max(b.right*c.near, b.right*far))
	for rest.From <= rest.To {
		rest.From = c.opaque.first(rest, false)
		end := c.opaque.first(rest, true)
		left, right := float64(rest.From)-c.centre, float64(end)-c.centre
		if in := (beam{max(b.left, left/c.near), min(b.right, right/c.near)}); in.right-in.left > thinnest {
			// A slanting ray goes on into the cells beside, as far as the one that ends this gap.
			c.lit.fill(c.cells(max(min(in.left*c.near, in.left*far), left-1), min(max(in.right*c.near, in.right*far), right+1)))
			if out := (beam{max(in.left, left/far), min(in.right, right/far)}); out.right-out.left > thinnest {
				onward = append(onward, out)
			}
		}
		rest.From = end
	}
	return onward
}
