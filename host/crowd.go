package host

import (
	"slices"
	"time"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
)

const (
	// rollCall is how often the crowd is told who has come and gone, and is searched for the silent.
	rollCall = time.Second
	// An update of more bytes than this is compressed on its way, which is done once for equal messages.
	// So each member's log lines follow it in an update of their own.
	largeUpdate = 4 << 10
)

// crowd is the peers that share one feed. They are kept apart from a table's other peers, so that
// nothing which happens for each message has to go through hundreds of them.
type crowd struct {
	// feed is nil while there are no peers.
	feed  *feed.Crowd
	peers []*peer
	// busy says that one of them may lack a pose, or wait at a barrier.
	busy         bool
	nextRollCall time.Time
}

// everyone returns all of a table's peers, in a list of its own.
func (t *table) everyone() []*peer { return slices.Concat(t.peers, t.crowd.peers) }

func (t *table) isEmpty() bool { return len(t.peers)+len(t.crowd.peers) == 0 }

// startFeed lists a new peer, and returns the whole state for it.
func (t *table) startFeed(p *peer, gameEvents bool) (state *wire.Update) {
	if gameEvents || !t.room.Viewer(p.player).SeesAsCrowd() {
		p.replica, state = feed.NewPeer(t.room, p.player, t.limits.PeerBytesPerSecond)
		if gameEvents {
			p.replica.SendGameEvents()
		}
		t.peers = append(t.peers, p)
		return state
	}
	if t.crowd.feed == nil {
		t.crowd = crowd{feed: feed.NewCrowd(t.room, t.limits.PeerBytesPerSecond), nextRollCall: t.now.Add(rollCall)}
	}
	var forOthers *wire.Update
	p.replica, state, forOthers = t.crowd.feed.Join(p.player)
	t.tellCrowd(forOthers)
	t.crowd.peers = append(t.crowd.peers, p)
	return state
}

// unlist ends a peer's feed.
func (t *table) unlist(p *peer) {
	isIt := func(other *peer) bool { return other == p }
	t.peers, t.crowd.peers = slices.DeleteFunc(t.peers, isIt), slices.DeleteFunc(t.crowd.peers, isIt)
	if len(t.crowd.peers) == 0 {
		t.crowd = crowd{}
	}
}

// thinCrowd gives a feed of their own to those who no longer see what the crowd does.
func (t *table) thinCrowd() {
	for _, p := range slices.Clone(t.crowd.peers) {
		if t.room.Player(p.player) != nil && !t.room.Viewer(p.player).SeesAsCrowd() {
			p.replica.LeaveCrowd()
			t.unlist(p)
			t.peers = append(t.peers, p)
		}
	}
}

func (t *table) publishToCrowd(c *room.Changes) {
	if t.crowd.feed == nil {
		return
	}
	common, hasLog := t.encodeUpdate(t.crowd.feed.Update(c)), c.HasLog()
	if common == nil && !hasLog {
		return
	}
	for _, p := range t.crowd.peers {
		if c.Players && t.room.Player(p.player) == nil {
			continue
		}
		var log *wire.Update
		if hasLog {
			log = p.replica.Update(c)
		}
		if log != nil && common != nil && len(common) <= largeUpdate {
			t.queue(parcel{peer: p, data: wire.WithLog(common, log)})
			continue
		}
		t.queueUpdate(p, common)
		t.queueUpdate(p, t.encodeUpdate(log))
	}
}

// tellPresence sends the crowd the news of its members that has waited.
func (t *table) tellPresence() { t.tellCrowd(t.crowd.feed.Presence()) }

func (t *table) tellCrowd(update *wire.Update) {
	if data := t.encodeUpdate(update); data != nil {
		for _, p := range t.crowd.peers {
			t.queueUpdate(p, data)
		}
	}
}

// catchUp comes before an answer, which promises that its peer has been told of all earlier changes.
func (t *table) catchUp(p *peer) {
	if p.replica.InCrowd() {
		t.tellPresence()
	}
}

// serveCrowd is the crowd's part of advance, which was last at another tick. It comes after the players'.
func (t *table) serveCrowd(last uint32) {
	c := &t.crowd
	if every := t.usualTicks(); c.hasWork() && last/every != t.tick/every {
		c.feed.Encode(t.tick)
		c.busy = false
		for _, p := range c.peers {
			p.replica.Flush(t.tick, p.sendDatagram)
			t.answerBarriersOf(p)
			c.busy = c.busy || p.replica.Pending() || len(p.settleWaits) > 0
		}
	}
	if c.feed != nil && !t.now.Before(c.nextRollCall) {
		c.nextRollCall = t.now.Add(rollCall)
		t.tellPresence()
		t.checkSilence(c.peers)
		t.publish()
	}
}

func (c *crowd) hasWork() bool { return c.feed != nil && (c.busy || c.feed.Pending()) }
