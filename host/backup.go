package host

import (
	"context"
	"encoding/json"
	"io"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/store"
)

// Restore checks all of a backup, and then makes it the database of a data folder that has none.
func Restore(ctx context.Context, dataDir string, backup io.Reader) error {
	return store.Restore(ctx, dataDir, backup, store.Checks{
		Data:  func(kind string, data []byte) bool { return kind == kindCellKey || json.Valid(data) },
		Asset: func(name string, data []byte) bool { return asset.Name(data) == name },
	})
}
