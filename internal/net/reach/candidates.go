package reach

import (
	"context"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// lookupTime leaves most of a client's wait for WebRTC to WebRTC.
	lookupTime = time.Second
	// maxAddresses bounds a client's checks, which it makes one after another.
	maxAddresses = 6
)

// Visit is how a client came to the HTTP server.
type Visit struct {
	// Host is the name or address that it used, with or without a port.
	Host string
	// Client is its address, and Local our end of the TCP connection.
	Client, Local netip.Addr
}

// Finder gives the addresses of the UDP socket as each client sees it, from behind any NAT.
type Finder struct {
	// Bound is the socket's own address.
	Bound netip.AddrPort
	// Public are names or addresses, with or without a port, that come before anything guessed.
	Public []string

	// Tests stand in for DNS and for the machine's interfaces.
	lookup     func(ctx context.Context, network, name string) ([]netip.Addr, error)
	interfaces func() []netip.Addr
}

// NewFinder returns a Finder for this machine.
func NewFinder(bound netip.AddrPort, public []string) *Finder {
	return &Finder{Bound: bound, Public: public, lookup: net.DefaultResolver.LookupNetIP, interfaces: Interfaces}
}

// Candidates returns where the client should send its packets, the likeliest first.
func (f *Finder) Candidates(ctx context.Context, visit Visit) []netip.AddrPort {
	ctx, cancel := context.WithTimeout(ctx, lookupTime)
	defer cancel()
	var found []netip.AddrPort
	add := func(port uint16, addresses ...netip.Addr) {
		for _, address := range addresses {
			candidate := netip.AddrPortFrom(address.Unmap(), port)
			if address.IsValid() && !address.IsUnspecified() && len(found) < maxAddresses && !slices.Contains(found, candidate) {
				found = append(found, candidate)
			}
		}
	}
	for _, public := range f.Public {
		name, port := Split(public, f.Bound.Port())
		add(port, f.resolve(ctx, name)...)
	}
	near := Nearby(visit.Client)
	if len(found) > 0 && !near {
		return found
	}

	name, port := Split(visit.Host, f.Bound.Port())
	used := f.resolve(ctx, name)
	if _, err := netip.ParseAddr(name); err != nil && !near {
		// A stranger chooses the name, and must not learn what it means on the private network.
		used = slices.DeleteFunc(used, Nearby)
	}
	add(f.Bound.Port(), used...)
	// A container or a router may publish both ports under another number.
	add(port, used...)
	if near && !visit.Local.IsLoopback() || !Nearby(visit.Local) {
		add(f.Bound.Port(), visit.Local)
	}
	// Firefox sends nothing to loopback, and behind a proxy the name may mean nothing here.
	if !slices.ContainsFunc(found, func(c netip.AddrPort) bool { return !c.Addr().IsLoopback() }) {
		own := []netip.Addr{f.Bound.Addr()}
		if f.Bound.Addr().IsUnspecified() {
			own = f.interfaces()
		}
		add(f.Bound.Port(), slices.DeleteFunc(own, func(a netip.Addr) bool { return !near && Nearby(a) })...)
	}
	return found
}

func (f *Finder) resolve(ctx context.Context, name string) []netip.Addr {
	if address, err := netip.ParseAddr(name); err == nil {
		return []netip.Addr{address.WithZone("")}
	}
	name = strings.ToLower(strings.TrimSuffix(name, "."))
	switch {
	case name == "localhost" || strings.HasSuffix(name, ".localhost"):
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	case name == "" || strings.HasSuffix(name, ".local"): // only mDNS knows these
		return nil
	}
	addresses, _ := f.lookup(ctx, "ip", name)
	for n, address := range addresses {
		addresses[n] = address.Unmap()
	}
	// IPv4 first: containers often publish a port on that alone.
	slices.SortStableFunc(addresses, func(a, b netip.Addr) int { return a.BitLen() - b.BitLen() })
	return addresses
}

// Split parts a name or an address from its port, which is fallback if there is none.
func Split(hostPort string, fallback uint16) (name string, port uint16) {
	if _, err := netip.ParseAddr(hostPort); err == nil {
		return hostPort, fallback
	}
	parts := url.URL{Host: hostPort}
	if number, err := strconv.ParseUint(parts.Port(), 10, 16); err == nil && number > 0 {
		fallback = uint16(number)
	}
	return parts.Hostname(), fallback
}

// Origin writes a scheme, a name or address, and a port as a browser does.
func Origin(scheme, name string, port uint16) string {
	origin := scheme + "://" + net.JoinHostPort(name, strconv.Itoa(int(port)))
	if scheme == "https" {
		return strings.TrimSuffix(origin, ":443")
	}
	return strings.TrimSuffix(origin, ":80")
}
