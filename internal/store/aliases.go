package store

import (
	"context"
	"database/sql"
	"fmt"
)

const maxAliases = 100

// AddAlias makes another id lead to a room, for as long as the room is there.
func (s *Store) AddAlias(ctx context.Context, id, alias string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		var aliases int
		if err := tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 AND `+notDeleted+`
			RETURNING (SELECT count(*) FROM aliases WHERE room = $1)`, id).Scan(&aliases); err != nil {
			return orNotFound(err)
		}
		if aliases >= maxAliases {
			return fullError(fmt.Sprintf("this room has its limit of %d further links, so name it by one of them", maxAliases))
		}
		_, err := tx.Exec(`INSERT INTO aliases (id, room) VALUES ($1, $2)`, alias, id)
		return err
	})
}

// Aliased returns the id of the room to which an alias leads.
func (s *Store) Aliased(ctx context.Context, alias string) (id string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT room FROM aliases WHERE id = $1`, alias).Scan(&id)
	return id, orNotFound(err)
}
