// Package secure is a link's DTLS. pion shakes hands, derives the keys, enciphers and spots replays. Once
// the handshake is over, its ciphers are called directly, because its connection starts two goroutines for
// each packet that it writes, and one for each that it reads.
package secure

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"errors"
	"math/big"
	"strings"
	"time"

	"github.com/pion/dtls/v3/pkg/crypto/fingerprint"
)

// Identity is a certificate that signs itself. The other side knows it by its fingerprint.
type Identity struct {
	Certificate tls.Certificate
	// Fingerprint is as a session description has it: the name of a hash, a space and the digest.
	Fingerprint string
}

// NewIdentity outlasts any process: pion's own certificate expires after a month, and then refuses to connect.
func NewIdentity() (*Identity, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1),
		Subject:      pkix.Name{CommonName: "WebRTC"},
		NotBefore:    time.Now().AddDate(0, 0, -1),
		NotAfter:     time.Now().AddDate(100, 0, 0),
	}
	raw, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(raw)
	if err != nil {
		return nil, err
	}
	digest, err := fingerprint.Fingerprint(leaf, crypto.SHA256)
	return &Identity{tls.Certificate{Certificate: [][]byte{raw}, PrivateKey: key, Leaf: leaf}, "sha-256 " + strings.ToUpper(digest)}, err
}

var errStranger = errors.New("the certificate is not the one in the session description")

func verify(chain [][]byte, wanted string) error {
	name, digest, _ := strings.Cut(wanted, " ")
	hash, err := fingerprint.HashFromString(name)
	if err != nil || len(chain) == 0 {
		return errors.Join(errStranger, err)
	}
	leaf, err := x509.ParseCertificate(chain[0])
	if err != nil {
		return err
	}
	if got, err := fingerprint.Fingerprint(leaf, hash); err != nil || !strings.EqualFold(got, digest) {
		return errors.Join(errStranger, err)
	}
	return nil
}
