//go:build acceptance

package acceptance

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// insideCompose is set for the copy of this test that runs beside the container.
const insideCompose = "BAIZE_INSIDE_COMPOSE"

func TestDockerComposeUpHostsAGame(t *testing.T) {
	p := &process{T: t}
	if os.Getenv(insideCompose) != "" {
		playInContainer(p)
		return
	}
	tool := filepath.Join(os.Getenv("BAIZE_TOOLS"), "with-compose")
	if _, err := os.Stat(tool); err != nil || os.Geteuid() != 0 {
		t.Skip("needs root, and with-compose in $BAIZE_TOOLS")
	}
	self, err := os.Executable()
	p.check(err)
	binary, err := filepath.Abs(baizeBinary())
	p.check(err)
	t.Log(p.output("..", []string{insideCompose + "=1", "BAIZE=" + binary}, "", tool, "baize", self, "-test.v", "-test.run", "^"+t.Name()+"$"))
}

func playInContainer(p *process) {
	p.until(2*time.Minute, func() error {
		return exec.CommandContext(p.soon(), "docker-compose", "exec", "-T", "baize", "baize", "health").Run()
	})
	for _, p.address = range []string{"192.0.2.1:8080", "127.0.0.1:8080"} {
		p.hostsAGame()
	}
	p.output("", nil, "", "docker-compose", "exec", "-T", "baize", "baize", "backup", "/data/backup.db")
	p.Log(p.output("web", nil, "", "npm", "run", "acceptance", "--", "compose.spec.ts"))
}
