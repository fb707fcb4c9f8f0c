package link

import (
	"testing"
	"time"
)

func TestOnlyABusyPortThatRanDryPauses(t *testing.T) {
	type spell struct {
		packets    int
		gap, reads time.Duration // between packets, and how much of that a read waits
	}
	rush := spell{2000, 200 * time.Microsecond, 150 * time.Microsecond}
	for name, c := range map[string]struct {
		spells []spell
		want   time.Duration
	}{
		"a few rooms":              {[]spell{{2000, 2 * time.Millisecond, time.Millisecond}}, 0},
		"many rooms":               {[]spell{rush}, burstPause},
		"a backlog":                {[]spell{rush, {1, time.Microsecond, time.Microsecond}}, 0},
		"a packet after a silence": {[]spell{rush, {1, time.Second, time.Second}}, 0},
		"a rush that has ended":    {[]spell{rush, {100, 10 * time.Millisecond, time.Millisecond}}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var p pacer
			var last time.Duration
			now := time.Unix(1000, 0)
			for _, s := range c.spells {
				for range s.packets {
					now = now.Add(s.gap)
					last = p.pause(now.Add(-s.reads), now)
				}
			}
			if last != c.want {
				t.Errorf("the last pause is %v, want %v", last, c.want)
			}
		})
	}
}
