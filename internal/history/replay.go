package history

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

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
	r := &reel{table: room.NewEarlier(in.Kinds...), next: json.NewDecoder(bytes.NewReader(text)).Decode}
	if err := r.read(); err != nil {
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
