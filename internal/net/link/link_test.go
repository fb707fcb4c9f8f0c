package link

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/baize/baize/internal/net/wire"
)

const testLimit = 64 << 10

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// testHost accepts links on loopback.
type testHost struct {
	url      string
	port     *Port
	options  AcceptOptions
	client   *http.Client
	accepted chan *Accepted
}

func loopbackUDP(t testing.TB) *net.UDPConn {
	t.Helper()
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = udp.Close() })
	return udp
}

func newTestHost(t testing.TB) *testHost {
	t.Helper()
	port, err := NewPort(loopbackUDP(t))
	if err != nil {
		t.Fatal(err)
	}
	h := &testHost{port: port, accepted: make(chan *Accepted, 1)}
	h.options = AcceptOptions{Port: port, MaxMessage: testLimit, Addresses: func() []netip.AddrPort { return []netip.AddrPort{port.Address()} }}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if accepted, err := Accept(t.Context(), w, r, h.options); err == nil {
			h.accepted <- accepted
		}
	}))
	t.Cleanup(server.Close)
	h.url = server.URL
	return h
}

func (h *testHost) connect(t testing.TB, transport string) (*Accepted, *Conn) {
	t.Helper()
	dialed, err := Dial(t.Context(), h.url, wire.Hello{Name: "Ada"}, DialOptions{Transport: transport, HTTPClient: h.client})
	if err != nil {
		t.Fatal(err)
	}
	host, client := <-h.accepted, dialed.(*Conn)
	t.Cleanup(func() {
		host.Close()
		client.Close()
		<-host.Done()
		<-client.Done()
	})
	return host, client
}

func overBoth(t *testing.T, test func(t *testing.T, host *Accepted, client *Conn)) {
	t.Helper()
	for _, transport := range []string{WebRTC, WebSocket} {
		t.Run(transport, func(t *testing.T) {
			t.Parallel()
			host, client := newTestHost(t).connect(t, transport)
			if host.Transport() != transport || client.Transport() != transport || host.FellBack || host.Hello.Name != "Ada" {
				t.Fatalf("the host has %s and %+v, the client %s", host.Transport(), host, client.Transport())
			}
			test(t, host, client)
		})
	}
}

func receive(t testing.TB, l Link) (Message, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	message, err := l.Receive(ctx)
	if ctx.Err() != nil {
		t.Fatal("nothing arrived")
	}
	return message, err
}

func send(t testing.TB, l Link, message []byte) {
	t.Helper()
	if err := l.Send(message); err != nil {
		t.Fatal(err)
	}
}

func expect(t testing.TB, l Link, want Message) {
	t.Helper()
	got, err := receive(t, l)
	if err != nil || got.Datagram != want.Datagram || !bytes.Equal(got.Data, want.Data) {
		t.Fatalf("got %.60q (%d bytes, datagram %t), %v; want %.60q", got.Data, len(got.Data), got.Datagram, err, want.Data)
	}
}

// noise is a JSON string of that many bytes, which compresses badly.
func noise(size int) []byte {
	random := rand.New(rand.NewPCG(1, uint64(size)))
	data := make([]byte, size)
	for n := range data {
		data[n] = 'a' + byte(random.IntN(26))
	}
	data[0], data[size-1] = '"', '"'
	return data
}

func byeMessage(reason string) []byte {
	data, _ := json.Marshal(wire.NewBye(reason, "Goodbye."))
	return data
}

func TestMessagesOfEverySizeArriveInOrder(t *testing.T) {
	overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
		sizes := []int{2, compressAbove, compressAbove + 1, maxFrame, testLimit, 10}
		for _, way := range []struct {
			from, to Link
			sizes    []int
		}{{client, host, sizes}, {host, client, append(sizes, 2*reliableBacklog, 3)}} {
			for _, size := range way.sizes {
				send(t, way.from, noise(size))
			}
			for _, size := range way.sizes {
				expect(t, way.to, Message{Data: noise(size)})
			}
		}
		largerThanTheQueue := bytes.Repeat([]byte(" "), maxQueued+1)
		send(t, host, largerThanTheQueue)
		expect(t, client, Message{Data: largerThanTheQueue})
	})
}

func TestDatagramsAreCopiedAndBounded(t *testing.T) {
	overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
		for _, way := range [][2]Link{{host, client}, {client, host}} {
			data := noise(MaxDatagram)
			if way[0].SendDatagram(noise(MaxDatagram+1)) || !way[0].SendDatagram(data) {
				t.Fatal("only a datagram within the limit is sent")
			}
			clear(data)
			expect(t, way[1], Message{Data: noise(MaxDatagram), Datagram: true})
		}
	})
}

func TestAShortcutLeavesWhatItDoesNotTake(t *testing.T) {
	overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
		taken := make(chan string, 2)
		host.Shortcut(func(datagram []byte) bool {
			taken <- string(datagram)
			return string(datagram) == "take"
		})
		client.SendDatagram([]byte("take"))
		client.SendDatagram([]byte("leave"))
		if host.Transport() == WebSocket {
			expect(t, host, Message{Data: []byte("take"), Datagram: true})
		} else if first := <-taken; first != "take" {
			t.Fatalf("it was offered %q", first)
		}
		expect(t, host, Message{Data: []byte("leave"), Datagram: true})
	})
}

func TestAllThatWasSentArrivesBeforeTheEnd(t *testing.T) {
	overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
		messages := [][]byte{noise(40 << 10), noise(20), byeMessage(wire.ByeKicked)}
		send(t, host, messages[0])
		send(t, host, messages[1])
		host.CloseWith(messages[2])
		if err := host.Send(noise(2)); !errors.Is(err, ErrClosed) {
			t.Errorf("Send after Close: %v", err)
		}
		<-host.Done()
		for _, message := range messages {
			expect(t, client, Message{Data: message})
		}
		if _, err := receive(t, client); !errors.Is(err, ErrClosed) {
			t.Errorf("after the bye: %v", err)
		}
	})
}

