// Package host runs rooms: a goroutine each, with its inbox, its tick, its outbox and its
// lifetime. It decides no rule.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/gallery"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/internal/files/scratch"
	"github.com/baize/baize/internal/physics"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
)

// Options configure a Host.
type Options struct {
	// DataDir holds the database, unless Database is set.
	DataDir string
	// Database is the URL of a PostgreSQL database, which makes the host a node of a cluster. The
	// other nodes reach it at NodeAddress, a host and a port.
	Database, NodeAddress string

	Log    zerolog.Logger
	Limits Limits
	// Features are what every room has beside the core.
	Features []intents.Feature
	// Expiry deletes rooms that nobody has opened for this long. 0 keeps them.
	Expiry time.Duration
	// Metrics may be nil.
	Metrics prometheus.Registerer
}

// Limits bound a host and each of its rooms.
type Limits struct {
	// Rooms and StoredBytes are for the whole store. 0 is no limit.
	Rooms       int
	StoredBytes int64
	// FileMemory is the bytes that all imports, and the cutting of sheets, may hold at once. 0 is the default.
	FileMemory int64
	// RoomBytes and AddressBytes are the shares of StoredBytes that one room and one address may fill
	// with assets and saves. 0 is a quarter and a half of it.
	RoomBytes, AddressBytes int64
	// HistoryBytes is how much of its history one room keeps, packed. 0 keeps none.
	HistoryBytes int64
	// PerRoom goes to each room's referee.
	PerRoom intents.Limits
	// IntentsPerSecond come from one peer, and PeerBytesPerSecond of poses go to it. 0 is no limit.
	IntentsPerSecond, PeerBytesPerSecond int
}

// DefaultLimits returns the limits of a server with no settings.
func DefaultLimits() Limits {
	return Limits{
		Rooms: 10_000, StoredBytes: 10 << 30, FileMemory: 640 << 20, HistoryBytes: 64 << 20,
		PerRoom: intents.Limits{
			Peers: 64, Spectators: 500, CrowdFrom: 9,
			Entities: 10_000, Contents: 50_000, IntentBytes: 16 << 10, MetadataBytes: 4 << 10,
		},
		IntentsPerSecond: 120, PeerBytesPerSecond: 64 << 10,
	}
}

// RoomShare returns the bytes that one room may fill.
func (l Limits) RoomShare() int64 { return cmp.Or(l.RoomBytes, l.StoredBytes/4) }

// Host keeps rooms and runs those that are in use. It is safe for concurrent use.
type Host struct {
	// Fixed after Open.
	log      zerolog.Logger
	limits   Limits
	features []intents.Feature
	expiry   time.Duration
	metrics  *metrics
	store    *store.Store
	member   *membership // nil outside a cluster
	commit   func(ctx context.Context, lease store.Lease, change store.Change) error
	newWorld func() (room.Physics, error)
	stop     context.CancelFunc
	stopping context.Context
	running  sync.WaitGroup
	opened   time.Time
	monitor  *loadMonitor

	fileMemory *memory.Budget
	scratch    scratch.Space
	gallery    *gallery.Gallery
	// picturing has a place for the one save of which a snapshot is being made.
	picturing chan struct{}
	// pastReaders has a place for each seek that may run at once. The other cores are left to the rooms.
	pastReaders chan struct{}

	peers     atomic.Int64
	unwritten unwritten
	sweeper   sweeper

	mu      sync.Mutex
	runners map[string]*runner // by stored id
}

// loadEngine compiles the physics engine once for all hosts of a process.
var loadEngine = sync.OnceValues(func() (*physics.Engine, error) { return physics.Load(context.Background()) })

