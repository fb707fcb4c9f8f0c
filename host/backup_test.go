package host

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/store"
)

func TestADamagedBackupIsRefusedAndChangesNothing(t *testing.T) {
	const page = 4096
	dir, ctx := t.TempDir(), t.Context()
	h := openHost(t, Options{DataDir: dir})
	made := must(h.Create(ctx, sceneOf(t, `{"entities": [{"id": "a", "prefab": "block"}], "description": "`+strings.Repeat("long ", 100)+`"}`)))(t)
	art := bytes.Repeat([]byte("art"), page)
	must(0, h.store.PutAsset(ctx, hashed(made.ID), asset.Name(art), asset.PNG, art))(t)
	must(0, h.store.PutSave(ctx, h.leaseOn(hashed(made.ID)), "noon", []byte(`"`+strings.Repeat("save", page)+`"`)))(t)
	var out bytes.Buffer
	must(0, store.StreamBackup(ctx, dir, &out))(t)
	sealed, unsealed := out.Bytes(), slices.Clone(out.Bytes())
	clear(unsealed[60:72])

	refuses := func(t *testing.T, backup []byte, want string) {
		t.Helper()
		target := filepath.Join(t.TempDir(), "data")
		if err := Restore(ctx, target, bytes.NewReader(backup)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if _, err := os.Stat(target); err == nil {
			t.Error("it has left a data folder")
		}
	}
	for name, whole := range map[string][]byte{"with a checksum": sealed, "from before there were checksums": unsealed} {
		t.Run(name, func(t *testing.T) {
			must(0, Restore(ctx, t.TempDir(), bytes.NewReader(whole)))(t)
			for at := 0; at < len(whole); at += page {
				zeroed := slices.Clone(whole)
				clear(zeroed[at : at+page])
				refuses(t, zeroed, "damaged")
			}
			for _, lost := range []int{1, page, len(whole) / 2} {
				refuses(t, whole[:len(whole)-lost], "cut short")
			}
			refuses(t, bytes.Replace(whole, []byte("artart"), []byte("artArt"), 1), "damaged")
		})
	}
	refuses(t, bytes.Replace(sealed, []byte("long"), []byte("lung"), 1), "checksum")
	refuses(t, bytes.ReplaceAll(unsealed, []byte("goose_db_version"), []byte("other_db_version")), "not a database of Baize's")
}