func TestByeComesOnTheSocketWhenUDPHasStopped(t *testing.T) {
	t.Parallel()
	h := newTestHost(t)
	wall := newRelay(t, h)
	host, client := h.connect(t, WebRTC)
	wall.blocked.Store(true)
	bye := []byte(`{"reason": "kicked", "type": "bye"}`)
	host.CloseWith(bye)
	expect(t, client, Message{Data: bye})
}

func TestEitherHalfEndsTheLink(t *testing.T) {
	for name, end := range map[string]func(*Conn){
		"Close":              (*Conn).Close,
		"the socket is cut":  func(c *Conn) { c.socket.cut() },
		"the channels close": func(c *Conn) { c.channels.close() },
	} {
		t.Run(name, func(t *testing.T) {
			host, client := newTestHost(t).connect(t, WebRTC)
			end(client)
			if _, err := receive(t, host); !errors.Is(err, ErrClosed) {
				t.Fatalf("got %v", err)
			}
			<-host.Done()
		})
	}
}

func TestAReaderThatStopsIsDroppedAndNeverBlocksTheSender(t *testing.T) {
	overBoth(t, func(t *testing.T, host *Accepted, _ *Conn) {
		message := noise(compressAbove)
		var err error
		for sent := 0; err == nil; sent += len(message) {
			if sent > 64<<20 {
				t.Fatal("the queue has no bound")
			}
			err = host.Send(message)
		}
		if !errors.Is(err, ErrBackedUp) {
			t.Fatalf("got %v", err)
		}
		if _, err := receive(t, host); !errors.Is(err, ErrBackedUp) {
			t.Fatalf("Receive: %v", err)
		}
		<-host.Done()
	})
}

func TestBadFramingIsMalformedAndCanStillBeAnswered(t *testing.T) {
	type frame struct {
		data []byte
		text bool
	}
	half := frame{data: append([]byte{moreChunks}, noise(maxFrame-1)...)}
	for name, test := range map[string]struct {
		frames []frame
		cause  string
	}{
		"an unknown first byte":       {[]frame{{data: []byte{9, 1}}}, "unknown byte 9"},
		"an empty frame":              {[]frame{{}}, "empty"},
		"an empty chunk":              {[]frame{{data: []byte{moreChunks}}}, "empty"},
		"chunks that are not DEFLATE": {[]frame{{data: []byte{lastChunk, 0xff, 0xff}}}, "DEFLATE"},
		"text between chunks":         {[]frame{half, {[]byte("{}"), true}}, "between"},
		"chunks without end":          {[]frame{half, half, half, half, half}, fmt.Sprint(testLimit)},
		"a small bomb":                {[]frame{{data: chunks(make([]byte, 1<<20))[0]}}, fmt.Sprint(testLimit)},
	} {
		t.Run(name, func(t *testing.T) {
			overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
				for _, f := range test.frames {
					if err := client.writeFrame(f.data, f.text); err != nil {
						t.Fatal(err)
					}
				}
				client.channels.flush()
				expectMalformed(t, host, client, test.cause)
			})
		})
	}
	t.Run("too long a datagram", func(t *testing.T) {
		overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
			if client.channels != nil {
				client.channels.sendDatagram(noise(MaxDatagram + 1))
			} else {
				client.queue.pushDatagram(noise(MaxDatagram + 1))
			}
			expectMalformed(t, host, client, fmt.Sprint(MaxDatagram))
		})
	})
	t.Run("too long a text frame", func(t *testing.T) {
		overBoth(t, func(t *testing.T, host *Accepted, client *Conn) {
			_ = client.socket.write(noise(1<<20), true)
			expectMalformed(t, host, client, "limit")
		})
	})
}

func TestTheSocketBesideWebRTCTakesNoFlood(t *testing.T) {
	host, client := newTestHost(t).connect(t, WebRTC)
	for range maxSignals + 1 {
		_ = client.socket.write([]byte("{}"), true)
	}
	expectMalformed(t, host, client, "channels")
}

func expectMalformed(t *testing.T, host HostSide, client Link, cause string) {
	t.Helper()
	if _, err := receive(t, host); !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), cause) {
		t.Fatalf("got %v, want it malformed for %q", err, cause)
	}
	host.CloseWith(byeMessage(wire.ByeMalformed))
	expect(t, client, Message{Data: byeMessage(wire.ByeMalformed)})
}

func FuzzAssembler(f *testing.F) {
	f.Add(chunks(noise(100))[0], []byte("{}"), true)
	f.Add([]byte{moreChunks}, chunks(make([]byte, 5000))[0], false)
	f.Fuzz(func(t *testing.T, first, second []byte, text bool) {
		parts := assembler{limit: 1000}
		for n, frame := range [][]byte{first, second} {
			message, err := parts.add(frame, text && n == 1)
			if len(message) > parts.limit || len(parts.packed) > parts.limit || err != nil && !errors.Is(err, ErrMalformed) {
				t.Fatalf("%d bytes out, %d kept, %v", len(message), len(parts.packed), err)
			}
		}
	})
}

func BenchmarkEcho(b *testing.B) {
	for _, transport := range []string{WebRTC, WebSocket} {
		b.Run(transport, func(b *testing.B) {
			host, client := newTestHost(b).connect(b, transport)
			message := noise(100)
			b.ReportAllocs()
			for b.Loop() {
				for _, way := range [][2]Link{{client, host}, {host, client}} {
					send(b, way[0], message)
					if _, err := way[1].Receive(b.Context()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
