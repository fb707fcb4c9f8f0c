package store

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"testing"
	"time"
)

func keeps(t *testing.T, s *Store, want ...string) {
	t.Helper()
	got, err := collect(t.Context(), s.db, func(name *string) []any { return []any{name} }, `SELECT DISTINCT asset FROM asset_parts ORDER BY asset`)
	is(t, err, nil)
	if !slices.Equal(got, want) {
		t.Fatalf("the store keeps the assets %q, want %q", got, want)
	}
}

func TestAnAssetComesBackWhole(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r")
		data := bytes.Repeat([]byte("1234567"), partBytes/3)
		is(t, s.PutAsset(ctx, "r", "map", "image/png", data), nil)
		a, err := s.Asset(ctx, "map")
		is(t, err, nil)
		var got bytes.Buffer
		is(t, s.CopyAsset(ctx, a, &got), nil)
		if a.Type != "image/png" || !bytes.Equal(got.Bytes(), data) {
			t.Errorf("got %+v with %d bytes", a, got.Len())
		}
		_, err = s.Asset(ctx, "other")
		is(t, err, ErrNotFound)
		is(t, s.PutAsset(ctx, "gone", "other", "image/png", data), ErrNotFound)
	})
}

func TestAnAssetCountsOnceAndGoesWithItsLastRoom(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx, data := open(t, Options{MaxBytes: 1000}), t.Context(), make([]byte, 600)
		for _, id := range []string{"a", "b", "c", "d"} {
			create(t, s, id)
		}
		is(t, s.PutAsset(ctx, "a", "one", "", data), nil)
		is(t, s.PutAsset(ctx, "b", "one", "", data), nil)
		if missing, err := s.UseAssets(ctx, "c", []string{"one", "two"}); err != nil || !slices.Equal(missing, []string{"two"}) {
			t.Fatalf("got %q missing, %v", missing, err)
		}
		for _, id := range []string{"a", "b", "c"} {
			is(t, s.PutAsset(ctx, "d", "two", "", data), ErrFull)
			keeps(t, s, "one")
			is(t, s.DeleteRoom(ctx, free(id)), nil)
		}
		is(t, s.PutAsset(ctx, "d", "two", "", data), nil)
		keeps(t, s, "two")
	})
}

// naming yields names, and then the error if there is one.
func naming(last error, names ...string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, name := range names {
			if !yield(name, nil) {
				return
			}
		}
		if last != nil {
			yield("", last)
		}
	}
}

func TestASweep(t *testing.T) {
	unreadable := errors.New("unreadable")
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r")
		for name, c := range map[string]struct {
			age   time.Duration
			named iter.Seq2[string, error]
			err   error
			kept  []string
		}{
			"frees what is not named":          {time.Hour, naming(nil, "b", "other"), nil, []string{"b"}},
			"spares what was taken lately":     {-time.Hour, naming(nil), nil, []string{"a", "b"}},
			"frees nothing after an error":     {time.Hour, naming(unreadable, "b"), unreadable, []string{"a", "b"}},
			"stops reading once all are named": {time.Hour, naming(unreadable, "a", "b"), nil, []string{"a", "b"}},
		} {
			t.Run(name, func(t *testing.T) {
				for _, asset := range []string{"a", "b"} {
					is(t, s.PutAsset(ctx, "r", asset, "", []byte(asset)), nil)
				}
				is(t, s.SweepAssets(ctx, free("r"), time.Now().Add(c.age), c.named), c.err)
				keeps(t, s, c.kept...)
			})
		}
	})
}
