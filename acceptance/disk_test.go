//go:build acceptance && linux

package acceptance

import (
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
)

func TestAFullDiskRefusesChangesAndNeverSaysOK(t *testing.T) {
	const diskBytes = 8 << 20
	p := newProcess(t, "--rate-limit", "off")
	if err := syscall.Mount("tmpfs", p.data, "tmpfs", 0, "size=8m"); errors.Is(err, syscall.EPERM) {
		t.Skip("mounting a small disk needs root")
	} else {
		p.check(err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(p.data, syscall.MNT_DETACH) })
	r := p.start().create()
	c := p.join(r.URL, "webrtc")
	ballast := filepath.Join(p.data, "ballast")
	if err := os.WriteFile(ballast, make([]byte, diskBytes), 0o600); !errors.Is(err, syscall.ENOSPC) {
		t.Fatalf("filling the disk: %v", err)
	}

	kept, refusals := []string{"board"}, 0
	spawn := func() (client.Result, error) {
		result, err := c.Do(p.soon(), spawnBlock(len(kept)))
		if err == nil {
			kept = append(kept, result.ID)
		}
		return result, err
	}
	for refusals < 20 {
		if result, err := spawn(); err != nil {
			if refusals++; result.Reason != "unavailable" || !strings.Contains(result.Message, "disk is full") {
				t.Fatalf("the refusal is %s (%v)", result.JSON, err)
			}
		} else if len(kept) > 5000 {
			t.Fatal("a full disk takes changes without end")
		}
	}
	if status, text := p.post([]byte(`{"game": "chess"}`)); status != http.StatusServiceUnavailable || !strings.Contains(text, "disk is full") {
		t.Errorf("a new room: %d %s", status, text)
	}
	p.check(c.Sync(p.soon()))
	if shown := len(c.Table().Entities) - 1; shown != len(kept) { // less the avatar
		t.Errorf("the player sees %d pieces, and %d were answered ok", shown, len(kept))
	}

	p.check(os.Remove(ballast))
	p.until(5*time.Second, func() error {
		_, err := spawn()
		return err
	})
	p.end(syscall.SIGKILL)
	saved := p.start().saved(r)
	for _, id := range kept {
		if _, ok := saved[id]; !ok || len(saved) != len(kept) {
			t.Fatalf("%d pieces were answered ok and %d are there; is %s among them: %t", len(kept), len(saved), id, ok)
		}
	}
}

func TestABackupOfALiveServerRestores(t *testing.T) {
	live := newProcess(t, "--rate-limit", "off").start()
	busy, still := live.create(), live.create()
	b := live.build(live.join(busy.URL, "webrtc"), 0)
	live.progress(50, b)
	last, err := live.join(still.URL, "websocket").Do(live.soon(), spawnBlock(7))
	live.check(err)
	save := "/api/rooms/" + still.ID + "/saves/first"
	live.request(http.MethodPut, live.address+save, nil, still.OwnerToken)

	restored := newProcess(t)
	file := filepath.Join(t.TempDir(), "backup.db")
	for _, args := range [][]string{{"backup", file, "--data", live.data}, {"restore", file, "--data", restored.data}} {
		if output, err := exec.Command(baizeBinary(), args...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	live.progress(50, b)
	b.finish()

	restored.start()
	if got := restored.saved(still)[last.ID]; got.Label != "7" {
		t.Errorf("the last change before the backup is %+v", got)
	}
	if status, text := restored.request(http.MethodGet, restored.address+save, nil, still.OwnerToken); !strings.Contains(text, last.ID) {
		t.Errorf("the named save: %d %s", status, text)
	}
	if pieces := len(restored.saved(busy)); pieces != 2 && pieces != 3 {
		t.Errorf("the busy room has %d pieces, which it had at no moment", pieces)
	}
	_, err = restored.join(strings.Replace(busy.URL, live.address, restored.address, 1), "webrtc").Do(restored.soon(), spawnBlock(1))
	restored.check(err)
}
