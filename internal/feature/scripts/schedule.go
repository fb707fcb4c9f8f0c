package scripts

import (
	"container/heap"

	"github.com/baize/baize/internal/lua"
)

const (
	// frame is in milliseconds, as are all times here.
	frame = 1000.0 / 60
	// mostLate is how far the scripts' clock catches up. Beyond that it runs slow, which keeps their order.
	mostLate = 6 * frame
	forever  = -1
	// mostWaits is how many waits, timers and coroutines scripts may have.
	mostWaits = 50_000
)

// wait is something to do at a time, once or repeatedly.
type wait struct {
	id  int
	due float64
	// period is the time until each run, and repeats how many runs are left.
	period  float64
	repeats int
	then    func()
	// owner is nil for the runtime's own.
	owner *script
	// timer is the name under which Timer knows it, and stoppable whether Wait does by its id.
	timer     string
	stoppable bool
	// holds has the Lua values that then uses.
	holds []lua.Value
	// at is its place in the queue.
	at int
}

// schedule has all that scripts wait for. It wakes the room for the earliest, and else not at all (rule L8).
type schedule struct {
	queue  queue
	waits  map[int]*wait
	timers map[string]*wait
	lastID int
	// clock is the scripts' time, which is lag behind the room's.
	clock, lag float64
	// frames announces each frame, while any script listens.
	frames *wait
}

func newSchedule(now int64) schedule {
	// The clock starts at 0, where sums of frames are exact enough to tie.
	return schedule{waits: map[int]*wait{}, timers: map[string]*wait{}, lag: float64(now)}
}

func (s *schedule) addWait(w *wait) *wait {
	s.lastID++
	w.id, w.period = s.lastID, max(w.period, frame)
	w.due, s.waits[w.id] = s.clock+w.period, w
	if w.timer != "" {
		s.timers[w.timer] = w
	}
	heap.Push(&s.queue, w)
	return w
}

// after has the runtime itself do something later.
func (s *schedule) after(delay float64, then func(), holds ...lua.Value) *wait {
	return s.addWait(&wait{period: delay, repeats: 1, then: then, holds: holds})
}

func (s *schedule) cancel(w *wait) {
	if w == nil || s.waits[w.id] != w {
		return
	}
	delete(s.waits, w.id)
	delete(s.timers, w.timer)
	heap.Remove(&s.queue, w.at)
}

func (s *schedule) cancelWaits(match func(*wait) bool) {
	for _, w := range s.waits {
		if match(w) {
			s.cancel(w)
		}
	}
}

// nextWait returns the room's time at which the earliest wait is due.
func (s *schedule) nextWait() (due float64, waiting bool) {
	if len(s.queue) == 0 {
		return 0, false
	}
	return s.queue[0].due + s.lag, true
}

// catchUp moves the clock on to the room's time, but past no wait.
func (s *schedule) catchUp(now int64) {
	clock := float64(now) - s.lag
	if len(s.queue) > 0 {
		s.lag += max(clock-s.queue[0].due-mostLate, 0)
		clock = min(clock, s.queue[0].due)
	}
	s.clock = max(s.clock, clock)
}

// popWait returns the earliest wait if it is due, with the clock at its time and its next run planned.
func (s *schedule) popWait(now int64) *wait {
	if due, waiting := s.nextWait(); !waiting || due > float64(now) {
		return nil
	}
	w := s.queue[0]
	s.clock = max(s.clock, w.due)
	if w.repeats > 0 {
		w.repeats--
	}
	if w.repeats == 0 {
		s.cancel(w)
	} else {
		w.due = s.clock + w.period
		heap.Fix(&s.queue, 0)
	}
	return w
}

// queue is a heap of waits. Those that are due together run in the order in which they were made.
type queue []*wait

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	const together = 0.001
	if gap := q[i].due - q[j].due; gap < -together || gap > together {
		return gap < 0
	}
	return q[i].id < q[j].id
}

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].at, q[j].at = i, j
}

func (q *queue) Push(w any) {
	w.(*wait).at = len(*q)
	*q = append(*q, w.(*wait))
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	w := (*q)[last]
	(*q)[last], *q = nil, (*q)[:last]
	return w
}
