package room

import (
	"errors"
	"fmt"
	"iter"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// savedRefs yields the table's records that have no place of their own in the scene format.
func (r *Room) savedRefs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for _, s := range r.shelfOrder {
			if facts := s.facts(); !facts.inScene && !facts.ofPeople && !facts.fleeting {
				for _, key := range s.keys(r) {
					if !yield(Ref{facts.name, key}) {
						return
					}
				}
			}
		}
	}
}

// savedRecords names pieces by id, since keys never leave the host. A record that hangs on an avatar
// is left out with it.
func (r *Room) savedRecords() []scene.Record {
	var saved []scene.Record
	for ref := range r.savedRefs() {
		s := r.shelves[ref.Kind]
		copied, _ := s.decode(encoded(s.get(r, ref.Key))) // it has just been encoded
		record, onAvatar := scene.Record{Kind: ref.Kind, Assets: s.assets(copied)}, false
		for _, key := range s.pieces(copied) {
			piece := r.entities[*key]
			record.On, onAvatar, *key = append(record.On, piece.ID), onAvatar || piece.Kind() == catalog.Avatar, 0
		}
		if !onAvatar {
			record.Data = encoded(copied)
			saved = append(saved, record)
		}
	}
	return saved
}

func (r *Room) loadRecords(records []scene.Record) error {
	for i, record := range records {
		if err := r.loadRecord(record); err != nil {
			return fmt.Errorf("record number %d, of the kind %.40q: %w", i+1, record.Kind, err)
		}
	}
	if most, plural := r.Overfull(); most > 0 {
		return fmt.Errorf("the scene is past the limit of %d %s", most, plural)
	}
	return nil
}

func (r *Room) loadRecord(record scene.Record) error {
	s := r.shelves[record.Kind]
	if s == nil || s.facts().inScene || s.facts().ofPeople || s.facts().fleeting {
		return errors.New("this Baize has no such kind; upgrade Baize to open the scene")
	}
	item, err := s.decode(record.Data)
	if err != nil {
		return err
	}
	keys := s.pieces(item)
	if len(keys) != len(record.On) {
		return fmt.Errorf("it must be on %d pieces, and names %d", len(keys), len(record.On))
	}
	for i, id := range record.On {
		if r.byID[id] == nil {
			return fmt.Errorf("it is on %.40q, which is not in the scene", id)
		}
		*keys[i] = r.byID[id].key
	}
	if err := s.check(item); err != nil {
		return err
	}
	r.write(Ref{record.Kind, r.keyOr(0)}, item)
	return nil
}
