package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

// Reason is the code of a refusal.
type Reason string

// The reasons for refusing an intent.
const (
	Invalid       Reason = "invalid"
	Forbidden     Reason = "forbidden"
	NotFound      Reason = "not-found"
	UnknownPrefab Reason = "unknown-prefab"
	Scenery       Reason = "scenery"
	Cycle         Reason = "cycle"
	TooDeep       Reason = "too-deep"
	Locked        Reason = "locked"
	Restricted    Reason = "restricted"
	Owned         Reason = "owned"
	Held          Reason = "held"
	NotHeld       Reason = "not-held"
	Empty         Reason = "empty"
	Limit         Reason = "limit"
	Unavailable   Reason = "unavailable"
	// Conflict refuses a change that was based on something which has changed since.
	Conflict Reason = "conflict"
	// Unconfirmed refuses what may show a hidden zone's pieces or put one out of sight, until it is confirmed.
	Unconfirmed Reason = "unconfirmed"
)

// Refusal says why nothing happened, to a program and to a person.
type Refusal struct {
	// Reason is the refusal's code, and Message its sentence for a person.
	Reason  Reason `json:"reason"`
	Message string `json:"message"`
	// Key names the message's sentence, and Values are what was filled into it.
	Key    string         `json:"key,omitempty"`
	Values map[string]any `json:"values,omitempty"`
	// Phrases has a form to translate for each of the Values that is itself English.
	Phrases map[string]scene.Phrase `json:"phrases,omitempty"`
}

func refuse(reason Reason, s words.Sentence) *Refusal {
	return &Refusal{reason, words.Capital(s.Text), s.Key, s.Values, s.Phrases}
}

// Sentence returns what the refusal tells a person.
func (no *Refusal) Sentence() words.Sentence {
	return words.Sentence{Key: no.Key, Values: no.Values, Text: no.Message, Phrases: no.Phrases}
}

// invalid words a failed check of some field, or returns nil.
func invalid(err error) *Refusal {
	if err == nil {
		return nil
	}
	return refuse(Invalid, words.NotPossible(err.Error()))
}

// Result answers an intent.
type Result struct {
	OK bool `json:"ok"`
	*Refusal
	// Target is what a grab took, and Stream the number for its poses.
	Target string `json:"target,omitempty"`
	Stream uint32 `json:"stream,omitempty"`
	// ID and IDs name what the intent made.
	ID       string   `json:"id,omitempty"`
	IDs      []string `json:"ids,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Revision is that of a tab that was saved.
	Revision int `json:"revision,omitempty"`
	// Total is what a formula came to.
	Total *int `json:"total,omitempty"`
	// Items are what a search or a peek shows.
	Items   []scene.Entity `json:"items,omitempty"`
	Results []Result       `json:"results,omitzero"`
	// Design is what a deck's template is edited with.
	Design *Design `json:"design,omitempty"`
	// Steps are what undo and redo would take back.
	Steps []NextStep `json:"steps,omitzero"`
	// Sheets are an import's spreadsheets as the table has taken them, for its report.
	Sheets []scene.Sheet `json:"-"`
	// Unmatched are the names in an imported decklist for which the room has no card.
	Unmatched []string `json:"-"`
}

// Refused returns the result of an intent that the host turns away without asking the referee.
func Refused(reason Reason, why words.Sentence) Result { return Result{Refusal: refuse(reason, why)} }
