package host

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

const govern = `{"type": "configure", "name": "Mine"}`

func (p *pipe) isNoOwner() {
	p.Helper()
	if result := p.ask(govern); result.OK || result.Reason != intents.Forbidden {
		p.Fatalf("governing gave %v", result)
	}
}

// knock has a stranger knock at a closed room, and returns the knock's id.
func (w *sim) knock(name string) (id string) {
	w.table.referee.Greet(w.table.applicant(wire.Hello{Name: name, Knock: name}), "")
	w.table.publish()
	for _, k := range room.Knocks.All(w.table.room) {
		id = k.ID
	}
	return id
}

func TestAReplacedOwnerLinkOpensNothing(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	h := openHost(t, Options{DataDir: dir})
	made := must(h.Create(ctx, sceneOf(t, oneBlock)))(t)
	old := made.OwnerToken
	owner, thief := enter(t, h, made.ID, wire.Hello{OwnerToken: old}), enter(t, h, made.ID, wire.Hello{OwnerToken: old})
	fresh := must(h.ReplaceOwnerToken(ctx, made.ID, old, owner.welcome.Token))(t)
	thief.isNoOwner()
	owner.does(govern)

	for range 2 { // before and after a restart
		_, again := h.ReplaceOwnerToken(ctx, made.ID, old, "")
		for _, err := range []error{again, h.Delete(ctx, made.ID, old)} {
			if !errors.Is(err, ErrForbidden) {
				t.Fatalf("the old token gave %v", err)
			}
		}
		dial(t, h, made.ID, wire.Hello{OwnerToken: old}).expectBye(wire.ByeForbidden)
		enter(t, h, made.ID, wire.Hello{OwnerToken: old, Token: thief.welcome.Token}).isNoOwner()
		enter(t, h, made.ID, wire.Hello{OwnerToken: old, Token: owner.welcome.Token}).does(govern)
		enter(t, h, made.ID, wire.Hello{OwnerToken: fresh}).does(govern)
		must(h.Saves(ctx, made.ID, fresh))(t)
		must(0, h.Close(ctx))(t)
		h = openHost(t, Options{DataDir: dir})
	}
}

func TestAnOwnerLinkThatCannotBeReplacedStays(t *testing.T) {
	h := openHost(t, Options{})
	var full atomic.Bool
	h.commit = func(ctx context.Context, lease store.Lease, change store.Change) error {
		if full.Load() {
			return store.ErrDiskFull
		}
		return h.store.Commit(ctx, lease, change)
	}
	made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	full.Store(true)
	for range 2 { // the write that fails, and then a room that knows it cannot write
		if _, err := h.ReplaceOwnerToken(t.Context(), made.ID, made.OwnerToken, ""); !errors.Is(err, ErrUnavailable) {
			t.Fatalf("replacing on a full disk gave %v", err)
		}
	}
	full.Store(false)
	if info := must(h.Info(t.Context(), made.ID, made.OwnerToken))(t); !info.Owner {
		t.Fatal("the old link is lost")
	}
}

func TestAnOwnerFromDatabaseOneLosesTheRoleWithTheLink(t *testing.T) {
	var stored fixture
	must(0, json.Unmarshal(must(os.ReadFile("testdata/version1.json"))(t), &stored))(t)
	dir := t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "baize.db"), must(os.ReadFile("testdata/version1.db"))(t), 0o600))(t)
	h := openHost(t, Options{DataDir: dir})
	p := enter(t, h, stored.Room, wire.Hello{Token: stored.PlayerToken})
	p.does(govern)
	must(h.ReplaceOwnerToken(t.Context(), stored.Room, stored.OwnerToken, ""))(t)
	p.isNoOwner()
}

func TestAClosedRoomIsDescribedOnlyToThoseWhoWouldGetIn(t *testing.T) {
	h := openHost(t, Options{})
	made := must(h.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	owner := enter(t, h, made.ID, wire.Hello{OwnerToken: made.OwnerToken})
	member, removed := enter(t, h, made.ID, wire.Hello{}), enter(t, h, made.ID, wire.Hello{})
	owner.does(`{"type": "kick", "player": "` + removed.welcome.Player + `"}`)
	for token, told := range map[string]bool{"": false, "guess": false, removed.welcome.Token: false, member.welcome.Token: true, made.OwnerToken: true} {
		if info := must(h.Info(t.Context(), made.ID, token))(t); (info != nil) != told {
			t.Errorf("the token %q is told %v", token, info)
		}
	}
}
