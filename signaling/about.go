package signaling

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"

	"github.com/baize/baize/internal/net/reach"
	"github.com/baize/baize/room/catalog"
)

const healthPath = "/healthz"

// routeAbout adds what the server says of itself and of what is built into it.
func (s *Server) routeAbout() {
	s.router.Get(healthPath, s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if err := s.options.Host.Health(r.Context()); err != nil {
			return writeJSON(w, statusOf(err), map[string]any{"ok": false, "error": err.Error()})
		}
		return writeJSON(w, http.StatusOK, map[string]bool{"ok": true})
	}))
	s.router.Get("/api/server", s.handle(func(w http.ResponseWriter, r *http.Request) error {
		return writeJSON(w, http.StatusOK, map[string]any{
			"version":  s.options.Version,
			"needsKey": s.options.CreateKey != "",
			"origins":  s.otherOrigins(visitorOf(r)),
		})
	}))
	s.router.Get("/api/games", s.constant(catalog.Games()))
	s.router.Get("/api/catalog", s.constant(catalog.Prefabs()))
}

// constant serves a value that changes only with the binary.
func (s *Server) constant(value any) http.HandlerFunc {
	load := sync.OnceValues(func() (*file, error) {
		body, err := json.Marshal(value)
		return newFile(body, "application/json", revalidate), err
	})
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		f, err := load()
		if err == nil {
			f.serve(w, r)
		}
		return err
	})
}

// otherOrigins tells a stranger nothing of the private network.
func (s *Server) otherOrigins(v visitor) []string {
	near := reach.Nearby(v.Client) && (!v.proxied || len(s.options.TrustedProxies) > 0)
	origins := slices.DeleteFunc(append([]string{}, s.options.Origins...), func(origin string) bool {
		parsed, err := url.Parse(origin)
		if err != nil || origin == v.origin() {
			return true
		}
		address, err := netip.ParseAddr(parsed.Hostname())
		return err == nil && reach.Nearby(address) && !near
	})
	// From inside a container, the address that the visitor used is the only one known to work.
	name, port := reach.Split(v.Host, 80)
	address, _ := netip.ParseAddr(name)
	twin := reach.Origin("https", name, port)
	if s.options.SpeaksTLS && !v.secure && !v.proxied && name != "localhost" && !address.IsLoopback() && !slices.Contains(origins, twin) {
		origins = append(origins, twin)
	}
	return origins
}
