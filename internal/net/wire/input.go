package wire

import (
	"encoding/binary"
	"math"

	"github.com/baize/baize/room/scene"
)

// MaxInputPoses is the most poses in one Input. A client with more sends several.
const MaxInputPoses = 48

// An input is, in little-endian order:
//
//	kind u8 | seq u16 | flags u8 | [ack seq u16 | ack bits u64] | [sent u32] | pose...
//	pose: stream u32 | x, y, z float32 | rotation u48
const (
	markerFlags = 0b00111
	ackFlag     = 0b01000
	pingFlag    = 0b10000

	inputHeader   = 4
	ackSize       = 10
	pingSize      = 4
	inputPoseSize = 22

	// A rotation's three smallest parts, times inputTurnScale and plus inputTurnBias, fit 15 bits.
	inputTurnScale = 23000
	inputTurnBias  = 1 << 14
)

// StreamPose is a pose that a client sends under a stream number.
type StreamPose struct {
	Stream uint32
	scene.Pose
}

// Input is the one datagram from a client to the host.
type Input struct {
	// Seq wraps. The host drops the poses and markers of an Input older than the newest.
	Seq uint16
	Ack Ack
	// Markers has bit n set while marker stream n is shown.
	Markers uint8
	// Poses are finite when decoded, with unit rotations.
	Poses []StreamPose
	// Ping asks for a pong that echoes Sent, the client's clock in milliseconds.
	Ping bool
	Sent uint32
}

// AppendInput appends a datagram. It leaves out the poses past MaxInputPoses, and those that are
// not finite or have no rotation, for which the host would end the connection.
func AppendInput(dst []byte, in *Input) []byte {
	le := binary.LittleEndian
	flags := len(dst) + inputHeader - 1
	dst = append(le.AppendUint16(append(dst, kindInput), in.Seq), in.Markers&markerFlags)
	if in.Ack.Bits != 0 {
		dst[flags] |= ackFlag
		dst = le.AppendUint64(le.AppendUint16(dst, in.Ack.Seq), in.Ack.Bits)
	}
	if in.Ping {
		dst[flags] |= pingFlag
		dst = le.AppendUint32(dst, in.Sent)
	}
	for _, p := range in.Poses[:min(len(in.Poses), MaxInputPoses)] {
		rotation, ok := quatOf(p.Rotation).unit()
		if !ok || !fitsFloat32(p.Position) {
			continue
		}
		dst = le.AppendUint32(dst, p.Stream)
		for _, x := range p.Position {
			dst = le.AppendUint32(dst, math.Float32bits(float32(x)))
		}
		largest, parts := smallestThree(rotation.array(), inputTurnScale)
		packed := largest
		for i, part := range parts {
			packed |= uint64(part+inputTurnBias) << (2 + 15*i)
		}
		dst = le.AppendUint16(le.AppendUint32(dst, uint32(packed)), uint16(packed>>32))
	}
	return dst
}

// DecodeInput reads a datagram from a client. It reuses into.Poses.
func DecodeInput(data []byte, into *Input) error {
	le := binary.LittleEndian
	*into = Input{Poses: into.Poses[:0]}
	if len(data) < inputHeader || data[0] != kindInput {
		return malformed("it does not start as an input")
	}
	flags := data[inputHeader-1]
	if flags&^(markerFlags|ackFlag|pingFlag) != 0 {
		return malformed("it has an unknown flag")
	}
	into.Seq, into.Markers, into.Ping = le.Uint16(data[1:]), flags&markerFlags, flags&pingFlag != 0
	data = data[inputHeader:]
	if flags&ackFlag != 0 {
		if len(data) < ackSize {
			return malformed("it ends inside its acknowledgement")
		}
		into.Ack, data = Ack{le.Uint16(data), le.Uint64(data[2:])}, data[ackSize:]
	}
	if into.Ping {
		if len(data) < pingSize {
			return malformed("it ends inside its ping")
		}
		into.Sent, data = le.Uint32(data), data[pingSize:]
	}
	if len(data)%inputPoseSize != 0 {
		return malformed("it ends inside a pose")
	}
	if len(data) > MaxInputPoses*inputPoseSize {
		return malformed("it has too many poses")
	}
	for ; len(data) > 0; data = data[inputPoseSize:] {
		p := StreamPose{Stream: le.Uint32(data)}
		packed := uint64(le.Uint32(data[16:])) | uint64(le.Uint16(data[20:]))<<32
		var parts [3]int64
		for i := range 3 {
			p.Position[i] = float64(math.Float32frombits(le.Uint32(data[4+4*i:])))
			parts[i] = int64(packed>>(2+15*i)&(1<<15-1)) - inputTurnBias
		}
		if !fitsFloat32(p.Position) {
			return malformed("a position is not finite")
		}
		p.Rotation = fromSmallestThree(packed&3, parts, inputTurnScale).array()
		into.Poses = append(into.Poses, p)
	}
	return nil
}

func fitsFloat32(v scene.Vec3) bool {
	return math.Abs(v[0]) <= math.MaxFloat32 && math.Abs(v[1]) <= math.MaxFloat32 && math.Abs(v[2]) <= math.MaxFloat32
}
