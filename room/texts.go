package room

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/room/scene"
)

// In memory a record has its scripts and their data whole, as strings that its copies share. Storage and
// the journal get it abridged: each long text is a record of its own, and is named by that record's key.
type storedText struct {
	Text string `json:"text"`
}

const (
	longestInline = 100 // bytes
	textMark      = "text:"
	// spareTextBytes is how much is kept of the texts that only the journal names. An undo that needs
	// one which has gone is refused.
	spareTextBytes = 8 << 20
)

// textIndex finds the texts by their content.
type textIndex struct {
	keys map[string]Key
	// named is when each was last abridged, by the counter of keys.
	named map[Key]Key
	// stored is the bytes of the records, and spelt those of the table's texts, with each copy counted.
	stored, spelt int
	// swept is what stored was after the last sweep.
	swept int
}

func (r *Room) indexText(key Key, before, after *storedText) {
	if before != nil {
		delete(r.texts.keys, before.Text)
		delete(r.texts.named, key)
		r.texts.stored -= len(before.Text)
	}
	if after != nil {
		r.texts.keys[after.Text], r.texts.named[key] = key, key
		r.texts.stored += len(after.Text)
	}
}

// needsRecord includes a short text that would be taken for a key.
func needsRecord(text string) bool {
	return len(text) > longestInline || strings.HasPrefix(text, textMark)
}

// visitScripted calls a function for all that a record has for scripts.
func visitScripted(record any, visit func(*scene.Scripted)) {
	ofEntity := func(e *scene.Entity) { visit(&e.Scripted) }
	switch record := record.(type) {
	case *State:
		visit(&record.Scripted)
		scene.Visit(record.States, ofEntity)
	case *Item:
		visit(&record.Scripted)
		scene.Visit(record.States, ofEntity)
		scene.Visit(record.Parts, ofEntity)
	case *Prefab:
		scene.Visit(record.Entities, ofEntity)
	case *scene.Zone:
		visit(&record.Scripted)
	case *scene.Scripted:
		visit(record)
	case *scene.Scene:
		record.VisitScripted(visit)
	}
}

func visitLongTexts(record any, visit func(string)) {
	visitScripted(record, func(s *scene.Scripted) {
		for _, text := range s.Texts() {
			if needsRecord(text) {
				visit(text)
			}
		}
	})
}

// textKeys returns the keys of the texts that a record has.
func (r *Room) textKeys(record any) (keys []Key) {
	visitLongTexts(record, func(text string) { keys = append(keys, r.texts.keys[text]) })
	return keys
}

// withTexts returns a record with each text that needs a record changed. That is a copy, if it has any.
func withTexts(record any, change func(string) string) any {
	found := false
	visitLongTexts(record, func(string) { found = true })
	if !found {
		return record
	}
	record = deepCopy(record)
	visitScripted(record, func(s *scene.Scripted) {
		texts := s.Texts()
		for i, text := range texts {
			if needsRecord(text) {
				texts[i] = change(text)
			}
		}
		s.SetTexts(texts)
	})
	return record
}

// deepCopy goes as deep as visitScripted does.
func deepCopy(record any) any {
	copied := func(list []scene.Entity) []scene.Entity { return scene.Rewritten(list, func(*scene.Entity) {}) }
	switch record := record.(type) {
	case *State:
		next := *record
		next.States = copied(next.States)
		return &next
	case *Item:
		next := *record
		next.States, next.Parts = copied(next.States), copied(next.Parts)
		return &next
	case *Prefab:
		next := *record
		next.Entities = copied(next.Entities)
		return &next
	case *scene.Zone:
		return new(*record)
	case *scene.Scripted:
		return new(*record)
	}
	return record.(*scene.Scene).Rescripted(func(*scene.Scripted) {})
}

// storeTexts gives the texts of a record that is about to be written their own records.
func (r *Room) storeTexts(record any) {
	visitLongTexts(record, func(text string) {
		if r.texts.keys[text] == 0 {
			r.write(Ref{kindText, r.keyOr(0)}, &storedText{text})
		}
	})
}

func (r *Room) abridged(record any) any {
	return withTexts(record, func(text string) string {
		key := r.texts.keys[text]
		r.texts.named[key] = r.nextKey
		return textMark + strconv.FormatUint(uint64(key), 10)
	})
}

// textKey returns the key for which a name in an abridged record stands.
func textKey(name string) Key {
	key, _ := strconv.ParseUint(strings.TrimPrefix(name, textMark), 10, 64)
	return Key(key)
}

// unabridged is the inverse of abridged.
func (r *Room) unabridged(record any) (whole any, err error) {
	stored := recordsOf[storedText](r, kindText)
	whole = withTexts(record, func(name string) string {
		if found := stored[textKey(name)]; found != nil {
			return found.Text
		}
		err = fmt.Errorf("its %.30s is missing", name)
		return ""
	})
	return whole, err
}

// countTexts keeps the total that scene.MaxTextBytes bounds. The setup is a scene, with a total of its own.
func (r *Room) countTexts(ref Ref, before, after any) {
	if ref != setupRef {
		visitScripted(before, func(s *scene.Scripted) { r.texts.spelt -= s.TextBytes() })
		visitScripted(after, func(s *scene.Scripted) { r.texts.spelt += s.TextBytes() })
	}
}

// sweepTexts deletes the texts that no record has, but for those that were named last. It looks through
// the room only once for each spareTextBytes that have been added.
func (r *Room) sweepTexts() {
	if r.texts.stored <= r.texts.swept+spareTextBytes {
		return
	}
	unused := maps.Clone(recordsOf[storedText](r, kindText))
	for ref := range r.refs() {
		visitLongTexts(r.record(ref), func(text string) { delete(unused, r.texts.keys[text]) })
	}
	newestFirst := func(a, b Key) int { return cmp.Or(cmp.Compare(r.texts.named[b], r.texts.named[a]), cmp.Compare(b, a)) }
	spare := spareTextBytes
	for _, key := range slices.SortedFunc(maps.Keys(unused), newestFirst) {
		spare -= len(unused[key].Text)
		if spare < 0 {
			r.write(Ref{kindText, key}, nil)
		}
	}
	r.texts.swept = r.texts.stored
}
