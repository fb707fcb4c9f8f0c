package room

import (
	"reflect"
	"slices"

	"github.com/baize/baize/room/catalog"
)

// Ref names a record.
type Ref struct {
	Kind string
	Key  Key
}

// The kinds of record. Databases hold these words.
const (
	kindSettings = "settings"
	kindSetup    = "setup"
	kindPlayer   = "player"
	kindZone     = "zone"
	kindEntity   = "entity"
	kindJoint    = "joint"
	kindPrefab   = "prefab"
	kindLine     = "line"
)

// Write is one mutation: a record before and after it, with nil for none. Records are pointers
// to values that never change, such as *State, *Joint and *scene.Zone.
type Write struct {
	Ref
	Before, After any
}

// Changes is all that has happened since the last call of Room.Drain. Replication and storage
// read it, and so does undo, through Room.Resolve.
type Changes struct {
	Writes []Write
	// Touched entities may look different to someone, or be gone. Moved ones have a new pose.
	Touched, Moved []*Entity
	Markers        []*Marker
	// Whether the settings, players, zones or joints may look different to someone.
	Settings, Players, Zones, Joints bool
	// Events are in the order in which they happened.
	Events []Event
	lines  []*Line
}

// transaction is what has happened since the last commit.
type transaction struct {
	writes []Write
	stale  []*Entity
	buried map[Key]*Entity // deleted entities, so that a rollback brings back the same ones
	throws map[*Entity]throw
	rolls  []roll
	events []Event
	joints bool // whether a joint's ends may look different
}

func (r *Room) write(ref Ref, after any) {
	before := r.record(ref)
	r.install(ref, after)
	r.open.writes = append(r.open.writes, Write{ref, before, after})
}

// Rollback takes back everything since the last commit.
func (r *Room) Rollback() {
	for _, w := range slices.Backward(r.open.writes) {
		r.install(w.Ref, w.Before)
	}
	r.closeTransaction()
}

// Resolve makes the changes that follow from those since the last commit, and returns them all.
// Revealed is whether someone now sees a piece or a face that was kept from them.
func (r *Room) Resolve() (writes []Write, revealed bool) {
	for i := 0; i < len(r.open.stale); i++ { // the list grows on the way
		if e := r.open.stale[i]; !e.gone {
			r.reviewHold(e)
			r.reviewFace(e)
			revealed = revealed || (e.known.valid && e.secrecy().widens(e.known))
		}
	}
	return r.open.writes, revealed
}

// Commit accepts everything since the last commit, and tells the physics engine.
func (r *Room) Commit() {
	if len(r.open.writes)+len(r.open.stale)+len(r.open.events) == 0 {
		return
	}
	r.Resolve()
	r.syncBodies()
	r.startRolls()
	c := &r.changes
	for _, e := range r.open.stale {
		e.known = e.secrecy()
		r.touch(e)
	}
	for _, w := range r.open.writes {
		c.Settings = c.Settings || w.Kind == kindSettings || w.Kind == kindPlayer || w.Kind == kindZone || w.Kind == kindPrefab
		c.Players = c.Players || w.Kind == kindPlayer
		c.Zones = c.Zones || w.Kind == kindZone
		c.Joints = c.Joints || w.Kind == kindJoint
		if line, ok := w.After.(*Line); ok {
			c.lines = append(c.lines, line)
		}
	}
	if reserved := r.reservedSeats(); reserved != r.reserved {
		r.reserved, c.Settings = reserved, true
	}
	c.Joints = c.Joints || r.open.joints
	c.Writes = append(c.Writes, r.open.writes...)
	c.Events = append(c.Events, r.open.events...)
	r.closeTransaction()
}

func (r *Room) closeTransaction() {
	for _, e := range r.open.stale {
		e.stale = false
	}
	r.open = transaction{stale: emptied(r.open.stale)}
}

// Drain hands the committed changes to read, and forgets them.
func (r *Room) Drain(read func(*Changes)) {
	c := &r.changes
	read(c)
	for _, e := range c.Touched {
		e.touched = false
	}
	for _, e := range c.Moved {
		e.moved = false
	}
	for _, m := range c.Markers {
		m.listed = false
	}
	*c = Changes{Touched: emptied(c.Touched), Moved: emptied(c.Moved), Markers: emptied(c.Markers)}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func (r *Room) markStale(e *Entity) {
	if !e.stale {
		e.stale, r.open.stale = true, append(r.open.stale, e)
	}
}

func (r *Room) touch(e *Entity) {
	if !e.touched {
		e.touched, r.changes.Touched = true, append(r.changes.Touched, e)
	}
	if e.Kind() == catalog.Avatar { // its hands are in its parent's space
		if p := r.presences[e.Claim.Player]; p != nil {
			r.listMarkers(p)
		}
	}
}

// Lasting reports whether the write must be stored before anyone hears of it. Holds, motion,
// animation, presence and the host's log lines can wait.
func (w Write) Lasting() bool {
	switch after := w.After.(type) {
	case *State:
		if before, ok := w.Before.(*State); ok {
			same := *after
			same.hold, same.Local, same.Animation = before.hold, before.Local, before.Animation
			return firedBetween(before.Animation, after.Animation) || !reflect.DeepEqual(&same, before)
		}
	case *Player:
		if before, ok := w.Before.(*Player); ok {
			same := *after
			same.Connected, same.AwaySince, same.Device = before.Connected, before.AwaySince, before.Device
			return same != *before
		}
	case *Settings:
		return !reflect.DeepEqual(after, w.Before)
	case *Line:
		return after.Chat
	}
	return w.Kind != kindLine
}

// record turns a nil pointer into no record.
func record[T any](item *T) any {
	if item == nil {
		return nil
	}
	return item
}

// record returns what ref names now, or nil.
func (r *Room) record(ref Ref) any {
	switch ref.Kind {
	case kindEntity:
		if e := r.entities[ref.Key]; e != nil {
			state := e.State
			return &state
		}
	case kindSettings:
		return r.settings
	case kindSetup:
		return record(r.setup)
	case kindPlayer:
		return record(r.players[ref.Key])
	case kindZone:
		return record(r.zones[ref.Key])
	case kindJoint:
		return record(r.joints[ref.Key])
	case kindPrefab:
		return record(r.prefabs[ref.Key])
	case KindShape:
		return record(r.shapes[ref.Key])
	case kindLine:
		return record(r.lines[ref.Key])
	}
	return nil
}
