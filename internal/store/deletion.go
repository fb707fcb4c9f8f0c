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

var never = time.UnixMilli(math.MaxInt64)

// DeleteRoom removes a room with its records, journal, history and saves, and the assets that only it uses.
func (s *Store) DeleteRoom(ctx context.Context, lease Lease) error {
	defer s.awaitEraser()
	return s.deleteIf(ctx, lease.Room, func(tx *sql.Tx) error { return s.touch(tx, lease) })
}

// DeleteUnused removes a room if Unused would still list it, and is ErrNotFound otherwise. The room
// must not be loaded. One that is in use all the same had players when its server stopped: it
// stays, and is unused from now on.
func (s *Store) DeleteUnused(ctx context.Context, id string, since time.Time) error {
	if err := s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE rooms SET in_use = 0, used_at = $1
			WHERE id = $2 AND in_use = 1 AND used_at < $3 AND `+notDeleted+` AND NOT `+s.leased(), time.Now().UnixMilli(), id, since.UnixMilli())
		return err
	}); err != nil && !errors.Is(err, ErrDiskFull) {
		return err
	}
	return s.deleteIf(ctx, id, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 AND used_at < $2 AND in_use = 0 AND kept = 0 AND NOT `+s.leased()+` RETURNING id`,
			id, since.UnixMilli()).Scan(new(string)))
	})
}

// deleteIf deletes a room that passes a check. SQLite writes zeros over all that it deletes, which
// in one transaction would keep every other room waiting, and might not fit on the disk. So there
// the room is hidden first, so that nobody meets a part of it, and goes in steps.
func (s *Store) deleteIf(ctx context.Context, id string, check func(*sql.Tx) error) error {
	change := hideRoom
	if s.disk == nil {
		change = deleteRoom
	}
	err := s.writeDeletion(ctx, func(tx *sql.Tx) error {
		if err := check(tx); err != nil {
			return err
		}
		return change(tx, id)
	})
	if err != nil || s.disk == nil {
		return err
	}
	return s.deleteInSteps(context.WithoutCancel(ctx), id)
}

// stepBytes is about the most that one transaction should delete.
func (s *Store) stepBytes() int64 {
	if s.disk == nil {
		return math.MaxInt64
	}
	return max(s.disk.logBytes(), pageBytes)
}

func hideRoom(tx *sql.Tx, id string) error {
	_, err := tx.Exec(`UPDATE rooms SET used_at = -1 WHERE id = $1`, id)
	return err
}

// deleteInSteps removes a hidden room from SQLite.
func (s *Store) deleteInSteps(ctx context.Context, id string) error {
	small := s.stepBytes() / pageBytes // each changes a few pages at most
	for table, rows := range map[string]int64{"records": small, "journal": small, "saves": 1, "history": 1} {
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
	names, err := usedBefore(ctx, s.db, id, never)
	if err == nil {
		err = s.releaseInSteps(ctx, id, names, never, func(*sql.Tx) error { return nil })
	}
	if err != nil {
		return err
	}
	defer s.wakeEraser()
	return s.writeDeletion(ctx, func(tx *sql.Tx) error {
		if err := deleteRoom(tx, id); err != nil {
			return err
		}
		return s.noteErasure(tx)
	})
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
	names, err := usedBefore(context.Background(), tx, id, never)
	if err != nil {
		return err
	}
	if _, err := releaseAssets(tx, id, names, never, math.MaxInt64); err != nil {
		return err
	}
	var bytes int64
	if err := tx.QueryRow(`DELETE FROM rooms WHERE id = $1 RETURNING bytes - uncounted`, id).Scan(&bytes); err != nil {
		return err
	}
	_, err = tx.Exec(`UPDATE totals SET rooms = rooms - 1, bytes = bytes - $1`, bytes)
	return err
}
