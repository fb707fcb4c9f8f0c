package sctp

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const testMessage, testDatagram = 16 << 10, 1150

// end is an association with all that it has sent and received.
type end struct {
	*Association
	packets   int
	messages  []Message
	datagrams [][]byte
	stalled   bool
}

type travelling struct {
	at     time.Duration
	to     *end
	packet []byte
}

// network joins a host and a client, on a clock of its own.
type network struct {
	t             testing.TB
	host, client  *end
	random        *rand.Rand
	now           time.Duration
	delay, jitter time.Duration
	loss, copies  float64
	onTheWay      []travelling
	// The way to the client carries one byte in each pace, and drops a packet that would wait for longer than buffer.
	pace, buffer, freeAt time.Duration
}

// newNetwork starts both sides' TSNs just before they wrap.
func newNetwork(t testing.TB, seed uint64) *network {
	n := &network{t: t, host: &end{}, client: &end{}, random: rand.New(rand.NewPCG(seed, 0)), delay: 25 * time.Millisecond}
	for from, to := range map[*end]*end{n.host: n.client, n.client: n.host} {
		from.Association = New(Options{
			Host: from == n.host, Seed: math.MaxUint32 - seed%100, MaxMessage: testMessage, MaxDatagram: testDatagram,
			Send:     func(packet []byte) { from.packets++; n.carry(packet, to) },
			Datagram: func(data []byte) { from.datagrams = append(from.datagrams, bytes.Clone(data)) },
		})
	}
	return n
}

func (n *network) carry(packet []byte, to *end) {
	leaves := n.now
	if n.pace > 0 && to == n.client {
		if n.freeAt-n.now > n.buffer {
			return
		}
		n.freeAt = max(n.freeAt, n.now) + n.pace*time.Duration(len(packet))
		leaves = n.freeAt
	}
	for again := true; again; again = n.random.Float64() < n.copies {
		if n.random.Float64() >= n.loss {
			at := leaves + n.delay + time.Duration(n.random.Int64N(int64(n.jitter)+1))
			n.onTheWay = append(n.onTheWay, travelling{at, to, bytes.Clone(packet)})
		}
	}
}

// run flushes only when Due says so, as a link does.
func (n *network) run(duration time.Duration) {
	for until := n.now + duration; n.now < until; n.now += time.Millisecond {
		all := n.onTheWay
		n.onTheWay = slices.DeleteFunc(slices.Clone(all), func(p travelling) bool { return p.at <= n.now })
		for _, p := range all {
			if p.at <= n.now {
				if err := p.to.Handle(p.packet, n.now); err != nil {
					n.t.Fatal(err)
				}
				p.to.Flush(n.now)
			}
		}
		for _, e := range []*end{n.host, n.client} {
			for !e.stalled && e.Readable() {
				message, err := e.Read()
				if err != nil {
					n.t.Fatal(err)
				}
				e.messages = append(e.messages, message)
				e.Flush(n.now)
			}
			if e.Due() <= n.now {
				e.Flush(n.now)
			}
		}
	}
}

func (n *network) until(what string, limit time.Duration, done func() bool) {
	n.t.Helper()
	for start := n.now; !done(); n.run(time.Millisecond) {
		if n.now-start > limit {
			n.t.Fatalf("not %s within %v", what, limit)
		}
	}
}

func (n *network) open() *network {
	n.until("open", 20*time.Second, func() bool { return n.host.Open() && n.client.Open() })
	return n
}

func (n *network) write(from *end, m Message) {
	from.Write(m)
	from.Flush(n.now)
}

func (n *network) datagram(from *end, data []byte) bool {
	defer from.Flush(n.now)
	return from.WriteDatagram(data, n.now)
}

func numbered(n, size int) []byte { return fmt.Appendf(nil, "%0*d", size, n) }

func sameMessages(a, b []Message) bool {
	return slices.EqualFunc(a, b, func(a, b Message) bool { return a.Text == b.Text && bytes.Equal(a.Data, b.Data) })
}

