package room

import (
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// screen is a hidden zone, ready for lookups. It hides all within its outline as seen from above, at any
// height, so that nothing can be lifted or tossed out of it. Only another one above or below it limits
// that. web/src/predict/screens.ts does the same.
type screen struct {
	guardedZone
	toLocal   scene.Quat
	low, high scene.Vec3 // of the upright box around it
}

// Screens are the hidden zones at some moment.
type Screens []*screen

func newScreen(z guardedZone) *screen {
	low, high := z.Bounds()
	return &screen{z, z.Transform().Rotation.Inverse(), low, high}
}

// buried reports whether the zone lies wholly under the table. It then hides only what is in its box.
func (s *screen) buried() bool { return s.high[1] <= 0 }

// outlines reports whether the vertical through a point meets the zone's box, grown by a margin.
func (s *screen) outlines(point scene.Vec3, margin float64) bool {
	const level = 1e-9
	start, way := s.toLocal.Rotate(point.Sub(s.Position)), s.toLocal.Rotate(scene.Vec3{0, 1, 0})
	enters, leaves := math.Inf(-1), math.Inf(1)
	for axis, x := range start {
		half := s.Size[axis]/2 + margin
		if math.Abs(way[axis]) > level {
			one, other := (-half-x)/way[axis], (half-x)/way[axis]
			enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
		} else if math.Abs(x) > half {
			return false
		}
	}
	return enters <= leaves
}

// under reports whether the zone is a storey below another, as opposed to beside or within it.
func (s *screen) under(other *screen) bool {
	return s.Position[1] <= other.low[1] && s.high[1] <= other.Position[1]
}

// hides reports whether one of the zones covers a point. The space between two storeys is the lower one's.
func (r *Room) hides(s *screen, point scene.Vec3) bool {
	if s.buried() {
		return s.Contains(point)
	}
	if !s.outlines(point, 0) {
		return false
	}
	above, below := point[1] > s.high[1], point[1] < s.low[1]
	if !above && !below {
		return true
	}
	for other := range r.screens.over(point) {
		limits := (above && s.under(other) && point[1] >= other.low[1]) || (below && other.under(s))
		if limits && other.outlines(point, 0) && (!other.buried() || other.Contains(point)) {
			return false
		}
	}
	return true
}

// Screens returns the hidden zones as they are now. A later edit leaves them unchanged.
func (r *Room) Screens() Screens { return r.screens.zones }

// AudienceAt returns the seats from which neither a hidden zone nor fog hides a point (rules V2 and M2).
func (r *Room) AudienceAt(point scene.Vec3) Audience { return r.screenedAt(point) & r.clearAt(point) }

// screenedAt returns the seats from which no hidden zone hides a point.
func (r *Room) screenedAt(point scene.Vec3) Audience {
	seenBy := Everyone
	for s := range r.screens.over(point) {
		if r.hides(s, point) {
			seenBy &= s.admits
		}
	}
	return seenBy
}

// MayUncover reports whether the edits since the zones were as before may show someone a piece. It tells
// a seat nothing new: where that seat could not see, the answer goes by the zones alone.
func (r *Room) MayUncover(before Screens, seat scene.Seat) bool {
	changed := false
	for _, was := range before {
		if r.Screens().stillHide(was, before) {
			continue
		}
		changed = true
		if slices.ContainsFunc(before, func(other *screen) bool { return other.overlaps(was) && !other.admits.Has(seat) }) {
			return true
		}
	}
	return changed && slices.ContainsFunc(r.open.stale, func(e *Entity) bool {
		return !e.gone && e.known.valid && e.known.entity.Has(seat) && e.seenBy&^e.known.entity != 0
	})
}

// stillHide reports whether the zones are sure to hide all that an earlier one did, from the same seats.
func (all Screens) stillHide(was *screen, earlier Screens) bool {
	at := slices.IndexFunc(all, func(s *screen) bool { return s.ID == was.ID })
	if at < 0 || all[at].admits&^was.admits != 0 {
		return false
	}
	now := all[at]
	if !now.samePlace(was) && (was.buried() || now.buried() || !now.encloses(was)) {
		return false
	}
	return !slices.ContainsFunc(all, func(other *screen) bool {
		limitedBefore := now.samePlace(was) && slices.ContainsFunc(earlier, func(s *screen) bool { return s.samePlace(other) })
		return other.overlaps(was) && (other.under(now) || now.under(other)) && !limitedBefore
	})
}

func (s *screen) samePlace(other *screen) bool {
	return s.Position == other.Position && s.Size == other.Size && s.toLocal == other.toLocal
}

// encloses reports whether the zone's outline holds all of another's.
func (s *screen) encloses(other *screen) bool {
	const rounding = 1e-9
	for i := range 8 {
		corner := scene.Vec3{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5}
		if !s.outlines(other.Transform().Point(corner.Times(other.Size)), rounding) {
			return false
		}
	}
	return true
}

// overlaps reports whether two outlines may meet.
func (s *screen) overlaps(other *screen) bool {
	return s.low[0] <= other.high[0] && other.low[0] <= s.high[0] && s.low[2] <= other.high[2] && other.low[2] <= s.high[2]
}
