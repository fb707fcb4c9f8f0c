package link

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"

	"github.com/baize/baize/internal/net/link/secure"
)

// Port is one UDP socket, which carries any number of WebRTC connections. Calls may also come
// over TCP, through ServeICE.
type Port struct {
	address     netip.AddrPort
	socket      *udpSocket
	identity    *secure.Identity
	switchboard *switchboard

	// Calls are pion's peer connections.
	mux         familyMux
	settings    webrtc.SettingEngine
	certificate webrtc.Certificate
	// stream is made when it is first wanted.
	stream func() *streamPort
}

// NewPort serves WebRTC on conn, which it closes in the end, or now if it fails.
func NewPort(conn *net.UDPConn) (*Port, error) {
	// Bursts overflow the default buffers. The kernel may grant less.
	_, _ = conn.SetReadBuffer(4<<20), conn.SetWriteBuffer(4<<20)
	identity, identityErr := secure.NewIdentity()
	socket, socketErr := newUDPSocket(conn)
	if err := errors.Join(identityErr, socketErr); err != nil {
		_ = conn.Close()
		return nil, fmt.Errorf("prepare for WebRTC: %w", err)
	}
	quiet := &logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}
	// An empty list of interfaces spares each connection from asking the kernel for them.
	network := &stdnet.Net{}
	p := &Port{
		address: conn.LocalAddr().(*net.UDPAddr).AddrPort(), socket: socket, identity: identity, switchboard: newSwitchboard(),
		certificate: webrtc.CertificateFromX509(identity.Certificate.PrivateKey, identity.Certificate.Leaf),
	}
	p.mux = familyMux{ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: callSocket{socket, p.switchboard}, Logger: quiet.NewLogger("mux"), Net: network})}

	settings := webrtc.SettingEngine{LoggerFactory: quiet}
	settings.SetNet(network)
	settings.SetICEUDPMux(p.mux)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	// A vanished peer would otherwise linger for 30 s.
	settings.SetICETimeouts(4*time.Second, 6*time.Second, time.Second)
	// With the default of a second, two lost packets would use up the wait for WebRTC.
	settings.SetDTLSRetransmissionInterval(200 * time.Millisecond)
	p.settings = settings
	p.stream = sync.OnceValue(func() *streamPort { return newStreamPort(int(p.address.Port()), quiet.NewLogger("mux")) })
	return p, nil
}

// Address is where the socket is bound.
func (p *Port) Address() netip.AddrPort { return plainAddress(p.address) }

// Close ends the socket. Close the links on it first, or their last messages are lost.
func (p *Port) Close() error { return errors.Join(p.mux.Close(), p.stream().mux.Close()) }

// callSocket is the socket as pion sees it. Its one reader serves the links on its way, and returns only
// with a packet that is none of theirs. So neither kind of packet changes goroutine to be sorted.
type callSocket struct {
	*udpSocket
	links *switchboard
}

var _ ice.AddrPortReaderWriter = callSocket{}

func (s callSocket) ReadFromAddrPort(buffer []byte) (int, netip.AddrPort, error) {
	return s.receive(buffer, s.links.connect)
}

func (s callSocket) WriteToAddrPort(packet []byte, to netip.AddrPort) (int, error) {
	return s.WriteToUDPAddrPort(packet, to)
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
