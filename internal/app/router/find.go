// Package router asks a home router to forward a port, by NAT-PMP or UPnP, and says why when it will not.
package router

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"net"
	"net/netip"
	"time"

	"github.com/libp2p/go-netroute"

	"github.com/baize/baize/internal/net/reach"
)

// answerTime is how long a router has for each question.
const answerTime = 2 * time.Second

// gateway is one way of talking to the router. A protocol is "TCP" or "UDP".
type gateway interface {
	fmt.Stringer
	outside(ctx context.Context) (netip.Addr, error)
	// forward returns how long the port stays open. After errUnanswered, the router may yet open it.
	forward(ctx context.Context, protocol string, port uint16) (time.Duration, error)
	release(ctx context.Context, protocol string, port uint16) error
	// retract releases a port after errUnanswered, unless the router forwards it for someone else.
	retract(ctx context.Context, protocol string, port uint16) error
}

// ErrNoNeed says that the machine is not behind a router.
var ErrNoNeed = errors.New("this machine has a public address, so there is no router to ask")

// route reads the routing table, and sends nothing.
func route(bound netip.Addr) (router, local netip.Addr, err error) {
	if bound.IsLoopback() || bound.Is6() && !bound.IsUnspecified() {
		return router, local, fmt.Errorf("a router cannot forward to %s: write --listen with no address before the port, such as :8080", bound)
	}
	table, err := netroute.New()
	if err != nil {
		return router, local, fmt.Errorf("this machine's routes cannot be read: %w", err)
	}
	// An address that is kept for examples has no route but the default one.
	_, via, from, err := table.Route(net.IPv4(198, 51, 100, 1))
	router, _ = netip.AddrFromSlice(via.To4())
	local, _ = netip.AddrFromSlice(from.To4())
	if !bound.IsUnspecified() {
		local = bound
	}
	switch {
	case local.IsValid() && !reach.Nearby(local):
		return router, local, ErrNoNeed
	case err != nil || !router.IsValid() || !local.IsValid():
		return router, local, errors.New("this machine knows no router by IPv4: check its network, and switch off any VPN")
	}
	return router, local, nil
}

// discover yields the ways to the router at the default route. It looks for each only once it is wanted.
func discover(ctx context.Context, bound netip.Addr) (router netip.Addr, _ iter.Seq[gateway], _ error) {
	router, local, err := route(bound)
	return router, func(yield func(gateway) bool) {
		if !yield(newPMP(router, local)) {
			return
		}
		for _, g := range searchUPnP(ctx, router, local) {
			if !yield(g) {
				return
			}
		}
	}, err
}

// firstThat calls use for each gateway that is on the internet, until one call succeeds.
func firstThat(ctx context.Context, router netip.Addr, gateways iter.Seq[gateway], use func(gateway, netip.Addr) error) error {
	advice := "switch one of them on in its settings, or forward the port there yourself"
	if reach.InContainer() {
		advice += ". A container reaches the router only on the host's network"
	}
	failure := fmt.Errorf("the router at %s answers neither NAT-PMP nor UPnP: %s", router, advice)
	for g := range gateways {
		outside, err := g.outside(ctx)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
		case !outside.IsGlobalUnicast():
			failure = fmt.Errorf("the router at %s gives no public address: it is offline, or behind another router or your provider's", router)
		case outside.IsPrivate():
			return fmt.Errorf("the router at %s is behind another, since its own address is %s: forward the port on both yourself, or make one a bridge", router, outside)
		case reach.Nearby(outside):
			return fmt.Errorf("your provider shares one address among its customers, since the router's is %s, so no port can be opened: "+
				"ask for a public IPv4 address, or use a VPN, a tunnel or a rented server", outside)
		default:
			if failure = use(g, outside); failure == nil {
				return nil
			}
		}
	}
	return failure
}

// Probe returns the router's public address, for a server that is bound to an address. It opens nothing.
func Probe(ctx context.Context, bound netip.Addr) (public netip.Addr, err error) {
	router, gateways, err := discover(ctx, bound)
	if err == nil {
		err = firstThat(ctx, router, gateways, func(_ gateway, outside netip.Addr) error {
			public = outside
			return nil
		})
	}
	return public, err
}
