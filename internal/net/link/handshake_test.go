package link

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/internal/net/wire"
)

// relay stands between a host's UDP port and its newest client, like a NAT with a firewall.
type relay struct {
	blocked     atomic.Bool
	lossPercent atomic.Int32
}

func newRelay(t *testing.T, h *testHost) *relay {
	t.Helper()
	r, udp := &relay{}, loopbackUDP(t)
	h.options.Addresses = func() []netip.AddrPort { return []netip.AddrPort{udp.LocalAddr().(*net.UDPAddr).AddrPort()} }
	go func() {
		var client netip.AddrPort
		random := rand.New(rand.NewPCG(1, 2))
		for buffer := make([]byte, 2000); ; {
			n, from, err := udp.ReadFromUDPAddrPort(buffer)
			if err != nil {
				return
			}
			to := client
			if from != h.port.Address() {
				client, to = from, h.port.Address()
			}
			if !r.blocked.Load() && random.Int32N(100) >= r.lossPercent.Load() {
				_, _ = udp.WriteToUDPAddrPort(buffer[:n], to)
			}
		}
	}()
	return r
}

func TestBlockedUDPFallsBackToTheSocket(t *testing.T) {
	t.Parallel()
	h := newTestHost(t)
	newRelay(t, h).blocked.Store(true)
	host, client := h.connect(t, Auto)
	if !host.FellBack || host.Transport() != WebSocket || client.Transport() != WebSocket {
		t.Fatalf("fell back: %t, to %s and %s", host.FellBack, host.Transport(), client.Transport())
	}
	send(t, client, noise(9))
	expect(t, host, Message{Data: noise(9)})
}

func TestAFailedAttemptIsTriedAgain(t *testing.T) {
	t.Parallel()
	h := newTestHost(t)
	wall := newRelay(t, h)
	var offers atomic.Int32
	addresses := h.options.Addresses
	h.options.Addresses = func() []netip.AddrPort {
		wall.blocked.Store(offers.Add(1) == 1)
		return addresses()
	}
	host, client := h.connect(t, WebRTC)
	send(t, client, noise(9))
	expect(t, host, Message{Data: noise(9)})
	if offers.Load() < 2 {
		t.Fatalf("%d offers", offers.Load())
	}
}

// watchedConn reports each write.
type watchedConn struct {
	net.Conn
	wrote chan struct{}
}

func (w watchedConn) Write(data []byte) (int, error) {
	notify(w.wrote)
	return w.Conn.Write(data)
}

func TestTheSocketBesideWebRTCIsKeptAlive(t *testing.T) {
	h, wrote := newTestHost(t), make(chan struct{})
	h.options.keepAlive = time.Millisecond
	h.client = &http.Client{Transport: &http.Transport{DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := net.Dial(network, address)
		return watchedConn{conn, wrote}, err
	}}}
	h.connect(t, WebRTC)
	select {
	case <-wrote:
	case <-time.After(20 * time.Second):
		t.Fatal("the client had no ping to answer")
	}
}

func TestARefusalIsAByeFromDial(t *testing.T) {
	h := newTestHost(t)
	h.options.Admit = func(wire.Hello) *wire.Bye { return wire.NewBye(wire.ByeNotFound, "No such room.") }
	for version, reason := range map[int]string{0: wire.ByeNotFound, wire.Version + 1: wire.ByeVersion} {
		_, err := Dial(t.Context(), h.url, wire.Hello{Version: version}, DialOptions{})
		if bye, ok := errors.AsType[*wire.Bye](err); !ok || bye.Reason != reason {
			t.Errorf("version %d: got %v, want %s", version, err, reason)
		}
	}
}

func TestDialKeepsTheRoomOutOfItsErrors(t *testing.T) {
	_, err := Dial(t.Context(), "gopher://127.0.0.1/secret-room", wire.Hello{}, DialOptions{})
	if err == nil || strings.Contains(err.Error(), "secret-room") {
		t.Fatalf("got %v", err)
	}
}

func TestABadHandshakeIsToldWhy(t *testing.T) {
	const hello = `{"type":"hello","version":2}`
	for name, messages := range map[string][]string{
		"not JSON":                  {"hello"},
		"no hello first":            {`{"type":"start","transport":"websocket"}`},
		"a field of the wrong type": {`{"type":"hello","version":2,"name":7}`},
		"too long":                  {string(noise(maxSignal + 1))},
		"an offer of video":         {hello, `{"type":"offer","sdp":"v=0\r\nm=video 9 RTP/AVP 96\r\n"}`},
		"an offer that is no SDP":   {hello, `{"type":"offer","sdp":"m=application "}`},
		"an offer with no password": {hello, `{"type":"offer","sdp":"v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n"}`},
		"WebRTC without an offer":   {hello, `{"type":"start","transport":"webrtc"}`},
		"endless talk":              append([]string{hello}, slices.Repeat([]string{`{"type":"new"}`}, maxSignals)...),
	} {
		t.Run(name, func(t *testing.T) {
			s, err := dialSocket(t.Context(), newTestHost(t).url, nil)
			if err != nil {
				t.Fatal(err)
			}
			defer s.cut()
			for _, message := range messages {
				_ = s.write([]byte(message), true)
			}
			_, err = (&Conn{socket: s}).ask(signal{Type: "new"}, "never")
			if bye, ok := errors.AsType[*wire.Bye](err); !ok || bye.Reason != wire.ByeMalformed {
				t.Fatalf("got %v", err)
			}
		})
	}
}

func TestTheHostKeepsNoCandidateOfTheClientAndNamesOnlyItsOwn(t *testing.T) {
	h := newTestHost(t)
	client, host := h.port.newChannels(false), h.port.newChannels(true)
	defer host.close()
	offer, err := client.describe("0", "actpass", []netip.AddrPort{loopbackUDP(t).LocalAddr().(*net.UDPAddr).AddrPort()})
	if err != nil || !strings.Contains(offer, "a=candidate") {
		t.Fatalf("the offer is %q, %v", offer, err)
	}
	answer, err := host.answer(offer, []netip.AddrPort{netip.MustParseAddrPort("127.0.0.1:9000")})
	if err != nil {
		t.Fatal(err)
	}
	if len(host.paths) > 0 {
		t.Errorf("the host kept the candidate %v", host.paths[0].to.address)
	}
	if strings.Count(answer, "a=candidate") != 1 || !strings.Contains(answer, " 127.0.0.1 9000 typ host") {
		t.Errorf("the answer is:\n%s", answer)
	}
}

func FuzzAnOfferIsAnsweredOrMalformed(f *testing.F) {
	port := newTestHost(f).port
	start, _ := port.newChannels(false).offer()
	f.Add(start + "a=candidate:1 1 udp 1 127.0.0.1 9 typ host\r\n")
	f.Add("v=0\r\no=- 1 1 IN IP4 0.0.0.0\r\ns=-\r\nt=0 0\r\nm=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\na=mid:0\ra=setup:active\n")
	f.Fuzz(func(t *testing.T, offer string) {
		host := port.newChannels(true)
		defer host.close()
		if _, err := host.answer(offer, nil); err != nil && !errors.Is(err, ErrMalformed) || len(host.paths) > 0 {
			t.Fatalf("%d paths, %v", len(host.paths), err)
		}
	})
}
