package lua

import (
	"iter"
	"math"
	"slices"
)

// Table is a Lua table, which lists its keys in the order of their insertion. Its methods are
// raw: they consult no metatable. They charge the State that made the table.
type Table struct {
	state *State
	meta  *Table

	// The keys 1 to len(list) were inserted in a row, just before entries[listAt].
	list    []Value
	entries []entry
	index   []int32 // A hash table of positions in entries, plus one. Small tables have none.
	listAt  int32

	border   int32  // The keys 1 to border are known to have values.
	inserts  uint32 // How many keys were ever added to entries.
	id, mark uint32
	borrowed bool // The entries and index are a Library's, and are copied before a write.
}

// NewTable makes an empty table.
func (s *State) NewTable() *Table { return s.newTable(0, 0) }

// NewList makes a table of the values, under the keys from 1 up.
func (s *State) NewList(values ...Value) *Table {
	t := s.newTable(len(values), 0)
	for i, v := range values {
		s.adopt(v)
		t.setInt(i+1, v)
	}
	return t
}

// NewRecord makes a table of keys and values, which alternate.
func (s *State) NewRecord(pairs ...Value) *Table {
	t := s.newTable(0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		t.Set(pairs[i], pairs[i+1])
	}
	return t
}

func (s *State) newTable(items, fields int) *Table {
	s.Charge(4 + (items+fields)/4)
	s.Alloc(tableBytes + items*slotBytes + fields*entryBytes)
	return &Table{state: s, list: make([]Value, 0, items), entries: make([]entry, 0, fields)}
}

// Metatable is the table's metatable, or nil.
func (t *Table) Metatable() *Table { return t.meta }

// SetMetatable replaces the table's metatable.
func (t *Table) SetMetatable(meta *Table) { t.meta = meta }

// Get returns the value of a key, or nil.
func (t *Table) Get(key Value) Value {
	switch k := key.(type) {
	case string:
		return t.Field(k)
	case float64:
		if i := int(k); float64(i) == k && uint(i-1) < uint(len(t.list)) {
			return t.list[i-1]
		}
	}
	return t.valueAt(t.find(key))
}

// Field is Get for a string.
func (t *Table) Field(name string) Value { return t.valueAt(t.findString(name)) }

// At is Get for a whole number. A list starts at 1.
func (t *Table) At(i int) Value {
	if uint(i-1) < uint(len(t.list)) {
		return t.list[i-1]
	}
	return t.valueAt(t.findNumber(float64(i)))
}

// Len counts the values from key 1 up to the first nil.
func (t *Table) Len() int {
	known := t.border
	for t.At(int(t.border)+1) != nil {
		t.border++
	}
	t.state.Charge(int(t.border-known) / 2)
	return int(t.border)
}

// Set stores a value, or removes the key if the value is nil. The key is neither nil nor NaN.
func (t *Table) Set(key, value Value) {
	t.state.Charge(2)
	t.state.adopt(key)
	t.state.adopt(value)
	t.set(key, value)
}

// Append stores a value under the key Len()+1.
func (t *Table) Append(value Value) {
	t.state.Charge(2)
	t.state.adopt(value)
	t.setInt(t.Len()+1, value)
}

func (t *Table) set(key, value Value) {
	switch k := key.(type) {
	case nil:
		t.state.Errorf("table index is nil")
	case float64:
		if i := int(k); float64(i) == k && 0 <= i && i <= math.MaxInt32 {
			t.setInt(i, value)
			return
		}
		if math.IsNaN(k) {
			t.state.Errorf("table index is NaN")
		}
	}
	t.setEntry(t.find(key), key, value)
}

func (t *Table) setInt(i int, value Value) {
	if value == nil && 0 < i && i <= int(t.border) {
		t.border = int32(i - 1)
	}
	if uint(i-1) < uint(len(t.list)) {
		t.list[i-1] = value
		return
	}
	at := t.findNumber(float64(i))
	if at >= 0 || value == nil || i != len(t.list)+1 || i > 1 && int(t.listAt) != len(t.entries) {
		t.setEntry(at, integer(i), value)
		return
	}
	if len(t.list) == cap(t.list) {
		t.list = grow(t.state, t.list, max(4, len(t.list)*3/2), slotBytes)
	}
	t.list, t.listAt = append(t.list, value), int32(len(t.entries))
}

// grow moves items to an array of the given capacity, if the budgets allow.
func grow[T any](s *State, items []T, capacity, bytesEach int) []T {
	s.Alloc(max(capacity-cap(items), 0) * bytesEach)
	s.Charge(capacity / 4)
	return append(make([]T, 0, capacity), items...)
}

// All lists the keys and values as pairs does. The loop may change or remove keys, but not add any.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		for key, value, at := t.from(0); key != nil && yield(key, value); {
			key, value, at = t.from(at + 1)
		}
	}
}

// from returns the first pair at or after a place in the table's order, and its own place.
func (t *Table) from(start int) (key, value Value, place int) {
	listAt, end := int(t.listAt), len(t.entries)+len(t.list)
	for place = start; place < end; place++ {
		switch {
		case place < listAt:
			key, value = t.entries[place].key, t.entries[place].value
		case place >= listAt+len(t.list):
			key, value = t.entries[place-len(t.list)].key, t.entries[place-len(t.list)].value
		case t.list[place-listAt] != nil:
			key, value = integer(place-listAt+1), t.list[place-listAt]
		}
		if value != nil {
			break
		}
	}
	if t.state.Charge(1 + (place-start)/8); value == nil {
		return nil, nil, end
	}
	return key, value, place
}

// next returns the pair that follows a key, or the first one for nil.
func (t *Table) next(after Value) (key, value Value) {
	place := -1
	if f, ok := after.(float64); ok && f == math.Trunc(f) && 1 <= f && f <= float64(len(t.list)) {
		place = int(t.listAt) + int(f) - 1
	} else if after != nil {
		if place = t.find(after); place < 0 {
			t.state.Errorf("invalid key to 'next'")
		}
		if place >= int(t.listAt) {
			place += len(t.list)
		}
	}
	key, value, _ = t.from(place + 1)
	return key, value
}

// own ends the sharing of a Library's entries.
func (t *Table) own() {
	t.state.Alloc(len(t.entries)*entryBytes + len(t.index)*4)
	t.entries = append(make([]entry, 0, len(t.entries)), t.entries...)
	t.index, t.borrowed = slices.Clone(t.index), false
}
