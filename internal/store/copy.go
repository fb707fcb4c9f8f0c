package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// copiedTables are in the order of their references.
var copiedTables = []string{"rooms", "records", "journal", "history", "saves", "assets", "asset_parts", "asset_uses", "uploaders", "aliases", "members", "totals"}

// A statement of a copy ends at this many rows, or bytes.
const copyRows, copyBytes = 500, 4 << 20

// Copy fills a PostgreSQL database that has no rooms from a data folder that is not in use. It
// copies all or nothing, and returns the number of rooms.
func Copy(ctx context.Context, dir, database string) (rooms int, err error) {
	if _, err := os.Stat(filepath.Join(dir, DatabaseFile)); err != nil {
		return 0, fmt.Errorf("no database to copy in %s: %w", dir, err)
	}
	from, err := Open(ctx, Options{Dir: dir})
	if err != nil {
		return 0, err
	}
	defer from.Close()
	to := &Store{options: Options{Database: database}}
	if err := to.openPostgres(ctx); err != nil {
		return 0, err
	}
	defer to.own.Close()
	defer to.db.Close()
	tx, err := to.db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	defer func() { _ = tx.Rollback() }()

	// The source may be slow to read, and nodes that are running must not create a room meanwhile.
	if _, err := tx.ExecContext(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; LOCK TABLE totals IN EXCLUSIVE MODE`); err != nil {
		return 0, err
	}
	if err := tx.QueryRowContext(ctx, `DELETE FROM totals RETURNING rooms`).Scan(&rooms); err != nil {
		return 0, err
	}
	if rooms > 0 {
		return 0, errors.New("the PostgreSQL database already has rooms: copy into an empty one")
	}
	for _, table := range copiedTables {
		if err := copyTable(ctx, from.db, tx, table); err != nil {
			return 0, fmt.Errorf("copying %s: %w", table, err)
		}
	}
	if err := tx.QueryRowContext(ctx, `SELECT rooms FROM totals`).Scan(&rooms); err != nil {
		return 0, err
	}
	return rooms, tx.Commit()
}

func copyTable(ctx context.Context, from *sql.DB, to *sql.Tx, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, fields := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		fields[i] = &row[i]
	}
	for {
		var values []any
		for size := 0; size < copyBytes && len(values) < copyRows*len(row) && rows.Next(); {
			if err := rows.Scan(fields...); err != nil {
				return err
			}
			for _, value := range row {
				if data, ok := value.([]byte); ok {
					value, size = blob(data), size+len(data)
				}
				values = append(values, value)
			}
		}
		if len(values) == 0 {
			return rows.Err()
		}
		insert := fmt.Sprintf(`INSERT INTO %s (%s) VALUES %s`, table, strings.Join(columns, ", "), valueRows(len(values), len(row)))
		if _, err := to.ExecContext(ctx, insert, values...); err != nil {
			return err
		}
	}
}
