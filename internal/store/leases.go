package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Lease is the right to write a room. It ends when it is released, when a later one is taken, or
// when its node expires or is evicted. With a Number of 0 it writes only a room that no node has, which
// is every room of a server that runs alone.
type Lease struct {
	Room string
	// Number rises with each lease on the room. Its column is named fence.
	Number int64
}

// Node is a server that shares the database. Others reach it at Address, and show it Key.
type Node struct {
	ID, Address, Key string
	// Load is what it last told Renew. Only LeastLoaded fills it in.
	Load int64
}

// leased is the condition, on a row of rooms, that a live node has it.
func (s *Store) leased() string { return s.isLive("rooms.node") }

func (s *Store) isLive(node string) string {
	return `EXISTS (SELECT 1 FROM nodes WHERE nodes.id = ` + node + ` AND expires_at > ` + s.now + `)`
}

// touch marks a room as used. Every write to a room starts here, and so fails if the room has gone
// or the lease has ended. The row then stays locked, so the next lease waits for the write.
func (s *Store) touch(tx *sql.Tx, lease Lease) error {
	return whyNot(tx, lease.Room, tx.QueryRow(`UPDATE rooms SET used_at = $1
		WHERE id = $2 AND `+notDeleted+` AND $3 = CASE WHEN `+s.leased()+` THEN fence ELSE 0 END RETURNING fence`,
		time.Now().UnixMilli(), lease.Room, lease.Number).Scan(&lease.Number))
}

// whyNot explains a statement that found no room to change.
func whyNot(tx *sql.Tx, id string, err error) error {
	if !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	if err := tx.QueryRow(`SELECT id FROM rooms WHERE id = $1 AND `+notDeleted, id).Scan(&id); err != nil {
		return orNotFound(err)
	}
	return ErrLeaseLost
}

// Register makes a node live for a lifetime, and forgets the nodes that have expired.
func (s *Store) Register(ctx context.Context, node Node, lifetime time.Duration) error {
	if _, err := s.renewals.ExecContext(ctx, `DELETE FROM nodes WHERE expires_at <= `+s.now); err != nil {
		return err
	}
	_, err := s.renewals.ExecContext(ctx, `INSERT INTO nodes (id, address, key, load, expires_at)
		VALUES ($1, $2, $3, 0, `+s.now+` + $4) RETURNING `+s.markSession(), node.ID, node.Address, node.Key, lifetime.Milliseconds())
	return err
}

// Renew extends all of a node's leases, and tells how loaded it is. It is ErrLeaseLost for a node
// that has expired.
func (s *Store) Renew(ctx context.Context, node string, load int64, lifetime time.Duration) error {
	err := s.renewals.QueryRowContext(ctx, `UPDATE nodes SET load = $1, expires_at = `+s.now+` + $2
		WHERE id = $3 AND expires_at > `+s.now+` RETURNING `+s.markSession(), load, lifetime.Milliseconds(), node).Scan(new(bool))
	if errors.Is(err, sql.ErrNoRows) {
		return ErrLeaseLost
	}
	return err
}

// Deregister ends all of a node's leases.
func (s *Store) Deregister(ctx context.Context, node string) error {
	_, err := s.renewals.ExecContext(ctx, `DELETE FROM nodes WHERE id = $1`, node)
	return err
}

// markSession is SQL, on a row of nodes, that ties the node's key to the session that runs it, with a
// lock that PostgreSQL frees when that session ends. Each renewal repeats it, as its session may be new.
func (s *Store) markSession() string {
	if s.options.Database == "" {
		return `TRUE`
	}
	return `pg_try_advisory_lock_shared(hashtextextended(key, 0))`
}

// Evict ends the leases of the node with a key, if the session that last renewed them has ended, and
// reports whether it did. A live node can lose its session too, so the caller needs a second sign of
// death. Only PostgreSQL has sessions.
func (s *Store) Evict(ctx context.Context, key string) (bool, error) {
	result, err := s.db.ExecContext(ctx, `DELETE FROM nodes WHERE key = $1 AND pg_try_advisory_xact_lock(hashtextextended($1, 0))`, key)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// Take leases a room to a live node, unless another has it. It ends the node's own earlier lease.
func (s *Store) Take(ctx context.Context, id, node string) (Lease, error) {
	lease := Lease{Room: id}
	err := s.write(ctx, func(tx *sql.Tx) error {
		return whyNot(tx, id, tx.QueryRow(`UPDATE rooms SET node = $1, fence = fence + 1
			WHERE id = $2 AND (node = $1 OR NOT `+s.leased()+`) AND `+s.isLive("$1")+` RETURNING fence`, node, id).Scan(&lease.Number))
	})
	return lease, err
}

// Release ends a lease, if it has not ended.
func (s *Store) Release(ctx context.Context, lease Lease) error {
	_, err := s.db.ExecContext(ctx, `UPDATE rooms SET node = '', used_at = $1 WHERE id = $2 AND fence = $3`,
		time.Now().UnixMilli(), lease.Room, lease.Number)
	return err
}

// Holder returns the node that has a room, or the zero Node.
func (s *Store) Holder(ctx context.Context, id string) (n Node, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(nodes.id, ''), coalesce(address, ''), coalesce(key, '')
		FROM rooms LEFT JOIN nodes ON nodes.id = rooms.node AND expires_at > `+s.now+` WHERE rooms.id = $1`, id).Scan(&n.ID, &n.Address, &n.Key)
	return n, orNotFound(err)
}

// LeastLoaded returns the least loaded of the nodes that have a margin of their lifetime left, or the
// zero Node. Each room adds roomLoad at once, so a burst of rooms is spread between two renewals.
func (s *Store) LeastLoaded(ctx context.Context, preferred string, roomLoad int64, margin time.Duration) (n Node, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT id, address, key, load FROM nodes WHERE expires_at > `+s.now+` + $1
		ORDER BY load + $2 * (SELECT count(*) FROM rooms WHERE node = nodes.id), id <> $3, id LIMIT 1`,
		margin.Milliseconds(), roomLoad, preferred).Scan(&n.ID, &n.Address, &n.Key, &n.Load)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return n, err
}
