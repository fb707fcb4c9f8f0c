package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/baize/baize/internal/store"
)

const longestMemberName = 60

// Member is someone with a key of their own for making rooms.
type Member struct {
	Name  string    `json:"name"`
	Added time.Time `json:"added"`
}

// AsMember returns a context whose new rooms are those of the member with a key, or ErrNotFound.
func (h *Host) AsMember(ctx context.Context, key string) (context.Context, error) {
	name, err := h.store.MemberWith(ctx, hashed(key))
	return store.WithMember(ctx, name), h.stored(err)
}

// Members lists them by name.
func (a Admin) Members(ctx context.Context) ([]Member, error) {
	members, err := a.h.store.Members(ctx)
	list := make([]Member, len(members))
	for i, m := range members {
		list[i] = Member{m.Name, time.UnixMilli(m.Added).UTC()}
	}
	return list, a.h.stored(err)
}

func checkMemberName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || utf8.RuneCountInString(name) > longestMemberName ||
		!utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return failure(ErrInvalid, fmt.Sprintf("A member needs a name of 1 to %d characters, on one line and with no space at either end.", longestMemberName))
	}
	return nil
}

// AddMember returns their key, which cannot be had again.
func (a Admin) AddMember(ctx context.Context, name string) (string, error) {
	if err := checkMemberName(name); err != nil {
		return "", err
	}
	key := newToken(unguessable())
	added, err := a.h.store.AddMember(ctx, name, hashed(key))
	if err != nil {
		return "", a.h.stored(err)
	}
	if !added {
		return "", failure(ErrConflict, fmt.Sprintf("%q has a key already. Revoke it first, or choose another name.", name))
	}
	a.h.log.Info().Str("member", name).Msg("member key made")
	return key, nil
}

// Revoke ends a member's key. Their rooms stay theirs.
func (a Admin) Revoke(ctx context.Context, name string) error {
	if err := checkMemberName(name); err != nil {
		return err
	}
	err := a.h.store.DeleteMember(ctx, name)
	if errors.Is(err, store.ErrNotFound) {
		return failure(ErrNotFound, fmt.Sprintf("No member named %q has a key.", name))
	} else if err == nil {
		a.h.log.Info().Str("member", name).Msg("member key revoked")
	}
	return a.h.stored(err)
}