// Open opens the store and loads the physics engine.
func Open(ctx context.Context, options Options) (*Host, error) {
	if options.Limits == (Limits{}) {
		options.Limits = DefaultLimits()
	}
	engine, err := loadEngine()
	if err != nil {
		return nil, fmt.Errorf("loading the physics engine: %w", err)
	}
	db, err := store.Open(ctx, store.Options{
		Dir: options.DataDir, Database: options.Database, MaxRooms: options.Limits.Rooms, MaxBytes: options.Limits.StoredBytes,
		RoomBytes:     options.Limits.RoomShare(),
		UploaderBytes: cmp.Or(options.Limits.AddressBytes, options.Limits.StoredBytes/2),
	})
	if err != nil {
		return nil, err
	}
	h := &Host{
		log: options.Log, limits: options.Limits, features: options.Features, expiry: options.Expiry, metrics: newMetrics(options.Metrics),
		store: db, commit: db.Commit, runners: map[string]*runner{}, unwritten: unwritten{causes: map[*runner]error{}},
		newWorld: func() (room.Physics, error) { return engine.NewWorld() }, sweeper: sweeper{sweep: freeMemory},
	}
	h.picturing, h.pastReaders = make(chan struct{}, 1), make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))
	h.opened, h.monitor = time.Now(), newLoadMonitor(runtime.GOMAXPROCS(0), options.Log)
	watchOverload(options.Metrics, h.monitor)
	h.stopping, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	h.fileMemory = memory.NewBudget(cmp.Or(options.Limits.FileMemory, DefaultLimits().FileMemory))
	h.scratch = scratch.Space{Dir: options.DataDir, Spare: db.SpareDisk}
	h.gallery = gallery.New(h.stopping, h.fileMemory, h.scratch)
	if options.Database != "" {
		h.member, err = joinCluster(ctx, db, options.NodeAddress, h.load, h.log)
		if err != nil {
			return nil, errors.Join(err, db.Close())
		}
		h.running.Go(h.deleteAbandoned)
	}
	if options.Expiry > 0 {
		h.running.Go(func() { h.expire(h.expiry) })
	}
	return h, nil
}

// Close writes every room, tells its peers to come back, and closes the store. It is an error if
// a room could not be written.
func (h *Host) Close(ctx context.Context) error {
	h.mu.Lock()
	h.stop()
	h.mu.Unlock()
	if h.member != nil {
		h.member.renewSoon() // so that no more rooms are sent here
	}
	stopped := make(chan struct{})
	go func() {
		h.running.Wait()
		h.sweeper.stop()
		close(stopped)
	}()
	var late error
	select {
	case <-stopped:
	case <-ctx.Done():
		late = fmt.Errorf("the last changes to some rooms may not be stored, as writing them took too long: %w", ctx.Err())
	}
	if h.member != nil {
		h.member.leave()
	}
	return errors.Join(late, h.losses(), h.store.Close())
}

// visit runs f on the goroutine of a room, which it loads if need be.
func (h *Host) visit(ctx context.Context, stored string, f func(*table)) (*runner, error) {
	for {
		r, err := h.runner(stored)
		if err != nil {
			return nil, err
		}
		if r.call(ctx, f) {
			return r, nil
		}
		if ctx.Err() != nil {
			return nil, failWith(ErrUnavailable, words.RoomSilent)
		}
		if r.err != nil { // otherwise it was being unloaded, and loads again
			return nil, r.err
		}
	}
}

// visitAndStore is visitByLink for a change that may be refused. It returns once the change is stored.
func (h *Host) visitAndStore(ctx context.Context, id string, change func(*table) *intents.Refusal) error {
	written := make(chan error, 1)
	if _, err := h.visitByLink(ctx, id, func(t *table) {
		if no := change(t); no != nil {
			written <- refused(no)
			return
		}
		t.publish()
		t.queue(parcel{written: written})
	}); err != nil {
		return err
	}
	return <-written
}

func (h *Host) runner(stored string) (*runner, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.stopping.Err() != nil {
		return nil, failWith(ErrUnavailable, words.Restarting)
	}
	r := h.runners[stored]
	if r == nil {
		r = newRunner(h, stored)
		h.runners[stored] = r
		h.sweeper.note(len(h.runners))
		h.running.Go(func() {
			r.run()
			r.release()
			h.mu.Lock()
			delete(h.runners, stored)
			h.sweeper.note(len(h.runners))
			h.mu.Unlock()
			close(r.done)
		})
	}
	return r, nil
}

func (h *Host) loaded(stored string) *runner {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.runners[stored]
}
