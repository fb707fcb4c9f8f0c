package service

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"testing"

	"github.com/baize/baize/internal/app/https"
	"github.com/baize/baize/signaling"
)

func TestTheLinksToPassOn(t *testing.T) {
	const lan = "http://192.168.1.5:8080 https://192.168.1.5:8080"
	public := signaling.Options{PublicAddresses: []string{"203.0.113.7:9000"}}
	for name, test := range map[string]struct {
		bound   string
		options Options
		want    string
	}{
		"none on loopback":      {"127.0.0.1:8080", Options{}, ""},
		"the LAN, both ways":    {"192.168.1.5:8080", Options{}, lan},
		"the public one first":  {"192.168.1.5:8080", Options{Signaling: public}, "https://203.0.113.7:9000 " + lan},
		"a domain in its place": {"192.168.1.5:8080", Options{Signaling: public, TLS: https.Options{Domain: "Table.example"}}, "https://table.example " + lan},
		"none behind a proxy":   {"192.168.1.5:8080", Options{Signaling: signaling.Options{TrustedProxies: make([]netip.Prefix, 1)}}, ""},
	} {
		if got := strings.Join(waysIn(netip.MustParseAddrPort(test.bound), test.options).origins(), " "); got != test.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestOneAddressGetsOnlyItsShareOfTCP(t *testing.T) {
	s, err := listen("127.0.0.1:0", "")
	if err != nil || s.udp.LocalAddr().String() != s.tcp.Addr().String() {
		t.Fatalf("%+v, %v", s, err)
	}
	defer s.close()
	limited := limitConnections(s.tcp, signaling.Options{Limits: signaling.Limits{ConnectionsPerAddress: 1}})
	accepted := make(chan net.Conn)
	go func() {
		for conn, err := limited.Accept(); err == nil; conn, err = limited.Accept() {
			accepted <- conn
		}
	}()
	dial := func() net.Conn {
		conn, err := net.Dial("tcp", s.bound.String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}
	var last net.Conn
	for range tcpPerPeer + spareTCP {
		dial()
		last = <-accepted
		defer last.Close()
	}
	if _, err := dial().Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Fatalf("one too many: %v", err)
	}
	_ = last.Close()
	dial()
	_ = (<-accepted).Close()
}
