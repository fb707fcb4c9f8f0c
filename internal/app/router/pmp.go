package router

import (
	"context"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
)

// pmp speaks NAT-PMP (RFC 6886). Its calls end with answerTime, and not with their contexts.
type pmp struct{ client *natpmp.Client }

func newPMP(router, local netip.Addr) pmp {
	return pmp{natpmp.NewClientWithLocalAndTimeout(router.AsSlice(), local.AsSlice(), answerTime)}
}

func (pmp) String() string { return "NAT-PMP" }

func (p pmp) outside(context.Context) (netip.Addr, error) {
	answer, err := p.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(answer.ExternalIPAddress), nil
}

func (p pmp) forward(ctx context.Context, protocol string, port uint16) (time.Duration, error) {
	asked := time.Now()
	answer, err := p.client.AddPortMappingWithDuration(strings.ToLower(protocol), int(port), int(port), lease)
	if err != nil {
		if time.Since(asked) >= answerTime { // the library's errors have no types
			return 0, errUnanswered
		}
		return 0, err
	}
	// A router offers another port in place of one that is taken, but links and UDP need the same one.
	if answer.MappedExternalPort != port {
		_ = p.release(ctx, protocol, port) // otherwise it lapses
		return 0, errTaken
	}
	return time.Duration(answer.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (p pmp) release(_ context.Context, protocol string, port uint16) error {
	_, err := p.client.AddPortMapping(strings.ToLower(protocol), int(port), 0, 0)
	return err
}

// retract need not look first: by NAT-PMP a machine can release only its own ports.
func (p pmp) retract(ctx context.Context, protocol string, port uint16) error {
	return p.release(ctx, protocol, port)
}