func TestOverABadNetworkMessagesArriveInOrderAndDatagramsAtMostOnce(t *testing.T) {
	for seed := range uint64(40) {
		n := newNetwork(t, seed)
		n.loss, n.copies, n.jitter = float64(seed%5)/10, float64(seed%2)/10, time.Duration(seed%3)*20*time.Millisecond
		n.open()
		written := map[*end][]Message{}
		for step := range 300 {
			from := []*end{n.host, n.client}[n.random.IntN(2)]
			if n.random.IntN(3) > 0 {
				n.datagram(from, numbered(step, []int{4, testDatagram}[n.random.IntN(2)]))
			} else {
				m := Message{numbered(step, testMessage), step%2 == 0}
				m.Data = m.Data[testMessage-[]int{0, 9, maxPayload, maxPayload + 1, testMessage}[n.random.IntN(5)]:]
				written[from] = append(written[from], m)
				n.write(from, m)
			}
			n.run(time.Duration(n.random.IntN(10)) * time.Millisecond)
		}
		n.until(fmt.Sprint("quiet with seed ", seed), time.Minute, func() bool {
			return len(n.onTheWay) == 0 && n.host.Due() == Never && n.client.Due() == Never
		})
		for from, to := range map[*end]*end{n.host: n.client, n.client: n.host} {
			if !sameMessages(to.messages, written[from]) || from.Backlog() != 0 || to.inbound.held != 0 {
				t.Fatalf("seed %d: %d of %d messages, a backlog of %d", seed, len(to.messages), len(written[from]), from.Backlog())
			}
			slices.SortFunc(to.datagrams, bytes.Compare)
			if count := len(to.datagrams); count < 30 || len(slices.CompactFunc(to.datagrams, bytes.Equal)) != count {
				t.Fatalf("seed %d: too few of %d datagrams, or one came twice", seed, count)
			}
		}
	}
}

func TestAHostBeginsIfItsClientDoesNot(t *testing.T) {
	n := newNetwork(t, 1)
	n.client.setup.retryAt = Never
	if n.open(); n.now < hostPatience {
		t.Fatalf("open after %v", n.now)
	}
}

func TestASecondAnswerToAnInitChangesNothing(t *testing.T) {
	n := newNetwork(t, 1)
	n.until("answered", time.Second, func() bool { return n.client.setup.met })
	// A browser that is open already answers a late INIT with a new tag and TSN.
	other := newNetwork(t, 2)
	other.until("answering", time.Second, func() bool { return other.host.setup.met })
	if err := n.client.Handle(other.onTheWay[0].packet, n.now); err != nil {
		t.Fatal(err)
	}
	if got, want := n.client.arrivals.through, n.host.outbound.acked; got != want {
		t.Fatalf("it expects the TSN after %d, not %d", got, want)
	}
}

func TestAMessageDoesNotWaitForALostDatagram(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.loss = 1
	n.datagram(n.host, []byte("lost"))
	n.loss = 0
	n.write(n.host, Message{Data: []byte("after")})
	n.until("read", n.delay+time.Millisecond, func() bool { return len(n.client.messages) == 1 })
}

func TestNoDatagramComesBetweenTheFragmentsOfAMessage(t *testing.T) {
	n := newNetwork(t, 1).open()
	var written []Message
	for i := range 2 * mostWindow / testMessage {
		written = append(written, Message{Data: numbered(i, testMessage)})
		n.write(n.host, written[i])
	}
	n.until("read", time.Second, func() bool {
		if !n.datagram(n.host, []byte("pose")) {
			t.Fatal("a datagram was skipped")
		}
		return sameMessages(n.client.messages, written)
	})
}

func TestALostMessageGoesAgainOnceALaterPacketHasArrived(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.loss = 1
	n.write(n.host, Message{Data: []byte("lost")})
	n.loss = 0
	n.datagram(n.host, []byte("after"))
	n.until("read", 3*n.delay+time.Millisecond, func() bool { return len(n.client.messages) == 1 })
}

