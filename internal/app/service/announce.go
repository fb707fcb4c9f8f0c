package service

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/baize/baize/internal/app/router"
	"github.com/baize/baize/internal/net/reach"
)

// way is one address by which people reach the server.
type way struct {
	label        string
	scheme, name string
	port         uint16
}

func (w way) origin() string { return reach.Origin(w.scheme, w.name, w.port) }

// ways lists the way from this computer first, then those to pass on, the best first.
type ways []way

func waysIn(bound netip.AddrPort, options Options) ways {
	port, here := bound.Port(), bound.Addr().String()
	if bound.Addr().IsUnspecified() {
		here = "localhost"
	}
	all := ways{{"On this computer", "http", here, port}}
	if options.TLS.Domain != "" {
		all = append(all, way{"On the internet", "https", strings.ToLower(options.TLS.Domain), 443})
	}
	// Behind a proxy, only the proxy knows the way.
	if len(options.Signaling.TrustedProxies) > 0 {
		return all
	}
	// A link is a secret, so it crosses the internet only over HTTPS.
	offer := func(label, name string, port uint16) {
		if !reach.NearbyName(name) {
			all = append(all, way{"On the internet", "https", name, port})
			return
		}
		all = append(all, way{label, "http", name, port}, way{"  with a VR headset", "https", name, port})
	}
	if options.TLS.Domain == "" {
		for _, public := range options.Signaling.PublicAddresses {
			name, port := reach.Split(public, port)
			offer("At the public address", name, port)
		}
	}
	for _, address := range reach.Shareable(bound.Addr()) {
		offer("On your network", address.String(), port)
	}
	return all
}

// through adds the way by a router that forwards the port, unless the operator has named a better one.
func (all ways) through(public netip.Addr, options Options) ways {
	if !public.IsValid() || options.TLS.Domain != "" || len(options.Signaling.TrustedProxies)+len(options.Signaling.PublicAddresses) > 0 {
		return all
	}
	return slices.Concat(all[:1], ways{{"On the internet", "https", public.String(), all[0].port}}, all[1:])
}

func (all ways) origins() (origins []string) {
	for _, w := range all[1:] {
		origins = append(origins, w.origin())
	}
	return origins
}

func (all ways) names() (names []string) {
	for _, w := range all[1:] {
		names = append(names, w.name)
	}
	return slices.Compact(names)
}

func announce(options Options, all ways, s *sockets, forwarding router.State) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	port := s.bound.Port()
	fmt.Fprintf(table, "Baize %s is ready.\n\n", options.Signaling.Version)
	path := options.Signaling.BasePath
	if path != "" {
		path += "/"
	}
	for _, w := range all {
		fmt.Fprintf(table, "  %s\t%s%s\n", w.label, w.origin(), path)
	}
	if len(all) == 1 && s.bound.Addr().IsUnspecified() && len(options.Signaling.TrustedProxies) == 0 {
		fmt.Fprintf(table, "  From elsewhere\tthis machine's address and port %d, with https for a VR headset\n", port)
	}
	if options.Signaling.AdminKey != "" {
		fmt.Fprintf(table, "  Admin\t%s%s/admin\n", all[0].origin(), options.Signaling.BasePath)
	}
	if s.metrics != nil {
		fmt.Fprintf(table, "  Metrics\thttp://%s/metrics\n", s.metrics.Addr())
	}
	_ = table.Flush()
	text.WriteString("\n")
	if !s.bound.Addr().IsLoopback() {
		if forwarding.Public.IsValid() && forwarding.Problem == nil {
			fmt.Fprintf(&text, "The router forwards port %d, for both TCP and UDP, until Baize stops.\n", port)
		} else {
			fmt.Fprintf(&text, "Friends need port %d open, for both TCP and UDP.\n", port)
		}
		if options.TLS.CertFile == "" && options.TLS.Domain == "" {
			text.WriteString("The https certificate is self-signed, so each browser asks once whether to go on.\n")
		}
	}
	fmt.Fprintf(&text, "Rooms are kept in %s.\n", options.Host.DataDir)
	_, _ = fmt.Fprint(options.Out, text.String())
}
