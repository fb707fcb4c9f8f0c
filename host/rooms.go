package host

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/net/quota"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	longestSaveName = 80
	mostSaves       = 100
)

// FromAddress charges the rooms and assets that are stored with the context to a client's address.
func FromAddress(ctx context.Context, address netip.Addr) context.Context {
	if !address.IsValid() {
		return ctx
	}
	return store.WithUploader(ctx, hashed(quota.ClientOf(address).String()))
}

// Created is a new room. Its id and its owner token are secrets, and cannot be had again.
type Created struct {
	ID, OwnerToken string
	// Warnings name each repair that loading made.
	Warnings []string
}

// create stores a room. An unfinished one goes again unless the store is told that it is finished.
func (h *Host) create(ctx context.Context, s *scene.Scene, b importers.Belongings, unfinished bool) (Created, error) {
	if h.monitor.overloaded(time.Now()) && !h.clusterHasCapacity(ctx) {
		return Created{}, failWith(ErrUnavailable, words.Overloaded)
	}
	r, warnings, err := h.build(s)
	if err != nil {
		return Created{}, err
	}
	random := unguessable()
	warnings = slices.Concat(warnings, room.LaterRepairs(s), h.restoreBelongings(r, b))
	book := newCommits()
	r.Drain(book.note)
	records, err := book.take(r, nil)
	if err != nil {
		return Created{}, failure(ErrInvalid, words.Capital(err.Error())+".")
	}
	created := Created{ID: newToken(random), OwnerToken: newToken(random), Warnings: append([]string{}, warnings...)}
	stored := store.Room{ID: hashed(created.ID), OwnerHash: []byte(hashed(created.OwnerToken))}
	stored.Unfinished = unfinished
	if unfinished && h.member != nil {
		stored.Node = h.member.registration.Load().id
	}
	if err := h.store.CreateRoom(ctx, stored, append(records, cellKeyRecord(newCellKey()))); err != nil {
		return Created{}, h.stored(err)
	}
	h.log.Info().Str("room", logName(stored.ID)).Int("entities", len(s.Entities)).Msg("room created")
	return created, nil
}

// authorize returns the room's stored id if the token is its owner's.
func (h *Host) authorize(ctx context.Context, id, ownerToken string) (string, error) {
	found, err := h.Find(ctx, id)
	if err != nil {
		return "", err
	}
	stored, err := h.store.Room(ctx, found)
	if err != nil {
		return "", h.stored(err)
	}
	if !matches(stored.OwnerHash, ownerToken) {
		return "", errNeedsOwnerLink
	}
	return stored.ID, nil
}

// Save returns the room as a scene. That shows every secret, so the room's log announces it.
func (h *Host) Save(ctx context.Context, id, ownerToken string) (*scene.Scene, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return nil, err
	}
	return h.snapshot(ctx, stored, words.DownloadedTable)
}

func (h *Host) snapshot(ctx context.Context, stored string, announcement words.Sentence) (*scene.Scene, error) {
	answer := make(chan *scene.Scene, 1)
	if _, err := h.visit(ctx, stored, func(t *table) {
		t.announce(announcement)
		answer <- t.save()
	}); err != nil {
		return nil, err
	}
	return <-answer, nil
}

// Delete removes a room with its saves, and sends its peers away.
func (h *Host) Delete(ctx context.Context, id, ownerToken string) error {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return err
	}
	return h.delete(ctx, stored, "owner")
}

func (h *Host) delete(ctx context.Context, stored, by string) error {
	if err := h.store.DeleteRoom(ctx, h.leaseOn(stored)); err != nil {
		return h.stored(err)
	}
	if r := h.loaded(stored); r != nil {
		r.call(context.WithoutCancel(ctx), func(*table) { r.deleted() })
	}
	h.log.Info().Str("room", logName(stored)).Str("by", by).Msg("room deleted")
	return nil
}

// Saved is a named copy of a room.
type Saved struct {
	Name string    `json:"name"`
	Time time.Time `json:"time"`
	// Automatic is why the host made it: "reset", "change" or "setup". An owner's own has none.
	Automatic string `json:"automatic,omitempty"`
}

// Saves lists a room's named saves, newest first.
func (h *Host) Saves(ctx context.Context, id, ownerToken string) ([]Saved, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return nil, err
	}
	saves, err := h.store.Saves(ctx, stored)
	list := make([]Saved, len(saves))
	for i, save := range saves {
		list[i] = Saved{save.Name, save.Time, save.Cause}
	}
	return list, h.stored(err)
}

func checkSaveName(name string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > longestSaveName || !utf8.ValidString(name) || strings.ContainsRune(name, 0) {
		return failWith(ErrInvalid, words.BadSaveName(longestSaveName))
	}
	return nil
}

// SaveAs keeps a copy of the room under a name, in place of any with that name.
func (h *Host) SaveAs(ctx context.Context, id, ownerToken, name string) error {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return err
	}
	saves, err := h.Saves(ctx, id, ownerToken)
	if err != nil {
		return err
	}
	if err := checkSaveName(name); err != nil {
		return err
	}
	others := 0
	for _, save := range saves {
		if save.Name != name && save.Automatic == "" {
			others++
		}
	}
	if others >= mostSaves {
		return failWith(ErrLimit, words.TooManySaves(mostSaves))
	}
	s, err := h.snapshot(ctx, stored, words.SavedTable)
	if err != nil {
		return err
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return h.stored(h.store.PutSave(ctx, h.leaseOn(stored), name, data))
}

// Saved returns a named save, or with "" the set-up, and announces that as Save does.
func (h *Host) Saved(ctx context.Context, id, ownerToken, name string) (*scene.Scene, error) {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return nil, err
	}
	s, err := h.openSave(ctx, stored, name)
	if err != nil {
		return nil, err
	}
	if _, err := h.visit(ctx, stored, func(t *table) { t.announce(words.OpenedSave) }); err != nil {
		return nil, err
	}
	return s, nil
}

// DeleteSave removes a named save.
func (h *Host) DeleteSave(ctx context.Context, id, ownerToken, name string) error {
	stored, err := h.authorize(ctx, id, ownerToken)
	if err != nil {
		return err
	}
	return h.storedSave(h.store.DeleteSave(ctx, h.leaseOn(stored), name), name)
}

func (h *Host) storedSave(err error, name string) error {
	if errors.Is(err, store.ErrNotFound) {
		return failWith(ErrNotFound, words.NoSuchSave(name))
	}
	return h.stored(err)
}
