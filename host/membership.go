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
	// leaseTime is how long the rooms of a node that is frozen or cut off wait for another.
	leaseTime     = 5 * time.Second
	renewInterval = time.Second
	// leaseMargin has a node give up its rooms before its leases run out in the database.
	leaseMargin = 500 * time.Millisecond
)

// registration is an unbroken run of renewals. All of a node's leases end with it.
type registration struct {
	id     string
	life   context.Context
	end    context.CancelFunc
	expiry *time.Timer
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

	registration atomic.Pointer[registration]
}

func joinCluster(ctx context.Context, db *store.Store, address string, load func() int64, log zerolog.Logger) (*membership, error) {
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

// timeLeft is how long a registration lasts here, given when its renewal was sent.
func timeLeft(sent time.Time) time.Duration { return leaseTime - leaseMargin - time.Since(sent) }

func (m *membership) begin(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, leaseTime)
	defer cancel()
	if old := m.registration.Load(); old != nil {
		if err := m.store.Deregister(ctx, old.id); err != nil {
			return err
		}
	}
	t, sent := &registration{id: newToken(unguessable())}, time.Now()
	if err := m.store.Register(ctx, store.Node{ID: t.id, Address: m.address, Key: m.key}, leaseTime); err != nil {
		return err
	}
	t.life, t.end = context.WithCancel(context.Background())
	t.expiry = time.AfterFunc(timeLeft(sent), t.end)
	m.registration.Store(t)
	m.log.Info().Str("address", m.address).Msg("this node has joined the cluster")
	return nil
}

func (m *membership) renew(ctx context.Context, t *registration) error {
	// Half the lease time, so that a connection that has gone silent leaves time to try another.
	ctx, cancel := context.WithTimeout(ctx, leaseTime/2)
	defer cancel()
	sent := time.Now()
	err := m.store.Renew(ctx, t.id, m.load(), leaseTime)
	if errors.Is(err, store.ErrLeaseLost) {
		t.end()
	} else if err == nil {
		t.expiry.Reset(timeLeft(sent))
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
		t := m.registration.Load()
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

// leave ends the node's leases. If the database cannot be told, they expire.
func (m *membership) leave() {
	m.stop()
	<-m.done
	t := m.registration.Load()
	t.expiry.Stop()
	t.end()
	ctx, cancel := context.WithTimeout(context.Background(), renewInterval)
	defer cancel()
	if err := m.store.Deregister(ctx, t.id); err != nil {
		m.log.Warn().Err(err).Msg("could not leave the cluster")
	}
}
