// Package pgtest runs PostgreSQL for tests, in a temporary folder and on a free loopback port.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// folderVariable names the folder of the server's programs. With it, a test never skips.
const folderVariable = "POSTGRES_BIN"

// supervise stops the server when its input closes, so that not even a test that is killed leaves one.
const supervise = `"$@" & read -r _; kill -QUIT $!; wait`

// Server is a PostgreSQL server.
type Server struct {
	programs, dir, password, port string
	settings                      []string
	cmd                           *exec.Cmd
	life                          io.Closer
}

var shared struct {
	sync.Mutex
	server *Server
}

// Database returns the URL of a new database, on a server that the package's tests share and that
// does not sync. TestMain must end with Exit.
func Database(t testing.TB) string {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		shared.server = launch(t, "-c", "fsync=off")
	}
	name := "test_" + strings.ToLower(rand.Text())
	if err := shared.server.exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return shared.server.address(name)
}

// Exit removes the shared server, and ends the process.
func Exit(code int) {
	if shared.server != nil {
		shared.server.remove()
	}
	os.Exit(code)
}

// New starts a server for one test, with PostgreSQL's own settings.
func New(t testing.TB) *Server {
	t.Helper()
	s := launch(t)
	t.Cleanup(s.remove)
	return s
}

func findPrograms(t testing.TB) string {
	t.Helper()
	if folder := os.Getenv(folderVariable); folder != "" {
		return folder
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 || runtime.GOOS == "windows" {
		t.Skipf("no PostgreSQL server was found: install one, or name the folder of initdb in $%s", folderVariable)
	}
	return filepath.Dir(found[len(found)-1])
}

func launch(t testing.TB, settings ...string) *Server {
	t.Helper()
	s := &Server{programs: findPrograms(t), password: rand.Text(), settings: settings}
	if err := s.create(); err != nil {
		s.remove()
		t.Fatalf("starting PostgreSQL: %v", err)
	}
	return s
}

func (s *Server) create() (err error) {
	s.dir, err = os.MkdirTemp("", "baize-postgres-")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.dir, "password"), []byte(s.password), 0o644); err != nil {
		return err
	}
	initdb := exec.Command(filepath.Join(s.programs, "initdb"), "-D", "data", "-U", "baize", "--pwfile", "password",
		"--auth", "scram-sha-256", "--no-sync", "--locale", "C", "--encoding", "UTF8")
	if err := runIn(s.dir, initdb); err != nil {
		return err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	_, s.port, err = net.SplitHostPort(probe.Addr().String())
	if err := errors.Join(err, probe.Close()); err != nil {
		return err
	}
	return s.Start()
}

// URL is that of the server's first database.
func (s *Server) URL() string { return s.address("postgres") }

func (s *Server) address(database string) string {
	return fmt.Sprintf("postgres://baize:%s@127.0.0.1:%s/%s?sslmode=disable", s.password, s.port, database)
}

// Start runs a server that has been stopped, on the same port, and waits until it answers.
func (s *Server) Start() error {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd := exec.Command("sh", append([]string{"-c", supervise, "sh", filepath.Join(s.programs, "postgres"),
		"-D", "data", "-h", "127.0.0.1", "-p", s.port, "-k", ""}, s.settings...)...)
	cmd.Stderr = log
	s.life, err = cmd.StdinPipe()
	if err != nil {
		return err
	}
	if err := errors.Join(runIn(s.dir, cmd), cmd.Start()); err != nil {
		return err
	}
	s.cmd = cmd
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); <-time.After(20 * time.Millisecond) {
		err = s.exec("SELECT 1")
		if err == nil {
			return nil
		}
	}
	output, _ := os.ReadFile(log.Name())
	return fmt.Errorf("%w\n%s", err, output)
}

// Stop ends the server at once, as a crash would.
func (s *Server) Stop() {
	if s.cmd != nil {
		_ = s.life.Close()
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}

func (s *Server) remove() {
	s.Stop()
	_ = os.RemoveAll(s.dir)
}

func (s *Server) exec(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.URL())
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}
