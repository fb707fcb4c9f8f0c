package room

import (
	"iter"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

// Kind describes one kind of record. Storage, replication, undo, saves, resets and the asset sweep
// know no more of a kind than this. T is a struct whose exported fields are stored as JSON. A record
// never changes: put a changed copy in its place.
type Kind[T any] struct {
	// Name is the word under which databases and saves hold the kind.
	Name string
	// Field is the kind's field in an update. A kind with none never leaves the host.
	Field string
	// Project returns a record's id and what a viewer may know of it, or a nil view. It lists what is
	// public, and is not asked while the viewer cannot see one of the record's Pieces. The view has the
	// id as its "id". A kind that has one record at most returns no id, and is sent without a list.
	Project func(v Viewer, record *T) (id string, view any)
	// Pieces points to the keys of the pieces that a record hangs on. It is hidden and deleted with them.
	Pieces func(record *T) []*Key
	// Assets returns the art that a record names.
	Assets func(record *T) []string
	// SeenBy is for a kind whose records can be a seat's secret, which then keeps that seat from newcomers.
	SeenBy func(record *T) Audience
	// Lasts reports whether a change must be stored before anyone hears of it. Either record may be
	// nil. Without it, every change lasts.
	Lasts func(before, after *T) bool
	// Check reports a fault in a record that comes from a file.
	Check func(record *T) error
	// Undone puts the kind's changes in the steps that undo takes back.
	Undone bool
	// OfPeople keeps the records out of saves, and through a reset. The others belong to the table.
	OfPeople bool
	// Fleeting records are made anew by their feature each time that the room is loaded. They are never
	// stored, saved or undone, and a piece that has only such records on it is bare.
	Fleeting bool
	// Most is how many a room may hold, and Plural what they are called in the refusal.
	Most   int
	Plural words.Term

	// inScene kinds have a place of their own in the scene format.
	inScene bool
	// inSettings kinds are part of what peers are told as the room's settings.
	inSettings bool
	// installed keeps the room's indexes in step with a change.
	installed func(r *Room, key Key, before, after *T)
}

// AnyKind is a *Kind of any type.
type AnyKind interface{ newShelf() shelf }

// Get returns the record with a key, or nil.
func (k *Kind[T]) Get(r *Room, key Key) *T { return recordsOf[T](r, k.Name)[key] }

// One returns the record of a kind that has one at most, or 0 and nil.
func (k *Kind[T]) One(r *Room) (Key, *T) {
	return find(recordsOf[T](r, k.Name), func(*T) bool { return true })
}

// Count returns how many records there are.
func (k *Kind[T]) Count(r *Room) int { return r.shelves[k.Name].count() }

// All yields the records, from the oldest to the newest.
func (k *Kind[T]) All(r *Room) iter.Seq2[Key, *T] {
	return func(yield func(Key, *T) bool) {
		records := recordsOf[T](r, k.Name)
		for _, key := range sortedKeys(records) {
			if item := records[key]; item != nil && !yield(key, item) {
				return
			}
		}
	}
}

// Put replaces a record, or with the key 0 adds one, and returns its key. Its pieces must exist.
func (k *Kind[T]) Put(r *Room, key Key, item *T) Key {
	key = r.keyOr(key)
	r.write(Ref{k.Name, key}, item)
	return key
}

// Delete removes a record.
func (k *Kind[T]) Delete(r *Room, key Key) { r.write(Ref{k.Name, key}, nil) }

func recordsOf[T any](r *Room, kind string) map[Key]*T { return r.shelves[kind].(*shelfOf[T]).byKey }

// shelf is one room's records of one kind, with the Kind's answers about them. A record is a *T in
// an any, and no record is nil.
type shelf interface {
	facts() kindFacts
	get(r *Room, key Key) any
	put(r *Room, key Key, item any)
	keys(r *Room) []Key
	count() int

	decode(data []byte, parse parser) (any, error)
	check(item any) error
	project(v Viewer, item any) (id string, view any)
	pieces(item any) []*Key
	assets(item any) []string
	lasts(before, after any) bool
	isPrivate(item any) bool
	// keepsFrom reports whether one seat sees a record that another does not.
	keepsFrom(seat, other scene.Seat) bool
}

// parser is the Unmarshal of package json for what a user gives, and of fastjson for what the host has written.
type parser func(data []byte, into any) error

type kindFacts struct {
	name, field, plural                   string
	undone, ofPeople, inScene, inSettings bool
	most                                  int
	fleeting                              bool
}

type shelfOf[T any] struct {
	kind  *Kind[T]
	byKey map[Key]*T
}

func (k *Kind[T]) newShelf() shelf { return &shelfOf[T]{k, map[Key]*T{}} }

func (s *shelfOf[T]) facts() kindFacts {
	k := s.kind
	return kindFacts{k.Name, k.Field, string(k.Plural), k.Undone, k.OfPeople, k.inScene, k.inSettings, k.Most, k.Fleeting}
}

func (s *shelfOf[T]) get(_ *Room, key Key) any { return record(s.byKey[key]) }

func (s *shelfOf[T]) put(r *Room, key Key, item any) {
	before := s.byKey[key]
	after, _ := item.(*T)
	if after == nil {
		delete(s.byKey, key)
	} else {
		s.byKey[key] = after
	}
	if s.kind.installed != nil {
		s.kind.installed(r, key, before, after)
	}
}

func (s *shelfOf[T]) keys(*Room) []Key { return sortedKeys(s.byKey) }

func (s *shelfOf[T]) count() int { return len(s.byKey) }

func (s *shelfOf[T]) decode(data []byte, parse parser) (any, error) {
	item := new(T)
	return item, parse(data, item)
}

func (s *shelfOf[T]) check(item any) error { return ask(s.kind.Check, item) }

func (s *shelfOf[T]) pieces(item any) []*Key { return ask(s.kind.Pieces, item) }

func (s *shelfOf[T]) assets(item any) []string { return ask(s.kind.Assets, item) }

func (s *shelfOf[T]) project(v Viewer, item any) (string, any) { return s.kind.Project(v, item.(*T)) }

func (s *shelfOf[T]) lasts(before, after any) bool {
	from, _ := before.(*T)
	to, _ := after.(*T)
	return !s.kind.Fleeting && (s.kind.Lasts == nil || s.kind.Lasts(from, to))
}

func (s *shelfOf[T]) isPrivate(item any) bool {
	return s.kind.SeenBy != nil && s.kind.SeenBy(item.(*T)) != Everyone
}

func (s *shelfOf[T]) keepsFrom(seat, other scene.Seat) bool {
	if s.kind.SeenBy == nil {
		return false
	}
	for _, item := range s.byKey {
		if audience := s.kind.SeenBy(item); audience.Has(seat) && !audience.Has(other) {
			return true
		}
	}
	return false
}

func sortedKeys[T any](records map[Key]*T) []Key {
	keys := make([]Key, 0, len(records))
	for key := range records {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// ask returns a function's answer about a record, or the zero value if either is missing.
func ask[T, A any](question func(*T) A, item any) (answer A) {
	if item, _ := item.(*T); item != nil && question != nil {
		return question(item)
	}
	return answer
}

// record turns a nil pointer into no record.
func record[T any](item *T) any {
	if item == nil {
		return nil
	}
	return item
}
