package physics

import (
	"errors"
	"hash/maphash"
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// shape is geometry in the engine. Equal colliders share one, so a hull is computed only once.
type shape struct {
	key    shapeKey
	raw    pointer
	bounds box
	users  int
}

type shapeKey struct {
	form   rigid.Form
	size   scene.Vec3
	points uint64 // a hash
}

var (
	errFlat   = errors.New("its shape has no volume")
	pointSeed = maphash.MakeSeed()
	// The engine's cylinders and spheres are round, so uneven ones are hulls of these points.
	cylinderPoints = rings(16, [][2]float64{{-0.5, 0.5}, {0.5, 0.5}})
	spherePoints   = rings(16, latitudes(10))
)

// rings returns points on circles about Y, each given by its height and radius.
func rings(sides int, circles [][2]float64) (points []scene.Vec3) {
	for _, circle := range circles {
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
			points = append(points, scene.Vec3{circle[1] * cos, circle[0], circle[1] * sin})
		}
	}
	return points
}

func latitudes(bands int) (circles [][2]float64) {
	for i := range bands + 1 {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(bands))
		circles = append(circles, [2]float64{cos / 2, sin / 2})
	}
	return circles
}

// acquireShape takes a checked collider. A mesh has no inside, so one that needs mass gets its hull.
func (w *World) acquireShape(c *rigid.Collider, solid bool) (*shape, error) {
	key := shapeKey{form: c.Form, size: c.Size}
	if solid && key.form == rigid.Mesh {
		key.form = rigid.Hull
	}
	if key.form >= rigid.Hull {
		var hash maphash.Hash
		hash.SetSeed(pointSeed)
		for _, point := range c.Points {
			maphash.WriteComparable(&hash, point)
		}
		for _, corner := range c.Triangles {
			maphash.WriteComparable(&hash, corner)
		}
		key.points = hash.Sum64()
	}
	s := w.shapes[key]
	if s == nil {
		s = &shape{key: key, raw: w.makeShape(key.form, c), bounds: around(scene.Vec3{}, c.Size.Mul(0.5))}
		if s.raw == 0 {
			return nil, errFlat
		}
		if key.form >= rigid.Hull {
			s.bounds = nowhere
			for _, point := range c.Points {
				s.bounds = s.bounds.union(around(point.Times(c.Size), scene.Vec3{}))
			}
		}
		w.shapes[key] = s
	}
	s.users++
	return s, nil
}

func (w *World) makeShape(form rigid.Form, c *rigid.Collider) pointer {
	even := func(axis int) bool { return math.Abs(c.Size[axis]-c.Size[0]) <= 0.01*c.Size[0] }
	switch {
	case form == rigid.Box:
		return w.engine.box(c.Size)
	case form == rigid.Cylinder && even(2):
		return w.engine.cylinder(min(c.Size[0], c.Size[2]), c.Size[1])
	case form == rigid.Cylinder:
		return w.engine.hull(cylinderPoints, c.Size)
	case form == rigid.Sphere && even(1) && even(2):
		return w.engine.ball(c.Size[1])
	case form == rigid.Sphere:
		return w.engine.hull(spherePoints, c.Size)
	case form == rigid.Mesh:
		return w.engine.mesh(c.Points, c.Size, c.Triangles)
	case !rigid.Flat(c.Points, minSize):
		return w.engine.hull(c.Points, c.Size)
	}
	return 0
}

func (w *World) releaseShape(s *shape) {
	s.users--
	if s.users == 0 {
		delete(w.shapes, s.key)
		w.engine.freeShape(s.raw)
	}
}
