//go:build acceptance

package acceptance

import (
	"syscall"
	"testing"
	"time"

	"github.com/baize/baize/internal/testing/heavy"
)

// cpuTime leaves out what other processes take of the machine.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func TestNoIntentHoldsARoomForASecond(t *testing.T) {
	for _, c := range heavy.Cases() {
		t.Run(c.Name, func(t *testing.T) {
			timing, err := c.Run(cpuTime)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%+v", timing)
			if max(timing.Intent, timing.Tick) > time.Second {
				t.Error("that is more than a second")
			}
		})
	}
}
