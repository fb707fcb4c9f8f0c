//go:build !linux

package link

import (
	"net"
	"net/netip"
)

// udpSocket is the portable one, whose send may wait for a moment while the kernel's buffer is full.
type udpSocket struct{ *net.UDPConn }

type destination struct{ address netip.AddrPort }

func newUDPSocket(conn *net.UDPConn) (*udpSocket, error) { return &udpSocket{conn}, nil }

func newDestination(address netip.AddrPort) destination { return destination{address} }

// send ignores errors, which are losses like any other.
func (s *udpSocket) send(packet []byte, to *destination) {
	_, _ = s.WriteToUDPAddrPort(packet, to.address)
}

// receive offers packets to claim, and returns in buffer the first that it does not take.
func (s *udpSocket) receive(buffer []byte, claim func([]byte, netip.AddrPort) bool) (int, netip.AddrPort, error) {
	for {
		n, from, err := s.ReadFromUDPAddrPort(buffer)
		if err != nil || !claim(buffer[:n], from) {
			return n, from, err
		}
	}
}
