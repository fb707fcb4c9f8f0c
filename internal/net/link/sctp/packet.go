package sctp

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
)

// A packet is a header and then chunks. A chunk's parameters have the same shape as chunks.
//
//	packet:  source port u16 | destination port u16 | tag u32 | CRC-32C u32 | chunks
//	chunk:   type u8 | flags u8 | length u16, with these four bytes | body | zeros to a multiple of 4
const (
	packetHeader = 12
	chunkHeader  = 4
	// maxPacket leaves room for DTLS, UDP and IPv6 in the 1,280 bytes that every path carries.
	maxPacket = 1188
	// port is the one that every WebRTC endpoint uses, unless its INIT says otherwise.
	port = 5000
)

// The types of chunk, from RFC 9260, 6525 and 3758.
const (
	typeData         = 0
	typeInit         = 1
	typeInitAck      = 2
	typeSack         = 3
	typeHeartbeat    = 4
	typeHeartbeatAck = 5
	typeAbort        = 6
	typeShutdown     = 7
	typeCookieEcho   = 10
	typeCookieAck    = 11
	typeReconfig     = 130
	typeForward      = 192
)

var (
	be         = binary.BigEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// elements gives the first two bytes and the body of each chunk or parameter, up to the first that does not fit.
func elements(data []byte) iter.Seq2[uint16, []byte] {
	return func(yield func(uint16, []byte) bool) {
		for rest := data; len(rest) >= chunkHeader; {
			length := int(be.Uint16(rest[2:]))
			if length < chunkHeader || length > len(rest) || !yield(be.Uint16(rest), rest[chunkHeader:length]) {
				return
			}
			rest = rest[min(padded(length), len(rest)):]
		}
	}
}

func padded(length int) int { return (length + 3) &^ 3 }

// packer bundles chunks into packets.
type packer struct {
	send       func(packet []byte)
	ports, tag uint32
	// length is that of the packet so far, without its header.
	length int
	buffer [maxPacket]byte
}

func (p *packer) fits(body int) bool { return packetHeader+p.length+chunkHeader+body <= maxPacket }

// add returns the body of a new chunk, for the caller to fill. It must fit in an empty packet.
func (p *packer) add(kind, flags byte, body int) []byte {
	if !p.fits(body) {
		p.flush()
	}
	chunk := p.buffer[packetHeader+p.length:][:padded(chunkHeader+body)]
	p.length += len(chunk)
	clear(chunk[len(chunk)-4:])
	chunk[0], chunk[1] = kind, flags
	be.PutUint16(chunk[2:], uint16(chunkHeader+body))
	return chunk[chunkHeader:][:body]
}

// echo adds a chunk with a body that the other side gave, unless that is too long.
func (p *packer) echo(kind byte, body []byte) {
	if packetHeader+chunkHeader+len(body) <= maxPacket {
		copy(p.add(kind, 0, len(body)), body)
	}
}

func (p *packer) flush() {
	if p.length == 0 {
		return
	}
	packet := p.buffer[:packetHeader+p.length]
	p.length = 0
	be.PutUint32(packet, p.ports)
	be.PutUint32(packet[4:], p.tag)
	clear(packet[8:packetHeader])
	binary.LittleEndian.PutUint32(packet[8:], crc32.Checksum(packet, castagnoli))
	p.send(packet)
}
