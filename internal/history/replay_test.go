package history

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// oneChapter is a store that has no other.
type oneChapter struct{ only *store.Chapter }

func (c oneChapter) Begins(context.Context) (int64, error)            { return c.only.Began, nil }
func (c oneChapter) At(context.Context, int64) (store.Chapter, error) { return *c.only, nil }
func (oneChapter) Notes(context.Context, int64) ([][]byte, error)     { return nil, nil }

func (oneChapter) After(context.Context, int64) (store.Chapter, error) {
	return store.Chapter{}, store.ErrNotFound
}

// played returns the chapter of a table whose pieces are deleted one by one.
func played(t testing.TB, seed uint64) []byte {
	chance := roomtest.Seeded(seed)
	s := chance.Scene(4, scene.Hidden)
	s.Entities = append(s.Entities, roomtest.Deck("deck", "AS", "2S"))
	r, _, err := room.New(s, chance.Rand)
	if err != nil {
		t.Fatal(err)
	}
	r.Now = 1
	recorder := Resume(r, nil, 1<<20)
	recorder.Ready(true)
	r.Shuffle(r.Entity("deck"))
	for e := range r.Entities() {
		r.Now++
		r.Remove(e)
		recorder.Add(r.CommitStep("", nil), 0)
	}
	return append(recorder.unstored.checkpoint(), recorder.moments...)
}

// FuzzChapter checks that whatever a replay gets past the intake can be shown, and saved or refused.
func FuzzChapter(f *testing.F) {
	const ends = 100
	fits := func(room.Counts) error { return nil }
	for seed := range uint64(3) {
		text := played(f, seed)
		if _, err := (&Intake{Ends: ends, Fits: fits}).Chapter(f.Context(), text); err != nil {
			f.Fatalf("a chapter that was recorded is refused: %v", err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := (&Intake{Ends: ends, Fits: fits}).Chapter(t.Context(), text)
		if err != nil {
			return
		}
		h := &History{source: oneChapter{c}, opened: ends, ends: ends, began: ends}
		for _, seek := range []wire.Seek{{Next: true}, {At: 3, Step: 1, Eyes: "red"}, {At: ends - 1, Step: -1}} {
			past, err := h.Seek(t.Context(), "", seek)
			if err == nil {
				_, err = json.Marshal(past)
			}
			if err != nil {
				t.Fatalf("the chapter was taken, and %+v gives: %v", seek, err)
			}
			if table, err := h.Table(t.Context(), past.At); err == nil {
				table.Room().Save()
			}
		}
	})
}
