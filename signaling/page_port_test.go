package signaling

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/baize/baize/internal/net/reach"
)

func TestVoiceTriesThePagesPort(t *testing.T) {
	for name, test := range map[string]struct {
		url     string
		proxied bool
		want    uint16
	}{
		"443, if the link names none":        {"https://table.example.com/", false, 443},
		"the one that the link names":        {"https://table.example.com:8443/", false, 8443},
		"none of a proxy's":                  {"https://table.example.com/", true, 0},
		"none where TLS ended on its way in": {"http://table.example.com/", false, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, test.url, nil)
			if got := pagePort(visitor{Visit: reach.Visit{Host: r.Host}, proxied: test.proxied}.visiting(r)); got != test.want {
				t.Errorf("the port is %d, want %d", got, test.want)
			}
		})
	}
}
