package words

import (
	"strings"

	"github.com/baize/baize/room/scene"
)

// Term is a fixed word or two, such as a seat's colour, whose English is its key. A sentence with a term
// that was never declared stays English.
type Term string

// Label is the name of a piece, a zone, a seat or a game. The page translates one that the built-in games
// and prefabs have, and leaves any other as it is.
type Label string

// terms has each term with a hint for its translator.
var terms = map[Term]string{}

// NewTerm declares a term, as the program starts. The hint, if any, tells a translator what it is.
func NewTerm(english, hint string) Term {
	terms[Term(english)] = hint
	return Term(english)
}

// Things declares the term for what a limit counts.
func Things(plural string) Term { return NewTerm(plural, "what a limit counts") }

func init() {
	for _, seat := range scene.AllSeats() {
		NewTerm(string(seat), "colour of a seat")
	}
	for _, direction := range []string{"left", "right"} {
		NewTerm(direction, "way to pass hands")
	}
	for _, kind := range []scene.JointKind{scene.Fixed, scene.Hinge, scene.Rope, scene.Spring} {
		NewTerm(string(kind), "kind of joint")
	}
}

var (
	// Verbatim is a player's name, or other text that no language changes, where a phrase could stand.
	Verbatim = With1[string](core, "verbatim", "{text}")
	// SomeCards is a count of cards alone.
	SomeCards = With1[Cards](core, "some-cards", "{count|a card|# cards}")
	// Quoted is a label in quotation marks.
	Quoted = With1[Label](core, "quoted", "“{label}”")
)

// A term or a label alone is a phrase too. Filling a sentence needs them, so alone makes them by hand.
var _, _ = With1[Term](core, "term", "{term}"), With1[Label](core, "label", "{label}")

// Sentence returns the term alone.
func (t Term) Sentence() Sentence { return alone("term", string(t)) }

func (l Label) sentence() Sentence { return alone("label", string(l)) }

func alone(key, text string) Sentence {
	return Sentence{Key: key, Values: map[string]any{key: text}, Text: text}
}

// List parts some phrases with commas.
func List(items []Sentence) Sentence {
	texts, phrases := make([]string, len(items)), make([]scene.Phrase, len(items))
	for i, item := range items {
		texts[i], phrases[i] = item.Text, item.Phrase()
	}
	return Sentence{Key: "list", Values: map[string]any{"items": phrases}, Text: strings.Join(texts, ", ")}
}
