package tts

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// showing is how far a fixed piece that is level with the felt stands out from it.
	showing = 0.02
	// A fixed piece within settling of a surface is put on it.
	settling = 0.1
	// maxClimb is how much higher than it stood a loose piece may end.
	maxClimb = 2.0
	// A table may compare leastEffort pairs of footprints, and effort more for each piece. What is
	// left to place after that is in a heap.
	leastEffort, effort = 1_000_000, 100
)

// sidesteps are the distances that a piece with no steady place tries, in eight directions each.
var sidesteps = []float64{0.02, 0.05, 0.1, 0.17, 0.25, 0.4, 0.6, 0.9, 1.3, 1.8, 2.5}

// stacker puts pieces down one at a time. It keeps their places on the table and works out their
// heights anew, because our shapes are not the game's and any overlap would throw them about.
type stacker struct {
	*converter
	placed index
	budget int
}

// rest gives each root a place where it stays, and returns those for which it found none.
func (c *converter) rest(roots []*piece) (homeless []*piece) {
	s := &stacker{converter: c, budget: leastEffort + effort*len(roots)}
	feet := make(map[*piece]float64, len(roots))
	for _, p := range roots {
		_, feet[p], _ = extent(c.solids(p))
	}
	roots = slices.Clone(roots)
	slices.SortStableFunc(roots, func(a, b *piece) int { return cmp.Compare(feet[a], feet[b]) })
	for _, p := range roots {
		if p.fixed() {
			s.fix(p)
		}
	}
	for _, p := range roots {
		if !p.fixed() && !s.drop(p) {
			homeless = append(homeless, p)
		}
	}
	return homeless
}

// move shifts a piece with what is attached to it.
func (p *piece) move(by scene.Vec3) {
	for _, member := range p.members() {
		member.pose.Position = member.pose.Position.Add(by)
	}
}

// level turns a loose piece, with what is attached to it, to lie as its prefab does at rest.
func (p *piece) level() {
	prefab, rotation := p.prefabOf(), p.pose.Rotation
	up, down := rotation.Rotate(yAxis)[1], yAxis.Mul(-1)
	anySide := flattened(rotation, yAxis, down, xAxis, xAxis.Mul(-1), zAxis, zAxis.Mul(-1))
	switch {
	case prefab.Kind == catalog.Die:
	case prefab.Kind == catalog.Card || prefab.Kind == catalog.Deck:
		rotation = flattened(rotation, map[bool]scene.Vec3{true: yAxis, false: down}[up > 0.5]) // in doubt, it keeps its secret
	case p.liesFaceDown() && len(p.attached) == 0 && !p.jointed:
		rotation = flattened(rotation, down)
	case p.Model != nil || len(p.attached) > 0 || p.jointed:
		if rotation.Angle(anySide) < 0.1 {
			rotation = anySide
		}
	case prefab.Upright:
		rotation = flattened(rotation, yAxis)
	case prefab.Name == "block":
		rotation = anySide
	default:
		rotation = flattened(rotation, yAxis, down)
	}
	turn, centre := rotation.Mul(p.pose.Rotation.Inverse()), p.pose.Position
	for _, member := range p.members() {
		member.pose = scene.Pose{Position: centre.Add(turn.Rotate(member.pose.Position.Sub(centre))), Rotation: turn.Mul(member.pose.Rotation).Normalize()}
	}
}

// fix keeps a fixed piece's height, unless that would bury it or leave it just off a surface.
func (s *stacker) fix(p *piece) {
	solids := s.solids(p)
	bounds, low, top := extent(solids)
	lift := 0.0
	switch {
	case top < -3*settling:
		s.note("Locked pieces that were under the table are still there", p.from)
		return
	case math.Abs(low) < settling:
		lift = -low
	case top < showing:
		lift = showing - top
	}
	near := s.placed.near(bounds)
	slices.SortStableFunc(near, func(a, b *solid) int { return cmp.Compare(a.top, b.top) })
	for _, under := range near {
		if under.uneven || !under.footprint.meets(solids[0].footprint) {
			continue
		}
		carries := under.footprint.depth(point{p.pose.Position[0], p.pose.Position[2]}) > 0 && under.footprint.area() > 1.5*solids[0].footprint.area()
		if gap := low + lift - under.top; carries && gap < settling && (gap > -settling || (top+lift < under.top+showing && low+lift > under.low-settling)) {
			lift -= gap
		} else if math.Abs(top+lift-under.top) < 0.002 { // two faces in one plane would flicker
			lift += 0.002
		}
	}
	p.move(scene.Vec3{0, lift, 0})
	s.placed.add(s.solids(p)...)
}

