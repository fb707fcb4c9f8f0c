package host

import (
	"sync"
	"time"

	"github.com/rs/zerolog"
)

const (
	windowLength = time.Second
	// Overload begins after lateWindows in a row, and lasts until calmTime after the last one.
	lateWindows = 3
	calmTime    = 10 * time.Second
)

// loadMonitor tells whether a host has more work than its cores can do. It goes by how late its rooms
// wake, which counts the network's work and other programs too. It has no timer of its own.
type loadMonitor struct {
	log zerolog.Logger
	// limit is the lateness in a window, over all rooms, that makes it a late window.
	limit time.Duration

	mu sync.Mutex
	// waited is the sum for the window that began at window, and streak the late windows before.
	window time.Time
	waited time.Duration
	streak int
	until  time.Time
}

// newLoadMonitor counts a window as late if more rooms than cores were behind, on average. One room
// cannot cause that, however heavy it is.
func newLoadMonitor(cores int, log zerolog.Logger) *loadMonitor {
	return &loadMonitor{log: log, limit: time.Duration(cores)*windowLength + windowLength/2}
}

// noteWake notes that a room which was due has got to its work. It has a tick's grace.
func (m *loadMonitor) noteWake(due, now time.Time) {
	// A machine that was suspended has every room very late, once.
	late := min(now.Sub(due)-tickLength, windowLength)
	if late <= 0 {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if age := now.Sub(m.window); age >= windowLength {
		m.streak++
		if m.waited < m.limit || age >= 2*windowLength {
			m.streak = 0
		}
		m.window, m.waited = now, 0
	}
	m.waited += late
	wasOverloaded := now.Before(m.until)
	if m.waited < m.limit || (!wasOverloaded && m.streak+1 < lateWindows) {
		return
	}
	m.until = now.Add(calmTime)
	if !wasOverloaded {
		m.log.Warn().Msg("the server is overloaded: it slows its snapshots and refuses new rooms")
	}
}

func (m *loadMonitor) overloaded(now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return now.Before(m.until)
}
