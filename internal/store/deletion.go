package store

import (
	"context"
	"database/sql"
	"errors"
	"math"
	"time"
)

// notDeleted is the condition, on a row of rooms, that its deletion in steps has not begun.
const notDeleted = `used_at >= 0`

// DeleteRoom removes a room with its records, journal and saves, and the assets that only it uses.
func (s *Store) DeleteRoom(ctx context.Context, lease Lease) error {
	return s.deleteIf(ctx, lease.Room, func(tx *sql.Tx) error { return s.touch(tx, lease) })
}

// DeleteUnused removes a room if Unused would still list it, and is ErrNotFound otherwise.
func (s *Store) DeleteUnused(ctx context.Context, id string, since time.Time) error {
	return s.deleteIf(ctx, id, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 AND used_at < $2 AND NOT `+s.leased()+` RETURNING id`,
			id, since.UnixMilli()).Scan(new(string)))
	})
}

// deleteIf deletes a room that passes a check. If the disk cannot take that as one transaction, it
// hides the room first, so that nobody meets a part of it.
func (s *Store) deleteIf(ctx context.Context, id string, check func(*sql.Tx) error) error {
	checked := func(change func(*sql.Tx, string) error) error {
		return s.writeDeletion(ctx, func(tx *sql.Tx) error {
			if err := check(tx); err != nil {
				return err
			}
			return change(tx, id)
		})
	}
	if err := checked(deleteRoom); s.disk == nil || !errors.Is(err, ErrDiskFull) {
		return err
	}
	if err := checked(hideRoom); err != nil {
		return err
	}
	return s.deleteInSteps(context.WithoutCancel(ctx), id)
}

func hideRoom(tx *sql.Tx, id string) error {
	_, err := tx.Exec(`UPDATE rooms SET used_at = -1 WHERE id = $1`, id)
	return err
}

// deleteInSteps removes a hidden room from SQLite.
func (s *Store) deleteInSteps(ctx context.Context, id string) error {
	rows := max(s.disk.logBytes()/pageBytes, 1) // each changes a few pages at most
	for _, table := range []string{"records", "journal"} {
		for deleted := rows; deleted == rows; {
			if err := s.writeDeletion(ctx, func(tx *sql.Tx) error {
				result, err := tx.Exec(`DELETE FROM `+table+` WHERE rowid IN (SELECT rowid FROM `+table+` WHERE room = $1 LIMIT $2)`, id, rows)
				if err == nil {
					deleted, err = result.RowsAffected()
				}
				return err
			}); err != nil {
				return err
			}
		}
	}
	return s.writeDeletion(ctx, func(tx *sql.Tx) error { return deleteRoom(tx, id) })
}

// finishDeletions removes the rooms that a server was deleting when it stopped. One that cannot be
// removed stays hidden until the next start.
func (s *Store) finishDeletions(ctx context.Context) {
	ids, _ := collect(ctx, s.db, func(id *string) []any { return []any{id} }, `SELECT id FROM rooms WHERE NOT `+notDeleted)
	for _, id := range ids {
		_ = s.deleteInSteps(ctx, id)
	}
}

func deleteRoom(tx *sql.Tx, id string) error {
	if err := releaseAssets(tx, id, time.UnixMilli(math.MaxInt64), func(string) bool { return true }); err != nil {
		return err
	}
	var bytes int64
	if err := tx.QueryRow(`DELETE FROM rooms WHERE id = $1 RETURNING bytes - uncounted`, id).Scan(&bytes); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE totals SET rooms = rooms - 1, bytes = bytes - $1`, bytes)
	return err
}
