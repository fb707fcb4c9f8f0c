package relay

import (
	"time"

	"github.com/baize/baize/internal/net/link"
)

const (
	// repeats is how many earlier frames ride in each packet, for a listener that takes them.
	repeats = 2
	// fading is how far a speaker's loudness falls in a second, in dB. It rises at once.
	fading = 25
	// quietest is the level of silence, in dB below full scale.
	quietest = 127
)

// speaker is the sending half of a line. It belongs to the goroutine that calls Speak.
type speaker struct {
	// recent has the newest frames that went along used, oldest first, in buffers that are used again.
	recent  []frame
	used    *route
	newest  uint16
	started bool
	// loudness is in dB above silence.
	loudness float32
	spoke    time.Time

	arrived []frame
	packed  []byte
}

// speech is what one packet of a speaker's gives each of their listeners.
type speech struct {
	from     *Line
	source   uint32
	loudness float32
	at       time.Time
	// frames end with the fresh ones, which no listener has had.
	frames []frame
	fresh  int
}

// Speak forwards a packet that came at a time. Calls for one line must not overlap.
func (l *Line) Speak(s link.Sound, now time.Time) {
	packet := frame{s.Seq, s.Time, s.Payload}
	l.arrived = append(l.arrived[:0], packet)
	if s.Redundant {
		l.arrived = unpack(l.arrived[:0], packet)
	}
	if len(l.arrived) == 0 || (l.started && int16(s.Seq-l.newest) <= 0) {
		return
	}
	to, before := l.route.Load(), l.newest
	if to != l.used || !l.started {
		// What was said for other ears must not be repeated to these.
		l.recent, l.used, before = l.recent[:0], to, s.Seq-1
	}
	l.started, l.newest = true, s.Seq
	l.loudness = max(l.loudness-fading*float32(now.Sub(l.spoke).Seconds()), float32(quietest-min(s.Level, quietest)))
	l.spoke = now
	if to == nil || len(to.to) == 0 {
		return
	}
	said := speech{from: l, source: to.source, loudness: l.loudness, at: now}
	for _, f := range l.arrived {
		if int16(f.seq-before) > 0 && len(f.data) > 0 {
			l.remember(f)
			said.fresh++
		}
	}
	if said.fresh == 0 {
		return
	}
	said.frames, said.fresh = l.recent, min(said.fresh, len(l.recent))
	for _, listener := range to.to {
		l.packed = listener.hear(&said, l.packed)
	}
}

func (s *speaker) remember(f frame) {
	if len(s.recent) <= repeats {
		s.recent = append(s.recent, frame{})
	} else {
		oldest := s.recent[0]
		copy(s.recent, s.recent[1:])
		s.recent[repeats] = oldest
	}
	last := &s.recent[len(s.recent)-1]
	*last = frame{f.seq, f.time, append(last.data[:0], f.data...)}
}
