package service

import (
	"os"
	"runtime/debug"
)

// heapGrowth is by how many percent the heap may outgrow what is in use. Rooms keep much and allocate
// little, so against the default of 100 this saves a fifth of their memory for a few percent of CPU.
const heapGrowth = 40

// TuneCollector is for a process that is only a server. It yields to GOGC.
func TuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowth)
	}
}
