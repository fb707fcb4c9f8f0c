//go:build acceptance

package acceptance

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/pgtest"
)

// game is six rooms, each with a player on either transport.
type game struct {
	*cluster
	rooms   []madeRoom
	players []*client.Client
	seats   []string
	// kept are the entities that each room should have.
	kept [][]string
}

// startGame has the players come in by some addresses in turn.
func (c *cluster) startGame(entrances ...string) *game {
	g := &game{cluster: c}
	for n := range 6 {
		r := c.create()
		g.rooms, g.kept = append(g.rooms, r), append(g.kept, []string{"board"})
		for _, transport := range bothTransports {
			player := c.join("http://"+entrances[n%len(entrances)]+"/r/"+r.ID, transport)
			g.players, g.seats = append(g.players, player), append(g.seats, placeOf(player))
		}
	}
	for n, node := range c.nodes {
		if node.rooms() == 0 {
			c.Errorf("node %d got none of the rooms", n)
		}
	}
	return g
}

func placeOf(c *client.Client) string {
	me := c.Me()
	return fmt.Sprint(me.ID, " in ", me.Seat, " over ", c.Stats().Transport)
}

// playThrough keeps every player building while something happens, checks that nothing was lost or
// done twice, and returns the longest that any of them waited for a result.
func (g *game) playThrough(event func(playing func())) (pause time.Duration) {
	g.Helper()
	var builders []*builder
	for _, player := range g.players {
		builders = append(builders, g.build(player, 50*time.Millisecond))
	}
	playing := func() { g.progress(8, builders...) }
	playing()
	event(playing)
	playing()
	for n, b := range builders {
		g.kept[n/2] = append(g.kept[n/2], b.finish())
		pause = max(pause, b.slowest)
		if now := placeOf(g.players[n]); now != g.seats[n] {
			g.Errorf("%s came back as %s", g.seats[n], now)
		}
	}
	g.checkRooms()
	return pause.Round(time.Millisecond)
}

func (g *game) checkRooms() {
	g.Helper()
	for n, r := range g.rooms {
		if got, want := slices.Sorted(maps.Keys(g.saved(r))), slices.Sorted(slices.Values(g.kept[n])); !slices.Equal(got, want) {
			g.Errorf("room %d holds %v, want %v", n, got, want)
		}
	}
}

// checkStore restarts every node, so that the rooms are what the database has.
func (g *game) checkStore() {
	g.Helper()
	for _, node := range g.nodes {
		node.end(syscall.SIGKILL)
	}
	g.nodes[0].start()
	g.checkRooms()
}

func TestClusterPlaysOnWhenANodeStopsOrDies(t *testing.T) {
	const most = 2 * time.Second
	c := startCluster(t)
	g := c.startGame(c.address)
	t.Logf("undisturbed, the longest wait is %v", g.playThrough(func(playing func()) { playing() }))
	for range 3 {
		for _, event := range []struct {
			signal   syscall.Signal
			restarts bool
		}{{syscall.SIGTERM, false}, {syscall.SIGKILL, false}, {syscall.SIGKILL, true}} {
			node := g.busiest()
			rooms := node.rooms()
			pause := g.playThrough(func(func()) {
				if code := node.end(event.signal); code != 0 && event.signal == syscall.SIGTERM {
					t.Errorf("the node exited with %d", code)
				}
				if event.restarts {
					node.start()
				}
			})
			t.Logf("%v with %d rooms, restarted at once: %v: play paused for %v", event.signal, rooms, event.restarts, pause)
			if pause >= most {
				t.Errorf("that is not under %v", most)
			}
			if !event.restarts {
				node.start()
			}
		}
	}
	g.checkStore()
}

// Each sign of death comes alone here, while requests keep asking for every room by way of every node.
func TestClusterTakesNoRoomFromALiveNode(t *testing.T) {
	c := startCluster(t)
	g, node := c.startGame(c.address), c.nodes[0]
	const leases = `SELECT string_agg(node || fence, ' ' ORDER BY id) FROM rooms`
	var before, after string
	g.query(&before, leases)
	// askAround leaves the requests that cannot be answered yet to wait for a time.
	askAround := func(wait time.Duration) {
		var asking sync.WaitGroup
		browser := http.Client{Timeout: wait, Transport: &http.Transport{DisableKeepAlives: true}}
		for _, entrance := range g.nodes {
			for _, r := range g.rooms {
				asking.Go(func() {
					if response, err := browser.Get("http://" + entrance.address + "/api/rooms/" + r.ID); err == nil {
						_ = response.Body.Close()
					}
				})
			}
		}
		asking.Wait()
	}
	for name, trouble := range map[string]func(){
		"stalls with no session": func() {
			g.check(node.cmd.Process.Signal(syscall.SIGSTOP))
			var ended int
			g.query(&ended, `SELECT count(pg_terminate_backend(pid)) FROM pg_locks JOIN pg_stat_activity USING (pid)
				WHERE locktype = 'advisory' AND application_name = 'node0'`)
			askAround(time.Second)
			g.check(node.cmd.Process.Signal(syscall.SIGCONT))
			if ended != 1 {
				t.Errorf("the node had %d sessions with a lock", ended)
			}
		},
		"cannot be reached by the others": func() {
			g.query(nil, fmt.Sprintf(`UPDATE nodes SET address = '%s' WHERE address = '%s'`, g.freeAddress(), node.forNodes))
			askAround(2 * time.Second)
		},
	} {
		g.playThrough(func(func()) {
			trouble()
			g.query(nil, fmt.Sprintf(`UPDATE nodes SET address = '%s' WHERE address NOT IN ('%s', '%s')`, node.forNodes, g.nodes[1].forNodes, g.nodes[2].forNodes))
			<-time.After(2500 * time.Millisecond) // for renewals
		})
		if g.query(&after, leases); after != before {
			t.Fatalf("a node that %s lost rooms: the leases were %s, and are %s", name, before, after)
		}
	}
}

