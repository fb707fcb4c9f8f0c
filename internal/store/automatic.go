package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"
)

// MostAutomatic is how many automatic saves of one cause a room keeps. The oldest goes first.
const MostAutomatic = 10

// Automatic is a save that is stored with a commit, so that both are made or neither.
type Automatic struct {
	// Title becomes the save's name, with a number after it if another save has that name.
	Title, Cause string
	Data         []byte
	// Once leaves the save out if the room has one with the same data.
	Once bool
	// Name is set by the commit.
	Name string
}

// addAutomatic returns the bytes by which the room's saves have grown, which it has not counted.
func addAutomatic(tx *sql.Tx, id string, a *Automatic) (growth int64, err error) {
	if a.Once {
		err := tx.QueryRow(`SELECT name FROM saves WHERE room = $1 AND data = $2 LIMIT 1`, id, blob(a.Data)).Scan(&a.Name)
		if !errors.Is(err, sql.ErrNoRows) {
			return 0, err
		}
	}
	saves, err := listSaves(context.Background(), tx, id)
	if err != nil {
		return 0, err
	}
	save := Save{Name: a.Title, Time: time.Now(), Cause: a.Cause}
	for n := 2; slices.ContainsFunc(saves, func(other Save) bool { return other.Name == save.Name }); n++ {
		save.Name = fmt.Sprintf("%s (%d)", a.Title, n)
	}
	// Their times are their order, also when they come in one commit.
	if len(saves) > 0 && save.Time.UnixMilli() <= saves[0].Time.UnixMilli() {
		save.Time = saves[0].Time.Add(time.Millisecond)
	}
	alike := slices.DeleteFunc(saves, func(other Save) bool { return other.Cause != a.Cause })
	for _, old := range alike[min(len(alike), MostAutomatic-1):] {
		freed, err := removeSave(tx, id, old.Name)
		if err != nil {
			return 0, err
		}
		growth -= freed
	}
	a.Name = save.Name
	return growth + int64(len(save.Name)+len(a.Data)), insertSave(tx, id, save, a.Data)
}

// keepAutomatic stores a commit's saves. Where saves have no more space, the older automatic ones go,
// and the new ones take from the space for play. It returns the growth, which it has not counted.
func (s *Store) keepAutomatic(tx *sql.Tx, id string, added []*Automatic) (growth int64, err error) {
	if len(added) == 0 {
		return 0, nil
	}
	var names []string
	for _, a := range added {
		grown, err := addAutomatic(tx, id, a)
		if err != nil {
			return 0, err
		}
		growth, names = growth+grown, append(names, a.Name)
	}
	if growth <= 0 {
		return growth, nil
	}
	total, err := s.count(tx, id, growth)
	if err != nil {
		return 0, err
	}
	freed, err := s.dropAutomatic(tx, id, growth, total, names)
	if err != nil && !errors.Is(err, ErrFull) {
		return 0, err
	}
	_, err = s.count(tx, id, freed-growth)
	return growth - freed, err
}

// makeWay admits an owner's save, whose growth has been counted, at the cost of automatic ones if it must.
func (s *Store) makeWay(tx *sql.Tx, id string, growth, total int64) error {
	_, err := s.dropAutomatic(tx, id, growth, total, nil)
	return err
}

// dropAutomatic deletes automatic saves, the oldest first, until growth that has been counted fits. It is
// ErrFull if that is not enough.
func (s *Store) dropAutomatic(tx *sql.Tx, id string, growth, total int64, spared []string) (freed int64, err error) {
	full := s.admit(tx, id, "", growth, total, uploading)
	if !errors.Is(full, ErrFull) {
		return 0, full
	}
	saves, err := listSaves(context.Background(), tx, id)
	if err != nil {
		return 0, err
	}
	for _, save := range slices.Backward(saves) {
		if save.Cause == "" || slices.Contains(spared, save.Name) {
			continue
		}
		bytes, err := removeSave(tx, id, save.Name)
		if err == nil {
			total, err = s.count(tx, id, -bytes)
		}
		if err != nil {
			return 0, err
		}
		freed += bytes
		if freed >= growth { // the room takes no more than it did
			return freed, nil
		}
		full = s.admit(tx, id, "", growth-freed, total, uploading)
		if !errors.Is(full, ErrFull) {
			break
		}
	}
	return freed, full
}
