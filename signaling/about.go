package signaling

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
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
			"version":     s.options.Version,
			"uploadBytes": s.options.Limits.UploadBytes,
			"needsKey":    s.options.CreateKey != "",
			"hasAdmin":    s.options.AdminKey != "",
			"origins":     s.otherOrigins(visitorOf(r)),
			"invite":      invitations(visitorOf(r).origin(), s.otherOrigins(visitorOf(r))),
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
	origins := []string{}
	if s.options.Origins != nil {
		origins = append(origins, s.options.Origins()...)
	}
	origins = slices.DeleteFunc(origins, func(origin string) bool {
		parsed, err := url.Parse(origin)
		if err != nil || origin == v.origin() {
			return true
		}
		address, err := netip.ParseAddr(parsed.Hostname())
		return err == nil && reach.Nearby(address) && !near
	})
	// From inside a container, the address that the visitor used is the only one known to work.
	name, port := reach.Split(v.Host, 80)
	twin := reach.Origin("https", name, port)
	if s.options.SpeaksTLS && !v.secure && !v.proxied && !isLoopback(name) && !slices.Contains(origins, twin) {
		origins = append(origins, twin)
	}
	return origins
}

// invitations returns the origins that a visitor may pass on, the best first.
func invitations(own string, others []string) []string {
	parse := func(origin string) url.URL {
		if parsed, err := url.Parse(origin); err == nil {
			return *parsed
		}
		return url.URL{}
	}
	here := parse(own)
	// A link to localhost is of no use to a friend.
	if isLoopback(here.Hostname()) {
		return append(slices.DeleteFunc(others, func(origin string) bool {
			other := parse(origin)
			return isLoopback(other.Hostname())
		}), own)
	}
	twins := slices.DeleteFunc(slices.Clone(others), func(origin string) bool {
		other := parse(origin)
		return other.Scheme != "https" || !strings.EqualFold(other.Hostname(), here.Hostname())
	})
	// A link is a secret, so it should cross the internet over HTTPS.
	if here.Scheme == "http" && len(twins) > 0 && !reach.NearbyName(here.Hostname()) {
		return []string{twins[0], own}
	}
	return append([]string{own}, twins...)
}

func isLoopback(name string) bool {
	address, _ := netip.ParseAddr(name)
	return address.IsLoopback() || name == "localhost" || strings.HasSuffix(name, ".localhost")
}
