package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// Room is what is known of a room without loading it.
type Room struct {
	ID        string
	OwnerHash []byte
	// Unfinished hides a new room until FinishRoom. In a cluster, Node is the one that works on it.
	Unfinished bool
	Node       string
}

// CreateRoom stores a new room with its first records.
func (s *Store) CreateRoom(ctx context.Context, room Room, records []Record) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var rooms int
		if err := tx.QueryRow(`UPDATE totals SET rooms = rooms + 1 RETURNING rooms`).Scan(&rooms); err != nil {
			return err
		}
		if limit := s.options.MaxRooms; limit > 0 && rooms > limit {
			return fmt.Errorf("%w: it has reached its limit of %d rooms", ErrFull, limit)
		}
		if _, err := tx.Exec(`INSERT INTO rooms (id, owner_hash, used_at, bytes) VALUES ($1, $2, 0, 0)`, room.ID, blob(room.OwnerHash)); err != nil {
			return err
		}
		if err := s.apply(tx, Lease{Room: room.ID}, Change{Records: records}); err != nil {
			return err
		}
		return markUnfinished(tx, room)
	})
}

// Room looks a room up, without marking it as used.
func (s *Store) Room(ctx context.Context, id string) (Room, error) {
	room := Room{ID: id}
	err := s.db.QueryRowContext(ctx, `SELECT owner_hash FROM rooms WHERE id = $1 AND `+notDeleted, id).Scan(&room.OwnerHash)
	return room, orNotFound(err)
}

// Contents are what a room is loaded from.
type Contents struct {
	// Records are in order of kind and key.
	Records []Record
	// Journal has its oldest entry first.
	Journal []Entry
}

// Load returns a room's contents, and marks it as used. It works on a full disk. None of the
// lease's commits may be under way.
func (s *Store) Load(ctx context.Context, lease Lease) (Contents, error) {
	id := lease.Room
	records, err := collect(ctx, s.db, func(r *Record) []any { return []any{&r.Kind, &r.Key, &r.Data} },
		`SELECT kind, key, data FROM records WHERE room = $1 ORDER BY kind, key`, id)
	if err != nil {
		return Contents{}, err
	}
	journal, err := s.journal(ctx, id)
	if err != nil {
		return Contents{}, err
	}
	if err := s.Commit(ctx, lease, Change{}); errors.Is(err, ErrLeaseLost) {
		return Contents{}, err
	} else if err != nil {
		if _, err := s.Room(ctx, id); err != nil {
			return Contents{}, err
		}
	}
	return Contents{records, journal}, nil
}

// Commit applies all of a change or none, and marks the room as used. The change is on the disk
// when it returns. A room that has been deleted is ErrNotFound.
func (s *Store) Commit(ctx context.Context, lease Lease, c Change) error {
	if err := c.checkNumbers(); err != nil {
		return err
	}
	return s.write(ctx, func(tx *sql.Tx) error { return s.apply(tx, lease, c) })
}

// Unused lists the rooms that were last used before a time, and that no node has.
func (s *Store) Unused(ctx context.Context, since time.Time) ([]string, error) {
	return collect(ctx, s.db, func(id *string) []any { return []any{id} },
		`SELECT id FROM rooms WHERE used_at < $1 AND `+notDeleted+` AND NOT `+s.leased()+` ORDER BY used_at`, since.UnixMilli())
}

// uncountedBytes is the most by which a room's size may run ahead of the total, or behind it.
// Every node shares the total's row, and so most commits must not lock it.
const uncountedBytes = 16 << 10

// account counts a room's change in size, and refuses growth past the cap. Shared bytes have the id "".
func (s *Store) account(tx *sql.Tx, id string, growth int64) error {
	excess, err := s.count(tx, id, growth)
	if err == nil && excess > 0 {
		return s.full()
	}
	return err
}

func (s *Store) full() error {
	return fmt.Errorf("%w: it has reached its limit of %s of stored bytes", ErrFull, humanize.IBytes(uint64(s.options.MaxBytes)))
}

// count adds a change in size. If that is growth, it returns how far the store is now past its cap.
func (s *Store) count(tx *sql.Tx, id string, growth int64) (excess int64, err error) {
	if growth == 0 {
		return 0, nil
	}
	uncounted, total, slack := growth, int64(0), int64(uncountedBytes)
	if s.options.MaxBytes > 0 {
		slack = min(slack, s.options.MaxBytes>>16)
	}
	if id != "" {
		if err := tx.QueryRow(`UPDATE rooms SET bytes = bytes + $1, uncounted = uncounted + $1 WHERE id = $2
			RETURNING uncounted, (SELECT totals.bytes FROM totals)`, growth, id).Scan(&uncounted, &total); err != nil {
			return 0, err
		}
		total += uncounted
	}
	if id == "" || max(uncounted, -uncounted) > slack {
		if err := tx.QueryRow(`UPDATE totals SET bytes = bytes + $1 RETURNING bytes`, uncounted).Scan(&total); err != nil {
			return 0, err
		}
		if _, err := tx.Exec(`UPDATE rooms SET uncounted = 0 WHERE id = $1`, id); err != nil {
			return 0, err
		}
	}
	if growth < 0 || s.options.MaxBytes == 0 {
		return 0, nil
	}
	return max(total-s.options.MaxBytes, 0), nil
}
