package scripts

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// farthest is the length of a cast that is given none, in the room's units.
const farthest = 4 * scene.MaxCoordinate

type hit struct {
	*object
	distance float64
	normal   scene.Vec3
}

func bindPhysics(b members[*runtime]) {
	b.fn("cast", cast)
	remember(b, record{"play_area", 0.5})
	rememberPairs(b, record{"Gravity", scene.Vec3{0, -25, 0}})
}

// tangible reports whether an object is a piece that scripts can find by its place. An empty deck is none,
// and nor is text on the table, which has no body in Tabletop Simulator.
func (o *object) tangible() bool {
	e := o.piece
	return e != nil && !o.dead && (e.Kind() != catalog.Deck || len(e.Items) > 0) && (e.TTS == nil || e.TTS.Type != "3D Text")
}

// hits lists the pieces, and the table's top, that a shape meets on its way, the nearest first.
func (rt *runtime) hits(shape box, direction scene.Vec3, length float64) (hits []hit) {
	rt.lua.Charge(5 * len(rt.objects))
	for _, o := range append(slices.Clip(rt.objects), rt.surface) {
		if !o.tangible() && o != rt.surface {
			continue
		}
		if distance, normal, met := shape.sweep(direction, length, o.box()); met {
			hits = append(hits, hit{o, distance, normal})
		}
	}
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.distance, b.distance) })
	return hits
}

// objectAt returns the highest piece at a point of the room, as seen from above, or nil.
func (rt *runtime) objectAt(point scene.Vec3) *object {
	const above = 0.5
	ray := box{centre: point.Add(upward.Mul(above)), turn: scene.Identity().Rotation}
	if hits := rt.hits(ray, upward.Mul(-1), farthest); len(hits) > 0 && hits[0].piece != nil {
		return hits[0].object
	}
	return nil
}

func cast(rt *runtime, c *call) any {
	const sphere, cuboid = 2, 3
	p, inch := c.arg(0), tts.Vector(ones)[0]
	direction := tts.Vector(p.field("direction").vectorOr(scene.Vec3{}))
	length := min(max(p.field("max_distance").numberOr(largestNumber)*inch, 0), farthest)
	if size := direction.Len(); size > 0 {
		direction = direction.Mul(1 / size)
	} else {
		length = 0
	}
	shape := box{centre: rt.space.Point(p.field("origin").vectorOr(scene.Vec3{})), turn: tts.Rotation(p.field("orientation").vectorOr(scene.Vec3{}))}
	switch kind := p.field("type").wholeOr(1); kind {
	case sphere, cuboid:
		size := p.field("size").vectorOr(scene.Vec3{}).Mul(inch / 2)
		if shape.radius = math.Abs(size[0]); kind == cuboid {
			shape.radius, shape.half = 0, scene.Vec3{math.Abs(size[0]), math.Abs(size[1]), math.Abs(size[2])}
		}
	}
	var list []record
	for _, h := range rt.hits(shape, direction, length) {
		point := h.box().nearest(shape.centre.Add(direction.Mul(h.distance)))
		list = append(list, record{"hit_object", h.object, "point", rt.space.GamePoint(point), "normal", tts.GameVector(h.normal).Mul(inch), "distance", h.distance / inch})
	}
	return list
}
