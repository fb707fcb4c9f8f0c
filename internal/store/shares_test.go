package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestWhoeverFillsTheirShareLeavesSpaceForPlay(t *testing.T) {
	kilobyte := make([]byte, 1000)
	record := func(n int) []Record { return []Record{{Kind: "e", Key: fmt.Sprint(n), Data: kilobyte}} }
	type filler func(ctx context.Context, s *Store, room string, n int) error
	var art filler = func(ctx context.Context, s *Store, room string, n int) error {
		return s.PutAsset(ctx, room, fmt.Sprint(n), "", kilobyte)
	}
	var saves filler = func(ctx context.Context, s *Store, room string, n int) error {
		return s.PutSave(ctx, free(room), fmt.Sprint(n), kilobyte)
	}
	onBoth(t, func(t *testing.T, open opener) {
		s := open(t, Options{MaxBytes: 20_000, RoomBytes: 5000, UploaderBytes: 10_000})
		for name, c := range map[string]struct {
			fill             filler
			rooms, uploaders int
			taken            int
			refusal          string
		}{
			"art in one room":         {art, 1, 1, 5, "this room would pass its share of the server's storage, which is 4.9 KiB"},
			"art from one address":    {art, 4, 1, 10, "your address would pass its share of the server's storage, which is 9.8 KiB"},
			"art from many addresses": {art, 4, 4, 16, "what is left of its 20 KiB of stored bytes is kept for play"},
			"saves in one room":       {saves, 1, 1, 4, "this room would pass its share"},
			"saves of one address":    {saves, 4, 1, 9, "the address that made this room would pass its share"},
			"new rooms of one address": {func(ctx context.Context, s *Store, _ string, n int) error {
				return s.CreateRoom(ctx, Room{ID: fmt.Sprint("new", n)}, record(n))
			}, 1, 1, 10, "your address would pass its share"},
			"pieces in one room": {func(ctx context.Context, s *Store, room string, n int) error {
				return s.Commit(ctx, free(room), Change{Records: record(n)})
			}, 1, 1, 15, "which is 4.9 KiB, and the server is near its limit of 20 KiB"},
			"journals, which are never refused": {func(ctx context.Context, s *Store, room string, n int) error {
				return s.Commit(ctx, free(room), Change{Journal: []Entry{{uint64(n), kilobyte}}})
			}, 4, 4, 25, ""},
		} {
			t.Run(name, func(t *testing.T) {
				from := func(n int) context.Context { return WithUploader(t.Context(), fmt.Sprint(n%c.uploaders)) }
				for n := range c.rooms {
					is(t, s.CreateRoom(from(n), Room{ID: fmt.Sprint(n)}, nil), nil)
				}
				is(t, s.CreateRoom(from(0), Room{ID: "game"}, nil), nil)
				var err error
				taken := 0
				for ; taken < 25; taken++ {
					err = c.fill(from(taken), s, fmt.Sprint(taken%c.rooms), taken)
					if err != nil {
						break
					}
				}
				if taken != c.taken || !strings.Contains(fmt.Sprint(err), c.refusal) || errors.Is(err, ErrFull) != (c.refusal != "") {
					t.Errorf("it took %d kB, and then: %v", taken, err)
				}
				other := WithUploader(t.Context(), "other")
				is(t, s.CreateRoom(other, Room{ID: "later"}, records("a=1")), nil)
				is(t, s.Commit(other, free("later"), Change{Records: record(0)}), nil)
				if name != "pieces in one room" { // which are past the share of this address too
					is(t, s.Commit(from(0), free("game"), Change{Records: record(0)}), nil)
				}

				ids, err := s.Unused(other, never)
				is(t, err, nil)
				for _, id := range ids {
					is(t, s.DeleteRoom(other, free(id)), nil)
				}
				var left int
				is(t, s.db.QueryRow(`SELECT bytes + (SELECT count(*) FROM uploaders) FROM totals`).Scan(&left), nil)
				if left != 0 {
					t.Errorf("an empty store still counts %d", left)
				}
			})
		}
	})
}

func TestASweepGivesAShareBack(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{RoomBytes: 100, UploaderBytes: 100}), WithUploader(t.Context(), "ada")
		create(t, s, "r")
		for _, name := range []string{"a", "a", "b"} {
			is(t, s.PutAsset(ctx, "r", name, "", make([]byte, 50)), nil)
		}
		is(t, s.PutAsset(ctx, "r", "c", "", make([]byte, 50)), ErrFull)
		is(t, s.SweepAssets(ctx, free("r"), time.Now().Add(time.Hour), naming(nil, "b")), nil)
		is(t, s.PutAsset(ctx, "r", "c", "", make([]byte, 50)), nil)
		keeps(t, s, "b", "c")
	})
}

func TestARoomThatWasInUseAtAStopGetsItsWholeTimeAgain(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		for _, id := range []string{"played in", "left"} {
			create(t, s, id)
			holds(t, s, id)
		}
		is(t, s.Rest(ctx, free("left")), nil)
		for _, attempts := range []map[string]error{{"played in": ErrNotFound, "left": nil}, {"played in": nil}} {
			is(t, second(s.db.Exec(`UPDATE rooms SET used_at = 5`)), nil)
			for id, want := range attempts {
				is(t, s.DeleteUnused(ctx, id, time.UnixMilli(6)), want)
			}
		}
	})
}
