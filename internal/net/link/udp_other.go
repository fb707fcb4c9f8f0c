//go:build !linux

package link

import (
	"net"
	"net/netip"
)

// udpSocket is the portable one, whose send may wait for a moment while the kernel's buffer is full.
type udpSocket struct {
	*net.UDPConn
	// packet holds the largest there is. On Windows one that does not fit is an error, which would end the port.
	packet [1 << 16]byte
}

type destination struct{ address netip.AddrPort }

func newUDPSocket(conn *net.UDPConn) (*udpSocket, error) { return &udpSocket{UDPConn: conn}, nil }

func newDestination(address netip.AddrPort) destination { return destination{address} }

// send ignores errors, which are losses like any other.
func (s *udpSocket) send(packet []byte, to *destination) {
	_, _ = s.WriteToUDPAddrPort(packet, to.address)
}

// receive offers packets to claim, and returns in buffer the first that it does not take.
func (s *udpSocket) receive(buffer []byte, claim func([]byte, netip.AddrPort) bool) (int, netip.AddrPort, error) {
	for {
		n, from, err := s.ReadFromUDPAddrPort(s.packet[:])
		if err != nil {
			return 0, from, err
		}
		if !claim(s.packet[:n], from) {
			return copy(buffer, s.packet[:n]), from, nil
		}
	}
}
