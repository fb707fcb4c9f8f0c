// Package feed knows what each peer has of a room, and works out what to send it next. It
// reads a room through that peer's Viewer alone, and does no I/O.
package feed

import (
	"cmp"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
)

// Peer is the host's record of one connection's replica. Structure leaves as the updates that it
// returns, and poses through Flush.
type Peer struct {
	room   *room.Room
	player string
	viewer room.Viewer

	// member is nil but in a Crowd, which then has the stream, the entities and the records.
	member     *membership
	stream     *Stream
	known      map[room.Key]*known
	records    map[room.Ref]sentRecord
	lastHandle uint32
	log        logState
	// observer is nil for a peer that wants no game events.
	observer *room.Observer

	update *wire.Update // being built; nil until there is something to say
}

// known is what a peer has of one entity or marker.
type known struct {
	id     string
	handle uint32
	fields digest
	motion room.Motion

	parent   *known
	children int
	// streamed is whether the handle has had a pose by datagram, and exact whether the newest pose
	// was sent at full precision.
	streamed, exact bool
}

// NewPeer starts a connection's record, and returns the update that holds the whole state.
func NewPeer(r *room.Room, player string, bytesPerSecond int) (*Peer, *wire.Update) {
	p := newPeer(r, r.Viewer(player), bytesPerSecond)
	p.compareAll()
	p.startLog()
	update := p.finish()
	p.compact(update)
	return p, update
}

func newPeer(r *room.Room, viewer room.Viewer, bytesPerSecond int) *Peer {
	return &Peer{
		room: r, player: viewer.Player(), viewer: viewer,
		stream: NewStream(bytesPerSecond), known: map[room.Key]*known{}, records: map[room.Ref]sentRecord{},
	}
}

// InCrowd reports whether the peer is a member of a Crowd.
func (p *Peer) InCrowd() bool { return p.member != nil }

// Ack is Stream.Ack.
func (p *Peer) Ack(a wire.Ack, tick uint32) {
	if m := p.member; m != nil {
		m.ack(a, tick)
	} else {
		p.stream.Ack(a, tick)
	}
}

// Pending is Stream.Pending.
func (p *Peer) Pending() bool {
	if m := p.member; m != nil {
		return m.Pending() || m.pending()
	}
	return p.stream.Pending()
}

// OnlyPointers is Stream.OnlyPointers, for a peer that is not in a Crowd.
func (p *Peer) OnlyPointers() bool { return p.stream.OnlyPointers() }

// Lossy is Stream.Lossy. A crowd's snapshots do not follow one member's link.
func (p *Peer) Lossy() bool { return p.member == nil && p.stream.Lossy() }

// Flush is Stream.Flush.
func (p *Peer) Flush(tick uint32, send func(datagram []byte) bool) {
	if m := p.member; m != nil {
		m.flush(m.poses, tick, send)
	} else {
		p.stream.Flush(tick, send)
	}
}

// SendGameEvents has the later updates bring the game's events.
func (p *Peer) SendGameEvents() { p.observer = room.NewObserver(p.viewer) }

// Still returns a reset that holds a room's entities and records, for a room in which nothing will move.
func Still(r *room.Room, viewer room.Viewer) *wire.Update {
	p := newPeer(r, viewer, 0)
	p.compareEntities(slices.Collect(r.Entities()))
	p.compareRecords(r.Projected())
	update := p.out()
	update.Reset = true
	for i := range update.Entities {
		update.Entities[i].Handle, update.Entities[i].Stream = 0, 0
	}
	return update
}

// Update takes in a room's changes. It returns what the peer must be told of them, or nil.
func (p *Peer) Update(c *room.Changes) *wire.Update {
	if p.member != nil {
		p.updateLog(c)
		return p.finish()
	}
	if viewer := p.room.Viewer(p.player); viewer != p.viewer {
		p.viewer = viewer
		p.compareEntities(slices.Concat(c.Touched, slices.Collect(p.room.Entities())))
		p.compareMarkers(slices.Concat(c.Markers, slices.Collect(p.room.Markers())))
		p.compareRecords(slices.Concat(c.Records, p.room.Projected()))
	} else {
		p.compareEntities(c.Touched)
		p.compareMarkers(c.Markers)
		p.compareRecords(c.Records)
	}
	p.moveAll(c.Moved)
	p.updateLog(c)
	p.addEvents(c)
	if p.observer != nil {
		p.addGameEvents(c)
	}
	return p.finish()
}

func (p *Peer) moveAll(moved []*room.Entity) {
	for _, e := range moved {
		if k := p.known[e.Key()]; k != nil && p.viewer.Sees(e) {
			p.move(k, p.viewer.Motion(e))
		}
	}
}

func (p *Peer) addEvents(c *room.Changes) {
	if events := p.viewer.Events(c); len(events) > 0 {
		p.out().Events = events
	}
}

func (p *Peer) addGameEvents(c *room.Changes) {
	var removed []string
	if p.update != nil {
		removed = p.update.Removed[wire.Entities]
	}
	if events := p.observer.Events(p.viewer, c, removed); len(events) > 0 {
		p.out().GameEvents = events
	}
}

