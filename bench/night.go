package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/testing/crowd"
)

// cost is what a server spent on its rooms: milliseconds of CPU a second, and growth and ticks in all.
// overloaded is 1 if it slowed its snapshots, which makes a room look cheaper than it is.
type cost struct{ cpu, megabytes, ticks, overloaded float64 }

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
	return cost{cpu, (after.Resident - empty.Resident) / 1e6, after.Ticks - before.Ticks, max(before.Overloaded, after.Overloaded)}, err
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
	played := play.Wait()
	if spent.overloaded > 0 && errors.Is(played, crowd.ErrLostDrag) { // part of that miss
		played = nil
	}
	return spent, errors.Join(err, played)
}

// onColyseus serves TLS itself if it is given a key, which is cheaper than a proxy before it.
func (e evening) onColyseus(ctx context.Context, tls *keyPair) (cost, error) {
	var trust []string
	if tls != nil {
		dir, err := os.MkdirTemp("", "baize-bench")
		if err != nil {
			return cost{}, err
		}
		defer os.RemoveAll(dir)
		file := filepath.Join(dir, "certificate.pem")
		if err := os.WriteFile(file, []byte(tls.Certificate), 0o600); err != nil {
			return cost{}, err
		}
		trust = []string{"NODE_EXTRA_CA_CERTS=" + file}
	}
	var rooms opened
	server, err := nodeWorker(ctx, "night", map[string]any{"rooms": e.rooms, "table": cannonTable(crowd.Table(100)), "tls": tls}, &rooms)
	if err != nil {
		return cost{}, err
	}
	defer server.stop()
	var fine bool
	players, err := nodeWorker(ctx, "crowd", map[string]any{"links": rooms.Links, "plans": crowd.Plans(e.rooms), "playing": e.playing}, &fine, trust...)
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
	all.Go(func() (err error) { peer, err = e.onColyseus(ctx, nil); return err })
	if err := all.Wait(); err != nil {
		return nil, err
	}
	return []figure{
		{what: "ticks", baize: baize.ticks, none: true},
		{what: "ms of CPU a second", baize: baize.cpu, against: "four bare connections", other: bare.cpu, mostRatio: 1.5},
		{what: "ms of CPU a second", baize: baize.cpu, against: "Colyseus, not stepping", other: peer.cpu},
	}, nil
}

// nightOf is a game night in so many rooms, or in as many as the variable of that name says.
func nightOf(rooms int, variable string) (evening, error) {
	rooms, err := strconv.Atoi(cmp.Or(os.Getenv(variable), strconv.Itoa(rooms)))
	if err != nil || rooms < 1 {
		return evening{}, fmt.Errorf("%s is %q, and not a number above 0", variable, os.Getenv(variable))
	}
	return evening{rooms: rooms, playing: true, warmUp: crowd.Round / 4, window: crowd.Round / runs}, nil
}

func nightTransport() string { return cmp.Or(os.Getenv("BENCH_TRANSPORT"), link.WebRTC) }

func (c cost) perRoom(e evening) cost {
	c.cpu, c.megabytes = c.cpu/float64(e.rooms), c.megabytes/float64(e.rooms)
	return c
}

func gameNight(ctx context.Context) ([]figure, error) {
	e, sizeErr := nightOf(50, "BENCH_ROOMS")
	key, keyErr := newKeyPair()
	if err := errors.Join(sizeErr, keyErr); err != nil {
		return nil, err
	}
	baize, err := e.onBaize(ctx, nightTransport())
	if err != nil {
		return nil, err
	}
	plain, plainErr := e.onColyseus(ctx, nil)
	secure, secureErr := e.onColyseus(ctx, key)
	baize, plain, secure = baize.perRoom(e), plain.perRoom(e), secure.perRoom(e)
	return []figure{
		{what: "ms of CPU a second, a room", baize: baize.cpu, against: "Colyseus", other: plain.cpu, mostRatio: 1.3},
		{what: "ms of CPU a second, a room", baize: baize.cpu, against: "Colyseus, behind TLS", other: secure.cpu, mostRatio: 1},
		{what: "MB a room", baize: baize.megabytes, against: "Colyseus", other: plain.megabytes, most: 3},
		{what: "MB a room", baize: baize.megabytes, against: "Colyseus, behind TLS", other: secure.megabytes},
		{what: "overloaded", baize: baize.overloaded, none: true},
	}, errors.Join(plainErr, secureErr)
}

func manyRooms(ctx context.Context) ([]figure, error) {
	few, fewErr := nightOf(50, "BENCH_ROOMS")
	many, manyErr := nightOf(500, "BENCH_MANY_ROOMS")
	if err := errors.Join(fewErr, manyErr); err != nil {
		return nil, err
	}
	usual, err := few.onBaize(ctx, nightTransport())
	if err != nil {
		return nil, err
	}
	crowded, err := many.onBaize(ctx, nightTransport())
	usual, crowded = usual.perRoom(few), crowded.perRoom(many)
	against := fmt.Sprintf("in %d rooms", few.rooms)
	return []figure{
		{what: "ms of CPU a second, a room", baize: crowded.cpu, against: against, other: usual.cpu, mostRatio: 1.2},
		{what: "MB a room", baize: crowded.megabytes, against: against, other: usual.megabytes, mostRatio: 1.2},
		{what: "overloaded", baize: max(crowded.overloaded, usual.overloaded), none: true},
	}, err
}
