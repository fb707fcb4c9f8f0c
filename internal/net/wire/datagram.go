package wire

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/baize/baize/room/scene"
)

// MaxDatagram is the most bytes in a datagram: with SCTP, DTLS and UDP around them they fit any path.
const MaxDatagram = 1150

// Window is how many of the latest snapshots a client keeps, and so how far back one may refer.
const Window = 128

// A datagram's first byte. docs/manual/datagrams.md gives each layout.
const (
	kindSnapshot = 1
	kindPong     = 2
	kindInput    = 3
)

const (
	pongSize       = 9
	snapshotHeader = 7
	// maxPoses bounds what a decoder keeps of one snapshot, where a pose can cost less than a bit.
	maxPoses = 512
)

// ErrDatagram is in the chain of every error from decoding a datagram.
var ErrDatagram = errors.New("malformed datagram")

func malformed(cause string) error { return fmt.Errorf("%w: %s", ErrDatagram, cause) }

// Pose is where a handle's entity or marker is, in its parent's space.
type Pose struct {
	Handle uint32
	scene.Pose
	// Resting says that it stays there until further notice.
	Resting bool
}

// Ack lists snapshots that a client holds: bit n of Bits stands for number Seq-n. The zero Ack
// lists none.
type Ack struct {
	Seq  uint16
	Bits uint64
}

// Has reports whether a lists a snapshot.
func (a Ack) Has(seq uint16) bool { return a.Bits>>(a.Seq-seq)&1 != 0 }

// Newer reports whether tick a comes after tick b, on a clock that wraps.
func Newer(a, b uint32) bool { return int32(a-b) > 0 }

// AppendPong appends the answer to a ping that carried the client's clock as sent.
func AppendPong(dst []byte, sent, tick uint32) []byte {
	dst = binary.LittleEndian.AppendUint32(append(dst, kindPong), sent)
	return binary.LittleEndian.AppendUint32(dst, tick)
}
