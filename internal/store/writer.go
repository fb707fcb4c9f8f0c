package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
)

// maxGroup bounds how long the first write of a group waits for the others.
const maxGroup = 256

type write struct {
	// apply may run again after its transaction has been rolled back.
	apply func(*sql.Tx) error
	// deletes says that it makes space, and so may use the reserve.
	deletes bool
	err     error
	done    chan struct{}
}

// write applies a change atomically and durably. Once the writer has taken it, it is waited for
// whatever happens to ctx, so that giving up never hides a change that was made.
func (s *Store) write(ctx context.Context, apply func(*sql.Tx) error) error {
	return s.submit(ctx, &write{apply: apply})
}

// writeDeletion is write for a change that only deletes. It works on a full disk.
func (s *Store) writeDeletion(ctx context.Context, apply func(*sql.Tx) error) error {
	return s.submit(ctx, &write{apply: apply, deletes: true})
}

func (s *Store) submit(ctx context.Context, w *write) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.options.Database != "" {
		return s.writeAlone(ctx, w.apply)
	}
	w.done = make(chan struct{})
	select {
	case s.writes <- w:
		<-w.done
		return w.err
	case <-s.closing:
		return ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
}

// writeGroups gives the writes that arrived during one sync a single sync of their own.
func (s *Store) writeGroups() {
	for {
		select {
		case first := <-s.writes:
			s.finish(s.gather(first))
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first *write) []*write {
	group := []*write{first}
	for len(group) < maxGroup {
		select {
		case next := <-s.writes:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

func (s *Store) finish(group []*write) {
	if s.disk.isReserveDue() {
		s.disk.resizeReserve(s.disk.reserve)
	}
	err := explain(s.transact(group))
	if err != nil && len(group) > 1 {
		// One write that does not fit on the disk must not fail the others.
		for _, w := range group {
			s.finish([]*write{w})
		}
		return
	}
	if errors.Is(err, ErrDiskFull) {
		err = s.retryWithSpace(group[0])
	}
	for _, w := range group {
		w.err = cmp.Or(err, w.err)
		close(w.done)
	}
}

func (s *Store) retryWithSpace(w *write) error {
	s.disk.reclaim(s.db)
	if w.deletes {
		s.disk.resizeReserve(0)
		defer s.disk.reclaim(s.db)
	}
	err := explain(s.transact([]*write{w}))
	if w.deletes && errors.Is(err, ErrDiskFull) {
		defer s.wakeEraser()
		return explain(s.transact([]*write{erasingLater(w)}))
	}
	return err
}

// transact leaves each refusal in its write, and returns a failure of the whole transaction.
func (s *Store) transact(group []*write) error {
	needsSpace := slices.ContainsFunc(group, func(w *write) bool { return !w.deletes })
	if needsSpace && s.disk.isFull() {
		return ErrDiskFull
	}
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, w := range group {
		if _, err := tx.Exec(`SAVEPOINT change`); err != nil {
			return err
		}
		w.err = w.apply(tx)
		if isRefusal(w.err) {
			if _, err := tx.Exec(`ROLLBACK TO SAVEPOINT change`); err != nil {
				return err
			}
		} else if w.err != nil {
			return w.err
		}
		if _, err := tx.Exec(`RELEASE SAVEPOINT change`); err != nil {
			return err
		}
	}
	used, err := usedBytes(context.Background(), tx)
	if err != nil {
		return err
	}
	// The log may hold pages for which the database has no space, and could then never be emptied.
	if needsSpace && used > s.disk.used.Load() && s.disk.left(used) < 0 {
		return ErrDiskFull
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	s.disk.used.Store(used)
	return nil
}

// isRefusal tells the store's own answers from failures of the database.
func isRefusal(err error) bool {
	return errors.Is(err, ErrNotFound) || errors.Is(err, ErrFull) || errors.Is(err, ErrLeaseLost)
}
