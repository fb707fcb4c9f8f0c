package host

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/pgtest"
)

func fetch(t *testing.T, h *Host, name string) []byte {
	var data bytes.Buffer
	must(0, must(h.Asset(t.Context(), name))(t).Copy(&data))(t)
	return data.Bytes()
}

func TestARoomOfAnOlderServerHasItsPicturesCutAndCleaned(t *testing.T) {
	sheet := arttest.WithChunk(arttest.Sheet(2, 1), "tEXt", "Mill Lane")
	name, ctx := asset.Name(sheet), t.Context()
	for condition, writable := range map[string]bool{"for good": true, "while nothing can be stored": false} {
		t.Run(condition, func(t *testing.T) {
			dir := t.TempDir()
			h := openHost(t, Options{DataDir: dir})
			made := must(h.Create(ctx, sceneOf(t, fmt.Sprintf(`{"entities": [{"id": "a", "prefab": "card", "image": {"asset": %q, "columns": 2, "cell": 1}}]}`, name))))(t)
			stored := hashed(made.ID)
			must(0, h.store.PutAsset(ctx, stored, name, asset.PNG, sheet))(t)
			must(0, h.store.Commit(ctx, h.leaseOn(stored), store.Change{Records: []store.Record{cellKeyRecord(nil)}}))(t)
			if !writable {
				h.commit = func(ctx context.Context, lease store.Lease, c store.Change) error {
					c.Records = slices.DeleteFunc(c.Records, func(r store.Record) bool { return r.Kind == kindCellKey })
					return h.store.Commit(ctx, lease, c)
				}
			}
			var state wire.Update
			enter(t, h, made.ID, wire.Hello{}).await(wire.TypeUpdate, &state)
			shown := state.Entities[slices.IndexFunc(state.Entities, func(e wire.Entity) bool { return e.Image != nil })].Image
			if writable {
				must(0, h.Close(ctx))(t)
				h = openHost(t, Options{DataDir: dir})
			}
			if got := arttest.CellOf(fetch(t, h, shown.Asset)); got != 1 || shown.OnSheet() {
				t.Errorf("the card is %+v, with the cell %d", shown, got)
			}
			if got := fetch(t, h, name); !bytes.Equal(got, arttest.Sheet(2, 1)) {
				t.Errorf("the sheet is served as %q", got)
			}
		})
	}
}

func TestAnImportThatWasCutOffLeavesNothing(t *testing.T) {
	art := arttest.Sheet(1, 1)
	for name, options := range map[string]func(*testing.T) Options{
		"in a folder":  func(t *testing.T) Options { return Options{DataDir: t.TempDir()} },
		"in a cluster": func(t *testing.T) Options { return Options{Database: pgtest.Database(t), NodeAddress: "a"} },
	} {
		t.Run(name, func(t *testing.T) {
			options, ctx := options(t), t.Context()
			options.Limits = DefaultLimits()
			options.Limits.Rooms = 1
			h := openHost(t, options)
			made := must(h.create(ctx, sceneOf(t, oneBlock), importers.Belongings{}, true))(t)
			must(0, h.store.PutAsset(ctx, hashed(made.ID), asset.Name(art), asset.PNG, art))(t)
			if h.member != nil {
				h.store.DeleteAbandoned(ctx)
			}
			if unused := must(h.store.Unused(ctx, time.Now()))(t); len(unused) > 0 || len(fetch(t, h, asset.Name(art))) == 0 {
				t.Error("an import that is under way is taken for abandoned")
			}
			must(0, h.Close(ctx))(t)

			h = openHost(t, options)
			if h.member != nil {
				h.store.DeleteAbandoned(ctx)
			}
			if _, err := h.Asset(ctx, asset.Name(art)); !errors.Is(err, ErrNotFound) {
				t.Errorf("asking for its art gives %v", err)
			}
			must(h.Create(ctx, sceneOf(t, oneBlock)))(t)
		})
	}
}
