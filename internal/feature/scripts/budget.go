package scripts

import (
	"errors"
	"time"
)

const (
	// stepTime is what a step counts as. Steps make a run repeat, and the stopwatch catches what they
	// underrate, such as the room's own work for a call.
	stepTime = 20 * time.Nanosecond
	// share is how much of a room's time its scripts may have in the long run.
	share = 0.5
	// mostOverruns is how often a script may overrun before it is stopped.
	mostOverruns = 3
)

// What a call of the API costs, in steps.
const (
	callSteps   = 20
	changeSteps = 500
	pieceSteps  = 2500 // for each that is made
)

var errTooLong = errors.New("the script ran for too long")

// budget keeps a room's scripts from taking its time (rule L5). Work begins only while there is credit,
// and each call has a limit of its own, so the room is never kept for more than the sum of the two.
type budget struct {
	options   Options
	stopwatch func() time.Duration
	deadline  time.Duration
	// limited is whether a limit is in force, which calls inside it then share.
	limited bool
	credit  time.Duration
	// refilled is the room's time up to which credit has been given.
	refilled int64
	// stepped is the time of the steps so far, which stands in where there is no stopwatch.
	stepped time.Duration
}

func newBudget(options Options, now int64) budget {
	return budget{options: options, credit: options.Call / 4, refilled: now}
}

func (b *budget) refill(now int64) {
	earned := time.Duration(float64(max(now-b.refilled, 0)) * share * float64(time.Millisecond))
	b.credit, b.refilled = min(b.credit+earned, b.options.Call/4), now
}

// restsUntil returns the room's time at which there is credit again, or 0 if there is some now.
func (b *budget) restsUntil() int64 {
	if b.credit > 0 {
		return 0
	}
	return b.refilled + int64(float64(-b.credit.Milliseconds())/share) + 4
}

func (b *budget) elapsed() time.Duration {
	if b.stopwatch != nil {
		return b.stopwatch()
	}
	return b.stepped
}

// metered takes the time of some work from the credit.
func (b *budget) metered(work func()) {
	const least = time.Microsecond // so that work which takes no steps still ends
	began := b.elapsed()
	work()
	b.credit -= max(b.elapsed()-began, least)
}

func (b *budget) interrupt() error {
	if b.stopwatch != nil && b.stopwatch() > b.deadline {
		return errTooLong
	}
	return nil
}

// together gives some calls one limit between them, unless they are inside another.
func (rt *runtime) together(limit time.Duration, calls func()) {
	if rt.limited {
		calls()
		return
	}
	steps := int(limit / stepTime)
	rt.limited, rt.deadline = true, rt.elapsed()+limit
	rt.lua.SetSteps(steps)
	defer func() {
		rt.limited = false
		rt.stepped += time.Duration(steps-rt.lua.Steps()) * stepTime
	}()
	calls()
}

// shareOut makes a call for each of some scripts within one limit. No call gets more than half of what is
// left, so one that never ends does not take the others with it. It reports how many were made.
func (rt *runtime) shareOut(limit time.Duration, count int, call func(i int)) int {
	until := rt.elapsed() + limit
	for i := range count {
		left := until - rt.elapsed()
		if left < limit/100 {
			return i
		}
		rt.together(left/2, func() { call(i) })
	}
	return count
}
