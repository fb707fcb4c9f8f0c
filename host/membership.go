package host

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/baize/baize/internal/store"
)

const (
	// leaseTime is how long the rooms of a node that has died wait for another.
	leaseTime     = 5 * time.Second
	renewInterval = time.Second
	// leaseMargin has a node give up its rooms before the database would let another take them.
	leaseMargin = 500 * time.Millisecond
)

// term is an unbroken run of renewals. All of a node's leases end with it.
type term struct {
	id    string
	life  context.Context
	end   context.CancelFunc
	lapse *time.Timer
}

// membership keeps a node live in the database.
type membership struct {
	// Fixed.
	store        *store.Store
	log          zerolog.Logger
	address, key string
	load         func() int64
	// soon asks for a renewal ahead of its time.
	soon chan struct{}
	stop context.CancelFunc
	done chan struct{}

	term atomic.Pointer[term]
}

func enlist(ctx context.Context, db *store.Store, address string, load func() int64, log zerolog.Logger) (*membership, error) {
	m := &membership{
		store: db, log: log, address: address, key: newToken(unguessable()), load: load,
		soon: make(chan struct{}, 1), done: make(chan struct{}),
	}
	if err := m.begin(ctx); err != nil {
		return nil, err
	}
	ctx, m.stop = context.WithCancel(context.WithoutCancel(ctx))
	go m.keep(ctx)
	return m, nil
}

// left is how long a term lasts here, if the statement that extended it was sent at a time.
func left(sent time.Time) time.Duration { return leaseTime - leaseMargin - time.Since(sent) }

func (m *membership) begin(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, leaseTime)
	defer cancel()
	if old := m.term.Load(); old != nil {
		if err := m.store.Resign(ctx, old.id); err != nil {
			return err
		}
	}
	t, sent := &term{id: newToken(unguessable())}, time.Now()
	if err := m.store.Enlist(ctx, store.Node{ID: t.id, Address: m.address, Key: m.key}, leaseTime); err != nil {
		return err
	}
	t.life, t.end = context.WithCancel(context.Background())
	t.lapse = time.AfterFunc(left(sent), t.end)
	m.term.Store(t)
	m.log.Info().Str("address", m.address).Msg("this node has joined the cluster")
	return nil
}

func (m *membership) renew(ctx context.Context, t *term) error {
	// Half a term, so that a connection that has gone silent leaves time to try another.
	ctx, cancel := context.WithTimeout(ctx, leaseTime/2)
	defer cancel()
	sent := time.Now()
	err := m.store.Renew(ctx, t.id, m.load(), leaseTime)
	if errors.Is(err, store.ErrLeaseLost) {
		t.end()
	} else if err == nil {
		t.lapse.Reset(left(sent))
	}
	return err
}

func (m *membership) keep(ctx context.Context) {
	defer close(m.done)
	ticker := time.NewTicker(renewInterval)
	defer ticker.Stop()
	complaints := m.log.Sample(&zerolog.BurstSampler{Burst: 2, Period: 10 * time.Second})
	for {
		select {
		case <-ticker.C:
		case <-m.soon:
		case <-ctx.Done():
			return
		}
		t := m.term.Load()
		if t.life.Err() == nil {
			if err := m.renew(ctx, t); err != nil && ctx.Err() == nil {
				complaints.Warn().Err(err).Msg("could not renew this node's leases")
			}
		}
		if t.life.Err() != nil {
			if err := m.begin(ctx); err != nil && ctx.Err() == nil {
				complaints.Error().Err(err).Msg("this node serves no room until it reaches the database")
			}
		}
	}
}

func (m *membership) renewSoon() {
	select {
	case m.soon <- struct{}{}:
	default:
	}
}

// resign ends the node's leases. If the database cannot be told, they lapse.
func (m *membership) resign() {
	m.stop()
	<-m.done
	t := m.term.Load()
	t.lapse.Stop()
	t.end()
	ctx, cancel := context.WithTimeout(context.Background(), renewInterval)
	defer cancel()
	if err := m.store.Resign(ctx, t.id); err != nil {
		m.log.Warn().Err(err).Msg("could not leave the cluster")
	}
}
