package host

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/pgtest"
)

func await(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); <-time.After(tickLength) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

// unwritableRoom opens a host whose one room has a falling block, and has failed to store that.
func unwritableRoom(t *testing.T, cause error) (h *Host, made Created, failing *atomic.Bool) {
	h, failing = openHost(t, Options{}), new(atomic.Bool)
	h.commit = func(ctx context.Context, lease store.Lease, change store.Change) error {
		if failing.Load() {
			return cause
		}
		return h.store.Commit(ctx, lease, change)
	}
	made = must(h.Create(t.Context(), sceneOf(t, `{"entities": [{"id": "a", "prefab": "block", "position": [0, 500, 0]}]}`)))(t)
	p := enter(t, h, made.ID, wire.Hello{})
	must(0, h.Health(t.Context()))(t)
	failing.Store(true)
	p.Close()
	await(t, "a commit to fail", func() bool {
		rooms, _ := h.unwritten.summary()
		return rooms == 1
	})
	return h, made, failing
}

func TestAHostThatCannotWriteARoom(t *testing.T) {
	for name, c := range map[string]struct {
		cause  error
		health string
	}{
		"on a full disk is not healthy":         {store.ErrDiskFull, "disk is full"},
		"on a broken disk is not healthy":       {errors.New("I/O error"), "cannot reach its storage"},
		"at its cap on stored bytes is healthy": {store.ErrFull, ""},
	} {
		t.Run(name+", and fails to close", func(t *testing.T) {
			t.Parallel()
			h, _, _ := unwritableRoom(t, c.cause)
			if err := h.Health(t.Context()); (err == nil) != (c.health == "") || err != nil && !strings.Contains(err.Error(), c.health) {
				t.Errorf("its health is %v", err)
			}
			if err := h.Close(t.Context()); !errors.Is(err, c.cause) || !strings.Contains(err.Error(), "could not be stored") {
				t.Errorf("closing gave %v", err)
			}
		})
	}
}

func TestAnEmptyRoomStaysLoadedUntilItIsWritten(t *testing.T) {
	h, made, failing := unwritableRoom(t, store.ErrDiskFull)
	r := h.loaded(hashed(made.ID))
	r.call(t.Context(), func(table *table) { r.lastUsed = table.now.Add(-unloadDelay) })
	if !r.call(t.Context(), func(*table) {}) {
		t.Fatal("the room was unloaded with changes that the store lacks")
	}
	failing.Store(false)
	await(t, "health", func() bool { return h.Health(t.Context()) == nil })
	must(0, h.Close(t.Context()))(t)
}

func TestANodeIsNotHealthyWithoutItsDatabase(t *testing.T) {
	h := openHost(t, Options{Database: pgtest.Database(t), NodeAddress: "a"})
	h.member.stop()
	<-h.member.done
	must(0, h.Health(t.Context()))(t)
	h.member.registration.Load().expiry.Reset(0)
	await(t, "the node to expire", func() bool { return errors.Is(h.Health(t.Context()), ErrUnavailable) })
	must(0, h.member.begin(t.Context()))(t)
	must(0, h.Health(t.Context()))(t)
}
