package host

import (
	"context"
	"encoding/json"
	"strconv"
	"time"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
)

// Admin is what whoever runs the server may do. The caller has checked their key. It names rooms by
// their stored ids, which let nobody in.
type Admin struct{ h *Host }

// Admin returns the host as its admin may use it.
func (h *Host) Admin() Admin { return Admin{h} }

// Listed is all that an admin is told of a room: of its table, only the name.
type Listed struct {
	ID    string    `json:"id"`
	Name  string    `json:"name"`
	Bytes int64     `json:"bytes"`
	Used  time.Time `json:"used"`
	// Open says that it is loaded, and Kept that it does not expire.
	Open bool `json:"open"`
	Kept bool `json:"kept"`
	// Member is the one whose key made it.
	Member string `json:"member,omitempty"`
}

// Inventory is what a server keeps.
type Inventory struct {
	// Rooms has the last used first.
	Rooms    []Listed `json:"rooms"`
	Bytes    int64    `json:"bytes"`
	MaxBytes int64    `json:"maxBytes"`
	// ExpirySeconds is 0 where no room expires.
	ExpirySeconds float64 `json:"expirySeconds"`
}

// Rooms loads no room, and so puts off no expiry.
func (a Admin) Rooms(ctx context.Context) (Inventory, error) {
	all, ref := Inventory{Rooms: []Listed{}, MaxBytes: a.h.limits.StoredBytes, ExpirySeconds: a.h.expiry.Seconds()}, room.SettingsRef()
	err := a.h.store.List(ctx, ref.Kind, strconv.FormatUint(uint64(ref.Key), 10), func(r store.Listing, data []byte) {
		var settings struct{ Name string }
		_ = json.Unmarshal(data, &settings) // a damaged room is listed too, so that it can be deleted
		all.Rooms = append(all.Rooms, Listed{r.ID, settings.Name, r.Bytes, r.Used, r.Leased || a.h.loaded(r.ID) != nil, r.Kept, r.Member})
	})
	if err == nil {
		all.Bytes, err = a.h.store.StoredBytes(ctx)
	}
	return all, a.h.stored(err)
}

// Delete is Host.Delete with no owner token.
func (a Admin) Delete(ctx context.Context, stored string) error {
	return a.h.delete(ctx, stored, "admin")
}

// Keep says whether a room is spared by the expiry. Its owner can still delete it.
func (a Admin) Keep(ctx context.Context, stored string, keep bool) error {
	return a.h.stored(a.h.store.Keep(ctx, stored, keep))
}

// NewOwnerLink ends a room's owner link and all its owners' roles, and says so in its log. The new link
// has the id that is given, which must be the room's, or without one a new alias.
func (a Admin) NewOwnerLink(ctx context.Context, stored, id string) (made Created, err error) {
	if made.ID = id; id == "" {
		made.ID, err = a.h.addAlias(ctx, stored)
	} else if found, failed := a.h.Find(ctx, id); failed != nil {
		err = failed
	} else if found != stored {
		err = failure(ErrInvalid, "That link is not this room's.")
	}
	if err != nil {
		return Created{}, err
	}
	made.OwnerToken, err = a.h.replaceOwnerToken(ctx, stored, "admin", func(t *table) error {
		return refused(t.referee.ReplaceOwners(hashed(""), words.AdminReplacedOwnerLink))
	})
	return made, err
}
