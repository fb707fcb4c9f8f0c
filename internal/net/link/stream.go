package link

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/transport/v5"
	"github.com/pion/transport/v5/stdnet"
	"github.com/pion/webrtc/v4"
)

const (
	// streamBacklog is the bytes of sound that may wait for a TCP connection. Later packets are dropped.
	streamBacklog = 16 << 10
	// strangerTime is how long a TCP connection may stay without belonging to a call.
	strangerTime = 5 * time.Second
)

// pion matches a TCP connection to a call by its local address. It is shown one of these for each IP
// family, whatever the machine has. They never leave the process.
var standIn4, standIn6 = net.IPv4(192, 0, 2, 0), net.ParseIP("2001:db8::1")

// streamPort carries calls over TCP connections that another listener has accepted.
type streamPort struct {
	mux    *ice.TCPMuxDefault
	conns  chan net.Conn
	closed *onceEvent
	port   int
}

func newStreamPort(port int, log logging.LeveledLogger) *streamPort {
	s := &streamPort{conns: make(chan net.Conn), closed: newOnceEvent(), port: port}
	s.mux = ice.NewTCPMuxDefault(ice.TCPMuxParams{
		Listener: s, Logger: log, ReadBufferSize: 16, WriteBufferSize: streamBacklog,
		FirstStunBindTimeout: strangerTime, AliveDurationForConnFromStun: strangerTime,
	})
	return s
}

// StartsICE reports whether a TCP connection's first byte is that of ICE. It is the high byte of a short
// packet's length, which starts neither TLS nor an HTTP request.
func StartsICE(first byte) bool { return first <= 1 }

// ServeICE takes over a TCP connection that speaks ICE.
func (p *Port) ServeICE(conn net.Conn) {
	s := p.stream()
	local := &net.TCPAddr{IP: standIn6, Port: s.port}
	if remote, ok := conn.RemoteAddr().(*net.TCPAddr); ok && remote.IP.To4() != nil {
		local.IP = standIn4
	}
	select {
	case s.conns <- streamConn{conn, local}:
	case <-s.closed.done:
		_ = conn.Close()
	}
}

// adapt returns the settings for a connection that may also come over TCP.
func (s *streamPort) adapt(settings webrtc.SettingEngine) webrtc.SettingEngine {
	settings.SetNet(standInNet{&stdnet.Net{}})
	settings.SetICETCPMux(s.mux)
	settings.DisableActiveTCP(true)
	settings.SetNetworkTypes([]webrtc.NetworkType{
		webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6, webrtc.NetworkTypeTCP4, webrtc.NetworkTypeTCP6,
	})
	return settings
}

func (s *streamPort) Accept() (net.Conn, error) {
	select {
	case conn := <-s.conns:
		return conn, nil
	case <-s.closed.done:
		return nil, net.ErrClosed
	}
}

func (s *streamPort) Addr() net.Addr { return &net.TCPAddr{Port: s.port} }

func (s *streamPort) Close() error {
	s.closed.set()
	return nil
}

type streamConn struct {
	net.Conn
	local net.Addr
}

func (c streamConn) LocalAddr() net.Addr { return c.local }

type standInNet struct{ *stdnet.Net }

func (standInNet) Interfaces() ([]*transport.Interface, error) {
	only := transport.NewInterface(net.Interface{Index: 1, Name: "port", Flags: net.FlagUp})
	only.AddAddress(&net.IPAddr{IP: standIn4})
	only.AddAddress(&net.IPAddr{IP: standIn6})
	return []*transport.Interface{only}, nil
}
