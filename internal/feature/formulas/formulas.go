// Package formulas rolls dice that are written down and not on the table (rule N7).
package formulas

import (
	"errors"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Feature returns the rolling of formulas.
func Feature() intents.Feature {
	return intents.Feature{Intents: map[string]intents.Type{"rollDice": intents.Social[rollDice]("chat").Adding("total")}}
}

// rollDice has the host roll a formula such as 4d6kh3+2. Words after it say what it is for.
type rollDice struct {
	intents.Header
	Formula string `json:"formula"`
	// Secret tells the others only that there was a roll.
	Secret bool `json:"secret,omitzero"`
}

func (in *rollDice) Apply(a *intents.Act) *intents.Refusal {
	if len(in.Formula) > longestFormula {
		return intents.Refuse(intents.Limit, tooLarge(errTooLarge.Sentence))
	}
	written, reason := splitReason(in.Formula)
	f, err := parse(written)
	if errors.Is(err, errTooLarge) {
		return intents.Refuse(intents.Limit, tooLarge(errTooLarge.Sentence))
	} else if why, ok := errors.AsType[*fault](err); ok {
		return intents.Refuse(intents.Invalid, unreadable(why.Sentence))
	}
	r, roller := a.Room(), a.Actor()
	total, working, dice := f.roll(r.Rand)
	told, whispered := rolled(f.text, working, total), secretlyRolled(f.text, working, total)
	if reason != "" {
		told, whispered = rolledFor(f.text, working, total, reason), secretlyRolledFor(f.text, working, total, reason)
	}
	line := room.Worded(room.Readers{}, roller, told)
	if in.Secret {
		r.Note(room.Everyone, roller, rolledInSecret)
		r.Report(room.Readers{Except: []string{roller.Reader()}}, scene.GameEvent{Kind: scene.Rolled, Player: roller.ID, Secret: true})
		line = room.Worded(room.Readers{Private: true, Players: []string{roller.Reader()}}, roller, whispered)
	}
	line.Lasting = true // or a crash would let the roller try again
	r.AddLine(roller, line)
	r.Report(line.Readers, scene.GameEvent{Kind: scene.Rolled, Player: roller.ID, Formula: f.text, Dice: dice, Total: new(float64(total)), Secret: in.Secret})
	a.Result().Total = &total
	return nil
}

var (
	book = words.NewBook("formulas.")

	rolled         = words.With3[string, string, int](book, "rolled", "rolled {formula}: {working} = {total}.")
	secretlyRolled = words.With3[string, string, int](book, "secretly-rolled", "secretly rolled {formula}: {working} = {total}.")
	// The reason is the player's own text. It comes last and in quotes, so that it cannot pass for the result.
	rolledFor         = words.With4[string, string, int, string](book, "rolled-for", "rolled {formula}: {working} = {total}, {reason:%q}.")
	secretlyRolledFor = words.With4[string, string, int, string](book, "secretly-rolled-for", "secretly rolled {formula}: {working} = {total}, {reason:%q}.")
	rolledInSecret    = words.Plain(book, "rolled-in-secret", "made a secret roll.")

	unreadable = words.With1[words.Sentence](book, "unreadable", "That formula cannot be rolled: {cause}. Write one such as 2d6+1 or 2d20kh1.")
	tooLarge   = words.With1[words.Sentence](book, "too-large", "That is too much to roll: {limit}.")
)
