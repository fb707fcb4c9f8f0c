package download

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
)

// This test dials nothing.
func TestOnlyThePublicInternetIsAllowed(t *testing.T) {
	for _, c := range []struct {
		name, addresses string
		want            error
	}{
		{"public addresses", "203.0.113.7 172.32.0.1 2001:db8::1 ::ffff:203.0.113.7 64:ff9b::cb00:7107", nil},
		{"this machine", "127.0.0.1 127.8.9.1 ::1 0.0.0.0 0.1.2.3 ::", errNotPublic},
		{"private networks", "10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 198.18.0.1 fd00::1 fec0::1", errNotPublic},
		{"the local link", "169.254.1.1 fe80::1 fe80::1%eth0", errNotPublic},
		{"many machines at once", "224.0.0.1 255.255.255.255 ff02::1", errNotPublic},
		{"private IPv4 inside IPv6", "::ffff:127.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:c0a8:101:: 2001::1", errNotPublic},
	} {
		t.Run(c.name, func(t *testing.T) {
			for address := range strings.FieldsSeq(c.addresses) {
				if err := onlyPublic(netip.AddrPortFrom(netip.MustParseAddr(address), 80)); !errors.Is(err, c.want) {
					t.Errorf("%s: got %v, want %v", address, err, c.want)
				}
			}
		})
	}
}

// only stands a test's own server in for the internet.
func only(server *httptest.Server) func(netip.AddrPort) error {
	return func(to netip.AddrPort) error {
		if to.String() == server.Listener.Addr().String() {
			return nil
		}
		return errNotPublic
	}
}

func TestAPrivateServerIsNeverAsked(t *testing.T) {
	var asked atomic.Int32
	private := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Add(1) }))
	defer private.Close()
	public := httptest.NewServer(http.RedirectHandler(private.URL, http.StatusFound))
	defer public.Close()
	for _, c := range []struct {
		name, url string
		allow     func(netip.AddrPort) error
	}{
		{"by its address", private.URL, nil},
		{"by a name", strings.Replace(private.URL, "127.0.0.1", "localhost", 1), nil},
		{"by a redirect", public.URL, only(public)},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got error
			Downloader{FileBytes: 9, TotalBytes: 9, Progress: io.Discard, allow: c.allow}.All(t.Context(), []string{c.url}, func(_ string, _ []byte, err error) { got = err })
			if !errors.Is(got, errNotPublic) || asked.Load() > 0 {
				t.Errorf("got %v after %d requests", got, asked.Load())
			}
		})
	}
}
