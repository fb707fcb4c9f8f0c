package store

import (
	"context"
	"database/sql"
	"time"
)

// allBytes is the total, with what the rooms have yet to tell it.
const allBytes = `bytes + (SELECT coalesce(sum(uncounted), 0) FROM rooms)`

// Listing is what an admin is told of a room.
type Listing struct {
	ID, Member string
	// Bytes includes the assets that it uses, which other rooms may use too.
	Bytes int64
	Used  time.Time
	// Kept says that it does not expire, and Leased that a node of a cluster has it.
	Kept, Leased bool
}

// List calls each for every room, the last used first, with the data of one of its records. The data
// is valid only during the call.
func (s *Store) List(ctx context.Context, kind, key string, each func(Listing, []byte)) error {
	rows, err := s.db.QueryContext(ctx, `SELECT id, member, bytes + art, used_at, kept = 1, `+s.leased()+`, data
		FROM rooms LEFT JOIN records ON room = id AND kind = $1 AND key = $2 WHERE `+notDeleted+` ORDER BY used_at DESC, id`, kind, key)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var room Listing
		var used int64
		var data sql.RawBytes
		if err := rows.Scan(&room.ID, &room.Member, &room.Bytes, &used, &room.Kept, &room.Leased, &data); err != nil {
			return err
		}
		room.Used = time.UnixMilli(used).UTC()
		each(room, data)
	}
	return rows.Err()
}

// StoredBytes returns what counts towards Options.MaxBytes.
func (s *Store) StoredBytes(ctx context.Context) (bytes int64, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT `+allBytes+` FROM totals`).Scan(&bytes)
	return bytes, err
}

// Keep says whether Unused passes a room by. It does not count as a use of the room.
func (s *Store) Keep(ctx context.Context, id string, keep bool) error {
	kept := 0
	if keep {
		kept = 1
	}
	return s.write(ctx, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`UPDATE rooms SET kept = $1 WHERE id = $2 AND `+notDeleted+` RETURNING id`, kept, id).Scan(new(string)))
	})
}
