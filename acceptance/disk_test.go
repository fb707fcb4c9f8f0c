//go:build acceptance && linux

package acceptance

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// onSmallDisk returns a server whose data folder is a file system of its own.
func onSmallDisk(t *testing.T, size string) *process {
	p := newProcess(t, "--rate-limit", "off")
	err := syscall.Mount("tmpfs", p.data, "tmpfs", 0, "size="+size)
	if errors.Is(err, syscall.EPERM) {
		t.Skip("mounting a small disk needs root")
	}
	p.check(err)
	t.Cleanup(func() { _ = syscall.Unmount(p.data, syscall.MNT_DETACH) })
	return p
}

// fillDisk takes every byte that is free, as another program would, and returns the file.
func (p *process) fillDisk() string {
	p.Helper()
	file, err := os.OpenFile(filepath.Join(p.data, "ballast"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	p.check(err)
	defer file.Close()
	if _, err := io.Copy(file, rand.Reader); !errors.Is(err, syscall.ENOSPC) {
		p.Fatalf("filling the disk: %v", err)
	}
	return file.Name()
}

func (p *process) expectFull() {
	p.Helper()
	output, err := exec.Command(baizeBinary(), "health", "--listen", p.address).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "503") || !strings.Contains(string(output), "disk is full") {
		p.Fatalf("on a full disk, baize health gives %v: %s", err, output)
	}
}

func (p *process) delete(r madeRoom) {
	p.Helper()
	if status, text := p.request(http.MethodDelete, p.address+"/api/rooms/"+r.ID, nil, r.OwnerToken); status != http.StatusNoContent {
		p.Fatalf("deleting a room: %d %s", status, text)
	}
}

// bulkyScene has pieces of about a kilobyte each.
func bulkyScene(pieces int) []byte {
	var list []string
	for n := range pieces {
		list = append(list, fmt.Sprintf(`{"id": "p%d", "prefab": "block", "bodyType": "static", "metadata": {"note": %q}}`, n, strings.Repeat("x", 800)))
	}
	return []byte(`{"entities": [` + strings.Join(list, ",") + `]}`)
}

// createUntilFull returns the rooms that fitted.
func (p *process) createUntilFull(body []byte) (rooms []madeRoom) {
	p.Helper()
	for {
		var r madeRoom
		status, text := p.post(body)
		if status == http.StatusServiceUnavailable && (strings.Contains(text, "disk is full") || strings.Contains(text, "disk is too full")) ||
			status == http.StatusRequestEntityTooLarge && strings.Contains(text, "disk is nearly full") {
			return rooms
		}
		if status != http.StatusCreated || json.Unmarshal([]byte(text), &r) != nil {
			p.Fatalf("creating a room: %d %s", status, text)
		}
		rooms = append(rooms, r)
	}
}

func TestAFullDiskLetsAServerStartAndAnOwnerMakeSpace(t *testing.T) {
	for name, c := range map[string]struct {
		disk   string
		pieces int
		stop   syscall.Signal
	}{
		"a small disk, after a stop":              {"8m", 500, syscall.SIGTERM},
		"a small disk, after a crash":             {"8m", 500, syscall.SIGKILL},
		"rooms of the most pieces, after a crash": {"128m", 10_000, syscall.SIGKILL},
	} {
		t.Run(name, func(t *testing.T) {
			p := onSmallDisk(t, c.disk).start()
			kept, body := p.create(), bulkyScene(c.pieces)
			rooms := p.createUntilFull(body)
			for round := range 2 {
				p.createUntilFull(bulkyScene(c.pieces / 25))
				p.end(c.stop)
				p.fillDisk()
				p.start().fillDisk()
				p.expectFull()
				ballast := p.fillDisk()
				if len(p.saved(kept)) != 1+round {
					t.Fatalf("the room that stays has %v", p.saved(kept))
				}
				p.delete(rooms[round])
				p.until(5*time.Second, p.health)
				p.until(5*time.Second, func() error {
					player, err := client.Join(p.soon(), kept.URL, client.Options{Name: "Ada", Transport: "websocket"})
					if err == nil {
						defer player.Close()
						_, err = player.Do(p.soon(), spawnBlock(round))
					}
					return err
				})
				p.check(os.Remove(ballast)) // the next uploads need space outside the database while they arrive
			}
			t.Logf("%d rooms of %d bytes fitted", len(rooms), len(body))
		})
	}
}

func TestAFullDiskLetsARoomLargerThanTheReserveBeDeleted(t *testing.T) {
	roomy, p := newProcess(t).start(), onSmallDisk(t, "16m")
	var r madeRoom
	_, text := roomy.post(bulkyScene(5000))
	p.check(json.Unmarshal([]byte(text), &r))
	roomy.end(syscall.SIGTERM)
	p.check(exec.Command("cp", filepath.Join(roomy.data, "baize.db"), p.data).Run())
	p.start().fillDisk()
	p.expectFull()
	p.delete(r)
	p.check(p.health())
	p.create()
}

func TestAFullDiskMakesAStopFail(t *testing.T) {
	p := onSmallDisk(t, "8m").start()
	c := p.join(p.create().URL, "websocket")
	p.check(c.Sync(p.soon()))
	p.until(5*time.Second, func() error {
		p.fillDisk()
		if _, err := c.Do(p.soon(), spawnBlock(1)); err == nil {
			return errors.New("a full disk takes changes")
		}
		return nil
	})
	code := p.end(syscall.SIGTERM)
	log, err := os.ReadFile(p.log)
	if code != 1 || !strings.Contains(string(log), "baize: the last changes to a room could not be stored: the server's disk is full") {
		t.Errorf("the server exited with %d (%v)", code, err)
	}
}

func TestAFullDiskRefusesChangesAndNeverSaysOK(t *testing.T) {
	p := onSmallDisk(t, "8m")
	r := p.start().create()
	c := p.join(r.URL, "webrtc")
	ballast := p.fillDisk()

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
			refusals++
			if result.Reason != "unavailable" || !strings.Contains(result.Message, "disk is full") {
				t.Fatalf("the refusal is %s (%v)", result.JSON, err)
			}
		} else if len(kept) > 5000 {
			t.Fatal("a full disk takes changes without end")
		}
	}
	if status, text := p.post([]byte(`{"game": "chess"}`)); status != http.StatusServiceUnavailable || !strings.Contains(text, "disk is full") {
		t.Errorf("a new room: %d %s", status, text)
	}
	p.expectFull()
	p.check(c.Sync(p.soon()))
	if shown := len(c.Table().Entities) - 1; shown != len(kept) { // less the avatar
		t.Errorf("the player sees %d pieces, and %d were answered ok", shown, len(kept))
	}

	p.check(os.Remove(ballast))
	p.until(5*time.Second, func() error {
		_, err := spawn()
		return err
	})
	p.check(p.health())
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
