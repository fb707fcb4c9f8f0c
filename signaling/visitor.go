package signaling

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/net/reach"
)

// visitor is who sent a request and how they came, as far as a trusted proxy vouches for it.
type visitor struct {
	reach.Visit
	secure  bool
	proxied bool
	// forwarded says that another node of the cluster vouches for the rest.
	forwarded bool
}

type visitorKey struct{}

func visitorOf(r *http.Request) visitor {
	v, _ := r.Context().Value(visitorKey{}).(visitor)
	return v
}

// visiting returns the request as the visitor's, who is charged for what it stores.
func (v visitor) visiting(r *http.Request) *http.Request {
	return r.WithContext(context.WithValue(host.FromAddress(r.Context(), v.Client), visitorKey{}, v))
}

// origin is this server as the visitor's browser names it.
func (v visitor) origin() string {
	if v.secure {
		return "https://" + v.Host
	}
	return "http://" + v.Host
}

func (s *Server) identify(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if visitorOf(r).forwarded {
			next.ServeHTTP(w, r)
			return
		}
		v := visitor{Visit: reach.Visit{Host: r.Host, Client: reach.Plain(r.RemoteAddr)}, secure: r.TLS != nil}
		if local, ok := r.Context().Value(http.LocalAddrContextKey).(net.Addr); ok {
			v.Local = reach.Plain(local.String())
			if v.Host == "" {
				v.Host = local.String()
			}
		}
		v.proxied = r.Header.Get("X-Forwarded-For") != ""
		if reach.Within(s.options.TrustedProxies, v.Client) {
			v.readProxyHeaders(r.Header, s.options.TrustedProxies)
		} else if v.proxied && reach.Nearby(v.Client) {
			s.proxyHint.Do(func() {
				s.options.Log.Warn().Stringer("address", v.Client).Msg(
					"A proxy that is not trusted forwards requests, so its clients share one rate limit. Name it in --trusted-proxy")
			})
		}
		// A page knows its own scheme even where the proxy that ended its TLS is not trusted.
		v.secure = v.secure || strings.EqualFold(r.Header.Get("Origin"), "https://"+v.Host)
		next.ServeHTTP(w, v.visiting(r))
	})
}

// readProxyHeaders reads the headers of a trusted proxy.
func (v *visitor) readProxyHeaders(header http.Header, trusted []netip.Prefix) {
	// Each proxy appends whom it heard from. Left of the first stranger, anything may be forged.
	for _, hop := range slices.Backward(listed(header, "X-Forwarded-For")) {
		name, _ := reach.Split(hop, 0)
		address, err := netip.ParseAddr(name)
		if err != nil {
			break
		}
		v.Client = address.Unmap().WithZone("")
		if !reach.Within(trusted, v.Client) {
			break
		}
	}
	if hosts := listed(header, "X-Forwarded-Host"); len(hosts) > 0 && !strings.ContainsAny(hosts[0], `/\@?# `) {
		v.Host = hosts[0]
	}
	if schemes := listed(header, "X-Forwarded-Proto"); len(schemes) > 0 {
		v.secure = schemes[0] == "https" || schemes[0] == "wss"
	}
}

// listed returns the items of a comma-separated header, over all of its lines.
func listed(header http.Header, name string) (items []string) {
	for _, line := range header.Values(name) {
		for item := range strings.SplitSeq(line, ",") {
			item = strings.TrimSpace(item)
			if item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}
