package fog

import (
	"iter"
	"maps"
	"math"
)

// graze is how far, in cells, a shape may reach into one without touching it. An edge that lies on the
// line between two cells so belongs to one side only, whatever the rounding.
const graze = 1e-4

// Shape yields the cells of an area, row by row.
type Shape = iter.Seq[Span]

// Rect is an area that is square to the axes.
type Rect struct{ Low, High Point }

// Around returns the square that holds all within some distance of a point.
func Around(p Point, distance float64) Rect { return Rect{p, p}.Grown(distance) }

// Grown returns the rectangle with a margin on each side.
func (r Rect) Grown(margin float64) Rect {
	return Rect{Point{r.Low.X - margin, r.Low.Z - margin}, Point{r.High.X + margin, r.High.Z + margin}}
}

// With returns the least rectangle that holds both.
func (r Rect) With(other Rect) Rect {
	return Rect{Point{min(r.Low.X, other.Low.X), min(r.Low.Z, other.Low.Z)}, Point{max(r.High.X, other.High.X), max(r.High.Z, other.High.Z)}}
}

// Meets reports whether two rectangles overlap or touch.
func (r Rect) Meets(other Rect) bool {
	return r.Low.X <= other.High.X && other.Low.X <= r.High.X && r.Low.Z <= other.High.Z && other.Low.Z <= r.High.Z
}

// Patches yields the places of the patches that the rectangle reaches into.
func (r Rect) Patches() iter.Seq[At] {
	return func(yield func(At) bool) {
		low, high := r.Low.At(), r.High.At()
		for z := low.Z; z <= high.Z; z++ {
			for x := low.X; x <= high.X; x++ {
				if !yield(At{x, z}) {
					return
				}
			}
		}
	}
}

// patchSide is the side of a patch in units.
const patchSide = PatchCells / CellsPerUnit

func (at At) bounds() Rect {
	return Around(Point{(float64(at.X) + 0.5) * patchSide, (float64(at.Z) + 0.5) * patchSide}, patchSide/2)
}

// Places is a set of patches' places.
type Places map[At]bool

// Bounds returns the least rectangle around the patches. With none, it meets nothing.
func (all Places) Bounds() Rect { return boundsOf(maps.Keys(all)) }

func boundsOf(places iter.Seq[At]) Rect {
	bounds := Around(Point{}, math.Inf(-1))
	for at := range places {
		bounds = bounds.With(at.bounds())
	}
	return bounds
}

// Meet reports whether a rectangle reaches into any of the patches.
func (all Places) Meet(r Rect) bool {
	low, high := r.Low.At(), r.High.At()
	if int(high.X-low.X+1)*int(high.Z-low.Z+1) > len(all) {
		for at := range all {
			if at.X >= low.X && at.X <= high.X && at.Z >= low.Z && at.Z <= high.Z {
				return true
			}
		}
		return false
	}
	for at := range r.Patches() {
		if all[at] {
			return true
		}
	}
	return false
}

// cellsOf returns the first and the last cell that a range touches. A range with no length touches one.
func cellsOf(low, high float64) (first, last int) {
	first = floor(low*CellsPerUnit + graze)
	return first, max(first, floor(high*CellsPerUnit-graze))
}

// Box is a solid as seen from above: a centre, and half of each of its three edges.
type Box struct {
	Centre Point
	Halves [3]Point
}

// Bounds returns the least rectangle around the box.
func (b Box) Bounds() Rect {
	var x, z float64
	for _, half := range b.Halves {
		x, z = x+math.Abs(half.X), z+math.Abs(half.Z)
	}
	return Rect{Point{b.Centre.X - x, b.Centre.Z - z}, Point{b.Centre.X + x, b.Centre.Z + z}}
}

// rim returns the corners of the box's outline in order. Its sides are its edges, sorted by direction.
func (b Box) rim() (corners [6]Point) {
	halves, at := b.Halves, b.Centre
	for i, half := range halves {
		if half.Z < 0 || (half.Z == 0 && half.X < 0) {
			halves[i] = Point{-half.X, -half.Z}
		}
		at = Point{at.X - halves[i].X, at.Z - halves[i].Z}
	}
	for _, pair := range [...][2]int{{0, 1}, {0, 2}, {1, 2}} {
		if one, other := &halves[pair[0]], &halves[pair[1]]; one.X*other.Z < one.Z*other.X {
			*one, *other = *other, *one
		}
	}
	for i := range corners {
		half, way := halves[i%3], float64(2-i/3*4)
		corners[i], at = at, Point{at.X + way*half.X, at.Z + way*half.Z}
	}
	return corners
}

// Cells returns every cell within some bounds that the box touches, so that even a thin one leaves no gap.
func (b Box) Cells(within Rect) Shape {
	return func(yield func(Span) bool) {
		bounds := b.Bounds()
		if !bounds.Meets(within) {
			return
		}
		corners := b.rim()
		first, last := cellsOf(max(bounds.Low.Z, within.Low.Z), min(bounds.High.Z, within.High.Z))
		for z := first; z <= last; z++ {
			top, bottom := float64(z)/CellsPerUnit, float64(z+1)/CellsPerUnit
			low, high := math.Inf(1), math.Inf(-1)
			for i, p := range corners {
				q := corners[(i+1)%len(corners)]
				if p.Z > q.Z {
					p, q = q, p
				}
				if q.Z < top || p.Z > bottom {
					continue
				}
				enters, leaves := p.X, q.X
				if p.Z < top {
					enters += (q.X - p.X) * (top - p.Z) / (q.Z - p.Z)
				}
				if q.Z > bottom {
					leaves -= (q.X - p.X) * (q.Z - bottom) / (q.Z - p.Z)
				}
				low, high = min(low, enters, leaves), max(high, enters, leaves)
			}
			if low, high = max(low, within.Low.X), min(high, within.High.X); low > high {
				continue
			}
			if from, to := cellsOf(low, high); !yield(Span{z, from, to}) {
				return
			}
		}
	}
}

