package sctp

import "time"

// The body of a SACK. A block is a run of TSNs that have come, counted from the first field.
//
//	TSN through which all have come u32 | window u32 | blocks u16 | duplicates u16 | each block's first and last u16
const sackHeader = 12

const (
	// span is how far beyond a missing TSN others are accepted.
	span      = 2048
	maxBlocks = 64
	// ackDelay is the standard's. A host's is shorter, since its acknowledgements may stand for many packets.
	ackDelay, patientAckDelay = 200 * time.Millisecond, 100 * time.Millisecond
)

// arrivals is the account of which TSNs have come, and of when to say so.
type arrivals struct {
	patient bool

	// Every TSN up to through has come or been given up. Beyond it, up to highest, come has a bit for each.
	through, highest uint32
	come             [span / 64]uint64

	// These count from the last SACK.
	packets, bytes int
	ackAt          time.Duration
}

// sighting is what one packet means for the next SACK.
type sighting struct {
	bytes    int
	reliable bool
	// urgent says that it shows a new gap or came twice, and afterGap that it came while there was an old one.
	urgent, afterGap bool
}

func (r *arrivals) startAt(first uint32) { r.through, r.highest = first-1, first-1 }
func (r *arrivals) hasGap() bool         { return r.highest != r.through }
func (r *arrivals) has(tsn uint32) bool  { return r.come[tsn%span/64]&(1<<(tsn%64)) != 0 }

func (r *arrivals) wants(tsn uint32) bool {
	distance := ahead(tsn, r.through)
	return distance > 0 && distance <= span && !r.has(tsn)
}

func (r *arrivals) note(tsn uint32) {
	r.come[tsn%span/64] |= 1 << (tsn % 64)
	if ahead(tsn, r.highest) > 0 {
		r.highest = tsn
	}
	r.skipTo(r.through)
}

// skipTo gives up on all that is missing up to a TSN.
func (r *arrivals) skipTo(tsn uint32) {
	if ahead(tsn, r.highest) >= 0 {
		r.through, r.highest = tsn, tsn
		clear(r.come[:])
	}
	for r.hasGap() && (ahead(tsn, r.through) > 0 || r.has(r.through+1)) {
		r.through++
		r.come[r.through%span/64] &^= 1 << (r.through % 64)
	}
}

func (r *arrivals) schedule(seen sighting, now time.Duration) {
	if seen == (sighting{}) {
		return
	}
	delay := ackDelay
	if r.patient {
		delay = patientAckDelay
	}
	// A host that is losing packets because it is behind must not answer each one that is left.
	if seen.reliable || !r.patient {
		r.packets++
		seen.urgent = seen.urgent || seen.afterGap
	}
	r.bytes += seen.bytes
	if seen.urgent || r.packets >= 2 || r.bytes > maxPacket {
		delay = 0
	}
	r.ackAt = min(r.ackAt, now+delay)
}

func (r *arrivals) packSack(p *packer, window int) {
	blocks := make([]byte, 0, 4*maxBlocks)
	for n, last := 1, ahead(r.highest, r.through); n <= last && len(blocks) < cap(blocks); n++ {
		if r.has(r.through + uint32(n)) {
			blocks = be.AppendUint16(blocks, uint16(n))
			for n < last && r.has(r.through+uint32(n)+1) {
				n++
			}
			blocks = be.AppendUint16(blocks, uint16(n))
		}
	}
	body := p.add(typeSack, 0, sackHeader+len(blocks))
	be.PutUint32(body, r.through)
	be.PutUint32(body[4:], uint32(window))
	be.PutUint32(body[8:], uint32(len(blocks)/4)<<16)
	copy(body[sackHeader:], blocks)
	r.packets, r.bytes, r.ackAt = 0, 0, Never
}