func (p *Peer) out() *wire.Update {
	if p.update == nil {
		p.update = &wire.Update{Type: wire.TypeUpdate}
	}
	return p.update
}

func (p *Peer) finish() *wire.Update {
	update := p.update
	p.update = nil
	if update != nil {
		for _, ids := range update.Removed {
			slices.Sort(ids)
		}
	}
	return update
}

func (p *Peer) compareAll() {
	p.compareEntities(slices.Collect(p.room.Entities()))
	p.compareMarkers(slices.Collect(p.room.Markers()))
	p.compareRecords(p.room.Projected())
}

// compareEntities sends parents first, and otherwise goes by id: the order in which a room keeps
// or changes its entities could tell which card is which.
func (p *Peer) compareEntities(entities []*room.Entity) {
	var seen []*room.Entity
	for _, e := range entities {
		if p.viewer.Sees(e) {
			seen = append(seen, e)
		} else if k := p.known[e.Key()]; k != nil {
			p.out().Remove(wire.Entities, k.id)
			p.forget(e.Key(), k)
		}
	}
	slices.SortFunc(seen, func(a, b *room.Entity) int {
		return cmp.Or(cmp.Compare(a.Depth(), b.Depth()), cmp.Compare(p.viewer.ID(a), p.viewer.ID(b)))
	})
	if len(p.known) == 0 && len(seen) > 0 { // so each will be sent
		p.out().Entities = slices.Grow(p.out().Entities, len(seen))
	}
	for _, e := range slices.Compact(seen) {
		p.compareEntity(e)
	}
}

func (p *Peer) compareEntity(e *room.Entity) {
	record, motion := wire.Entity{View: p.viewer.View(e)}, p.viewer.Motion(e)
	fields := digestOf(&record.View)
	k := p.known[e.Key()]
	if k != nil && k.id != record.ID {
		p.out().Remove(wire.Entities, k.id)
		if p.viewer.Follows(e, k.id) {
			record.Was = k.id
		}
		p.forget(e.Key(), k)
		k = nil
	}
	if k == nil || !p.sameParent(k, motion) || k.motion.Placed != motion.Placed {
		record.Jump = k != nil && k.motion.Placed != motion.Placed && motion.Jump
		k = p.rehandle(e.Key(), record.ID, motion)
		record.Handle, record.Placement = k.handle, sent(motion.Pose, record.Scale)
	} else {
		p.move(k, motion)
		if k.fields == fields {
			return
		}
	}
	k.fields = fields
	p.out().Entities = append(p.out().Entities, record)
}

// sameParent is false too for a parent that has had a new id, since that is another one to the peer.
func (p *Peer) sameParent(k *known, motion room.Motion) bool {
	return k.motion.Parent == motion.Parent && k.parent == p.known[motion.Parent]
}

func (p *Peer) compareMarkers(markers []*room.Marker) {
	for _, m := range markers {
		marker, motion, shown := p.viewer.Marker(m)
		switch k := p.known[m.Key()]; {
		case shown && k != nil && p.sameParent(k, motion):
			p.move(k, motion)
		case shown:
			marker.Pose = rounded(motion.Pose)
			p.out().Markers = append(p.out().Markers, wire.Marker{Marker: marker, Handle: p.rehandle(m.Key(), marker.ID, motion).handle})
		case k != nil:
			p.out().Remove(wire.Markers, k.id)
			p.forget(m.Key(), k)
		}
	}
}

// rehandle starts a new handle, so that poses from before it name one that is gone (rule H4).
func (p *Peer) rehandle(key room.Key, id string, motion room.Motion) *known {
	k := p.known[key]
	if k == nil {
		k = &known{id: id}
		p.known[key] = k
	} else {
		p.stream.Forget(k.handle)
	}
	p.lastHandle++
	k.handle, k.motion, k.streamed, k.exact = p.lastHandle, motion, false, true
	k.link(p.known[motion.Parent])
	if parent := k.parent; parent != nil && !parent.exact { // its error would now be magnified
		p.sendPose(parent)
	}
	return k
}

func (k *known) link(parent *known) {
	if k.parent != nil {
		k.parent.children--
	}
	k.parent = parent
	if parent != nil {
		parent.children++
	}
}

func (p *Peer) forget(key room.Key, k *known) {
	k.link(nil)
	p.stream.Forget(k.handle)
	delete(p.known, key)
}

func (p *Peer) move(k *known, motion room.Motion) {
	changed := motion.Pose != k.motion.Pose || (k.streamed && motion.Resting != k.motion.Resting)
	k.motion = motion
	if changed {
		p.sendPose(k)
	}
}

func (p *Peer) sendPose(k *known) {
	m := &k.motion
	k.streamed, k.exact = true, k.inAssembly()
	p.stream.Move(k.handle, Motion{Pose: m.Pose, Resting: m.Resting, Exact: k.exact, Urgent: m.Urgent, Pointer: m.Pointer, ParentScale: m.ParentScale})
}

func (k *known) inAssembly() bool { return k.parent != nil || k.children > 0 }
