package sctp

// The body of a DATA chunk, which is a message or a fragment of one:
//
//	TSN u32 | stream u16 | the message's number in its stream u16 | protocol u32 | payload
const (
	dataHeader = 12
	maxPayload = maxPacket - packetHeader - chunkHeader - dataHeader
)

// The flags of a DATA chunk.
const (
	flagLast = 1 << iota
	flagFirst
	flagUnordered
	flagAckNow
)

// The streams, which are the ids of the two data channels.
const (
	reliableStream = 0
	datagramStream = 1
)

// The protocols of RFC 8831. An empty message travels as one byte.
const (
	protocolText        = 51
	protocolBinary      = 53
	protocolEmptyText   = 56
	protocolEmptyBinary = 57
)

// bookkeeping is what a chunk or a message counts for in a window, beside its bytes.
const bookkeeping = 64

type fragment struct {
	payload        []byte
	tsn, protocol  uint32
	stream, number uint16
	flags          byte
}

func readFragment(flags byte, body []byte) (f fragment, ok bool) {
	if len(body) <= dataHeader {
		return f, false
	}
	return fragment{
		flags: flags, tsn: be.Uint32(body), stream: be.Uint16(body[4:]), number: be.Uint16(body[6:]),
		protocol: be.Uint32(body[8:]), payload: body[dataHeader:],
	}, true
}

func (f *fragment) pack(p *packer) {
	body := p.add(typeData, f.flags, dataHeader+len(f.payload))
	be.PutUint32(body, f.tsn)
	be.PutUint16(body[4:], f.stream)
	be.PutUint16(body[6:], f.number)
	be.PutUint32(body[8:], f.protocol)
	copy(body[dataHeader:], f.payload)
}

func (f *fragment) has(flag byte) bool { return f.flags&flag != 0 }
func (f *fragment) cost() int          { return len(f.payload) + bookkeeping }
func (f *fragment) isText() bool {
	return f.protocol == protocolText || f.protocol == protocolEmptyText
}

func (f *fragment) isEmpty() bool {
	return f.protocol == protocolEmptyText || f.protocol == protocolEmptyBinary
}

// belongs reports whether the fragment is a message's, on one of the two channels.
func (f *fragment) belongs() bool {
	onChannel := f.stream == datagramStream || f.stream == reliableStream && !f.has(flagUnordered)
	return onChannel && (f.isText() || f.isEmpty() || f.protocol == protocolBinary)
}

// ahead returns how far one TSN is beyond another. They wrap.
func ahead(tsn, of uint32) int { return int(int32(tsn - of)) }