func TestAMessageThatIsNeverAcknowledgedIsRepeatedAtASlowPace(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.delay, n.host.packets = 0, 0
	n.client.inbound.held, n.client.inbound.ready, n.client.stalled = receiveWindow, []Message{{}}, true
	n.write(n.host, Message{Data: numbered(0, maxPayload)})
	const datagrams = 200
	for range datagrams {
		n.datagram(n.host, []byte("pong"))
		n.run(2 * time.Millisecond)
	}
	if copies := n.host.packets - datagrams; copies < 2 || copies > 2+int(2*datagrams*time.Millisecond/resendPause) {
		t.Fatalf("the message went %d times", copies)
	}
}

func TestASlowPathIsKeptBusyAndNotFlooded(t *testing.T) {
	const messages = 32
	n := newNetwork(t, 1).open()
	n.pace, n.buffer = 8*time.Microsecond, 50*time.Millisecond // 1 Mbit/s
	for i := range messages {
		n.write(n.host, Message{Data: numbered(i, testMessage)})
	}
	n.until("read", n.pace*messages*testMessage*3/2, func() bool { return len(n.client.messages) == messages })
	if needed := messages * (testMessage/maxPayload + 1); n.host.packets > 3*needed {
		t.Fatalf("%d packets, where %d would do", n.host.packets, needed)
	}
}

func TestDatagramsAreSkippedInAnOutageAndFlowAfterIt(t *testing.T) {
	for _, size := range []int{4, testDatagram} {
		n := newNetwork(t, 1).open()
		n.loss = 1
		for sent := 0; n.datagram(n.host, numbered(0, size)); sent++ {
			if sent > maxFlight {
				t.Fatal("the flight has no bound")
			}
		}
		n.run(3 * time.Second)
		n.loss = 0
		n.until("flowing", time.Second, func() bool {
			n.datagram(n.host, numbered(1, size))
			return len(n.client.datagrams) > 0
		})
	}
}

func TestAHostsAcknowledgementsRideWithItsDatagrams(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.host.packets = 0
	for range 100 {
		n.datagram(n.client, []byte("input"))
		n.run(16 * time.Millisecond)
		n.datagram(n.client, []byte("input"))
		n.datagram(n.host, []byte("snapshot"))
		n.run(17 * time.Millisecond)
	}
	if n.host.packets != 100 || len(n.client.outbound.flight) > 8 {
		t.Fatalf("%d packets for 100 datagrams, and %d unacknowledged", n.host.packets, len(n.client.outbound.flight))
	}
}

func TestAReaderThatStallsHoldsAWindowAndMissesNothing(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.host.stalled = true
	var written []Message
	for i := range 3 * receiveWindow / testMessage {
		written = append(written, Message{Data: numbered(i, testMessage)})
		n.write(n.client, written[i])
	}
	n.run(5 * time.Second)
	if held := n.host.inbound.held; held < receiveWindow/2 || held > receiveWindow+2*testMessage {
		t.Fatalf("it holds %d bytes", held)
	}
	n.host.stalled = false
	n.until("read", 2*time.Second, func() bool { return sameMessages(n.host.messages, written) })
}

// packetOf numbers the fragments from the next TSN that an end expects.
func packetOf(to *end, fragments ...fragment) (packet []byte) {
	p := packer{send: func(data []byte) { packet = data }}
	for _, f := range fragments {
		f.tsn += to.arrivals.through + 1
		f.pack(&p)
	}
	p.flush()
	return packet
}

func TestADatagramInFragmentsIsJoinedInAnyOrder(t *testing.T) {
	part := func(tsn uint32, flags byte, text string) fragment {
		return fragment{tsn: tsn, stream: datagramStream, protocol: protocolBinary, flags: flags | flagUnordered, payload: []byte(text)}
	}
	n := newNetwork(t, 1).open()
	packet := packetOf(n.host, part(0, flagFirst, "never whole"), part(4, flagLast, "c"), part(2, flagFirst, "a"), part(3, 0, "b"))
	if err := n.host.Handle(packet, n.now); err != nil || fmt.Sprintf("%s", n.host.datagrams) != "[abc]" {
		t.Fatalf("got %s, %v", n.host.datagrams, err)
	}
}

