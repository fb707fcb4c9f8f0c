package store

import (
	"database/sql"
	"runtime"
	"slices"
)

// batchRows go in one statement, since each statement is a round trip to PostgreSQL.
const batchRows = 32

// Record is one part of a room, named by its kind and key. In a commit, nil Data deletes it.
type Record struct {
	Kind, Key string
	Data      []byte
	// Incidental is for the kinds that play adds to whatever is done. Where the cap on stored bytes
	// lets a game go on but not grow, a new one is not growth.
	Incidental bool
}

// Change is what one commit does to a room.
type Change struct {
	// Records apply in order.
	Records []Record
	// Journal is added to the room's journal. An entry replaces an earlier one with its number.
	// Near the cap on stored bytes the store drops the oldest entries, and these too if it must.
	Journal []Entry
	// DropBelow removes the entries with a lower number, also those of this change.
	DropBelow uint64
	// OwnerHash, if set, replaces the room's.
	OwnerHash []byte
	// Saves hold the tables that the change does away with.
	Saves []*Automatic
	// History, if set, ends a chapter or begins one. Near the cap the store drops chapters before entries,
	// so the journal has all that came after the newest chapter's checkpoint.
	History *Turning
}

func (s *Store) apply(tx *sql.Tx, lease Lease, c Change) error {
	if err := s.touch(tx, lease); err != nil {
		return err
	}
	if c.OwnerHash != nil {
		if _, err := tx.Exec(`UPDATE rooms SET owner_hash = $1 WHERE id = $2`, c.OwnerHash, lease.Room); err != nil {
			return err
		}
	}
	journalGrowth, err := writeJournal(tx, lease.Room, c)
	if err != nil {
		return err
	}
	change, err := putRecords(tx, lease.Room, c.Records)
	if err != nil {
		return err
	}
	savesGrowth, err := s.keepAutomatic(tx, lease.Room, c.Saves)
	if err != nil {
		return err
	}
	change.bytes += journalGrowth + savesGrowth
	total, err := s.count(tx, lease.Room, change.bytes)
	if err != nil || change.bytes <= 0 || s.options.MaxBytes == 0 {
		return err
	}
	past, err := s.overInPlay(tx, lease.Room, total)
	if err != nil {
		return err
	}
	// History and the journal give way, or deleting a piece would free nothing and every move would need space.
	unwanted := min(journalGrowth, change.bytes, total-s.options.MaxBytes*journalsOfCap/100)
	freed, err := dropPast(tx, lease.Room, max(past.bytes, unwanted))
	if err != nil {
		return err
	}
	var allowed int64
	if change.records <= 0 {
		// A moved piece may take a few more digits, and games in progress go on when the server is full.
		allowed = s.options.MaxBytes / 20
	}
	if change.bytes > freed && past.bytes-freed > allowed {
		return past.refusal
	}
	_, err = s.count(tx, lease.Room, -freed)
	return err
}

// dropPast frees at least so many bytes of a room's history and then of its journal, or all of both.
func dropPast(tx *sql.Tx, id string, bytes int64) (freed int64, err error) {
	freed, err = dropChapters(tx, id, bytes)
	if err != nil {
		return 0, err
	}
	entries, err := dropOldest(tx, id, bytes-freed)
	return freed + entries, err
}

func putRecords(tx *sql.Tx, id string, records []Record) (change sizeChange, err error) {
	for _, ofKind := range newestByKind(records) {
		for batch := range slices.Chunk(ofKind, batchRows) {
			if err := change.put(tx, id, batch); err != nil {
				return sizeChange{}, err
			}
			if len(ofKind) > batchRows {
				runtime.Gosched() // SQLite never waits, so other rooms' packets would queue behind thousands of rows
			}
		}
	}
	return change, nil
}

// newestByKind keeps the last record of each name, as one statement cannot write a row twice.
func newestByKind(records []Record) map[string][]Record {
	kinds, seen := map[string][]Record{}, make(map[[2]string]bool, len(records))
	for _, r := range slices.Backward(records) {
		if name := [2]string{r.Kind, r.Key}; !seen[name] {
			seen[name], kinds[r.Kind] = true, append(kinds[r.Kind], r)
		}
	}
	return kinds
}

type sizeChange struct{ records, bytes int64 }

// put writes records of one kind, and adds up what that changes.
func (c *sizeChange) put(tx *sql.Tx, id string, batch []Record) error {
	kind, before := batch[0].Kind, c.records
	all, deleted, kept := []any{id, kind}, []any{id, kind}, make([]any, 0, 4*len(batch))
	for _, r := range batch {
		all = append(all, r.Key)
		if r.Data == nil {
			deleted = append(deleted, r.Key)
			continue
		}
		kept = append(kept, id, kind, r.Key, r.Data)
		c.records, c.bytes = c.records+1, c.bytes+int64(len(kind)+len(r.Key)+len(r.Data))
	}
	named := func(args []any) string {
		return ` FROM records WHERE room = $1 AND kind = $2 AND key IN (` + placeholders(3, len(args)-2) + `)`
	}
	var old sizeChange
	err := tx.QueryRow(`SELECT count(*), coalesce(sum(octet_length(kind) + octet_length(key) + length(data)), 0)`+named(all), all...).Scan(&old.records, &old.bytes)
	c.records, c.bytes = c.records-old.records, c.bytes-old.bytes
	if batch[0].Incidental {
		c.records = before
	}
	if err == nil && len(deleted) > 2 {
		_, err = tx.Exec(`DELETE`+named(deleted), deleted...)
	}
	if err == nil && len(kept) > 0 {
		_, err = tx.Exec(`INSERT INTO records (room, kind, key, data) VALUES `+valueRows(len(kept), 4)+`
			ON CONFLICT (room, kind, key) DO UPDATE SET data = excluded.data`, kept...)
	}
	return err
}
