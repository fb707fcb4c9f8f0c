package host

import "sync/atomic"

const inboxSize = 256

// inbox holds a room's messages in order. Waking a room costs more than most messages do, so the
// patient ones wait for a snapshot that is about to wake it anyway.
type inbox struct {
	messages chan message
	bell     chan struct{}
	// visited says that the room will look within a snapshot's time, whether or not the bell rings.
	visited atomic.Bool
}

func newInbox() *inbox {
	return &inbox{messages: make(chan message, inboxSize), bell: make(chan struct{}, 1)}
}

// isRoomy is false once those who cannot wait must leave the rest of the space to those who queue for it.
func (i *inbox) isRoomy() bool { return len(i.messages) < inboxSize/2 }

// offer reports false if there is no space.
func (i *inbox) offer(m message) bool {
	select {
	case i.messages <- m:
		i.announce(m)
		return true
	default:
		return false
	}
}

// announce follows each message that is put in.
func (i *inbox) announce(m message) {
	if !m.isPatient() || !i.visited.Load() || !i.isRoomy() {
		i.ring()
	}
}

// expectVisit is for the room, before it sleeps.
func (i *inbox) expectVisit(soon bool) {
	i.visited.Store(soon)
	if !soon && len(i.messages) > 0 {
		i.ring()
	}
}

func (i *inbox) ring() {
	select {
	case i.bell <- struct{}{}:
	default:
	}
}