func TestWhatIsNotOfTheTwoChannelsEndsThem(t *testing.T) {
	for name, f := range map[string]fragment{
		"a third stream":       {stream: 2, protocol: protocolText},
		"a request to open":    {protocol: 50},
		"an unordered message": {protocol: protocolText, flags: flagUnordered},
	} {
		n := newNetwork(t, 1).open()
		f.payload = []byte{3}
		if err := n.host.Handle(packetOf(n.host, f), n.now); !errors.Is(err, ErrEnded) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestTooLargeAMessageIsTheLastThingRead(t *testing.T) {
	n := newNetwork(t, 1).open()
	n.host.stalled = true
	for _, size := range []int{5, testMessage + 1, 5} {
		n.write(n.client, Message{Data: numbered(0, size)})
	}
	n.until("acknowledged", time.Second, func() bool { return n.client.Backlog() == 0 })
	first, _ := n.host.Read()
	if _, err := n.host.Read(); len(first.Data) != 5 || !errors.Is(err, TooLargeError(testMessage)) {
		t.Fatalf("got %q and %v", first.Data, err)
	}
}

// FuzzPackets feeds any two packets to an end that is opening, and to one that has chunks on their way.
func FuzzPackets(f *testing.F) {
	busy := func(t testing.TB) *network {
		n := newNetwork(t, 1).open()
		n.loss = 0.3
		for _, e := range []*end{n.host, n.client, n.host, n.client} {
			n.datagram(e, []byte("pose"))
			n.write(e, Message{Data: numbered(0, 2*maxPayload)})
		}
		n.run(n.delay + time.Millisecond)
		return n
	}
	opening := newNetwork(f, 1)
	opening.run(opening.delay + time.Millisecond)
	for _, p := range slices.Concat(opening.onTheWay, busy(f).onTheWay) {
		f.Add(p.packet, append(make([]byte, packetHeader), typeForward, 0, 0, 8, 0, 0, 0, 2))
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		for _, n := range []*network{newNetwork(t, 1), busy(t)} {
			e := n.host
			for _, packet := range [][]byte{first, second, first} {
				if err := e.Handle(packet, n.now); err != nil && !errors.Is(err, ErrEnded) {
					t.Fatal(err)
				}
				e.Flush(n.now)
				if e.Due() <= n.now || e.Backlog() < 0 || e.inbound.held < 0 || len(e.inbound.partial) > testMessage {
					t.Fatalf("due at %v of %v, a backlog of %d, %d held", e.Due(), n.now, e.Backlog(), e.inbound.held)
				}
				n.now += usualTimeout
			}
		}
	})
}

func TestDamagedPacketsKeepEveryBound(t *testing.T) {
	for seed := range uint64(200) {
		n := newNetwork(t, seed).open()
		n.loss = 0.2
		for step := range 60 {
			from := []*end{n.host, n.client}[step%2]
			n.datagram(from, []byte("pose"))
			n.write(from, Message{Data: numbered(step, n.random.IntN(2*maxPayload))})
			arriving := n.onTheWay
			n.onTheWay, n.now = nil, n.now+time.Duration(n.random.IntN(100))*time.Millisecond
			for _, p := range arriving {
				if n.random.IntN(3) == 0 { // in the first chunk's fields
					p.packet[packetHeader+n.random.IntN(min(24, len(p.packet)-packetHeader))] += byte(n.random.IntN(7) - 3)
				}
				_ = p.to.Handle(p.packet, n.now) // a link would end here, so what follows only tries harder
				p.to.Flush(n.now)
				if e := p.to; e.Due() <= n.now || e.Backlog() < 0 || e.inbound.held < 0 || len(e.outbound.flight) > maxFlight {
					t.Fatalf("seed %d: due at %v of %v, a backlog of %d, %d held", seed, e.Due(), n.now, e.Backlog(), e.inbound.held)
				}
			}
		}
	}
}
