package room

import (
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// footHeight is a flat base's share of a model's height. The hull is raised clear of the table,
// where its many near-level faces would rock.
const footHeight = 0.06

// solid is a model's shape, ready for the engine.
type solid struct {
	key       Key
	parts     []catalog.Shape
	points    []scene.Vec3
	triangles []uint32
	// mirrored is the same with its left and right swapped, once an entity has needed that.
	mirrored *solid
}

// PutShape gives the room a model's collider, unless it has one. One with no mesh takes the mesh.
func (r *Room) PutShape(s *scene.Shape) {
	if known := r.solids[s.Model]; known == nil {
		r.write(Ref{kindShape, r.keyOr(0)}, s)
	} else if len(known.triangles) == 0 && len(s.Triangles) > 0 {
		next := *r.shapes[known.key]
		next.Vertices, next.Triangles = s.Vertices, s.Triangles
		r.write(Ref{kindShape, known.key}, &next)
	}
}

func (r *Room) installShape(key Key, before, after *scene.Shape) {
	if before != nil {
		delete(r.solids, before.Model)
	}
	if after != nil {
		r.solids[after.Model] = newSolid(key, after)
	}
}

func newSolid(key Key, shape *scene.Shape) *solid {
	s := &solid{key: key}
	s.points, s.triangles = shape.Mesh()
	whole := scene.Vec3{1, 1, 1}
	switch {
	case len(shape.Hull) == 0:
		s.parts = []catalog.Shape{{Form: "box", Size: whole}}
	case shape.Foot == [2]float64{}:
		s.parts = []catalog.Shape{{Form: "hull", Size: whole, Points: shape.Hull}}
	default:
		s.parts = []catalog.Shape{
			{Form: "box", Size: scene.Vec3{shape.Foot[0], footHeight, shape.Foot[1]}, Offset: scene.Vec3{shape.FootAt[0], footHeight/2 - 0.5, shape.FootAt[1]}},
			{Form: "hull", Size: scene.Vec3{1, 1 - footHeight/2, 1}, Offset: scene.Vec3{0, footHeight / 4, 0}, Points: shape.Hull},
		}
	}
	return s
}

// solidOf returns the shape of the entity's model, or nil. A die keeps its prefab's, which is fair.
func (r *Room) solidOf(e *Entity) *solid {
	if e.Model == nil || e.Kind() == catalog.Die {
		return nil
	}
	s := r.solids[e.Model.Asset]
	if s == nil || !e.Model.Mirrored {
		return s
	}
	if s.mirrored == nil {
		s.mirrored = s.mirror()
	}
	return s.mirrored
}

func (s *solid) mirror() *solid {
	m := &solid{key: s.key, parts: slices.Clone(s.parts), points: scene.Mirrored(s.points), triangles: slices.Clone(s.triangles)}
	slices.Reverse(m.triangles) // so that they still face outwards
	for i := range m.parts {
		m.parts[i].Offset[0], m.parts[i].Points = -m.parts[i].Offset[0], scene.Mirrored(m.parts[i].Points)
	}
	return m
}

// meshOf returns the entity's shape if it collides as a mesh while it is static, or nil.
func (r *Room) meshOf(e *Entity) *solid {
	if s := r.solidOf(e); s != nil && e.Model.Mesh && len(s.triangles) > 0 {
		return s
	}
	return nil
}

// top returns the height of an entity's mesh within a box of the world, or 0. It may err upwards.
func (s *solid) top(e *Entity, low, high scene.Vec3) float64 {
	shape := e.Shape()
	from, to := scene.Vec3{1, 1, 1}, scene.Vec3{-1, -1, -1} // the box, in the mesh's own measures
	for i := range 8 {
		corner := low.Add(high.Sub(low).Times(scene.Vec3{float64(i & 1), float64(i >> 1 & 1), float64(i >> 2)}))
		for axis, x := range e.world.LocalPoint(corner).Over(shape) {
			from[axis], to[axis] = min(from[axis], x), max(to[axis], x)
		}
	}
	top := 0.0
	for triangle := range slices.Chunk(s.triangles, 3) {
		a, b, c := s.points[triangle[0]], s.points[triangle[1]], s.points[triangle[2]]
		apart := func(axis int) bool {
			return max(a[axis], b[axis], c[axis]) < from[axis] || min(a[axis], b[axis], c[axis]) > to[axis]
		}
		if apart(0) || apart(2) || apart(1) {
			continue
		}
		a, b, c = e.world.Point(a.Times(shape)), e.world.Point(b.Times(shape)), e.world.Point(c.Times(shape))
		height, u, v := max(a[1], b[1], c[1]), b.Sub(a), c.Sub(a)
		if area := u[0]*v[2] - u[2]*v[0]; math.Abs(area) > 1e-9 { // a slope is lower over the box than at its top
			alongX, alongZ := (u[1]*v[2]-u[2]*v[1])/area, (u[0]*v[1]-u[1]*v[0])/area
			height = min(height, a[1]+max(alongX*(low[0]-a[0]), alongX*(high[0]-a[0]))+max(alongZ*(low[2]-a[2]), alongZ*(high[2]-a[2])))
		}
		top = max(top, height)
	}
	return top
}

// colliderParts returns an entity's collider, and each part's share of its mass.
func (r *Room) colliderParts(e *Entity) (parts []catalog.Shape, shares []float64) {
	if s := r.solidOf(e); s != nil && len(s.parts) == 2 {
		return s.parts, []float64{0.7, 0.3} // weighted like a chess piece
	} else if s != nil {
		return s.parts, []float64{1}
	}
	total := 0.0
	for _, part := range e.prefab.Collider {
		total += volume(part.Size)
	}
	for _, part := range e.prefab.Collider {
		shares = append(shares, volume(part.Size)/total)
	}
	return e.prefab.Collider, shares
}

// appendColliders adds an entity's colliders. Frame is its transform relative to its body's pose.
func (r *Room) appendColliders(colliders []rigid.Collider, e *Entity, frame scene.Transform, static bool) []rigid.Collider {
	shape := e.Shape()
	size := shape.Times(frame.Scale)
	whole := rigid.Collider{
		Size: size, Pose: frame.Pose, Hidden: e.seenBy != Everyone,
		Mass:     e.mass(size),
		Friction: valueOr(e.Friction, e.prefab.Friction), Bounce: valueOr(e.Bounce, e.prefab.Bounce),
	}
	if s := r.meshOf(e); s != nil && static {
		whole.Form, whole.Points, whole.Triangles = rigid.Mesh, s.points, s.triangles
		return append(colliders, whole)
	}
	parts, shares := r.colliderParts(e)
	for i, part := range parts {
		c := whole
		c.Form, c.Size, c.Points, c.Mass = forms[part.Form], size.Times(part.Size), part.Points, whole.Mass*shares[i]
		c.Pose.Position = frame.Point(shape.Times(part.Offset))
		colliders = append(colliders, c)
	}
	return colliders
}

// mass returns the entity's own mass when it has a size in the world.
func (e *Entity) mass(size scene.Vec3) float64 {
	return min(max(valueOr(e.Mass, e.prefab.Density*volume(size)), minMass), maxMass)
}

func volume(v scene.Vec3) float64 { return v[0] * v[1] * v[2] }

// savedShapes returns the shapes of the models that a scene names.
func (r *Room) savedShapes(s *scene.Scene) []scene.Shape {
	if len(r.shapes) == 0 {
		return nil
	}
	var shapes []scene.Shape
	for _, asset := range s.Assets() {
		if known := r.solids[asset]; known != nil {
			shapes = append(shapes, *r.shapes[known.key])
		}
	}
	return shapes
}
