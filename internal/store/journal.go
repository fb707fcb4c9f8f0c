package store

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"math"
	"slices"
)

// entryBytes is what an entry counts for besides its data: its number.
const entryBytes = 8

// Entry is one step in a room's journal. N rises from step to step, up to math.MaxInt64.
type Entry struct {
	N    uint64
	Data []byte
}

func (s *Store) journal(ctx context.Context, id string) ([]Entry, error) {
	return collect(ctx, s.db, func(e *Entry) []any { return []any{&e.N, &e.Data} },
		`SELECT n, data FROM journal WHERE room = $1 ORDER BY n`, id)
}

// checkNumbers refuses the numbers that a database's signed integers cannot hold.
func (c Change) checkNumbers() error {
	highest := c.DropBelow
	for _, e := range c.Journal {
		highest = max(highest, e.N)
	}
	if highest > math.MaxInt64 {
		return fmt.Errorf("the journal's numbers end at %d, and %d is past that", int64(math.MaxInt64), highest)
	}
	return nil
}

// writeJournal applies a change's part for the journal, and returns the bytes by which that grew.
func writeJournal(tx *sql.Tx, id string, c Change) (growth int64, err error) {
	if c.DropBelow > 0 {
		dropped, err := removeEntries(tx, `n < $2`, id, c.DropBelow)
		if err != nil {
			return 0, err
		}
		growth -= dropped
	}
	newest := make(map[uint64][]byte, len(c.Journal))
	for _, e := range c.Journal {
		if e.N >= c.DropBelow {
			newest[e.N] = blob(e.Data)
		}
	}
	for batch := range slices.Chunk(slices.Sorted(maps.Keys(newest)), batchRows) {
		numbers, rows := []any{id}, make([]any, 0, 3*len(batch))
		for _, n := range batch {
			numbers, rows = append(numbers, n), append(rows, id, n, newest[n])
			growth += entryBytes + int64(len(newest[n]))
		}
		replaced, err := removeEntries(tx, `n IN (`+placeholders(2, len(batch))+`)`, numbers...)
		if err != nil {
			return 0, err
		}
		growth -= replaced
		if _, err := tx.Exec(`INSERT INTO journal (room, n, data) VALUES `+valueRows(len(rows), 3), rows...); err != nil {
			return 0, err
		}
	}
	return growth, nil
}

// dropOldest frees at least so many bytes of a room's journal, or all of it.
func dropOldest(tx *sql.Tx, id string, bytes int64) (freed int64, err error) {
	type entry struct{ n, bytes int64 }
	for freed < bytes {
		oldest, err := collect(context.Background(), tx, func(e *entry) []any { return []any{&e.n, &e.bytes} },
			`SELECT n, length(data) FROM journal WHERE room = $1 ORDER BY n LIMIT $2`, id, batchRows)
		if err != nil || len(oldest) == 0 {
			return freed, err
		}
		var last int64
		for i := 0; i < len(oldest) && freed < bytes; i++ {
			last, freed = oldest[i].n, freed+entryBytes+oldest[i].bytes
		}
		if _, err := removeEntries(tx, `n <= $2`, id, last); err != nil {
			return 0, err
		}
	}
	return freed, nil
}

// removeEntries deletes the entries that meet a condition. The first argument is the room's id.
func removeEntries(tx *sql.Tx, condition string, args ...any) (freed int64, err error) {
	sizes, err := collect(context.Background(), tx, func(size *int64) []any { return []any{size} },
		`DELETE FROM journal WHERE room = $1 AND `+condition+` RETURNING length(data)`, args...)
	for _, size := range sizes {
		freed += entryBytes + size
	}
	return freed, err
}
