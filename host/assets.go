package host

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// assetGrace keeps a sweep away from the assets of an import that has yet to reach the table.
const assetGrace = 10 * time.Minute

// Create stores a new room made from a scene. It keeps those of the scene's assets that the host has.
func (h *Host) Create(ctx context.Context, s *scene.Scene) (Created, error) {
	return h.Import(ctx, &importers.Result{Scene: s})
}

// Import stores a new room with its assets.
func (h *Host) Import(ctx context.Context, imported *importers.Result) (Created, error) {
	art := slices.Compact(slices.Sorted(slices.Values(slices.Concat(imported.Scene.Assets(), imported.Belongings.Art))))
	unfinished := len(art) > 0 || len(imported.Belongings.Saves) > 0 || imported.Belongings.Replay != nil
	if err := h.checkBelongings(imported.Belongings); err != nil {
		return Created{}, err
	}
	created, err := h.create(ctx, imported.Scene, imported.Belongings, unfinished)
	if err != nil {
		return Created{}, err
	}
	warnings, err := h.keepAssets(ctx, hashed(created.ID), imported, art)
	if err == nil {
		err = h.bringSaves(ctx, hashed(created.ID), imported.Belongings.Saves)
	}
	if err == nil {
		err = h.bringReplay(ctx, hashed(created.ID), imported.Belongings.Replay)
	}
	if err == nil && unfinished {
		err = h.stored(h.store.FinishRoom(ctx, hashed(created.ID)))
	}
	if err != nil {
		if err := h.store.AbandonRoom(context.WithoutCancel(ctx), hashed(created.ID)); err != nil {
			h.log.Error().Err(err).Msg("could not delete a room whose import failed")
		}
		return Created{}, err
	}
	created.Warnings = append(created.Warnings, warnings...)
	return created, nil
}

// deleteAbandoned deletes the rooms that other nodes were importing when they died, until the host closes.
func (h *Host) deleteAbandoned() {
	for {
		h.store.DeleteAbandoned(h.stopping)
		select {
		case <-time.After(time.Minute):
		case <-h.stopping.Done():
			return
		}
	}
}

func (h *Host) keepAssets(ctx context.Context, stored string, imported *importers.Result, names []string) (warnings []string, err error) {
	missing, err := h.store.UseAssets(ctx, stored, names)
	lost := 0
	for _, name := range missing {
		data := catalog.Art(name)
		if data == nil && err == nil {
			data, err = imported.Asset(name)
		}
		if data == nil {
			lost++
		} else {
			err = h.store.PutAsset(ctx, stored, name, asset.Type(data), data)
		}
	}
	if lost > 0 {
		warnings = []string{fmt.Sprintf("This server lacks %d of the scene's images and models, so their pieces are drawn plain. A room's download holds them.", lost)}
	}
	if err == nil {
		h.prepareCells(stored, imported.Scene)
	}
	return warnings, h.stored(err)
}

// MayImport reports why the player with a token cannot add to a room now.
func (h *Host) MayImport(ctx context.Context, id, playerToken string) error {
	var no *intents.Refusal
	if _, err := h.visitByLink(ctx, id, func(t *table) { no = t.referee.MayImport(t.playerWith(playerToken)) }); err != nil {
		return err
	}
	return refused(no)
}

// Added is what an import put on a table: the ids of its root pieces, and what was left out.
type Added struct{ IDs, Warnings []string }

// EarlierSheets returns the spreadsheets of a table that the player with a token could update.
func (h *Host) EarlierSheets(ctx context.Context, id, playerToken string) (sheets []scene.Sheet, err error) {
	_, err = h.visitByLink(ctx, id, func(t *table) { sheets = t.referee.EarlierSheets(t.playerWith(playerToken)) })
	return sheets, err
}

// PreviewImport returns what an import's spreadsheets could update on a table, or nil if nothing.
func (h *Host) PreviewImport(ctx context.Context, id, playerToken string, imported *importers.Result) (choices []intents.SheetChoice, err error) {
	if imported.Spreadsheets {
		_, err = h.visitByLink(ctx, id, func(t *table) { choices = t.referee.PreviewSheets(t.playerWith(playerToken), imported.Scene) })
	}
	return choices, err
}

