package store

import (
	"fmt"
	"slices"
	"testing"
)

func (s *Store) saveNames(t *testing.T) (names []string) {
	t.Helper()
	saves, err := s.Saves(t.Context(), "r")
	is(t, err, nil)
	for _, save := range saves {
		names = append(names, save.Name)
	}
	return names
}

func (s *Store) keep(t *testing.T, a Automatic) string {
	t.Helper()
	is(t, s.Commit(t.Context(), free("r"), Change{Saves: []*Automatic{&a}}), nil)
	return a.Name
}

func TestAutomaticSavesPushOutOnlyTheirOwnKind(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open(t, Options{})
		is(t, s.CreateRoom(t.Context(), Room{ID: "r"}, nil), nil)
		is(t, s.PutSave(t.Context(), free("r"), "Go", []byte("mine")), nil)
		if name := s.keep(t, Automatic{Title: "Go", Cause: "change", Data: []byte("kept")}); name != "Go (2)" {
			t.Errorf("beside an owner's save of its title, it is called %q", name)
		}
		if name := s.keep(t, Automatic{Title: "Again", Cause: "setup", Data: []byte("mine"), Once: true}); name != "Go" {
			t.Errorf("a save that the room has is kept again, as %q", name)
		}
		want := []string{"Go (2)", "Go"}
		for n := range MostAutomatic + 3 {
			name := s.keep(t, Automatic{Title: fmt.Sprint("reset ", n), Cause: "reset", Data: []byte("x")})
			if n >= 3 {
				want = slices.Insert(want, 0, name)
			}
		}
		if got := s.saveNames(t); !slices.Equal(got, want) {
			t.Errorf("the saves are %q, want %q", got, want)
		}
	})
}

func TestAutomaticSavesMakeWayWhereSpaceIsShort(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, third := open(t, Options{MaxBytes: 100_000, RoomBytes: 3100}), make([]byte, 1000)
		expect := func(when string, want ...string) {
			t.Helper()
			if got := slices.Sorted(slices.Values(s.saveNames(t))); !slices.Equal(got, want) {
				t.Fatalf("%s the saves are %q, want %q", when, got, want)
			}
		}
		is(t, s.CreateRoom(t.Context(), Room{ID: "r"}, nil), nil)
		for _, title := range []string{"a", "b", "c", "d"} {
			s.keep(t, Automatic{Title: title, Cause: "reset", Data: third})
		}
		expect("past the room's share", "b", "c", "d")
		is(t, s.PutSave(t.Context(), free("r"), "huge", make([]byte, 4000)), ErrFull)
		expect("after a save that can never fit", "b", "c", "d")
		for _, name := range []string{"x", "y", "z"} {
			is(t, s.PutSave(t.Context(), free("r"), name, third), nil)
		}
		expect("after an owner's own", "x", "y", "z")
		s.keep(t, Automatic{Title: "e", Cause: "change", Data: third})
		expect("with no space left for saves", "e", "x", "y", "z")
	})
}
