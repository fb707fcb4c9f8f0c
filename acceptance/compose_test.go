//go:build acceptance

package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// insideCompose is set for the copy of a test that runs beside the containers, to the folder of their compose file.
const insideCompose = "BAIZE_INSIDE_COMPOSE"

// besideCompose runs this test again with an engine and a network of its own, where the compose file of
// a fresh clone is up. Only that run calls play. The clone's origin is the folder "origin" beside it.
func (p *process) besideCompose(play func(clone string)) {
	if clone := os.Getenv(insideCompose); clone != "" {
		p.awaitContainer(clone)
		play(clone)
		return
	}
	tool := filepath.Join(os.Getenv("BAIZE_TOOLS"), "with-compose")
	if _, err := os.Stat(tool); err != nil || os.Geteuid() != 0 {
		p.Skip("needs root, and with-compose in $BAIZE_TOOLS")
	}
	self, err := os.Executable()
	p.check(err)
	here, err := os.Getwd()
	p.check(err)
	binary, err := filepath.Abs(baizeBinary())
	p.check(err)
	dir := p.TempDir()
	p.output("..", []string{"TO=" + dir}, "", "bash", "-ec", `mkdir "$TO/origin"
		git ls-files -z | xargs -0 cp --parents -t "$TO/origin"
		cd "$TO/origin" && git init -q && git add . && `+commit+` && git clone -q . ../baize`)
	clone, only := filepath.Join(dir, "baize"), "^"+strings.ReplaceAll(p.Name(), "/", "$/^")+"$"
	// In Docker's format, the first build leaves layers that one by Compose can use, which has no network.
	env := []string{insideCompose + "=" + clone, "BAIZE=" + binary, "BUILDAH_FORMAT=docker"}
	p.Log(p.output(clone, env, "", tool, "baize", "env", "-C", here, self, "-test.v", "-test.run", only))
}

const commit = "git -c user.name=Test -c user.email=test@example.com commit -qam Next"

func (p *process) awaitContainer(clone string) {
	p.until(2*time.Minute, func() error {
		return exec.CommandContext(p.soon(), "env", "-C", clone, "docker-compose", "exec", "-T", "baize", "baize", "health").Run()
	})
	p.address = "127.0.0.1:8080"
}

func TestDockerComposeUpHostsAGame(t *testing.T) {
	p := &process{T: t}
	p.besideCompose(func(clone string) {
		for _, p.address = range []string{"192.0.2.1:8080", "127.0.0.1:8080"} {
			p.hostsAGame()
		}
		p.output(clone, nil, "", "docker-compose", "exec", "-T", "baize", "baize", "backup", "/data/backup.db")
		p.Log(p.output("../web", nil, "", "npm", "run", "acceptance", "--", "compose.spec.ts"))
	})
}
