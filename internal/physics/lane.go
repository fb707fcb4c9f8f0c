package physics

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// crowd is the number of awake bodies from which a step takes long enough to be felt.
const crowd = 400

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
