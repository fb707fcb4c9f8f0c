package download

import (
	"errors"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"syscall"
	"time"
)

var errNotPublic = errors.New("it leads to this machine or a private network, and a save may name only the public internet")

var (
	// Of IPv6, only this much is given out for the internet.
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	// An address of these has an IPv4 address inside it, to which a gateway passes the connection on.
	nat64, sixToFour = netip.MustParsePrefix("64:ff9b::/96"), netip.MustParsePrefix("2002::/16")
	// reserved are the ranges that are not the internet, and that package netip has no word for.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"), // carriers' and VPNs' own networks
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // Teredo tunnels
	}
)

func onlyPublic(to netip.AddrPort) error {
	address := to.Addr().Unmap().WithZone("")
	switch raw := address.As16(); {
	case nat64.Contains(address):
		address = netip.AddrFrom4([4]byte(raw[12:]))
	case sixToFour.Contains(address):
		address = netip.AddrFrom4([4]byte(raw[2:6]))
	}
	if !address.IsGlobalUnicast() || address.IsPrivate() || (address.Is6() && !globalIPv6.Contains(address)) ||
		slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(address) }) {
		return errNotPublic
	}
	return nil
}

// client checks each address just before it is dialled, so neither a redirect nor a name that
// resolves anew gets past. It uses no proxy, which would dial unchecked.
func (d Downloader) client() *http.Client {
	allow := d.allow
	if allow == nil {
		allow = onlyPublic
	}
	dialer := net.Dialer{Timeout: 30 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		to, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return allow(to)
	}}
	return &http.Client{Transport: &http.Transport{DialContext: dialer.DialContext, ForceAttemptHTTP2: true}}
}
