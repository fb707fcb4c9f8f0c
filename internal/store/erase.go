package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"
)

// SQLite's secure_delete writes zeros over a row that is deleted. That misses the copies which were
// left behind as the row moved between pages, and those in the write-ahead log. The eraser is the
// goroutine that removes them.

const (
	// erasureWait is how long a deletion waits for the eraser, which takes longer in a large store.
	erasureWait  = 2 * time.Second
	erasureRetry = time.Second
)

// noteErasure is for the transaction that deletes, so that no crash makes the eraser forget.
func (s *Store) noteErasure(tx *sql.Tx) error {
	if s.disk == nil {
		return nil
	}
	_, err := tx.Exec(`INSERT INTO erasures VALUES (0)`)
	return err
}

// wakeEraser returns a channel that is closed once the eraser has tried all that has been noted.
func (s *Store) wakeEraser() <-chan struct{} {
	s.erasing.Lock()
	defer s.erasing.Unlock()
	if s.nextErasure == nil {
		s.nextErasure = make(chan struct{})
		s.erasures <- s.nextErasure
	}
	return s.nextErasure
}

func (s *Store) awaitEraser() {
	if s.disk == nil {
		return
	}
	select {
	case <-s.wakeEraser():
	case <-time.After(erasureWait):
	case <-s.closing:
	}
}

func (s *Store) runEraser(ctx context.Context) {
	var retry <-chan time.Time
	for {
		select {
		case tried := <-s.erasures:
			s.erasing.Lock()
			s.nextErasure = nil
			s.erasing.Unlock()
			retry = nil
			if s.eraseNoted(ctx) != nil || s.emptyLog(ctx) != nil {
				retry = time.After(erasureRetry)
			}
			close(tried)
		case <-retry:
			s.wakeEraser()
		case <-ctx.Done():
			return
		}
	}
}

func (s *Store) eraseNoted(ctx context.Context) error {
	var last, freePages int64
	err := s.db.QueryRowContext(ctx, `SELECT coalesce(max(rowid), 0), coalesce(max(free_pages), 0) FROM erasures`).Scan(&last, &freePages)
	if err != nil || last == 0 {
		return err
	}
	if err := s.eraseGaps(ctx); err != nil {
		return err
	}
	if freePages > 0 {
		if err := s.eraseFreePages(ctx); err != nil {
			return err
		}
	}
	return s.writeDeletion(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`DELETE FROM erasures WHERE rowid <= $1`, last)
		return err
	})
}

// eraseGaps clears the unused space in the pages that hold users' text. It looks for them as a
// reader, for whom no room waits.
func (s *Store) eraseGaps(ctx context.Context) error {
	var soiled []uint32
	for _, tree := range []string{"records", "journal", "history", "saves", "sqlite_autoindex_saves_1"} {
		found, err := soiledPages(ctx, s.db, tree)
		if err != nil {
			return err
		}
		soiled = append(soiled, found...)
	}
	for step := range slices.Chunk(soiled, int(s.stepBytes()/pageBytes)) {
		if err := s.writeDeletion(ctx, func(tx *sql.Tx) error { return clearGapsOf(tx, step) }); err != nil {
			return err
		}
	}
	return nil
}

// eraseFreePages finds the free pages anew in each step, since other writes take them meanwhile.
func (s *Store) eraseFreePages(ctx context.Context) error {
	done := map[uint32]bool{}
	for {
		var cleared []uint32
		err := s.writeDeletion(ctx, func(tx *sql.Tx) (err error) {
			cleared, err = clearFreePages(tx, done, int(s.stepBytes()/pageBytes))
			return err
		})
		if err != nil || len(cleared) == 0 {
			return err
		}
		for _, number := range cleared {
			done[number] = true
		}
	}
}

// emptyLog gives up soon if a reader, such as a backup, needs the log: all writes wait meanwhile.
func (s *Store) emptyLog(ctx context.Context) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx = context.WithoutCancel(ctx) // the connection must get its timeout back
	if _, err := conn.ExecContext(ctx, `PRAGMA busy_timeout = 50`); err != nil {
		return err
	}
	var busy bool
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	if busy {
		err = errors.New("the write-ahead log is in use")
	}
	_, restoring := conn.ExecContext(ctx, `PRAGMA `+busyTimeout)
	return errors.Join(err, restoring)
}

// erasingLater makes a deletion that leaves its freed pages to the eraser, and so needs little space.
func erasingLater(w *write) *write {
	return &write{deletes: true, apply: func(tx *sql.Tx) error {
		defer func() { _, _ = tx.Exec(`PRAGMA ` + secureDelete) }()
		if _, err := tx.Exec(`PRAGMA secure_delete = FAST`); err != nil {
			return err
		}
		w.err = w.apply(tx)
		if w.err != nil {
			return w.err
		}
		_, err := tx.Exec(`INSERT INTO erasures VALUES (1)`)
		return err
	}}
}
