package history

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

// WriteOpened hands write the text of each chapter, as far as the history has been opened.
func (h *History) WriteOpened(ctx context.Context, write func(text []byte) error) error {
	begins, err := h.begins(ctx)
	if err != nil {
		return err
	}
	c, err := h.chapterAt(ctx, begins)
	for more := true; more && err == nil && c.began < h.opened; c, more, err = h.chapterAfter(ctx, c.began) {
		text, err := textBefore(c, h.opened)
		if err == nil {
			err = write(text)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func textBefore(c chapter, time int64) ([]byte, error) {
	all, err := io.ReadAll(c.text)
	length := 0
	for line := range bytes.Lines(all) {
		var m struct{ Time int64 }
		if err != nil || json.Unmarshal(line, &m) != nil || m.Time >= time {
			break
		}
		length += len(line)
	}
	return all[:length], err
}

// OpenedArt returns the assets that the opened history names. A later one would show a secret of the
// game that has been played since.
func (h *History) OpenedArt(ctx context.Context) (art []string, err error) {
	defer survive(&err)
	err = h.WriteOpened(ctx, func(text []byte) error {
		r, err := newReel(chapter{text: bytes.NewReader(text)}, room.NewEarlier(h.kinds...))
		if err != nil {
			return err
		}
		return r.windTo(ctx, h.opened, func(c *room.Change) { art = append(art, r.table.Art(c.Ref)...) })
	})
	return notes{Art: art}.clone().Art, err
}

// Intake checks the chapters of a replay file, in order, and packs them for the store.
type Intake struct {
	Kinds []room.AnyKind
	// Ends is the time before which all of the replay happened.
	Ends int64
	// Fits reports why a room may not hold so much.
	Fits func(room.Counts) error

	began, last int64
}

// Chapter reads the text of the next chapter.
func (in *Intake) Chapter(ctx context.Context, text []byte) (_ *store.Chapter, err error) {
	defer survive(&err)
	r, err := newReel(chapter{text: bytes.NewReader(text)}, room.NewEarlier(in.Kinds...))
	if err != nil {
		return nil, err
	}
	if r.ahead == nil || r.ahead.Time <= in.began {
		return nil, errors.New("it must start with a checkpoint, later than that of the chapter before")
	}
	in.began = r.ahead.Time
	// Each moment is written anew, so the store has nothing but what was checked.
	checkpoint, kept := line(r.ahead), notes{Ended: true}
	var moments []byte
	for count := 1; r.ahead != nil; count++ {
		if r.ahead.Time < in.last || r.ahead.Time >= in.Ends {
			return nil, fmt.Errorf("moment %d is earlier than the one before it, or after the replay's end", count)
		}
		in.last = r.ahead.Time
		if count > 1 {
			moments = append(moments, line(r.ahead)...)
		}
		if err := in.check(ctx, r, &kept); err != nil {
			return nil, fmt.Errorf("moment %d: %w", count, err)
		}
	}
	return &store.Chapter{Began: in.began, Notes: line(kept.clone()), Checkpoint: pack(checkpoint), Moments: pack(moments)}, nil
}

func (in *Intake) check(ctx context.Context, r *reel, kept *notes) error {
	if err := r.apply(ctx, func(c *room.Change) { kept.Art = append(kept.Art, r.table.Art(c.Ref)...) }); err != nil {
		return err
	}
	counts, err := r.table.Check()
	if err != nil {
		return err
	}
	return in.Fits(counts)
}
