package room

import (
	"maps"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// How far a joint may be from satisfied, in units and radians. In play it gives a little under load.
const (
	editSlack = 0.001
	playSlack = 0.03
)

// mending makes joints hold again after their ends were put somewhere. The engine would do so by
// flinging both.
type mending struct {
	*Room
	// edit lets a joint itself change: it follows a piece's size, and is fitted anew if no end can move.
	edit    bool
	mayMove func(*Entity) bool

	before  map[Key]*State // of the entities that were written, with nil for a new one
	written map[Key]bool   // the joints that were
	queue   []Key
	free    map[*Entity]bool // by root
	placed  map[*Entity]bool // the roots that it has moved
	// carried are the roots that followed by a hinge or a fixed joint.
	carried []*Entity
}

// MendJoints satisfies the joints that the open writes have strained (rule B4), and returns the roots
// that it took along rigidly. It moves only the roots that mayMove allows. An edit may change a joint.
func (r *Room) MendJoints(edit bool, mayMove func(*Entity) bool) ([]*Entity, error) {
	if len(r.joints) == 0 {
		return nil, nil
	}
	m := r.newMending(edit, mayMove)
	m.queue = slices.Collect(maps.Keys(m.written))
	for _, e := range r.open.stale {
		if !e.gone && len(e.joints) > 0 && m.moved(e) {
			m.queue = append(m.queue, e.joints...)
		}
	}
	slices.Sort(m.queue)
	m.queue = slices.Compact(m.queue)
	err := m.run()
	return m.carried, err
}

// MendAllJoints satisfies every joint that it can by moving loose pieces.
func (r *Room) MendAllJoints() {
	m := r.newMending(false, func(e *Entity) bool { return e.hold.player == "" })
	m.queue = slices.Sorted(maps.Keys(r.joints))
	_ = m.run() // only an edit can fail
}

func (r *Room) newMending(edit bool, mayMove func(*Entity) bool) *mending {
	m := &mending{Room: r, edit: edit, mayMove: mayMove, before: map[Key]*State{}, written: map[Key]bool{}, free: map[*Entity]bool{}, placed: map[*Entity]bool{}}
	for _, w := range slices.Backward(r.open.writes) {
		if w.Kind == kindEntity {
			m.before[w.Key], _ = w.Before.(*State)
		} else if w.Kind == kindJoint && r.joints[w.Key] != nil {
			m.written[w.Key] = true
		}
	}
	return m
}

func (m *mending) run() error {
	for _, key := range m.queue {
		m.stretch(key)
	}
	for _, key := range m.queue { // first, so that others follow a piece to where it ends up
		m.goBack(m.joints[key])
	}
	for i := 0; i < len(m.queue); i++ { // the list grows on the way
		m.bringAlong(m.queue[i])
	}
	for _, key := range m.queue {
		spec := m.describe(m.joints[key])
		if err := spec.Check(); err != nil && m.edit {
			return err
		}
	}
	return nil
}

// stretch keeps a joint on its spot of an end that has a new size.
func (m *mending) stretch(key Key) {
	for end := range 2 {
		j := m.joints[key]
		e := m.entities[j.Ends[end]]
		if from := m.shapeBefore(e); m.edit && from != e.Shape() && !m.written[key] {
			m.write(Ref{kindJoint, key}, j.stretched(m.placesBefore(j), end, from, e.Shape()))
		}
	}
}

// goBack returns a moved piece to its joint, if its partner should stay. A lid that is resized stays on
// its box, and in play nothing is pulled off its hinge or away from what cannot move.
func (m *mending) goBack(j *Joint) {
	for end := range 2 {
		e, other := m.entities[j.Ends[end]], m.entities[j.Ends[1-end]]
		if !m.moved(e) || m.moved(other) || m.placed[e.Root()] || m.holds(j) {
			continue
		}
		resized := j.isRigid() && (m.shapeBefore(e) != e.Shape() || m.worldBefore(e.key).Scale != e.world.Scale)
		light := rigid.Swings(e.Root().weight(), other.Root().weight())
		if light && (resized || !m.edit && j.Kind == scene.Hinge) || (resized || !m.edit) && !m.isFree(other, e) {
			was := m.placesBefore(j)
			if j.Kind == scene.Hinge {
				was = m.placesOf(j)
			}
			m.pull(j, was, end)
		}
	}
}

// bringAlong moves the end of a joint that was left behind. If neither or both have moved, the lighter
// gives way.
func (m *mending) bringAlong(key Key) {
	j := m.joints[key]
	ends := [2]*Entity{m.entities[j.Ends[0]], m.entities[j.Ends[1]]}
	if m.holds(j) || m.isNew(ends[0]) && m.isNew(ends[1]) {
		return
	}
	light := 1
	if rigid.Swings(ends[0].Root().weight(), ends[1].Root().weight()) {
		light = 0
	}
	moved := [2]bool{m.moved(ends[0]), m.moved(ends[1])}
	for _, end := range [2]int{light, 1 - light} {
		if !moved[end] && m.pull(j, m.placesBefore(j), end) {
			if j.isRigid() {
				m.carried = append(m.carried, ends[end].Root())
			}
			return
		}
	}
	changing := 1 - light
	if !moved[light] {
		changing = light
	}
	if m.edit && (moved[0] || moved[1]) {
		m.write(Ref{kindJoint, key}, j.refitted(m.placesOf(j), m.placesBefore(j), changing))
	}
}

// pull moves the assembly at one end to where the joint holds, and reports whether it could.
func (m *mending) pull(j *Joint, was places, end int) bool {
	e, at := m.entities[j.Ends[end]], m.placesOf(j)
	root := e.Root()
	from, to := scene.Identity(), scene.Identity()
	from.Pose, to.Pose = j.frame(at, end), j.wanted(at, was, end)
	world := to.Compose(from.Localize(root.world))
	world.Rotation = world.Rotation.Normalize()
	if m.placed[root] || !m.isFree(e, m.entities[j.Ends[1-end]]) || root.fitsAt(world) != nil {
		return false
	}
	if _, written := m.before[root.key]; !written {
		m.before[root.key] = new(root.State)
	}
	m.placed[root] = true
	m.PlaceAt(root, world.Pose)
	for member := range root.Subtree() {
		m.queue = append(m.queue, member.joints...)
	}
	return true
}

// isFree reports whether an end may move, with all that hinges and fixed joints tie to it on its side.
func (m *mending) isFree(e, partner *Entity) bool {
	if free, known := m.free[e.Root()]; known {
		return free
	}
	side, free := []*Entity{e.Root()}, true
	seen := map[*Entity]bool{e.Root(): true, partner.Root(): true}
	for i := 0; i < len(side) && free; i++ {
		root := side[i]
		free = root.isLoose() && m.mayMove(root)
		for member := range root.Subtree() {
			for _, j := range m.JointsOf(member) {
				for _, key := range j.Ends {
					if next := m.entities[key].Root(); j.isRigid() && !seen[next] {
						seen[next], side = true, append(side, next)
					}
				}
			}
		}
	}
	for _, root := range side {
		m.free[root] = free
	}
	return free
}

func (m *mending) holds(j *Joint) bool {
	if m.edit {
		return j.holds(m.placesOf(j), m.placesBefore(j), editSlack)
	}
	return j.Kind == scene.Spring || j.holds(m.placesOf(j), m.placesBefore(j), playSlack)
}

func (m *mending) isNew(e *Entity) bool {
	state, written := m.before[e.key]
	return written && state == nil
}

func (m *mending) moved(e *Entity) bool {
	was := m.worldBefore(e.key)
	return m.isNew(e) || !samePose(was.Pose, e.world.Pose) || was.Scale.Sub(e.world.Scale).Len() > 1e-9 || m.shapeBefore(e) != e.Shape()
}

func (m *mending) placesBefore(j *Joint) places {
	return places{m.worldBefore(j.Ends[0]), m.worldBefore(j.Ends[1])}
}

// worldBefore returns an entity's world transform as of the last commit. In edit mode nothing follows a
// held piece until it is let go, so that counts from where it was picked up.
func (m *mending) worldBefore(key Key) scene.Transform {
	state, e := m.before[key], m.entities[key]
	if state == nil && e == nil {
		return scene.Identity()
	} else if state == nil {
		state = &e.State
	}
	world := state.Local
	if state.ParentKey != 0 {
		world = m.worldBefore(state.ParentKey).Compose(world)
	}
	if m.settings.EditMode && state.hold.player != "" && e != nil && e.hold.player == "" {
		world.Pose = state.hold.from
	}
	return world
}

func (m *mending) shapeBefore(e *Entity) scene.Vec3 {
	state := m.before[e.key]
	if state == nil {
		return e.Shape()
	}
	prefab, _ := catalog.Lookup(state.Prefab)
	return (&Entity{State: *state, prefab: prefab}).Shape()
}

// isLoose reports whether physics moves a root in play.
func (e *Entity) isLoose() bool {
	return !e.Locked && !e.Scenery && e.Kind() != catalog.Avatar && (e.BodyType == "" || e.BodyType == scene.Dynamic)
}

// weight returns the mass of a root's body.
func (e *Entity) weight() float64 {
	total := 0.0
	for member := range e.Subtree() {
		if member == e || e.Weld {
			total += member.mass(member.Shape().Times(member.world.Scale))
		}
	}
	return total
}
