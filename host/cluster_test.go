package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

func twoNodes(t *testing.T) (a, b *Host) {
	database := pgtest.Database(t)
	return openHost(t, Options{Database: database, NodeAddress: "a"}), openHost(t, Options{Database: database, NodeAddress: "b"})
}

func TestARoomHasOneNodeAndTheNextGoesToAnother(t *testing.T) {
	a, b := twoNodes(t)
	ctx := t.Context()
	first, second := must(a.Create(ctx, sceneOf(t, oneBlock)))(t), must(a.Create(ctx, sceneOf(t, oneBlock)))(t)
	enter(t, a, first.ID, wire.Hello{})
	if here, there := must(a.Locate(ctx, hashed(first.ID)))(t), must(b.Locate(ctx, hashed(first.ID)))(t); here != (Node{}) || there.Address != "a" {
		t.Errorf("its node finds the room at %v, and the other at %v", here, there)
	}
	for _, err := range []error{b.Adopt(ctx, hashed(first.ID), b.member.key), b.Delete(ctx, first.ID, first.OwnerToken)} {
		if !errors.Is(err, ErrMoving) {
			t.Errorf("the other node got %v", err)
		}
	}
	if next := must(a.Locate(ctx, hashed(second.ID)))(t); next.Address != "b" {
		t.Errorf("the next room goes to %v", next)
	}
}

func TestAnOverloadedNodeLeavesNewRoomsToAnother(t *testing.T) {
	a, b := twoNodes(t)
	ctx := t.Context()
	overload := func(h *Host) {
		h.monitor.mu.Lock()
		h.monitor.until = time.Now().Add(time.Hour)
		h.monitor.mu.Unlock()
		h.member.stop()
		<-h.member.done
		must(0, h.member.renew(ctx, h.member.registration.Load()))(t)
	}
	overload(a)
	if n := must(a.Locate(ctx, hashed(must(a.Create(ctx, sceneOf(t, oneBlock)))(t).ID)))(t); n.Address != "b" {
		t.Errorf("the room goes to %v", n)
	}
	overload(b)
	if _, err := a.Create(ctx, sceneOf(t, oneBlock)); err == nil || err.Error() != words.Overloaded.Text {
		t.Errorf("with every node overloaded, creating gave %v", err)
	}
}

func TestANodeThatStopsHandsOverSeatsHandsAndMotion(t *testing.T) {
	a, b := twoNodes(t)
	start := sceneOf(t, `{"entities": [{"id": "falling", "prefab": "block", "position": [0, 500, 0]}]}`)
	start.Entities = append(start.Entities, roomtest.Deck("deck", "AS", "2S", "3S"))
	made := must(a.Create(t.Context(), start))(t)
	p := enter(t, a, made.ID, wire.Hello{Seat: "red"})
	p.does(`{"type": "draw", "id": "deck"}`)
	look := func(h *Host) (fall float64, hand string) {
		var stored struct{ Velocity scene.Vec3 }
		must(h.visit(t.Context(), hashed(made.ID), func(table *table) {
			if table.worldBuilt.IsZero() {
				table.buildWorld()
			}
			data, _ := table.room.Encode(table.room.Entity("falling").Ref())
			_ = json.Unmarshal(data, &stored)
		}))(t)
		for _, e := range must(h.Save(t.Context(), made.ID, made.OwnerToken))(t).Entities {
			if e.Hand == "red" {
				hand += e.Face
			}
		}
		return -stored.Velocity[1], hand
	}
	before, hand := look(a)
	for ; before < 5; before, _ = look(a) {
		<-time.After(tickLength)
	}
	must(0, a.Close(t.Context()))(t)
	p.expectBye(wire.ByeUnavailable)

	if after, kept := look(b); after < before || kept != hand || hand == "" {
		t.Errorf("the block fell at %v and then at %v; the hand was %q and then %q", before, after, hand, kept)
	}
	if back := enter(t, b, made.ID, wire.Hello{Token: p.welcome.Token}); back.welcome.Player != p.welcome.Player {
		t.Errorf("the player came back as %s", back.welcome.Player)
	}
}

func TestAnIntentWhoseCommitIsInDoubtAppliesOnce(t *testing.T) {
	const spawn = `{"type": "spawn", "prefab": "block", "position": [3, 1, 0]}`
	a, b := twoNodes(t)
	var cut, lands atomic.Bool
	a.commit = func(ctx context.Context, lease store.Lease, change store.Change) (err error) {
		if !cut.Load() || lands.Load() {
			err = a.store.Commit(ctx, lease, change)
		}
		if cut.Load() {
			return store.ErrUnreachable
		}
		return err
	}
	for _, landed := range []bool{true, false} {
		t.Run(fmt.Sprint("it was made: ", landed), func(t *testing.T) {
			cut.Store(false)
			made := must(a.Create(t.Context(), sceneOf(t, oneBlock)))(t)
			p := enter(t, a, made.ID, wire.Hello{})
			lands.Store(landed)
			cut.Store(true)
			p.up <- link.Message{Data: roomtest.JSON(wire.Request{Type: wire.TypeIntent, Seq: 1, Intent: []byte(spawn)})}
			<-p.closed
			for a.loadedDone(made.ID); len(p.down) > 0; {
				if message := string(<-p.down); strings.HasPrefix(message, `{"type":"result"`) {
					t.Errorf("the node answered what it could not know: %s", message)
				}
			}
			back := enter(t, b, made.ID, wire.Hello{Token: p.welcome.Token})
			back.seq = 0
			back.does(spawn)
			if saved := must(b.Save(t.Context(), made.ID, made.OwnerToken))(t); len(saved.Entities) != 2 {
				t.Errorf("the room has %d pieces", len(saved.Entities))
			}
		})
	}
}

func TestANodeThatHasExpiredSendsItsPeersAwayAndJoinsAgain(t *testing.T) {
	a, b := twoNodes(t)
	made := must(a.Create(t.Context(), sceneOf(t, oneBlock)))(t)
	p, old := enter(t, a, made.ID, wire.Hello{}), a.member.registration.Load()
	must(0, b.store.Deregister(t.Context(), old.id))(t)
	enter(t, b, made.ID, wire.Hello{Token: p.welcome.Token}).does(`{"type": "delete", "id": "a"}`)
	p.expectBye(wire.ByeUnavailable)
	for a.member.registration.Load() == old {
		<-time.After(tickLength)
	}
	enter(t, a, must(a.Create(t.Context(), sceneOf(t, oneBlock)))(t).ID, wire.Hello{}).does(`{"type": "delete", "id": "a"}`)
}
