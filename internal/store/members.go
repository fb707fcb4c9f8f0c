package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
)

const maxMembers = 1000

// Member is someone who has a key of their own for making rooms.
type Member struct {
	Name string
	// Added is in Unix milliseconds.
	Added int64
}

type memberKey struct{}

// WithMember names who makes the rooms that are stored with the context.
func WithMember(ctx context.Context, name string) context.Context {
	return context.WithValue(ctx, memberKey{}, name)
}

func memberOf(ctx context.Context) string {
	name, _ := ctx.Value(memberKey{}).(string)
	return name
}

// AddMember reports false, and changes nothing, if a member has that name in any letter case.
func (s *Store) AddMember(ctx context.Context, name, keyHash string) (added bool, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		names, err := collect(ctx, tx, func(name *string) []any { return []any{name} }, `SELECT name FROM members`)
		if err != nil || slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) }) {
			return err
		}
		if len(names) >= maxMembers {
			return fullError(fmt.Sprintf("the server has its limit of %d members, so revoke a key first", maxMembers))
		}
		result, err := tx.Exec(`INSERT INTO members (name, key_hash, added_at) VALUES ($1, $2, $3) ON CONFLICT (name) DO NOTHING`,
			name, keyHash, time.Now().UnixMilli())
		if err != nil {
			return err
		}
		rows, err := result.RowsAffected()
		added = rows == 1
		return err
	})
	return added, err
}

// Members lists them by name.
func (s *Store) Members(ctx context.Context) ([]Member, error) {
	return collect(ctx, s.db, func(m *Member) []any { return []any{&m.Name, &m.Added} }, `SELECT name, added_at FROM members ORDER BY lower(name), name`)
}

// MemberWith returns the name of the member who has a key.
func (s *Store) MemberWith(ctx context.Context, keyHash string) (name string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT name FROM members WHERE key_hash = $1`, keyHash).Scan(&name)
	return name, orNotFound(err)
}

// DeleteMember leaves their rooms as they are. It works on a full disk.
func (s *Store) DeleteMember(ctx context.Context, name string) error {
	return s.writeDeletion(ctx, func(tx *sql.Tx) error {
		return orNotFound(tx.QueryRow(`DELETE FROM members WHERE name = $1 RETURNING name`, name).Scan(new(string)))
	})
}
