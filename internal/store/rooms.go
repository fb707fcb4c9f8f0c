package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
)

// Room is what is known of a room without loading it.
type Room struct {
	ID        string
	OwnerHash []byte
}

// Record is one part of a room, named by its kind and key. In a commit, nil Data deletes it.
type Record struct {
	Kind, Key string
	Data      []byte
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
		return s.putRecords(tx, room.ID, records)
	})
}

// Room looks a room up, without marking it as used.
func (s *Store) Room(ctx context.Context, id string) (Room, error) {
	room := Room{ID: id}
	err := s.db.QueryRowContext(ctx, `SELECT owner_hash FROM rooms WHERE id = $1`, id).Scan(&room.OwnerHash)
	return room, orNotFound(err)
}

// DeleteRoom removes a room with its records and saves, and the assets that only it uses.
func (s *Store) DeleteRoom(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := releaseAssets(tx, id, time.UnixMilli(math.MaxInt64), func(string) bool { return true }); err != nil {
			return err
		}
		var bytes int64
		if err := tx.QueryRow(`DELETE FROM rooms WHERE id = $1 RETURNING bytes`, id).Scan(&bytes); err != nil {
			return orNotFound(err)
		}
		_, err := tx.Exec(`UPDATE totals SET rooms = rooms - 1, bytes = bytes - $1`, bytes)
		return err
	})
}

// Load returns a room's records in order of kind and key, and marks it as used. It works on a full disk.
func (s *Store) Load(ctx context.Context, id string) ([]Record, error) {
	records, err := collect(ctx, s.db, func(r *Record) []any { return []any{&r.Kind, &r.Key, &r.Data} },
		`SELECT kind, key, data FROM records WHERE room = $1 ORDER BY kind, key`, id)
	if err != nil {
		return nil, err
	}
	if err := s.Commit(ctx, id, nil); err != nil {
		if _, err := s.Room(ctx, id); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// Commit applies records in order, all or none, and marks the room as used. They are on the disk
// when it returns. A room that has been deleted is ErrNotFound.
func (s *Store) Commit(ctx context.Context, id string, records []Record) error {
	return s.write(ctx, func(tx *sql.Tx) error { return s.putRecords(tx, id, records) })
}

// Unused lists the rooms that were last used before a time.
func (s *Store) Unused(ctx context.Context, since time.Time) ([]string, error) {
	return collect(ctx, s.db, func(id *string) []any { return []any{id} },
		`SELECT id FROM rooms WHERE used_at < $1 ORDER BY used_at`, since.UnixMilli())
}

// touch marks a room as used. Every write to a room starts here, and so fails if the room has gone.
func touch(tx *sql.Tx, id string) error {
	return orNotFound(tx.QueryRow(`UPDATE rooms SET used_at = $1 WHERE id = $2 RETURNING id`, time.Now().UnixMilli(), id).Scan(&id))
}

func (s *Store) putRecords(tx *sql.Tx, id string, records []Record) error {
	if err := touch(tx, id); err != nil || len(records) == 0 {
		return err
	}
	remove, err := tx.Prepare(`DELETE FROM records WHERE room = $1 AND kind = $2 AND key = $3 RETURNING length(data)`)
	if err != nil {
		return err
	}
	defer remove.Close()
	insert, err := tx.Prepare(`INSERT INTO records (room, kind, key, data) VALUES ($1, $2, $3, $4)`)
	if err != nil {
		return err
	}
	defer insert.Close()

	var growth, added int64
	for _, r := range records {
		var old int64
		name := int64(len(r.Kind) + len(r.Key))
		if err := remove.QueryRow(id, r.Kind, r.Key).Scan(&old); err == nil {
			growth, added = growth-name-old, added-1
		} else if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if r.Data != nil {
			if _, err := insert.Exec(id, r.Kind, r.Key, r.Data); err != nil {
				return err
			}
			growth, added = growth+name+int64(len(r.Data)), added+1
		}
	}
	limit := s.options.MaxBytes
	if added <= 0 {
		// A moved piece may take a few more digits, and games in progress go on when the server is full.
		limit += limit / 20
	}
	return s.account(tx, id, growth, limit)
}

// account counts a room's change in size, and refuses growth past a limit. Shared bytes have the id "".
func (s *Store) account(tx *sql.Tx, id string, growth, limit int64) error {
	if growth == 0 {
		return nil
	}
	var total int64
	if err := tx.QueryRow(`UPDATE totals SET bytes = bytes + $1 RETURNING bytes`, growth).Scan(&total); err != nil {
		return err
	}
	if growth > 0 && limit > 0 && total > limit {
		return fmt.Errorf("%w: it has reached its limit of %s of stored bytes", ErrFull, humanize.IBytes(uint64(s.options.MaxBytes)))
	}
	_, err := tx.Exec(`UPDATE rooms SET bytes = bytes + $1 WHERE id = $2`, growth, id)
	return err
}
