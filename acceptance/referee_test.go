//go:build acceptance

package acceptance

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/room/scene"
)

// downtime is long enough for a client's first try to be refused.
const downtime = 700 * time.Millisecond

// readsLogOrPolls matches what a referee would need to read a log line, or to wake up by itself.
var readsLogOrPolls = regexp.MustCompile(`client\.Logged|\.Line\b|\.Log\b|"log"[,)]|replica\.log|"time"|setTimeout|setInterval|setImmediate|timers`)

// refereeProject makes a folder outside the checkout, with an example's source and its table.
func (p *process) refereeProject(source string) (dir, checkout string) {
	p.Helper()
	checkout, err := filepath.Abs("..")
	p.check(err)
	dir = p.TempDir()
	for _, name := range []string{source, "examples/liars-dice/table.json"} {
		text, err := os.ReadFile(filepath.Join(checkout, name))
		p.check(errors.Join(err, os.WriteFile(filepath.Join(dir, filepath.Base(name)), text, 0o600)))
		if lines := strings.Count(string(text), "\n"); lines >= 150 || readsLogOrPolls.Match(text) {
			p.Fatalf("%s has %d lines, and %q", name, lines, readsLogOrPolls.Find(text))
		}
	}
	return dir, checkout
}

func TestTheGoRefereePlaysThroughAKilledServer(t *testing.T) {
	p := newProcess(t)
	dir, checkout := p.refereeProject("examples/liars-dice/main.go")
	sums, err := os.ReadFile(filepath.Join(checkout, "go.sum"))
	p.check(errors.Join(err, os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600)))
	offline := []string{"GOPROXY=off", "GOSUMDB=off"}
	p.output(dir, offline, "", "go", "mod", "init", "referee")
	p.output(dir, offline, "", "go", "mod", "edit", "-replace", module+"="+checkout, "-require", module+"@v0.0.0")
	p.output(dir, offline, "", "go", "build", "-mod=mod")
	p.start().playsLiarsDice(dir, "./referee")
}

