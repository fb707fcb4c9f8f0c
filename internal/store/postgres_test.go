package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baize/baize/internal/testing/pgtest"
)

func TestNodesStartTogetherAndOneTakesARoom(t *testing.T) {
	database, ctx := pgtest.Database(t), t.Context()
	stores, failures := make([]*Store, 4), make([]error, 4)
	var nodes sync.WaitGroup
	for n := range stores {
		nodes.Go(func() { stores[n], failures[n] = Open(ctx, Options{Database: database}) })
	}
	nodes.Wait()
	is(t, errors.Join(failures...), nil)
	for n, s := range stores {
		defer s.Close()
		register(t, s, fmt.Sprint(n))
	}
	for room := range 10 {
		create(t, stores[0], fmt.Sprint(room))
		var taken atomic.Int32
		for n, s := range stores {
			nodes.Go(func() {
				if second(s.Take(ctx, fmt.Sprint(room), fmt.Sprint(n))) == nil {
					taken.Add(1)
				}
			})
		}
		nodes.Wait()
		if taken.Load() != 1 {
			t.Fatalf("%d nodes took one room", taken.Load())
		}
	}
}

func TestOnlyANodeWhoseSessionHasEndedIsEvicted(t *testing.T) {
	database, ctx := pgtest.Database(t), t.Context()
	s, other := open(t, Options{Database: database}), open(t, Options{Database: database})
	create(t, s, "r")
	is(t, s.Register(ctx, Node{ID: "one", Key: "one's"}, time.Hour), nil)
	register(t, other, "heir")
	old := take(t, s, "r", "one")
	evicts := func(when string, by *Store, want bool) {
		t.Helper()
		if got, err := by.Evict(ctx, "one's"); got != want || err != nil {
			t.Fatalf("%s, evicting gave %v, %v", when, got, err)
		}
	}
	endSession := func() {
		var pid int
		is(t, s.renewals.QueryRow(`SELECT pg_backend_pid()`).Scan(&pid), nil)
		is(t, second(other.db.Exec(`SELECT pg_terminate_backend($1, 60000)`, pid)), nil)
	}
	evicts("once it has registered", other, false)
	evicts("at the node itself", s, false)

	endSession()
	_ = s.renewals.Ping() // finds that the connection is broken
	is(t, s.Renew(ctx, "one", 0, time.Hour), nil)
	evicts("once it has renewed in a new session", other, false)
	is(t, s.Commit(ctx, old, writing("a=1")), nil)

	endSession()
	evicts("with no session", other, true)
	is(t, s.Commit(ctx, old, writing("a=2")), ErrLeaseLost)
	take(t, other, "r", "heir")
	is(t, s.Commit(ctx, old, writing("a=3")), ErrLeaseLost)
}

func TestTheTotalSurvivesRoomsThatWriteAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		var rooms sync.WaitGroup
		for n := range 6 {
			rooms.Go(func() {
				id := fmt.Sprint(n)
				var many []string
				for key := range 3 * batchRows {
					many = append(many, fmt.Sprint(key, "=", strings.Repeat("x", key*n)))
				}
				if err := errors.Join(
					s.CreateRoom(ctx, Room{ID: id}, records(many...)), s.PutAsset(ctx, id, "shared", "", []byte("art")),
					s.Commit(ctx, free(id), writing("1", "2=short")), s.PutSave(ctx, free(id), "n", make([]byte, 6000*n)),
					s.DeleteRoom(ctx, free(id)),
				); err != nil {
					t.Error(err)
				}
			})
		}
		rooms.Wait()
		var count, size int64
		is(t, s.db.QueryRow(`SELECT rooms, bytes FROM totals`).Scan(&count, &size), nil)
		if count != 0 || size != 0 {
			t.Errorf("an empty store counts %d rooms and %d bytes", count, size)
		}
	})
}

func TestALostConnectionIsToldFromARefusedStatement(t *testing.T) {
	s := openShared(t, Options{})
	for statement, unreachable := range map[string]bool{`SELECT 1/0`: false, `SELECT pg_terminate_backend(pg_backend_pid())`: true} {
		err := s.write(t.Context(), func(tx *sql.Tx) error { return second(tx.Exec(statement)) })
		if err == nil || errors.Is(err, ErrUnreachable) != unreachable {
			t.Errorf("%s gave %v", statement, err)
		}
	}
	create(t, s, "r")
}

func TestABadAddressIsRefusedWithoutItsPassword(t *testing.T) {
	for _, address := range []string{"mysql://baize:secret@127.0.0.1/baize", "postgres://baize:secret@127.0.0.1:port/baize"} {
		if _, err := Open(t.Context(), Options{Database: address}); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

func TestACopyHasEverything(t *testing.T) {
	database, from, ctx := pgtest.Database(t), open(t, Options{}), t.Context()
	specs := []string{"empty="}
	for key := range copyRows + 1 {
		specs = append(specs, fmt.Sprintf("k%04d=\x00\xff%d", key, key))
	}
	art := bytes.Repeat([]byte("1234567"), partBytes/3)
	create(t, from, "r", specs...)
	is(t, errors.Join(from.PutSave(ctx, free("r"), "noon", []byte("save")), from.PutAsset(ctx, "r", "map", "image/png", art)), nil)
	is(t, from.Commit(ctx, free("r"), Change{Journal: entries("7=step")}), nil)
	tables, err := collect(ctx, from.db, func(name *string) []any { return []any{name} },
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('nodes', 'erasures', 'goose_db_version', 'sqlite_sequence')`)
	is(t, err, nil)
	if len(tables) != len(copiedTables) {
		t.Errorf("of the tables %v, only %v are copied", tables, copiedTables)
	}

	says(t, second(Copy(ctx, t.TempDir(), database)), "no database")
	says(t, second(Copy(ctx, from.options.Dir, database)), "another Baize server")
	is(t, from.Close(), nil)
	if rooms, err := Copy(ctx, from.options.Dir, database); rooms != 1 || err != nil {
		t.Fatalf("copied %d rooms, %v", rooms, err)
	}
	says(t, second(Copy(ctx, from.options.Dir, database)), "already has rooms")

	to := open(t, Options{Database: database, MaxRooms: 1})
	holds(t, to, "r", specs...)
	hasJournal(t, to, "r", "7=step")
	is(t, to.CreateRoom(ctx, Room{ID: "second"}, nil), ErrFull)
	var got bytes.Buffer
	a, err := to.Asset(ctx, "map")
	is(t, errors.Join(err, to.CopyAsset(ctx, a, &got)), nil)
	if save, err := to.Save(ctx, "r", "noon"); string(save) != "save" || !bytes.Equal(got.Bytes(), art) {
		t.Errorf("the copy has the save %q, %v, and %d bytes of art", save, err, got.Len())
	}
	is(t, to.DeleteRoom(ctx, free("r")), nil)
	keeps(t, to)
}
