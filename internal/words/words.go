// Package words is the catalogue of what the host says: each log line and refusal is a key, its
// named values, and the English made from them. A feature declares its own in a Book of its own.
package words

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baize/baize/room/scene"
)

// Sentence is one thing said. Values hold what Text shows and no more, so whoever may read the
// one may read the other.
type Sentence struct {
	Key    string
	Values map[string]any
	Text   string
	// Phrases has the keys and values of those Values that are themselves English.
	Phrases map[string]scene.Phrase
}

func (s Sentence) String() string { return s.Text }

// Phrase returns the sentence without its English, as a part of another.
func (s Sentence) Phrase() scene.Phrase {
	values := maps.Clone(s.Values)
	for name, phrase := range s.Phrases {
		values[name] = phrase
	}
	return scene.Phrase{Key: s.Key, Values: values}
}

// Recall returns a sentence that was stored as its text and its phrase, to be a part of another. One
// from before phrases were stored has no key, so whatever it is part of stays English.
func Recall(text string, phrase scene.Phrase) Sentence {
	return Sentence{Key: phrase.Key, Values: phrase.Values, Text: text}
}

// Value is what fits in a sentence. No record does, so none can be sent whole by mistake. A seat
// reads as the game's label for it, and its value is its colour. A plain string is never translated:
// English goes in as a Sentence, a Term or a Label.
type Value interface {
	~string | int | float64 | Dice | Cards | scene.SeatLabel | Sentence
}

// Book holds the sentences of one package, and keeps their keys apart.
//
// A sentence's English has a slot for each value, in the order of its function's arguments:
//
//	{piece}                  the value as it is
//	{id:%.60q}               the value as a verb of package fmt shows it
//	{count|a card|# cards}   the first wording for 1, and else the second with the number for #
//
// A key that is declared twice, or English with the wrong number of slots, panics as the program starts.
type Book struct {
	prefix    string
	templates map[string]template
}

// NewBook returns a book whose keys begin with a prefix, such as "turns.".
// The page has its sentences in each of its languages.
func NewBook(prefix string) *Book {
	b := NewEnglishBook(prefix)
	translated = append(translated, b)
	return b
}

// NewEnglishBook is NewBook for sentences that are not translated, since their values cannot be.
func NewEnglishBook(prefix string) *Book { return &Book{prefix, map[string]template{}} }

// Plain declares a sentence that has no values.
func Plain(b *Book, key, english string) Sentence { return b.declare(key, english).fill() }

// With1 declares a sentence that has one value.
func With1[A Value](b *Book, key, english string) func(A) Sentence {
	t := b.declare(key, english, *new(A))
	return func(a A) Sentence { return t.fill(a) }
}

// With2 declares a sentence that has two values.
func With2[A, B Value](book *Book, key, english string) func(A, B) Sentence {
	t := book.declare(key, english, *new(A), *new(B))
	return func(a A, b B) Sentence { return t.fill(a, b) }
}

// With3 declares a sentence that has three values.
func With3[A, B, C Value](book *Book, key, english string) func(A, B, C) Sentence {
	t := book.declare(key, english, *new(A), *new(B), *new(C))
	return func(a A, b B, c C) Sentence { return t.fill(a, b, c) }
}

// With4 declares a sentence that has four values.
func With4[A, B, C, D Value](book *Book, key, english string) func(A, B, C, D) Sentence {
	t := book.declare(key, english, *new(A), *new(B), *new(C), *new(D))
	return func(a A, b B, c C, d D) Sentence { return t.fill(a, b, c, d) }
}

var slotPattern = regexp.MustCompile(`\{(\w+)(?::(%[.\d]*[a-z])|\|([^|}]+)\|([^|}]+))?\}`)

type slot struct {
	name, verb, one, many string
	// zero is of the type that fills the slot.
	zero any
}

type template struct {
	key   string
	slots []slot
	// around has the text before each slot, and after the last.
	around []string
}

func (b *Book) declare(key, english string, zeros ...any) template {
	values := len(zeros)
	t := template{key: b.prefix + key, around: slotPattern.Split(english, -1)}
	names := map[string]bool{}
	for _, match := range slotPattern.FindAllStringSubmatch(english, -1) {
		t.slots = append(t.slots, slot{name: match[1], verb: cmp.Or(match[2], "%v"), one: match[3], many: match[4]})
		names[match[1]] = true
	}
	switch {
	case b.templates[key].key != "":
		panic(fmt.Sprintf("the sentence %q is declared twice", t.key))
	case len(t.slots) != values || len(names) != values || strings.Count(english, "{") != values:
		panic(fmt.Sprintf("the sentence %q needs %d slots with different names: %s", t.key, values, english))
	}
	for i, zero := range zeros {
		t.slots[i].zero = zero
	}
	b.templates[key] = t
	return t
}

func (t template) fill(values ...any) Sentence {
	s := Sentence{Key: t.key, Text: t.around[0]}
	if len(values) > 0 {
		s.Values = make(map[string]any, len(values))
	}
	for i, slot := range t.slots {
		s.Text += slot.text(values[i]) + t.around[i+1]
		s.Values[slot.name] = slot.shown(values[i])
		if phrase, ok := slot.phrase(values[i]); ok {
			if s.Phrases == nil {
				s.Phrases = map[string]scene.Phrase{}
			}
			s.Phrases[slot.name] = phrase
		}
	}
	return s
}

func (s slot) text(value any) string {
	if seat, ok := value.(scene.SeatLabel); ok {
		value = cmp.Or(seat.Label, string(seat.Seat))
	}
	if cards, ok := value.(Cards); ok {
		return cards.rename(s.text(cards.Count))
	}
	switch {
	case s.one == "":
		return fmt.Sprintf(s.verb, value)
	case value == 1:
		return s.one
	}
	return strings.ReplaceAll(s.many, "#", fmt.Sprint(value))
}

// shown returns as much of a value as the text shows: it is cut short or rounded in the same way.
func (s slot) shown(value any) any {
	switch value := value.(type) {
	case int, Dice:
		return value
	case Cards:
		return value.Count
	case scene.SeatLabel:
		return string(value.Seat)
	case float64:
		rounded, _ := strconv.ParseFloat(s.text(value), 64) // every verb for a float prints one
		return rounded
	}
	return fmt.Sprintf(strings.Replace(s.verb, "q", "s", 1), value)
}

// phrase returns the key and values of a value that is English. Like the text, it gives a seat's label
// in place of its colour.
func (s slot) phrase(value any) (scene.Phrase, bool) {
	switch value := value.(type) {
	case Sentence:
		return value.Phrase(), true
	case Cards:
		return scene.Phrase{Key: value.key(s), Values: map[string]any{"count": value.Count}}, true
	case scene.SeatLabel:
		if value.Label != "" {
			return Label(value.Label).sentence().Phrase(), true
		}
		return Term(value.Seat).Sentence().Phrase(), true
	}
	return scene.Phrase{}, false
}

// Capital returns text with a capital first letter, for one that starts with a piece's name.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
