package wire

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/baize/baize/room/scene"
)

type hexBytes []byte

func (h hexBytes) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h), nil }

func (h *hexBytes) UnmarshalText(text []byte) (err error) {
	*h, err = hex.AppendDecode(nil, text)
	return err
}

// vectors reads a file that web/src/net/codec checks too.
func vectors[T any](t testing.TB, name string) (all T) {
	data, err := os.ReadFile("testdata/" + name + ".json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

type sessions map[string][]struct {
	Hex     hexBytes
	Tick    uint32
	Poses   []Pose
	AckSeq  uint16
	AckBits uint64 `json:",string"`
	Lost    int
}

func TestDecoderReadsTheVectorsBitForBit(t *testing.T) {
	for name, session := range vectors[sessions](t, "snapshots") {
		t.Run(name, func(t *testing.T) {
			var d Decoder
			for i, want := range session {
				got, err := d.Decode(want.Hex)
				if err != nil || got.Tick != want.Tick || !slices.Equal(got.Poses, want.Poses) {
					t.Fatalf("datagram %d gave %+v, %v; want %+v", i, got, err, want)
				}
				if d.Ack() != (Ack{want.AckSeq, want.AckBits}) || d.Lost() != want.Lost {
					t.Fatalf("datagram %d left %+v and %d lost; want %+v", i, d.Ack(), d.Lost(), want)
				}
			}
		})
	}
}

// lone returns a snapshot of one whole pose, whose model is that of the snapshot base before it.
func lone(seq, tick, base uint32) []byte {
	var e Encoder
	e.Begin(seq, tick, base, new(Model))
	e.Add(Pose{Handle: 5, Pose: scene.Pose{Position: scene.Vec3{1, 2, 3}, Rotation: scene.Quat{0, 0, 0, 1}}}, Precision{}, nil, nil)
	return e.Finish()
}

func TestDecoderOrdersSnapshots(t *testing.T) {
	for name, c := range map[string]struct {
		// The last of the datagrams is read or not, and leaves this acknowledgement and loss.
		datagrams [][]byte
		read      bool
		ack       Ack
		lost      int
	}{
		"a gap is a loss":                     {[][]byte{lone(0, 2, 0), lone(2, 6, 0)}, true, Ack{2, 0b101}, 1},
		"a late one fills its gap":            {[][]byte{lone(0, 2, 0), lone(2, 6, 0), lone(1, 4, 0)}, true, Ack{2, 0b111}, 0},
		"two of one tick may swap":            {[][]byte{lone(1, 2, 0), lone(0, 2, 0)}, true, Ack{1, 0b11}, 0},
		"a duplicate is dropped":              {[][]byte{lone(0, 2, 0), lone(0, 2, 0)}, false, Ack{0, 1}, 0},
		"one from before the window":          {[][]byte{lone(Window, 900, 0), lone(0, 2, 0)}, false, Ack{Window, 1}, Window},
		"an ancient one does not pass as new": {[][]byte{lone(0, 900, 0), lone(1, 2, 0)}, false, Ack{0, 1}, 0},
		"one after a silence of a whole wrap": {[][]byte{lone(0, 2, 0), lone(1<<16, 9e4, 0)}, true, Ack{0, 1}, 1<<16 - 1},
		"one that builds on a missing one":    {[][]byte{lone(0, 2, 0), lone(2, 6, 1)}, false, Ack{0, 1}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			var d Decoder
			var got Datagram
			for _, data := range c.datagrams {
				var err error
				got, err = d.Decode(data)
				if err != nil {
					t.Fatal(err)
				}
			}
			if len(got.Poses) > 0 != c.read || d.Ack() != c.ack || d.Lost() != c.lost {
				t.Errorf("got %+v, with %+v and %d lost", got, d.Ack(), d.Lost())
			}
		})
	}
}

func TestDecoderReadsAPong(t *testing.T) {
	data := AppendPong(nil, 0x04030201, 0xfffefdfc)
	got, err := new(Decoder).Decode(data)
	if err != nil || !got.Pong || got.Sent != 0x04030201 || got.Tick != 0xfffefdfc || hex.EncodeToString(data) != "0201020304fcfdfeff" {
		t.Errorf("%x gave %+v, %v", data, got, err)
	}
}

func TestDecoderRefuses(t *testing.T) {
	good := lone(0, 2, 0)
	var crowded Encoder
	crowded.Begin(0, 2, 0, new(Model))
	for handle := range uint32(maxPoses + 1) {
		crowded.Add(Pose{Handle: handle, Pose: scene.Identity().Pose}, Precision{}, nil, nil)
	}
	var infinite Encoder
	infinite.Begin(0, 2, 0, new(Model))
	infinite.Add(Pose{Pose: scene.Pose{Position: scene.Vec3{math.Inf(1)}}}, Precision{Grain: Exact}, nil, nil)
	for name, data := range map[string][]byte{
		"nothing":                        nil,
		"an input":                       AppendInput(nil, &Input{Ack: Ack{1, 1}}),
		"a short pong":                   AppendPong(nil, 1, 2)[:8],
		"a snapshot that is cut short":   good[:len(good)-4],
		"a snapshot with bytes to spare": slices.Concat(good, []byte{0, 0}),
		"more than a datagram holds":     slices.Concat(good, make([]byte, MaxDatagram)),
		"too many poses":                 crowded.Finish(),
		"an infinite position":           infinite.Finish(),
	} {
		t.Run(name, func(t *testing.T) {
			var d Decoder
			if _, err := d.Decode(data); !errors.Is(err, ErrDatagram) {
				t.Fatalf("got %v", err)
			}
			if got, err := d.Decode(good); err != nil || len(got.Poses) != 1 || d.Received() != 1 {
				t.Errorf("the next gave %+v, %v", got, err)
			}
		})
	}
}

func sound(p scene.Pose) bool { return fitsFloat32(p.Position) && math.Abs(p.Rotation.Len()-1) < 1e-9 }

// FuzzDecoder feeds one decoder a run of datagrams, so that later ones can build on earlier ones.
func FuzzDecoder(f *testing.F) {
	separator := []byte("||||")
	all := vectors[sessions](f, "snapshots")
	for _, name := range slices.Sorted(maps.Keys(all)) {
		run := AppendPong(nil, 1, 2)
		for _, v := range all[name][:12] {
			run = slices.Concat(run, separator, v.Hex)
		}
		f.Add(run)
	}
	f.Fuzz(func(t *testing.T, run []byte) {
		var d Decoder
		for data := range bytes.SplitSeq(run, separator) {
			before := d.Ack()
			got, err := d.Decode(data)
			if err != nil && (!errors.Is(err, ErrDatagram) || d.Ack() != before) {
				t.Fatalf("%v left %+v, after %+v", err, d.Ack(), before)
			}
			if len(got.Poses) > maxPoses || d.spare != nil && len(d.spare.poses) > maxPoses {
				t.Fatal("too many poses are kept")
			}
			for i, p := range got.Poses {
				if !sound(p.Pose) || i > 0 && p.Handle <= got.Poses[i-1].Handle {
					t.Fatalf("pose %d is %+v", i, p)
				}
			}
		}
	})
}
