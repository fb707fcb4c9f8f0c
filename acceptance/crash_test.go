//go:build acceptance

package acceptance

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
)

func TestFiftyKillsLoseNoChangeThatWasAnsweredOK(t *testing.T) {
	p := newProcess(t, "--rate-limit", "off").start()
	rooms := []madeRoom{p.create(), p.create(), p.create()}
	var builders []*builder
	for _, r := range rooms {
		for _, transport := range bothTransports {
			builders = append(builders, p.build(p.join(r.URL, transport), 0))
		}
	}
	random := rand.New(rand.NewPCG(1, 50))
	for kill := range 50 {
		// Every fifth kill lands while players are rejoining and rooms are loading.
		if kill%5 != 4 {
			p.progress(4, builders...)
		}
		<-time.After(time.Duration(random.Int64N(int64(300 * time.Millisecond))))
		p.end(syscall.SIGKILL)
		p.start()
	}
	p.progress(4, builders...)

	var changes int64
	want := make([][]string, len(rooms))
	for n, b := range builders {
		want[n/2] = append(want[n/2], b.finish())
		changes += b.changes.Load()
	}
	p.end(syscall.SIGKILL)
	p.start()
	for n, r := range rooms {
		got := slices.Sorted(maps.Keys(p.saved(r)))
		if want := slices.Sorted(slices.Values(append(want[n], "board"))); !slices.Equal(got, want) {
			t.Errorf("room %d holds %v, want %v", n, got, want)
		}
	}
	t.Logf("%d changes were answered ok", changes)
}

// botLine is any line that a bot prints.
type botLine struct {
	OK, Ready    bool
	Player, Seat string
	Entities     []client.Entity
}

// startBot returns a function that sends a line to a real bot and gives its answer.
func (p *process) startBot(args ...string) (ready botLine, say func(string) botLine) {
	cmd := exec.CommandContext(p.soon(), baizeBinary(), append([]string{"bot"}, args...)...)
	in, err := cmd.StdinPipe()
	p.check(err)
	out, err := cmd.StdoutPipe()
	p.check(err)
	p.check(cmd.Start())
	p.Cleanup(func() { _ = cmd.Wait() })
	lines := json.NewDecoder(bufio.NewReader(out))
	p.check(lines.Decode(&ready))
	return ready, func(line string) (answer botLine) {
		p.Helper()
		_, err := fmt.Fprintln(in, line)
		p.check(err)
		p.check(lines.Decode(&answer))
		return answer
	}
}

func TestBotsRejoinByThemselvesAfterARestart(t *testing.T) {
	for _, transport := range bothTransports {
		t.Run(transport, func(t *testing.T) {
			p := newProcess(t).start()
			r := p.create()
			red, sayRed := p.startBot(r.URL, "--seat", "red", "--transport", transport)
			_, sayBlue := p.startBot(r.URL, "--seat", "blue", "--transport", transport)
			if !red.Ready || !sayRed(`{"type": "own", "id": "board", "withLock": true}`).OK {
				t.Fatal("red cannot claim the board")
			}
			for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGKILL} {
				stopped := time.Now()
				if code := p.end(signal); code != 0 && signal != syscall.SIGKILL {
					t.Errorf("%v: the server exited with %d", signal, code)
				}
				p.start()
				set := fmt.Sprintf(`{"type": "set", "id": "board", "label": %q}`, signal)
				if !sayRed(set).OK || sayBlue(set).OK {
					t.Errorf("%v: the board is no longer red's alone", signal)
				}
				seen := sayBlue(`{"type": "view"}`).Entities
				if !slices.ContainsFunc(seen, func(e client.Entity) bool { return e.Label == signal.String() && e.Owner == red.Player }) {
					t.Errorf("%v: blue sees %+v", signal, seen)
				}
				t.Logf("%v: both play again after %v", signal, time.Since(stopped).Round(time.Millisecond))
			}
		})
	}
}
