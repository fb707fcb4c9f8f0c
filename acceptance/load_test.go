//go:build acceptance && linux

package acceptance

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/crowd"
	"github.com/baize/baize/room/scene"
)

func newBusyProcess(t *testing.T) *process {
	return newProcess(t, "--rate-limit", "off")
}

func (p *process) createFrom(table *scene.Scene) (r madeRoom) {
	p.Helper()
	body, err := json.Marshal(table)
	p.check(err)
	if status, text := p.post(body); status != http.StatusCreated || json.Unmarshal([]byte(text), &r) != nil {
		p.Fatalf("creating a room: %d %s", status, text)
	}
	return r
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// The first quarter is left out: the heap and each room's undo history grow to their size in it.
func TestAGameNightSoakStaysFlat(t *testing.T) {
	const minutes = 20
	p := newBusyProcess(t).start()
	rooms, err := strconv.Atoi(cmp.Or(os.Getenv("SOAK_ROOMS"), "50"))
	p.check(err)
	var links []string
	for range rooms {
		links = append(links, p.createFrom(crowd.Table(100)).URL)
	}
	players, err := crowd.Join(t.Context(), links, "webrtc")
	p.check(err)
	defer players.Close()
	played := make(chan error, 1)
	go func() { played <- players.Play(t.Context(), minutes*time.Minute+5*time.Second) }()

	samples := map[string][]float64{}
	for clock := time.Tick(time.Minute); len(samples["heap"]) < minutes; {
		select {
		case err := <-played:
			t.Fatalf("play ended early: %v", err)
		case <-clock:
		}
		held, resident := p.footprint(), p.metric("process_resident_memory_bytes")
		for name, value := range map[string]float64{"goroutines": held.goroutines, "files": held.files, "heap": held.heap, "resident": resident} {
			samples[name] = append(samples[name], value)
		}
		t.Logf("minute %d: %.0f goroutines, %.0f files, %.1f MB of heap, %.1f MB resident", len(samples["heap"]), held.goroutines, held.files, held.heap/1e6, resident/1e6)
	}
	p.check(<-played)
	for name, values := range samples {
		if early, late := median(values[minutes/4:minutes/2]), median(values[minutes*3/4:]); late > 1.05*early {
			t.Errorf("%s grew from %.0f in the second quarter to %.0f in the last", name, early, late)
		}
	}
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
