package relay

import (
	"sync"
	"time"

	"github.com/baize/baize/internal/net/link"
)

const (
	// A speaker loses their lane to one who is louder by this many dB, or once they have been gone this long.
	margin = 6
	gone   = time.Second

	samplesPerMillisecond = 48
	// leastPause is the samples between two speakers in a lane: the longest packet that Opus has.
	leastPause = 120 * samplesPerMillisecond
)

// listener is the receiving half of a line. Each listener has their own loudest speakers, so a team's
// talk takes no lane from anyone else.
type listener struct {
	call Call

	mu    sync.Mutex
	lanes []lane
}

// lane is one stream to a listener. It stays one unbroken stream, whoever speaks in it.
type lane struct {
	speaker  *Line
	loudness float32
	heard    time.Time
	// The newest packet's numbers, and what is added to the speaker's to get them.
	seq, seqShift   uint16
	time, timeShift uint32
}

// hear sends speech in its speaker's lane, if they have one or can take one. It returns the buffer.
func (l *listener) hear(s *speech, buffer []byte) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := l.laneFor(s)
	if n < 0 {
		return buffer
	}
	in, frames, fresh := &l.lanes[n], s.frames, s.frames[len(s.frames)-s.fresh:]
	if in.speaker != s.from || s.at.Sub(in.heard) > gone {
		// Numbers go on from the lane's last, so no gap tells how much was said to others meanwhile.
		pause := uint32(leastPause)
		if in.speaker != nil {
			pause = max(pause, uint32(s.at.Sub(in.heard).Milliseconds()*samplesPerMillisecond))
		}
		in.speaker, in.seqShift, in.timeShift = s.from, in.seq+1-fresh[0].seq, in.time+pause-fresh[0].time
		frames = fresh
	}
	newest := fresh[len(fresh)-1]
	in.loudness, in.heard, in.seq, in.time = s.loudness, s.at, newest.seq+in.seqShift, newest.time+in.timeShift

	if opus, redundant := l.call.Redundancy(); redundant {
		buffer = pack(buffer[:0], opus, frames)
		l.call.Send(n, link.Sound{Seq: in.seq, Time: in.time, Source: s.source, Redundant: true, Payload: buffer})
		return buffer
	}
	for _, f := range fresh {
		l.call.Send(n, link.Sound{Seq: f.seq + in.seqShift, Time: f.time + in.timeShift, Source: s.source, Payload: f.data})
	}
	return buffer
}

func (l *listener) laneFor(s *speech) int {
	weakest, least := -1, s.loudness-margin
	for n := range l.lanes {
		in := &l.lanes[n]
		loudness := in.loudness
		switch {
		case in.speaker == nil:
			loudness = -3 * margin
		case in.speaker.player == s.from.player:
			return n
		case s.at.Sub(in.heard) > gone:
			loudness = -2 * margin
		}
		if loudness < least {
			weakest, least = n, loudness
		}
	}
	return weakest
}
