package store

import (
	"context"
	"math"
)

// pastHex sorts after every digit of an id or a name.
const pastHex = "g"

// AssetStarting looks an asset up by the start of its name.
func (s *Store) AssetStarting(ctx context.Context, start string) (a Asset, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT name, type, bytes FROM assets WHERE name >= $1 AND name < $2 ORDER BY name LIMIT 1`,
		start, start+pastHex).Scan(&a.Name, &a.Type, &a.Bytes)
	return a, orNotFound(err)
}

// RecordOfRoom finds a room by the start of its id, and returns its record of a kind with the key "", or nil.
func (s *Store) RecordOfRoom(ctx context.Context, start, kind string) (id string, data []byte, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT id, data FROM rooms LEFT JOIN records ON room = id AND kind = $1 AND key = ''
		WHERE id >= $2 AND id < $3 ORDER BY id LIMIT 1`, kind, start, start+pastHex).Scan(&id, &data)
	return id, data, orNotFound(err)
}

// SpareDisk returns how many bytes of the data folder's disk other files may take, and still leave
// the rooms as much as the reserve.
func (s *Store) SpareDisk() int64 {
	if s.disk == nil {
		return math.MaxInt64
	}
	return s.disk.free() - 2*s.disk.reserve + s.disk.sizeOf(reserveFile)
}
