package host

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/room/scene"
)

func TestHistoryKeepsTheArtThatItNames(t *testing.T) {
	shown := func(digit string) *scene.Scene {
		return sceneOf(t, fmt.Sprintf(`{"entities": [{"id": "a", "prefab": "token", "image": {"asset": %q}}]}`, strings.Repeat(digit, 64)))
	}
	w := newSim(t, 1, shown("1"))
	w.seat("white")
	for _, digit := range []string{"2", "3", "4", "5"} {
		w.table.change(shown(digit), nil)
		w.restart()
	}
	named := append(must(history.Art(t.Context(), w.chapters))(t), w.table.commits.recorder.Art()...)
	if got := slices.Compact(slices.Sorted(slices.Values(named))); len(got) != 5 {
		t.Fatalf("the history names %.2s", got)
	}
}

func TestASweepKeepsTheArtThatARoomOrASaveNames(t *testing.T) {
	art := func(digit string) string { return strings.Repeat(digit, 64) }
	showing := func(digit string) string {
		return fmt.Sprintf(`{"entities": [{"id": "a", "prefab": "bag", "contents": [{"prefab": "card", "image": {"asset": %q}}]}]}`, art(digit))
	}
	books := fmt.Sprintf(`{"entities": [{"id": "a", "prefab": "book", "book": {"images": [%q]}},
		{"id": "b", "prefab": "bag", "contents": [{"prefab": "book", "book": {"pdf": %q}}]}]}`, art("2"), art("3"))
	for name, c := range map[string]struct{ save, kept string }{
		"art that nothing names goes":        {`{"entities": []}`, "1"},
		"art that only a save names stays":   {showing("2"), "12"},
		"so do books, in a bag or not":       {books, "123"},
		"all stays if a save cannot be read": {`{"entities": [`, "123"},
	} {
		t.Run(name, func(t *testing.T) {
			h, ctx := openHost(t, Options{}), t.Context()
			made := must(h.Import(ctx, &importers.Result{Scene: sceneOf(t, showing("1"))}))(t)
			stored := hashed(made.ID)
			for _, digit := range []string{"1", "2", "3"} {
				must(0, h.store.PutAsset(ctx, stored, art(digit), "image/png", []byte(digit)))(t)
			}
			must(0, h.store.PutSave(ctx, h.leaseOn(stored), "noon", []byte(c.save)))(t)
			must(h.visit(ctx, stored, func(table *table) {
				_ = h.store.SweepAssets(ctx, h.leaseOn(stored), time.Now().Add(time.Hour), h.namedAssets(ctx, stored, table))
			}))(t)
			kept := ""
			for _, digit := range []string{"1", "2", "3"} {
				if _, err := h.Asset(ctx, art(digit)); err == nil {
					kept += digit
				}
			}
			if kept != c.kept {
				t.Errorf("the store keeps the art %s, want %s", kept, c.kept)
			}
		})
	}
}
