package host

import (
	"context"
	"crypto/subtle"
	"errors"
	"time"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
)

// A node's load is counted in peers.
const (
	roomLoad = 4
	// These put a node after every node that wants rooms.
	overloadedLoad, leavingLoad = 1 << 32, 1 << 33
	// liveMargin passes over a node that has missed two renewals, and so is likely dead.
	liveMargin = leaseTime - 5*renewInterval/2
)

// Node is another host on the same database. It takes requests at Address from those who show Key.
type Node struct{ Address, Key string }

// Locate returns the node that has a room or, if none has, the one that should take it. The zero
// Node means this host, which then has the room. ErrMoving means that asking again soon will help.
func (h *Host) Locate(ctx context.Context, stored string) (Node, error) {
	if h.member == nil {
		return Node{}, nil
	}
	if self := h.member.registration.Load().id; h.loaded(stored) == nil {
		n, err := h.store.Holder(ctx, stored)
		if err == nil && n.ID == "" {
			n, err = h.store.LeastLoaded(ctx, self, roomLoad, liveMargin)
		}
		if err != nil {
			return Node{}, h.stored(err)
		}
		if n.ID != "" && n.ID != self {
			return Node{Address: n.Address, Key: n.Key}, nil
		}
	}
	return Node{}, h.hold(ctx, stored)
}

// ReportMissing says that a node was not at its address. If its session with the database has ended
// too, it is taken for dead, and its rooms are free at once. Neither sign is enough alone, and a node
// that is merely slow gives neither, since its kernel keeps the session and accepts connections.
func (h *Host) ReportMissing(ctx context.Context, n Node) {
	if evicted, err := h.store.Evict(ctx, n.Key); evicted {
		h.log.Warn().Str("address", n.Address).Msg("a node has died, and its rooms are free for the others")
	} else if err != nil {
		h.log.Debug().Err(err).Str("address", n.Address).Msg("could not tell whether a node has died")
	}
}

// Adopt loads a room that another node has sent here with this host's key. It is ErrForbidden for
// any other key, and ErrMoving if the sender should locate the room again.
func (h *Host) Adopt(ctx context.Context, stored, key string) error {
	if h.member == nil || subtle.ConstantTimeCompare([]byte(key), []byte(h.member.key)) != 1 {
		return failure(ErrForbidden, "This address is for the nodes of a cluster.")
	}
	return h.hold(ctx, stored)
}

func (h *Host) hold(ctx context.Context, stored string) error {
	_, err := h.visit(ctx, stored, func(*table) {})
	if err != nil && h.stopping.Err() != nil {
		return failWith(ErrMoving, words.RoomMoving)
	}
	return err
}

func (h *Host) load() int64 {
	if h.stopping.Err() != nil {
		return leavingLoad
	}
	if h.monitor.overloaded(time.Now()) {
		return overloadedLoad + h.peers.Load()
	}
	return h.peers.Load()
}

// clusterHasCapacity reports whether some node has capacity for a new room.
func (h *Host) clusterHasCapacity(ctx context.Context) bool {
	if h.member == nil {
		return false
	}
	n, err := h.store.LeastLoaded(ctx, "", roomLoad, liveMargin)
	return err == nil && n.ID != "" && n.Load < overloadedLoad
}

// leaseOn returns what a write from outside a room's goroutine carries.
func (h *Host) leaseOn(stored string) store.Lease {
	if r := h.loaded(stored); r != nil {
		return r.lease()
	}
	return store.Lease{Room: stored}
}

func (r *runner) lease() store.Lease { return store.Lease{Room: r.id, Number: r.leaseNumber.Load()} }

// take gives each load of a room a new lease number, so that no write from before can land after it.
func (r *runner) take(ctx context.Context) error {
	if r.host.member == nil {
		return nil
	}
	t := r.host.member.registration.Load()
	if t.life.Err() != nil {
		return failure(ErrMoving, noStorage)
	}
	lease, err := r.host.store.Take(ctx, r.id, t.id)
	if err == nil {
		r.leaseNumber.Store(lease.Number)
		r.leaseEnded = t.life.Done()
	}
	return r.host.stored(err)
}

// release lets any node take a room that has stopped. A lease that stays only leads here.
func (r *runner) release() {
	if lease := r.lease(); lease.Number != 0 {
		ctx, cancel := context.WithTimeout(context.Background(), renewInterval)
		defer cancel()
		if err := r.host.store.Release(ctx, lease); err != nil {
			r.log.Debug().Err(err).Msg("could not release the room")
		}
	}
}

// leavesInDoubt reports whether a failed commit is for the room's next load to settle.
func leavesInDoubt(err error) bool {
	return errors.Is(err, store.ErrLeaseLost) || errors.Is(err, store.ErrUnreachable)
}

// giveUp stops a room that may no longer be this node's.
func (r *runner) giveUp(cause error) {
	r.host.metrics.faults.WithLabelValues("lease").Inc()
	r.log.Warn().Err(cause).Msg("giving up the room")
	r.table.leaveUnanswered()
	r.err = failWith(ErrMoving, words.RoomMoving)
	r.table.abandon(Bye(wire.ByeUnavailable, words.RoomMoving))
}
