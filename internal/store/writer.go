package store

import (
	"context"
	"database/sql"
	"errors"
)

// maxGroup bounds how long the first write of a group waits for the others.
const maxGroup = 256

type write struct {
	// apply may run again after its transaction has been rolled back.
	apply func(*sql.Tx) error
	err   error
	done  chan struct{}
}

// write applies a change atomically and durably. Once the writer has taken it, it is waited for
// whatever happens to ctx, so that giving up never hides a change that was made.
func (s *Store) write(ctx context.Context, apply func(*sql.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if s.options.Database != "" {
		return s.writeAlone(ctx, apply)
	}
	w := &write{apply: apply, done: make(chan struct{})}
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
	err := s.transact(group)
	for _, w := range group {
		switch {
		case err != nil && len(group) > 1:
			// One write that does not fit on the disk must not fail the others.
			s.finish([]*write{w})
			continue
		case err != nil:
			w.err = explain(err)
		}
		close(w.done)
	}
}

// transact leaves each refusal in its write, and returns a failure of the whole transaction.
func (s *Store) transact(group []*write) error {
	tx, err := s.db.Begin()
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	for _, w := range group {
		if _, err := tx.Exec(`SAVEPOINT change`); err != nil {
			return err
		}
		if w.err = w.apply(tx); isRefusal(w.err) {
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
	return tx.Commit()
}

// isRefusal tells the store's own answers from failures of the database.
func isRefusal(err error) bool {
	return errors.Is(err, ErrNotFound) || errors.Is(err, ErrFull) || errors.Is(err, ErrLeaseLost)
}
