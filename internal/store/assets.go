package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"iter"
	"slices"
	"time"
)

const partBytes = 256 << 10

// Asset describes an image or a model. Rooms share it, and it counts once towards the cap.
type Asset struct {
	Name, Type string
	Bytes      int64
}

// PutAsset stores an asset, unless one has that name, and keeps it for a room.
func (s *Store) PutAsset(ctx context.Context, id, name, mediaType string, data []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if missing, err := useAssets(tx, id, []string{name}); err != nil || len(missing) == 0 {
			return err
		}
		if err := s.account(tx, "", int64(len(data))); err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO assets (name, type, bytes) VALUES ($1, $2, $3)`, name, mediaType, len(data)); err != nil {
			return err
		}
		for i, part := range slices.Collect(slices.Chunk(data, partBytes)) {
			if _, err := tx.Exec(`INSERT INTO asset_parts (asset, part, data) VALUES ($1, $2, $3)`, name, i, part); err != nil {
				return err
			}
		}
		_, err := useAssets(tx, id, []string{name})
		return err
	})
}

// UseAssets keeps stored assets for a room, and returns the names that the store lacks.
func (s *Store) UseAssets(ctx context.Context, id string, names []string) (missing []string, err error) {
	if len(names) == 0 {
		return nil, nil
	}
	err = s.write(ctx, func(tx *sql.Tx) (err error) {
		missing, err = useAssets(tx, id, names)
		return err
	})
	return missing, err
}

// lockAssets makes the writers that add and free assets take turns, where a database has several.
func lockAssets(tx *sql.Tx, id string) error {
	if err := orNotFound(tx.QueryRow(`UPDATE rooms SET bytes = bytes WHERE id = $1 RETURNING id`, id).Scan(&id)); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE totals SET bytes = bytes`)
	return err
}

func useAssets(tx *sql.Tx, id string, names []string) (missing []string, err error) {
	if err := lockAssets(tx, id); err != nil {
		return nil, err
	}
	for _, name := range names {
		err := tx.QueryRow(`SELECT name FROM assets WHERE name = $1`, name).Scan(&name)
		if errors.Is(err, sql.ErrNoRows) {
			missing = append(missing, name)
			continue
		} else if err != nil {
			return nil, err
		}
		if _, err := tx.Exec(`INSERT INTO asset_uses (room, asset, added_at) VALUES ($1, $2, $3)
			ON CONFLICT (room, asset) DO UPDATE SET added_at = excluded.added_at`, id, name, time.Now().UnixMilli()); err != nil {
			return nil, err
		}
	}
	return missing, nil
}

// Asset looks an asset up.
func (s *Store) Asset(ctx context.Context, name string) (Asset, error) {
	a := Asset{Name: name}
	return a, orNotFound(s.db.QueryRowContext(ctx, `SELECT type, bytes FROM assets WHERE name = $1`, name).Scan(&a.Type, &a.Bytes))
}

// CopyAsset writes an asset's bytes, a part at a time.
func (s *Store) CopyAsset(ctx context.Context, a Asset, to io.Writer) error {
	for i := int64(0); i*partBytes < a.Bytes; i++ {
		var part []byte
		if err := s.db.QueryRowContext(ctx, `SELECT data FROM asset_parts WHERE asset = $1 AND part = $2`, a.Name, i).Scan(&part); err != nil {
			return orNotFound(err)
		}
		if _, err := to.Write(part); err != nil {
			return err
		}
	}
	return nil
}

// SweepAssets lets go of the assets that a room took before a time, but for those still named. It
// reads named only as far as it must, and lets go of nothing if that gives an error.
func (s *Store) SweepAssets(ctx context.Context, lease Lease, before time.Time, named iter.Seq2[string, error]) error {
	id := lease.Room
	names, err := collect(ctx, s.db, func(name *string) []any { return []any{name} },
		`SELECT asset FROM asset_uses WHERE room = $1 AND added_at < $2`, id, before.UnixMilli())
	if err != nil || len(names) == 0 {
		return err
	}
	unnamed := map[string]bool{}
	for _, name := range names {
		unnamed[name] = true
	}
	for name, err := range named {
		if err != nil {
			return err
		}
		delete(unnamed, name)
		if len(unnamed) == 0 {
			return nil
		}
	}
	return s.writeDeletion(ctx, func(tx *sql.Tx) error {
		if err := s.touch(tx, lease); err != nil {
			return err
		}
		return releaseAssets(tx, id, before, func(name string) bool { return unnamed[name] })
	})
}

// releaseAssets ends some of a room's uses from before a time, and frees what no other room uses.
func releaseAssets(tx *sql.Tx, id string, before time.Time, chosen func(name string) bool) error {
	if err := lockAssets(tx, id); err != nil {
		return err
	}
	names, err := collect(context.Background(), tx, func(name *string) []any { return []any{name} },
		`SELECT asset FROM asset_uses WHERE room = $1 AND added_at < $2`, id, before.UnixMilli())
	if err != nil {
		return err
	}
	var freed int64
	for _, name := range names {
		if !chosen(name) {
			continue
		}
		if _, err := tx.Exec(`DELETE FROM asset_uses WHERE room = $1 AND asset = $2`, id, name); err != nil {
			return err
		}
		var size int64
		err := tx.QueryRow(`DELETE FROM assets WHERE name = $1
			AND NOT EXISTS (SELECT 1 FROM asset_uses WHERE asset = $1) RETURNING bytes`, name).Scan(&size)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		freed += size
	}
	_, err = tx.Exec(`UPDATE totals SET bytes = bytes - $1`, freed)
	return err
}
