package host

import (
	"context"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

// visitAsOwner is visit for the token of the owner link, or that of a player who is an owner.
func (h *Host) visitAsOwner(ctx context.Context, id, token string, work func(*table)) error {
	admitted := false
	if _, err := h.visitByLink(ctx, id, func(t *table) {
		p := t.room.PlayerWith(hashed(token))
		if admitted = matches(t.ownerHash, token) || (p != nil && p.Role == scene.RoleOwner); admitted {
			work(t)
		}
	}); err != nil || admitted {
		return err
	}
	return errNeedsOwnerLink
}

// LackingArt returns the art that a room's imports name and it does not have. Its URLs can tell what is
// in a deck, so they are for owners, and show has the log announce that one is given them.
func (h *Host) LackingArt(ctx context.Context, id, token string, show bool) (tts.Lacking, error) {
	var now, setup *scene.Scene
	if err := h.visitAsOwner(ctx, id, token, func(t *table) { now, setup = t.room.Save(), t.room.Setup() }); err != nil {
		return tts.Lacking{}, err
	}
	lacking := tts.LackingIn(now, setup)
	if !show || len(lacking.URLs()) == 0 {
		return lacking, nil
	}
	return lacking, h.visitAsOwner(ctx, id, token, func(t *table) { t.announce(words.ListedLackingArt) })
}

// SupplyArt gives a room what tts.Lacking.Find has found. The change is stored when it returns.
func (h *Host) SupplyArt(ctx context.Context, id, token string, found *importers.Result) error {
	if len(found.Scene.Links) == 0 {
		return nil
	}
	stored, err := h.Find(ctx, id)
	if err != nil {
		return err
	}
	if _, err := h.keepAssets(ctx, stored, found, found.Scene.Assets()); err != nil {
		return err
	}
	var result intents.Result
	written := make(chan error, 1)
	if err := h.visitAsOwner(ctx, id, token, func(t *table) {
		result = t.referee.SupplyArt(found.Scene)
		t.publish()
		t.queue(parcel{written: written})
	}); err != nil {
		return err
	}
	if err := <-written; err != nil {
		return err
	}
	return refused(result.Refusal)
}

// KeepPicture stores an image for a room, where an owner is about to put it on a piece.
func (h *Host) KeepPicture(ctx context.Context, id string, read *importers.Result, name string) error {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return err
	}
	_, err = h.keepAssets(ctx, stored, read, []string{name})
	return err
}

// MayBringArt reports why a token is not that of one of a room's owners.
func (h *Host) MayBringArt(ctx context.Context, id, token string) error {
	return h.visitAsOwner(ctx, id, token, func(*table) {})
}
