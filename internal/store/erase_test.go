package store

import (
	"bytes"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

// traces counts a text in the database and its log.
func traces(t *testing.T, s *Store, text string) (count int) {
	t.Helper()
	for _, name := range []string{DatabaseFile, DatabaseFile + "-wal"} {
		// Closing a file drops the process's locks on it, which matters to no test here.
		data, err := os.ReadFile(filepath.Join(s.options.Dir, name))
		is(t, err, nil)
		count += bytes.Count(data, []byte(text))
	}
	return count
}

// chatter has rooms write, rewrite and delete records in turn, so that rows move between pages.
func chatter(t *testing.T, s *Store, ids ...string) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, id := range ids {
		create(t, s, id)
		long := []byte(strings.Repeat("said in "+id, 2000))
		is(t, s.PutSave(t.Context(), free(id), "said in "+id, long), nil)
		is(t, s.PutAsset(t.Context(), id, id, "", long), nil)
		is(t, s.BringChapter(t.Context(), id, &Chapter{Notes: long[:99], Checkpoint: long, Moments: long}), nil)
	}
	is(t, s.write(t.Context(), func(tx *sql.Tx) error {
		for n := range 300 {
			id, c := ids[random.IntN(len(ids))], Change{}
			for range 10 {
				c.Records = append(c.Records, records(fmt.Sprint(random.IntN(300), "=", strings.Repeat("said in "+id, 1+random.IntN(40))))...)
			}
			c.Journal = entries(fmt.Sprint(n, "=said in ", id))
			if err := s.apply(tx, free(id), c); err != nil {
				return err
			}
		}
		return nil
	}), nil)
}

func TestADeletedRoomLeavesNoTrace(t *testing.T) {
	inOneGo := func(tx *sql.Tx) error { return deleteRoom(tx, "gone") }
	for name, remove := range map[string]func(*testing.T, *Store) *Store{
		"when its owner deletes it": func(t *testing.T, s *Store) *Store {
			is(t, s.DeleteRoom(t.Context(), free("gone")), nil)
			return s
		},
		"when it expires": func(t *testing.T, s *Store) *Store {
			is(t, s.DeleteUnused(t.Context(), "gone", never), nil)
			return s
		},
		"once a backup that was under way has ended": func(t *testing.T, s *Store) *Store {
			reader, err := s.db.Query(`SELECT key FROM records`)
			is(t, err, nil)
			defer reader.Close()
			is(t, s.DeleteRoom(t.Context(), free("gone")), nil)
			return s
		},
		"when there was no space to erase it, and the server then stopped": func(t *testing.T, s *Store) *Store {
			is(t, s.submit(t.Context(), erasingLater(&write{apply: inOneGo})), nil)
			is(t, s.Close(), nil)
			return open(t, s.options)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := open(t, Options{})
			chatter(t, s, "gone", "kept")
			before, err := s.Load(t.Context(), free("kept"))
			is(t, err, nil)
			s = remove(t, s)
			<-s.wakeEraser()
			if left := traces(t, s, "said in gone"); left > 0 {
				t.Errorf("the files still have its text %d times", left)
			}
			after, err := s.Load(t.Context(), free("kept"))
			is(t, err, nil)
			var verdict string
			is(t, s.db.QueryRow(`PRAGMA integrity_check`).Scan(&verdict), nil)
			if verdict != "ok" || !reflect.DeepEqual(before, after) {
				t.Errorf("the other room has changed, or the database is damaged: %s", verdict)
			}
		})
	}
}

func TestADeletedSaveLeavesNoTrace(t *testing.T) {
	s := open(t, Options{})
	create(t, s, "r")
	is(t, s.PutSave(t.Context(), free("r"), "secret name", bytes.Repeat([]byte("secret"), 5000)), nil)
	is(t, s.DeleteSave(t.Context(), free("r"), "secret name"), nil)
	<-s.wakeEraser()
	if left := traces(t, s, "secret"); left > 0 {
		t.Errorf("the files still have its text %d times", left)
	}
}

func TestOpeningAFolderLeavesNoSecretsAbout(t *testing.T) {
	s := open(t, Options{})
	is(t, s.Close(), nil)
	database, killed := filepath.Join(s.options.Dir, DatabaseFile), filepath.Join(s.options.Dir, scratchPrefix+"1")
	is(t, os.Chmod(database, 0o644), nil)
	is(t, os.Mkdir(killed, 0o700), nil)
	is(t, os.Chtimes(killed, time.Time{}, time.Now().Add(-2*scratchLife)), nil)
	create(t, open(t, s.options), "r")
	for _, name := range []string{database, database + "-wal"} {
		if info, err := os.Stat(name); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is %v, %v", name, info.Mode(), err)
		}
	}
	if exists(killed) {
		t.Error("the copy from a backup that was killed is still there")
	}
}

func FuzzClearGaps(f *testing.F) {
	f.Add([]byte{13, 0, 20, 0, 1, 0, 16, 0, 0, 16, 7, 7, 7, 7, 7, 7, 1, 2, 3, 4, 0, 0, 0, 6, 7, 7})
	f.Fuzz(func(t *testing.T, start []byte) {
		page := make([]byte, pageBytes)
		copy(page, start)
		cleared := clearGaps(page, 1)
		if !bytes.Equal(cleared[:8], page[:8]) || !bytes.Equal(clearGaps(cleared, 1), cleared) {
			t.Errorf("%x became %x", start, cleared[:min(len(start), pageBytes)])
		}
	})
}
