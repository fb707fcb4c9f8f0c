//go:build acceptance

package acceptance

import (
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/baize/baize/internal/testing/pgtest"
)

func TestClusterStartsFromOneServersRoomsAndFromItsBackup(t *testing.T) {
	single := newProcess(t).start()
	r := single.create()
	save := "/api/rooms/" + r.ID + "/saves/noon"
	single.request(http.MethodPut, single.address+save, nil, r.OwnerToken)
	single.end(syscall.SIGTERM)
	hasTheRoom := func(database string) {
		node := newProcess(t, "--database", database, "--cluster-listen", "127.0.0.1:0").start()
		if status, text := node.request(http.MethodGet, node.address+save, nil, r.OwnerToken); status != http.StatusOK || node.saved(r)["board"].ID == "" {
			t.Errorf("the node lacks the room or its save: %d %s", status, text)
		}
	}
	first, second := pgtest.New(t).URL(), pgtest.New(t).URL()
	single.output("", nil, "", baizeBinary(), "copy", "--data", single.data, "--database", first)
	hasTheRoom(first)

	// The commands are the ones that baize itself recommends.
	dir := t.TempDir()
	for _, step := range [][2]string{{"backup", first}, {"restore", second}} {
		said, err := exec.Command(baizeBinary(), step[0], "-", "--data", dir, "--database", step[1]).CombinedOutput()
		lines := strings.Split(strings.ReplaceAll(string(said), "DATABASE_URL", "'"+step[1]+"'"), "\n")
		if err == nil || len(lines) < 2 {
			t.Fatalf("%s said %q", step[0], said)
		}
		single.output(dir, nil, "", "sh", "-c", lines[1])
	}
	hasTheRoom(second)
}
