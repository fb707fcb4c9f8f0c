package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/crowd"
)

const seeks = 60

// lookingBack measures the history of one hour of game-night, and of ten.
func lookingBack(ctx context.Context) ([]figure, error) {
	hour, err := seekIn(ctx, time.Hour)
	if err != nil {
		return nil, err
	}
	ten, err := seekIn(ctx, 10*time.Hour)
	return []figure{
		{what: "MB an hour", baize: ten.history / 10, most: 2},
		{what: "MB in the first hour", baize: hour.history + hour.journal, against: "of that, the journal", other: hour.journal, most: 2},
		{what: "ms a seek in an hour", baize: hour.seek, most: 200},
		{what: "ms a seek in ten hours", baize: ten.seek, against: "in one hour", other: hour.seek, mostRatio: 2},
		{what: "ms a grab, with a scrubber", baize: hour.scrubbed, against: "with none", other: hour.alone, mostRatio: 1.5},
	}, err
}

// past is what a long game has stored, in MB, and the median milliseconds of what is then done in it.
type past struct {
	history, journal      float64
	seek, alone, scrubbed float64
}

func seekIn(ctx context.Context, length time.Duration) (p past, err error) {
	dir, err := os.MkdirTemp("", "baize-bench")
	if err != nil {
		return p, err
	}
	defer os.RemoveAll(dir)
	id, err := p.play(ctx, dir, length)
	if err != nil {
		return p, err
	}
	_, err = withServerIn(ctx, dir, crowd.Table(2), func(s *server) ([]figure, error) {
		s.link = s.url + "/r/" + id
		player, err := s.join(ctx, client.Options{})
		if err != nil {
			return nil, err
		}
		watcher, err := s.join(ctx, client.Options{Spectate: true})
		if err != nil {
			return nil, err
		}
		return nil, p.measure(ctx, player, watcher, length)
	})
	return p, err
}

func (p *past) measure(ctx context.Context, player, watcher *client.Client, length time.Duration) error {
	random := rand.New(rand.NewPCG(5, 0))
	seek := func(ctx context.Context) error {
		at := time.Now().Add(-time.Duration(random.Int64N(int64(length))))
		then, err := watcher.Past(ctx, client.Seek{At: at})
		if err == nil && (len(then.Entities) < 100 || then.At.Sub(at).Abs() > time.Minute) {
			return fmt.Errorf("a seek for %v gave %d pieces at %v", at, len(then.Entities), then.At)
		}
		return err
	}
	var times, alone, scrubbed []float64
	for range seeks {
		began := time.Now()
		if err := seek(ctx); err != nil {
			return err
		}
		times = append(times, milliseconds(time.Since(began)))
		time.Sleep(5 * time.Since(began)) // past the host's rest, so that the next is not kept waiting
	}
	for range runs { // by turns, so that both meet the same machine
		if err := timeGrabs(ctx, player, &alone); err != nil {
			return err
		}
		scrubbing, stop := context.WithCancel(ctx)
		ended := make(chan error)
		go func() {
			var err error
			for err == nil {
				err = seek(scrubbing)
			}
			ended <- err
		}()
		err := timeGrabs(ctx, player, &scrubbed)
		stop()
		if cause := <-ended; err != nil || !errors.Is(cause, context.Canceled) {
			return errors.Join(err, cause)
		}
	}
	p.seek, p.alone, p.scrubbed = quantile(times, 0.5), quantile(alone, 0.5), quantile(scrubbed, 0.5)
	return nil
}

// timeGrabs adds the milliseconds in which each of a second's grabs is answered.
func timeGrabs(ctx context.Context, player *client.Client, times *[]float64) error {
	for range 100 {
		began := time.Now()
		if _, err := player.Do(ctx, client.Intent{"type": "grab", "id": "p50"}); err != nil {
			return err
		}
		*times = append(*times, milliseconds(time.Since(began)))
		time.Sleep(10 * time.Millisecond)
	}
	return nil
}
