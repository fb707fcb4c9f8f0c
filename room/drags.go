package room

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

const (
	// A still piece that starts to move within this reach of what a drag moves has been moved by the drag.
	dragReach = 0.3
	// stillSpeed is the most, in units a second, at which a piece that is not asleep counts as still.
	stillSpeed = 0.3
	// wakeTicks is how long a place counts as near after a piece has left it: the engine lags behind a hand.
	wakeTicks = 15
	mostTowed = 500
)

// drag is a hold with all that it moves: what is jointed to the piece, what lies on it and what it knocks
// over, until they have come to rest. The engine moves those, which leaves no write for undo to read.
type drag struct {
	id     uint64
	player string
	// moved begins with the held piece, and journaled counts those that the journal has.
	moved     []towed
	journaled int
	ticks     int
	listed    bool // among the room's drags
}

// towed is a piece that a drag has moved, as it was before.
type towed struct {
	*Entity
	from    scene.Transform
	knownAs string
	placed  uint32
	jointed bool
	// trail is the box that it has swept since ticks was last a multiple of wakeTicks, and the one before.
	trail [2]box
}

type box struct{ low, high scene.Vec3 }

func (e *Entity) box() box {
	low, high := e.SubtreeBounds()
	return box{low, high}
}

func (b box) with(other box) box {
	for axis := range 3 {
		b.low[axis], b.high[axis] = min(b.low[axis], other.low[axis]), max(b.high[axis], other.high[axis])
	}
	return b
}

func (b box) near(other box) bool {
	for axis := range 3 {
		if b.low[axis] > other.high[axis]+dragReach || other.low[axis] > b.high[axis]+dragReach {
			return false
		}
	}
	return true
}

func asTowed(e *Entity, jointed bool) towed {
	return towed{e, e.Local, e.knownAs(), e.placing.count, jointed, [2]box{e.box(), e.box()}}
}

// returnable reports whether nobody has done anything else with the piece since.
func (t *towed) returnable() bool {
	return !t.gone && t.hold.player == "" && t.Entity.knownAs() == t.knownAs && t.placing.count == t.placed
}

func (r *Room) newDrag(e *Entity, player string) *drag {
	d := &drag{id: uint64(r.keyOr(0)), player: player, moved: []towed{asTowed(e, false)}, journaled: 1}
	if e.Jointed() {
		fixed := func(root *Entity) bool { return root.body == nil || root.body.Kind != rigid.Dynamic }
		for _, root := range r.Linked(e, fixed)[1:] {
			d.moved = append(d.moved, asTowed(root, true))
		}
	}
	return d
}

// Drag returns the number of the drag that holds the entity, or 0.
func (e *Entity) Drag() uint64 {
	if e.hold.drag == nil {
		return 0
	}
	return e.hold.drag.id
}

func (d *drag) held() bool { return !d.moved[0].gone && d.moved[0].hold.drag == d }

// listDrag begins to follow a hold that has been committed. What an earlier drag knocked is its own now.
func (r *Room) listDrag(e *Entity) {
	if d := e.hold.drag; d != nil && !d.listed && !e.gone {
		for _, earlier := range r.drags {
			if at := slices.IndexFunc(earlier.moved, func(t towed) bool { return t.Entity == e }); at >= earlier.journaled {
				earlier.moved = slices.Delete(earlier.moved, at, at+1)
			}
		}
		d.listed, r.drags = true, append(r.drags, d)
	}
}

// followDrags adds to each drag the still pieces that a step's motions start to move near it.
func (r *Room) followDrags(motions []rigid.Motion) {
	for _, d := range r.drags {
		d.ticks++
		for i := range d.moved {
			t := &d.moved[i]
			if d.ticks%wakeTicks == 0 {
				t.trail = [2]box{t.box(), t.trail[0]}
			}
			t.trail[0] = t.trail[0].with(t.box())
		}
		for known := 0; known < len(d.moved) && len(d.moved) < mostTowed; { // one that is knocked may knock another
			sources := d.moved[known:]
			known = len(d.moved)
			for i := range motions {
				if e := r.entities[Key(motions[i].ID)]; e != nil && e.startsToMove(&motions[i]) && touches(sources, e) && !d.has(e) {
					d.moved = append(d.moved, asTowed(e, false))
				}
			}
		}
	}
}

func (e *Entity) startsToMove(m *rigid.Motion) bool {
	return e.body != nil && e.body.Kind == rigid.Dynamic && !e.body.fast && !samePose(m.Pose, e.world.Pose)
}

func touches(sources []towed, e *Entity) bool {
	b := e.box()
	return slices.ContainsFunc(sources, func(t towed) bool { return t.trail[0].near(b) || t.trail[1].near(b) })
}

func (d *drag) has(e *Entity) bool {
	return slices.ContainsFunc(d.moved, func(t towed) bool { return t.Entity == e })
}

// PutBack ends a hold as if it had not begun: the piece, and all that the drag moved, go back to where
// they were. It is no step for undo.
func (r *Room) PutBack(e *Entity) {
	first, d, from := len(r.open.writes), e.hold.drag, e.hold.from
	r.Release(e)
	r.PlaceAt(e, from)
	r.Throw(e, scene.Vec3{}, scene.Vec3{})
	for i := range d.moved[1:] {
		if t := &d.moved[i+1]; t.returnable() && t.parent == nil && !t.Locked {
			r.Place(t.Entity, nil, t.from)
			r.Throw(t.Entity, scene.Vec3{}, scene.Vec3{})
		}
	}
	r.setAside(first)
}

// JournalDrags journals the moves of what the drags that have ended have towed or knocked, for those that
// it lacks. Step returns what the referee keeps with a drag's entry. Nothing may be uncommitted.
func (r *Room) JournalDrags(step func(drag uint64) json.RawMessage) (entries []*Entry) {
	r.drags = slices.DeleteFunc(r.drags, func(d *drag) bool {
		if d.held() {
			return false
		}
		if d.journaled < len(d.moved) {
			if entry := r.append(r.towedEntry(d, step(d.id))); entry != nil {
				entries = append(entries, entry)
				r.reserveKeys()
			}
		}
		return !slices.ContainsFunc(d.moved, func(t towed) bool { return !t.gone && t.hold.player == "" && !t.Resting() })
	})
	return entries
}

func (r *Room) towedEntry(d *drag, step json.RawMessage) *Entry {
	entry := &Entry{Time: r.Now, Player: d.player, Step: step}
	for _, t := range d.moved[d.journaled:] {
		if t.returnable() {
			t.journalMotion(entry, t.from)
			move := moveOf(t.Entity, t.from, t.Local)
			move.Of, move.Undone, move.Knocked = t.knownAs, true, !t.jointed
			entry.Diffs, t.journaled = append(entry.Diffs, move), t.Local
			if r.Hides() {
				r.journalAssembly(entry, t.Entity)
			}
		}
	}
	d.journaled = len(d.moved)
	return entry
}
