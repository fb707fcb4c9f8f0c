package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/baize/baize/internal/testing/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, goleak.Cleanup(pgtest.Exit)) }

type opener func(*testing.T, Options) *Store

// onBoth runs a test on each kind of database. Options that name no store get a new one.
func onBoth(t *testing.T, test func(*testing.T, opener)) {
	t.Run("SQLite", func(t *testing.T) { test(t, open) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, openShared) })
}

func openShared(t *testing.T, options Options) *Store {
	t.Helper()
	if options.Database == "" {
		options.Database = pgtest.Database(t)
	}
	return open(t, options)
}

// free writes a room that no node has.
func free(id string) Lease { return Lease{Room: id} }

func open(t *testing.T, options Options) *Store {
	t.Helper()
	if options.Dir == "" {
		options.Dir = filepath.Join(t.TempDir(), "odd? #name%20")
	}
	s, err := Open(t.Context(), options)
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	return s
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func says(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one with %q", err, want)
	}
}

// records reads "key=data" as a record and a bare key as a deletion.
func records(specs ...string) (all []Record) {
	for _, spec := range specs {
		key, data, kept := strings.Cut(spec, "=")
		r := Record{Kind: "e", Key: key}
		if kept {
			r.Data = []byte(data)
		}
		all = append(all, r)
	}
	return all
}

func writing(specs ...string) Change { return Change{Records: records(specs...)} }

func holds(t *testing.T, s *Store, id string, want ...string) {
	t.Helper()
	got, err := s.Load(t.Context(), free(id))
	is(t, err, nil)
	same := func(a, b Record) bool { return a.Kind == b.Kind && a.Key == b.Key && bytes.Equal(a.Data, b.Data) }
	if !slices.EqualFunc(got.Records, records(want...), same) {
		t.Fatalf("room %s holds %.40v, want %.40q", id, got.Records, want)
	}
}

func create(t *testing.T, s *Store, id string, specs ...string) {
	t.Helper()
	is(t, s.CreateRoom(t.Context(), Room{ID: id, OwnerHash: []byte("hash of " + id)}, records(specs...)), nil)
}

func TestCommitsOutliveTheStore(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		for name, c := range map[string]struct{ commit, want []string }{
			"a record is added":               {[]string{"b=2"}, []string{"a=1", "b=2"}},
			"a record is replaced":            {[]string{"a=\x00\xff"}, []string{"a=\x00\xff"}},
			"nil data deletes":                {[]string{"a", "never"}, nil},
			"empty data is kept":              {[]string{"a="}, []string{"a="}},
			"the last record of one key wins": {[]string{"a", "a=2", "b=1", "b"}, []string{"a=2"}},
		} {
			t.Run(name, func(t *testing.T) {
				s := open(t, Options{})
				create(t, s, "r", "a=1")
				create(t, s, "other", "a=9")
				is(t, s.Commit(t.Context(), free("r"), writing(c.commit...)), nil)
				is(t, s.Close(), nil)
				is(t, s.Commit(t.Context(), free("r"), Change{}), ErrClosed)

				s = open(t, s.options)
				holds(t, s, "r", c.want...)
				holds(t, s, "other", "a=9")
				if room, err := s.Room(t.Context(), "r"); string(room.OwnerHash) != "hash of r" {
					t.Errorf("got %v, %v", room, err)
				}
			})
		}
	})
}

func TestADeletedRoomStaysDeleted(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r", "a=1")
		is(t, s.PutSave(ctx, free("r"), "noon", []byte("x")), nil)
		is(t, s.DeleteRoom(ctx, free("r")), nil)
		for _, err := range []error{
			s.Commit(ctx, free("r"), writing("a=2")), s.PutSave(ctx, free("r"), "n", nil), s.DeleteSave(ctx, free("r"), "noon"), s.DeleteRoom(ctx, free("r")),
			second(s.Load(ctx, free("r"))), second(s.Room(ctx, "r")), second(s.Saves(ctx, "r")), second(s.Save(ctx, "r", "noon")),
		} {
			is(t, err, ErrNotFound)
		}
		create(t, s, "r")
		holds(t, s, "r")
	})
}

func second[T any](_ T, err error) error { return err }

func TestSaves(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "r")
		for _, save := range [][2]string{{"b", "1"}, {"a", "2"}, {"c", "3"}, {"a", "4"}} {
			is(t, s.PutSave(ctx, free("r"), save[0], []byte(save[1])), nil)
		}
		is(t, s.DeleteSave(ctx, free("r"), "c"), nil)
		is(t, s.DeleteSave(ctx, free("r"), "c"), ErrNotFound)
		for _, name := range []string{"\x00", "\xff"} {
			is(t, second(s.Save(ctx, "r", name)), ErrNotFound)
			is(t, s.DeleteSave(ctx, free("r"), name), ErrNotFound)
		}
		if data, err := s.Save(ctx, "r", "a"); string(data) != "4" {
			t.Errorf("got %q, %v", data, err)
		}
		if saves, err := s.Saves(ctx, "r"); len(saves) != 2 || saves[0].Name != "a" || saves[1].Time.Year() < 2025 {
			t.Errorf("got %v, %v", saves, err)
		}
	})
}

