package host

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"

	"golang.org/x/sync/errgroup"
)

var (
	seeds     = flag.Uint64("seeds", 40, "how many seeds the simulation runs")
	firstSeed = flag.Uint64("first", 0, "the first of those seeds")
)

// eachSeed runs one in so many of the seeds that were asked for, each as a subtest, on all cores.
// Parallel subtests would all start at once, to wait for their turns.
func eachSeed(t *testing.T, every uint64, run func(t *testing.T, seed uint64)) {
	defer debug.SetGCPercent(debug.SetGCPercent(1000)) // a seed keeps little, and allocates much
	if flag.Lookup("test.memprofile").Value.String() == "" {
		runtime.MemProfileRate = 0
	}
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		if seed%every == 0 {
			running.Go(func() error {
				t.Run(fmt.Sprint(seed), func(t *testing.T) { run(t, seed) })
				return nil
			})
		}
	}
	_ = running.Wait() // a seed reports to its subtest
}
