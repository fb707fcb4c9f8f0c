//go:build acceptance && linux

package acceptance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/crowd"
)

// scorer answers each drop with some of all that a script can hold: garbage, a wait, a button, a line
// in the log and its state. It writes the score on its own piece.
const scorer = `
function onLoad(saved) drops = tonumber(saved) or 0 end
function onSave() return JSON.encode(drops) end
function pressed() end
function onObjectDrop(color, piece)
  drops = drops + 1
  local note = {by = color, x = piece.getPosition().x}
  Wait.time(function()
    self.clearButtons()
    self.createButton({click_function = "pressed", function_owner = self, label = drops})
    self.setName(tostring(drops))
    printToAll(JSON.encode(note))
  end, 0.5)
end`

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// The first quarter is left out: the heap and each room's undo history grow to their size in it.
// SOAK_TIME and SOAK_ROOMS set another length and size.
func TestAGameNightSoakStaysFlat(t *testing.T) {
	const count = 60
	p := newBusyProcess(t).start()
	rooms, err := strconv.Atoi(cmp.Or(os.Getenv("SOAK_ROOMS"), "50"))
	p.check(err)
	length, err := time.ParseDuration(cmp.Or(os.Getenv("SOAK_TIME"), "1h"))
	p.check(err)
	if rooms < 1 || length < time.Minute {
		t.Fatal("a soak needs at least a room and a minute")
	}
	table := crowd.Table(100)
	scoreboard := &table.Entities[50]
	scoreboard.Script = scorer
	var links []string
	for range rooms {
		links = append(links, p.createFrom(table).URL)
	}
	players, err := crowd.Join(t.Context(), links, "webrtc")
	p.check(err)
	defer players.Close()
	parties := make([]*party, rooms)
	for n := range parties {
		parties[n] = &party{players: players.Seated(n), scoreboard: scoreboard.ID, began: time.Now()}
		for seat := range crowd.Players {
			p.check(parties[n].joinVoice(p.soon(), seat))
		}
	}

	night, end := context.WithCancel(t.Context())
	group, playing := errgroup.WithContext(night)
	defer func() {
		end()
		_ = group.Wait()
	}()
	group.Go(func() error { return players.Play(playing, 2*length) })
	for n, party := range parties {
		group.Go(func() error { return party.play(playing, crowd.Round*time.Duration(n)/time.Duration(rooms)) })
	}

	samples := map[string][]float64{}
	began := time.Now()
	for clock := time.Tick(length / count); len(samples["heap"]) < count; {
		select {
		case <-playing.Done():
			t.Fatalf("play ended early: %v", context.Cause(playing))
		case <-clock:
		}
		held, resident := p.footprint(), p.metric("process_resident_memory_bytes")
		for name, value := range map[string]float64{"goroutines": held.goroutines, "files": held.files, "heap": held.heap, "resident": resident} {
			samples[name] = append(samples[name], value)
		}
		t.Logf("%v: %.0f goroutines, %.0f files, %.1f MB of heap, %.1f MB resident", time.Since(began).Round(time.Second), held.goroutines, held.files, held.heap/1e6, resident/1e6)
	}
	for name, values := range samples {
		early, late := median(values[count/4:count/2]), median(values[count*3/4:])
		t.Logf("%s: %.0f in the second quarter, %.0f in the last", name, early, late)
		if late > 1.05*early {
			t.Errorf("%s grew by more than 5%%", name)
		}
	}
	for n, party := range parties {
		if party.rounds.Load() == 0 {
			t.Errorf("room %d finished no round", n)
		}
	}
}

// party is what a room's players do besides play. It fails if voice, the script or the history stops working.
type party struct {
	players    [crowd.Players]*client.Client
	scoreboard string
	began      time.Time

	heard  [crowd.Players]atomic.Int64
	rounds atomic.Int64
	score  int
}

func (p *party) joinVoice(ctx context.Context, seat int) error {
	return p.players[seat].JoinVoice(ctx, client.VoiceOptions{Hear: func(client.Speech) { p.heard[seat].Add(1) }})
}

// play has each player talk once in a round. Then one of them looks at the past, and leaves voice and comes back.
func (p *party) play(ctx context.Context, delay time.Duration) error {
	for turn, next := 0, time.Now().Add(delay); ; turn, next = turn+1, next.Add(crowd.Round/crowd.Players) {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(next)):
		}
		step, cancel := context.WithTimeout(ctx, time.Minute)
		seat := turn % crowd.Players
		err := p.talk(seat)
		if err == nil && seat == crowd.Players-1 {
			err = p.endRound(step, turn/crowd.Players)
		}
		if cancel(); err != nil {
			return err
		}
	}
}

func (p *party) talk(seat int) error {
	const packets, packetTime = 100, 20 * time.Millisecond
	clock := time.NewTicker(packetTime)
	defer clock.Stop()
	for range packets {
		if err := p.players[seat].Speak(make([]byte, 80), packetTime, 30); err != nil {
			return err
		}
		<-clock.C
	}
	return nil
}

func (p *party) endRound(ctx context.Context, round int) error {
	for seat := range p.heard {
		if p.heard[seat].Swap(0) == 0 {
			return fmt.Errorf("player %d heard nobody in round %d", seat, round)
		}
	}
	seat := round % crowd.Players
	player := p.players[seat]
	// Every other round, since the drags of one may all have come before its first look.
	if round%2 == 1 {
		board, _ := player.Entity(p.scoreboard)
		score, _ := strconv.Atoi(board.Label)
		if score <= p.score {
			return fmt.Errorf("the script's score stays at %q", board.Label)
		}
		p.score = score
	}
	at := p.began.Add(time.Since(p.began) * time.Duration(1+round%7) / 8)
	past, err := player.Past(ctx, client.Seek{At: at})
	if err != nil {
		return err
	}
	if past.Begins.After(p.began) || !slices.ContainsFunc(past.Entities, func(e client.Entity) bool { return e.ID == p.scoreboard }) {
		return fmt.Errorf("the history begins at %v, and has %d pieces at %v", past.Begins, len(past.Entities), at)
	}
	p.rounds.Add(1)
	return errors.Join(player.LeaveVoice(ctx), p.joinVoice(ctx, seat))
}
