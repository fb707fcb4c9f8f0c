package main

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime is what this process has used on all its threads, in the kernel too.
func cpuTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // fails only for a bad handle
	return time.Duration(kernel.Nanoseconds() + user.Nanoseconds() - 2*new(windows.Filetime).Nanoseconds())
}
