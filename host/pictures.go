package host

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"io"
	"slices"

	"github.com/baize/baize/internal/files/gallery"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/scratch"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// kindCellKey is the record with the key to the names of a room's cells. It is the host's, and in no save.
	kindCellKey = "cellKey"
	// mostPrepared is how many sheets of one scene are cut before anyone asks.
	mostPrepared = 32
)

// Asset is an image, a model or a PDF, as peers get it. Whoever knows its name may have it.
type Asset = gallery.File

// Asset returns a stored asset, without its metadata, or the cell of a sheet or the tile of a map that a
// peer was told of.
func (h *Host) Asset(ctx context.Context, name string) (Asset, error) {
	if room.IsTile(name) && scene.IsAsset(name[:64]) {
		found, err := h.cell(ctx, name)
		return found, h.noAsset(err)
	}
	if !scene.IsAsset(name) {
		return Asset{}, h.noAsset(store.ErrNotFound)
	}
	stored, err := h.store.Asset(ctx, name)
	var found Asset
	if err == nil {
		found, err = h.gallery.Whole(ctx, name, h.storedFile(ctx, stored))
	} else if errors.Is(err, store.ErrNotFound) {
		found, err = h.cell(ctx, name)
	}
	return found, h.noAsset(err)
}

func (h *Host) noAsset(err error) error {
	switch {
	case errors.Is(err, store.ErrNotFound), errors.Is(err, gallery.ErrNoSheet):
		return failure(ErrNotFound, "This server has no such image or model.")
	case errors.Is(err, memory.ErrBusy), errors.Is(err, scratch.ErrNoSpace), errors.Is(err, context.Canceled):
		return failure(ErrUnavailable, words.Capital(memory.ErrBusy.Error())+". Try again in a moment.")
	}
	return h.stored(err)
}

func (h *Host) storedFile(ctx context.Context, a store.Asset) gallery.File {
	return gallery.File{
		Type: a.Type, Bytes: a.Bytes,
		Copy: func(to io.Writer) error { return h.store.CopyAsset(ctx, a, to) },
		Open: func() io.ReadSeeker { return h.store.OpenAsset(ctx, a) },
	}
}

// cell works on any node of a cluster, and loads no room.
func (h *Host) cell(ctx context.Context, name string) (Asset, error) {
	id, key, err := h.store.RecordOfRoom(ctx, room.CellOwner(name), kindCellKey)
	if err != nil {
		return Asset{}, err
	}
	if r := h.loaded(id); key == nil && r != nil {
		key = r.cellKey
	}
	image, shown, ok := room.NewCellNames(id, key).Open(name)
	if key == nil || !ok {
		return Asset{}, store.ErrNotFound
	}
	sheet, err := h.store.AssetStarting(ctx, image.Asset)
	if err != nil {
		return Asset{}, err
	}
	grid := gallery.Grid{Asset: sheet.Name, Columns: image.Columns, Rows: image.Rows}
	if shown != nil {
		return h.gallery.Tile(ctx, id, grid, h.storedFile(h.stopping, sheet), image.Cell, *shown)
	}
	return h.gallery.Cell(ctx, id, grid, h.storedFile(h.stopping, sheet), image.Cell)
}

func newCellKey() []byte {
	key := make([]byte, 32)
	_, _ = cryptorand.Read(key) // it never fails
	return key
}

func cellKeyRecord(key []byte) store.Record {
	return store.Record{Kind: kindCellKey, Data: key, Incidental: true}
}

// cellNames gives a room from an older database its key. While that cannot be stored, this node
// answers for the room's cells from memory.
func (r *runner) cellNames(ctx context.Context, records []store.Record) room.CellNames {
	if i := slices.IndexFunc(records, func(record store.Record) bool { return record.Kind == kindCellKey }); i >= 0 {
		return room.NewCellNames(r.id, records[i].Data)
	}
	if err := r.host.commit(ctx, r.lease(), store.Change{Records: []store.Record{cellKeyRecord(r.cellKey)}}); err != nil {
		r.log.Debug().Err(err).Msg("could not store the key to the room's pictures")
	}
	return room.NewCellNames(r.id, r.cellKey)
}

// prepareCells cuts a new scene's sheets in the background, so that the first hand need not wait.
func (h *Host) prepareCells(stored string, s *scene.Scene) {
	var grids []gallery.Grid
	for image := range s.Images() {
		grid := gallery.Grid{Asset: image.Asset, Columns: max(image.Columns, 1), Rows: max(image.Rows, 1)}
		if image.OnSheet() && len(grids) < mostPrepared && !slices.Contains(grids, grid) {
			grids = append(grids, grid)
		}
	}
	if len(grids) == 0 {
		return
	}
	go func() {
		for _, grid := range grids {
			if sheet, err := h.store.Asset(h.stopping, grid.Asset); err == nil {
				h.gallery.Prepare(stored, grid, h.storedFile(h.stopping, sheet))
			}
		}
	}()
}

// FileMemory returns the budget that the host shares with whoever reads files for it.
func (h *Host) FileMemory() *memory.Budget { return h.fileMemory }

// Scratch returns an empty file for an upload, which must be closed. It leaves the disk that play needs.
func (h *Host) Scratch() *scratch.File { return h.scratch.New() }
