// Package memory shares one budget of bytes among all the work that a server does on files.
package memory

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"

	"github.com/dustin/go-humanize"
)

const (
	// longestWait is how long a share waits for others to give bytes back.
	longestWait = time.Minute
	// slack is the garbage that may lie about beside the budget.
	slack       = 48 << 20
	checkPeriod = 20 * time.Millisecond
)

// The reasons for which a share is refused.
var (
	ErrTooMuch = errors.New("it needs more memory than the limit")
	ErrBusy    = errors.New("the server is busy with other files")
)

// Budget is safe for concurrent use.
type Budget struct {
	size int64

	mu       sync.Mutex
	used     int64
	freed    chan struct{} // closed and replaced whenever used falls
	watching bool
}

// NewBudget returns a budget of so many bytes.
func NewBudget(size int64) *Budget { return &Budget{size: size, freed: make(chan struct{})} }

// Size returns the most that can be held at once.
func (b *Budget) Size() int64 { return b.size }

// Share is what one piece of work holds of a budget. It belongs to one goroutine. A nil Share has no limit.
type Share struct {
	budget *Budget
	done   <-chan struct{}
	held   int64
}

// Open returns an empty share, which must be closed. It takes nothing more once ctx has ended.
func (b *Budget) Open(ctx context.Context) *Share { return &Share{budget: b, done: ctx.Done()} }

// Take comes before n bytes are allocated. Whoever fits goes first, so a share that is waiting never
// stands in the way of one that has to grow before it can finish.
func (s *Share) Take(n int64) error {
	if s == nil {
		return nil
	}
	if s.held+n > s.budget.size {
		return fmt.Errorf("%w of %s for imports", ErrTooMuch, humanize.IBytes(uint64(s.budget.size)))
	}
	select {
	case <-s.done:
		return ErrBusy
	default:
	}
	late := time.Now().Add(longestWait)
	for freed := s.budget.take(n); freed != nil; freed = s.budget.take(n) {
		select {
		case <-freed:
		case <-s.done:
			return ErrBusy
		case <-time.After(time.Until(late)):
			return ErrBusy
		}
	}
	s.held += n
	return nil
}

// Give returns n bytes, to which nothing may refer any more.
func (s *Share) Give(n int64) {
	if s == nil || n == 0 {
		return
	}
	if n > slack {
		debug.FreeOSMemory() // or the next to take them would allocate beside them
	}
	s.held -= n
	b := s.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used -= n
	close(b.freed)
	b.freed = make(chan struct{})
}

// Held returns how much the share holds.
func (s *Share) Held() int64 {
	if s == nil {
		return 0
	}
	return s.held
}

// Keep returns all but n bytes.
func (s *Share) Keep(n int64) { s.Give(max(0, s.Held()-n)) }

// Close returns all that the share holds.
func (s *Share) Close() { s.Keep(0) }

// take returns nil if the bytes were free, and otherwise when to try again.
func (b *Budget) take(n int64) <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used+n > b.size {
		return b.freed
	}
	b.used += n
	if b.used > slack && !b.watching {
		b.watching = true
		go b.watch()
	}
	return nil
}

// watch collects garbage early while much is held. Left alone, Go lets the heap grow to twice what
// is live, and so would double the budget.
func (b *Budget) watch() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	ticker := time.NewTicker(checkPeriod)
	defer ticker.Stop()
	for range ticker.C {
		b.mu.Lock()
		used := b.used
		b.watching = used > slack
		b.mu.Unlock()
		if used <= slack {
			return
		}
		metrics.Read(heap)
		all, live := int64(heap[0].Value.Uint64()), int64(heap[1].Value.Uint64())
		if all-live > max(slack, live-used) {
			debug.FreeOSMemory()
		}
	}
}
