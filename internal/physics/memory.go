package physics

import "github.com/tetratelabs/wazero/experimental"

// memory is an instance's linear memory. It lies outside Go's heap, so that it grows without being
// copied, does not double the collector's goal, and goes back to the system when the world closes.
type memory struct{ reserved []byte }

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate returns nil when there is no more, on which the engine traps.
func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(len(m.reserved)) || commit(m.reserved[:size]) != nil {
		return nil
	}
	return m.reserved[:size:size]
}

func (m *memory) Free() {
	if m.reserved != nil {
		_ = release(m.reserved) // fails only for an address that was never reserved
		m.reserved = nil
	}
}
