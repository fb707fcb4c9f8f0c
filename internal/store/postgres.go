package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	poolSize    = 10
	connectTime = 5 * time.Second
	// writeTime ends a transaction whose database has gone silent.
	writeTime = 30 * time.Second
	// idleTime has PostgreSQL end the transaction of a frozen node before that node's leases end,
	// so that the next node finds its rooms unlocked.
	idleTime = "3s"
	// migrationLock is "baize" in ASCII.
	migrationLock = 0x6261697a65
	codeDiskFull  = "53100"
)

func postgresConfig(address string) (*pgx.ConnConfig, error) {
	if !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		return nil, errors.New("the database's address must look like postgres://user:password@host/name")
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, err
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTime)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "baize")
	config.RuntimeParams["idle_in_transaction_session_timeout"] = idleTime
	config.RuntimeParams["default_transaction_isolation"] = "read committed"
	return config, nil
}

func (s *Store) openPostgres(ctx context.Context) error {
	config, err := postgresConfig(s.options.Database)
	if err != nil {
		return err
	}
	s.db, s.renewals = stdlib.OpenDB(*config), stdlib.OpenDB(*config)
	s.db.SetMaxOpenConns(poolSize)
	s.db.SetMaxIdleConns(poolSize)
	s.renewals.SetMaxOpenConns(1)
	s.own, s.now = s.renewals, `CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)`
	if err := s.migrateInTurn(ctx); err != nil {
		return errors.Join(fmt.Errorf("opening PostgreSQL: %w", err), s.db.Close(), s.own.Close())
	}
	return nil
}

// migrateInTurn lets nodes start together. The lock ends with its connection if that fails.
func (s *Store) migrateInTurn(ctx context.Context) error {
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, int64(migrationLock)); err != nil {
		return err
	}
	if err := migrate(ctx, s.db, goose.DialectPostgres); err != nil {
		return err
	}
	_, err = conn.ExecContext(ctx, `SELECT pg_advisory_unlock($1)`, int64(migrationLock))
	return err
}

// writeAlone gives a write a transaction of its own. PostgreSQL groups their syncs itself, and
// transactions that lock one room and then the totals cannot deadlock.
func (s *Store) writeAlone(ctx context.Context, apply func(*sql.Tx) error) error {
	select {
	case <-s.closing:
		return ErrClosed
	default:
	}
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return explainPostgres(err)
	}
	defer conn.Close()
	var socket net.Conn
	if err := conn.Raw(func(driver any) error {
		socket = driver.(*stdlib.Conn).Conn().PgConn().Conn()
		return nil
	}); err != nil {
		return explainPostgres(err)
	}
	defer time.AfterFunc(writeTime, func() { _ = socket.Close() }).Stop()

	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return explainPostgres(err)
	}
	defer func() { _ = tx.Rollback() }()
	if err := apply(tx); err != nil {
		return explainPostgres(err)
	}
	return explainPostgres(tx.Commit())
}

func explainPostgres(err error) error {
	cause, answered := errors.AsType[*pgconn.PgError](err)
	switch {
	case err == nil || isRefusal(err):
		return err
	case answered && cause.Code == codeDiskFull:
		return ErrDiskFull
	case answered && cause.SeverityUnlocalized == "ERROR": // and so rolled back
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, err)
}
