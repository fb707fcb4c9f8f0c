package store

import (
	"context"
	"database/sql"
	"time"
)

// A room's assets are stored one at a time after it, and only then is anyone given its link. Until
// then it is hidden as one that is being deleted is, so that a crash leaves nothing for good.

// markUnfinished hides a new room. While its node is live, other nodes leave it alone.
func markUnfinished(tx *sql.Tx, room Room) error {
	if !room.Unfinished {
		return nil
	}
	_, err := tx.Exec(`UPDATE rooms SET used_at = -1, node = $1 WHERE id = $2`, room.Node, room.ID)
	return err
}

// FinishRoom makes an unfinished room an ordinary one.
func (s *Store) FinishRoom(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`UPDATE rooms SET used_at = $1, node = '' WHERE id = $2 RETURNING id`, time.Now().UnixMilli(), id).Scan(new(string)))
	})
}

// AbandonRoom deletes a room of which nobody has been told.
func (s *Store) AbandonRoom(ctx context.Context, id string) error {
	return s.deleteIf(ctx, id, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 RETURNING id`, id).Scan(new(string)))
	})
}

// DeleteAbandoned deletes the unfinished rooms of a cluster's dead nodes. A folder's go when it is opened.
func (s *Store) DeleteAbandoned(ctx context.Context) {
	const abandoned = `NOT ` + notDeleted + ` AND NOT `
	ids, _ := collect(ctx, s.db, func(id *string) []any { return []any{id} }, `SELECT id FROM rooms WHERE `+abandoned+s.leased())
	for _, id := range ids {
		_ = s.deleteIf(ctx, id, func(tx *sql.Tx) error { // what fails is tried again
			return tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 AND `+abandoned+s.leased()+` RETURNING id`, id).Scan(new(string))
		})
	}
}
