package host

import (
	"testing"

	"github.com/baize/baize/internal/net/wire"
)

func (i *inbox) hasRung() bool {
	select {
	case <-i.bell:
		return true
	default:
		return false
	}
}

var pointing = message{input: &wire.Input{Poses: []wire.StreamPose{{Stream: pointerStream}}}}

func TestWhatWakesARoomThatIsAboutToTick(t *testing.T) {
	for name, c := range map[string]struct {
		message
		wakes bool
	}{
		"an acknowledgement": {message{input: &wire.Input{}}, false},
		"a pointer":          {pointing, false},
		"a ping":             {message{input: &wire.Input{Ping: true}}, true},
		"a carried piece":    {message{input: &wire.Input{Poses: []wire.StreamPose{{Stream: pointerStream}, {Stream: 9}}}}, true},
		"an intent":          {message{request: &wire.Request{}}, true},
		"a peer's end":       {message{gone: true}, true},
	} {
		i := newInbox()
		i.expectVisit(true)
		if !i.offer(c.message) || i.hasRung() != c.wakes {
			t.Errorf("%s: want it to wake the room: %v", name, c.wakes)
		}
	}
}

func TestNoMessageIsLeftInARoomThatSleeps(t *testing.T) {
	i := newInbox()
	i.expectVisit(true)
	i.offer(pointing)
	i.expectVisit(false)
	if !i.hasRung() {
		t.Error("one that came during the last tick is left")
	}
	i.offer(pointing)
	if !i.hasRung() {
		t.Error("one that comes later is left")
	}
}

func TestPatientMessagesWakeARoomBeforeItsInboxIsFull(t *testing.T) {
	i := newInbox()
	i.expectVisit(true)
	for !i.hasRung() {
		if !i.offer(pointing) {
			t.Fatal("it is full")
		}
	}
	if len(i.messages) != inboxSize/2 {
		t.Errorf("it rang at %d messages", len(i.messages))
	}
}
