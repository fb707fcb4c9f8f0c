//go:build acceptance

package acceptance

import (
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/internal/testing/pgtest"
)

// withDatabase gives a sample a real database's address and password in place of the manual's.
func (r *trial) withDatabase(text, database string) string {
	address, err := url.Parse(database)
	r.check(err)
	password, _ := address.User.Password()
	return strings.NewReplacer("10.0.0.2/baize", address.Host+address.Path, ":password", ":"+password, "=password", "="+password).Replace(text)
}

func (r *trial) nodeOn(database string) *process {
	return newProcess(r.T, "--database", database, "--cluster-listen", "127.0.0.1:0").start()
}

func (r *trial) startsANode() {
	command := r.withDatabase(r.text, pgtest.New(r.T).URL())
	command = strings.NewReplacer("node1.example.com", "127.0.0.1", "10.0.0.3", "127.0.0.1").Replace(command)
	node := newProcess(r.T, "--cluster-listen", "127.0.0.1:0")
	// The sample takes the place of the usual "baize serve", before the flags that keep it on loopback.
	node.prefix = []string{"env", "PATH=" + r.path(), "bash", "-c", "exec env " + strings.TrimSpace(command) + ` "${@:2}"`}
	node.start().create()
}

func (r *trial) opensTheAdmin() {
	server := newProcess(r.T)
	// As for a node, the flags that keep the server on loopback follow the sample.
	script := strings.Replace(strings.TrimSpace(r.text), "\nbaize serve", "\nexec baize serve", 1)
	server.prefix = []string{"env", "PATH=" + r.path(), "bash", "-ec", script + ` "${@:2}"`}
	if _, about := server.start().request(http.MethodGet, server.address+"/api/server", nil, ""); !strings.Contains(about, `"hasAdmin":true`) {
		r.Errorf("the server has no admin: %s", about)
	}
}

func (r *trial) copiesTheRooms() {
	single, database := newProcess(r.T).start(), pgtest.New(r.T).URL()
	room := single.create()
	single.end(syscall.SIGTERM)
	r.shell(strings.ReplaceAll(r.withDatabase(r.text, database), "/var/lib/baize", single.data))
	r.nodeOn(database).saved(room)
}

func (r *trial) dumpsAndRestores() {
	old, empty := pgtest.New(r.T).URL(), pgtest.New(r.T).URL()
	room := r.nodeOn(old).create()
	dump, restore, _ := strings.Cut(r.text, "pg_restore")
	password, _, _ := strings.Cut(dump, "\n")
	r.shell(r.withDatabase(dump, old) + r.withDatabase(password+"\npg_restore"+restore, empty))
	r.nodeOn(empty).saved(room)
}

func (r *trial) proxies() {
	server := newProcess(r.T, "--trusted-proxy", "127.0.0.1", "--base-path", "/games").start()
	r.address = r.startNginx(func(address string) string {
		return fmt.Sprintf("server {\nlisten %s;\n%s}", address, strings.ReplaceAll(r.text, "127.0.0.1:8080", server.address))
	}) + "/games"
	if r.open(sampleTable); !strings.Contains(r.room.URL, r.address) {
		r.Errorf("the link %s passes the proxy by", r.room.URL)
	}
	r.do(intent.Roll{ID: "die"})
}

// overridesCompose has Compose merge the sample into the file that its page is about.
func (r *trial) overridesCompose() {
	compose := []string{"docker", "compose"}
	if _, err := exec.LookPath("docker-compose"); err == nil {
		compose = []string{"docker-compose"}
	} else if exec.CommandContext(r.soon(), "docker", "compose", "version").Run() != nil {
		r.Skip("needs Docker Compose")
	}
	base := map[string]string{"cluster": "../examples/cluster/docker-compose.yml", "self-hosting": "../docker-compose.yml"}[r.page]
	override := filepath.Join(r.dir, "docker-compose.override.yml")
	r.write(override, r.text)
	merged := r.output("", []string{"PUBLIC_ADDRESS=127.0.0.1", "POSTGRES_PASSWORD=secret"}, "", append(compose, "-f", base, "-f", override, "config")...)
	for _, port := range regexp.MustCompile(`"(\d+):`).FindAllStringSubmatch(r.text, -1) {
		if !strings.Contains(merged, `published: "`+port[1]+`"`) {
			r.Errorf("the port %s is not published in\n%s", port[1], merged)
		}
	}
}
