// Package linear gives a WebAssembly instance its memory. That lies outside Go's heap, so that it grows without
// being copied, does not double the collector's goal, and goes back to the system when the instance closes.
package linear

import "github.com/tetratelabs/wazero/experimental"

// Memory is the allocator of one instance.
type Memory struct {
	reserved []byte
	// Allow, if set, is asked before the memory grows to a size.
	Allow func(size uint64) bool
}

// Reserve returns a memory that may grow to a limit.
func Reserve(limit int) (*Memory, error) {
	reserved, err := reserve(limit)
	return &Memory{reserved: reserved}, err
}

// Allocate returns the memory itself.
func (m *Memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate returns nil when there is no more.
func (m *Memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.reserved)) || (m.Allow != nil && !m.Allow(size)) || commit(m.reserved[:size]) != nil {
		return nil
	}
	return m.reserved[:size:size]
}

// Free may be called more than once.
func (m *Memory) Free() {
	if m.reserved != nil {
		_ = release(m.reserved) // fails only for an address that was never reserved
		m.reserved = nil
	}
}
