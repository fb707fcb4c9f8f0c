package https

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/rs/zerolog"
)

// files is the operator's own certificate, which is read again when it has been renewed.
type files struct {
	certFile, keyFile string
	log               zerolog.Logger

	mu          sync.Mutex
	certificate *tls.Certificate
	modified    [2]time.Time
}

func (f *files) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	var modified [2]time.Time
	for n, file := range []string{f.certFile, f.keyFile} {
		if info, err := os.Stat(file); err == nil {
			modified[n] = info.ModTime()
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.certificate != nil && modified == f.modified {
		return f.certificate, nil
	}
	f.modified = modified
	loaded, err := tls.LoadX509KeyPair(f.certFile, f.keyFile)
	switch {
	case err == nil:
		f.certificate = &loaded
	case f.certificate == nil:
		return nil, fmt.Errorf("read the certificate %s and its key %s: %w", f.certFile, f.keyFile, err)
	default:
		f.log.Warn().Err(err).Msg("The certificate files changed and cannot be read, so the earlier certificate stays in use")
	}
	return f.certificate, nil
}

// Trusting returns a client's configuration that accepts the certificates of a PEM file as roots.
func Trusting(file string) (*tls.Config, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM", file)
	}
	return &tls.Config{RootCAs: roots}, nil
}
