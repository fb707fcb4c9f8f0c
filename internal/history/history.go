package history

import (
	"context"
	"encoding/json"
	"errors"
	"math"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

// Why there is no table for a time.
var (
	ErrNone     = errors.New("no history is kept")
	ErrEarly    = errors.New("the history begins later")
	ErrLate     = errors.New("the history ends earlier")
	ErrReplayed = errors.New("that part of the history is from a replay")
)

// Source is the stored chapters of one room, as store.History gives them.
type Source interface {
	Begins(ctx context.Context) (int64, error)
	At(ctx context.Context, time int64) (store.Chapter, error)
	After(ctx context.Context, time int64) (store.Chapter, error)
	Notes(ctx context.Context, since int64) ([][]byte, error)
}

// History is a room's history up to one time: the stored chapters, and what the recorder had beside them.
// It shares nothing that changes with the room. Each of its methods holds one chapter at a time.
type History struct {
	source Source
	kinds  []room.AnyKind
	cells  room.CellNames
	off    bool
	// opened and replayed are as in the room's settings.
	opened, replayed, ends int64

	// The open chapter.
	began     int64
	moments   []byte
	disturbed map[room.Key]int64
	unstored  *turning
}

func (h *History) begins(ctx context.Context) (int64, error) {
	if h.off {
		return 0, ErrNone
	}
	time, err := h.source.Begins(ctx)
	if errors.Is(err, store.ErrNotFound) && h.unstored != nil {
		return h.began, nil
	}
	return min(time, h.ends), orNone(err)
}

func orNone(err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return ErrNone
	}
	return err
}

// chapterAt returns the chapter that holds a time.
func (h *History) chapterAt(ctx context.Context, time int64) (chapter, error) {
	if time >= h.began && h.unstored != nil {
		return chapter{h.began, h.unstored.checkpoint(), h.moments}, nil
	}
	stored, err := h.source.At(ctx, min(time, h.began))
	if err != nil {
		return chapter{}, orNone(err)
	}
	return h.readable(stored)
}

// chapterAfter returns the chapter that follows the one which began at a time, or false after the last.
func (h *History) chapterAfter(ctx context.Context, began int64) (chapter, bool, error) {
	if began >= h.began {
		return chapter{}, false, nil
	}
	stored, err := h.source.After(ctx, began)
	var c chapter
	switch {
	case errors.Is(err, store.ErrNotFound) && h.unstored == nil:
		return c, false, nil
	case errors.Is(err, store.ErrNotFound) || (err == nil && stored.Began > h.began):
		c, err = h.chapterAt(ctx, h.began)
	case err == nil:
		c, err = h.readable(stored)
	}
	return c, err == nil, err
}

func (h *History) readable(stored store.Chapter) (chapter, error) {
	checkpoint, err := unpack(stored.Checkpoint)
	if err != nil {
		return chapter{}, err
	}
	var moments []byte
	switch t := h.unstored; {
	case stored.Began == h.began:
		moments = h.moments
	case t != nil && t.ended != nil && stored.Began == t.ended.began:
		moments = t.ended.moments
	default:
		moments, err = unpack(stored.Moments)
	}
	return chapter{stored.Began, checkpoint, moments}, err
}

// Table returns the whole room as it was at a time, secrets included.
func (h *History) Table(ctx context.Context, time int64) (_ *room.Earlier, err error) {
	defer survive(&err)
	begins, err := h.begins(ctx)
	switch {
	case err != nil:
		return nil, err
	case time < begins:
		return nil, ErrEarly
	case time > h.ends:
		return nil, ErrLate
	}
	r, err := h.reelAt(ctx, time, func() *room.Earlier { return room.NewEarlier(h.kinds...) })
	if err != nil {
		return nil, err
	}
	return r.table, r.table.Finish()
}

// ForRewind is Table for a time to which the room can go back, with the decks and bags that have been
// disturbed since. A replay's records have keys that mean other things in this room, so its times are refused.
func (h *History) ForRewind(ctx context.Context, time int64) (*room.Earlier, map[room.Key]bool, error) {
	table, err := h.Table(ctx, time)
	if err == nil && time < h.replayed {
		err = ErrReplayed
	}
	if err != nil {
		return nil, nil, err
	}
	disturbed, err := h.disturbedAfter(ctx, time)
	return table, disturbed, err
}

func (h *History) disturbedAfter(ctx context.Context, time int64) (map[room.Key]bool, error) {
	keys := map[room.Key]bool{}
	add := func(disturbed map[room.Key]int64) {
		for key, at := range disturbed {
			keys[key] = keys[key] || at > time
		}
	}
	add(h.disturbed)
	if t := h.unstored; t != nil && t.ended != nil {
		add(t.ended.notes.Disturbed)
	}
	if time >= h.began {
		return keys, nil
	}
	first, err := h.source.At(ctx, time)
	if err != nil {
		return nil, orNone(err)
	}
	return keys, eachNotes(ctx, h.source, first.Began, func(n notes) { add(n.Disturbed) })
}

// Art returns the assets that a room's stored chapters name, some more than once.
func Art(ctx context.Context, source Source) (art []string, err error) {
	err = eachNotes(ctx, source, math.MinInt64, func(n notes) { art = append(art, n.Art...) })
	return art, err
}

func eachNotes(ctx context.Context, source Source, since int64, read func(notes)) error {
	all, err := source.Notes(ctx, since)
	for i := 0; i < len(all) && err == nil; i++ {
		var n notes
		err = json.Unmarshal(all[i], &n)
		read(n)
	}
	return err
}
