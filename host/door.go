package host

import (
	"context"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

var errNeedsOwnerLink = failWith(ErrForbidden, words.NeedsOwnerLink)

// Info is what someone may know of a room before joining it.
type Info struct {
	Settings scene.Settings `json:"settings"`
	Players  []scene.Player `json:"players"`
	// Owner says that their token is the owner's, and Player is the id of the member whose it is.
	Owner  bool   `json:"owner,omitempty"`
	Player string `json:"player,omitempty"`
	intents.Standing
}

// Info returns a room's name, seats and players. It returns nil for a closed room, unless the token is
// its owner's or a player's that would get in.
func (h *Host) Info(ctx context.Context, id, token string) (*Info, error) {
	var info *Info
	_, err := h.visitByLink(ctx, id, func(t *table) {
		viewer, owner := t.room.Viewer(""), matches(t.ownerHash, token)
		if owner || !t.room.Settings().Closed || t.referee.Knows(hashed(token)) {
			info = &Info{viewer.Settings(), viewer.Players(), owner, t.playerWith(token), t.referee.Standing(hashed(token), owner)}
		}
	})
	if err != nil {
		return nil, err
	}
	return info, nil
}

// Greet reports why a hello will not get through a room's door, and passes on its knock if it has one.
// Join checks again.
func (h *Host) Greet(ctx context.Context, id string, hello wire.Hello, address string) error {
	var no *intents.Refusal
	if _, err := h.visitByLink(ctx, id, func(t *table) {
		// The store does not have the id, so it cannot be searched for an address.
		no = t.referee.Greet(t.applicant(hello), hashed(id+address))
		if hello.Knock != "" {
			t.expire()
		}
	}); err != nil {
		return err
	}
	return refused(no)
}

// applicant checks the owner token on the room's goroutine, so that no join slips past its replacement.
func (t *table) applicant(hello wire.Hello) intents.Applicant {
	hashOf := func(secret string) string {
		if secret == "" {
			return ""
		}
		return hashed(secret)
	}
	owner := matches(t.ownerHash, hello.OwnerToken)
	return intents.Applicant{
		Name: hello.Name, Seat: hello.Seat, Spectate: hello.Spectate, Device: hello.Device, TakeOver: hello.TakeOver,
		Owner: owner, WrongLink: !owner && hello.OwnerToken != "",
		TokenHash: hashOf(hello.Token), Returning: hello.Token != "", PreviousHash: hashOf(hello.Previous), KnockHash: hashOf(hello.Knock),
	}
}

// ReplaceOwnerToken returns a new owner token, once it is stored. The player with playerToken, which
// may be empty, is then the only owner at the table.
func (h *Host) ReplaceOwnerToken(ctx context.Context, id, ownerToken, playerToken string) (string, error) {
	stored, err := h.Find(ctx, id)
	if err != nil {
		return "", err
	}
	return h.replaceOwnerToken(ctx, stored, "owner", func(t *table) error {
		if !matches(t.ownerHash, ownerToken) {
			return errNeedsOwnerLink
		}
		return refused(t.referee.ReplaceOwners(hashed(playerToken), words.ReplacedOwnerLink))
	})
}

func (h *Host) replaceOwnerToken(ctx context.Context, stored, by string, replaceOwners func(*table) error) (string, error) {
	var fresh string
	written := make(chan error, 1)
	if _, err := h.visit(ctx, stored, func(t *table) {
		if err := replaceOwners(t); err != nil {
			written <- err
			return
		}
		// One commit has the hash and the roles, so a crash leaves both or neither.
		fresh = newToken(t.random)
		t.ownerHash = []byte(hashed(fresh))
		t.commits.ownerHash, t.commits.needed = t.ownerHash, t.commits.started+1
		t.publish()
		t.queue(parcel{written: written})
	}); err != nil {
		return "", err
	}
	if err := <-written; err != nil {
		return "", err
	}
	h.log.Info().Str("room", logName(stored)).Str("by", by).Msg("owner link replaced")
	return fresh, nil
}
