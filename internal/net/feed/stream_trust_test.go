package feed

import (
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// unreadAfterLosses jostles 40 pieces, loses the snapshots at some ticks, and counts those that arrive and
// cannot be read.
func unreadAfterLosses(t *testing.T, urgent bool, lost ...int) (unread int) {
	r := newStreamRig(t, 0, 1)
	r.tap = func(_ []byte, d wire.Datagram) {
		if len(d.Poses) == 0 {
			unread++
		}
	}
	r.run(200, func(i int) {
		for handle := range uint32(40) {
			m := Motion{Pose: scene.Identity().Pose, Urgent: urgent && handle == 0}
			m.Position = scene.Vec3{r.random.Float64(), r.random.Float64(), r.random.Float64()}
			r.move(handle, m)
		}
		r.loss = 0
		for _, tick := range lost {
			if tick == i+1 {
				r.loss = 1
			}
		}
	})
	r.settle()
	return unread
}

func TestOnlyTheFirstLossCostsASecondSnapshot(t *testing.T) {
	worst := 0
	for first := 40; first < 48; first += 2 {
		worst = max(worst, unreadAfterLosses(t, false, first, 80, 102, 140, 162))
		if unread := unreadAfterLosses(t, true, first, 80, 102); unread > 0 {
			t.Errorf("%d snapshots with a steered piece could not be read", unread)
		}
	}
	if worst != 1 {
		t.Errorf("at worst %d snapshots could not be read, want 1", worst)
	}
}
