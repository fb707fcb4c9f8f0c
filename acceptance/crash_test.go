//go:build acceptance

package acceptance

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

// tally counts the blocks that builders delete, in its state and on the board.
const tally = `
function onLoad(saved) count = tonumber(saved) or 0 end
function onSave() return tostring(count) end
function onObjectDestroy(piece)
  if piece.getName():find("^round") then
    count = count + 1
    getObjectFromGUID("board").setName(tostring(count))
  end
end`

func crashTable() *scene.Scene {
	board := scene.Entity{ID: "board", Prefab: "block"}
	board.GUID, board.BodyType = "board", scene.Kinematic
	table := &scene.Scene{Entities: append(moversPieces(), board)}
	table.Script = tally
	return table
}

// KILLS sets another number of them.
func TestAThousandKillsLoseNoChangeThatWasAnsweredOK(t *testing.T) {
	p := newProcess(t, "--rate-limit", "off").start()
	kills, err := strconv.Atoi(cmp.Or(os.Getenv("KILLS"), "1000"))
	p.check(err)
	// The last room has no builders, whose commits would take along a move that had been left for later.
	rooms := []madeRoom{p.createFrom(crashTable()), p.createFrom(crashTable()), p.createFrom(crashTable())}
	builders, movers := make([][]*builder, len(rooms)), make([]*mover, len(rooms))
	var all []*builder
	for n, r := range rooms {
		if n < len(rooms)-1 {
			for _, transport := range bothTransports {
				builders[n] = append(builders[n], p.build(p.join(r.URL, transport), 0))
			}
		}
		movers[n] = p.move(p.join(r.URL, bothTransports[n%2]))
		all = append(append(all, builders[n]...), &movers[n].builder)
	}

	random, began := rand.New(rand.NewPCG(1, 50)), time.Now()
	var killed []time.Time
	for kill := range kills {
		within := 300 * time.Millisecond
		switch kill % 10 {
		case 4: // while players are rejoining and rooms are loading
		case 9: // while the server opens its database
			within = 100 * time.Millisecond
		default:
			p.progress(2, all...)
		}
		<-time.After(time.Duration(random.Int64N(int64(within))))
		p.end(syscall.SIGKILL)
		killed = append(killed, time.Now())
		if kill%10 == 8 && kill+1 < kills {
			p.launch()
		} else {
			p.start()
		}
	}
	p.progress(4, all...)
	took := time.Since(began)

	var changes, moves int64
	for _, b := range all {
		b.finish()
		changes += b.changes.Load()
	}
	p.end(syscall.SIGKILL)
	p.start()
	for n, r := range rooms {
		want, deleted := []string{"board"}, int64(0)
		for _, piece := range moversPieces() {
			want = append(want, piece.ID)
		}
		for _, b := range builders[n] {
			// Each round but the first has four changes, and the last of them deletes.
			want, deleted = append(want, b.finish()), deleted+b.changes.Load()/4
		}
		saved := p.saved(r)
		if got := slices.Sorted(maps.Keys(saved)); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("room %d holds %v, want %v", n, got, want)
		}
		if counted := cmp.Or(saved["board"].Label, "0"); counted != fmt.Sprint(deleted) {
			t.Errorf("the script of room %d counted %s of %d deletions", n, counted, deleted)
		}
		witness := p.join(r.URL, "websocket")
		p.check(movers[n].checkTable(witness, ""))
		p.check(movers[n].checkHistory(t.Context(), witness, killed))
		moves += movers[n].changes.Load()
	}
	t.Logf("%d kills in %v: %d changes were answered ok, %d of them moves", kills, took.Round(time.Second), changes, moves)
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
