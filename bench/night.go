package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/crowd"
)

// cost is what a server spent on its rooms: milliseconds of CPU a second, and growth and ticks in all.
type cost struct{ cpu, megabytes, ticks float64 }

// evening is some rooms with their players, who play or sit in silence.
type evening struct {
	rooms   int
	playing bool
	// The server is measured for several windows, after the players have had time to start.
	warmUp, window time.Duration
}

func (e evening) length() time.Duration { return e.warmUp + runs*e.window + time.Second/2 }

func (e evening) measure(server *worker, empty opened) (cost, error) {
	var before, after gauges
	time.Sleep(e.warmUp)
	err := server.ask("gauges", &before)
	cpu, loadErr := server.load(e.window)
	err = errors.Join(err, loadErr, server.ask("gauges", &after))
	return cost{cpu, (after.Resident - empty.Resident) / 1e6, after.Ticks - before.Ticks}, err
}

// onBaize has the host in a worker, and the crowd in this process.
func (e evening) onBaize(ctx context.Context, transport string) (cost, error) {
	var rooms opened
	server, err := goWorker(ctx, "--host", order{e.rooms}, &rooms)
	if err != nil {
		return cost{}, err
	}
	defer server.stop()
	players, err := crowd.Join(ctx, rooms.Links, transport)
	if err != nil {
		return cost{}, err
	}
	defer players.Close()
	var play errgroup.Group
	if e.playing {
		play.Go(func() error { return players.Play(ctx, e.length()) })
	}
	spent, err := e.measure(server, rooms)
	return spent, errors.Join(err, play.Wait())
}

func (e evening) onColyseus(ctx context.Context) (cost, error) {
	var rooms opened
	server, err := nodeWorker(ctx, "night", map[string]any{"rooms": e.rooms, "table": cannonTable(crowd.Table(100))}, &rooms)
	if err != nil {
		return cost{}, err
	}
	defer server.stop()
	var fine bool
	players, err := nodeWorker(ctx, "crowd", map[string]any{"links": rooms.Links, "plans": crowd.Plans(e.rooms), "playing": e.playing}, &fine)
	if err != nil {
		return cost{}, err
	}
	defer players.stop()
	spent, err := e.measure(server, rooms)
	return spent, errors.Join(err, players.ask("still there?", &fine))
}

// onBareLinks has as many connections as a room, on which a heartbeat is echoed and no more.
func (e evening) onBareLinks(ctx context.Context) (cost, error) {
	var echo opened
	server, err := goWorker(ctx, "--echo", order{}, &echo)
	if err != nil {
		return cost{}, err
	}
	defer server.stop()
	beating, stop := context.WithTimeout(ctx, e.length()+time.Minute)
	defer stop()
	for range crowd.Players {
		l, err := link.Dial(ctx, echo.Links[0], wire.Hello{}, link.DialOptions{Transport: link.WebRTC})
		if err != nil {
			return cost{}, err
		}
		defer l.Close()
		go func() {
			for beat := time.Tick(time.Second); l.SendDatagram(wire.AppendInput(nil, &wire.Input{Ping: true})); <-beat {
				if _, err := l.Receive(beating); err != nil {
					return
				}
			}
		}()
	}
	return e.measure(server, echo)
}

func idleRoom(ctx context.Context) ([]figure, error) {
	e := evening{rooms: 1, warmUp: 3 * time.Second, window: 2 * time.Second}
	var baize, bare, peer cost
	var all errgroup.Group
	all.Go(func() (err error) { baize, err = e.onBaize(ctx, link.WebRTC); return err })
	all.Go(func() (err error) { bare, err = e.onBareLinks(ctx); return err })
	all.Go(func() (err error) { peer, err = e.onColyseus(ctx); return err })
	if err := all.Wait(); err != nil {
		return nil, err
	}
	return []figure{
		{what: "ticks", baize: baize.ticks, none: true},
		{what: "ms of CPU a second", baize: baize.cpu, against: "four bare connections", other: bare.cpu, mostRatio: 1.5},
		{what: "ms of CPU a second", baize: baize.cpu, against: "Colyseus, not stepping", other: peer.cpu},
	}, nil
}

// gameNight takes its size from BENCH_ROOMS, and Baize's transport from BENCH_TRANSPORT.
func gameNight(ctx context.Context) ([]figure, error) {
	rooms, err := strconv.Atoi(cmp.Or(os.Getenv("BENCH_ROOMS"), "50"))
	if err != nil || rooms < 1 {
		return nil, fmt.Errorf("BENCH_ROOMS is %q, and not a number above 0", os.Getenv("BENCH_ROOMS"))
	}
	e := evening{rooms: rooms, playing: true, warmUp: crowd.Round / 4, window: crowd.Round / runs}
	baize, err := e.onBaize(ctx, cmp.Or(os.Getenv("BENCH_TRANSPORT"), link.WebRTC))
	if err != nil {
		return nil, err
	}
	peer, err := e.onColyseus(ctx)
	n := float64(rooms)
	return []figure{
		{what: "ms of CPU a second, a room", baize: baize.cpu / n, against: "Colyseus", other: peer.cpu / n, mostRatio: 1},
		{what: "MB a room", baize: baize.megabytes / n, against: "Colyseus", other: peer.megabytes / n, most: 5},
	}, err
}
