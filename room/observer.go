package room

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// LeastMove is how far a piece must go, seen from above, for the log or an event to call that a move.
const LeastMove = 0.1

// A piece that stays within these, in units and radians, has only trembled.
const tremble, trembleAngle = 0.01, 0.02

// Observer makes one connection's game events. It works moves, rests, zones and counts out from what its
// viewer sees change, so they are the same whichever intent, script or undo was the cause, and it knows a
// piece only by the viewer's id, so it follows no card that the viewer cannot.
type Observer struct {
	viewer Viewer
	pieces map[string]*sighting
	zones  *zoneMap[*scene.Zone]

	// Of the changes that are being read.
	edits  map[Key]edit
	atRest []*sighting
	events []scene.GameEvent
	places locator
}

// sighting is what an observer remembers of a piece on the table.
type sighting struct {
	key Key
	// at is where it was last put or lay.
	at scene.Vec3
	// rest is where it last lay, which decides its zones. It is nil for a new piece that is still falling.
	rest *scene.Pose
	// mover is the player who set it going. Put is whether it was handled since it last lay.
	mover string
	put   bool
	// gliding is whether a script has it in the air.
	gliding bool
	// count is a counter's value.
	count *float64
}

// edit sums up the writes to one piece.
type edit struct {
	by              string
	placed, dropped bool
}

// NewObserver starts from the table as it lies, which is no event.
func NewObserver(v Viewer) *Observer {
	o := &Observer{}
	o.start(v)
	return o
}

func (o *Observer) start(v Viewer) {
	o.viewer, o.pieces, o.zones = v, map[string]*sighting{}, v.room.zonesOfPlay()
	for e := range v.room.Entities() {
		if o.follows(e) {
			o.pieces[v.ID(e)] = &sighting{key: e.key, at: e.world.Position, rest: new(e.world.Pose), mover: e.hold.player, count: o.countOf(e)}
		}
	}
}

func (o *Observer) follows(e *Entity) bool {
	return o.viewer.Sees(e) && e.Hand == "" && e.Kind() != catalog.Avatar
}

// Events returns the game events among the changes. Removed has the ids that the same update takes from the peer.
func (o *Observer) Events(v Viewer, c *Changes, removed []string) []scene.GameEvent {
	o.events, o.places = nil, locator{viewer: v}
	if v != o.viewer || slices.ContainsFunc(c.Events, setsTable) {
		o.start(v)
	} else if !v.blind {
		o.watch(c, removed)
	}
	if v.blind {
		return nil
	}
	events := append(o.events, v.reported(c, removed, &o.places)...)
	// The order in which a room goes through its pieces could tell which card is which.
	kinds := scene.GameEventKinds()
	slices.SortStableFunc(events, func(a, b scene.GameEvent) int {
		return cmp.Or(cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)),
			cmp.Compare(a.Entity, b.Entity), cmp.Compare(a.Container, b.Container), cmp.Compare(a.Zone, b.Zone), cmp.Compare(handOf(a), handOf(b)))
	})
	return events
}

func handOf(e scene.GameEvent) scene.Seat {
	if e.Kind == scene.Drawn {
		return e.Seat
	}
	return ""
}

func setsTable(e Event) bool {
	_, set := e.What.(TableSet)
	return set
}

func (o *Observer) watch(c *Changes, removed []string) {
	o.edits, o.atRest = editsIn(c.Writes), nil
	for _, id := range removed {
		o.lose(id)
	}
	if at := slices.IndexFunc(c.Writes, func(w Write) bool { return w.Kind == kindZone }); at >= 0 {
		o.rezone(c.Writes[at].by)
	}
	// A parent goes first, since what it carries takes its mover.
	changed := slices.Concat(c.Touched, c.Moved)
	slices.SortFunc(changed, func(a, b *Entity) int { return cmp.Compare(a.Depth(), b.Depth()) })
	looked := make(map[*Entity]bool, len(changed))
	for _, e := range changed {
		o.look(e, looked)
	}
	for _, s := range o.atRest {
		s.mover = ""
	}
}

func editsIn(writes []Write) (edits map[Key]edit) {
	for _, w := range writes {
		if w.Kind != kindEntity {
			continue
		}
		before, _ := w.Before.(*State)
		after, _ := w.After.(*State)
		sum := edits[w.Key]
		sum.by = w.by
		sum.placed = sum.placed || before == nil || after == nil || before.Local.Pose != after.Local.Pose || before.Hand != after.Hand
		sum.dropped = sum.dropped || (before != nil && after != nil && before.Hand == "" && before.hold.player != "" && after.hold.player == "")
		if edits == nil {
			edits = map[Key]edit{}
		}
		edits[w.Key] = sum
	}
	return edits
}

// lose forgets a piece that is off the table, or out of sight.
func (o *Observer) lose(id string) {
	if s := o.pieces[id]; s != nil {
		o.cross(id, cmp.Or(o.edits[s.key].by, s.mover), s.rest, nil)
		delete(o.pieces, id)
	}
}

