package feed

import (
	"maps"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
)

// Crowd is one feed for all the spectators who see the same. Their updates and snapshots are worked out
// and encoded once. Each member has only a log of their own, and an account of the snapshots that they lost.
type Crowd struct {
	common         *Peer
	poses          *broadcast
	bytesPerSecond int
	// late holds the records of members who have come, gone or changed. Telling all the others of
	// each at once would take the square of their number in messages.
	late []room.Ref
}

// membership is a peer's part in a crowd.
type membership struct {
	*Crowd
	follower
}

// NewCrowd starts a crowd with no members. The room must have no changes that are yet to be drained.
func NewCrowd(r *room.Room, bytesPerSecond int) *Crowd {
	c := &Crowd{common: newPeer(r, r.CrowdViewer(), 0), poses: newBroadcast(bytesPerSecond), bytesPerSecond: bytesPerSecond}
	c.common.stream = c.poses.Stream
	c.common.compareAll()
	c.common.finish()
	return c
}

// Join is NewPeer for a player whose Viewer SeesAsCrowd. The peer's own updates then hold only the log.
// The earlier members must be sent forOthers, unless it is nil.
func (c *Crowd) Join(player string) (p *Peer, update, forOthers *wire.Update) {
	common := c.common
	// A marker at rest is among no changes when a zone hides or shows it, and the newcomer needs the others' handles.
	common.compareMarkers(slices.Collect(common.room.Markers()))
	forOthers = common.finish()

	whole := newPeer(common.room, common.viewer, 0)
	whole.compareAll()
	for _, ref := range c.late { // the newcomer is ahead of the others, so whatever becomes of these is news
		if sent, exists := whole.records[ref]; exists {
			common.records[ref] = sentRecord{id: sent.id}
		}
	}
	for _, t := range c.poses.tracks { // and has other poses than they were sent
		t.everSent = false
	}

	p = &Peer{room: common.room, player: player, viewer: common.room.Viewer(player), member: &membership{Crowd: c}, update: whole.update}
	p.startLog()
	update = p.finish()
	whole.compact(update)

	handles := make([]uint32, whole.lastHandle+1)
	for key, k := range whole.known {
		shared := common.known[key]
		handles[k.handle], shared.exact = shared.handle, shared.exact && k.exact
	}
	for i := range update.Entities {
		update.Entities[i].Handle = handles[i+1]
	}
	for i := range update.Markers {
		update.Markers[i].Handle = handles[update.Markers[i].Handle]
	}
	return p, update, forOthers
}

// Update takes in a room's changes, and returns what every member must be told of them, or nil. News of
// the members themselves waits for other news, or for Presence.
func (c *Crowd) Update(changes *room.Changes) *wire.Update {
	p := c.common
	p.compareEntities(changes.Touched)
	p.compareMarkers(changes.Markers)
	for i, ref := range changes.Records {
		if changes.OnlyOfCrowd(ref) {
			c.late = append(c.late, ref)
		} else {
			p.compareRecords(changes.Records[i : i+1])
		}
	}
	p.moveAll(changes.Moved)
	p.addEvents(changes)
	if p.update == nil && !p.room.CrowdMayHear(changes) {
		return nil
	}
	return c.Presence()
}

// Presence returns the news of the members that has waited, or nil.
func (c *Crowd) Presence() *wire.Update {
	c.common.compareRecords(c.late)
	c.late = c.late[:0]
	return c.common.finish()
}

// Pending reports that Encode has work.
func (c *Crowd) Pending() bool { return c.poses.Pending() }

// Encode makes the snapshots of a tick. Call Flush on each member next.
func (c *Crowd) Encode(tick uint32) { c.poses.flush(tick) }

// LeaveCrowd gives a member a feed of their own, on the same connection. Call it before the crowd
// takes in the changes that set them apart, and give those to the peer's Update.
func (p *Peer) LeaveCrowd() {
	m, common := p.member, p.member.common
	p.member, p.stream, p.lastHandle = nil, NewStream(m.bytesPerSecond), common.lastHandle
	m.handOver(m.poses, p.stream)
	p.records, p.known = maps.Clone(common.records), make(map[room.Key]*known, len(common.known))
	copies := make(map[*known]*known, len(common.known))
	for key, k := range common.known {
		p.known[key] = new(*k)
		copies[k] = p.known[key]
	}
	for _, k := range p.known {
		if k.parent != nil {
			k.parent = copies[k.parent]
		}
	}
	p.viewer = p.room.Viewer(p.player)
	p.compareRecords(m.late)
	p.viewer = common.viewer // so that the next Update compares everything
}
