package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

const (
	snapshotTicks = 2
	// ackSnapshots is the 100 ms from sending a snapshot to having its acknowledgement.
	ackSnapshots = 3
	// The most that a client's body may be off, in units and in radians.
	maxOffset = 0.004
	maxAngle  = 0.5 * math.Pi / 180
)

// lateAcks holds the acknowledgements that are on their way.
type lateAcks [ackSnapshots - 1]wire.Ack

// delay takes, just before a snapshot, the acknowledgement of the last. It returns the one now due.
func (l *lateAcks) delay(ack wire.Ack) wire.Ack {
	due := l[0]
	copy(l[:], l[1:])
	l[len(l)-1] = ack
	return due
}

// state is a body at one snapshot.
type state struct {
	scene.Pose
	Resting bool `json:"-"`
}

// trace holds every body at every snapshot. Clients have the first row from joining.
type trace [][]state

func near(a, b scene.Pose) bool {
	return a.Position.Sub(b.Position).Len() <= maxOffset && a.Rotation.Angle(b.Rotation) <= maxAngle
}

// moves counts the times that a body moved by more than the allowed error between two snapshots.
func (t trace) moves() (n int) {
	for i := 1; i < len(t); i++ {
		for body := range t[i] {
			if !near(t[i-1][body].Pose, t[i][body].Pose) {
				n++
			}
		}
	}
	return n
}

// replay returns the bytes that one peer is sent for a trace, until it has acknowledged them all.
// It decodes them, and checks every body at every snapshot.
func (t trace) replay() (bytes int, err error) {
	var (
		stream  = feed.NewStream(0)
		decoder wire.Decoder
		acks    lateAcks
		seen    = slices.Clone(t[0])
	)
	receive := func(data []byte) bool {
		bytes += len(data)
		snapshot, fault := decoder.Decode(data)
		err = cmp.Or(err, fault)
		for _, p := range snapshot.Poses {
			seen[p.Handle-1] = state{p.Pose, p.Resting}
		}
		return true
	}
	for i := 1; err == nil && (i < len(t) || stream.Pending()); i++ {
		tick, before, now := uint32(i*snapshotTicks), t[min(i, len(t))-1], t[min(i, len(t)-1)]
		for body, s := range now {
			if s != before[body] {
				stream.Move(uint32(body+1), feed.Motion{Pose: s.Pose, Resting: s.Resting})
			}
		}
		stream.Ack(acks.delay(decoder.Ack()), tick)
		stream.Flush(tick, receive)
		for body, s := range now {
			if !near(seen[body].Pose, s.Pose) || s.Resting && !seen[body].Resting {
				err = cmp.Or(err, fmt.Errorf("snapshot %d shows body %d as %v, and not %v", i, body, seen[body], s))
			}
		}
	}
	return bytes, err
}

// compare gives a trace's bytes a pose beside each Colyseus layout. The targets go with the best.
func (t trace) compare(ctx context.Context, most, mostRatio float64) ([]figure, error) {
	bytes, err := t.replay()
	if err != nil {
		return nil, err
	}
	layouts, err := colyseusBytes(ctx, "motion", "trace", t)
	if err != nil {
		return nil, err
	}
	moves := float64(t.moves())
	figures := beside("bytes a pose", float64(bytes), layouts, moves)
	figures[0].most, figures[0].mostRatio = most, mostRatio
	return figures, nil
}
