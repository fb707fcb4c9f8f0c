package link

import (
	"bytes"
	"crypto/rand"
	"net/netip"
	"sync"

	"github.com/pion/stun/v4"
)

// switchboard finds the link that a packet is for. Its lock is taken after a connection's, never before.
type switchboard struct {
	mu        sync.RWMutex
	byName    map[string]*channels
	byCheck   map[checkID]*path
	byAddress map[netip.AddrPort]*path // proven ones
}

func newSwitchboard() *switchboard {
	return &switchboard{byName: map[string]*channels{}, byCheck: map[checkID]*path{}, byAddress: map[netip.AddrPort]*path{}}
}

// connect hands a packet to its link, which may overwrite it. It reports false if there is none.
func (s *switchboard) connect(packet []byte, from netip.AddrPort) bool {
	from = plainAddress(from)
	if len(packet) > 0 && packet[0] < 2 { // RFC 7983
		return s.connectSTUN(packet, from)
	}
	p := s.pathFrom(from)
	if p != nil {
		p.owner.receive(packet, p)
	}
	return p != nil
}

func (s *switchboard) connectSTUN(packet []byte, from netip.AddrPort) bool {
	message := &stun.Message{Raw: packet}
	if message.Decode() != nil {
		return false
	}
	names, _ := message.Get(stun.AttrUsername)
	name, _, _ := bytes.Cut(names, []byte(":"))
	s.mu.RLock()
	named, checked := s.byName[string(name)], s.byCheck[message.TransactionID]
	s.mu.RUnlock()
	switch {
	case message.Type == stun.BindingRequest && named != nil:
		named.answerCheck(message, from)
	case message.Type == stun.BindingSuccess && checked != nil && checked.to.address == from:
		checked.owner.takeAnswer(message, checked)
	default:
		return false
	}
	return true
}

func (s *switchboard) pathFrom(address netip.AddrPort) *path {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.byAddress[address]
}

func (s *switchboard) enter(c *channels) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byName[c.own.name] = c
}

func (s *switchboard) leave(c *channels) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byName, c.own.name)
}

// newCheck gives a path's next check an id that nobody can guess.
func (s *switchboard) newCheck(p *path) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byCheck, p.check)
	_, _ = rand.Read(p.check[:]) // never fails
	s.byCheck[p.check] = p
}

// prove takes the path's address from any connection that had it before.
func (s *switchboard) prove(p *path) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byAddress[p.to.address] = p
}

func (s *switchboard) forget(p *path) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.byCheck, p.check)
	if s.byAddress[p.to.address] == p {
		delete(s.byAddress, p.to.address)
	}
}

func plainAddress(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(address.Addr().Unmap(), address.Port())
}
