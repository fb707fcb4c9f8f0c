package main

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/pgtest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ownCertificate is valid between two days, counted from today.
func ownCertificate(t *testing.T, from, to int) (certFile, keyFile string) {
	key := ed25519.NewKeyFromSeed(fmt.Appendf(nil, "%32d", to))
	template := &x509.Certificate{NotBefore: time.Now().AddDate(0, 0, from), NotAfter: time.Now().AddDate(0, 0, to), DNSNames: []string{"club.example"}}
	write := func(kind string, data []byte) string {
		name := filepath.Join(t.TempDir(), "file.pem")
		must(0, os.WriteFile(name, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600))
		return name
	}
	return write("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))), write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func folderWith(t *testing.T, database []byte) string {
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, store.DatabaseFile), database, 0o600))
	return dir
}

func consult(t *testing.T, flags string, code int, text string) {
	t.Helper()
	if got, output := command(t, "", strings.Fields("doctor "+flags)...); got != code || !strings.Contains(output, text) {
		t.Errorf("%s: exit %d, want %d with %q:\n%s", flags, got, code, text, output)
	}
}

func TestTheDoctorSaysWhatToChange(t *testing.T) {
	unmade := filepath.Join(t.TempDir(), "not", "yet")
	t.Setenv("BAIZE_DATA", unmade)
	t.Setenv("BAIZE_LISTEN", "127.0.0.1:0")
	t.Setenv("BAIZE_OPEN_PORT", "false")
	tcp, udp := must(net.Listen("tcp", "127.0.0.1:0")), must(net.ListenPacket("udp", "127.0.0.1:0"))
	defer tcp.Close()
	defer udp.Close()
	old := must(os.ReadFile("../../host/testdata/version5.db"))
	outdated, readable := folderWith(t, old), folderWith(t, old)
	must(0, os.Chmod(filepath.Join(readable, store.DatabaseFile), 0o644))
	own := func(from, to int) string {
		certFile, keyFile := ownCertificate(t, from, to)
		return "--tls-cert " + certFile + " --tls-key " + keyFile
	}
	_, otherKey := ownCertificate(t, -1, 1)
	for _, test := range []struct {
		flags string
		code  int
		text  string
	}{
		{"", 0, "is not there yet"},
		{"", 0, "Only this machine can reach"},
		{"--data " + otherKey, exitFailure, "is a file. Give --data a folder"},
		{"--data " + filepath.Join(otherKey, "below"), exitFailure, "choose another with --data"},
		{"--data " + outdated, 0, "Take a backup first"},
		{"--data " + outdated + " --max-rooms 1", 0, "Raise --max-rooms"},
		{"--data " + outdated + " --max-stored-bytes 1KiB", 0, "Raise --max-stored-bytes"},
		{"--data " + readable, 0, "chmod 600"},
		{"--data " + folderWith(t, old[:len(old)/2]), exitFailure, "restore a backup"},
		{"--data " + folderWith(t, []byte("some other program's file")), exitFailure, "restore a backup"},
		{"--database mysql://db", exitFailure, "postgres://"},
		{"--listen 8080", exitFailure, "like :8080"},
		{"--listen " + tcp.Addr().String(), exitFailure, "PROBLEM  TCP " + tcp.Addr().String()},
		{"--listen " + udp.LocalAddr().String(), exitFailure, "PROBLEM  UDP " + udp.LocalAddr().String()},
		{"--metrics-listen " + tcp.Addr().String(), exitFailure, "another with --metrics-listen"},
		{"--public-address 192.168.1.5", 0, "only a private network"},
		{own(-10, 80), 0, "valid until"},
		{own(-10, 80), 0, "the whole chain"},
		{own(-10, 80) + " --public-address 203.0.113.7", 0, "not for 203.0.113.7"},
		{own(-85, 5), 0, "It ends on"},
		{own(-91, -1), exitFailure, "It ended on"},
		{own(2, 90), exitFailure, "clock"},
		{own(-10, 80) + " --tls-key " + otherKey, exitFailure, "does not match"},
		{"--tls-cert a.pem", exitUsage, "--tls-key"},
	} {
		consult(t, test.flags, test.code, test.text)
	}
	if _, err := os.Stat(filepath.Dir(unmade)); err == nil || len(must(os.ReadDir(outdated))) != 1 {
		t.Error("the doctor left files behind")
	}
}

func TestTheDoctorBesideAServer(t *testing.T) {
	t.Setenv("BAIZE_DATA", t.TempDir())
	t.Setenv("BAIZE_OPEN_PORT", "false")
	fetch(t, "POST", serveForTest(t)+"/api/rooms", `{"game": "go"}`)
	consult(t, "", 0, "Baize is running")
	consult(t, "", 0, "has 1 of 10000 rooms")
	consult(t, "--listen 127.0.0.1:0", exitFailure, "A server is using the data folder")
	consult(t, "--data "+t.TempDir(), exitFailure, "give the doctor its --data")
}

func TestTheDoctorAsksPostgreSQL(t *testing.T) {
	database := pgtest.Database(t)
	flags := "--open-port=false --listen 127.0.0.1:0 --cluster-listen 127.0.0.1:0 --data " + t.TempDir() + " --database " + database
	consult(t, flags, 0, "no rooms yet")
	must(0, must(store.Open(t.Context(), store.Options{Database: database})).Close())
	consult(t, flags, 0, "has 0 of 10000 rooms")
}

func TestMain(m *testing.M) { pgtest.Exit(m.Run()) }
