package host

import (
	"context"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// The causes of an automatic save. Each has its own allowance, so an evening of resets costs no earlier game.
const (
	beforeReset  = "reset"
	beforeChange = "change"
	// earlierSetup is a game that the room had as its own, as it starts.
	earlierSetup = "setup"
)

var saveCauses = []string{beforeReset, beforeChange, earlierSetup}

// Changed is the outcome of a change of table.
type Changed struct {
	// Kept is the name of the save that holds the table that was there.
	Kept     string   `json:"kept"`
	Warnings []string `json:"warnings"`
}

// Authorize reports why a token is not a room's owner's, so that nobody uploads a table in vain.
func (h *Host) Authorize(ctx context.Context, id, ownerToken string) error {
	_, err := h.authorize(ctx, id, ownerToken)
	return err
}

// ChangeToSave is ChangeTable for one of the room's named saves.
func (h *Host) ChangeToSave(ctx context.Context, id, ownerToken, name string) (Changed, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return Changed{}, err
	}
	s, err := h.openSave(ctx, stored, name)
	if err != nil {
		return Changed{}, err
	}
	return h.ChangeTable(ctx, id, ownerToken, &importers.Result{Scene: s})
}

// ChangeTable puts another table in a room (rule N1). The change is stored when it returns, in one commit
// with a save of the table that was there.
func (h *Host) ChangeTable(ctx context.Context, id, ownerToken string, imported *importers.Result) (Changed, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return Changed{}, err
	}
	setup, warnings, err := h.prepareTable(ctx, stored, imported)
	if err != nil {
		return Changed{}, err
	}
	var kept *store.Automatic
	written := make(chan error, 1)
	if _, err := h.visit(ctx, stored, func(t *table) {
		if !matches(t.ownerHash, ownerToken) {
			written <- errNeedsOwnerLink
			return
		}
		var result intents.Result
		if result, kept = t.change(imported.Scene, setup); !result.OK {
			written <- refused(result.Refusal)
			return
		}
		warnings = append(warnings, result.Warnings...)
		t.queue(parcel{written: written})
	}); err != nil {
		return Changed{}, err
	}
	if err := <-written; err != nil {
		return Changed{}, err
	}
	return Changed{kept.Name, append([]string{}, warnings...)}, nil
}

// prepareTable stores the art of a table that can be opened. It returns the set-up, if an archive has one.
func (h *Host) prepareTable(ctx context.Context, stored string, imported *importers.Result) (setup *scene.Scene, warnings []string, err error) {
	art := imported.Scene.Assets()
	if len(art) > 0 {
		if _, _, err := h.build(imported.Scene); err != nil {
			return nil, nil, err
		}
	}
	if imported.Belongings.Any() {
		warnings = append(warnings, keepsBelongings)
	}
	if text := imported.Belongings.Setup; text != nil {
		if setup, err = h.readSetup(text); err == nil {
			art = slices.Compact(slices.Sorted(slices.Values(append(art, setup.Assets()...))))
		} else {
			setup, warnings = nil, append(warnings, unusableSetup+err.Error())
		}
	}
	lacking, err := h.keepAssets(ctx, stored, imported, art)
	return setup, slices.Concat(warnings, room.LaterRepairs(imported.Scene), lacking), err
}

// build makes a room of a scene that is within the limits.
func (h *Host) build(s *scene.Scene) (*room.Room, []string, error) {
	if no := h.limits.PerRoom.CheckScene(s); no != nil {
		return nil, nil, refused(no)
	}
	r, warnings, err := room.New(s, unguessable(), intents.Kinds(h.features)...)
	if err != nil {
		return nil, nil, failure(ErrInvalid, words.Capital(err.Error())+".")
	}
	return r, warnings, nil
}

// change returns the save of the table that was there, which gets its name when it is committed.
func (t *table) change(s, setup *scene.Scene) (intents.Result, *store.Automatic) {
	before, played := t.room.Setup(), t.referee.Played()
	result := t.referee.ChangeTable(s, setup)
	if !result.OK {
		return result, nil
	}
	// A game that was brought or built here would otherwise be left only as far as it was played.
	if played && !catalog.IsBuiltIn(before) {
		t.commits.keep(&store.Automatic{Title: saveTitle(before, "as it starts"), Cause: earlierSetup, Data: wire.Encode(before), Once: true})
	}
	t.publish()
	for _, save := range slices.Backward(t.commits.saves) {
		if save.Cause == beforeChange {
			return result, save
		}
	}
	panic("a table was replaced, and not kept")
}

func (l *commits) keepTable(set room.TableSet) {
	save := &store.Automatic{Title: saveTitle(set.SetupBefore, "as it was left"), Cause: beforeChange, Data: wire.Encode(set.Before)}
	if set.Reset {
		save.Title, save.Cause = saveTitle(set.SetupBefore, "before a reset"), beforeReset
	}
	l.keep(save)
}

// keep adds a save to the next commit. Of the resets that come while the disk is busy, the first few are
// kept: the others can have undone next to nothing.
func (l *commits) keep(save *store.Automatic) {
	if save.Cause != beforeReset || len(l.saves) < store.MostAutomatic {
		l.saves = append(l.saves, save)
	}
	l.needed = l.started + 1
}

// saveTitle leaves space for the number that tells two saves of one title apart.
func saveTitle(setup *scene.Scene, when string) string {
	name := []rune(strings.ReplaceAll(intents.GameName(setup), "\x00", ""))
	return string(name[:min(len(name), longestSaveName-len(when)-len(", (1000)"))]) + ", " + when
}
