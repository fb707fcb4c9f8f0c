//go:build acceptance

package acceptance

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/internal/testing/pgtest"
)

// cluster is three real nodes on a real PostgreSQL, behind nginx. Its own address is the proxy's.
type cluster struct {
	*process
	database *pgtest.Server
	nodes    []*process
}

func startCluster(t *testing.T) *cluster {
	c := &cluster{process: &process{T: t}, database: pgtest.New(t)}
	for n := range 3 {
		database := fmt.Sprint(c.database.URL(), "&application_name=node", n)
		c.nodes = append(c.nodes, newProcess(t, "--database", database, "--cluster-listen", "127.0.0.1:0",
			"--trusted-proxy", "127.0.0.1", "--rate-limit", "off").start())
	}
	c.startProxy()
	return c
}

// startProxy runs the example's configuration, with only its addresses changed.
func (c *cluster) startProxy() {
	if _, err := exec.LookPath("nginx"); err != nil {
		c.Skip("needs nginx")
	}
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	c.check(err)
	c.address = probe.Addr().String()
	c.check(probe.Close())
	site, err := os.ReadFile("../examples/cluster/nginx.conf")
	c.check(err)
	servers := ""
	for _, node := range c.nodes {
		servers += "server " + node.address + " $1;\n"
	}
	site = regexp.MustCompile(`(?:server [\d.:]+ (.*);\s*)+`).ReplaceAll(site, []byte(servers))
	site = regexp.MustCompile(`listen \d+`).ReplaceAll(site, []byte("listen "+c.address))
	dir, temporary := c.TempDir(), ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	c.check(os.WriteFile(filepath.Join(dir, "nginx.conf"),
		fmt.Appendf(nil, "daemon off; master_process off; pid pid; events {}\nhttp {\naccess_log off;\n%s%s}", temporary, site), 0o600))
	nginx := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = os.Stderr
	c.check(nginx.Start())
	c.Cleanup(func() {
		_ = nginx.Process.Signal(syscall.SIGKILL)
		_ = nginx.Wait()
	})
	c.until(10*time.Second, func() error {
		conn, err := net.Dial("tcp", c.address)
		if err == nil {
			err = conn.Close()
		}
		return err
	})
}

func (p *process) rooms() int { return int(p.metric("baize_rooms_loaded")) }

// busiest returns the node with the most rooms.
func (c *cluster) busiest() *process {
	most := c.nodes[0]
	for _, node := range c.nodes[1:] {
		if node.rooms() > most.rooms() {
			most = node
		}
	}
	return most
}
