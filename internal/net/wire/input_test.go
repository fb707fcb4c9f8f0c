package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/baize/baize/room/scene"
)

type inputVector struct {
	Name    string       `json:"name"`
	Seq     uint16       `json:"seq"`
	AckSeq  uint16       `json:"ackSeq"`
	AckBits uint64       `json:"ackBits,string"`
	Markers uint8        `json:"markers"`
	Ping    *uint32      `json:"ping,omitempty"`
	Poses   []StreamPose `json:"poses,omitempty"`
	Hex     hexBytes     `json:"hex"`
}

// With UPDATE_VECTORS=1 this test writes each vector's bytes anew.
func TestInputVectors(t *testing.T) {
	all, update := vectors[[]inputVector](t, "inputs"), os.Getenv("UPDATE_VECTORS") != ""
	var lines [][]byte
	for _, v := range all {
		in := Input{Seq: v.Seq, Ack: Ack{v.AckSeq, v.AckBits}, Markers: v.Markers, Poses: v.Poses}
		if v.Ping != nil {
			in.Ping, in.Sent = true, *v.Ping
		}
		data := AppendInput([]byte{9}, &in)[1:]
		if !update && !bytes.Equal(data, v.Hex) {
			t.Errorf("%s: wrote %x, and not %x", v.Name, data, v.Hex)
		}
		roundTrip(t, in)
		v.Hex = data
		line, _ := json.Marshal(v)
		lines = append(lines, line)
	}
	if update {
		file := slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]\n"))
		if err := os.WriteFile("testdata/inputs.json", file, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// roundTrip checks that an input arrives whole, its poses within 0.0005 units and 0.02 degrees.
func roundTrip(t *testing.T, in Input) {
	t.Helper()
	got := Input{Ack: Ack{1, 1}, Sent: 1, Poses: make([]StreamPose, 3)}
	data := AppendInput(nil, &in)
	if err := DecodeInput(data, &got); err != nil || len(got.Poses) != len(in.Poses) || len(data) > MaxDatagram {
		t.Fatalf("%d bytes gave %+v, %v", len(data), got, err)
	}
	for i, want := range in.Poses {
		p := got.Poses[i]
		if p.Stream != want.Stream || p.Position.Sub(want.Position).Len() > 0.0005 ||
			p.Rotation.Angle(want.Rotation.Normalize()) > 0.02*math.Pi/180 || !sound(p.Pose) {
			t.Fatalf("got %+v, and not %+v", p, want)
		}
	}
	got.Poses, in.Poses = nil, nil
	if !reflect.DeepEqual(got, in) {
		t.Fatalf("got %+v, and not %+v", got, in)
	}
}

func TestAFullInputArrivesPrecisely(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		in := Input{Seq: uint16(random.Uint32()), Ack: Ack{1, random.Uint64()}, Ping: true, Sent: random.Uint32()}
		for range MaxInputPoses {
			p := StreamPose{Stream: random.Uint32()}
			for i := range 4 {
				p.Position[i%3], p.Rotation[i] = 1024*random.Float64()-512, random.NormFloat64()
			}
			in.Poses = append(in.Poses, p)
		}
		roundTrip(t, in)
	}
}

func TestAppendInputLeavesOutWhatTheHostWouldRefuse(t *testing.T) {
	good := []StreamPose{{1, scene.Identity().Pose}}
	for name, c := range map[string]struct{ given, sent []StreamPose }{
		"a position that is not a number": {append([]StreamPose{{2, scene.Pose{Position: scene.Vec3{math.NaN()}, Rotation: scene.Quat{1}}}}, good...), good},
		"a rotation with no direction":    {append([]StreamPose{{Stream: 2}}, good...), good},
		"more poses than fit":             {slices.Repeat(good, 100), slices.Repeat(good, MaxInputPoses)},
	} {
		if got, want := AppendInput(nil, &Input{Poses: c.given}), AppendInput(nil, &Input{Poses: c.sent}); !bytes.Equal(got, want) {
			t.Errorf("%s: wrote %x, and not %x", name, got, want)
		}
	}
}

func TestDecodeInputRefuses(t *testing.T) {
	good := AppendInput(nil, &Input{Ack: Ack{1, 1}, Ping: true, Poses: []StreamPose{{1, scene.Identity().Pose}}})
	for name, data := range map[string][]byte{
		"nothing":                  nil,
		"a pong":                   AppendPong(nil, 0, 0),
		"an unknown flag":          {kindInput, 0, 0, 0x20},
		"half an acknowledgement":  good[:9],
		"half a ping":              good[:16],
		"half a pose":              good[:30],
		"too many poses":           slices.Concat(good, make([]byte, MaxInputPoses*inputPoseSize)),
		"a position of no number":  slices.Concat(good[:22], []byte{0, 0, 0xc0, 0x7f}, good[26:]),
		"a position with no bound": slices.Concat(good[:22], []byte{0, 0, 0x80, 0xff}, good[26:]),
	} {
		if err := DecodeInput(data, new(Input)); !errors.Is(err, ErrDatagram) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzDecodeInput(f *testing.F) {
	for _, v := range vectors[[]inputVector](f, "inputs") {
		f.Add([]byte(v.Hex))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var in Input
		if err := DecodeInput(data, &in); err != nil && !errors.Is(err, ErrDatagram) || len(in.Poses) > MaxInputPoses {
			t.Fatalf("got %d poses, %v", len(in.Poses), err)
		}
		for _, p := range in.Poses {
			if !sound(p.Pose) {
				t.Fatalf("got %+v", p)
			}
		}
	})
}
