//go:build unix

package main

import (
	"syscall"
	"time"
)

// cpuTime is what this process has used on all its threads, in the kernel too.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
