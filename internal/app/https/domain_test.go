package https

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/caddyserver/certmagic"
	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
	"github.com/rs/zerolog"
)

const testDomain = "table.baize.example"

// authority runs Let's Encrypt's test server on loopback, with a DNS in which every name is
// loopback too. It sends both kinds of challenge to port.
func authority(t *testing.T, port int) (server *httptest.Server, roots *x509.CertPool) {
	t.Helper()
	names := &dns.Server{Listener: must(net.Listen("tcp", "127.0.0.1:0")), Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{must(dns.NewRR(question.Name + " A 127.0.0.1"))}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = names.ActivateAndServe() }()
	t.Cleanup(func() { _ = names.Shutdown() })

	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	signer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {}})
	validator := va.New(quiet, port, port, false, names.Listener.Addr().String(), store)
	front := wfe.New(quiet, store, validator, signer, []string{"baize.example"}, false, false, 0, 0)
	server, roots = httptest.NewTLSServer(front.Handler()), x509.NewCertPool()
	t.Cleanup(server.Close)
	certmagic.DefaultACME.TrustedRoots = server.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
	roots.AddCert(signer.GetRootCert(0).Cert)
	return server, roots
}

func TestADomainGetsItsCertificateThroughTheOnePort(t *testing.T) {
	for name, byTLS := range map[string]bool{"by port 443": true, "by port 80": false} {
		t.Run(name, func(t *testing.T) {
			dir, tcp := t.TempDir(), must(net.Listen("tcp", "127.0.0.1:0"))
			bound := tcp.Addr().(*net.TCPAddr)
			acme, roots := authority(t, bound.Port)
			c := must(Open(Options{
				Dir: dir, Domain: testDomain, Directory: acme.URL + wfe.DirectoryPath, Bound: bound.AddrPort(), Email: "host@baize.example",
				Log: zerolog.New(zerolog.NewTestWriter(t)).Level(zerolog.ErrorLevel),
			}))
			c.domain.issuer.DisableHTTPChallenge, c.domain.issuer.DisableTLSALPNChallenge = byTLS, !byTLS
			serve(t, tcp, c)
			if err := c.Start(t.Context()); err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(time.Minute); len(c.domain.cache.AllMatchingCertificates(testDomain)) == 0; time.Sleep(10 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatal("no certificate came")
				}
			}

			client := &http.Client{Transport: &http.Transport{
				TLSClientConfig: &tls.Config{RootCAs: roots},
				DialContext:     func(context.Context, string, string) (net.Conn, error) { return net.DialTCP("tcp", nil, bound) },
			}}
			response := must(client.Get("http://" + testDomain + "/r/room"))
			defer response.Body.Close()
			if at := response.Request.URL.String(); at != "https://"+testDomain+"/r/room" || !strings.HasSuffix(string(must(io.ReadAll(response.Body))), "true") {
				t.Errorf("plain HTTP ended at %s", at)
			}
			if !Obtained(dir, testDomain).Equal(response.TLS.PeerCertificates[0]) || Obtained(dir, "other.example") != nil {
				t.Error("the stored certificate is not the one that is served")
			}
			// An address on the LAN still gets the self-signed certificate.
			_ = must(tls.Dial("tcp", bound.String(), must(Trusting(filepath.Join(dir, "self-signed.crt"))))).Close()
		})
	}
}
