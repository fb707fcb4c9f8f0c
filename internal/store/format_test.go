package store

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

const newerMessage = "a newer Baize wrote it (format 999; this one reads up to 6): upgrade Baize"

func writeNewerFormat(t *testing.T, s *Store) {
	create(t, s, "r", "a=1")
	is(t, second(s.db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)), nil)
}

// databaseFiles hashes the database with its write-ahead log and that log's index.
func databaseFiles(dir string) map[string][sha256.Size]byte {
	sums := map[string][sha256.Size]byte{}
	for _, name := range []string{DatabaseFile, DatabaseFile + "-wal", DatabaseFile + "-shm", DatabaseFile + "-journal"} {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			sums[name] = sha256.Sum256(data)
		}
	}
	return sums
}

func TestANewerFolderIsRefusedUntouched(t *testing.T) {
	for name, leave := range map[string]func(t *testing.T, s *Store, dir string){
		"after a clean stop": func(t *testing.T, s *Store, dir string) {
			is(t, s.Close(), nil)
			is(t, os.CopyFS(dir, os.DirFS(s.options.Dir)), nil)
		},
		"after a crash, with its format only in the write-ahead log": func(t *testing.T, s *Store, dir string) {
			is(t, os.CopyFS(dir, os.DirFS(s.options.Dir)), nil)
		},
		"restored from a backup, which has no write-ahead log": func(t *testing.T, s *Store, dir string) {
			is(t, Backup(t.Context(), s.options.Dir, filepath.Join(dir, DatabaseFile)), nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, dir := open(t, Options{}), t.TempDir()
			writeNewerFormat(t, s)
			leave(t, s, dir)
			before := databaseFiles(dir)
			says(t, second(Open(t.Context(), Options{Dir: dir})), newerMessage)
			if after := databaseFiles(dir); !maps.Equal(before, after) {
				t.Errorf("the files were %x, and are %x", before, after)
			}
		})
	}
}

func TestANewerPostgreSQLIsRefusedUntouched(t *testing.T) {
	s, ctx := openShared(t, Options{}), t.Context()
	writeNewerFormat(t, s)
	is(t, second(s.db.Exec(`DROP TABLE journal`)), nil) // which a migration would bring back
	// Each row comes with the transaction that wrote it, so even writing it again as it was shows.
	dump := func() []string {
		tables, err := collect(ctx, s.db, func(table *string) []any { return []any{table} }, `
			SELECT tablename || query_to_xml('SELECT xmin::text AS writer, * FROM ' || tablename, true, false, '')
			FROM pg_tables WHERE schemaname = 'public' ORDER BY tablename`)
		is(t, err, nil)
		return tables
	}
	before := dump()
	says(t, second(Open(ctx, s.options)), newerMessage)
	if after := dump(); !slices.Equal(before, after) {
		t.Errorf("the tables were %s, and are %s", before, after)
	}
}
