package asset

import (
	"math"
	"slices"
)

// maxEarTests bounds the time that one model's concave faces take.
const maxEarTests = 300_000_000

// flatten projects a polygon along the axis that it faces most, so that it runs anticlockwise.
func flatten(points [][3]float32) [][2]float64 {
	var normal [3]float64
	for i, a := range points {
		b := points[(i+1)%len(points)]
		for axis := range normal {
			u, v := (axis+1)%3, (axis+2)%3
			normal[axis] += (float64(a[u]) - float64(b[u])) * (float64(a[v]) + float64(b[v]))
		}
	}
	facing := 0
	for axis := range normal {
		if math.Abs(normal[axis]) > math.Abs(normal[facing]) {
			facing = axis
		}
	}
	flat := make([][2]float64, len(points))
	for i, p := range points {
		flat[i] = [2]float64{float64(p[(facing+1)%3]), float64(p[(facing+2)%3]) * math.Copysign(1, normal[facing])}
	}
	return flat
}

// leftness is positive if the way from a through b to c turns left.
func leftness(a, b, c [2]float64) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// triangulate returns triangles that cover a polygon and nothing else, as indices of its points. It cuts off one
// ear after another while a corner points inwards, and adds the points that it has tested to a count.
func triangulate(points [][3]float32, tests *int) (corners []int, _ error) {
	flat, left := flatten(points), make([]int, len(points))
	for i := range left {
		left[i] = i
	}
	around := func(i int) (a, b, c int) {
		return left[(i+len(left)-1)%len(left)], left[i], left[(i+1)%len(left)]
	}
	turn := func(i int) float64 {
		a, b, c := around(i)
		return leftness(flat[a], flat[b], flat[c])
	}
	isEar := func(i int) bool {
		ia, ib, ic := around(i)
		a, b, c := flat[ia], flat[ib], flat[ic]
		return turn(i) > 0 && !slices.ContainsFunc(left, func(other int) bool {
			p := flat[other] // the two sides of a cut to a hole have the same points
			return p != a && p != b && p != c && leftness(a, b, p) >= 0 && leftness(b, c, p) >= 0 && leftness(c, a, p) >= 0
		})
	}
	concave := false
	for i := range left {
		concave = concave || turn(i) < 0
	}
	// A polygon that crosses itself runs out of ears, and the rest of it becomes a fan.
	for i, tried := 0, 0; concave && len(left) > 3 && tried < len(left); i %= len(left) {
		*tests += len(left)
		if *tests > maxEarTests {
			return nil, PastLimit("its concave faces are past the limit of corners; export it with triangles")
		}
		if a, b, c := around(i); isEar(i) || flat[a] == flat[b] {
			corners, left, tried = append(corners, a, b, c), slices.Delete(left, i, i+1), 0
		} else {
			i, tried = i+1, tried+1
		}
	}
	for i := 2; i < len(left); i++ {
		corners = append(corners, left[0], left[i-1], left[i])
	}
	return corners, nil
}
