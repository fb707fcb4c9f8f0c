package host

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/baize/baize/internal/store"
)

// unwritten keeps the rooms whose last commit failed, each with the cause.
type unwritten struct {
	mu     sync.Mutex
	causes map[*runner]error
}

// set takes nil for a room that has been written, or has nothing more to write.
func (u *unwritten) set(r *runner, cause error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if cause == nil {
		delete(u.causes, r)
	} else {
		u.causes[r] = cause
	}
}

// summary returns how many rooms there are, and one cause. The cap on stored bytes comes last,
// since reaching it is no fault.
func (u *unwritten) summary() (rooms int, cause error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, cause = range u.causes {
		if !errors.Is(cause, store.ErrFull) {
			break
		}
	}
	return len(u.causes), cause
}

// Health returns nil while the host can store changes, and otherwise an ErrUnavailable that says why not.
func (h *Host) Health(ctx context.Context) error {
	if h.member != nil && h.member.registration.Load().life.Err() != nil {
		return failure(ErrUnavailable, noStorage)
	}
	err := h.store.Check(ctx)
	if _, cause := h.unwritten.summary(); err == nil && !errors.Is(cause, store.ErrFull) {
		err = cause
	}
	if err != nil {
		return failure(ErrUnavailable, cannotWrite(err))
	}
	return nil
}

// losses reports what a host that has stopped could not store.
func (h *Host) losses() error {
	rooms, cause := h.unwritten.summary()
	switch rooms {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("the last changes to a room could not be stored: %w", cause)
	}
	return fmt.Errorf("the last changes to %d rooms could not be stored: %w", rooms, cause)
}
