package physics

import (
	"runtime"
	"sync"
)

// Numbers of awake bodies. With fewer than a handful a step costs about as much as a few packets, and
// with a crowd it takes long enough to be felt.
const handful, crowd = 32, 400

// turns lets one world step on each core. The others wait here and not in Go's run queue, where
// every packet of every room would queue behind all of them at each goroutine that it passes.
var turns = make(chan struct{}, runtime.GOMAXPROCS(0))

func inTurn(step func()) {
	turns <- struct{}{}
	defer func() { <-turns }()
	runtime.Gosched() // for what became ready during the step before
	step()
}

// lane is where the steps of crowded worlds run, one at a time, so that together they take one core.
var lane sync.Mutex

func inLane(step func()) {
	lane.Lock()
	defer lane.Unlock()
	step()
}
