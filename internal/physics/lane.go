package physics

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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

// inLane runs a long step while Go's collector is off. Go cannot interrupt WebAssembly, and a
// collection that began meanwhile would stop every other goroutine until the step had ended.
func inLane(step func()) {
	lane.Lock()
	defer lane.Unlock()
	percent := debug.SetGCPercent(-1) // waits for a collection that is under way
	defer func() {
		debug.SetGCPercent(percent)
		collectIfDue()
	}()
	step()
}

// collectIfDue is needed because the next step may turn the collector off before it has noticed.
func collectIfDue() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/goal:bytes"}}
	if metrics.Read(heap); heap[0].Value.Uint64() >= heap[1].Value.Uint64() {
		runtime.GC()
	}
}
