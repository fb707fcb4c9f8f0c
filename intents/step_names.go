package intents

import (
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// stepName words a step. Its readers are those who saw the piece when the step was made.
type stepName struct {
	Text   string       `json:"text,omitempty"`
	Phrase scene.Phrase `json:"phrase,omitzero"`
	room.Readers
}

// stepWords name a step by the type of its intent. Any other is a change to its piece.
var stepWords = map[string]func(piece words.Sentence) words.Sentence{
	"grab": words.StepMove, "release": words.StepMove, "flip": words.StepFlip, "roll": words.StepRoll,
	"spawn": words.StepAdd, "duplicate": words.StepCopy, "delete": words.StepDelete, "lock": words.StepLock,
	"take": words.StepTake, "stack": words.StepStack, "draw": words.StepDraw, "play": words.StepPlay,
	"show": words.StepShow, "shuffle": words.StepShuffle, "deal": words.StepDeal, "cut": words.StepCut,
	"spread": words.StepSpread, "recall": words.StepRecall, "tap": words.StepTap, "discard": words.StepDiscard,
	"mill": words.StepDiscard, "refill": words.StepShuffle, "pour": words.StepShuffle, "template": words.StepTemplate,
	"door": words.StepDoor,
}

// deed is what one intent of a step does to which piece, in words for all who see that piece.
type deed struct {
	piece    room.Key
	name     words.Sentence
	audience room.Audience
}

// applyNamed applies an intent, and notes its deed. The piece is named as it was before, since the
// intent may hide it or take it away; one that the intent makes is named afterwards.
func (a *act) applyNamed(in Intent) *Refusal {
	named := a.noteDeed(in.name, idOf(in.action))
	no := in.action.apply(a)
	for _, id := range append([]string{a.result.ID}, a.result.IDs...) {
		if no == nil && !named {
			a.noteDeed(in.name, id)
		}
	}
	return no
}

func (a *act) noteDeed(intent, id string) bool {
	e := a.viewer().Entity(id)
	if e == nil {
		return false
	}
	say, known := stepWords[intent]
	a.deeds = append(a.deeds, deed{e.Key(), choose(known, say, words.StepChangeTo)(e.Name()), e.SeenBy()})
	return true
}

// idOf returns the id that an intent names, or "".
func idOf(in action) string {
	if fields := reflect.Indirect(reflect.ValueOf(fieldsOf(in))); fields.Kind() == reflect.Struct {
		if id := fields.FieldByName("ID"); id.Kind() == reflect.String {
			return id.String()
		}
	}
	return ""
}

// nameStep names the open writes by their first deed that is public, or else by the first. It counts
// only the other pieces that all its readers see.
func (a *act) nameStep() stepName {
	if len(a.deeds) == 0 {
		return stepName{Readers: a.witnesses(a.room.Witnesses())}
	}
	main := a.deeds[max(0, slices.IndexFunc(a.deeds, func(d deed) bool { return d.audience == room.Everyone }))]
	more := map[room.Key]bool{}
	for _, d := range a.deeds {
		if d.piece != main.piece && main.audience&^d.audience == 0 {
			more[d.piece] = true
		}
	}
	name := choose(len(more) == 0, main.name, words.StepAndMore(main.name, len(more)))
	return stepName{name.Text, name.Phrase(), a.witnesses(main.audience)}
}

// witnesses returns the players of an audience who wear no blindfold.
func (a *act) witnesses(audience room.Audience) room.Readers {
	readers := a.room.ReadersOf(audience)
	readers.Except = a.room.Blindfolded()
	return readers
}

func (n stepName) sentence() words.Sentence {
	return choose(n.Text == "", words.StepChange, words.Recall(n.Text, n.Phrase))
}

// nameFor returns a step's name if all of an audience may read it, and else calls it a change.
func (a *act) nameFor(audience room.Audience, n stepName) words.Sentence {
	hearers := a.room.ReadersOf(audience)
	if len(n.Except) > 0 || n.Private && (!hearers.Private || slices.ContainsFunc(hearers.Players, func(id string) bool { return !n.Include(id) })) {
		return words.StepChange
	}
	return n.sentence()
}

// NextStep is a step that an undo or a redo would take back.
type NextStep struct {
	// Player made the step.
	Player string `json:"player"`
	// Name follows "your" or the player's name, as "move of the pawn" does.
	Name string `json:"name"`
	// Phrase is the name in the form that is translated.
	Phrase scene.Phrase `json:"phrase,omitzero"`
	// Redo marks a step that has been undone.
	Redo bool `json:"redo,omitempty"`
	// Irreversible marks a step that shuffled, rolled or revealed something.
	Irreversible bool `json:"irreversible,omitempty"`
}

// listSteps asks for the actor's next step to undo and to redo. An owner also gets each other player's,
// newest first, among those that the owner saw.
type listSteps struct{ header }

func (*listSteps) apply(a *act) *Refusal {
	a.result.Steps = []NextStep{}
	for i, steps := range [...][]step{a.history.done, a.history.undone} {
		listed := map[string]bool{}
		for _, s := range slices.Backward(steps) {
			own, seen := s.player == a.actor.ID, s.Name.Include(a.actor.Reader())
			if listed[s.player] || (!own && (!seen || !a.isOwner() || a.room.Player(s.player) == nil)) {
				continue
			}
			listed[s.player] = true
			name := choose(seen, s.Name, stepName{}).sentence()
			a.result.Steps = append(a.result.Steps, NextStep{s.player, name.Text, name.Phrase(), i == 1, s.Irreversible})
		}
	}
	return nil
}
