//go:build acceptance

package acceptance

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/room/scene"
)

const module = "github.com/baize/baize"

// output runs a command with more environment variables, and returns its standard output.
func (p *process) output(dir string, env []string, stdin string, line ...string) string {
	p.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(p.Context(), line[0], line[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = dir, append(os.Environ(), env...), strings.NewReader(stdin), &complaints
	printed, err := cmd.Output()
	if err != nil {
		p.Fatalf("%v: %v\n%s%s", line, err, printed, &complaints)
	}
	return string(printed)
}

// hostsAGame checks that the server has its page, and that a bot can drop a block over WebRTC.
func (p *process) hostsAGame() {
	p.Helper()
	_, index := p.request(http.MethodGet, p.address+"/", nil, "")
	script := regexp.MustCompile(`/static/[\w.-]+\.js`).FindString(index)
	if status, _ := p.request(http.MethodGet, p.address+script, nil, ""); script == "" || status != http.StatusOK {
		p.Fatalf("the script %q of this page gave %d:\n%s", script, status, index)
	}

	var room madeRoom
	_, text := p.post([]byte(`{"entities": [{"id": "cube", "prefab": "block", "position": [0, 0.5, 0]}]}`))
	p.check(json.Unmarshal([]byte(text), &room))
	printed := p.output("", nil, `{"type": "grab", "id": "cube"}
		{"type": "move", "id": "cube", "position": [3, 2, 0]}
		{"type": "release", "id": "cube", "position": [3, 2, 0], "velocity": [0, 0, 0]}
		{"type": "view", "settle": true}
`, baizeBinary(), "bot", room.URL, "--transport", "webrtc")

	// Each line fills in its own fields.
	var seen struct {
		Transport string
		Entities  []struct {
			ID    string
			World scene.Transform
		}
	}
	for line := range strings.Lines(printed) {
		p.check(json.Unmarshal([]byte(line), &seen))
	}
	for _, e := range seen.Entities {
		if e.ID == "cube" && e.World.Position.Sub(scene.Vec3{3, 0.5, 0}).Len() < 0.05 && seen.Transport == "webrtc" {
			return
		}
	}
	p.Fatalf("the block did not come to rest under the bot's hand:\n%s", printed)
}

func TestABuiltBinaryNeedsNoNode(t *testing.T) {
	p := newProcess(t)
	p.prefix = []string{"env", "-i", "PATH="}
	p.start().hostsAGame()
}

// cachedModules is a GOPROXY that tries this machine's module cache first.
func (p *process) cachedModules() string {
	setting := func(name string) string { return strings.TrimSpace(p.output("", nil, "", "go", "env", name)) }
	return "file://" + setting("GOMODCACHE") + "/cache/download," + setting("GOPROXY")
}

// publish copies the last commit, not the working tree, into a folder. It returns the environment in
// which Go fetches the module from there, into a module cache in that folder.
func (p *process) publish(dir string) []string {
	origin := filepath.Join(dir, "baize.git")
	p.output(dir, nil, "", "git", "init", "--bare", "--initial-branch", "main", origin)
	p.output("", nil, "", "git", "push", origin, "HEAD:refs/heads/main")
	return []string{
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://" + origin + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + module,
		"GIT_ALLOW_PROTOCOL=file", "GONOPROXY=" + module, "GOSUMDB=off", "GOPROXY=" + p.cachedModules(),
		"GOMODCACHE=" + filepath.Join(dir, "modules"), "GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
	}
}

func TestGoInstallGivesABinaryThatHostsAGame(t *testing.T) {
	p, dir := newProcess(t), t.TempDir()
	p.output(dir, append(p.publish(dir), "GOBIN="+dir), "", "go", "install", module+"/cmd/baize@main")
	p.check(os.RemoveAll(filepath.Join(dir, "modules")))

	t.Setenv("BAIZE", filepath.Join(dir, "baize"))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	p.start().hostsAGame()
}
