package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	unusableSetup   = "A reset restores the table as it is now, because the archive's setup cannot be used: "
	keepsBelongings = "This room keeps its own saves, history and limits on guests. Open the file as a new room to get those in it."
)

// Export returns all of a room for an archive, and announces that as Save does.
func (h *Host) Export(ctx context.Context, id, ownerToken string) (*scene.Scene, importers.Belongings, error) {
	var b importers.Belongings
	stored, err := h.Find(ctx, id)
	if err != nil {
		return nil, b, err
	}
	saves, err := h.Saves(ctx, id, ownerToken)
	if err != nil {
		return nil, b, err
	}
	for _, save := range saves {
		b.Saves = append(b.Saves, importers.Save{Name: save.Name, Time: save.Time, Automatic: save.Automatic, Read: func() ([]byte, error) {
			data, err := h.store.Save(ctx, stored, save.Name)
			if errors.Is(err, store.ErrNotFound) {
				return nil, h.Missing(ctx, id)
			}
			return data, err
		}})
	}
	var now, setup *scene.Scene
	if _, err := h.visit(ctx, stored, func(t *table) {
		t.announce(words.DownloadedTable)
		if len(saves) > 0 {
			t.announce(words.OpenedSave)
		}
		now, setup, b.Closed, b.Denied = t.save(), t.room.Setup(), t.room.Settings().Closed, t.room.Settings().Denied
	}); err != nil {
		return nil, b, err
	}
	b.Setup, err = json.Marshal(setup)
	return now, b, err
}

// ExportSave returns a named save for an archive, with the room's present limits on guests.
func (h *Host) ExportSave(ctx context.Context, id, ownerToken, name string) (*scene.Scene, importers.Belongings, error) {
	var b importers.Belongings
	saved, err := h.Saved(ctx, id, ownerToken, name)
	if err == nil {
		_, err = h.visitByLink(ctx, id, func(t *table) { b.Closed, b.Denied = t.room.Settings().Closed, t.room.Settings().Denied })
	}
	return saved, b, err
}

// Missing explains a save or an asset that an export did not find. It is fs.ErrNotExist if the room
// can be exported without it, and another error if the room has been deleted meanwhile.
func (h *Host) Missing(ctx context.Context, id string) error {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return err
	}
	if _, err := h.store.Room(ctx, stored); err != nil {
		return h.stored(err)
	}
	return fs.ErrNotExist
}

// restoreBelongings gives a new room the limits and the setup of an archive.
func (h *Host) restoreBelongings(r *room.Room, b importers.Belongings) (warnings []string) {
	settings := r.Settings()
	settings.Closed = b.Closed
	for _, name := range slices.Compact(slices.Sorted(slices.Values(b.Denied))) {
		if intents.IsPermission(name) {
			settings.Denied = append(settings.Denied, name)
		} else {
			warnings = append(warnings, fmt.Sprintf("The archive turns off %.40q, which this server does not know.", name))
		}
	}
	if b.Replay != nil {
		settings.Opened, settings.Replayed = b.Replay.Ends, b.Replay.Ends
		restoreLog(r, b.Replay)
	}
	setup := r.Setup()
	if b.Setup != nil {
		if usable, err := h.readSetup(b.Setup); err == nil {
			setup = usable
		} else {
			warnings = append(warnings, unusableSetup+err.Error())
		}
	}
	r.Inherit(settings, setup)
	return warnings
}

func (h *Host) readSetup(text []byte) (*scene.Scene, error) {
	setup, err := scene.Parse(text)
	if err != nil {
		return nil, err
	}
	_, _, err = h.build(setup)
	return setup, err
}

// bringSaves stores an archive's named saves in a room that is unfinished.
func (h *Host) bringSaves(ctx context.Context, stored string, saves []importers.Save) error {
	for _, save := range saves {
		data, err := save.Read()
		if err != nil {
			return err
		}
		if err := h.store.BringSave(ctx, stored, store.Save{Name: save.Name, Time: save.Time, Cause: causeOf(save)}, data); err != nil {
			return h.stored(err)
		}
	}
	return nil
}

// causeOf takes a save whose cause this host does not know for an owner's own.
func causeOf(save importers.Save) string {
	if slices.Contains(saveCauses, save.Automatic) {
		return save.Automatic
	}
	return ""
}
