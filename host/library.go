package host

import (
	"cmp"
	"context"
	"strconv"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Library is what a room's owner can open again. Reading it, or a picture, loads no room, and so does
// not put off the room's expiry.
type Library struct {
	// Game is the name of the room's set-up, unless that is a built-in game.
	Game  string  `json:"game,omitempty"`
	Saves []Saved `json:"saves"`
}

// Library lists a room's own game and its named saves.
func (h *Host) Library(ctx context.Context, id, ownerToken string) (Library, error) {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return Library{}, err
	}
	saves, err := h.Saves(ctx, id, ownerToken)
	if err != nil {
		return Library{}, err
	}
	setup, err := h.openSave(ctx, stored, "")
	if err != nil {
		return Library{}, err
	}
	if catalog.IsBuiltIn(setup) {
		return Library{Saves: saves}, nil
	}
	return Library{intents.GameName(setup), saves}, nil
}

// openSave returns a named save, or with "" the room's set-up.
func (h *Host) openSave(ctx context.Context, stored, name string) (*scene.Scene, error) {
	var data []byte
	var err error
	if setup := room.SetupRef(); name == "" {
		data, err = h.store.Record(ctx, stored, setup.Kind, strconv.FormatUint(uint64(setup.Key), 10))
	} else {
		data, err = h.store.Save(ctx, stored, name)
	}
	if err != nil {
		return nil, h.storedSave(err, name)
	}
	s, err := scene.Parse(data)
	if err != nil {
		return nil, failure(ErrInvalid, "That save cannot be opened: "+err.Error()+".")
	}
	return s, nil
}

// Snapshot returns a named save, or with "" the set-up, as a spectator would see it. An owner may know
// no more without the room's log telling of it (rule V3).
func (h *Host) Snapshot(ctx context.Context, id, ownerToken, name string) (scene.Snapshot, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return scene.Snapshot{}, err
	}
	select { // a library asks for many at once
	case h.picturing <- struct{}{}:
		defer func() { <-h.picturing }()
	case <-ctx.Done():
		return scene.Snapshot{}, ctx.Err()
	}
	s, err := h.openSave(ctx, stored, name)
	if err != nil {
		return scene.Snapshot{}, err
	}
	r, _, err := h.build(s)
	if err != nil {
		return scene.Snapshot{}, err
	}
	_, key, err := h.store.RecordOfRoom(ctx, stored, kindCellKey)
	if err != nil {
		return scene.Snapshot{}, h.stored(err)
	}
	r.Cells = room.NewCellNames(stored, key)
	return r.Snapshot(), nil
}

// Copy makes a new room of a named save, or with "" of the set-up. It has the limits on guests that this
// room has now, and keeps its seats for those who sat in them, unless they have been removed since.
func (h *Host) Copy(ctx context.Context, id, ownerToken, save, name string) (Created, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return Created{}, err
	}
	s, err := h.openSave(ctx, stored, save)
	if err != nil {
		return Created{}, err
	}
	s.Name = cmp.Or(name, save, s.Name)
	return h.copyOf(ctx, stored, s, words.OpenedSave)
}

func (h *Host) copyOf(ctx context.Context, stored string, s *scene.Scene, announcement words.Sentence) (Created, error) {
	copied := &importers.Result{Scene: s}
	if _, err := h.visit(ctx, stored, func(t *table) {
		t.announce(announcement)
		copied.Belongings.Closed, copied.Belongings.Denied = t.room.Settings().Closed, t.room.Settings().Denied
		for i, sitter := range s.Sitters {
			if _, known := t.room.NameOf(sitter.Mark); !known && !t.referee.Knows(sitter.Mark) {
				s.Sitters[i].Mark = ""
			}
		}
	}); err != nil {
		return Created{}, err
	}
	return h.Import(ctx, copied)
}
