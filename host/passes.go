package host

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
)

// Pass moves a player to another device. Its code is a secret, and works once.
type Pass struct {
	Code  string    `json:"code"`
	Until time.Time `json:"until"`
}

// Traveller is what a pass brings to the other device.
type Traveller struct {
	Name       string `json:"name"`
	Token      string `json:"token"`
	OwnerToken string `json:"ownerToken,omitempty"`
}

// IssuePass returns a pass for the player with a token, once it is stored. It carries the owner token
// too, if that is the right one.
func (h *Host) IssuePass(ctx context.Context, id, playerToken, ownerToken string) (Pass, error) {
	pass := Pass{Code: newToken(unguessable())}
	err := h.visitAndStore(ctx, id, func(t *table) *intents.Refusal {
		who := Traveller{Token: playerToken}
		if matches(t.ownerHash, ownerToken) {
			who.OwnerToken = ownerToken
		}
		sealed := sealFor(pass.Code).Seal(nil, nil, wire.Encode(who), nil)
		until, no := t.referee.IssuePass(room.Pass{TokenHash: hashed(playerToken), CodeHash: hashed(pass.Code), Sealed: sealed})
		pass.Until, t.expiry = time.UnixMilli(until).UTC(), t.now
		return no
	})
	return pass, err
}

// UsePass returns who a pass is for, and ends it.
func (h *Host) UsePass(ctx context.Context, id, code string) (who Traveller, err error) {
	var pass room.Pass
	var name string
	if err := h.visitAndStore(ctx, id, func(t *table) (no *intents.Refusal) {
		pass, name, no = t.referee.UsePass(hashed(code))
		return no
	}); err != nil {
		return who, err
	}
	text, err := sealFor(code).Open(nil, nil, pass.Sealed, nil)
	if err == nil {
		err = json.Unmarshal(text, &who)
	}
	who.Name = name
	return who, err
}

// sealFor keeps tokens out of the store, which has only another hash of the code.
func sealFor(code string) cipher.AEAD {
	key := sha256.Sum256([]byte("seal " + code))
	block, _ := aes.NewCipher(key[:]) // these fail only for a key or a block of the wrong size
	seal, _ := cipher.NewGCMWithRandomNonce(block)
	return seal
}
