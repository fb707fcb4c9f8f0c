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
	nodes    []*node
}

// node comes back at the same address for the other nodes.
type node struct {
	*process
	forNodes string
}

func startCluster(t *testing.T) *cluster {
	c := &cluster{process: &process{T: t}, database: pgtest.New(t)}
	for n := range 3 {
		database := fmt.Sprint(c.database.URL(), "&application_name=node", n)
		forNodes := c.freeAddress()
		p := newProcess(t, "--database", database, "--cluster-listen", forNodes, "--trusted-proxy", "127.0.0.1", "--rate-limit", "off")
		c.nodes = append(c.nodes, &node{p.start(), forNodes})
	}
	c.startProxy()
	return c
}

// startProxy runs the example's configuration, with only its addresses changed.
func (c *cluster) startProxy() {
	site, err := os.ReadFile("../examples/cluster/nginx.conf")
	c.check(err)
	servers := ""
	for _, node := range c.nodes {
		servers += "server " + node.address + " $1;\n"
	}
	site = regexp.MustCompile(`(?:server [\d.:]+ (.*);\s*)+`).ReplaceAll(site, []byte(servers))
	c.address = c.startNginx(func(address string) string {
		return regexp.MustCompile(`listen \d+`).ReplaceAllString(string(site), "listen "+address)
	})
}

// freeAddress returns one on loopback at which nothing listens.
func (p *process) freeAddress() string {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	p.check(err)
	p.check(probe.Close())
	return probe.Addr().String()
}

// startNginx serves a site that listens on the address which it is given, and returns that address.
func (p *process) startNginx(site func(address string) string) string {
	if _, err := exec.LookPath("nginx"); err != nil {
		p.Skip("needs nginx")
	}
	address := p.freeAddress()
	dir, temporary := p.TempDir(), ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += fmt.Sprintf("%s_temp_path %[1]s;\n", kind)
	}
	p.check(os.WriteFile(filepath.Join(dir, "nginx.conf"),
		fmt.Appendf(nil, "user root; daemon off; master_process off; pid pid; events {}\nhttp {\naccess_log off;\n%s%s}", temporary, site(address)), 0o600))
	nginx := exec.Command("nginx", "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = os.Stderr
	p.check(nginx.Start())
	p.Cleanup(func() {
		_ = nginx.Process.Signal(syscall.SIGKILL)
		_ = nginx.Wait()
	})
	p.until(10*time.Second, func() error {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			err = conn.Close()
		}
		return err
	})
	return address
}

func (p *process) rooms() int { return int(p.metric("baize_rooms_loaded")) }

// busiest returns the node with the most rooms.
func (c *cluster) busiest() *node {
	most := c.nodes[0]
	for _, node := range c.nodes[1:] {
		if node.rooms() > most.rooms() {
			most = node
		}
	}
	return most
}
