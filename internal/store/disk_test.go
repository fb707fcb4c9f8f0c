package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// smallDisk measures a folder as if it were on a disk of 8 MiB that other programs share.
type smallDisk struct{ others atomic.Int64 }

const smallDiskBytes, smallReserve = 8 << 20, 2 << 20

func (d *smallDisk) measure(dir string) (free, total int64, err error) {
	files, err := os.ReadDir(dir)
	free = smallDiskBytes - d.others.Load()
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			free -= info.Size()
		}
	}
	return max(free, 0), smallDiskBytes, err
}

func hasWholeReserve(t *testing.T, s *Store) {
	t.Helper()
	if info, err := os.Stat(filepath.Join(s.options.Dir, reserveFile)); err != nil || info.Size() != smallReserve {
		t.Fatalf("the reserve is %+v, %v", info, err)
	}
}

func TestAFullDisk(t *testing.T) {
	megabyte := make([]byte, 1<<20)
	for name, makeSpace := range map[string]func(t *testing.T, s *Store, d *smallDisk) error{
		"lets a room be deleted": func(t *testing.T, s *Store, _ *smallDisk) error { return s.DeleteRoom(t.Context(), free("big")) },
		"lets a save be deleted": func(t *testing.T, s *Store, _ *smallDisk) error {
			return s.DeleteSave(t.Context(), free("big"), "noon")
		},
		"recovers when other files go": func(_ *testing.T, _ *Store, d *smallDisk) error {
			d.others.Store(0)
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			d, ctx := &smallDisk{}, t.Context()
			s := open(t, Options{measure: d.measure})
			create(t, s, "big")
			create(t, s, "r", "a=1")
			is(t, s.PutSave(ctx, free("big"), "noon", megabyte), nil)
			is(t, errors.Join(s.Check(ctx), s.Close()), nil)
			left, _, err := d.measure(s.options.Dir)
			is(t, err, nil)
			d.others.Store(left)

			s = open(t, s.options)
			is(t, s.Check(ctx), ErrDiskFull)
			is(t, s.Commit(ctx, free("r"), writing("a=2")), ErrDiskFull)
			holds(t, s, "r", "a=1")
			hasWholeReserve(t, s)

			is(t, makeSpace(t, s, d), nil)
			is(t, s.Check(ctx), nil)
			is(t, s.Commit(ctx, free("r"), writing("a="+strings.Repeat("x", 100<<10))), nil)
		})
	}
}

func TestWritesLeaveTheReserveAlone(t *testing.T) {
	s, ctx := open(t, Options{measure: new(smallDisk).measure}), t.Context()
	create(t, s, "r")
	is(t, s.Commit(ctx, free("r"), writing("large="+strings.Repeat("x", smallDiskBytes-smallReserve))), ErrDiskFull)
	is(t, s.Check(ctx), nil)

	commits := 0
	for ; s.Check(ctx) == nil && commits < 1000; commits++ {
		is(t, s.Commit(ctx, free("r"), writing(fmt.Sprint(commits, "=", strings.Repeat("x", 40<<10)))), nil)
	}
	if stored := int64(commits) * 40 << 10; stored < 5<<20 || stored > smallDiskBytes-smallReserve {
		t.Errorf("the disk was full after %d bytes", stored)
	}
	hasWholeReserve(t, s)
}

func TestUploadsLeaveSpaceForPlayOnADiskSmallerThanTheCap(t *testing.T) {
	s, ctx := open(t, Options{measure: new(smallDisk).measure}), t.Context()
	create(t, s, "r")
	var err error
	for n := 0; err == nil; n++ {
		err = s.PutAsset(ctx, "r", fmt.Sprint(n), "", make([]byte, 200<<10))
	}
	says(t, err, "kept for play")
	says(t, s.PutSave(ctx, free("r"), "noon", make([]byte, 300<<10)), "kept for play")
	is(t, s.Commit(ctx, free("r"), writing("a="+strings.Repeat("x", 300<<10))), nil)
	create(t, s, "new", "a=1")
}

func TestADeletionInStepsThatWasCutShortShowsNoPartOfItsRoom(t *testing.T) {
	s, ctx := open(t, Options{measure: new(smallDisk).measure}), t.Context()
	var many []string
	for n := range 200 {
		many = append(many, fmt.Sprint(n, "=x"))
	}
	create(t, s, "other", "a=1")
	create(t, s, "r", many...)
	is(t, s.Commit(ctx, free("r"), Change{Journal: entries(many...)}), nil)
	is(t, s.writeDeletion(ctx, func(tx *sql.Tx) error { return hideRoom(tx, "r") }), nil)
	for _, err := range []error{second(s.Room(ctx, "r")), second(s.Load(ctx, free("r"))), s.Commit(ctx, free("r"), writing("a=1"))} {
		is(t, err, ErrNotFound)
	}
	is(t, s.Close(), nil)

	s = open(t, s.options)
	holds(t, s, "other", "a=1")
	var rooms, rows int
	is(t, s.db.QueryRow(`SELECT rooms, (SELECT count(*) FROM records) + (SELECT count(*) FROM journal) FROM totals`).Scan(&rooms, &rows), nil)
	if rooms != 1 || rows != 1 {
		t.Errorf("the store has %d rooms and %d rows", rooms, rows)
	}
}
