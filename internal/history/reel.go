package history

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/baize/baize/room"
)

// reel is one chapter, with the table as it was after the moments that have been read.
type reel struct {
	began int64
	table *room.Earlier
	// next reads a moment, or returns io.EOF.
	next func(moment any) error
	// ahead is the next moment, or nil after the last.
	ahead *room.Moment
}

func newReel(c chapter, table *room.Earlier) (*reel, error) {
	r := &reel{began: c.began, table: table, next: c.next}
	return r, r.read()
}

// reelAt returns the reel of a time, wound to that time.
func (h *History) reelAt(ctx context.Context, time int64, newTable func() *room.Earlier) (*reel, error) {
	c, err := h.chapterAt(ctx, time)
	if err != nil {
		return nil, err
	}
	r, err := newReel(c, newTable())
	if err != nil {
		return nil, err
	}
	return r, r.windTo(ctx, time, nil)
}

func (r *reel) read() error {
	r.ahead = &room.Moment{}
	err := r.next(r.ahead)
	if errors.Is(err, io.EOF) {
		r.ahead, err = nil, nil
	}
	return err
}

// windTo applies the moments up to a time, and shows each change to note unless that is nil.
func (r *reel) windTo(ctx context.Context, time int64, note func(*room.Change)) error {
	for r.ahead != nil && r.ahead.Time <= time {
		if err := r.apply(ctx, note); err != nil {
			return err
		}
	}
	return nil
}

func (r *reel) apply(ctx context.Context, note func(*room.Change)) error {
	for i := range r.ahead.Changes {
		change := &r.ahead.Changes[i]
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := r.table.Apply(change); err != nil {
			return err
		}
		if note != nil {
			note(change)
		}
	}
	return r.read()
}

// survive makes an error of a panic. A room trusts its records, and those of a replay are a stranger's.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("its records do not fit together: %v", cause)
	}
}
