//go:build acceptance

package acceptance

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baize/baize/host/client"
)

// builder keeps a room busy with changes that each rest on the one before: it spawns a block,
// labels it, attaches it, and deletes the block of the round before. So a change that was answered
// ok and then lost fails the next step, and one that was applied twice leaves a block over.
type builder struct {
	changes atomic.Int64
	// finish ends the round under way, and returns the one block that should be left.
	finish func() string
	// slowest is the longest wait for a result. Read it after finish.
	slowest time.Duration
}

// build starts a builder that makes one change in each pace, or as many as it can if that is zero.
func (p *process) build(c *client.Client, pace time.Duration) *builder {
	b := &builder{}
	p.repeat(b, func(n int, previous string) (string, error) { return b.round(p.Context(), c, n, previous, pace) })
	return b
}

// repeat plays rounds until finish is called. Each is given the id that the one before returned.
func (p *process) repeat(b *builder, round func(n int, previous string) (string, error)) {
	stop, last := make(chan struct{}), make(chan string)
	go func() {
		var previous string
		var err error
		for n := 0; err == nil; n++ {
			select {
			case <-stop:
				last <- previous
				return
			default:
				previous, err = round(n, previous)
			}
		}
		p.Errorf("after %d changes: %v", b.changes.Load(), err)
		last <- previous
	}()
	b.finish = sync.OnceValue(func() string {
		close(stop)
		return <-last
	})
	p.Cleanup(func() { b.finish() })
}

func (b *builder) round(ctx context.Context, c *client.Client, n int, previous string, pace time.Duration) (id string, err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	do := func(intent client.Intent) (result client.Result) {
		if err != nil {
			return result
		}
		start, next := time.Now(), time.After(pace)
		result, err = c.Do(ctx, intent)
		if err != nil {
			err = fmt.Errorf("%v: %w", intent, err)
			return result
		}
		b.slowest = max(b.slowest, time.Since(start))
		b.changes.Add(1)
		<-next
		return result
	}
	id, label := do(spawnBlock(n)).ID, fmt.Sprint("round ", n)
	do(client.Intent{"type": "set", "id": id, "label": label})
	do(client.Intent{"type": "reparent", "id": id, "parent": "board"})
	if previous != "" {
		do(client.Intent{"type": "delete", "id": previous})
	}
	// After a crash the replica is the restarted host's state.
	if e, _ := c.Entity(id); err == nil && (e.Label != label || e.Parent != "board") {
		err = fmt.Errorf("%s has the label %q and the parent %q", id, e.Label, e.Parent)
	}
	return id, err
}

// progress waits until each builder has made more changes.
func (p *process) progress(more int64, builders ...*builder) {
	p.Helper()
	targets := make([]int64, len(builders))
	for n, b := range builders {
		targets[n] = b.changes.Load() + more
	}
	p.until(time.Minute, func() error {
		for n, b := range builders {
			if p.Failed() {
				p.FailNow()
			} else if b.changes.Load() < targets[n] {
				return fmt.Errorf("builder %d is stuck at %d changes", n, b.changes.Load())
			}
		}
		return nil
	})
}
