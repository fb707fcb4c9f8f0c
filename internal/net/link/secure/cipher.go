package secure

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"io"
	"slices"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/ciphersuite"
	"github.com/pion/dtls/v3/pkg/crypto/prf"
	"github.com/pion/dtls/v3/pkg/protocol"
	"github.com/pion/dtls/v3/pkg/protocol/alert"
	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"github.com/pion/transport/v5/replaydetector"
)

// suites are the one that every WebRTC endpoint must have, and its twin for RSA certificates.
var suites = []dtls.CipherSuiteID{dtls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256, dtls.TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256}

const (
	keyLength, saltLength = 16, 4
	// epoch is that of every record after the handshake, as there is never a second one.
	epoch        = 1
	replayWindow = 128
	headerLength = recordlayer.FixedHeaderSize
)

// Cipher protects the records of a connection whose handshake is over. It is not for several goroutines at once.
type Cipher struct {
	gcm     *ciphersuite.GCM
	replays replaydetector.CheckAccepter
	// next has the number of the next record to be sealed.
	next  recordlayer.RecordLayer
	plain []byte
	// lastFlight ended the handshake. It is kept until the other side is seen to have it.
	lastFlight []byte
}

// exported is what we need of the state that pion exports, under its names.
type exported struct {
	LocalRandom, RemoteRandom [32]byte
	MasterSecret              []byte
	SequenceNumber            uint64
	LocalEpoch                uint16
	IsClient                  bool
}

func newCipher(state *dtls.State) (*Cipher, error) {
	data, err := state.MarshalBinary()
	if err != nil {
		return nil, err
	}
	var e exported
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&e); err != nil {
		return nil, err
	}
	replays, ok := replaydetector.New(replayWindow, recordlayer.MaxSequenceNumber).(replaydetector.CheckAccepter)
	if !ok || len(e.MasterSecret) == 0 || e.SequenceNumber == 0 || e.LocalEpoch != epoch || !slices.Contains(suites, state.CipherSuiteID) {
		return nil, errors.New("the handshake's state is not as expected")
	}
	gcm, err := e.gcm()
	header := recordlayer.Header{Version: protocol.Version1_2, Epoch: epoch, SequenceNumber: e.SequenceNumber}
	return &Cipher{gcm: gcm, replays: replays, next: recordlayer.RecordLayer{Header: header}}, err
}

func (e *exported) gcm() (*ciphersuite.GCM, error) {
	client, server := e.LocalRandom, e.RemoteRandom
	if !e.IsClient {
		client, server = server, client
	}
	keys, err := prf.GenerateEncryptionKeys(e.MasterSecret, client[:], server[:], 0, keyLength, saltLength, sha256.New)
	if err != nil {
		return nil, err
	}
	if e.IsClient {
		return ciphersuite.NewGCM(keys.ClientWriteKey, keys.ClientWriteIV, keys.ServerWriteKey, keys.ServerWriteIV)
	}
	return ciphersuite.NewGCM(keys.ServerWriteKey, keys.ServerWriteIV, keys.ClientWriteKey, keys.ClientWriteIV)
}

// IsData reports whether a packet starts with a record that only a Cipher can read.
func IsData(packet []byte) bool {
	return len(packet) > 0 && protocol.ContentType(packet[0]) == protocol.ContentTypeApplicationData
}

// Seal returns the packet that carries data. It fails once the records' numbers have run out.
func (c *Cipher) Seal(data []byte) ([]byte, error) {
	return c.seal(protocol.ContentTypeApplicationData, data)
}

// Goodbye returns the packet that ends the connection.
func (c *Cipher) Goodbye() ([]byte, error) {
	return c.seal(protocol.ContentTypeAlert, []byte{byte(alert.Warning), byte(alert.CloseNotify)})
}

func (c *Cipher) seal(kind protocol.ContentType, data []byte) ([]byte, error) {
	c.next.Header.ContentType = kind
	header, err := c.next.Header.Marshal()
	if err != nil {
		return nil, err
	}
	c.plain = append(append(c.plain[:0], header...), data...)
	packet, err := c.gcm.Encrypt(&c.next, c.plain)
	c.next.Header.SequenceNumber++
	return packet, err
}

// Open deciphers a packet in place, and gives take each record's data, with whether no later one has
// come. It skips whatever is forged, damaged or repeated. The error is take's, or io.EOF after a goodbye.
// A reply is to be sent back: the other side has missed the end of the handshake.
func (c *Cipher) Open(packet []byte, take func(data []byte, newest bool) error) (reply []byte, err error) {
	for len(packet) >= headerLength && err == nil {
		length := headerLength + int(binary.BigEndian.Uint16(packet[headerLength-2:]))
		var header recordlayer.Header
		if length > len(packet) || header.Unmarshal(packet) != nil {
			break
		}
		switch kind := header.ContentType; {
		case header.Epoch != epoch:
		case kind == protocol.ContentTypeHandshake:
			reply = c.lastFlight
		case kind == protocol.ContentTypeApplicationData || kind == protocol.ContentTypeAlert:
			err = c.openRecord(header, packet[:length], take)
		}
		packet = packet[length:]
	}
	return reply, err
}

func (c *Cipher) openRecord(header recordlayer.Header, record []byte, take func([]byte, bool) error) error {
	token := c.replays.CheckSeq(header.SequenceNumber)
	if !token.Passed() {
		return nil
	}
	plain, err := c.gcm.Decrypt(header, record)
	if err != nil {
		return nil //nolint:nilerr // Anyone can send a forgery, so it must not end the connection.
	}
	newest, data := c.replays.Accept(token), plain[headerLength:]
	c.lastFlight = nil
	if header.ContentType == protocol.ContentTypeApplicationData {
		return take(data, newest)
	}
	var told alert.Alert
	if told.Unmarshal(data) == nil && (told.Level == alert.Fatal || told.Description == alert.CloseNotify) {
		return io.EOF
	}
	return nil
}