func TestTheTypeScriptRefereePlaysThroughAKilledServer(t *testing.T) {
	p := newProcess(t)
	dir, checkout := p.refereeProject("web/examples/liars-dice.ts")
	tools := filepath.Join(checkout, "web/node_modules")
	p.check(os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type": "module"}`), 0o600))
	packed := p.output(dir, nil, "", "npm", "pack", "--silent", filepath.Join(checkout, "web/sdk"))
	p.output(dir, nil, "", "npm", "install", "--offline", "--no-audit", "--no-fund", "./"+strings.TrimSpace(packed))
	p.output(dir, nil, "", "node", filepath.Join(tools, "typescript/bin/tsc"), "--strict", "--module", "nodenext", "--skipLibCheck",
		"--types", "node", "--typeRoots", filepath.Join(tools, "@types"), "liars-dice.ts")
	p.start().playsLiarsDice(dir, "node", "--experimental-websocket", "liars-dice.js")
}

// gambler is a player of liar's dice.
type gambler struct {
	*client.Client
	p *process
}

func (p *process) gambler(link string, seat scene.Seat) gambler {
	p.Helper()
	c, err := client.Join(p.soon(), link, client.Options{Name: string(seat), Seat: seat, Events: true})
	p.check(err)
	p.Cleanup(c.Close)
	return gambler{c, p}
}

// until takes events until one fits, and fails at any that names another seat's die.
func (g gambler) until(fits func(client.Event) bool) {
	g.p.Helper()
	for ctx := g.p.soon(); ; {
		event, err := g.Next(ctx)
		g.p.check(err)
		if event.Game != nil {
			for _, die := range append(event.Game.Dice, scene.RolledDie{Entity: event.Game.Entity}) {
				if owner, _, isDie := strings.Cut(die.Entity, "-"); isDie && owner != string(g.Me().Seat) {
					g.p.Fatalf("%s was told %+v", g.Me().Seat, event.Game)
				}
			}
		}
		if fits(event) {
			return
		}
	}
}

func (g gambler) awaitTurn() {
	g.p.Helper()
	if mine := func(client.Event) bool { return g.Turns().Seat == g.Me().Seat }; !mine(client.Event{}) {
		g.until(mine)
	}
}

// bids sets the counter on this player's turn, and ends that.
func (g gambler) bids(bid float64) {
	g.p.Helper()
	g.awaitTurn()
	for _, in := range []intent.Intent{intent.Count{ID: "bid", To: &bid}, intent.EndTurn{}} {
		_, err := g.Do(g.p.soon(), in)
		g.p.check(err)
	}
}

func (g gambler) dice() (values []float64) {
	g.p.Helper()
	g.p.check(g.Settle(g.p.soon()))
	for _, e := range g.Table().Entities {
		if e.Prefab == "d6" {
			values = append(values, *e.Value)
		}
	}
	return values
}

// playsLiarsDice plays a whole game under a referee, and works out each round's loser for itself.
func (p *process) playsLiarsDice(dir string, line ...string) {
	referee := exec.CommandContext(p.Context(), line[0], append(line[1:], "http://"+p.address)...)
	referee.Dir, referee.Stderr = dir, os.Stderr
	out, err := referee.StdoutPipe()
	p.check(errors.Join(err, referee.Start()))
	printed := bufio.NewReader(out)
	link, err := printed.ReadString('\n')
	p.check(err)
	players := []gambler{p.gambler(strings.TrimSpace(link), "red"), p.gambler(strings.TrimSpace(link), "blue")}
	restart := func() time.Time {
		p.end(syscall.SIGKILL)
		<-time.After(downtime)
		p.start()
		return time.Now()
	}

	left, opener := []int{3, 3}, 0
	for round := 1; !slices.Contains(left, 0); round++ {
		first, second := players[opener], players[1-opener]
		if round == 2 { // while the dice are in the air
			first.until(func(e client.Event) bool { return e.Kind == client.EntityDeleted && e.Entity.Prefab == "d6" })
			first.until(func(e client.Event) bool { return e.Kind == client.EntityChanged && e.Entity.Prefab == "d6" })
			restart()
		}
		first.awaitTurn()
		dice := [][]float64{players[0].dice(), players[1].dice()}
		if len(dice[0]) != left[0] || len(dice[1]) != left[1] {
			p.Fatalf("in round %d the players see %v, and should have %v dice", round, dice, left)
		}
		switch round {
		case 1: // the referee sleeps through a bid, whose events it never gets
			first.bids(17)
			first.awaitTurn()
			p.check(errors.Join(first.Sync(p.soon()), referee.Process.Signal(syscall.SIGSTOP)))
			restart()
			first.until(func(e client.Event) bool { return e.State == client.Reconnecting })
			first.until(func(e client.Event) bool {
				if e.Kind == client.EntityChanged && e.Entity.Prefab != "avatar" {
					p.Errorf("a restart changed %+v to %+v", e.Was.Entity, e.Entity)
				}
				return e.Kind == client.InSync
			})
			first.bids(11)
			p.check(referee.Process.Signal(syscall.SIGCONT))
		case 3: // the referee finds the server down, and tries again
			up := restart()
			first.bids(11)
			second.awaitTurn()
			p.Logf("the game went on %v after the restart", time.Since(up))
			if time.Since(up) > 8*time.Second {
				p.Error("that is too long")
			}
		default:
			first.bids(11)
		}
		face := float64(round + 1)
		second.bids(10 + face)
		first.bids(10 + face) // which calls it
		if !slices.Contains(slices.Concat(dice...), face) {
			opener = 1 - opener
		}
		left[opener]--
	}

	winner := players[1-opener]
	winner.until(func(e client.Event) bool { return e.Kind == client.Scored })
	said, err := io.ReadAll(printed)
	p.check(errors.Join(err, referee.Wait()))
	p.Logf("the referee said:\n%s", said)
	if !strings.HasSuffix(string(said), "The winner is "+string(winner.Me().Seat)+".\n") || strings.Count(string(said), "17 is no bid") != 1 {
		p.Errorf("%s should have won, with %v dice left", winner.Me().Seat, left)
	}
}
