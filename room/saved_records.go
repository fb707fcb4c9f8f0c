package room

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	fastjson "github.com/goccy/go-json"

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
		copied := s.get(r, ref.Key)
		if len(s.pieces(copied)) > 0 { // whose keys are about to be cleared
			copied, _ = s.decode(encoded(copied), fastjson.Unmarshal) // it has just been encoded
		}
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
		item, err := r.readRecord(record, func(id string) (Key, bool) {
			if e := r.byID[id]; e != nil {
				return e.key, true
			}
			return 0, false
		})
		if err != nil {
			return fmt.Errorf("%s: %w", recordName(i, record), err)
		}
		r.write(Ref{record.Kind, r.keyOr(0)}, item)
	}
	if most, plural := r.Overfull(); most > 0 {
		return fmt.Errorf("the scene is past the limit of %d %s", most, plural)
	}
	return nil
}

func recordName(index int, record scene.Record) string {
	return fmt.Sprintf("record number %d, of the kind %.40q", index+1, record.Kind)
}

// readRecord decodes and checks a scene's record. Its error is scene.Faults.
func (r *Room) readRecord(record scene.Record, keyOf func(id string) (Key, bool)) (any, error) {
	var f scene.Faults
	s := r.shelves[record.Kind]
	if s == nil || s.facts().inScene || s.facts().ofPeople || s.facts().fleeting {
		f.Add("kind", errors.New("this Baize has no such kind; upgrade Baize to open the scene"))
		return nil, f.Err()
	}
	item, err := s.decode(record.Data, json.Unmarshal)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s cannot be a JSON %.40s", cmp.Or(mismatch.Field, "data"), mismatch.Value)
	} else if len(record.Data) == 0 {
		err = errors.New("it has no data")
	}
	if err != nil {
		f.Add("data", err)
		return nil, f.Err()
	}
	keys := s.pieces(item)
	f.Want(len(keys) == len(record.On), "on", "it must be on %d pieces, and names %d", len(keys), len(record.On))
	for i, id := range record.On[:min(len(keys), len(record.On))] {
		key, found := keyOf(id)
		f.Want(found, "on", "it is on %.40q, which is not in the scene", id)
		*keys[i] = key
	}
	if len(f) == 0 {
		f.Add("data", s.check(item))
	}
	return item, f.Err()
}
