package host

import (
	"encoding/binary"
	"math"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

func TestACarriedPieceAndAPointerAllocateNothing(t *testing.T) {
	w, red, _ := twoParents(t)
	stream := red.drag("free", scene.Vec3{0, 2, 5}, 10)
	table, snapshots := w.table, 0
	inputs := make([]wire.Input, len(table.peers))
	for i, p := range table.peers {
		inputs[i] = wire.Input{Seq: p.newestInput, Markers: 1, Poses: []wire.StreamPose{{}, {Stream: stream}}}
		p.sendDatagram = func(snapshot []byte) bool {
			inputs[i].Ack = wire.Ack{Seq: binary.LittleEndian.Uint16(snapshot[1:]), Bits: math.MaxUint64}
			snapshots++
			return true
		}
	}
	second := func() {
		for range 60 {
			table.advance(table.now.Add(tickLength))
			for i, p := range table.peers {
				in := &inputs[i]
				in.Seq++
				in.Poses[0].Pose = scene.Pose{Position: scene.Vec3{math.Sin(float64(table.tick) / 20), 2, 5}, Rotation: level}
				in.Poses[1].Pose = in.Poses[0].Pose
				table.receive(message{peer: p, input: in})
			}
			table.wake()
		}
	}
	second()
	if allocations := testing.AllocsPerRun(3, second); allocations > 0 || snapshots < 250 {
		t.Errorf("%v allocations a second, and %d snapshots in all", allocations, snapshots)
	}
}

func TestPointersAloneGoAtHalfTheRate(t *testing.T) {
	w, red, blue := twoParents(t)
	snapshots := func(streams ...uint32) (count int) {
		blue.conn.peer.sendDatagram = func(datagram []byte) bool {
			count++
			return blue.conn.SendDatagram(datagram)
		}
		red.input.Markers, blue.mute = 1, true
		for range 120 {
			for _, stream := range streams {
				red.stream(stream, scene.Vec3{math.Sin(float64(w.ticks) / 20), 2, 5}, level)
			}
			w.tick()
		}
		return count
	}
	snapshots(pointerStream)
	alone := snapshots(pointerStream)
	if beside := snapshots(pointerStream, red.drag("free", scene.Vec3{0, 2, 5}, 10)); alone != 30 || beside != 60 {
		t.Errorf("in 2 s, %d snapshots of a pointer, and %d with a piece", alone, beside)
	}
}
