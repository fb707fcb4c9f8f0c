package store

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// entries reads "n=data".
func entries(specs ...string) (all []Entry) {
	for _, r := range records(specs...) {
		n, _ := strconv.ParseUint(r.Key, 10, 64)
		all = append(all, Entry{n, r.Data})
	}
	return all
}

func hasJournal(t *testing.T, s *Store, id string, want ...string) {
	t.Helper()
	contents, err := s.Load(t.Context(), free(id))
	is(t, err, nil)
	var got []string
	for _, e := range contents.Journal {
		got = append(got, fmt.Sprintf("%d=%s", e.N, e.Data))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("room %s has the journal %.40q, want %.40q", id, got, want)
	}
}

func TestTheJournal(t *testing.T) {
	var many []string
	for n := range 3*batchRows + 1 {
		many = append(many, fmt.Sprint(n+1, "=x"))
	}
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		create(t, s, "other")
		is(t, s.Commit(ctx, free("other"), Change{Journal: entries("2=theirs")}), nil)
		for name, c := range map[string]struct {
			change Change
			want   []string
		}{
			"comes back oldest first":            {Change{Journal: entries("10=\x00\xff", "9")}, []string{"1=a", "2=bb", "9=", "10=\x00\xff"}},
			"replaces an entry":                  {Change{Journal: entries("2=first", "2=last")}, []string{"1=a", "2=last"}},
			"drops what is below a number":       {Change{DropBelow: 2}, []string{"2=bb"}},
			"drops entries of the same commit":   {Change{Journal: entries("3=c", "4=d"), DropBelow: 4}, []string{"4=d"}},
			"takes more than a statement's rows": {Change{Journal: entries(many...)}, many},
			"takes the highest number":           {Change{Journal: []Entry{{N: math.MaxInt64}}, DropBelow: math.MaxInt64}, []string{"9223372036854775807="}},
		} {
			t.Run(name, func(t *testing.T) {
				create(t, s, "r")
				is(t, s.Commit(ctx, free("r"), Change{Journal: entries("1=a", "2=bb")}), nil)
				is(t, s.Commit(ctx, free("r"), c.change), nil)
				hasJournal(t, s, "r", c.want...)
				hasJournal(t, s, "other", "2=theirs")
				var counted, want int
				for _, e := range entries(c.want...) {
					want += entryBytes + len(e.Data)
				}
				is(t, s.db.QueryRow(`SELECT bytes FROM rooms WHERE id = 'r'`).Scan(&counted), nil)
				if counted != want {
					t.Errorf("the room counts %d bytes, want %d", counted, want)
				}
				is(t, s.DeleteRoom(ctx, free("r")), nil)
			})
		}
		create(t, s, "r")
		hasJournal(t, s, "r")
		says(t, s.Commit(ctx, free("r"), Change{Journal: []Entry{{N: math.MaxInt64 + 1}}}), "numbers end at")
	})
}

func TestAtTheCap(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	// The room counts 1,000 bytes, which is the cap.
	piece, first, second := "a="+x(782), "1="+x(100), "2="+x(100)
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{MaxBytes: 1000}), t.Context()
		for name, c := range map[string]struct {
			change  Change
			err     error
			journal []string
		}{
			"the oldest entry makes way for a new one":    {Change{Journal: entries("3=c")}, nil, []string{second, "3=c"}},
			"the journal makes way for a record":          {writing("b=" + x(200)), nil, nil},
			"an entry that cannot fit is not kept":        {Change{Journal: entries("3=" + x(2000))}, nil, nil},
			"a deletion passes, whatever its entry holds": {Change{Records: records("a"), Journal: entries("3=" + x(900))}, nil, []string{"3=" + x(900)}},
			"a refused commit leaves the journal alone":   {Change{Records: records("b=" + x(230)), Journal: entries("3=c")}, ErrFull, []string{first, second}},
			"an incidental record may pass it a little":   {Change{Records: []Record{{Kind: "i", Key: "b", Data: []byte(x(230)), Incidental: true}}}, nil, nil},
		} {
			t.Run(name, func(t *testing.T) {
				create(t, s, "r", piece)
				s.options.MaxBytes = 0
				is(t, s.Commit(ctx, free("r"), Change{Journal: entries(first, second)}), nil)
				s.options.MaxBytes = 1000
				is(t, s.Commit(ctx, free("r"), c.change), c.err)
				hasJournal(t, s, "r", c.journal...)
				is(t, s.DeleteRoom(ctx, free("r")), nil)
			})
		}
	})
}

func TestABackupHasTheJournal(t *testing.T) {
	s, restored := open(t, Options{}), t.TempDir()
	create(t, s, "r")
	is(t, s.Commit(t.Context(), free("r"), Change{Journal: entries("1=a")}), nil)
	is(t, Backup(t.Context(), s.options.Dir, filepath.Join(restored, DatabaseFile)), nil)
	hasJournal(t, open(t, Options{Dir: restored}), "r", "1=a")
}
