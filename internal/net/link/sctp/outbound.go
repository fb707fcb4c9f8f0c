package sctp

import "time"

const (
	// The window of unacknowledged messages grows between these bounds, and falls back at a loss. One that
	// fell further would stall a lossy link for seconds. The host keeps a byte budget for each peer instead.
	leastWindow, mostWindow = 128 << 10, 256 << 10
	// datagramWindow is the unacknowledged bytes above which datagrams are skipped. It counts those that
	// are on their way, so a small value would starve a distant peer.
	datagramWindow = 64 << 10
	// maxFlight keeps the chunks that are on their way within what any receiver tracks. It is passed only to
	// finish a message.
	maxFlight = span / 2
	// probes is how many chunks go again after a silence. Their SACK tells what else was lost.
	probes = 4
	// maxCredit is the most chunks that go again at once. A SACK earns one more than it has news of, so
	// that repeats go at about the pace of a slow path, and do not flood it.
	maxCredit = 16
	// resendPause is the least time from a chunk's second sending to each further one. Otherwise false
	// SACKs could keep the port's reader busy with one link.
	resendPause = 50 * time.Millisecond
)

// sent is a chunk that the other side may not have. A datagram's payload is not kept.
type sent struct {
	fragment
	size int
	at   time.Duration
	// turn counts every sending, so it orders a chunk's second one too.
	turn                  uint64
	arrived, lost, resent bool
}

func (s *sent) isDatagram() bool { return s.stream == datagramStream }

// outbound numbers chunks, and sends a message's again until they have arrived.
type outbound struct {
	// waiting has whole messages. Each leaves all at once, since its fragments' TSNs must be consecutive.
	waiting []fragment
	number  uint16
	backlog int
	// flight has every TSN after acked, in order.
	flight []sent
	acked  uint32

	// Of the flight: the cost of the messages and the bytes of the datagrams that may still arrive, and
	// how many chunks are messages' and how many of those must go again.
	messageCost, datagramBytes, messageChunks, toResend int

	window, peerWindow int
	// credit is how many chunks may go again now.
	credit int
	// turns have been taken, and latest is the newest that is known to have arrived.
	turns, latest uint64
	trip          roundTrip
	retryAt       time.Duration
	// mustForward says that a FORWARD TSN has waited long enough for a packet to ride with.
	mustForward bool
}

func (o *outbound) queue(m Message) {
	f := fragment{stream: reliableStream, number: o.number, flags: flagFirst, protocol: protocolBinary}
	switch empty := len(m.Data) == 0; {
	case empty && m.Text:
		f.protocol, m.Data = protocolEmptyText, []byte{0}
	case empty:
		f.protocol, m.Data = protocolEmptyBinary, []byte{0}
	case m.Text:
		f.protocol = protocolText
	}
	o.number++
	o.backlog += len(m.Data)
	f.payload = m.Data
	o.waiting = append(o.waiting, f)
}

func (o *outbound) isCrowded() bool {
	return o.datagramBytes > datagramWindow || len(o.flight) >= maxFlight
}

// mayLaunch lets one message try a window that is shut, in case the news of its opening was lost.
func (o *outbound) mayLaunch() bool {
	return len(o.waiting) > 0 && o.toResend == 0 && len(o.flight) < maxFlight &&
		(o.messageChunks == 0 || o.messageCost+o.waiting[0].cost() <= min(o.window, o.peerWindow))
}

func (o *outbound) mayResend() bool { return o.toResend > 0 && o.credit > 0 }

// nextBody returns the most that the body of packMessages's first chunk can be, or 0 if it has none.
func (o *outbound) nextBody() int {
	switch {
	case o.mayResend():
		return dataHeader + maxPayload
	case o.mayLaunch():
		return dataHeader + min(len(o.waiting[0].payload), maxPayload)
	}
	return 0
}

func (o *outbound) packMessages(p *packer, now time.Duration) {
	for n := 0; o.mayResend(); n++ {
		if s := &o.flight[n]; s.lost && !s.isDatagram() {
			o.turns++
			o.toResend--
			o.credit--
			s.lost, s.resent, s.at, s.turn = false, true, now, o.turns
			s.pack(p)
		}
	}
	for o.mayLaunch() {
		o.packMessage(p, o.waiting[0], now)
		o.waiting = dropFirst(o.waiting, 1)
	}
}

func (o *outbound) packMessage(p *packer, f fragment, now time.Duration) {
	for rest := f.payload; len(rest) > 0; f.flags = 0 {
		size := min(len(rest), maxPayload)
		f.payload, rest = rest[:size], rest[size:]
		if len(rest) == 0 {
			f.flags |= flagLast
		}
		o.messageChunks++
		o.messageCost += f.cost()
		o.launch(p, f, now)
	}
}

