package tts

import (
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

const (
	// stockFloor is the height of the game's own tables.
	stockFloor = 0.96 * inch
	// margin is the felt that is left around the pieces.
	margin = 1.0
	// A fixed piece above overhead is a sign in the air, and needs no table under it.
	overhead = 4.0
	// A piece is parked if it is this far from the centre, and three times as far as most pieces.
	parkedBeyond = 60.0
)

// smallestTable is half of our own default.
var smallestTable = point{12, 8}

// origin returns the point of the save that becomes the middle of the felt.
func (c *converter) origin(roots []*piece) scene.Vec3 {
	origin := scene.Vec3{0, stockFloor, 0}
	var loose, fixed, xs, zs []float64
	for _, p := range roots {
		_, low, _ := extent(c.solids(p))
		xs, zs = append(xs, p.pose.Position[0]), append(zs, p.pose.Position[2])
		if p.fixed() {
			fixed = append(fixed, low)
		} else {
			loose = append(loose, low)
		}
	}
	table := strings.ToLower(string(c.save.Table))
	if table == "" && len(roots) > 0 && len(c.save.Hands.HandTransforms) == 0 { // a saved object is wherever it lay
		origin[0], origin[2] = quantile(xs, 0.5), quantile(zs, 0.5)
	}
	switch {
	case strings.HasPrefix(table, "table_") && table != "table_none":
	case len(loose) > 0: // the table is made of pieces, or there is none
		origin[1] = quantile(loose, 0.2)
	case len(fixed) > 0:
		origin[1] = quantile(fixed, 0.5)
	}
	return origin
}

func quantile(values []float64, share float64) float64 {
	slices.Sort(values)
	return values[int(share*float64(len(values)-1))]
}

// splitFarPieces sets apart the pieces that an author has put far out of sight. The fixed ones stay there.
func (c *converter) splitFarPieces(roots []*piece) (near, loose []*piece) {
	distance := func(p *piece) float64 {
		return max(math.Abs(p.pose.Position[0]), math.Abs(p.pose.Position[1]), math.Abs(p.pose.Position[2]))
	}
	distances := []float64{0}
	for _, p := range roots {
		distances = append(distances, distance(p))
	}
	limit := clamp(3*quantile(distances, 0.8), parkedBeyond, reach-largest/4)
	for _, p := range roots {
		switch {
		case distance(p) <= limit:
			near = append(near, p)
		case !p.fixed() && !c.scripted:
			loose = append(loose, p)
		case !p.fixed():
			p.BodyType = scene.Kinematic // or it would fall, with no table under it
			p.move(inReach(p.pose.Position).Sub(p.pose.Position))
			c.note("Loose pieces that were parked far from the table float there, where scripts look for them", p.from)
		case distance(p) > reach:
			p.move(inReach(p.pose.Position).Sub(p.pose.Position))
			c.note("Locked pieces that were parked beyond the room's bounds were brought within them", p.from)
		default:
			c.note("Locked pieces that were parked far from the table are still there", p.from)
		}
	}
	return near, loose
}

// covered returns the part of the table that some pieces take up.
func (c *converter) covered(roots []*piece) box {
	all := noBox.with(point{})
	for _, p := range roots {
		if bounds, low, top := extent(c.solids(p)); top > 0 && (low < overhead || !p.fixed()) {
			all = all.with(bounds.low, bounds.high)
		}
	}
	return all
}

// layOutBeside lays pieces out in columns to the right of all the others.
func (c *converter) layOutBeside(pieces []*piece, taken box) {
	const gap = 0.2
	area := 0.0
	for _, p := range pieces {
		area += (p.edges[0] + gap) * (p.edges[2] + gap)
	}
	depth := min(max(taken.high[1], -taken.low[1], smallestTable[1]-margin, math.Sqrt(area)/2), reach)
	at, next := point{taken.high[0] + margin, -depth}, 0.0
	for _, p := range pieces {
		bounds, low, _ := extent(c.solids(p))
		size := point{bounds.high[0] - bounds.low[0] + gap, bounds.high[1] - bounds.low[1] + gap}
		if at[1]+size[1] > depth && at[1] > -depth {
			at = point{next, -depth}
		}
		p.move(scene.Vec3{at[0] - bounds.low[0], -low, at[1] - bounds.low[1]})
		at[1], next = at[1]+size[1], max(next, at[0]+size[0])
		c.note("Pieces that were far from the table, or in a heap, were laid out at its right", p.from)
	}
}

// tableSize returns a table that holds the pieces, and reaches the hands.
func tableSize(taken box, zones []scene.Zone) [2]float64 {
	const handGap = 2.2 // from the edge of the felt to the middle of a hand, as for our own seats
	half := smallestTable
	for axis := range 2 {
		half[axis] = max(half[axis], taken.high[axis]+margin, margin-taken.low[axis])
		for _, z := range zones {
			place := z.Transform()
			if edge := math.Abs(z.Position[2*axis]); z.Kind == scene.Hand && math.Abs(place.Rotation.Rotate(zAxis)[2*axis]) > 0.7 {
				half[axis] = max(half[axis], edge-handGap)
			} else if z.Kind == scene.Hand {
				half[axis] = max(half[axis], edge+place.Extent(z.Size)[2*axis])
			}
		}
	}
	return [2]float64{min(math.Ceil(2*half[0]), 1000), min(math.Ceil(2*half[1]), 1000)}
}

func hasTableImage(s *save) bool {
	return s.TableURL != "" && strings.HasPrefix(strings.ToLower(string(s.Table)), "table_custom")
}

const clothName = "Table"

// cloth returns the image of a custom table as scenery, or nil.
func (c *converter) cloth() *piece {
	if !hasTableImage(c.save) {
		return nil
	}
	image := c.art.image(c.save.TableURL)
	if image == nil {
		return nil
	}
	p := &piece{form: form{prefab: "mat"}, from: &object{Name: clothName}, edges: scene.Vec3{88 * inch, thinnest, 52 * inch}, pose: worldFrame.Pose}
	if strings.Contains(strings.ToLower(string(c.save.Table)), "square") {
		p.edges[0], p.edges[2] = 44*inch, 44*inch
	}
	p.Label, p.Scenery, p.Image = "Table", true, &scene.Image{Asset: image.Asset}
	return p
}