func TestClusterRefusesTheWritesOfAFrozenNode(t *testing.T) {
	// Not by the proxy, which would send a third of all tries to wait on the frozen node.
	c := startCluster(t)
	g, node := c.startGame(c.nodes[1].address, c.nodes[2].address), c.nodes[0]
	rooms := node.rooms()
	// The database itself will note each record that this node writes, and knows it by its name.
	g.query(nil, fmt.Sprintf(`CREATE TABLE stale (room TEXT);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			INSERT INTO stale SELECT new.room WHERE current_setting('application_name') = 'node%d';
			RETURN new;
		END $$`, slices.Index(g.nodes, node)))

	pause := g.playThrough(func(playing func()) {
		g.check(node.cmd.Process.Signal(syscall.SIGSTOP))
		<-time.After(time.Second) // for the results that were on their way
		playing()
		g.query(nil, `CREATE TRIGGER note BEFORE INSERT OR UPDATE ON records FOR EACH ROW EXECUTE FUNCTION note()`)
		g.check(node.cmd.Process.Signal(syscall.SIGCONT))
		g.until(10*time.Second, func() error {
			if left := node.rooms(); left > 0 {
				return fmt.Errorf("the resumed node still runs %d rooms", left)
			}
			return nil
		})
	})
	var stale int
	g.query(&stale, `SELECT count(*) FROM stale`)
	if stale > 0 {
		t.Errorf("the resumed node wrote %d records", stale)
	}
	t.Logf("frozen with %d rooms: play paused for %v", rooms, pause)

	// It is a member again, and the note does see its writes.
	g.until(10*time.Second, func() error {
		node.join(g.create().URL, "websocket")
		if node.rooms() == 0 {
			return errors.New("the resumed node gets no new room")
		}
		return nil
	})
	g.query(&stale, `SELECT count(*) FROM stale`)
	if stale == 0 {
		t.Error("the node's writes to its new room were not noted")
	}
	g.checkStore()
}

// query runs SQL, and reads one value if there is somewhere to put it.
func (c *cluster) query(into any, sql string) {
	c.Helper()
	conn, err := pgx.Connect(c.soon(), c.database.URL())
	c.check(err)
	defer conn.Close(context.Background())
	if into == nil {
		_, err = conn.Exec(c.soon(), sql)
	} else {
		err = conn.QueryRow(c.soon(), sql).Scan(into)
	}
	c.check(err)
}

func TestClusterNodeIsNotHealthyWithoutItsDatabase(t *testing.T) {
	database := pgtest.New(t)
	node := newProcess(t, "--database", database.URL(), "--cluster-listen", "127.0.0.1:0").start()
	node.check(node.health())
	database.Stop()
	node.until(10*time.Second, func() error {
		if err := node.health(); err == nil || !strings.Contains(err.Error(), "503") || !strings.Contains(err.Error(), "storage") {
			return fmt.Errorf("without a database, its health is: %w", err)
		}
		return nil
	})
	node.check(database.Start())
	node.until(10*time.Second, node.health)
}

func TestClusterOutlivesItsDatabase(t *testing.T) {
	const outage = 30 * time.Second
	c := startCluster(t)
	g := c.startGame(c.address)
	pause := g.playThrough(func(func()) {
		g.database.Stop()
		<-time.After(outage)
		for n, node := range g.nodes {
			if node.rooms() > 0 {
				t.Errorf("node %d serves rooms without a lease", n)
			}
		}
		if status, text := g.request(http.MethodGet, g.address+"/api/rooms/"+g.rooms[0].ID, nil, ""); status != http.StatusServiceUnavailable || !strings.Contains(text, "storage") {
			t.Errorf("without a database, a link gives %d %s", status, text)
		}
		g.check(g.database.Start())
	})
	t.Logf("the database was away for %v: play paused for %v", outage, pause)
	g.checkStore()
}
