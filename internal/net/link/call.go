package link

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/pion/interceptor"
	"github.com/pion/rtcp"
	"github.com/pion/rtp"
	"github.com/pion/sdp/v3"
	"github.com/pion/webrtc/v4"
)

// Lanes is the most streams of sound that a call carries to a peer.
const Lanes = 8

// Sound is one RTP packet of a call.
type Sound struct {
	Seq uint16
	// Time counts samples, at 48 kHz.
	Time uint32
	// Source names the speaker on the way from the host.
	Source uint32
	// Level is how far the sound is below full scale on the way to the host, from 0 to 127 dB.
	Level uint8
	// Redundant says that Payload has the format of RFC 2198. Otherwise it is one Opus packet.
	Redundant bool
	Payload   []byte
}

// Answerer is a link on whose port a call can be answered.
type Answerer interface {
	// AnswerCall returns the answer to an offer. hear gets each packet that comes, one at a time.
	// An offer for anything but Opus is ErrMalformed.
	AnswerCall(offer string, hear func(Sound)) (*Call, string, error)
}

// Call is a peer connection for voice, beside a link. The peer sends one stream, and the host one in
// each lane. Its methods are safe to call from several goroutines.
type Call struct {
	// Fixed before any packet can come.
	peer    *webrtc.PeerConnection
	ownPort *Port // nil on the host
	lanes   []*lane
	format  atomic.Pointer[format]
	intake  *intake

	connected, ended *onceEvent
}

// lane is a track that we send. It takes packets of any payload type, which pion's own do not.
type lane struct {
	name  string
	bound atomic.Pointer[binding]
}

type binding struct {
	ssrc   uint32
	stream webrtc.TrackLocalWriter
}

func (l *lane) Bind(track webrtc.TrackLocalContext) (webrtc.RTPCodecParameters, error) {
	for _, codec := range track.CodecParameters() {
		if codec.MimeType == webrtc.MimeTypeOpus {
			l.bound.Store(&binding{uint32(track.SSRC()), track.WriteStream()})
			return codec, nil
		}
	}
	return webrtc.RTPCodecParameters{}, webrtc.ErrUnsupportedCodec
}

func (l *lane) Unbind(webrtc.TrackLocalContext) error { l.bound.Store(nil); return nil }
func (l *lane) ID() string                            { return l.name }
func (l *lane) RID() string                           { return "" }
func (l *lane) StreamID() string                      { return l.name }
func (l *lane) Kind() webrtc.RTPCodecType             { return webrtc.RTPCodecTypeAudio }

// newCall has an API of its own, so that its packets are counted apart from every other call's.
func newCall(settings webrtc.SettingEngine, certificate webrtc.Certificate, limited bool) (*Call, error) {
	c := &Call{connected: newOnceEvent(), ended: newOnceEvent()}
	c.intake = newIntake(c, limited)
	settings.BufferFactory = c.intake.open

	media := &webrtc.MediaEngine{}
	codec := func(mime, parameters string, number webrtc.PayloadType) error {
		return media.RegisterCodec(webrtc.RTPCodecParameters{
			RTPCodecCapability: webrtc.RTPCodecCapability{MimeType: mime, ClockRate: 48000, Channels: 2, SDPFmtpLine: parameters},
			PayloadType:        number,
		}, webrtc.RTPCodecTypeAudio)
	}
	err := errors.Join(
		codec(webrtc.MimeTypeOpus, "minptime=10;useinbandfec=1", 111),
		media.RegisterHeaderExtension(webrtc.RTPHeaderExtensionCapability{URI: sdp.AudioLevelURI}, webrtc.RTPCodecTypeAudio),
	)
	if limited {
		err = errors.Join(err, codec("audio/red", "111/111", 63))
	}
	if err != nil {
		return nil, err
	}
	api := webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithMediaEngine(media), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))
	c.peer, err = api.NewPeerConnection(webrtc.Configuration{Certificates: []webrtc.Certificate{certificate}})
	if err != nil {
		return nil, err
	}
	c.peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch state {
		case webrtc.PeerConnectionStateConnected:
			c.connected.set()
		case webrtc.PeerConnectionStateFailed, webrtc.PeerConnectionStateClosed:
			c.ended.set()
		}
	})
	return c, nil
}

