package https

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"net/netip"
	"time"

	"github.com/rs/zerolog"
)

// Options says where certificates come from. With no files and no domain they are self-signed.
type Options struct {
	// Dir keeps what is made or obtained.
	Dir string
	// Names are the names and addresses for a self-signed certificate, besides loopback.
	Names []string
	// CertFile and KeyFile are the operator's own, in PEM.
	CertFile, KeyFile string
	// Domain gets a certificate from the ACME server at Directory, for the account of Email.
	Domain, Directory, Email string
	// Bound is where the server listens, and so where the authority's challenges arrive.
	Bound netip.AddrPort
	Log   zerolog.Logger
}

// Certificates is the TLS side of a server.
type Certificates struct {
	Config *tls.Config
	domain *domain
}

// Open reads or makes the certificates. A domain's is obtained only after Start.
func Open(options Options) (*Certificates, error) {
	// HTTP/2 is left out: a table is a few files and a WebSocket, which needs HTTP/1.1.
	c := &Certificates{Config: &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}}}
	if options.CertFile != "" {
		own := &files{certFile: options.CertFile, keyFile: options.KeyFile, log: options.Log}
		if _, err := own.get(nil); err != nil {
			return nil, err
		}
		c.Config.GetCertificate = own.get
	} else {
		made, err := selfSigned(options.Dir, options.Names, time.Now(), options.Log)
		if err != nil {
			return nil, fmt.Errorf("make a self-signed certificate: %w", err)
		}
		c.Config.GetCertificate = func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return made, nil }
	}
	if options.Domain != "" {
		c.domain = newDomain(options)
		c.domain.extend(c.Config)
	}
	return c, nil
}

// Start obtains and renews the domain's certificate in the background, until ctx ends.
func (c *Certificates) Start(ctx context.Context) error {
	if c.domain == nil {
		return nil
	}
	return c.domain.magic.ManageAsync(ctx, []string{c.domain.name})
}

// Handler puts what the domain needs of plain HTTP in front of next.
func (c *Certificates) Handler(next http.Handler) http.Handler {
	if c.domain == nil {
		return next
	}
	return c.domain.handler(next)
}

// Close stops renewing.
func (c *Certificates) Close() {
	if c.domain != nil {
		c.domain.cache.Stop()
	}
}
