package store

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"
)

// turning ends the chapter before the one that it begins. Each comes to a kilobyte.
func turning(began, limit int64) Change {
	half := bytes.Repeat([]byte{0, 255}, 250)
	return Change{History: &Turning{Limit: limit, Chapters: func() (ended, begun *Chapter) {
		return &Chapter{Began: began - 10, Moments: half}, &Chapter{Began: began, Checkpoint: half}
	}}}
}

func chaptersOf(t *testing.T, s *Store, id string) (times []int64) {
	t.Helper()
	for time := int64(math.MinInt64); ; {
		c, err := s.History(id).After(t.Context(), time)
		if err != nil {
			is(t, err, ErrNotFound)
			return times
		}
		time, times = c.Began, append(times, c.Began)
	}
}

func TestHistoryKeepsItsNewestChapters(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		for name, c := range map[string]struct {
			options Options
			limit   int64
			then    Change
			want    []int64
		}{
			"all that fit":                    {limit: 1e6, want: []int64{10, 20, 30, 40, 50}},
			"within the room's limit":         {limit: 2600, want: []int64{30, 40, 50}},
			"the newest, whatever its size":   {limit: 1, want: []int64{50}},
			"none with no limit to keep":      {limit: 1e6, then: Change{History: &Turning{Chapters: func() (_, _ *Chapter) { return }}}},
			"within the room's share":         {options: Options{RoomBytes: 3000}, limit: 1e6, want: []int64{30, 40, 50}},
			"short of the space for play":     {options: Options{MaxBytes: 4000}, limit: 1e6, want: []int64{30, 40, 50}},
			"fewer once play needs the space": {Options{MaxBytes: 6000}, 1e6, Change{Records: records("a=" + fmt.Sprintf("%03000d", 0))}, []int64{30, 40, 50}},
		} {
			t.Run(name, func(t *testing.T) {
				s, ctx := open(t, c.options), t.Context()
				create(t, s, "r")
				for began := int64(10); began <= 50; began += 10 {
					is(t, s.Commit(ctx, free("r"), turning(began, c.limit)), nil)
				}
				is(t, s.Commit(ctx, free("r"), c.then), nil)
				if got := chaptersOf(t, s, "r"); !slices.Equal(got, c.want) {
					t.Errorf("it keeps the chapters %v, want %v", got, c.want)
				}
				var uncounted, left int64
				is(t, s.db.QueryRow(`SELECT bytes - (SELECT coalesce(sum(length(checkpoint) + length(moments)), 0) FROM history)
					- (SELECT coalesce(sum(length(kind) + length(key) + length(data)), 0) FROM records) FROM rooms`).Scan(&uncounted), nil)
				is(t, s.DeleteRoom(ctx, free("r")), nil)
				is(t, s.db.QueryRow(`SELECT bytes + (SELECT count(*) FROM history) FROM totals`).Scan(&left), nil)
				if uncounted != 0 || left != 0 {
					t.Errorf("the room's size is off by %d bytes, and deleting it leaves %d", uncounted, left)
				}
			})
		}
	})
}

func TestAChapterIsFoundByItsTime(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r")
		create(t, s, "other")
		h := s.History("r")
		is(t, second(h.Begins(ctx)), ErrNotFound)
		for _, began := range []int64{10, 20} {
			is(t, s.Commit(ctx, free("r"), turning(began, 1e6)), nil)
			is(t, s.Commit(ctx, free("other"), turning(began+5, 1e6)), nil)
		}
		is(t, second(h.At(ctx, 9)), ErrNotFound)
		first, err := h.At(ctx, 19)
		is(t, err, nil)
		begins, err := h.Begins(ctx)
		is(t, err, nil)
		contents, err := s.Load(ctx, free("r"))
		is(t, err, nil)
		if first.Began != 10 || len(first.Checkpoint) != 500 || len(first.Moments) != 500 || begins != 10 || contents.Chapter.Began != 20 {
			t.Fatalf("the first chapter began at %d with %d bytes, the history at %d and the newest at %d", first.Began, first.Bytes(), begins, contents.Chapter.Began)
		}
	})
}
