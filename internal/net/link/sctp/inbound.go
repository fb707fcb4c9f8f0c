package sctp

import (
	"bytes"
	"slices"
)

const (
	// receiveWindow bounds the cost of the messages that wait for a missing fragment, or for Read.
	receiveWindow = 1 << 20
	// maxScraps bounds the fragments of datagrams that wait for their fellows. The oldest goes first.
	maxScraps = 16
)

// inbound puts fragments together. A message waits only for earlier messages, and never for a lost datagram.
type inbound struct {
	maxMessage, maxDatagram int
	deliver                 func(datagram []byte)

	// early and scraps are in the order of their TSNs.
	early, scraps []fragment
	// number is that of the next message. If it has begun, partial is its start and nextTSN its next fragment.
	number  uint16
	partial []byte
	nextTSN uint32
	ready   []Message
	// held is the cost of early and ready, and offered the window in the last SACK.
	held, offered int
	fault         error
}

// hasRoom always has it for the fragment that a full window is waiting for.
func (in *inbound) hasRoom(f *fragment, inTurn bool) bool {
	return f.stream == datagramStream || in.fault != nil || in.held < receiveWindow || inTurn && len(in.ready) == 0
}

func (in *inbound) offer() int {
	in.offered = max(0, receiveWindow-in.held)
	return in.offered
}

// hasReopened reports whether the sender may be waiting for room that there now is.
func (in *inbound) hasReopened() bool {
	return in.offered < receiveWindow/4 && in.held < receiveWindow/2
}

func (in *inbound) add(f *fragment) error {
	switch {
	case in.fault != nil:
	case f.stream == datagramStream:
		in.addToDatagram(f)
	case in.isNext(f):
		in.addToMessage(f)
		taken := 0
		for ; taken < len(in.early) && in.fault == nil && in.isNext(&in.early[taken]); taken++ {
			in.held -= in.early[taken].cost()
			in.addToMessage(&in.early[taken])
		}
		in.early = dropFirst(in.early, taken)
	case len(in.early) >= span || in.held >= 2*receiveWindow: // no sound sender numbers its messages so
		return ErrEnded
	default:
		in.early, _ = insert(in.early, f)
		in.held += f.cost()
	}
	return nil
}

func (in *inbound) isNext(f *fragment) bool {
	if in.partial != nil {
		return f.tsn == in.nextTSN
	}
	return f.has(flagFirst) && f.number == in.number
}

func (in *inbound) addToMessage(f *fragment) {
	if len(in.partial)+len(f.payload) > in.maxMessage {
		in.fault = TooLargeError(in.maxMessage)
		return
	}
	in.partial, in.nextTSN = append(in.partial, f.payload...), f.tsn+1
	if !f.has(flagLast) {
		return
	}
	message := Message{Data: in.partial, Text: f.isText()}
	if f.isEmpty() {
		message.Data = nil
	}
	in.ready, in.partial = append(in.ready, message), nil
	in.held += len(message.Data) + bookkeeping
	in.number++
}

func (in *inbound) pop() Message {
	message := in.ready[0]
	in.ready = dropFirst(in.ready, 1)
	in.held -= len(message.Data) + bookkeeping
	return message
}

// addToDatagram is mostly given a whole one, but a browser may cut one to fill a packet.
func (in *inbound) addToDatagram(f *fragment) {
	data, whole := f.payload, f.has(flagFirst) && f.has(flagLast)
	if !whole {
		data, whole = in.joinScraps(f)
	}
	switch {
	case len(data) > in.maxDatagram:
		in.fault = TooLargeError(in.maxDatagram)
	case whole && f.isEmpty():
		in.deliver(nil)
	case whole:
		in.deliver(data)
	}
}

// joinScraps returns as much of a fragment's datagram as has come without a gap around it.
func (in *inbound) joinScraps(f *fragment) (data []byte, whole bool) {
	if len(in.scraps) == maxScraps {
		in.scraps = slices.Delete(in.scraps, 0, 1)
	}
	scraps, first := insert(in.scraps, f)
	joins := func(n int) bool {
		return scraps[n].tsn+1 == scraps[n+1].tsn && !scraps[n].has(flagLast) && !scraps[n+1].has(flagFirst)
	}
	last := first
	for first > 0 && joins(first-1) {
		first--
	}
	for last+1 < len(scraps) && joins(last) {
		last++
	}
	for _, scrap := range scraps[first : last+1] {
		data = append(data, scrap.payload...)
	}
	whole = scraps[first].has(flagFirst) && scraps[last].has(flagLast)
	if whole {
		scraps = slices.Delete(scraps, first, last+1)
	}
	in.scraps = scraps
	return data, whole
}

// insert puts a copy of a fragment in its place, and returns that.
func insert(fragments []fragment, f *fragment) ([]fragment, int) {
	at, _ := slices.BinarySearchFunc(fragments, f.tsn, func(each fragment, tsn uint32) int { return ahead(each.tsn, tsn) })
	kept := *f
	kept.payload = bytes.Clone(f.payload)
	return slices.Insert(fragments, at, kept), at
}

// dropFirst shortens a queue. A small one keeps its memory, and a large one lets go of it in the end.
func dropFirst[T any](queue []T, n int) []T {
	const small = 16
	switch {
	case cap(queue) <= small:
		return slices.Delete(queue, 0, n)
	case n == len(queue):
		return nil
	}
	clear(queue[:n])
	return queue[n:]
}
