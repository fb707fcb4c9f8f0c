package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"
	"unicode/utf8"
)

// Save describes a named copy of a room.
type Save struct {
	Name string
	Time time.Time
	// Cause is why an automatic save was made, and "" for an owner's own.
	Cause string
}

// PutSave stores a save, in place of any with the same name. Automatic saves make way for it.
func (s *Store) PutSave(ctx context.Context, lease Lease, name string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := s.touch(tx, lease); err != nil {
			return err
		}
		return s.putSave(tx, lease.Room, Save{Name: name, Time: time.Now()}, data)
	})
}

// BringSave gives an unfinished room a save that was made elsewhere.
func (s *Store) BringSave(ctx context.Context, id string, save Save, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := lockAssets(tx, id); err != nil {
			return err
		}
		return s.putSave(tx, id, save, data)
	})
}

func (s *Store) putSave(tx *sql.Tx, id string, save Save, data []byte) error {
	freed, err := removeSave(tx, id, save.Name)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return err
	}
	growth := int64(len(save.Name)+len(data)) - freed
	total, err := s.count(tx, id, growth)
	if err == nil && growth > 0 {
		err = s.makeWay(tx, id, growth, total)
	}
	if err != nil {
		return err
	}
	return insertSave(tx, id, save, data)
}

func insertSave(tx *sql.Tx, id string, save Save, data []byte) error {
	_, err := tx.Exec(`INSERT INTO saves (room, name, saved_at, cause, data) VALUES ($1, $2, $3, $4, $5)`,
		id, save.Name, save.Time.UnixMilli(), save.Cause, blob(data))
	return err
}

// Save returns a save's data.
func (s *Store) Save(ctx context.Context, id, name string) ([]byte, error) {
	if !isText(name) {
		return nil, ErrNotFound
	}
	var data []byte
	err := s.db.QueryRowContext(ctx, `SELECT data FROM saves WHERE room = $1 AND name = $2`, id, name).Scan(&data)
	return data, orNotFound(err)
}

// Saves lists a room's saves, newest first.
func (s *Store) Saves(ctx context.Context, id string) ([]Save, error) {
	if _, err := s.Room(ctx, id); err != nil {
		return nil, err
	}
	return listSaves(ctx, s.db, id)
}

func listSaves(ctx context.Context, db querier, id string) ([]Save, error) {
	type row struct {
		name, cause string
		at          int64
	}
	rows, err := collect(ctx, db, func(r *row) []any { return []any{&r.name, &r.at, &r.cause} },
		`SELECT name, saved_at, cause FROM saves WHERE room = $1 ORDER BY saved_at DESC, name`, id)
	saves := make([]Save, len(rows))
	for i, r := range rows {
		saves[i] = Save{r.name, time.UnixMilli(r.at).UTC(), r.cause}
	}
	return saves, err
}

// DeleteSave removes a save.
func (s *Store) DeleteSave(ctx context.Context, lease Lease, name string) error {
	if !isText(name) {
		return ErrNotFound
	}
	id := lease.Room
	defer s.awaitEraser()
	return s.writeDeletion(ctx, func(tx *sql.Tx) error {
		if err := s.touch(tx, lease); err != nil {
			return err
		}
		freed, err := removeSave(tx, id, name)
		if err != nil {
			return err
		}
		if _, err := s.count(tx, id, -freed); err != nil {
			return err
		}
		return s.noteErasure(tx)
	})
}

func removeSave(tx *sql.Tx, id, name string) (freed int64, err error) {
	if err := tx.QueryRow(`DELETE FROM saves WHERE room = $1 AND name = $2 RETURNING length(data)`, id, name).Scan(&freed); err != nil {
		return 0, orNotFound(err)
	}
	return freed + int64(len(name)), nil
}

// isText reports whether PostgreSQL can hold a name, or even be asked for it.
func isText(name string) bool { return utf8.ValidString(name) && !strings.ContainsRune(name, 0) }
