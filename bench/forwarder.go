package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/webrtc/v4"
	"github.com/prometheus/client_golang/prometheus"
)

// forwarder is the least that pion needs to pass speech on: no rules, limits, ranking or interceptors.
// Its first callers are the speakers.
type forwarder struct {
	api     *webrtc.API
	tracks  [speakers]*webrtc.TrackLocalStaticRTP
	callers atomic.Int32
}

func forwarderRole(context.Context) error {
	questions := json.NewDecoder(os.Stdin)
	if err := questions.Decode(new(order)); err != nil {
		return err
	}
	udp, err := listenUDP()
	if err != nil {
		return err
	}
	var settings webrtc.SettingEngine
	settings.SetICEUDPMux(webrtc.NewICEUDPMux(nil, udp))
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	f := &forwarder{api: webrtc.NewAPI(webrtc.WithSettingEngine(settings), webrtc.WithInterceptorRegistry(&interceptor.Registry{}))}
	for n := range f.tracks {
		name := fmt.Sprint("speaker", n)
		f.tracks[n], err = webrtc.NewTrackLocalStaticRTP(webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus}, name, name)
		if err != nil {
			return err
		}
	}
	web := httptest.NewServer(f)
	defer web.Close()
	return answerAll(questions, opened{Links: []string{web.URL}}, prometheus.NewRegistry())
}

func (f *forwarder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := f.answer(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	_, _ = io.WriteString(w, answer) // the caller reports a cut answer
}

func (f *forwarder) answer(body io.Reader) (string, error) {
	offer, readErr := io.ReadAll(body)
	peer, err := f.api.NewPeerConnection(webrtc.Configuration{}) // closed when the process ends
	if err := errors.Join(readErr, err); err != nil {
		return "", err
	}
	caller := int(f.callers.Add(1)) - 1
	peer.OnTrack(func(from *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		buffer := make([]byte, 1500)
		for n, _, err := from.Read(buffer); err == nil && caller < speakers; n, _, err = from.Read(buffer) {
			_, _ = f.tracks[caller].Write(buffer[:n]) // a lost packet is missed in the count
		}
	})
	err = peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: string(offer)})
	for n, track := range f.tracks {
		if n != caller && err == nil {
			_, err = peer.AddTrack(track)
		}
	}
	answer, answerErr := peer.CreateAnswer(nil)
	gathered := webrtc.GatheringCompletePromise(peer)
	if err := errors.Join(err, answerErr, peer.SetLocalDescription(answer)); err != nil {
		return "", err
	}
	<-gathered
	return peer.LocalDescription().SDP, nil
}

func postOffer(url, offer string) (string, error) {
	response, err := http.Post(url, "application/sdp", strings.NewReader(offer))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("the forwarder refused: %s", answer)
	}
	return string(answer), err
}
