package service

import (
	"fmt"
	"net"
	"net/netip"
	"sync"

	"github.com/baize/baize/internal/net/quota"
	"github.com/baize/baize/internal/net/reach"
	"github.com/baize/baize/signaling"
)

const (
	// portTries is how many free TCP ports are tried for one whose UDP twin is free too.
	portTries = 20
	// tcpPerPeer allows for the connections that a browser keeps open beside its socket.
	tcpPerPeer = 4
	// spareTCP lets the page load, and the refusal be read, however low the limits are.
	spareTCP = 32
)

// sockets are all that the server listens on.
type sockets struct {
	bound   netip.AddrPort
	tcp     net.Listener
	udp     *net.UDPConn
	metrics net.Listener // nil unless asked for
	nodes   net.Listener // nil outside a cluster
}

func listen(address, metricsAddress string) (*sockets, error) {
	wanted, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("--listen takes an address like :8080 or 192.168.1.5:8080: %w", err)
	}
	s := &sockets{}
	for try := 1; s.udp == nil; try++ {
		tcp, err := net.ListenTCP("tcp", wanted)
		if err != nil {
			return nil, fmt.Errorf("%w; choose another address with --listen", err)
		}
		bound := tcp.Addr().(*net.TCPAddr).AddrPort()
		s.tcp, s.bound = tcp, netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())
		s.udp, err = net.ListenUDP("udp", net.UDPAddrFromAddrPort(s.bound))
		if err != nil {
			_ = tcp.Close()
			if wanted.Port != 0 || try == portTries {
				return nil, fmt.Errorf("%w; choose another address with --listen", err)
			}
		}
	}
	if metricsAddress != "" {
		s.metrics, err = net.Listen("tcp", LoopbackByDefault(metricsAddress))
		if err != nil {
			s.close()
			return nil, fmt.Errorf("%w; choose another address with --metrics-listen", err)
		}
	}
	return s, nil
}

// LoopbackByDefault keeps ":9090" private. To open it to others, the operator names 0.0.0.0.
func LoopbackByDefault(address string) string {
	if name, port, err := net.SplitHostPort(address); err == nil && name == "" {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return address
}

func (s *sockets) close() {
	_ = s.tcp.Close()
	_ = s.udp.Close()
	for _, private := range []net.Listener{s.metrics, s.nodes} {
		if private != nil {
			_ = private.Close()
		}
	}
}

// limitedListener hangs up on connections beyond its slots, before they cost a goroutine.
type limitedListener struct {
	net.Listener
	slots   *quota.Slots
	proxies []netip.Prefix
}

func limitConnections(inner net.Listener, web signaling.Options) net.Listener {
	scaled := func(peers int) int {
		if peers == 0 {
			return 0
		}
		return peers*tcpPerPeer + spareTCP
	}
	slots := &quota.Slots{Total: scaled(web.Limits.Connections), Share: scaled(web.Limits.ConnectionsPerAddress)}
	return &limitedListener{Listener: inner, slots: slots, proxies: web.TrustedProxies}
}

func (l *limitedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		address := reach.Plain(conn.RemoteAddr().String())
		if reach.Within(l.proxies, address) {
			address = netip.Addr{}
		}
		if l.slots.Take(address) == quota.Granted {
			return &countedConn{Conn: conn, release: sync.OnceFunc(func() { l.slots.Release(address) })}, nil
		}
		_ = conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
