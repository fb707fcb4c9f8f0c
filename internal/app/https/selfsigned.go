package https

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/rs/zerolog"
)

const (
	// selfSignedLife is just under the most that Apple's devices accept.
	selfSignedLife = 820 * 24 * time.Hour
	renewBefore    = 30 * 24 * time.Hour
)

// selfSigned returns the certificate in dir, or makes one there. It is kept even when the names
// change, because each browser's exception holds for one certificate.
func selfSigned(dir string, names []string, now time.Time, log zerolog.Logger) (*tls.Certificate, error) {
	certFile, keyFile := filepath.Join(dir, "self-signed.crt"), filepath.Join(dir, "self-signed.key")
	if kept, err := tls.LoadX509KeyPair(certFile, keyFile); err == nil && now.Add(renewBefore).Before(kept.Leaf.NotAfter) {
		return &kept, nil
	}
	certificate, key, err := newSelfSigned(names, now)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(certFile, certificate, 0o644), os.WriteFile(keyFile, key, 0o600)); err != nil {
		log.Warn().Err(err).Msg("The self-signed certificate cannot be kept, so browsers will ask again after a restart")
	}
	made, err := tls.X509KeyPair(certificate, key)
	return &made, err
}

func newSelfSigned(names []string, now time.Time) (certPEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "Baize (self-signed)"},
		NotBefore:   now.Add(-24 * time.Hour),
		NotAfter:    now.Add(selfSignedLife),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	for _, name := range append([]string{"localhost", "127.0.0.1", "::1"}, names...) {
		if ip := net.ParseIP(name); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, name)
		}
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, nil, err
	}
	certPEM = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	return certPEM, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), nil
}
