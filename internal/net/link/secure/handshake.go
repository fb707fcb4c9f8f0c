package secure

import (
	"bytes"
	"context"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/logging"
	"github.com/pion/transport/v5/packetio"
)

const (
	// flightInterval is short, because with the usual second two lost packets would use up the wait for WebRTC.
	flightInterval = 200 * time.Millisecond
	// maxUnread bounds the packets of a handshake that wait for pion.
	maxUnread = 32
)

// Handshake is one attempt to agree on keys.
type Handshake struct{ pipe pipe }

// NewHandshake sends its packets through send, which must not keep them.
func NewHandshake(send func(packet []byte)) *Handshake {
	h := &Handshake{pipe{send: send, unread: packetio.NewBuffer()}}
	h.pipe.unread.SetLimitCount(maxUnread)
	return h
}

// Feed takes a copy of a packet from the other side, and never blocks.
func (h *Handshake) Feed(packet []byte) {
	_, _ = h.pipe.unread.Write(packet, nil) // what is dropped is sent again
}

// Run shakes hands with the holder of the certificate that has that fingerprint. One side must begin.
func (h *Handshake) Run(ctx context.Context, self *Identity, fingerprint string, begin bool) (*Cipher, error) {
	conn, err := h.open(self, fingerprint, begin)
	if err != nil {
		return nil, err
	}
	err = conn.HandshakeContext(ctx)
	// No record of pion's leaves after this, so the Cipher, which goes on from its count, repeats no nonce.
	last := h.pipe.mute()
	_ = conn.Close()
	if err != nil {
		return nil, err
	}
	state, ok := conn.ConnectionState()
	if !ok {
		return nil, errors.New("the handshake left no keys")
	}
	// pion asks for no certificate's signature where there is no certificate.
	if err := verify(state.PeerCertificates, fingerprint); err != nil {
		return nil, err
	}
	cipher, err := newCipher(&state)
	if err == nil && !begin {
		cipher.lastFlight = last
	}
	return cipher, err
}

func (h *Handshake) open(self *Identity, fingerprint string, begin bool) (*dtls.Conn, error) {
	var client []dtls.ClientOption
	// The address has been proven already, so it needs no cookie.
	server := []dtls.ServerOption{dtls.WithClientAuth(dtls.RequireAnyClientCert), dtls.WithInsecureSkipVerifyHello(true)}
	for _, option := range []dtls.Option{
		dtls.WithCertificates(self.Certificate),
		dtls.WithCipherSuites(suites...),
		// No sound travels here, but pion's peer connections refuse a handshake without a profile.
		dtls.WithSRTPProtectionProfiles(dtls.SRTP_AEAD_AES_128_GCM, dtls.SRTP_AES128_CM_HMAC_SHA1_80),
		dtls.WithFlightInterval(flightInterval),
		dtls.WithLoggerFactory(&logging.DefaultLoggerFactory{Writer: io.Discard, DefaultLogLevel: logging.LogLevelDisabled}),
		// The fingerprint takes the place of an authority.
		dtls.WithInsecureSkipVerify(true),
		dtls.WithVerifyPeerCertificate(func(chain [][]byte, _ [][]*x509.Certificate) error { return verify(chain, fingerprint) }),
	} {
		client, server = append(client, option), append(server, option)
	}
	if begin {
		return dtls.ClientWithOptions(&h.pipe, nowhere, client...)
	}
	return dtls.ServerWithOptions(&h.pipe, nowhere, server...)
}

// nowhere stands for both ends of a pipe.
var nowhere = &net.UDPAddr{}

// pipe is the net.PacketConn that pion is given.
type pipe struct {
	unread *packetio.Buffer

	mu   sync.Mutex
	send func([]byte)
	last []byte
}

// mute returns the last packet that was sent.
func (p *pipe) mute() []byte {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.send = nil
	return p.last
}

func (p *pipe) WriteTo(packet []byte, _ net.Addr) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.send != nil {
		p.last = bytes.Clone(packet)
		p.send(packet)
	}
	return len(packet), nil
}

func (p *pipe) ReadFrom(buffer []byte) (int, net.Addr, error) {
	n, _, err := p.unread.Read(buffer, nil)
	return n, nowhere, err
}

func (p *pipe) Close() error                      { return p.unread.Close() }
func (p *pipe) LocalAddr() net.Addr               { return nowhere }
func (p *pipe) SetDeadline(t time.Time) error     { return p.unread.SetReadDeadline(t) }
func (p *pipe) SetReadDeadline(t time.Time) error { return p.unread.SetReadDeadline(t) }
func (p *pipe) SetWriteDeadline(time.Time) error  { return nil }