func (c *Call) addLanes(count int) error {
	for n := range count {
		l := &lane{name: "lane" + strconv.Itoa(n)}
		if _, err := c.peer.AddTrack(l); err != nil {
			return err
		}
		c.lanes = append(c.lanes, l)
	}
	return nil
}

// AnswerCall implements Answerer, for a link that Accept has made.
func (c *Conn) AnswerCall(offer string, hear func(Sound)) (*Call, string, error) {
	udp := c.addresses()
	return c.port.AnswerCall(offer, udp, alsoAt(c.pagePort, udp), hear)
}

// AnswerCall is that of Answerer, for a peer that reaches the port by these addresses.
func (p *Port) AnswerCall(offer string, udp, tcp []netip.AddrPort, hear func(Sound)) (*Call, string, error) {
	offer, sections, err := readCallOffer(offer)
	if err != nil {
		return nil, "", err
	}
	c, err := newCall(p.stream().adapt(p.settings), p.certificate, true)
	if err != nil {
		return nil, "", err
	}
	go c.intake.passOn(hear)
	answer, err := c.answer(offer, sections, udp, tcp)
	if err != nil {
		c.Close()
		return nil, "", err
	}
	return c, answer, nil
}

// answer ignores the offer's candidates, so the host never sends to an address that a client names.
func (c *Call) answer(offer string, sections int, udp, tcp []netip.AddrPort) (string, error) {
	if err := c.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offer}); err != nil {
		return "", malformed("the offer cannot be used: %v", err)
	}
	if err := c.addLanes(sections); err != nil {
		return "", err
	}
	answer, err := c.peer.CreateAnswer(nil)
	if err != nil {
		return "", malformed("the offer cannot be answered: %v", err)
	}
	text, agreed, err := writeCallAnswer(answer.SDP, udp, tcp)
	if err != nil {
		return "", err
	}
	c.format.Store(&agreed)
	gathered := webrtc.GatheringCompletePromise(c.peer)
	if err := c.peer.SetLocalDescription(answer); err != nil {
		return "", malformed("the offer cannot be answered: %v", err)
	}
	<-gathered
	return text, nil
}

// Lanes returns how many streams this side can send.
func (c *Call) Lanes() int { return len(c.lanes) }

// Redundancy returns the payload type of Opus, and whether the other side takes redundant packets.
func (c *Call) Redundancy() (opus uint8, takes bool) {
	f := c.format.Load()
	return f.opus, f.red != 0
}

// Send never blocks, and drops a packet that cannot be sent now.
func (c *Call) Send(lane int, s Sound) {
	to, f := c.lanes[lane].bound.Load(), c.format.Load()
	if to == nil || f == nil {
		return
	}
	header := rtp.Header{Version: 2, PayloadType: f.opus, SequenceNumber: s.Seq, Timestamp: s.Time, SSRC: to.ssrc}
	if s.Redundant {
		header.PayloadType = f.red
	}
	if c.ownPort == nil {
		header.CSRC = []uint32{s.Source}
	} else if f.level != 0 {
		_ = header.SetExtension(f.level, []byte{min(s.Level, silence)}) // the id has been checked
	}
	_, _ = to.stream.WriteRTP(&header, s.Payload)
}

func (c *Call) report(block rtcp.ReceptionReport) {
	_ = c.peer.WriteRTCP([]rtcp.Packet{&rtcp.ReceiverReport{SSRC: 1, Reports: []rtcp.ReceptionReport{block}}}) // the next will do
}

// Ended is closed once the call has failed, or either side has ended it. It must still be closed.
func (c *Call) Ended() <-chan struct{} { return c.ended.done }

// Close frees everything.
func (c *Call) Close() {
	c.ended.set()
	_ = c.peer.Close()
	if c.ownPort != nil {
		_ = c.ownPort.Close()
	}
}

func (c *Call) await(ctx context.Context, timeout time.Duration) error {
	select {
	case <-c.connected.done:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.ended.done:
	case <-time.After(timeout):
	}
	return fmt.Errorf("%w: the server's port answers over neither UDP nor TCP", errWebRTC)
}
