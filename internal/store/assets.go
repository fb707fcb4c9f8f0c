package store

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"iter"
	"maps"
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
		uploader := uploaderOf(ctx)
		total, err := countAsset(tx, uploader, int64(len(data)))
		if err != nil {
			return err
		}
		if _, err := tx.Exec(`INSERT INTO assets (name, type, bytes, uploader) VALUES ($1, $2, $3, $4)`, name, mediaType, len(data), uploader); err != nil {
			return err
		}
		if _, err := useAssets(tx, id, []string{name}); err != nil {
			return err
		}
		if err := s.admit(tx, id, uploader, int64(len(data)), total, uploading); err != nil {
			return err
		}
		for i, part := range slices.Collect(slices.Chunk(data, partBytes)) {
			if _, err := tx.Exec(`INSERT INTO asset_parts (asset, part, data) VALUES ($1, $2, $3)`, name, i, part); err != nil {
				return err
			}
		}
		return nil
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
	var growth int64
	for _, name := range names {
		var added int64
		err := tx.QueryRow(`SELECT CASE WHEN EXISTS (SELECT 1 FROM asset_uses WHERE room = $1 AND asset = $2) THEN 0 ELSE bytes END
			FROM assets WHERE name = $2`, id, name).Scan(&added)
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
		growth += added
	}
	_, err = tx.Exec(`UPDATE rooms SET art = art + $1 WHERE id = $2`, growth, id)
	return missing, err
}

// Asset looks an asset up.
func (s *Store) Asset(ctx context.Context, name string) (Asset, error) {
	a := Asset{Name: name}
	return a, orNotFound(s.db.QueryRowContext(ctx, `SELECT type, bytes FROM assets WHERE name = $1`, name).Scan(&a.Type, &a.Bytes))
}

// CopyAsset writes an asset's bytes, a part at a time.
func (s *Store) CopyAsset(ctx context.Context, a Asset, to io.Writer) error {
	for i := int64(0); i*partBytes < a.Bytes; i++ {
		part, err := s.assetPart(ctx, a.Name, i)
		if err != nil {
			return err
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
	names, err := usedBefore(ctx, s.db, id, before)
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
	touch := func(tx *sql.Tx) error { return s.touch(tx, lease) }
	return s.releaseInSteps(ctx, id, slices.Collect(maps.Keys(unnamed)), before, touch)
}

// usedBefore lists the assets that a room took before a time.
func usedBefore(ctx context.Context, db querier, id string, before time.Time) ([]string, error) {
	return collect(ctx, db, func(name *string) []any { return []any{name} },
		`SELECT asset FROM asset_uses WHERE room = $1 AND added_at < $2`, id, before.UnixMilli())
}

// releaseInSteps is releaseAssets in transactions that each start with a check.
func (s *Store) releaseInSteps(ctx context.Context, id string, names []string, before time.Time, check func(*sql.Tx) error) error {
	for len(names) > 0 {
		var rest []string
		if err := s.writeDeletion(ctx, func(tx *sql.Tx) (err error) {
			if err := check(tx); err != nil {
				return err
			}
			rest, err = releaseAssets(tx, id, names, before, s.stepBytes())
			return err
		}); err != nil {
			return err
		}
		names = rest
	}
	return nil
}

// releaseAssets ends a room's uses from before a time, and frees what no other room uses. It stops
// once it has freed enough bytes, and returns the names that it has not come to.
func releaseAssets(tx *sql.Tx, id string, names []string, before time.Time, enough int64) (rest []string, err error) {
	if err := lockAssets(tx, id); err != nil {
		return nil, err
	}
	for ; len(names) > 0 && enough > 0; names = names[1:] {
		var size int64
		var uploader string
		err := tx.QueryRow(`DELETE FROM asset_uses WHERE room = $1 AND asset = $2 AND added_at < $3
			RETURNING (SELECT bytes FROM assets WHERE name = $2)`, id, names[0], before.UnixMilli()).Scan(&size)
		if err == nil {
			_, err = tx.Exec(`UPDATE rooms SET art = art - $1 WHERE id = $2`, size, id)
		}
		if err == nil {
			err = tx.QueryRow(`DELETE FROM assets WHERE name = $1
				AND NOT EXISTS (SELECT 1 FROM asset_uses WHERE asset = $1) RETURNING uploader`, names[0]).Scan(&uploader)
		}
		if err == nil {
			_, err = countAsset(tx, uploader, -size)
			enough -= size
		}
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return nil, err
		}
	}
	return names, nil
}
