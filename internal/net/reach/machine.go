// Package reach works out the addresses by which a client can reach this server.
package reach

import (
	"net"
	"net/netip"
	"os"
	"slices"
	"strings"
)

var (
	// sharedSpace is used by carriers' NAT and by mesh VPNs (RFC 6598).
	sharedSpace = netip.MustParsePrefix("100.64.0.0/10")
	// containerSpaces are Docker's and Podman's default networks, which no other machine can reach.
	containerSpaces = []netip.Prefix{netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("10.88.0.0/15")}
)

// Nearby reports whether an address is on this machine or a private network.
func Nearby(address netip.Addr) bool {
	return address.IsLoopback() || address.IsPrivate() || address.IsLinkLocalUnicast() || sharedSpace.Contains(address)
}

// NearbyName is Nearby for an address, or for a name that only a private network can resolve.
func NearbyName(name string) bool {
	if address, err := netip.ParseAddr(name); err == nil {
		return Nearby(address.Unmap())
	}
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	return !strings.Contains(name, ".") || slices.ContainsFunc([]string{".localhost", ".local", ".lan", ".internal", ".home.arpa"}, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
}

// Within reports whether any of the networks holds the address.
func Within(networks []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Plain parses host:port, as net.Conn and http.Request give it, to an address that can be compared.
func Plain(hostPort string) netip.Addr {
	parsed, _ := netip.ParseAddrPort(hostPort)
	return parsed.Addr().Unmap().WithZone("")
}

// Interfaces returns this machine's addresses but for loopback and link-local ones, IPv4 first.
func Interfaces() (addresses []netip.Addr) {
	interfaces, _ := net.Interfaces()
	for _, each := range interfaces {
		if each.Flags&net.FlagRunning == 0 || isBridge(each.Name) {
			continue
		}
		assigned, _ := each.Addrs()
		for _, a := range assigned {
			if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
				addresses = append(addresses, prefix.Addr())
			}
		}
	}
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addresses
}

// isBridge spots the interfaces that lead only to this machine's containers and virtual machines.
func isBridge(name string) bool {
	return slices.ContainsFunc([]string{"docker", "podman", "br-", "virbr", "cni"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

// Shareable returns the addresses worth giving to a friend, for a server that is bound to bound.
func Shareable(bound netip.Addr) []netip.Addr {
	if bound.IsLoopback() {
		return nil
	}
	if !bound.IsUnspecified() {
		return []netip.Addr{bound}
	}
	contained := InContainer()
	return slices.DeleteFunc(Interfaces(), func(a netip.Addr) bool {
		return a.Is6() || contained && Within(containerSpaces, a)
	})
}

// InContainer reports whether Docker or Podman runs this process.
func InContainer() bool {
	return slices.ContainsFunc([]string{"/.dockerenv", "/run/.containerenv"}, func(mark string) bool {
		_, err := os.Stat(mark)
		return err == nil
	})
}
