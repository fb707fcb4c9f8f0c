package store

import (
	"context"
	"io"
)

// OpenAsset returns a reader of an asset's bytes, for one goroutine. It holds one part at a time.
func (s *Store) OpenAsset(ctx context.Context, a Asset) io.ReadSeeker {
	load := func(i int64) ([]byte, error) { return s.assetPart(ctx, a.Name, i) }
	return io.NewSectionReader(&partReader{load: load}, 0, a.Bytes)
}

func (s *Store) assetPart(ctx context.Context, name string, i int64) (part []byte, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT data FROM asset_parts WHERE asset = $1 AND part = $2`, name, i).Scan(&part)
	return part, orNotFound(err)
}

type partReader struct {
	load  func(i int64) ([]byte, error)
	part  []byte
	index int64
}

func (r *partReader) ReadAt(to []byte, offset int64) (n int, _ error) {
	for n < len(to) {
		index, within := (offset+int64(n))/partBytes, (offset+int64(n))%partBytes
		if r.part == nil || r.index != index {
			part, err := r.load(index)
			if err != nil {
				return n, err
			}
			r.part, r.index = part, index
		}
		if within >= int64(len(r.part)) {
			return n, io.ErrUnexpectedEOF
		}
		n += copy(to[n:], r.part[within:])
	}
	return n, nil
}
