package store

import (
	"bytes"
	"slices"
	"testing"
	"time"
)

func keeps(t *testing.T, s *Store, want ...string) {
	t.Helper()
	got, err := collect(t.Context(), s.db, func(name *string) []any { return []any{name} }, `SELECT DISTINCT asset FROM asset_parts ORDER BY asset`)
	if is(t, err, nil); !slices.Equal(got, want) {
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
		if is(t, s.CopyAsset(ctx, a, &got), nil); a.Type != "image/png" || !bytes.Equal(got.Bytes(), data) {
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

func TestASweepFreesWhatNoRecordOrSaveNames(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r", `1={"asset":"placed"}`)
		is(t, s.Commit(ctx, free("r"), []Record{{Kind: "shape", Key: "2", Data: []byte(`"deleted"`)}}), nil)
		is(t, s.PutSave(ctx, free("r"), "first", []byte(`["saved"]`)), nil)
		for _, name := range []string{"deleted", "placed", "saved"} {
			is(t, s.PutAsset(ctx, "r", name, "", []byte(name)), nil)
		}
		is(t, s.SweepAssets(ctx, free("r"), time.Now().Add(-time.Hour), "shape"), nil)
		keeps(t, s, "deleted", "placed", "saved")
		is(t, s.SweepAssets(ctx, free("r"), time.Now().Add(time.Hour), "shape"), nil)
		keeps(t, s, "placed", "saved")
	})
}