// rezone tells of the pieces over which a zone has come or gone.
func (o *Observer) rezone(by string) {
	before := o.zones
	o.zones = o.viewer.room.zonesOfPlay()
	for id, s := range o.pieces {
		o.tellZones(id, by, holding(before, s.rest), holding(o.zones, s.rest))
	}
}

// holding returns the ids of the zones in which a piece lies, or none if it lies nowhere.
func holding(zones *zoneMap[*scene.Zone], pose *scene.Pose) (ids []string) {
	if pose == nil {
		return nil
	}
	for z := range zones.over(pose.Position) {
		if z.Contains(pose.Position) {
			ids = append(ids, z.ID)
		}
	}
	return ids
}

func (o *Observer) cross(id, by string, from, to *scene.Pose) {
	o.tellZones(id, by, holding(o.zones, from), holding(o.zones, to))
}

func (o *Observer) tellZones(id, by string, was, is []string) {
	if slices.Equal(was, is) {
		return
	}
	for _, zone := range was {
		if !slices.Contains(is, zone) {
			o.tell(scene.GameEvent{Kind: scene.Left, Player: by, Entity: id, Zone: zone})
		}
	}
	for _, zone := range is {
		if !slices.Contains(was, zone) {
			o.tell(scene.GameEvent{Kind: scene.Entered, Player: by, Entity: id, Zone: zone})
		}
	}
}

func (o *Observer) tell(event scene.GameEvent) { o.events = append(o.events, event) }

// look compares a piece, and all that it carries, with what was last seen of it.
func (o *Observer) look(e *Entity, looked map[*Entity]bool) {
	if looked[e] || !o.viewer.Sees(e) {
		return
	}
	looked[e] = true
	if id := o.viewer.ID(e); o.follows(e) {
		o.compare(e, id)
	} else {
		o.lose(id)
	}
	for _, child := range e.children {
		o.look(child, looked)
	}
}

func (o *Observer) compare(e *Entity, id string) {
	s, edit := o.pieces[id], o.edits[e.key]
	known := s != nil
	if !known {
		s = &sighting{key: e.key, at: e.world.Position}
		o.pieces[id] = s
	}
	count := o.countOf(e)
	if count != nil && s.count != nil && *count != *s.count {
		o.tell(scene.GameEvent{Kind: scene.Counted, Player: edit.by, Entity: id, Before: s.count, Value: count})
	}
	s.count = count

	// The host leads a rolling die to its face, and that is still its thrower's doing.
	handled := edit.dropped || (edit.placed && (edit.by != "" || !o.viewer.room.Rolling(e))) || s.gliding
	switch {
	case e.hold.player != "":
		s.mover = e.hold.player
	case handled && (edit.by != "" || !edit.dropped):
		s.mover = edit.by
	}
	s.put, s.gliding = s.put || handled, e.suspended
	carried, resting, mover := o.carriage(e)
	if carried {
		return
	}
	if now := e.world.Position; known && handled && math.Hypot(now[0]-s.at[0], now[2]-s.at[2]) >= LeastMove {
		o.tell(scene.GameEvent{Kind: scene.Moved, Player: s.mover, Entity: id, From: o.places.at(e, s.at), To: o.places.at(e, now)})
		s.at = now
	} else if !known && edit.dropped {
		o.tell(scene.GameEvent{Kind: scene.Moved, Player: s.mover, Entity: id, To: o.places.at(e, now)})
	}
	if resting {
		o.settle(e, id, s, mover)
	}
}

// carriage reports whether a piece or what it rides on is in someone's grip, whether all of those lie
// still, and who set the nearest of them going.
func (o *Observer) carriage(e *Entity) (carried, resting bool, mover string) {
	resting = true
	for ; e != nil; e = e.parentFor(o.viewer.seat) {
		carried, resting = carried || e.hold.player != "" || e.suspended, resting && e.Resting()
		if s := o.pieces[o.viewer.ID(e)]; s != nil {
			mover = cmp.Or(mover, s.mover)
		}
	}
	return carried, resting, mover
}

func (o *Observer) settle(e *Entity, id string, s *sighting, mover string) {
	now := e.world.Pose
	stirred := s.rest != nil && (now.Position.Sub(s.rest.Position).Len() > tremble || now.Rotation.Angle(s.rest.Rotation) > trembleAngle)
	if s.put || (stirred && e.parent == nil) {
		o.tell(scene.GameEvent{Kind: scene.Rested, Player: mover, Entity: id, To: o.places.at(e, now.Position)})
	}
	if s.rest == nil || *s.rest != now {
		o.cross(id, mover, s.rest, &now)
	}
	s.at, s.rest, s.put = now.Position, &now, false
	o.atRest = append(o.atRest, s)
}

func (o *Observer) countOf(e *Entity) *float64 {
	if e.Kind() != catalog.Counter || !e.ShowsFace(o.viewer.seat) {
		return nil
	}
	return new(valueOr(e.Value, 0))
}
