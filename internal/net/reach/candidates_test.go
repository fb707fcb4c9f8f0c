package reach

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
)

func TestCandidates(t *testing.T) {
	const stranger, neighbour, container = "198.51.100.9", "192.168.1.9", "172.17.0.2"
	ip := netip.MustParseAddr
	names := map[string][]netip.Addr{
		"table.example": {ip("2001:db8::1"), ip("::ffff:203.0.113.1")},
		"db.example":    {ip("10.0.0.5")},
	}
	for name, test := range map[string]struct{ bound, public, host, client, local, want string }{
		"a stranger gets the address that they used, not the container's": {
			host: "203.0.113.1:8080", client: stranger, local: container, want: "203.0.113.1:8080"},
		"a LAN player gets the LAN address first": {
			host: "192.168.1.5:8080", client: neighbour, local: container, want: "192.168.1.5:8080 172.17.0.2:8080"},
		"a name is resolved, IPv4 first": {
			host: "table.example", client: stranger, local: "127.0.0.1", want: "203.0.113.1:8080 [2001:db8::1]:8080"},
		"a port published under another number is tried too": {
			host: "203.0.113.1:9000", client: stranger, local: container, want: "203.0.113.1:8080 203.0.113.1:9000"},
		"an IPv6 literal": {
			host: "[2001:db8::1]:8080", client: "2001:db8::9", local: "2001:db8::1", want: "[2001:db8::1]:8080"},
		"localhost also gets an interface, for Firefox": {
			host: "localhost:8080", client: "::1", local: "::1", want: "127.0.0.1:8080 192.168.1.5:8080"},
		"a server bound to loopback names nothing else": {
			bound: "127.0.0.1", host: "127.0.0.1:8080", client: "127.0.0.1", local: "127.0.0.1", want: "127.0.0.1:8080"},
		"a name that only mDNS knows": {
			host: "den.local:8080", client: neighbour, local: "192.168.1.5", want: "192.168.1.5:8080"},
		"the setting wins": {
			public: "203.0.113.7:9", host: "table.example", client: stranger, local: container, want: "203.0.113.7:9"},
		"the setting leaves the LAN working": {
			public: "203.0.113.7", host: "192.168.1.5:8080", client: neighbour, local: "192.168.1.5", want: "203.0.113.7:8080 192.168.1.5:8080"},
		"a stranger learns no private address": {
			host: "db.example", client: stranger, local: container, want: ""},
	} {
		t.Run(name, func(t *testing.T) {
			f := NewFinder(netip.AddrPortFrom(ip(cmp.Or(test.bound, "::")), 8080), strings.Fields(test.public))
			f.interfaces = func() []netip.Addr { return []netip.Addr{ip("192.168.1.5")} }
			f.lookup = func(_ context.Context, _, name string) ([]netip.Addr, error) {
				if names[name] == nil {
					t.Errorf("looked up %q", name)
				}
				return slices.Clone(names[name]), nil
			}
			got := f.Candidates(t.Context(), Visit{Host: test.host, Client: ip(test.client), Local: ip(test.local)})
			if fmt.Sprint(got) != "["+test.want+"]" {
				t.Errorf("got %v, want [%s]", got, test.want)
			}
		})
	}
}

func TestOriginLeavesOutADefaultPort(t *testing.T) {
	for want, got := range map[string]string{
		"http://a.example":          Origin("http", "a.example", 80),
		"https://a.example":         Origin("https", "a.example", 443),
		"https://a.example:80":      Origin("https", "a.example", 80),
		"http://[2001:db8::1]:8080": Origin("http", "2001:db8::1", 8080),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
