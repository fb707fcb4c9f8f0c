package link

import (
	"crypto/rand"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"
)

const (
	// maxPaths bounds the addresses that one connection knows for the other side.
	maxPaths = 16
	// A check goes every searchBeat until its address has answered. A host sends at most checksPerRequest
	// for each that it gets, since their source may be forged.
	searchBeat       = 100 * time.Millisecond
	checksPerRequest = 4
	// A client then sends one every beat, as often as Chromium does, and a host sends none. The connection
	// ends after 10 s of silence. Counting beats and not time spares a process that was suspended.
	beat           = 2500 * time.Millisecond
	maxSilentBeats = 4
	// After beatsToMove of silence by the chosen path, a host moves to another from which a check comes.
	beatsToMove = 2
	// checkPriority is that of a peer-reflexive candidate (RFC 8445, 5.1.2.1).
	checkPriority = 110<<24 | 0xffff<<8 | 255
)

// credentials are one side's name and password in ICE.
type credentials struct{ name, password string }

func newCredentials() credentials { return credentials{rand.Text()[:16], rand.Text()} }

type checkID = [stun.TransactionIDSize]byte

// path is an address at which the other side may be. It gets nothing but checks and their answers until it
// has answered a check of ours, so a forged source turns no stream on a stranger.
type path struct {
	// Fixed.
	owner *channels
	to    destination

	// Under the owner's lock.
	check      checkID
	checksLeft int
	proven     bool
}

// route is as much of ICE as it takes when one side, the host, has addresses that the other can reach.
type route struct {
	paths []*path
	// chosen is nil until a path is proven.
	chosen        *path
	search, pulse *time.Timer
	silentBeats   int
}

func (c *channels) startRouting() {
	c.search, c.pulse = time.AfterFunc(searchBeat, c.onSearch), time.AfterFunc(beat, c.onPulse)
	c.port.switchboard.enter(c)
	for _, candidate := range c.remote.candidates {
		c.sendCheck(c.pathTo(candidate))
	}
}

func (c *channels) stopRouting() {
	c.search.Stop()
	c.pulse.Stop()
	c.port.switchboard.leave(c)
	for _, p := range c.paths {
		c.port.switchboard.forget(p)
	}
}

// onSearch repeats the checks that have not been answered.
func (c *channels) onSearch() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, p := range c.paths {
		if !c.closed && (p.checksLeft > 0 || !c.host && c.chosen == nil) {
			c.sendCheck(p)
		}
	}
}

func (c *channels) onPulse() {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
	case c.chosen == nil:
		c.pulse.Reset(beat)
	case c.silentBeats == maxSilentBeats:
		c.ended.set()
	default:
		c.silentBeats++
		if !c.host {
			c.sendCheck(c.chosen)
		}
		c.pulse.Reset(beat)
	}
}

// pathTo makes the path if it is new, in place of the oldest spare one if there are too many.
func (c *channels) pathTo(address netip.AddrPort) *path {
	if n := slices.IndexFunc(c.paths, func(p *path) bool { return p.to.address == address }); n >= 0 {
		return c.paths[n]
	}
	if len(c.paths) == maxPaths {
		n := slices.IndexFunc(c.paths, func(p *path) bool { return p != c.chosen })
		c.port.switchboard.forget(c.paths[n])
		c.paths = slices.Delete(c.paths, n, n+1)
	}
	p := &path{owner: c, to: newDestination(address)}
	c.port.switchboard.newCheck(p)
	c.paths = append(c.paths, p)
	return p
}

func (c *channels) sendCheck(p *path) {
	p.checksLeft--
	c.search.Reset(searchBeat)
	parts := []stun.Setter{
		stun.BindingRequest, stun.NewTransactionIDSetter(p.check),
		stun.NewUsername(c.remote.name + ":" + c.own.name), ice.PriorityAttr(checkPriority),
	}
	if c.host {
		parts = append(parts, ice.AttrControlled(0))
	} else {
		parts = append(parts, ice.AttrControlling(1), ice.UseCandidate())
	}
	c.sendSTUN(p, c.remote.password, parts...)
}

func (c *channels) sendSTUN(p *path, password string, parts ...stun.Setter) {
	if message, err := stun.Build(append(parts, stun.NewShortTermIntegrity(password), stun.Fingerprint)...); err == nil {
		c.port.socket.send(message.Raw, &p.to)
	}
}

// answerCheck handles a request that names this connection.
func (c *channels) answerCheck(request *stun.Message, from netip.AddrPort) {
	if stun.NewShortTermIntegrity(c.own.password).Check(request) != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// A request without both names could be far shorter than the checks that it brings.
	if names, _ := request.Get(stun.AttrUsername); c.closed || string(names) != c.own.name+":"+c.remote.name {
		return
	}
	p := c.pathTo(from)
	c.sendSTUN(p, c.own.password, stun.BindingSuccess, stun.NewTransactionIDSetter(request.TransactionID),
		&stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())})
	// Another connection may have had the address since it was proven.
	if p.proven && c.port.switchboard.pathFrom(from) == p {
		c.hear(p)
		return
	}
	p.checksLeft = checksPerRequest
	c.sendCheck(p)
}

// takeAnswer handles a response to a path's check, which came from that path's address.
func (c *channels) takeAnswer(response *stun.Message, p *path) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || !slices.Contains(c.paths, p) || stun.NewShortTermIntegrity(c.remote.password).Check(response) != nil {
		return
	}
	p.proven, p.checksLeft = true, 0
	c.port.switchboard.prove(p)
	c.port.switchboard.newCheck(p)
	if c.chosen == nil {
		c.chosen = p
		c.reached.set()
	}
	c.hear(p)
}

// hear takes note of a check or an answer by a proven path. One by a spare path says nothing of the chosen
// one, but it may be all that comes from a client that has moved and is only listening.
func (c *channels) hear(p *path) {
	if c.silentBeats >= beatsToMove {
		c.follow(p)
	}
	if p == c.chosen {
		c.silentBeats = 0
	}
}

// follow has a host answer by the path that its client last used.
func (c *channels) follow(p *path) {
	if c.host && p != c.chosen && slices.Contains(c.paths, p) {
		c.chosen = p
	}
}

func (c *channels) send(packet []byte) {
	if c.chosen != nil && !c.closed {
		c.port.socket.send(packet, &c.chosen.to)
	}
}
