package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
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
		if _, err := tx.Exec(`INSERT INTO rooms (id, owner_hash, used_at, bytes, uploader, member) VALUES ($1, $2, $3, 0, $4, $5)`,
			room.ID, blob(room.OwnerHash), time.Now().UnixMilli(), uploaderOf(ctx), memberOf(ctx)); err != nil {
			return err
		}
		change, err := putRecords(tx, room.ID, records)
		if err != nil {
			return err
		}
		total, err := s.count(tx, room.ID, change.bytes)
		if err != nil {
			return err
		}
		if err := s.admit(tx, room.ID, uploaderOf(ctx), change.bytes, total, creating); err != nil {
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
	Journal   []Entry
	OwnerHash []byte
	// Chapter is the newest of the history, with its notes alone, or nil.
	Chapter *Chapter
}

// Load returns a room's contents, and marks it as in use until Rest. It works on a full disk. None
// of the lease's commits may be under way.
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
	chapter, err := s.History(id).newest(ctx)
	if err != nil {
		return Contents{}, err
	}
	if err := s.markInUse(ctx, lease, 1); errors.Is(err, ErrLeaseLost) {
		return Contents{}, err
	}
	room, err := s.Room(ctx, id)
	if err != nil {
		return Contents{}, err
	}
	return Contents{records, journal, room.OwnerHash, chapter}, nil
}

// Rest says that a loaded room has nobody in it, and starts the time for which it is unused.
func (s *Store) Rest(ctx context.Context, lease Lease) error { return s.markInUse(ctx, lease, 0) }

func (s *Store) markInUse(ctx context.Context, lease Lease, inUse int) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.touch(tx, lease); err != nil {
			return err
		}
		_, err := tx.Exec(`UPDATE rooms SET in_use = $1 WHERE id = $2`, inUse, lease.Room)
		return err
	})
}

// Commit applies all of a change or none, and marks the room as used. The change is on the disk
// when it returns. A room that has been deleted is ErrNotFound.
func (s *Store) Commit(ctx context.Context, lease Lease, c Change) error {
	if err := c.checkNumbers(); err != nil {
		return err
	}
	if c.History == nil {
		return s.write(ctx, func(tx *sql.Tx) error { return s.apply(tx, lease, c) })
	}
	ended, begun := c.History.Chapters()
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.apply(tx, lease, c); err != nil {
			return err
		}
		return s.turn(tx, lease.Room, ended, begun, c.History.Limit)
	})
}

// Unused lists the rooms that were last used before a time, that are not kept, and that no node has.
func (s *Store) Unused(ctx context.Context, since time.Time) ([]string, error) {
	return collect(ctx, s.db, func(id *string) []any { return []any{id} },
		`SELECT id FROM rooms WHERE used_at < $1 AND kept = 0 AND `+notDeleted+` AND NOT `+s.leased()+` ORDER BY used_at`, since.UnixMilli())
}

// Record returns the data of one of a room's records, as it was last committed.
func (s *Store) Record(ctx context.Context, id, kind, key string) (data []byte, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT data FROM records WHERE room = $1 AND kind = $2 AND key = $3`, id, kind, key).Scan(&data)
	return data, orNotFound(err)
}
