package history

import (
	"context"
	"slices"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// Changes less than stepPause milliseconds apart are one step, as are those of a script's animation, up
	// to stepChanges of them.
	stepPause   = 100
	stepChanges = 200
)

// seeker is one player's look at the history.
type seeker struct {
	*History
	reader string
	eyes   string
}

// Seek returns the table at a time as a player may see it (rules R2 and R4). Reader names them as
// room.Player.Reader does. A time outside the history stands for its nearer end.
func (h *History) Seek(ctx context.Context, reader string, seek wire.Seek) (past wire.Past, err error) {
	defer survive(&err)
	s := &seeker{h, reader, seek.Eyes}
	past.Ends = h.ends
	past.Begins, err = h.begins(ctx)
	if err != nil {
		return past, err
	}
	past.At = min(max(seek.At, past.Begins), h.ends)
	switch {
	case seek.Step > 0:
		past.At, err = s.stepOn(ctx, past.At)
	case seek.Step < 0:
		past.At, err = s.stepBack(ctx, past.At, past.Begins)
	}
	if err != nil {
		return past, err
	}
	r, err := h.reelAt(ctx, past.At, s.newTable)
	if err != nil {
		return past, err
	}
	viewer := r.table.Viewer(s.eyesAt(past.At))
	past.Table, past.Fields = feed.Still(r.table.Room(), viewer), r.table.Room().TableFields()
	past.Seat, past.Opened = viewer.Seat(), past.At < h.opened
	if seek.Shuffles {
		disturbed, err := h.disturbedAfter(ctx, past.At)
		if err != nil {
			return past, err
		}
		for _, name := range r.table.Shuffles(func(key room.Key) bool { return disturbed[key] }) {
			past.Shuffles, past.ShufflePhrases = append(past.Shuffles, name.Text), append(past.ShufflePhrases, name.Phrase())
		}
	}
	if seek.Next {
		err = s.walk(ctx, r, past.At, h.ends, func(c change) bool {
			past.Next = c.time
			return false
		})
	}
	return past, err
}

func (s *seeker) newTable() *room.Earlier { return room.NewEarlierView(s.cells, s.kinds...) }

func (s *seeker) eyesAt(time int64) room.Eyes {
	switch {
	case time >= s.opened:
		return room.Eyes{Reader: s.reader}
	case s.eyes == "":
		return room.Eyes{Reader: s.reader, Unveiled: true}
	case s.eyes == wire.Spectator:
		return room.Eyes{Reader: s.reader, Borrowed: true}
	}
	return room.Eyes{Reader: s.reader, Borrowed: true, Seat: scene.Seat(s.eyes)}
}

// endsStep reports whether a step is over between two changes in a row.
func endsStep(earlier, later change) bool { return later.deed && later.time-earlier.time >= stepPause }

// stepOn returns the time at which the next thing that was done has come to rest.
func (s *seeker) stepOn(ctx context.Context, from int64) (int64, error) {
	r, err := s.reelAt(ctx, from, s.newTable)
	if err != nil {
		return 0, err
	}
	last, count := change{time: from}, 0
	err = s.walk(ctx, r, from, s.ends, func(c change) bool {
		if count > 0 && endsStep(last, c) {
			return false
		}
		last, count = c, count+1
		return count < stepChanges
	})
	return last.time, err
}

// stepBack returns the time at which the step before the one that shows at from had come to rest.
func (s *seeker) stepBack(ctx context.Context, from, begins int64) (int64, error) {
	var later change
	count := 0
	for until := from; until > begins; {
		changes, began, err := s.changesUpTo(ctx, until)
		if err != nil {
			return 0, err
		}
		for _, c := range slices.Backward(changes) {
			if count > 0 && (endsStep(c, later) || count >= stepChanges) {
				return c.time, nil
			}
			later, count = c, count+1
		}
		until = began
	}
	return begins, nil
}

// changesUpTo returns those of the last chapter that began before a time, and when it began.
func (s *seeker) changesUpTo(ctx context.Context, until int64) (changes []change, began int64, err error) {
	c, err := s.chapterAt(ctx, until-1)
	if err != nil {
		return nil, 0, err
	}
	r, err := newReel(c, s.newTable())
	if err == nil {
		err = r.windTo(ctx, c.began, nil)
	}
	if err != nil {
		return nil, 0, err
	}
	err = s.walk(ctx, r, c.began, until, func(c change) bool {
		changes = append(changes, c)
		return true
	})
	return changes, c.began, err
}
