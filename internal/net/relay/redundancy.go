package relay

import "encoding/binary"

// A redundant payload (RFC 2198) has a header for each earlier frame, oldest first, then one byte for
// the newest frame, and then the frames in the same order.
//
//	earlier:  1 | payload type: 7 bits | age in samples: 14 bits | length: 10 bits
//	newest:   0 | payload type: 7 bits
const (
	follows               = 0x80
	lengthBits            = 10
	maxAge, maxLength     = 1<<14 - 1, 1<<lengthBits - 1
	earlierHeader         = 4
	maxEarlier, maxPacked = 8, 1100
)

// frame is one Opus packet, with its place in its speaker's stream.
type frame struct {
	seq  uint16
	time uint32
	data []byte
}

// unpack appends the frames of a redundant payload, oldest first, or none if it is broken. They point
// into the payload.
func unpack(frames []frame, packet frame) []frame {
	payload, earlier := packet.data, 0
	for len(payload) > earlier*earlierHeader && payload[earlier*earlierHeader]&follows != 0 {
		earlier++
	}
	if earlier > maxEarlier || len(payload) <= earlier*earlierHeader {
		return frames
	}
	all, rest := frames, payload[earlier*earlierHeader+1:]
	for n := range earlier {
		header := binary.BigEndian.Uint32(payload[n*earlierHeader:])
		length := int(header & maxLength)
		if length > len(rest) {
			return frames
		}
		all = append(all, frame{packet.seq - uint16(earlier-n), packet.time - header>>lengthBits&maxAge, rest[:length]})
		rest = rest[length:]
	}
	return append(all, frame{packet.seq, packet.time, rest})
}

// pack appends a redundant payload of the last frame, with as many of those right before it as fit.
func pack(payload []byte, payloadType uint8, frames []frame) []byte {
	first := len(frames) - 1
	newest, size := frames[first], 1+len(frames[first].data)
	for ; first > 0; first-- {
		f := frames[first-1]
		size += earlierHeader + len(f.data)
		if f.seq+1 != frames[first].seq || newest.time-f.time > maxAge || len(f.data) > maxLength || size > maxPacked {
			break
		}
	}
	for _, f := range frames[first : len(frames)-1] {
		payload = binary.BigEndian.AppendUint32(payload, uint32(follows|payloadType)<<24|(newest.time-f.time)<<lengthBits|uint32(len(f.data)))
	}
	payload = append(payload, payloadType)
	for _, f := range frames[first:] {
		payload = append(payload, f.data...)
	}
	return payload
}
