package host

import (
	"sync"
	"time"

	"github.com/rs/zerolog"
)

const (
	strainWindow = time.Second
	// Overload begins after strainedWindows in a row, and lasts until calmTime after the last one.
	strainedWindows = 3
	calmTime        = 10 * time.Second

	overloadedMessage = "This server is too busy to open another table. Try again in a minute."
)

// strain tells whether a host has more work than its cores can do. It goes by how late its rooms
// wake, which counts the network's work and other programs too. It has no timer of its own.
type strain struct {
	log zerolog.Logger
	// limit is the lateness in a window, over all rooms, that makes it strained.
	limit time.Duration

	mu sync.Mutex
	// waited is the sum for the window that began at window, and streak the strained windows before.
	window time.Time
	waited time.Duration
	streak int
	until  time.Time
}

// newStrain counts a window as strained if more rooms than cores were behind, on average. One room
// cannot cause that, however heavy it is.
func newStrain(cores int, log zerolog.Logger) *strain {
	return &strain{log: log, limit: time.Duration(cores)*strainWindow + strainWindow/2}
}

// woke notes that a room which was due has got to its work. It has a tick's grace.
func (s *strain) woke(due, now time.Time) {
	// A machine that was suspended has every room very late, once.
	late := min(now.Sub(due)-tickLength, strainWindow)
	if late <= 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if age := now.Sub(s.window); age >= strainWindow {
		if s.streak++; s.waited < s.limit || age >= 2*strainWindow {
			s.streak = 0
		}
		s.window, s.waited = now, 0
	}
	s.waited += late
	if was := now.Before(s.until); s.waited >= s.limit && (was || s.streak+1 >= strainedWindows) {
		if s.until = now.Add(calmTime); !was {
			s.log.Warn().Msg("the server is overloaded: it slows its snapshots and refuses new rooms")
		}
	}
}

func (s *strain) overloaded(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return now.Before(s.until)
}
