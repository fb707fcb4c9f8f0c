package doctor

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/netip"
	"time"

	"github.com/baize/baize/internal/app/router"
	"github.com/baize/baize/internal/app/service"
	"github.com/baize/baize/internal/net/reach"
	"github.com/baize/baize/internal/store"
)

const lookupTime = 5 * time.Second

func (c *checkup) ports(ctx context.Context) {
	wanted, err := net.ResolveTCPAddr("tcp", c.Listen)
	if err != nil {
		c.say(problem, "--listen takes an address like :8080 or 192.168.1.5:8080 (%v).", err)
		return
	}
	bound := netip.IPv4Unspecified()
	if wanted.IP != nil {
		bound = wanted.AddrPort().Addr().Unmap()
	}
	switch inUse := store.InUse(c.Host.DataDir); {
	case c.runningServer(ctx, inUse):
	case inUse:
		c.say(problem, "A server is using the data folder, but not at %s. Stop it, or give the doctor its --listen.", c.Listen)
	default:
		c.free("TCP", c.Listen, "--listen")
		c.free("UDP", c.Listen, "--listen")
		if c.MetricsListen != "" {
			c.free("TCP", service.LoopbackByDefault(c.MetricsListen), "--metrics-listen")
		}
		if c.Host.Database != "" {
			c.free("TCP", c.ClusterListen, "--cluster-listen")
		}
	}
	if bound.IsLoopback() {
		c.say(warning, "Only this machine can reach %s, and UDP goes through no proxy. For friends to play, use --listen :%d.", c.Listen, wanted.Port)
	}
	for _, public := range c.Signaling.PublicAddresses {
		name, _ := reach.Split(public, 0)
		c.resolves(ctx, name, "--public-address")
	}
	if c.TLS.Domain != "" {
		c.resolves(ctx, c.TLS.Domain, "--domain")
	}
	if c.OpenPort {
		c.router(ctx, bound)
	} else if shared := reach.Shareable(bound); len(shared) > 0 && reach.Nearby(shared[0]) {
		c.say(fine, "This machine is %s on its network. For friends elsewhere, forward TCP and UDP %d to it on the router, or use --open-port.", shared[0], wanted.Port)
	}
}

// runningServer reports whether Baize answers on the address. It asks only where the port is taken.
func (c *checkup) runningServer(ctx context.Context, hasFolder bool) bool {
	if !hasFolder && c.Host.Database == "" || tryPort("TCP", c.Listen) == nil {
		return false
	}
	switch err := service.Check(ctx, c.Listen); {
	case errors.Is(err, service.ErrUnwell):
		c.say(problem, "Baize is running at %s, but %v", c.Listen, err)
	case err != nil:
		return false
	default:
		c.say(fine, "Baize is running at %s, on TCP and UDP, and can store changes.", c.Listen)
	}
	return true
}

func tryPort(protocol, address string) (err error) {
	var socket io.Closer
	if protocol == "TCP" {
		socket, err = net.Listen("tcp", address)
	} else {
		socket, err = net.ListenPacket("udp", address)
	}
	if err != nil {
		return err
	}
	return socket.Close()
}

func (c *checkup) free(protocol, address, flag string) {
	switch err := tryPort(protocol, address); {
	case err == nil:
		c.say(fine, "%s %s is free.", protocol, address)
	case errors.Is(err, fs.ErrPermission):
		c.say(problem, "This user may not open %s %s. Choose a port over 1023 with %s.", protocol, address, flag)
	default:
		c.say(problem, "%s %s cannot be opened (%v). Stop the program that has it, or choose another with %s. "+
			"If that is your server, give the doctor its --data.", protocol, address, cause(err), flag)
	}
}

func (c *checkup) resolves(ctx context.Context, name, flag string) {
	ctx, cancel := context.WithTimeout(ctx, lookupTime)
	defer cancel()
	switch addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", name); {
	case err != nil:
		c.say(problem, "%s has no address. Correct %s, or give the name a DNS record.", name, flag)
	case reach.Nearby(addresses[0].Unmap()):
		c.say(warning, "%s leads to %s, which only a private network can reach. For the internet it needs your public address.", flag, addresses[0].Unmap())
	default:
		c.say(fine, "%s leads to %s.", flag, addresses[0].Unmap())
	}
}

func (c *checkup) router(ctx context.Context, bound netip.Addr) {
	switch public, err := router.Probe(ctx, bound); {
	case errors.Is(err, router.ErrNoNeed):
		c.say(fine, "--open-port does nothing: %v.", err)
	case err != nil:
		c.say(problem, "--open-port cannot work: %v.", err)
	default:
		c.say(fine, "The router answers, and its public address is %s. The server will ask it for the port.", public)
	}
}
