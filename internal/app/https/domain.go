package https

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/caddyserver/certmagic"
	"github.com/rs/zerolog"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"
)

// domain is a name whose certificate comes from an ACME authority.
type domain struct {
	name   string
	cache  *certmagic.Cache
	magic  *certmagic.Config
	issuer *certmagic.ACMEIssuer
}

func newDomain(options Options) *domain {
	d := &domain{name: strings.ToLower(options.Domain)}
	log := zap.New(logCore{LevelEnabler: zapcore.InfoLevel, log: options.Log.With().Str("part", "acme").Logger()})
	d.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert: func(certmagic.Certificate) (*certmagic.Config, error) { return d.magic, nil },
		Logger:           log,
	})
	d.magic = certmagic.New(d.cache, certmagic.Config{
		Storage: &certmagic.FileStorage{Path: filepath.Join(options.Dir, "acme")},
		Logger:  log,
	})
	issuer := certmagic.ACMEIssuer{
		CA: options.Directory, Email: options.Email, Agreed: true, Logger: log,
		// Finding these ports taken, certmagic leaves the challenges to our own listener.
		AltHTTPPort: int(options.Bound.Port()), AltTLSALPNPort: int(options.Bound.Port()),
	}
	if !options.Bound.Addr().IsUnspecified() {
		issuer.ListenHost = options.Bound.Addr().String()
	}
	d.issuer = certmagic.NewACMEIssuer(d.magic, issuer)
	d.magic.Issuers = []certmagic.Issuer{d.issuer}
	return d
}

// Obtained returns the longest-lasting certificate that a server with Options.Dir has for a domain, or nil.
func Obtained(dir, name string) (latest *x509.Certificate) {
	stored := os.DirFS(filepath.Join(dir, "acme"))
	issuers, _ := fs.ReadDir(stored, "certificates")
	for _, issuer := range issuers {
		text, _ := fs.ReadFile(stored, certmagic.StorageKeys.SiteCert(issuer.Name(), strings.ToLower(name)))
		if block, _ := pem.Decode(text); block != nil {
			if leaf, err := x509.ParseCertificate(block.Bytes); err == nil && (latest == nil || leaf.NotAfter.After(latest.NotAfter)) {
				latest = leaf
			}
		}
	}
	return latest
}

// extend answers for the domain, and leaves other names, such as a LAN address, as they were.
func (d *domain) extend(config *tls.Config) {
	other := config.GetCertificate
	config.NextProtos = append(config.NextProtos, d.magic.TLSConfig().NextProtos...)
	config.GetCertificate = func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
		if strings.EqualFold(hello.ServerName, d.name) {
			return d.magic.GetCertificate(hello)
		}
		return other(hello)
	}
}

// handler answers the authority's challenge, and sends those who came by port 80 to HTTPS.
func (d *domain) handler(next http.Handler) http.Handler {
	return d.issuer.HTTPChallengeHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS == nil && strings.EqualFold(r.Host, d.name) {
			http.Redirect(w, r, "https://"+d.name+r.URL.RequestURI(), http.StatusTemporaryRedirect)
			return
		}
		next.ServeHTTP(w, r)
	}))
}

// logCore passes certmagic's log on to ours.
type logCore struct {
	zapcore.LevelEnabler
	log zerolog.Logger
}

func fieldMap(fields []zapcore.Field) map[string]any {
	encoder := zapcore.NewMapObjectEncoder()
	for _, field := range fields {
		field.AddTo(encoder)
	}
	return encoder.Fields
}

func (c logCore) With(fields []zapcore.Field) zapcore.Core {
	c.log = c.log.With().Fields(fieldMap(fields)).Logger()
	return c
}

func (c logCore) Check(entry zapcore.Entry, checked *zapcore.CheckedEntry) *zapcore.CheckedEntry {
	if c.Enabled(entry.Level) {
		return checked.AddCore(entry, c)
	}
	return checked
}

func (c logCore) Write(entry zapcore.Entry, fields []zapcore.Field) error {
	level, _ := zerolog.ParseLevel(min(entry.Level, zapcore.ErrorLevel).String())
	c.log.WithLevel(level).Fields(fieldMap(fields)).Msg(entry.Message)
	return nil
}

func (logCore) Sync() error { return nil }
