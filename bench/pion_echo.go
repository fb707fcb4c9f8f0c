package main

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"
)

// pionEcho joins two of pion's peer connections on loopback. echo sends a message from one, and waits for
// the other to send it back. Unlike an echo on our link, it stays the same when that gets faster.
func pionEcho(ctx context.Context) (echo func([]byte) error, stop func(), err error) {
	var ends [2]*echoEnd
	var owned []io.Closer
	closeAll := func() {
		for _, each := range owned {
			_ = each.Close() // the figures are in by now
		}
	}
	defer func() {
		if err != nil {
			closeAll()
		}
	}()
	for n := range ends {
		if ends[n], err = newEchoEnd(&owned); err != nil {
			return nil, nil, err
		}
	}
	offer, err := ends[0].CreateOffer(nil)
	if err := errors.Join(err, ends[0].tell(ends[1], offer)); err != nil {
		return nil, nil, err
	}
	answer, err := ends[1].CreateAnswer(nil)
	if err := errors.Join(err, ends[1].tell(ends[0], answer)); err != nil {
		return nil, nil, err
	}
	near, nearErr := ends[0].open(ctx)
	far, farErr := ends[1].open(ctx)
	if err := errors.Join(nearErr, farErr); err != nil {
		return nil, nil, err
	}
	go func() { _, _ = io.Copy(far, far) }() // until it is closed
	buffer := make([]byte, 1<<10)
	return func(message []byte) error {
		if _, err := near.Write(message); err != nil {
			return err
		}
		_, err := near.Read(buffer)
		return err
	}, closeAll, nil
}

type echoEnd struct {
	*webrtc.PeerConnection
	channel *webrtc.DataChannel
	opened  chan struct{}
}

func newEchoEnd(owned *[]io.Closer) (*echoEnd, error) {
	udp, err := listenUDP()
	if err != nil {
		return nil, err
	}
	mux := webrtc.NewICEUDPMux(nil, udp)
	*owned = append(*owned, mux)
	var settings webrtc.SettingEngine
	settings.SetICEUDPMux(mux)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.DetachDataChannels()
	e := &echoEnd{opened: make(chan struct{})}
	e.PeerConnection, err = webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, err
	}
	*owned = slices.Insert(*owned, 0, io.Closer(e))
	e.channel, err = e.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))})
	if err == nil {
		e.channel.OnOpen(func() { close(e.opened) })
	}
	return e, err
}

func (e *echoEnd) tell(other *echoEnd, description webrtc.SessionDescription) error {
	gathered := webrtc.GatheringCompletePromise(e.PeerConnection)
	if err := e.SetLocalDescription(description); err != nil {
		return err
	}
	<-gathered
	return other.SetRemoteDescription(*e.LocalDescription())
}

func (e *echoEnd) open(ctx context.Context) (io.ReadWriter, error) {
	select {
	case <-e.opened:
		return e.channel.Detach()
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(20 * time.Second):
		return nil, errors.New("pion's echo did not connect")
	}
}
