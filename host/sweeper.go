package host

import (
	"runtime/debug"
	"sync"
	"time"
)

// sweepDelay lets the rooms that close together be swept together.
const sweepDelay = 3 * time.Second

// sweeper gives the memory of unloaded rooms back to the system. Go collects when memory is asked for, so
// a server that has gone quiet would keep it for minutes.
type sweeper struct {
	sweep func()

	mu sync.Mutex
	// most is the most rooms that were loaded since the last sweep.
	loaded, most int
	timer        *time.Timer
}

func freeMemory() {
	debug.FreeOSMemory()
	debug.FreeOSMemory() // what pools hold outlives one collection
}

// note is told how many rooms are loaded. A sweep costs by those that stay, so it waits until a quarter have gone.
func (s *sweeper) note(loaded int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.loaded, s.most = loaded, max(s.most, loaded)
	if s.timer == nil && 4*loaded <= 3*s.most {
		s.timer = time.AfterFunc(sweepDelay, func() {
			s.mu.Lock()
			s.most, s.timer = s.loaded, nil
			s.mu.Unlock()
			s.sweep()
		})
	}
}

// stop comes after the last note.
func (s *sweeper) stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.timer != nil {
		s.timer.Stop()
	}
}
