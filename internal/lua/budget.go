package lua

import (
	"fmt"
	"unsafe"
)

const (
	pollSteps    = 4096
	bytesPerStep = 16 // How much copying or comparing counts as one step.
)

// What things take on Go's heap, in bytes. A slot or an entry includes the box of a number.
const (
	stringBytes    = 16
	slotBytes      = 24
	entryBytes     = 52
	cellBytes      = 24
	objectBytes    = 64
	tableBytes     = int(unsafe.Sizeof(Table{}))
	closureBytes   = int(unsafe.Sizeof(Function{}))
	frameBytes     = int(unsafe.Sizeof(frame{}))
	coroutineBytes = int(unsafe.Sizeof(Coroutine{}))
)

// SetSteps sets how many steps may be taken from now on, by any number of calls. A step is one
// instruction, or as much work in a library.
func (s *State) SetSteps(n int) {
	s.fuel = min(n, pollSteps)
	s.reserve = n - s.fuel
}

// Steps is what is left of the budget. It is negative after an overrun.
func (s *State) Steps() int { return s.fuel + s.reserve }

// Charge takes steps from the budget, for work that Go code does on a script's behalf.
func (s *State) Charge(steps int) {
	if s.fuel -= steps; s.fuel < 0 {
		s.poll()
	}
}

func (s *State) chargeBytes(n int) { s.Charge(n / bytesPerStep) }

func (s *State) poll() {
	if s.depth == 0 {
		return
	}
	if s.SetSteps(s.Steps()); s.fuel < 0 {
		s.abort(OutOfSteps, "the script ran for too long", nil)
	}
	if s.options.Interrupt != nil {
		if err := s.options.Interrupt(); err != nil {
			s.abort(Interrupted, err.Error(), err)
		}
	}
}

// Alloc asks for bytes that Go code is about to use on a script's behalf. They count until the
// running Go function returns, and after that if a root reaches them. Tables, Builders and the
// values that cross into Lua are counted without it.
func (s *State) Alloc(bytes int) {
	if s.used += bytes; s.used > s.threshold && s.depth > 0 {
		s.makeRoom(bytes)
	}
	if frames := s.current.frames; len(frames) > 0 && frames[len(frames)-1].function.proto == nil {
		s.pinned += bytes
	}
}

// count notes bytes that may well be counted already. They bring the next measurement nearer.
func (s *State) count(bytes int) {
	if s.used += bytes; s.used > s.threshold && s.depth > 0 {
		s.makeRoom(0)
		s.used += bytes
	}
}

// adopt counts a value that comes from the host.
func (s *State) adopt(v Value) {
	switch v := v.(type) {
	case string:
		s.count(stringBytes + len(v))
	case *Function:
		s.count(closureBytes + objectBytes)
	case Object:
		s.count(objectBytes)
	}
}

func (s *State) makeRoom(bytes int) {
	limit := s.options.Memory
	live, visited := s.measure()
	// Scripts that hold nearly the limit may pass it by an eighth, so that they are not measured
	// at every allocation.
	s.used = live + s.pinned
	s.threshold = max(limit, min(s.used+bytes, limit)+limit/8)
	if s.used+bytes > limit {
		s.abort(OutOfMemory, fmt.Sprintf("the scripts need more than their %d MiB of memory", limit>>20), nil)
	}
	s.used += bytes
	s.Charge(visited / 2)
}

// Memory measures the bytes that are reachable now. Its time is in proportion.
func (s *State) Memory() int {
	live, _ := s.measure()
	return live
}