// Touches reports whether the plane has any cell of a box. For one as large as a map, it looks where
// the plane has cells before it goes over the box's rows, and then goes no farther than the plane does.
func (p Plane) Touches(b Box) bool {
	bounds := b.Bounds()
	if max(bounds.High.X-bounds.Low.X, bounds.High.Z-bounds.Low.Z) > 2*patchSide {
		for at := range p {
			if p.Meets(b.Cells(at.bounds().Grown(-0.5 / CellsPerUnit))) {
				return true
			}
		}
		bounds = p.bounds()
	}
	return p.Meets(b.Cells(bounds))
}

func (p Plane) bounds() Rect { return boundsOf(maps.Keys(p)) }

// Stroke returns the cells within some bounds that a round brush covers on its way between two points.
func Stroke(from, to Point, radius float64, within Rect) Shape {
	return func(yield func(Span) bool) {
		for _, centre := range [...]Point{from, to} {
			first, last := cellsOf(max(centre.Z-radius, within.Low.Z), min(centre.Z+radius, within.High.Z))
			for z := first; z <= last; z++ {
				away := (float64(z)+0.5)/CellsPerUnit - centre.Z
				half := math.Sqrt(radius*radius - away*away) // not a number where the row misses the disc
				low, high := max(centre.X-half, within.Low.X), min(centre.X+half, within.High.X)
				if !(low <= high) {
					continue
				}
				if left, right := cellsOf(low, high); !yield(Span{z, left, right}) {
					return
				}
			}
		}
		half := Point{(to.X - from.X) / 2, (to.Z - from.Z) / 2}
		if length := math.Hypot(half.X, half.Z); length > 0 {
			across := Point{-half.Z * radius / length, half.X * radius / length}
			Box{Point{from.X + half.X, from.Z + half.Z}, [3]Point{half, across}}.Cells(within)(yield)
		}
	}
}

// Misses divides a flat box into as many parts as a patch has cells: columns along its first edge, and
// rows along its second. It returns those that touch no cell of the plane.
func (p Plane) Misses(b Box) (parts Patch) {
	if len(p) == 0 {
		for row := range parts {
			parts[row] = math.MaxUint32
		}
		return parts
	}
	const step = 2.0 / PatchCells * CellsPerUnit
	across, down := Point{b.Halves[0].X * step, b.Halves[0].Z * step}, Point{b.Halves[1].X * step, b.Halves[1].Z * step}
	reach := Point{(math.Abs(across.X)+math.Abs(down.X))/2 - graze, (math.Abs(across.Z)+math.Abs(down.Z))/2 - graze}
	if across.Z == 0 && down.X == 0 && math.Abs(across.X) <= 1 {
		return p.missesSquarely(Point{b.Centre.X * CellsPerUnit, b.Centre.Z * CellsPerUnit}, Point{across.X, down.Z}, reach)
	}
	var patch *Patch
	at, low, high := At{math.MinInt32, 0}, Point{math.Inf(-1), math.Inf(-1)}, Point{math.Inf(1), math.Inf(1)}
	if reach.X+reach.Z > PatchCells { // the parts of a vast box are not searched beyond the plane
		bounds := p.bounds()
		low, high = Point{bounds.Low.X * CellsPerUnit, bounds.Low.Z * CellsPerUnit}, Point{bounds.High.X * CellsPerUnit, bounds.High.Z * CellsPerUnit}
	}
	for row := range parts {
		for column := range PatchCells {
			u, v := float64(column)-inPatch/2.0, float64(row)-inPatch/2.0
			middle := Point{b.Centre.X*CellsPerUnit + u*across.X + v*down.X, b.Centre.Z*CellsPerUnit + u*across.Z + v*down.Z}
			left, right := floor(max(middle.X-reach.X, low.X)), floor(min(middle.X+reach.X, high.X))
			last, touched := floor(min(middle.Z+reach.Z, high.Z)), false
			for z := floor(max(middle.Z-reach.Z, low.Z)); z <= last && !touched; z++ {
				for x := left; x <= right && !touched; x++ {
					if now := patchOf(x, z); now != at {
						at, patch = now, p[now]
					}
					touched = patch != nil && patch.Has(x, z)
				}
			}
			if !touched {
				parts[row] |= 1 << column
			}
		}
	}
	return parts
}

// missesSquarely is Misses for a box that is square to the axes and no wider than a patch, whose rows
// each fit into one word. Its centre, the step between its parts and their reach are in cells.
func (p Plane) missesSquarely(centre, step, reach Point) (parts Patch) {
	start := floor(centre.X-PatchCells/2+graze/2) &^ inPatch
	var columns [PatchCells]uint64
	for column := range columns {
		middle := centre.X + (float64(column)-inPatch/2.0)*step.X
		for x := floor(middle - reach.X); x <= floor(middle+reach.X); x++ {
			columns[column] |= 1 << (x - start)
		}
	}
	for row := range parts {
		middle := centre.Z + (float64(row)-inPatch/2.0)*step.Z
		var cells uint64
		for z := floor(middle - reach.Z); z <= floor(middle+reach.Z); z++ {
			cells |= uint64(p.word(start, z)) | uint64(p.word(start+PatchCells, z))<<PatchCells
		}
		for column, mask := range columns {
			if cells&mask == 0 {
				parts[row] |= 1 << column
			}
		}
	}
	return parts
}
