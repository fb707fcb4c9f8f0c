//go:build acceptance

package acceptance

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

var bothTransports = []string{"webrtc", "websocket"}

func baizeBinary() string { return cmp.Or(os.Getenv("BAIZE"), "../bin/baize") }

// process is a real `baize serve` on loopback. It comes back on the same port.
type process struct {
	*testing.T
	data  string
	flags []string
	// prefix is a command that runs the server, such as one that limits it.
	prefix []string

	cmd              *exec.Cmd
	log              string
	address, metrics string
}

func newProcess(t *testing.T, flags ...string) *process {
	p := &process{T: t, data: t.TempDir(), flags: flags, log: filepath.Join(t.TempDir(), "log"), address: "127.0.0.1:0"}
	t.Cleanup(func() {
		p.end(syscall.SIGKILL)
		if text, _ := os.ReadFile(p.log); t.Failed() {
			t.Logf("the server's log ends:\n%s", text[max(0, len(text)-4000):])
		}
	})
	return p
}

func (p *process) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// launch returns what the server prints, without waiting for it.
func (p *process) launch() io.Reader {
	p.Helper()
	log, err := os.OpenFile(p.log, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	p.check(err)
	defer log.Close()
	line := append(p.prefix, baizeBinary(), "serve", "--listen", p.address, "--data", p.data, "--metrics-listen", ":0")
	p.cmd = exec.Command(line[0], append(line[1:], p.flags...)...)
	p.cmd.Stderr = log
	printed, err := p.cmd.StdoutPipe()
	p.check(err)
	p.check(p.cmd.Start())
	return printed
}

func (p *process) start() *process {
	p.Helper()
	var addresses []string
	for lines := bufio.NewScanner(p.launch()); len(addresses) < 2 && lines.Scan(); {
		addresses = append(addresses, regexp.MustCompile(`127\.0\.0\.1:\d+`).FindAllString(lines.Text(), -1)...)
	}
	if len(addresses) < 2 {
		p.Fatal("the server did not start")
	}
	p.address, p.metrics = addresses[0], addresses[1]
	return p
}

// end signals the server and returns its exit code.
func (p *process) end(signal syscall.Signal) int {
	if p.cmd == nil || p.cmd.Process == nil {
		return 0
	}
	_ = p.cmd.Process.Signal(signal)
	_ = p.cmd.Wait()
	return p.cmd.ProcessState.ExitCode()
}

// soon bounds a step that should take a moment.
func (p *process) soon() context.Context {
	ctx, cancel := context.WithTimeout(p.Context(), time.Minute)
	p.Cleanup(cancel)
	return ctx
}

// until polls, because another process gives no other sign. It fails with the last complaint.
func (p *process) until(timeout time.Duration, condition func() error) {
	p.Helper()
	deadline := time.Now().Add(timeout)
	for range time.Tick(20 * time.Millisecond) {
		if err := condition(); err == nil {
			return
		} else if time.Now().After(deadline) {
			p.Fatalf("after %v: %v", timeout, err)
		}
	}
}

func (p *process) request(method, url string, body io.Reader, token string) (status int, text string) {
	p.Helper()
	request, err := http.NewRequestWithContext(p.soon(), method, "http://"+url, body)
	p.check(err)
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	p.check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	p.check(err)
	return response.StatusCode, string(answer)
}

func (p *process) metric(name string) float64 {
	p.Helper()
	_, text := p.request(http.MethodGet, p.metrics+"/metrics", nil, "")
	_, rest, _ := strings.Cut(text, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(line, 64)
	p.check(err)
	return value
}

func (p *process) health() error {
	if status, text := p.request(http.MethodGet, p.address+"/healthz", nil, ""); status != http.StatusOK {
		return fmt.Errorf("%d %s", status, text)
	}
	return nil
}

type madeRoom struct{ ID, URL, OwnerURL, OwnerToken string }

func (p *process) post(body []byte) (status int, text string) {
	p.Helper()
	return p.request(http.MethodPost, p.address+"/api/rooms", bytes.NewReader(body), "")
}

// create makes a room with a kinematic block named "board".
func (p *process) create() (r madeRoom) {
	p.Helper()
	status, text := p.post([]byte(`{"entities": [{"id": "board", "prefab": "block", "bodyType": "kinematic"}]}`))
	if status != http.StatusCreated || json.Unmarshal([]byte(text), &r) != nil {
		p.Fatalf("creating a room: %d %s", status, text)
	}
	return r
}

// saved returns the room's entities by id, as its owner downloads them.
func (p *process) saved(r madeRoom) map[string]scene.Entity {
	p.Helper()
	status, text := p.request(http.MethodGet, p.address+"/api/rooms/"+r.ID+"/save", nil, r.OwnerToken)
	var save scene.Scene
	if status != http.StatusOK || json.Unmarshal([]byte(text), &save) != nil {
		p.Fatalf("saving: %d %s", status, text)
	}
	entities := map[string]scene.Entity{}
	for _, e := range save.Entities {
		entities[e.ID] = e
	}
	return entities
}

func (p *process) join(url, transport string) *client.Client {
	p.Helper()
	c, err := client.Join(p.soon(), url, client.Options{Name: "Ada", Transport: transport})
	p.check(err)
	p.Cleanup(c.Close)
	return c
}

func spawnBlock(n int) client.Intent {
	return client.Intent{"type": "spawn", "prefab": "block", "bodyType": "kinematic", "label": fmt.Sprint(n), "position": []int{n % 10, 2, 3}}
}

func (p *process) createFrom(table *scene.Scene) (r madeRoom) {
	p.Helper()
	body, err := json.Marshal(table)
	p.check(err)
	if status, text := p.post(body); status != http.StatusCreated || json.Unmarshal([]byte(text), &r) != nil {
		p.Fatalf("creating a room: %d %s", status, text)
	}
	return r
}
