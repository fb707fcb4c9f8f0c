package room

import (
	"encoding/json"
	"slices"
)

// Moment is what history keeps of an entry in the journal: the table's and the players' changes, forwards
// only. A checkpoint is a moment that makes every record.
type Moment struct {
	Time    int64    `json:"time"`
	Changes []Change `json:"changes"`
}

// Change makes a record, deletes it, or gives some of its fields new values.
type Change struct {
	Ref
	Made   json.RawMessage            `json:"made,omitempty"`
	Gone   bool                       `json:"gone,omitempty"`
	Fields map[string]json.RawMessage `json:"fields,omitempty"`
	Items  *Restock                   `json:"items,omitempty"`
	// Motion marks a piece that only went on from where it was left, as a die does until it rests.
	Motion bool `json:"motion,omitempty"`
}

// Restock changes what a deck or a bag holds: from At on, In takes the place of so many items.
type Restock struct {
	At  int   `json:"at,omitempty"`
	Out int   `json:"out,omitempty"`
	In  []Key `json:"in,omitempty"`
}

// ofTable reports whether a rewind takes the kind's records back.
func (f kindFacts) ofTable() bool { return !f.ofPeople && !f.fleeting }

// inHistory adds the players, whose seats decide what each of them saw.
func (f kindFacts) inHistory() bool { return f.ofTable() || f.name == kindPlayer }

// MomentOf returns what history keeps of an entry, which may be no change at all.
func (r *Room) MomentOf(entry *Entry) *Moment {
	m := &Moment{Time: entry.Time}
	for _, key := range entry.Texts {
		if text := r.record(Ref{kindText, key}); text != nil {
			m.Changes = append(m.Changes, Change{Ref: Ref{kindText, key}, Made: encoded(text)})
		}
	}
	for i := range entry.Diffs {
		d := &entry.Diffs[i]
		if s := r.shelves[d.Kind]; s == nil || !s.facts().inHistory() {
			continue
		}
		c := Change{Ref: d.Ref, Made: d.Made, Gone: d.Deleted != nil, Motion: d.isMove() && !d.Undone}
		if len(d.Fields) > 0 {
			c.Fields = make(map[string]json.RawMessage, len(d.Fields))
		}
		for name, values := range d.Fields {
			c.Fields[name] = values[1]
		}
		if d.Items != nil {
			c.Items = &Restock{d.Items.At, len(d.Items.Out), d.Items.In}
		}
		m.Changes = append(m.Changes, c)
	}
	return m
}

// Checkpoint notes the room as its journal has it, and the art that it names. Nothing may be uncommitted.
// Records never change, so the costly part is left to a function that any goroutine may call later.
func (r *Room) Checkpoint() (changes func() []Change, art []string) {
	var refs []Ref
	var records []any
	var texts []Key
	add := func(ref Ref, record any) {
		art, texts = append(art, r.shelves[ref.Kind].assets(record)...), append(texts, r.textKeys(record)...)
		refs, records = append(refs, ref), append(records, r.abridged(record))
	}
	for _, s := range r.shelfOrder {
		switch facts := s.facts(); {
		case facts.name == kindEntity:
			for _, e := range r.parentsFirst() {
				state := e.State
				state.Local, state.hold = e.journaled, hold{}
				add(e.Ref(), &state)
			}
		case facts.inHistory() && facts.name != kindText:
			for _, key := range s.keys(r) {
				add(Ref{facts.name, key}, s.get(r, key))
			}
		}
	}
	for _, key := range distinct(texts) {
		refs, records = append(refs, Ref{kindText, key}), append(records, r.record(Ref{kindText, key}))
	}
	return func() []Change {
		all := make([]Change, len(refs))
		for i, ref := range refs {
			all[i] = Change{Ref: ref, Made: encoded(records[i])}
		}
		return all
	}, distinct(art)
}

func (r *Room) parentsFirst() (all []*Entity) {
	for e := range r.Entities() {
		if e.parent == nil {
			all = slices.AppendSeq(all, e.Subtree())
		}
	}
	return all
}

// disturbed returns the decks and bags that the open transaction takes from, reorders or lets someone
// look into. One that passes out of sight counts too, or a rewind would tell what was done with it there.
func (r *Room) disturbed() (keys []Key) {
	seen := map[Key]bool{}
	for _, w := range r.open.writes {
		if had := itemsOf(w.Before); len(had) > 0 && !seen[w.Key] {
			seen[w.Key] = true
			if r.lostOrder(w.Key, had) {
				keys = append(keys, w.Key)
			}
		}
		before, _ := w.Before.(*State)
		after, _ := w.After.(*State)
		if before != nil && after != nil && len(before.Items) > 0 && (after.Edition != before.Edition || (after.Exposed && !before.Exposed)) {
			keys = append(keys, w.Key)
		}
	}
	for _, e := range r.open.stale {
		if len(e.Items) > 0 && e.known.valid && !e.gone && e.known.entity&^e.seenBy != 0 {
			keys = append(keys, e.key)
		}
	}
	for _, e := range r.open.events {
		switch e.What.(type) {
		case Searched, Scried, Peeked:
			keys = append(keys, e.Piece)
		}
	}
	return distinct(keys)
}

func itemsOf(record any) []Key {
	switch record := record.(type) {
	case *State:
		return record.Items
	case *Item:
		return record.Items
	}
	return nil
}

// lostOrder reports whether a container has done more than gain items, or be deleted with those that it had.
func (r *Room) lostOrder(key Key, had []Key) bool {
	now := r.record(Ref{kindEntity, key})
	if now == nil {
		now = r.record(Ref{kindItem, key})
	}
	if now == nil {
		return slices.ContainsFunc(had, func(item Key) bool { return r.items[item] != nil || r.entities[item] != nil })
	}
	for _, item := range itemsOf(now) {
		if len(had) > 0 && had[0] == item {
			had = had[1:]
		}
	}
	return len(had) > 0
}
