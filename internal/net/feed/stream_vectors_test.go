package feed

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// TestStreamWritesVectors records the sessions that internal/net/wire and web/src/net/codec replay.
func TestStreamWritesVectors(t *testing.T) {
	if os.Getenv("UPDATE_VECTORS") == "" {
		t.Skip("UPDATE_VECTORS=1 writes them anew, after a change of the format")
	}
	sessions := []struct {
		name string
		play func(r *streamRig)
	}{
		{"a die bounces", func(r *streamRig) {
			m, axis := Motion{Pose: scene.Identity().Pose}, scene.Vec3{2, 1, 2}.Mul(1.0/3)
			r.run(80, func(i int) {
				left := 1 - float64(i)/79
				m.Rotation = scene.Turn(axis, 9*left*left)
				m.Position = scene.Vec3{3 * left * left, 2 * math.Max(0, math.Sin(float64(i)/7)) * left * left, math.Sin(9 * left)}
				for _, edge := range []scene.Vec3{{0.2, 0, 0}, {0, 0.2, 0}, {0, 0, 0.2}} {
					m.Position[1] += math.Abs(m.Rotation.Rotate(edge)[1])
				}
				m.Resting = left == 0
				r.move(7, m)
			})
		}},
		{"pieces of every scale cross a bad link while the clock wraps", func(r *streamRig) {
			r.tick, r.jitter, r.loss, r.ackLoss, r.twice = math.MaxUint32-50, 6, 0.2, 0.2, 0.1
			r.wander(8, 120)
		}},
		{"the snapshot numbers wrap, and jump after a long silence", func(r *streamRig) {
			r.stream.flights.next = math.MaxUint16 - 5
			for range 2 {
				r.run(24, func(int) { r.scatter(math.MaxUint32-1, math.MaxUint32-1, true) })
				r.settle()
				r.stream.flights.next += 40000
			}
		}},
	}
	var file bytes.Buffer
	for i, session := range sessions {
		fmt.Fprintf(&file, "%s%q: [", []string{"{\n", ",\n"}[min(i, 1)], session.name)
		r, separator := newStreamRig(t, 0, 3), "\n"
		r.tap = func(data []byte, d wire.Datagram) {
			ack := r.decoder.Ack()
			line, err := json.Marshal(map[string]any{
				"hex": hex.EncodeToString(data), "tick": d.Tick, "poses": d.Poses,
				"ackSeq": ack.Seq, "ackBits": fmt.Sprint(ack.Bits), "lost": r.decoder.Lost(),
			})
			if err != nil {
				t.Fatal(err)
			}
			fmt.Fprintf(&file, "%s%s", separator, line)
			separator = ",\n"
		}
		session.play(r)
		r.settle()
		file.WriteString("\n]")
	}
	if err := os.WriteFile("../wire/testdata/snapshots.json", append(file.Bytes(), "\n}\n"...), 0o644); err != nil {
		t.Fatal(err)
	}
}