// drop lowers a loose piece where it stood or, if it would topple there, as near as it is steady.
func (s *stacker) drop(p *piece) bool {
	solids := s.solids(p)
	steps := 8 * len(sidesteps)
	if s.scripted { // it must still cover the point where a script would look for it
		steps, _ = slices.BinarySearch(sidesteps, min(p.edges[0], p.edges[2])/2)
		steps *= 8
	}
	for step := -1; step < steps && s.budget > 0; step++ {
		var shift point
		if step >= 0 {
			z, x := math.Sincos(float64(step%8) * math.Pi / 4)
			shift = point{x * sidesteps[step/8], z * sidesteps[step/8]}
		}
		if lift, base, steady := s.try(p, solids, shift); steady {
			if step >= 0 {
				s.note("Pieces that would have toppled were moved aside", p.from)
			}
			s.put(p, scene.Vec3{shift[0], lift, shift[1]}, base)
			return true
		}
	}
	if s.scripted {
		s.note("Pieces that may topple were left in place, where scripts look for them", p.from)
		lift := 0.0
		if s.budget > 0 {
			lift, _, _ = s.try(p, solids, point{})
		}
		s.put(p, scene.Vec3{0, min(lift, maxClimb), 0}, nil)
	}
	return s.scripted
}

func (s *stacker) put(p *piece, by scene.Vec3, base polygon) {
	p.move(by)
	if p.jointed {
		p.linkage.lift = cmp.Or(p.linkage.lift, &by[1])
	}
	for _, placed := range s.solids(p) {
		placed.firm = placed.footprint.overlap(base)
		s.placed.add(placed)
	}
}

// contact is where one solid of a piece is over one that has been placed.
type contact struct {
	mine, under *solid
	patch       polygon
	lift        float64 // that brings them together
}

// try returns the lift that rests a shifted piece on what is below, and whether it would stay there.
// Base is what it is borne on, and is empty if it leans.
func (s *stacker) try(p *piece, solids []*solid, shift point) (lift float64, base polygon, steady bool) {
	bounds, low, top := extent(solids)
	centre := point{p.pose.Position[0] + shift[0], p.pose.Position[2] + shift[1]}
	if len(p.attached) > 0 {
		centre = point{(bounds.low[0]+bounds.high[0])/2 + shift[0], (bounds.low[1]+bounds.high[1])/2 + shift[1]}
	}
	contacts := s.contacts(p, solids, centre, shift)
	lift = max(-low, p.leastLift())
	contacts = slices.DeleteFunc(contacts, func(c contact) bool {
		overhead := c.under.low > c.mine.top+lift && (c.under.owner.fixed() || c.under.low > c.mine.top+lift+settling)
		if !overhead {
			lift = max(lift, c.lift)
		}
		return overhead
	})
	// A flat piece may lean on the edge of another, and a tall one hardly at all.
	width := min(bounds.high[0]-bounds.low[0], bounds.high[1]-bounds.low[1], math.Sqrt(solids[0].footprint.area()))
	lean := min(0.13*width, 0.02*width*width/(top-low))
	for _, drop := range [2]float64{min(lean, showing+0.005), lean} {
		held := supportOutline(contacts, lift-drop, p.prefab == "card")
		if p.jointed || low+lift <= drop {
			held = polygon{bounds.low, {bounds.high[0], bounds.low[1]}, bounds.high, {bounds.low[0], bounds.high[1]}}.scaled(point{}, 1, shift)
		}
		steady = p.jointed || low+lift <= drop || held.depth(centre) > 0.08*width
		if steady && drop <= showing+0.005 {
			base = held
		}
		if steady {
			break
		}
	}
	return lift, base, steady && low+lift < max(low, 0)+maxClimb
}

// supportOutline returns the outline of the contacts that reach a lift and can take a weight. A card is
// too light to tip anything.
func supportOutline(contacts []contact, lift float64, light bool) polygon {
	var points []point
	for _, c := range contacts {
		switch under := c.under; {
		case c.lift < lift, under.uneven && !under.owner.fixed() && under.owner.Model == nil:
		case light:
			points = append(points, c.patch...)
		default:
			points = append(points, c.patch.overlap(under.firm)...)
		}
	}
	return outline(points)
}

// contacts lists what is under or over a shifted piece, from the lowest.
func (s *stacker) contacts(p *piece, solids []*solid, centre, shift point) []contact {
	var contacts []contact
	for _, mine := range solids {
		footprint := mine.footprint.scaled(point{}, 1, shift)
		s.budget--
		for _, under := range s.placed.near(noBox.with(footprint...)) {
			s.budget--
			c := contact{mine, under, footprint.overlap(under.footprint), under.top - mine.low}
			if c.patch.area() < 1e-5 {
				continue
			}
			// A model's footprint says little about its height at one spot, but the save knew.
			asSaved := under.owner.pose.Position[1] - under.owner.stood[1]
			beside := asSaved < c.lift-settling && under.footprint.depth(centre) < 0
			switch {
			case under.uneven && under.owner.fixed() && (under.owner.Model != nil || !beside):
				c.lift = min(c.lift, asSaved)
			case beside && shift == point{} && ((under.uneven && under.owner.Model != nil) || (mine.uneven && p.Model != nil)):
				continue
			}
			contacts = append(contacts, c)
		}
	}
	slices.SortStableFunc(contacts, func(a, b contact) int { return cmp.Compare(a.under.low, b.under.low) })
	return contacts
}
