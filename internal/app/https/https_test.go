package https

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"
)

// serve answers every request with whether it came over TLS.
func serve(t *testing.T, tcp net.Listener, c *Certificates) {
	t.Helper()
	server := &http.Server{Handler: c.Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "secure: ", r.TLS != nil)
	}))}
	go func() { _ = server.Serve(Listen(tcp, c.Config, func(conn net.Conn) { _ = conn.Close() })) }()
	t.Cleanup(func() {
		_ = server.Close()
		c.Close()
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOnePortSpeaksBothWhileASilentClientWaits(t *testing.T) {
	dir, tcp := t.TempDir(), must(net.Listen("tcp", "127.0.0.1:0"))
	serve(t, tcp, must(Open(Options{Dir: dir})))
	silent := must(net.Dial("tcp", tcp.Addr().String()))
	defer silent.Close()
	client := http.Client{Transport: &http.Transport{TLSClientConfig: must(Trusting(filepath.Join(dir, "self-signed.crt")))}}
	for scheme, want := range map[string]string{"http": "secure: false", "https": "secure: true"} {
		response := must(client.Get(scheme + "://" + tcp.Addr().String()))
		if got := string(must(io.ReadAll(response.Body))); got != want {
			t.Errorf("%s: %q", scheme, got)
		}
		_ = response.Body.Close()
	}
}

func TestTheSelfSignedCertificateIsKeptUntilItNearlyExpires(t *testing.T) {
	dir, now := t.TempDir(), time.Now()
	first := must(selfSigned(dir, []string{"192.168.1.5", "table.example"}, now, zerolog.Nop()))
	for _, name := range []string{"localhost", "192.168.1.5", "table.example"} {
		if err := first.Leaf.VerifyHostname(name); err != nil {
			t.Error(err)
		}
	}
	if !first.Leaf.Equal(must(selfSigned(dir, []string{"192.168.1.6"}, now.AddDate(1, 0, 0), zerolog.Nop())).Leaf) {
		t.Error("a restart at another address replaced it")
	}
	if first.Leaf.Equal(must(selfSigned(dir, nil, now.Add(selfSignedLife-time.Hour), zerolog.Nop())).Leaf) {
		t.Error("it was kept on its last day")
	}
}

func TestOwnFilesAreReadAgainWhenRenewed(t *testing.T) {
	dir := t.TempDir()
	options := Options{CertFile: filepath.Join(dir, "own.crt"), KeyFile: filepath.Join(dir, "own.key")}
	if _, err := Open(options); err == nil || !strings.Contains(err.Error(), "own.crt") {
		t.Fatalf("missing files: %v", err)
	}
	written := time.Now()
	write := func(file string, text []byte) {
		written = written.Add(time.Minute)
		if os.WriteFile(file, text, 0o600) != nil || os.Chtimes(file, written, written) != nil {
			t.Fatal("cannot write", file)
		}
	}
	oldCert, oldKey, _ := newSelfSigned(nil, written)
	newCert, newKey, _ := newSelfSigned(nil, written)
	write(options.CertFile, oldCert)
	write(options.KeyFile, oldKey)
	c := must(Open(options))
	serves := func(cert, key []byte) bool {
		return bytes.Equal(must(c.Config.GetCertificate(nil)).Leaf.Raw, must(tls.X509KeyPair(cert, key)).Leaf.Raw)
	}
	write(options.CertFile, newCert)
	if !serves(oldCert, oldKey) {
		t.Error("half a renewal ended the old certificate")
	}
	write(options.KeyFile, newKey)
	if !serves(newCert, newKey) {
		t.Error("the renewed certificate is not served")
	}
}
