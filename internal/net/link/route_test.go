package link

import (
	"errors"
	"net"
	"net/netip"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"github.com/baize/baize/internal/net/link/secure"
)

// newcomer is a socket from which a connected client's checks start to come, as when a NAT forgets it.
type newcomer struct {
	*net.UDPConn
	t      *testing.T
	client *channels
	host   netip.AddrPort
}

func (n newcomer) send(password string, parts ...stun.Setter) {
	must(n.WriteToUDPAddrPort(must(stun.Build(append(parts, stun.NewShortTermIntegrity(password), stun.Fingerprint)...)).Raw, n.host))
}

func (n newcomer) ask(password string) checkID {
	id := stun.NewTransactionID()
	n.send(password, stun.BindingRequest, stun.NewTransactionIDSetter(id), stun.NewUsername(n.client.remote.name+":"+n.client.own.name))
	return id
}

// expect passes over the host's repeated checks.
func (n newcomer) expect(kind stun.MessageType) checkID {
	n.t.Helper()
	_ = n.SetReadDeadline(time.Now().Add(20 * time.Second))
	for buffer := make([]byte, 2000); ; {
		message := &stun.Message{Raw: buffer[:must(n.Read(buffer))]}
		if err := message.Decode(); err != nil || message.Type != kind && message.Type != stun.BindingRequest {
			n.t.Fatalf("got %v, %v; want %v", message, err, kind)
		}
		if message.Type == kind {
			return message.TransactionID
		}
	}
}

func TestTheHostMovesToANewAddressOnlyOnceThatHasAnswered(t *testing.T) {
	h := newTestHost(t)
	host, client := h.connect(t, WebRTC)
	c := client.channels
	n := newcomer{loopbackUDP(t), t, c, h.port.Address()}
	speak := func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		must(n.WriteToUDPAddrPort(must(c.cipher.Seal([]byte("noise"))), n.host))
	}

	n.ask("a wrong password")
	n.send(c.remote.password, stun.BindingRequest, stun.TransactionID, stun.NewUsername(c.remote.name+":"))
	if asked := n.ask(c.remote.password); n.expect(stun.BindingSuccess) != asked {
		t.Fatal("a check with a wrong password or name was answered")
	}
	check := n.expect(stun.BindingRequest)
	n.send("a wrong password", stun.BindingSuccess, stun.NewTransactionIDSetter(check))
	speak()
	n.ask(c.remote.password)
	n.expect(stun.BindingSuccess)
	n.expect(stun.BindingRequest)
	host.SendDatagram([]byte("by the old path"))
	expect(t, client, Message{Data: []byte("by the old path"), Datagram: true})

	n.send(c.own.password, stun.BindingSuccess, stun.NewTransactionIDSetter(check))
	for moved := false; !moved; { // the client's own packets may take the host back
		speak()
		n.ask(c.remote.password)
		n.expect(stun.BindingSuccess)
		host.channels.mu.Lock()
		moved = host.channels.chosen.to.address == n.LocalAddr().(*net.UDPAddr).AddrPort()
		host.channels.mu.Unlock()
	}
}

func TestTheHostRepeatsItsCheckAndFindsAClientThatOnlyListens(t *testing.T) {
	h := newTestHost(t)
	wall := newRelay(t, h)
	host, client := h.connect(t, WebRTC)
	c := client.channels
	n := newcomer{loopbackUDP(t), t, c, h.port.Address()}
	wall.blocked.Store(true)

	n.ask(c.remote.password)
	n.expect(stun.BindingSuccess)
	n.expect(stun.BindingRequest) // lost
	n.send(c.own.password, stun.BindingSuccess, stun.NewTransactionIDSetter(n.expect(stun.BindingRequest)))
	for range 2 * maxSilentBeats {
		n.ask(c.remote.password)
		n.expect(stun.BindingSuccess)
		host.channels.onPulse()
	}
	host.SendDatagram([]byte("by the new path"))
	for buffer := make([]byte, 2000); !secure.IsData(buffer); {
		must(n.Read(buffer))
	}
}

func TestSilenceEndsALinkAndLeavesNothingOnThePort(t *testing.T) {
	h := newTestHost(t)
	wall := newRelay(t, h)
	host, _ := h.connect(t, WebRTC)
	wall.blocked.Store(true)
	for range 2 * maxSilentBeats {
		host.channels.onPulse()
	}
	if _, err := receive(t, host); !errors.Is(err, ErrClosed) {
		t.Fatalf("got %v", err)
	}
	<-host.Done()
	if s := h.port.switchboard; len(s.byName)+len(s.byCheck)+len(s.byAddress) > 0 {
		t.Fatalf("the port still has %+v", s)
	}
}

func FuzzAStrangersPacketProvesNoPath(f *testing.F) {
	port := newTestHost(f).port
	host := port.newChannels(true)
	f.Cleanup(host.close)
	must(host.answer(must(port.newChannels(false).offer()), nil))
	f.Add(must(stun.Build(stun.BindingRequest, stun.NewUsername(host.own.name+":"), stun.NewShortTermIntegrity("guess"), stun.Fingerprint)).Raw)
	f.Add(must(stun.Build(stun.BindingSuccess, stun.NewShortTermIntegrity("guess"))).Raw)
	f.Fuzz(func(t *testing.T, packet []byte) {
		port.switchboard.connect(packet, port.Address())
		if len(host.paths) > 0 {
			t.Fatal("the host has taken up the address")
		}
	})
}
