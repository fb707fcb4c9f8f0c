package host

import (
	"errors"
	"time"

	"github.com/baize/baize/internal/store"
)

// expire deletes unused rooms until the host closes.
func (h *Host) expire(after time.Duration) {
	ticker := time.NewTicker(min(max(after/4, 10*time.Millisecond), time.Hour))
	defer ticker.Stop()
	for {
		if err := h.deleteUnused(time.Now().Add(-after)); err != nil && h.stopping.Err() == nil {
			h.log.Error().Err(err).Msg("could not delete unused rooms")
		}
		select {
		case <-ticker.C:
		case <-h.stopping.Done():
			return
		}
	}
}

func (h *Host) deleteUnused(since time.Time) error {
	ids, err := h.store.Unused(h.stopping, since)
	for _, id := range ids {
		if h.loaded(id) != nil {
			continue
		}
		if failed := h.store.DeleteUnused(h.stopping, id, since); failed == nil {
			h.log.Info().Str("room", logName(id)).Msg("deleted an unused room")
		} else if !errors.Is(failed, store.ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return err
}
