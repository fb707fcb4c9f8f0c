package store

import (
	"context"
	"database/sql"
	"errors"
)

// Chapter is a stretch of a room's history, named by the time at which it began. Its parts are opaque.
type Chapter struct {
	Began int64
	// Notes can be read without the rest, which is large.
	Notes, Checkpoint, Moments []byte
}

// Bytes returns what the chapter counts for.
func (c *Chapter) Bytes() int64 { return int64(len(c.Notes) + len(c.Checkpoint) + len(c.Moments)) }

// Turning is a commit's part for the history.
type Turning struct {
	// Chapters returns the Notes and Moments of the chapter that ends, and the one that begins. Either may
	// be nil. It may be slow, and is called before the transaction.
	Chapters func() (ended, begun *Chapter)
	// Limit is the most bytes that the history keeps, but for a newest chapter that is larger. With 0 it keeps nothing.
	Limit int64
}

// turn writes the chapters and drops the oldest. History is kept only where an upload would be: past
// that, it takes no more space than it had. It counts its own growth.
func (s *Store) turn(tx *sql.Tx, id string, ended, begun *Chapter, limit int64) error {
	growth, err := writeChapters(tx, id, ended, begun)
	if err != nil {
		return err
	}
	var all int64
	if err := tx.QueryRow(`SELECT coalesce(sum(bytes), 0) FROM history WHERE room = $1`, id).Scan(&all); err != nil {
		return err
	}
	if limit > 0 && begun != nil {
		limit = max(limit, begun.Bytes())
	}
	freed, err := dropChapters(tx, id, all-limit)
	if err != nil {
		return err
	}
	growth -= freed
	total, err := s.count(tx, id, growth)
	if err != nil || growth <= 0 {
		return err
	}
	if err := s.admit(tx, id, "", growth, total, uploading); !errors.Is(err, ErrFull) {
		return err
	}
	freed, err = dropChapters(tx, id, growth)
	if err == nil {
		_, err = s.count(tx, id, -freed)
	}
	return err
}

func writeChapters(tx *sql.Tx, id string, ended, begun *Chapter) (growth int64, err error) {
	if ended != nil {
		var had int64
		err := tx.QueryRow(`SELECT length(notes) + length(moments) FROM history WHERE room = $1 AND began = $2`, id, ended.Began).Scan(&had)
		if err == nil {
			growth = ended.Bytes() - had
			_, err = tx.Exec(`UPDATE history SET notes = $1, moments = $2, bytes = bytes + $3 WHERE room = $4 AND began = $5`,
				blob(ended.Notes), blob(ended.Moments), growth, id, ended.Began)
		}
		if err != nil && !errors.Is(err, sql.ErrNoRows) { // it may have been dropped
			return 0, err
		}
	}
	if begun != nil {
		return growth + begun.Bytes(), insertChapter(tx, id, begun)
	}
	return growth, nil
}

func insertChapter(tx *sql.Tx, id string, c *Chapter) error {
	_, err := tx.Exec(`INSERT INTO history (room, began, bytes, notes, checkpoint, moments) VALUES ($1, $2, $3, $4, $5, $6)`,
		id, c.Began, c.Bytes(), blob(c.Notes), blob(c.Checkpoint), blob(c.Moments))
	return err
}

// dropChapters frees at least so many bytes of a room's history, the oldest first, or all of it.
func dropChapters(tx *sql.Tx, id string, bytes int64) (freed int64, err error) {
	for freed < bytes {
		var size int64
		err := tx.QueryRow(`DELETE FROM history WHERE room = $1 AND began = (SELECT min(began) FROM history WHERE room = $1) RETURNING bytes`, id).Scan(&size)
		if errors.Is(err, sql.ErrNoRows) {
			break
		} else if err != nil {
			return 0, err
		}
		freed += size
	}
	return freed, nil
}

// BringChapter gives an unfinished room a chapter that was written elsewhere.
func (s *Store) BringChapter(ctx context.Context, id string, c *Chapter) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := lockAssets(tx, id); err != nil {
			return err
		}
		total, err := s.count(tx, id, c.Bytes())
		if err == nil {
			err = s.admit(tx, id, "", c.Bytes(), total, uploading)
		}
		if err != nil {
			return err
		}
		return insertChapter(tx, id, c)
	})
}

// History reads one room's chapters. A chapter that it lacks is ErrNotFound.
type History struct {
	db   *sql.DB
	room string
}

// History returns the reader of a room's chapters.
func (s *Store) History(id string) History { return History{s.db, id} }

// Begins returns when the oldest chapter began.
func (h History) Begins(ctx context.Context) (time int64, err error) {
	err = h.db.QueryRowContext(ctx, `SELECT began FROM history WHERE room = $1 ORDER BY began LIMIT 1`, h.room).Scan(&time)
	return time, orNotFound(err)
}

// At returns the newest chapter that had begun by a time.
func (h History) At(ctx context.Context, time int64) (Chapter, error) {
	return h.chapter(ctx, `began <= $2 ORDER BY began DESC`, time)
}

// After returns the oldest chapter that began after a time.
func (h History) After(ctx context.Context, time int64) (Chapter, error) {
	return h.chapter(ctx, `began > $2 ORDER BY began`, time)
}

func (h History) chapter(ctx context.Context, choice string, time int64) (c Chapter, err error) {
	err = h.db.QueryRowContext(ctx, `SELECT began, checkpoint, moments FROM history WHERE room = $1 AND `+choice+` LIMIT 1`, h.room, time).
		Scan(&c.Began, &c.Checkpoint, &c.Moments)
	return c, orNotFound(err)
}

// Notes returns those of the chapters that began at a time or later.
func (h History) Notes(ctx context.Context, since int64) ([][]byte, error) {
	return collect(ctx, h.db, func(notes *[]byte) []any { return []any{notes} }, `SELECT notes FROM history WHERE room = $1 AND began >= $2`, h.room, since)
}

// newest returns the time and the notes of the chapter that began last, or nil.
func (h History) newest(ctx context.Context) (*Chapter, error) {
	var c Chapter
	err := h.db.QueryRowContext(ctx, `SELECT began, notes FROM history WHERE room = $1 ORDER BY began DESC LIMIT 1`, h.room).Scan(&c.Began, &c.Notes)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &c, err
}
