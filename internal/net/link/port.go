package link

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"io"
	"math/big"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

// Port is one UDP socket, which carries any number of WebRTC connections. Calls may also come
// over TCP, through ServeICE.
type Port struct {
	address     netip.AddrPort
	mux         familyMux
	settings    webrtc.SettingEngine
	api         *webrtc.API
	certificate webrtc.Certificate
	// stream is made when it is first wanted.
	stream func() *streamPort
}

// NewPort serves WebRTC on conn, which it closes in the end, or now if it fails.
func NewPort(conn *net.UDPConn) (*Port, error) {
	// Bursts from many peers overflow the default buffer. The kernel may grant less.
	_ = conn.SetReadBuffer(4 << 20)
	certificate, err := newCertificate()
	if err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("make a WebRTC certificate: %w", err)
	}
	quiet := &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}
	// An empty list of interfaces spares each connection from asking the kernel for them.
	network := &stdnet.Net{}
	p := &Port{address: conn.LocalAddr().(*net.UDPAddr).AddrPort(), certificate: *certificate}
	p.mux = familyMux{ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: conn, Logger: quiet.NewLogger("mux"), Net: network})}

	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetNet(network)
	settings.SetICEUDPMux(p.mux)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	// A vanished peer would otherwise linger for 30 s.
	settings.SetICETimeouts(4*time.Second, 6*time.Second, time.Second)
	// With the default of a second, two lost packets would use up the wait for WebRTC.
	settings.SetDTLSRetransmissionInterval(200 * time.Millisecond)
	// Under loss, SCTP's congestion control stalls poses for seconds. The host keeps its own byte
	// budget for each peer instead.
	settings.SetSCTPMinCwnd(128 << 10)
	settings.SetSCTPRTOMax(500 * time.Millisecond)
	settings.SetSCTPMaxMessageSize(maxFrame)
	settings.DetachDataChannels()
	p.settings = settings
	p.stream = sync.OnceValue(func() *streamPort { return newStreamPort(int(p.address.Port()), quiet.NewLogger("mux")) })
	p.api = webrtc.NewAPI(
		webrtc.WithSettingEngine(settings),
		webrtc.WithMediaEngine(&webrtc.MediaEngine{}),
		webrtc.WithInterceptorRegistry(&interceptor.Registry{}),
	)
	return p, nil
}

// Address is where the socket is bound.
func (p *Port) Address() netip.AddrPort {
	return netip.AddrPortFrom(p.address.Addr().Unmap(), p.address.Port())
}

// Close ends the socket. Close the links on it first, or their last messages are lost.
func (p *Port) Close() error { return errors.Join(p.mux.Close(), p.stream().mux.Close()) }

// newCertificate outlasts any process: pion's own expires after a month, and then refuses to connect.
func newCertificate() (*webrtc.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	return webrtc.NewCertificate(key, x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "WebRTC"},
		NotBefore:    time.Now().AddDate(0, 0, -1),
		NotAfter:     time.Now().AddDate(100, 0, 0),
	})
}

// familyMux shows pion one local address for each IP family, however many interfaces there are.
// These addresses never leave the process: an offer has no candidates, and an answer has those by
// which its client can reach the socket.
type familyMux struct{ *ice.UDPMuxDefault }

func (m familyMux) GetListenAddresses() []net.Addr {
	bound := m.LocalAddr().(*net.UDPAddr)
	if !bound.IP.IsUnspecified() {
		return []net.Addr{bound}
	}
	return []net.Addr{
		&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: bound.Port},
		&net.UDPAddr{IP: net.IPv6loopback, Port: bound.Port},
	}
}
