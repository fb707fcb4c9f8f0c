//go:build acceptance && linux

package acceptance

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

func newBusyProcess(t *testing.T) *process {
	return newProcess(t, "--rate-limit", "off")
}

// downpour has dice in columns, which fall on each other for seconds.
func downpour(dice int) *scene.Scene {
	table := &scene.Scene{}
	for i := range dice {
		e := scene.Entity{ID: fmt.Sprint("d", i), Prefab: "d6"}
		e.Position = &scene.Vec3{0.6*float64(i%15) + 0.01*float64(i%7), 1 + 0.6*float64(i/225), 0.6 * float64(i/15%15)}
		e.Rotation = new(scene.Turn(scene.Vec3{0.6, 0, 0.8}, float64(i)))
		table.Entities = append(table.Entities, e)
	}
	return table
}

func TestThousandsOfAwakeBodiesDoNotStallANeighbour(t *testing.T) {
	p := newBusyProcess(t)
	p.prefix = []string{"env", "GOGC=10"}
	p.start()
	neighbour := p.join(p.create().URL, "webrtc")
	// Collections are what a long step would hold up, so garbage is made throughout.
	garbage, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	go func() {
		for clock := time.Tick(20 * time.Millisecond); garbage.Err() == nil; <-clock {
			if response, err := http.Get("http://" + p.metrics + "/metrics"); err == nil {
				_ = response.Body.Close()
			}
		}
	}()
	slowest := func() time.Duration {
		var waits []time.Duration
		for start, clock := time.Now(), time.Tick(10*time.Millisecond); time.Since(start) < 8*time.Second; <-clock {
			asked := time.Now()
			p.check(neighbour.Sync(p.soon()))
			waits = append(waits, time.Since(asked))
		}
		slices.Sort(waits)
		return waits[len(waits)*995/1000]
	}
	alone := slowest()
	heavy := p.join(p.createFrom(downpour(3000)).URL, "websocket")
	collections, ticking := p.metric("go_gc_duration_seconds_count"), p.metric("baize_tick_seconds_sum")
	beside := slowest()
	collections, ticking = p.metric("go_gc_duration_seconds_count")-collections, p.metric("baize_tick_seconds_sum")-ticking
	t.Logf("a round trip takes %v at p99.5 alone, and %v beside %.1f s of ticks and %.0f collections", alone, beside, ticking, collections)
	if ticking < 6 || collections == 0 {
		t.Error("the heavy room was not busy throughout, or nothing was collected")
	}
	if beside > alone+33*time.Millisecond {
		t.Error("the neighbour waits for more than a snapshot longer")
	}
	p.check(heavy.Sync(p.soon()))
}

func TestAnOverloadedServerRefusesNewRoomsAndRecovers(t *testing.T) {
	p := newBusyProcess(t)
	p.prefix = []string{"env", "GOMAXPROCS=1"}
	p.start()
	var rooms []madeRoom
	for range 12 {
		rooms = append(rooms, p.createFrom(downpour(300)))
	}
	quiet := p.join(p.create().URL, "websocket")
	var joins errgroup.Group
	for _, r := range rooms {
		joins.Go(func() error {
			c, err := client.Join(p.soon(), r.URL, client.Options{Name: "Ada", Transport: "websocket"})
			if err == nil {
				t.Cleanup(c.Close)
			}
			return err
		})
	}
	p.check(joins.Wait())
	gauge := func(want float64) func() error {
		return func() error {
			if got := p.metric("baize_overloaded"); got != want {
				return fmt.Errorf("baize_overloaded is %v", got)
			}
			return nil
		}
	}
	p.until(30*time.Second, gauge(1))
	if status, text := p.post([]byte(`{"entities": []}`)); status != http.StatusServiceUnavailable || !strings.Contains(text, "too busy") {
		t.Errorf("a new room got %d %s", status, text)
	}
	_, err := quiet.Do(p.soon(), spawnBlock(1))
	p.check(err)

	for _, r := range rooms {
		p.request(http.MethodDelete, p.address+"/api/rooms/"+r.ID, nil, r.OwnerToken)
	}
	p.until(30*time.Second, gauge(0))
	p.create()
}
