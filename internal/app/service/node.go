package service

import (
	"fmt"
	"net"
	"net/netip"
	"strconv"

	"github.com/baize/baize/internal/net/reach"
)

// listenForNodes opens the cluster's port, and returns the address that other nodes should dial.
func (s *sockets) listenForNodes(address, advertised string) (_ string, err error) {
	s.nodes, err = net.Listen("tcp", address)
	if err != nil {
		return "", fmt.Errorf("%w; choose another address with --cluster-listen", err)
	}
	bound := s.nodes.Addr().(*net.TCPAddr).AddrPort()
	if advertised != "" {
		name, port := reach.Split(advertised, bound.Port())
		return net.JoinHostPort(name, strconv.Itoa(int(port))), nil
	}
	own := bound.Addr().Unmap()
	if own.IsUnspecified() {
		own = ownAddress(reach.Interfaces())
	}
	return netip.AddrPortFrom(own, bound.Port()).String(), nil
}

// ownAddress prefers a private network, since what nodes send each other is not encrypted.
func ownAddress(addresses []netip.Addr) netip.Addr {
	for _, address := range addresses {
		if reach.Nearby(address) {
			return address
		}
	}
	return append(addresses, netip.AddrFrom4([4]byte{127, 0, 0, 1}))[0]
}
