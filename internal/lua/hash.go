package lua

import (
	"hash/maphash"
	"math"
	"math/bits"
)

// An entry is a key outside a table's list. A removed one stays, with no value, until the
// entries are rebuilt, so that a loop can go on from it.
type entry struct {
	key, value Value
	removed    uint32 // The table's count of inserts at the removal.
}

// smallTable is the most entries that are searched without an index.
const smallTable = 8

// The seed keeps a script from choosing keys that collide. No order and no charge depends on it.
var seed = maphash.MakeSeed()

func hashNumber(f float64) uint64 {
	if f == 0 {
		f = 0 // Minus zero is the same key.
	}
	return maphash.Comparable(seed, math.Float64bits(f))
}

func hashOf(key Value) uint64 {
	switch k := key.(type) {
	case string:
		return maphash.String(seed, k)
	case float64:
		return hashNumber(k)
	}
	return maphash.Comparable(seed, key)
}

func (t *Table) valueAt(at int) Value {
	if at < 0 {
		return nil
	}
	return t.entries[at].value
}

// find returns a key's position in the entries, or -1.
func (t *Table) find(key Value) int {
	switch k := key.(type) {
	case nil:
		return -1
	case string:
		return t.findString(k)
	case float64:
		return t.findNumber(k)
	}
	return search(t, func() uint64 { return hashOf(key) }, func(other Value) bool { return other == key })
}

func (t *Table) findNumber(key float64) int {
	return search(t, func() uint64 { return hashNumber(key) }, func(other Value) bool {
		f, ok := other.(float64)
		return ok && f == key
	})
}

func search(t *Table, hash func() uint64, matches func(Value) bool) int {
	if t.index == nil {
		for at := range t.entries {
			if matches(t.entries[at].key) {
				return at
			}
		}
		return -1
	}
	mask := uint64(len(t.index) - 1)
	for slot := hash() & mask; ; slot = (slot + 1) & mask {
		if at := int(t.index[slot]) - 1; at < 0 || matches(t.entries[at].key) {
			return at
		}
	}
}

// findString is search written out, since nearly every instruction that reads a table comes here.
func (t *Table) findString(key string) int {
	if len(key) > 64 {
		t.state.chargeBytes(len(key))
	}
	if t.index == nil {
		for at := range t.entries {
			if other, ok := t.entries[at].key.(string); ok && other == key {
				return at
			}
		}
		return -1
	}
	mask := uint64(len(t.index) - 1)
	for slot := maphash.String(seed, key) & mask; ; slot = (slot + 1) & mask {
		at := int(t.index[slot]) - 1
		if at < 0 {
			return at
		}
		if other, ok := t.entries[at].key.(string); ok && other == key {
			return at
		}
	}
}

// setEntry stores a value for the key that find placed at the given position.
func (t *Table) setEntry(at int, key, value Value) {
	if value == nil && t.valueAt(at) == nil {
		return
	}
	if t.borrowed {
		t.own()
	}
	if at >= 0 {
		// As in MoonSharp, a removed key keeps its place until another is inserted.
		e := &t.entries[at]
		if e.value != nil || e.removed == t.inserts {
			e.value, e.removed = value, t.inserts
			return
		}
	}
	if len(t.entries) == cap(t.entries) || len(t.entries) >= max(smallTable, len(t.index)*3/4) {
		t.rebuild()
	} else if at >= 0 {
		t.entries[at].key = nil
	}
	t.inserts++
	t.entries = append(t.entries, entry{key: key, value: value})
	if t.index != nil {
		t.link(len(t.entries) - 1)
	}
}

// link indexes an entry. It takes over a slot whose key was forgotten, or else a key that keeps
// coming back would leave an ever longer run to search.
func (t *Table) link(at int) {
	mask := uint64(len(t.index) - 1)
	slot := hashOf(t.entries[at].key) & mask
	for t.index[slot] != 0 && t.entries[t.index[slot]-1].key != nil {
		slot = (slot + 1) & mask
	}
	t.index[slot] = int32(at + 1)
}

// rebuild drops the removed entries, and makes room for more.
func (t *Table) rebuild() {
	live, keyBytes := 0, 0
	for _, e := range t.entries {
		if e.value != nil {
			name, _ := e.key.(string)
			live, keyBytes = live+1, keyBytes+len(name)
		}
	}
	capacity, slots := max(4, live+live/2+1), 0
	if live < smallTable {
		capacity = min(capacity+1, smallTable)
	} else {
		slots = 1 << bits.Len(uint(capacity*4/3))
	}
	t.state.Charge(4 + len(t.entries) + keyBytes/bytesPerStep)
	t.state.Alloc(max(0, (capacity-cap(t.entries))*entryBytes+(slots-len(t.index))*4))

	old, listAt := t.entries, int(t.listAt)
	t.entries, t.index, t.listAt = make([]entry, 0, capacity), nil, 0
	if slots > 0 {
		t.index = make([]int32, slots)
	}
	for at, e := range old {
		if e.value == nil {
			continue
		}
		if t.entries = append(t.entries, e); at < listAt {
			t.listAt++
		}
		if slots > 0 {
			t.link(len(t.entries) - 1)
		}
	}
}
