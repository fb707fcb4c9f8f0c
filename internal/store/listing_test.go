package store

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

func TestAKeptRoomDoesNotExpire(t *testing.T) {
	for name, open := range map[string]func(*testing.T, Options) *Store{"SQLite": open, "PostgreSQL": openShared} {
		t.Run(name, func(t *testing.T) {
			s, ctx, later := open(t, Options{}), t.Context(), time.Now().Add(time.Hour)
			create(t, s, "kept", "a=1")
			create(t, s, "other", "a=1")
			is(t, s.Keep(ctx, "kept", true), nil)
			if ids, err := s.Unused(ctx, later); err != nil || !slices.Equal(ids, []string{"other"}) {
				t.Errorf("the unused are %v, %v", ids, err)
			}
			is(t, s.DeleteUnused(ctx, "kept", later), ErrNotFound)
			is(t, s.Keep(ctx, "kept", false), nil)
			is(t, s.DeleteUnused(ctx, "kept", later), nil)
		})
	}
}

func TestAliasesAreLimitedAndGoWithTheirRoom(t *testing.T) {
	s, ctx := open(t, Options{}), t.Context()
	create(t, s, "r", "a=1")
	for n := range maxAliases {
		is(t, s.AddAlias(ctx, "r", fmt.Sprint(n)), nil)
	}
	says(t, s.AddAlias(ctx, "r", "more"), "limit of 100")
	is(t, s.DeleteRoom(ctx, Lease{Room: "r"}), nil)
	is(t, second(s.Aliased(ctx, "0")), ErrNotFound)
}
