package words

import (
	"maps"
	"slices"
	"strings"
)

// translated has the books of the packages that are linked in.
var translated []*Book

// Entry is a sentence as the page has it.
type Entry struct {
	Key string
	// English has no verbs of package fmt, since values come cut short and rounded.
	English string
	Slots   []EntrySlot
	// Say words the sentence with a value for each slot, of the type of that slot's Zero.
	Say func(values ...any) Sentence
}

// EntrySlot is a slot's name, and the zero of the type that fills it.
type EntrySlot struct {
	Name string
	Zero any
}

// Entries lists the sentences and phrases that are translated, in order of key.
func Entries() []Entry {
	byKey := map[string]Entry{}
	for _, b := range translated {
		for _, t := range b.templates {
			byKey[t.key] = t.entry()
			for _, s := range t.slots {
				if _, counts := s.zero.(Cards); counts {
					for _, noun := range nouns {
						count := s.counting(Cards{Noun: noun})
						byKey[count.key] = count.entry()
					}
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(byKey), func(a, b Entry) int { return strings.Compare(a.Key, b.Key) })
}

// Terms returns each term with the hint for its translator.
func Terms() map[Term]string { return maps.Clone(terms) }

// counting returns the phrase that a slot for cards makes of one noun.
func (s slot) counting(c Cards) template {
	count := slot{name: "count", one: c.rename(s.one), many: c.rename(s.many), zero: 0}
	return template{key: c.key(s), slots: []slot{count}, around: []string{"", ""}}
}

func (t template) entry() Entry {
	e := Entry{Key: t.key, English: t.around[0], Say: t.fill}
	for i, s := range t.slots {
		e.English += s.forPage() + t.around[i+1]
		e.Slots = append(e.Slots, EntrySlot{s.name, s.zero})
	}
	return e
}

func (s slot) forPage() string {
	_, counts := s.zero.(Cards)
	switch {
	case s.one != "" && !counts:
		return "{" + s.name + "|" + s.one + "|" + s.many + "}"
	case strings.HasSuffix(s.verb, "q"):
		return `"{` + s.name + `}"`
	}
	return "{" + s.name + "}"
}
