package link

import (
	"context"
	"errors"
	"net"

	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

// DialCall connects a call over UDP, or failing that over TCP. exchange takes an offer to the host and
// returns its answer. hear is as for Answerer.
func DialCall(ctx context.Context, exchange func(offer string) (string, error), hear func(Sound)) (*Call, error) {
	// pion keeps the first route that answers, so trying both at once would often settle for TCP.
	c, err := dialCall(ctx, false, exchange, hear)
	if errors.Is(err, errWebRTC) {
		return dialCall(ctx, true, exchange, hear)
	}
	return c, err
}

func dialCall(ctx context.Context, overTCP bool, exchange func(string) (string, error), hear func(Sound)) (*Call, error) {
	udp, err := net.ListenUDP("udp", nil)
	if err != nil {
		return nil, err
	}
	port, err := NewPort(udp)
	if err != nil {
		return nil, err
	}
	settings := port.settings
	if overTCP {
		machine, err := stdnet.NewNet()
		if err != nil {
			return nil, errors.Join(err, port.Close())
		}
		settings.SetNet(machine)
		settings.SetICEUDPMux(nil)
		settings.SetIncludeLoopbackCandidate(true)
		settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeTCP4, webrtc.NetworkTypeTCP6})
	}
	c, err := newCall(settings, port.certificate, false)
	if err != nil {
		return nil, errors.Join(err, port.Close())
	}
	c.ownPort = port
	go c.intake.passOn(hear)
	if err = c.offer(exchange); err == nil {
		err = c.await(ctx, fallbackTime)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Call) offer(exchange func(string) (string, error)) error {
	if err := c.addLanes(1); err != nil {
		return err
	}
	for range Lanes - 1 {
		listen := webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly}
		if _, err := c.peer.AddTransceiverFromKind(webrtc.RTPCodecTypeAudio, listen); err != nil {
			return err
		}
	}
	offer, err := c.peer.CreateOffer(nil)
	if err != nil {
		return err
	}
	if err := c.peer.SetLocalDescription(offer); err != nil {
		return err
	}
	answer, err := exchange(offer.SDP)
	if err != nil {
		return err
	}
	session, err := readSession(answer)
	if err != nil {
		return err
	}
	agreed, err := formatOf(session)
	if err != nil {
		return err
	}
	c.format.Store(&agreed)
	return c.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer})
}
