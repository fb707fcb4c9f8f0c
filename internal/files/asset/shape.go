package asset

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

const (
	// thinnest is the least share of a model's longest side that any side gets, so that a plane has a body.
	thinnest = 0.01
	// hullSpread is how many evenly spread directions are searched, besides the 26 of a cube.
	hullSpread = 38
	// soleHeight is the share of a model's height that counts as touching the table.
	soleHeight = 0.03
)

// normalize turns the points into fractions of the bounds, and returns the bounds.
func (s *surface) normalize() (size, centre scene.Vec3, err error) {
	low, high := bounds(s.points)
	size, centre = high.Sub(low), low.Add(high).Mul(0.5)
	longest := slices.Max(size[:])
	if !(longest > 1e-9 && longest < 1e12) {
		return size, centre, errors.New("the model has no size, or a vertex that is not a number")
	}
	for axis := range size {
		size[axis] = max(size[axis], thinnest*longest)
	}
	for i, p := range s.points {
		for axis, x := range p.Sub(centre).Over(size) {
			s.points[i][axis] = min(max(x, -0.5), 0.5)
		}
	}
	return size, centre, nil
}

func bounds(points []scene.Vec3) (low, high scene.Vec3) {
	low, high = points[0], points[0]
	for _, p := range points {
		for axis, x := range p {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

// shape returns a normalized surface's colliders.
func (s *surface) shape(size scene.Vec3) scene.Shape {
	var shape scene.Shape
	if hull := s.hull(); !boxLike(hull) {
		shape.Hull = hull
		shape.Foot, shape.FootAt = s.foot(size)
	}
	for cells := float64(math.MaxUint16); ; cells = min(cells/2, 512) {
		var fits bool
		shape.Vertices, shape.Triangles, fits = s.clustered(cells)
		if fits {
			return shape
		}
	}
}

// hull returns the outermost point in each of many directions.
func (s *surface) hull() []scene.Vec3 {
	var directions, hull []scene.Vec3
	for i := range 27 {
		if i != 13 {
			directions = append(directions, scene.Vec3{float64(i%3 - 1), float64(i/3%3 - 1), float64(i/9 - 1)})
		}
	}
	for i := range hullSpread {
		y := 1 - (2*float64(i)+1)/hullSpread
		sin, cos := math.Sincos(2 * math.Pi * math.Phi * float64(i))
		directions = append(directions, scene.Vec3{cos * math.Sqrt(1-y*y), y, sin * math.Sqrt(1-y*y)})
	}
	for _, d := range directions {
		best, reach := scene.Vec3{}, math.Inf(-1)
		for _, p := range s.points {
			if along := p[0]*d[0] + p[1]*d[1] + p[2]*d[2]; along > reach {
				best, reach = p, along
			}
		}
		best = (scene.Vec3{rounded(best[0]), rounded(best[1]), rounded(best[2])})
		if !slices.Contains(hull, best) {
			hull = append(hull, best)
		}
	}
	return hull
}

// boxLike reports whether a hull reaches every corner of its bounds, or is too flat to be a solid.
func boxLike(hull []scene.Vec3) bool {
	fills := true
	for i := range 8 {
		corner := scene.Vec3{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5}
		fills = fills && slices.ContainsFunc(hull, func(p scene.Vec3) bool { return p.Sub(corner).Len() < 0.08 })
	}
	return fills || rigid.Flat(hull, 0.02)
}

// foot returns a base that spans what touches the table, widened about the middle until a piece of
// this height stands on it.
func (s *surface) foot(size scene.Vec3) (extent, centre [2]float64) {
	const inset = 0.8 // keeps a square foot's corners near a round base
	bottom, _ := bounds(s.points)
	var sole []scene.Vec3
	for _, p := range s.points {
		if p[1] <= bottom[1]+soleHeight {
			sole = append(sole, p)
		}
	}
	low, high := bounds(sole)
	for i, axis := range [2]int{0, 2} {
		least := min(max(0.4*size[1]/size[axis], 0.4), 1) / 2
		from, to := min(inset*low[axis], -least), max(inset*high[axis], least)
		extent[i], centre[i] = rounded(to-from), rounded((from+to)/2)
	}
	return extent, centre
}

func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

// clustered packs the surface with one vertex for each cell of a grid, if few enough triangles remain.
func (s *surface) clustered(cells float64) (vertices, triangles []byte, fits bool) {
	type cell [3]uint16
	indexOf, seen := map[cell]uint16{}, map[[3]cell]bool{}
	for triangle := range slices.Chunk(s.corners, 3) {
		var in [3]cell
		for i, corner := range triangle {
			for axis, x := range s.points[corner] {
				in[i][axis] = uint16(math.Round((x + 0.5) * cells))
			}
		}
		if in[0] == in[1] || in[1] == in[2] || in[0] == in[2] || seen[in] || seen[[3]cell{in[1], in[2], in[0]}] || seen[[3]cell{in[2], in[0], in[1]}] {
			continue
		}
		seen[in] = true
		if len(seen) > scene.MaxMeshTriangles {
			return nil, nil, false
		}
		for i, corner := range triangle {
			index, known := indexOf[in[i]]
			if !known {
				index = uint16(len(indexOf))
				indexOf[in[i]] = index
				for _, x := range s.points[corner] {
					vertices = binary.LittleEndian.AppendUint16(vertices, uint16(math.Round((x+0.5)*math.MaxUint16)))
				}
			}
			triangles = binary.LittleEndian.AppendUint16(triangles, index)
		}
	}
	return vertices, triangles, true
}