func TestLoadingOrChangingARoomCountsAsUse(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		for _, id := range []string{"loaded", "changed", "looked up"} {
			create(t, s, id)
		}
		is(t, second(s.db.Exec(`UPDATE rooms SET used_at = 5`)), nil)
		holds(t, s, "loaded")
		is(t, s.Commit(ctx, free("changed"), writing("a=1")), nil)
		is(t, second(s.Room(ctx, "looked up")), nil)
		if ids, err := s.Unused(ctx, time.UnixMilli(6)); !slices.Equal(ids, []string{"looked up"}) {
			t.Errorf("got %v, %v", ids, err)
		}
	})
}

func TestCaps(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{MaxRooms: 2, MaxBytes: 1000}), t.Context()
		big := "a=" + strings.Repeat("x", 998)
		create(t, s, "one")
		create(t, s, "two")
		is(t, s.Commit(ctx, free("one"), writing(big)), nil)
		err := s.CreateRoom(ctx, Room{ID: "three"}, nil)
		is(t, err, ErrFull)
		says(t, err, "2 rooms")

		says(t, s.Commit(ctx, free("two"), writing("b=1")), "1000 B of stored bytes")
		is(t, s.PutSave(ctx, free("two"), "n", nil), ErrFull)
		holds(t, s, "two")

		is(t, s.Commit(ctx, free("one"), writing(big+"a few more digits")), nil)
		is(t, s.Commit(ctx, free("one"), writing(big+big)), ErrFull)

		is(t, s.DeleteRoom(ctx, free("one")), nil)
		for range 2 {
			is(t, s.PutSave(ctx, free("two"), "n", make([]byte, 799)), nil)
		}
		is(t, s.DeleteSave(ctx, free("two"), "n"), nil)
		create(t, s, "three", big[:900])
	})
}

// fillDisk lets the database grow by a few pages more. The setting belongs to a connection.
func fillDisk(t *testing.T, s *Store) {
	s.db.SetMaxOpenConns(1)
	is(t, second(s.db.Exec(`PRAGMA max_page_count = 30`)), nil)
}

func TestAFullDiskRefusesAWholeCommitUntilThereIsSpace(t *testing.T) {
	s, ctx := open(t, Options{}), t.Context()
	create(t, s, "r", "a=1")
	fillDisk(t, s)
	big := "b=" + strings.Repeat("x", 1<<20)
	is(t, s.Commit(ctx, free("r"), writing("a=2", big)), ErrDiskFull)
	holds(t, s, "r", "a=1")
	is(t, second(s.db.Exec(`PRAGMA max_page_count = 100000`)), nil)
	is(t, s.Commit(ctx, free("r"), writing("a=2", big)), nil)
	holds(t, s, "r", "a=2", big)
}

func TestAFailedWriteLeavesItsGroupAlone(t *testing.T) {
	for want, size := range map[error]int{ErrDiskFull: 1 << 20, ErrFull: 3 << 20} {
		t.Run(want.Error(), func(t *testing.T) {
			s := open(t, Options{MaxBytes: 2 << 20})
			create(t, s, "r")
			if errors.Is(want, ErrDiskFull) {
				fillDisk(t, s)
			}
			var group []*write
			for _, spec := range []string{"a=1", "b=" + strings.Repeat("x", size), "c=3"} {
				apply := func(tx *sql.Tx) error { return s.apply(tx, free("r"), writing(spec)) }
				group = append(group, &write{apply: apply, done: make(chan struct{})})
			}
			s.finish(group)
			for i, want := range []error{nil, want, nil} {
				is(t, group[i].err, want)
			}
			holds(t, s, "r", "a=1", "c=3")
		})
	}
}

func TestABackupBesideBusyRoomsIsWhole(t *testing.T) {
	s, ctx := open(t, Options{}), t.Context()
	var rooms sync.WaitGroup
	for n := range 8 {
		id := fmt.Sprint(n)
		create(t, s, id, "a=0", "b=0")
		rooms.Go(func() {
			for i := range 20 {
				if err := s.Commit(ctx, free(id), writing(fmt.Sprint("a=", i), fmt.Sprint("b=", i))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	restored := t.TempDir()
	file := filepath.Join(restored, DatabaseFile)
	err := Backup(ctx, s.options.Dir, file)
	rooms.Wait()
	is(t, err, nil)
	says(t, Backup(ctx, s.options.Dir, file), "already exists")
	says(t, Backup(ctx, s.options.Dir, filepath.Join(s.options.Dir, DatabaseFile+"-journal")), "needs the name")
	says(t, Backup(ctx, t.TempDir(), file+"2"), "no database")

	backup := open(t, Options{Dir: restored})
	for n := range 8 {
		holds(t, s, fmt.Sprint(n), "a=19", "b=19")
		if got, err := backup.Load(ctx, free(fmt.Sprint(n))); len(got.Records) != 2 || !bytes.Equal(got.Records[0].Data, got.Records[1].Data) {
			t.Errorf("got %v, %v", got.Records, err)
		}
	}
}

func TestOpenRefuses(t *testing.T) {
	for want, spoil := range map[string]func(*Store) error{
		"another Baize server": func(*Store) error { return nil },
		"not a database": func(s *Store) error {
			return errors.Join(s.Close(), os.WriteFile(filepath.Join(s.options.Dir, DatabaseFile), bytes.Repeat([]byte("junk"), 999), 0o600))
		},
	} {
		t.Run(want, func(t *testing.T) {
			s := open(t, Options{})
			is(t, spoil(s), nil)
			says(t, second(Open(t.Context(), s.options)), want)
		})
	}
}
