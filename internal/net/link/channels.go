package link

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/datachannel"
	"github.com/pion/webrtc/v4"
)

const (
	// datagramBacklog is the number of unacknowledged bytes above which datagrams are skipped. It
	// counts those in flight too, so a small value would starve a distant peer.
	datagramBacklog = 64 << 10
	// reliableBacklog is the number of unacknowledged bytes above which messages wait in our own
	// queue, which has a bound where SCTP's has none.
	reliableBacklog = 256 << 10
)

var errWebRTC = errors.New("WebRTC did not connect")

// onceEvent is an event that happens once.
type onceEvent struct {
	once sync.Once
	done chan struct{}
}

func newOnceEvent() *onceEvent { return &onceEvent{done: make(chan struct{})} }

func (l *onceEvent) set() { l.once.Do(func() { close(l.done) }) }

// channel is a data channel whose reading is up to us.
type channel struct {
	*webrtc.DataChannel
	opened *onceEvent
	stream datachannel.ReadWriteCloser
}

// channels is a peer connection with its two data channels.
type channels struct {
	peer                 *webrtc.PeerConnection
	reliable, unreliable channel

	// Set from pion's callbacks, which must not block.
	reached, ended *onceEvent
	drained        chan struct{}
}

func (p *Port) newChannels() (*channels, error) {
	peer, err := p.api.NewPeerConnection(webrtc.Configuration{Certificates: []webrtc.Certificate{p.certificate}})
	if err != nil {
		return nil, err
	}
	c := &channels{peer: peer, reached: newOnceEvent(), ended: newOnceEvent(), drained: make(chan struct{}, 1)}
	peer.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) {
		if state == webrtc.ICEConnectionStateConnected {
			c.reached.set()
		}
	})
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			c.ended.set()
		}
	})
	// The protocol has no other channels, and each would cost memory.
	peer.OnDataChannel(func(*webrtc.DataChannel) { c.ended.set() })

	err = errors.Join(
		c.reliable.create(peer, webrtc.DataChannelInit{ID: new(uint16(0))}),
		c.unreliable.create(peer, webrtc.DataChannelInit{ID: new(uint16(1)), Ordered: new(false), MaxRetransmits: new(uint16(0))}),
	)
	if err != nil {
		c.close()
		return nil, err
	}
	c.reliable.OnBufferedAmountLow(func() { notify(c.drained) })
	return c, nil
}

func (c *channel) create(peer *webrtc.PeerConnection, init webrtc.DataChannelInit) (err error) {
	init.Negotiated = new(true)
	c.DataChannel, err = peer.CreateDataChannel("", &init)
	if err != nil {
		return err
	}
	c.opened = newOnceEvent()
	c.OnOpen(c.opened.set)
	return nil
}

func (c *channels) offer() (string, error) {
	offer, err := c.peer.CreateOffer(nil)
	if err != nil {
		return "", err
	}
	if err := c.peer.SetLocalDescription(offer); err != nil {
		return "", err
	}
	return withCandidates(offer.SDP, nil)
}

// answer ignores the offer's candidates, so the host never sends to an address that a client names.
func (c *channels) answer(offer string, addresses []netip.AddrPort) (string, error) {
	offer, err := withCandidates(offer, nil)
	if err != nil {
		return "", err
	}
	err = c.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer})
	if err != nil {
		return "", malformed("the offer cannot be used: %v", err)
	}
	answer, err := c.peer.CreateAnswer(nil)
	if err != nil {
		return "", malformed("the offer cannot be answered: %v", err)
	}
	// The socket must know this connection before the client's first packet comes.
	gathered := webrtc.GatheringCompletePromise(c.peer)
	if err := c.peer.SetLocalDescription(answer); err != nil {
		return "", err
	}
	<-gathered
	return withCandidates(answer.SDP, addresses)
}

// await waits for an event of this connection.
func (c *channels) await(ctx context.Context, event *onceEvent, timeout time.Duration) error {
	select {
	case <-event.done:
		return nil
	case <-c.ended.done:
	case <-ctx.Done():
	case <-time.After(timeout):
	}
	return errWebRTC
}

// open waits until both channels can be used.
func (c *channels) open(ctx context.Context, timeout time.Duration) (err error) {
	for _, ch := range []*channel{&c.reliable, &c.unreliable} {
		err = c.await(ctx, ch.opened, timeout)
		if err != nil {
			return err
		}
		ch.stream, err = ch.Detach()
		if err != nil {
			return errors.Join(errWebRTC, err)
		}
	}
	return nil
}

// read returns the channel's next frame, in buffer.
func (c *channel) read(buffer []byte) (frame []byte, text bool, err error) {
	n, text, err := c.stream.ReadDataChannel(buffer)
	switch {
	case errors.Is(err, io.ErrShortBuffer):
		return nil, false, tooLarge(len(buffer))
	case err != nil:
		return nil, false, closed(err)
	}
	return buffer[:n], text, nil
}

// write sends a frame on the reliable channel, once there is room.
func (c *channels) write(frame []byte, text bool) error {
	if !c.drain(reliableBacklog) {
		return ErrClosed
	}
	if _, err := c.reliable.stream.WriteDataChannel(frame, text); err != nil {
		return closed(err)
	}
	return nil
}

// drain waits until at most backlog bytes are unacknowledged. It reports false if the end came first.
func (c *channels) drain(backlog uint64) bool {
	for c.reliable.BufferedAmount() > backlog {
		c.reliable.SetBufferedAmountLowThreshold(backlog)
		if c.reliable.BufferedAmount() <= backlog {
			break
		}
		select {
		case <-c.drained:
		case <-c.ended.done:
			return false
		}
	}
	return true
}

func (c *channels) sendDatagram(data []byte) bool {
	if c.unreliable.BufferedAmount() > datagramBacklog {
		return false
	}
	_, err := c.unreliable.stream.WriteDataChannel(data, false)
	return err == nil
}

// close does nothing on nil.
func (c *channels) close() {
	if c != nil {
		c.ended.set()
		_ = c.peer.Close()
	}
}

func notify(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
