package host

import (
	"errors"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

// wakeLate has each of some rooms wake late again and again, and returns when that ends.
func (s *loadMonitor) wakeLate(from time.Time, rooms int, late, duration time.Duration) time.Time {
	for due := from; due.Sub(from)+late <= duration; due = due.Add(max(late, 2*tickLength)) {
		for range rooms {
			s.noteWake(due, due.Add(late))
		}
	}
	return from.Add(duration)
}

func TestWhenAHostIsOverloaded(t *testing.T) {
	type spell struct {
		rooms          int
		late, duration time.Duration
	}
	const ms, s = time.Millisecond, time.Second
	for name, c := range map[string]struct {
		spells []spell
		want   bool
	}{
		"many rooms that are a little late are not":  {[]spell{{500, 10 * ms, 10 * s}}, false},
		"one room on a slow machine is not":          {[]spell{{1, 500 * ms, 10 * s}}, false},
		"many rooms that keep waiting are":           {[]spell{{20, 40 * ms, 4 * s}}, true},
		"a short burst is not":                       {[]spell{{20, 40 * ms, 2 * s}}, false},
		"bursts with calm between do not add up":     {[]spell{{20, 40 * ms, 2 * s}, {0, 0, 5 * s}, {20, 40 * ms, 2 * s}}, false},
		"waking from a suspension is not":            {[]spell{{500, time.Hour, time.Hour}}, false},
		"it outlasts the relief that slowing brings": {[]spell{{20, 40 * ms, 4 * s}, {20, ms, 5 * s}}, true},
		"it ends after ten calm seconds":             {[]spell{{20, 40 * ms, 4 * s}, {20, ms, 11 * s}}, false},
		"one more late second meanwhile extends it":  {[]spell{{20, 40 * ms, 4 * s}, {0, 0, 8 * s}, {20, 40 * ms, s}, {0, 0, 8 * s}}, true},
	} {
		t.Run(name, func(t *testing.T) {
			load, now := newLoadMonitor(2, zerolog.Nop()), time.Unix(1e9, 0)
			for _, spell := range c.spells {
				now = load.wakeLate(now, spell.rooms, spell.late, spell.duration)
			}
			if got := load.overloaded(now); got != c.want {
				t.Errorf("overloaded is %v", got)
			}
		})
	}
}

func TestAnOverloadedHostRefusesNewRoomsAndServesItsOwn(t *testing.T) {
	h := openHost(t, Options{})
	old := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	h.monitor.wakeLate(time.Now().Add(time.Hour), 2000, 40*time.Millisecond, 4*time.Second)
	if _, err := h.Create(t.Context(), sceneOf(t, oneBlock)); !errors.Is(err, ErrUnavailable) || err.Error() != words.Overloaded.Text {
		t.Errorf("a new room got %v", err)
	}
	enter(t, h, old.ID, wire.Hello{Name: "Ada"}).does(`{"type": "grab", "id": "a"}`)
	if !h.loaded(hashed(old.ID)).call(t.Context(), func(table *table) {
		if !table.slowed {
			t.Error("the room is not slowed")
		}
	}) {
		t.Error("the room has stopped")
	}
}

func TestARoomWakesOnlyForItsSnapshots(t *testing.T) {
	for name, c := range map[string]struct {
		slowed bool
		want   int
	}{"30 a second": {false, 30}, "15 a second under overload": {true, 15}} {
		t.Run(name, func(t *testing.T) {
			w, red, blue := twoParents(t)
			stream := red.drag("free", scene.Vec3{0, 2, 5}, 10)
			w.table.slowed = c.slowed
			before, _ := blue.replica.Snapshots()
			wakes := map[time.Time]bool{}
			for i := range 60 {
				red.stream(stream, scene.Vec3{float64(i) / 10, 2, 5}, level)
				w.tick()
				wakes[w.table.wake()] = true
			}
			after, _ := blue.replica.Snapshots()
			if got := after - before; got < c.want-1 || got > c.want+1 || len(wakes) > c.want+2 {
				t.Errorf("%d snapshots and %d wakes in a second", got, len(wakes))
			}
			w.run(30)
			blue.expectX("free", 5.9)
		})
	}
}

func TestARoomThatWasHeldUpDoesNotBlameItsPeers(t *testing.T) {
	w, _, _ := twoParents(t)
	due := w.table.now
	w.table.excuseSilence(due, due.Add(2*peerSilence))
	w.table.advance(due.Add(2 * peerSilence))
	if len(w.table.peers) != 2 {
		t.Fatalf("%d peers are left of 2", len(w.table.peers))
	}
	w.table.advance(due.Add(3 * peerSilence))
	if len(w.table.peers) != 0 {
		t.Errorf("%d peers are left after a silence that the room did hear", len(w.table.peers))
	}
}
