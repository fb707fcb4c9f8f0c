package tts

import (
	"cmp"
	"math"
	"slices"
)

// point is a place on the table: X and Z.
type point [2]float64

// polygon is convex, with its inside on the positive side of each edge.
type polygon []point

// side is twice the signed area of a triangle.
func side(a, b, p point) float64 { return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0]) }

// outline returns the convex hull of some points, which it sorts.
func outline(points []point) polygon {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	hull := make(polygon, 0, 8)
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && side(hull[len(hull)-2], hull[len(hull)-1], p) <= 1e-9 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:max(len(hull)-1, 0)]
		slices.Reverse(points)
	}
	return hull
}

func (g polygon) area() float64 {
	sum := 0.0
	for i := 2; i < len(g); i++ {
		sum += side(g[0], g[i-1], g[i]) / 2
	}
	return sum
}

// depth returns how far inside the polygon a point is. It is negative outside.
func (g polygon) depth(p point) float64 {
	if len(g) < 3 {
		return math.Inf(-1)
	}
	depth := math.Inf(1)
	for i, a := range g {
		b := g[(i+1)%len(g)]
		depth = min(depth, side(a, b, p)/math.Hypot(b[0]-a[0], b[1]-a[1]))
	}
	return depth
}

// overlap returns the part of g that lies in another polygon.
func (g polygon) overlap(other polygon) polygon {
	if len(other) < 3 {
		return nil
	}
	for i, a := range other {
		b := other[(i+1)%len(other)]
		if !slices.ContainsFunc(g, func(p point) bool { return side(a, b, p) < 0 }) {
			continue
		}
		kept := make(polygon, 0, len(g)+1)
		for j, p := range g {
			q := g[(j+1)%len(g)]
			sp, sq := side(a, b, p), side(a, b, q)
			if sp >= 0 {
				kept = append(kept, p)
			}
			if (sp < 0) != (sq < 0) {
				t := sp / (sp - sq)
				kept = append(kept, point{p[0] + t*(q[0]-p[0]), p[1] + t*(q[1]-p[1])})
			}
		}
		g = kept
	}
	return g
}

// meets reports whether two polygons share more than an edge.
func (g polygon) meets(other polygon) bool { return g.overlap(other).area() > 1e-5 }

// scaled returns the polygon enlarged about a point, and then moved.
func (g polygon) scaled(about point, factor float64, shift point) polygon {
	moved := make(polygon, len(g))
	for i, p := range g {
		for axis := range 2 {
			moved[i][axis] = about[axis] + (p[axis]-about[axis])*factor + shift[axis]
		}
	}
	return moved
}

// box is the bounds of something on the table.
type box struct{ low, high point }

var noBox = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func (b box) with(points ...point) box {
	for _, p := range points {
		b = box{point{min(b.low[0], p[0]), min(b.low[1], p[1])}, point{max(b.high[0], p[0]), max(b.high[1], p[1])}}
	}
	return b
}

func (b box) meets(other box) bool {
	return b.low[0] < other.high[0] && other.low[0] < b.high[0] && b.low[1] < other.high[1] && other.low[1] < b.high[1]
}
