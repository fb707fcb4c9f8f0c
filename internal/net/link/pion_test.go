package link

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/baize/baize/internal/net/wire"
)

// foreignClient is a whole peer connection of pion's, which shares none of our ICE and SCTP.
type foreignClient struct {
	*webrtc.PeerConnection
	reliable, unreliable *webrtc.DataChannel
	received             chan Message
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (h *testHost) connectForeign(t *testing.T) (*Accepted, *foreignClient) {
	t.Helper()
	port := must(NewPort(loopbackUDP(t)))
	port.settings.SetSCTPRTOMax(500 * time.Millisecond)
	port.settings.SetSCTPMinCwnd(128 << 10)
	port.settings.SetSCTPMaxMessageSize(maxFrame)
	c := &foreignClient{received: make(chan Message, 1000)}
	c.PeerConnection = must(webrtc.NewAPI(webrtc.WithSettingEngine(port.settings)).NewPeerConnection(webrtc.Configuration{}))
	t.Cleanup(func() { _ = c.Close() })
	c.reliable = must(c.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))}))
	c.unreliable = must(c.CreateDataChannel("", &webrtc.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(1)), Ordered: new(false), MaxRetransmits: new(uint16(0)),
	}))
	opened := make(chan bool, 2)
	for _, channel := range []*webrtc.DataChannel{c.reliable, c.unreliable} {
		channel.OnOpen(func() { opened <- true })
		channel.OnMessage(func(m webrtc.DataChannelMessage) { c.received <- Message{m.Data, channel == c.unreliable} })
	}
	offer := must(c.CreateOffer(nil))
	signals := &Conn{socket: must(dialSocket(t.Context(), h.url, nil))}
	must(signals.ask(wire.Hello{Type: typeHello, Version: wire.Version}, typeHello))
	answer := must(signals.ask(signal{Type: typeOffer, SDP: offer.SDP}, typeAnswer))
	err := errors.Join(c.SetLocalDescription(offer), c.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer.SDP}))
	if err != nil {
		t.Fatal(err)
	}
	within(t, opened)
	within(t, opened)
	_ = signals.socket.writeJSON(signal{Type: typeStart, Transport: WebRTC})
	host := within(t, h.accepted)
	t.Cleanup(func() {
		signals.socket.cut()
		host.Close()
		<-host.Done()
	})
	return host, c
}

func within[T any](t *testing.T, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(20 * time.Second):
		t.Fatal("nothing came")
	}
	return value
}

func TestPionsOwnChannelsWorkWithOursUnderLoss(t *testing.T) {
	t.Parallel()
	h := newTestHost(t)
	wall := newRelay(t, h)
	host, client := h.connectForeign(t)
	wall.lossPercent.Store(10)
	random := rand.New(rand.NewPCG(1, 1))
	var messages [][]byte
	for range 120 { // more than a window
		message, datagram := noise(2+random.IntN(compressAbove-2)), noise(MaxDatagram)
		messages = append(messages, message)
		send(t, host, message)
		host.SendDatagram(datagram)
		if err := errors.Join(client.reliable.SendText(string(message)), client.unreliable.Send(datagram)); err != nil {
			t.Fatal(err)
		}
	}
	for name, next := range map[string]func() Message{
		"the host":   func() Message { return must(receive(t, host)) },
		"the client": func() Message { return within(t, client.received) },
	} {
		datagrams := 0
		for rest := messages; len(rest) > 0; {
			switch got := next(); {
			case got.Datagram && bytes.Equal(got.Data, noise(MaxDatagram)):
				datagrams++
			case !got.Datagram && bytes.Equal(got.Data, rest[0]):
				rest = rest[1:]
			default:
				t.Fatalf("%s got %d bytes, with %d messages to come", name, len(got.Data), len(rest))
			}
		}
		if datagrams == 0 {
			t.Errorf("%s got no datagram", name)
		}
	}
}

func TestPionEndsTheLinkInEachOfItsWays(t *testing.T) {
	for name, end := range map[string]func(*foreignClient){
		"it closes":           func(c *foreignClient) { _ = c.Close() },
		"a channel closes":    func(c *foreignClient) { _ = c.unreliable.Close() },
		"a third one is open": func(c *foreignClient) { _, _ = c.CreateDataChannel("extra", nil) },
	} {
		t.Run(name, func(t *testing.T) {
			host, client := newTestHost(t).connectForeign(t)
			end(client)
			if _, err := receive(t, host); !errors.Is(err, ErrClosed) {
				t.Fatalf("got %v", err)
			}
		})
	}
}
