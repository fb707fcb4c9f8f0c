package vtt

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// maxWalls is the most pieces that a map's walls become.
	maxWalls = 4000
	// longestWall keeps a wall short, since all of it is shown once any of it is seen.
	longestWall = 3
	// A curve is straightened by the first of these distances, and by more while it has too many walls.
	finest, coarsest = 0.04, 0.35
	// longestRun bounds the points that are straightened together, which takes the square of their number at worst.
	longestRun = 256
)

// segment is a wall or a door between two points on the table.
type segment [2]scene.Vec3

func (s segment) length() float64 { return s[1].Sub(s[0]).Len() }

func (s segment) at(share float64) scene.Vec3 { return s[0].Add(s[1].Sub(s[0]).Mul(share)) }

// nearest returns how far along the segment's line a point is, as a share of its length.
func (s segment) nearest(p scene.Vec3) float64 {
	way := s[1].Sub(s[0])
	return p.Sub(s[0]).Dot(way) / max(way.Dot(way), 1e-12)
}

// clipped returns the part within some distance of the origin along X and Z. An export of part of a
// map still lists all of its walls.
func (s segment) clipped(half scene.Vec3) (segment, bool) {
	from, to := 0.0, 1.0
	for _, axis := range [...]int{0, 2} {
		reach, way := half[axis]+1e-6, s[1][axis]-s[0][axis]
		if way == 0 && math.Abs(s[0][axis]) > reach {
			return s, false
		}
		if way != 0 {
			one, other := (-reach-s[0][axis])/way, (reach-s[0][axis])/way
			from, to = max(from, min(one, other)), min(to, max(one, other))
		}
	}
	return segment{s.at(from), s.at(to)}, (to-from)*s.length() > 0.01
}

// straightened appends the fewest segments that stay within a distance of a line of points.
func straightened(all []segment, line []scene.Vec3, within float64) []segment {
	if len(line) < 2 {
		return all
	}
	whole := segment{line[0], line[len(line)-1]}
	split, farthest := len(line)/2, math.Inf(1)
	if len(line) <= longestRun {
		farthest = 0
		for i, p := range line {
			if away := p.Sub(whole.at(min(max(whole.nearest(p), 0), 1))).Len(); away > farthest {
				split, farthest = i, away
			}
		}
	}
	if farthest <= within {
		return append(all, whole)
	}
	return straightened(straightened(all, line[:split+1], within), line[split:], within)
}

// opened takes a door's width out of the walls that run through it, as some programs leave them.
func opened(walls []segment, door segment) (left []segment) {
	const beside = 0.1
	for _, wall := range walls {
		one, other := wall.nearest(door[0]), wall.nearest(door[1])
		from, to := min(one, other), max(one, other)
		if from >= 1 || to <= 0 || door[0].Sub(wall.at(one)).Len() > beside || door[1].Sub(wall.at(other)).Len() > beside {
			left = append(left, wall)
			continue
		}
		for _, part := range [...]segment{{wall[0], wall.at(max(from, 0))}, {wall.at(min(to, 1)), wall[1]}} {
			if part.length() > 0.01 {
				left = append(left, part)
			}
		}
	}
	return left
}

func partsOf(wall segment) int { return int(math.Ceil(wall.length()/longestWall - 1e-3)) }

// wallsOf straightens lines until their walls on the map are few enough.
func wallsOf(lines [][]scene.Vec3, half scene.Vec3) (walls []segment, within float64, err error) {
	for within = finest; within <= coarsest; within *= 2 {
		var all []segment
		for _, line := range lines {
			all = straightened(all, line, within)
		}
		count := 0
		walls = walls[:0]
		for _, wall := range all {
			if wall, onMap := wall.clipped(half); onMap {
				walls, count = append(walls, wall), count+partsOf(wall)
			}
		}
		if count <= maxWalls {
			return walls, within, nil
		}
	}
	return nil, 0, asset.PastLimit("the map is past the limit of %d walls, even with its curves straightened", maxWalls)
}

// addWalls stands the walls and doors on a map that reaches half as far as its size from the origin.
func (f *file) addWalls(r *importers.Result, place func(point) scene.Vec3, half scene.Vec3) error {
	var lines [][]scene.Vec3
	count := 0
	for _, given := range slices.Concat(f.Walls, f.Objects) {
		if count += len(given); count > maxPoints {
			return asset.PastLimit("the map is past the limit of %d points in its walls", maxPoints)
		}
		line := make([]scene.Vec3, len(given))
		for i, p := range given {
			line[i] = place(p)
		}
		lines = append(lines, line)
	}
	if len(f.Portals) > maxDoors {
		return asset.PastLimit("the map is past the limit of %d doors", maxDoors)
	}
	walls, within, err := wallsOf(lines, half)
	if err != nil {
		return err
	}
	if within > finest {
		r.Report.Note(fmt.Sprintf("Curved walls were straightened, to stay within %d walls", maxWalls))
	}
	for _, portal := range f.Portals {
		if len(portal.Bounds) < 2 {
			r.Report.Note("Doors with no bounds were left out")
			continue
		}
		if door, onMap := (segment{place(portal.Bounds[0]), place(portal.Bounds[1])}).clipped(half); onMap {
			closed := strings.ToLower(strings.Trim(string(portal.Closed), `"`))
			walls = opened(walls, door)
			addPiece(r.Scene, map[bool]string{true: "doorway", false: "door"}[closed == "false" || closed == "0"], door)
		}
	}
	for _, wall := range walls {
		parts := float64(partsOf(wall))
		for part := 0.0; part < parts; part++ {
			addPiece(r.Scene, "partition", segment{wall.at(part / parts), wall.at((part + 1) / parts)})
		}
	}
	return nil
}

func addPiece(s *scene.Scene, name string, along segment) {
	tidy := func(x float64) float64 { return math.Round(x*1e5)/1e5 + 0 }
	prefab, _ := catalog.Lookup(name)
	size, middle, way := prefab.Size, along.at(0.5), along[1].Sub(along[0])
	size[0] = tidy(along.length())
	sin, cos := math.Sincos(math.Atan2(-way[2], way[0]) / 2)
	s.Entities = append(s.Entities, scene.Entity{
		ID: fmt.Sprint(name, "-", len(s.Entities)), Prefab: name,
		Placement: scene.Placement{
			Position: &scene.Vec3{tidy(middle[0]), tidy(thickness + size[1]/2), tidy(middle[2])},
			Rotation: &scene.Quat{0, tidy(sin), 0, tidy(cos)},
		},
		Traits: scene.Traits{Size: &size, Locked: true, BlocksSight: name != "doorway"},
	})
}