func (o *outbound) packDatagram(p *packer, data []byte, now time.Duration) {
	o.datagramBytes += len(data)
	o.launch(p, fragment{stream: datagramStream, flags: flagFirst | flagLast | flagUnordered, protocol: protocolBinary, payload: data}, now)
}

func (o *outbound) launch(p *packer, f fragment, now time.Duration) {
	f.tsn = o.acked + uint32(len(o.flight)) + 1
	f.pack(p)
	o.turns++
	s := sent{fragment: f, size: len(f.payload), at: now, turn: o.turns}
	if s.isDatagram() {
		s.payload = nil
	}
	o.flight = append(o.flight, s)
}

// packForward tells the other side to stop waiting for lost datagrams, if it is.
func (o *outbound) packForward(p *packer) {
	o.mustForward = false
	n := 0
	for n < len(o.flight) && o.flight[n].isDatagram() && (o.flight[n].lost || o.flight[n].arrived) {
		n++
	}
	if n > 0 {
		be.PutUint32(p.add(typeForward, 0, 4), o.acked+uint32(n))
	}
}

// readSack takes a chunk for lost as soon as one that left later has arrived.
func (o *outbound) readSack(body []byte, now time.Duration) {
	if len(body) < sackHeader {
		return
	}
	through, blocks := ahead(be.Uint32(body), o.acked), body[sackHeader:]
	if through < 0 || through > len(o.flight) {
		return
	}
	blocks = blocks[:min(len(blocks)&^3, 4*int(be.Uint16(body[8:])))]
	o.peerWindow = readWindow(body[4:])

	var newest *sent
	for n := range o.flight {
		offset := n - through + 1
		for len(blocks) > 0 && int(be.Uint16(blocks[2:])) < offset {
			blocks = blocks[4:]
		}
		s := &o.flight[n]
		if s.arrived || n >= through && (len(blocks) == 0 || int(be.Uint16(blocks)) > offset) {
			continue
		}
		// A chunk that went twice may have arrived the first time, and a lost datagram was only skipped.
		telling := !s.lost && (!s.resent || now-s.at >= o.trip.least)
		if telling && (newest == nil || s.turn > newest.turn) {
			newest = s
		}
		if !s.isDatagram() {
			o.window, o.retryAt = min(o.window+s.size, mostWindow), Never
		}
		s.arrived, s.lost = true, false
		o.credit++
	}
	if newest != nil {
		o.credit++
		o.latest = max(o.latest, newest.turn)
		if !newest.resent {
			o.trip.measure(now - newest.at)
		}
	}
	o.credit = min(o.credit, maxCredit)
	for _, s := range o.flight[:through] {
		o.backlog -= len(s.payload)
	}
	o.flight, o.acked = dropFirst(o.flight, through), o.acked+uint32(through)
	o.recount(now)
}

// recount marks what has been overtaken as lost, and brings the flight's sums up to date.
func (o *outbound) recount(now time.Duration) {
	o.messageCost, o.datagramBytes, o.messageChunks, o.toResend = 0, 0, 0, 0
	for n := range o.flight {
		s := &o.flight[n]
		s.lost = s.lost || !s.arrived && s.turn < o.latest && (!s.resent || now-s.at >= resendPause)
		if s.isDatagram() {
			if !s.arrived && !s.lost {
				o.datagramBytes += s.size
			}
			continue
		}
		o.messageChunks++
		if !s.arrived {
			o.messageCost += s.cost()
		}
		if s.lost {
			o.toResend++
			o.window = leastWindow
		}
	}
}

// arm sets no time for datagrams that are merely on their way, since the next one reveals their loss.
func (o *outbound) arm(now time.Duration) {
	stuck := o.isCrowded() || len(o.flight) > 0 && (o.flight[0].lost || o.flight[0].arrived)
	if o.messageChunks == 0 && !stuck {
		o.retryAt = Never
	} else if o.retryAt == Never {
		o.retryAt = now + o.trip.timeout()
	}
}

// expire acts on a silence.
func (o *outbound) expire(now time.Duration) {
	if now < o.retryAt {
		return
	}
	o.retryAt, o.mustForward, o.credit = Never, true, probes
	left := probes
	for n := range o.flight {
		// A receiver may take back what it has acknowledged out of turn. It then still waits for the first.
		switch s := &o.flight[n]; {
		case s.arrived && n > 0 || now-s.at < o.trip.timeout():
		case s.isDatagram():
			s.arrived, s.lost = false, true
		case left > 0:
			s.arrived, s.lost = false, true
			left--
		}
	}
	o.recount(now)
}