// ImportInto adds to a room about a point on its table, as one step of the player with a token.
// The step is stored when it returns. Updates are the choices for its spreadsheets, if any were made.
func (h *Host) ImportInto(ctx context.Context, id, playerToken string, imported *importers.Result, at scene.Vec3, updates []string) (Added, error) {
	if err := h.MayImport(ctx, id, playerToken); err != nil {
		return Added{}, err
	}
	stored, err := h.Find(ctx, id)
	if err != nil {
		return Added{}, err
	}
	warnings, err := h.keepAssets(ctx, stored, imported, imported.Scene.Assets())
	if err != nil {
		return Added{}, err
	}
	warnings = slices.Concat(warnings, imported.Scene.Slips, room.LaterRepairs(imported.Scene))
	if imported.Belongings.Any() {
		warnings = append(warnings, keepsBelongings)
	}
	if zones := len(slices.DeleteFunc(slices.Clone(imported.Scene.Zones), func(z scene.Zone) bool { return z.Kind == scene.Fog })); zones > 0 {
		warnings = append(warnings, fmt.Sprintf("This table keeps its own zones, so the file's %d are left out.", zones))
	}
	if snaps := len(imported.Scene.Snaps); snaps > 0 {
		warnings = append(warnings, fmt.Sprintf("This table keeps its own snap points, so the file's %d are left out.", snaps))
	}
	if len(imported.Scene.Records) > 0 {
		warnings = append(warnings, "This table keeps its own notebook, turns and drawings. Open the file as a new room to get those in it.")
	}
	if imported.Scene.Table.Grid != nil {
		warnings = append(warnings, "This table keeps its own grid, so the file's is left out.")
	}
	intent := intents.Import(imported.Scene, at)
	if imported.Spreadsheets {
		intent = intents.ImportSheets(imported.Scene, at, updates)
	} else if imported.Decklists {
		intent = intents.ImportDecklist(imported.Scene, at)
	}
	var result intents.Result
	written := make(chan error, 1)
	if _, err := h.visitByLink(ctx, id, func(t *table) {
		result = t.referee.Apply(t.playerWith(playerToken), intent)
		t.publish()
		t.queue(parcel{written: written})
	}); err != nil {
		return Added{}, err
	}
	if err := <-written; err != nil {
		return Added{}, err
	}
	if imported.Spreadsheets {
		sheet.ReviewArt(&imported.Report, result.Sheets)
	} else if imported.Decklists {
		sheet.ReviewNames(&imported.Report, result.Unmatched)
	}
	return Added{result.IDs, append(warnings, result.Warnings...)}, refused(result.Refusal)
}

func (t *table) playerWith(token string) string {
	if p := t.room.PlayerWith(hashed(token)); p != nil {
		return p.ID
	}
	return ""
}

// sweepAssets is for a room that has been written and unloaded.
func (r *runner) sweepAssets() {
	ctx, cancel := context.WithTimeout(r.host.stopping, storeTimeout)
	defer cancel()
	err := r.host.store.SweepAssets(ctx, r.lease(), time.Now().Add(-assetGrace), r.host.namedAssets(ctx, r.id, r.table))
	if err != nil && ctx.Err() == nil && !errors.Is(err, store.ErrNotFound) {
		r.log.Error().Err(err).Msg("could not free the room's unused assets")
	}
}

// namedAssets yields the assets of a room, and then those of its history and its saves. One of those that
// cannot be read ends it with an error, since that may name any asset.
func (h *Host) namedAssets(ctx context.Context, stored string, t *table) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for name := range t.referee.Assets() {
			if !yield(name, nil) {
				return
			}
		}
		earlier, err := history.Art(ctx, t.chapters)
		if err != nil {
			yield("", fmt.Errorf("the history: %w", err))
			return
		}
		for _, name := range append(earlier, t.commits.recorder.Art()...) {
			if !yield(name, nil) {
				return
			}
		}
		saves, err := h.store.Saves(ctx, stored)
		if err != nil {
			yield("", err)
			return
		}
		for _, save := range saves {
			s, err := h.readSave(ctx, stored, save.Name)
			if err != nil {
				yield("", fmt.Errorf("the save %q: %w", save.Name, err))
				return
			}
			for _, name := range s.Assets() {
				if !yield(name, nil) {
					return
				}
			}
		}
	}
}

func (h *Host) readSave(ctx context.Context, stored, name string) (*scene.Scene, error) {
	data, err := h.store.Save(ctx, stored, name)
	if err != nil {
		return nil, err
	}
	return scene.Parse(data)
}
