package words

import (
	"math"
	"strconv"
	"strings"
)

// Die is how one die fell.
type Die struct {
	// Kind is its prefab, such as "d6".
	Kind string `json:"kind"`
	// Custom marks a die with values of its own, so that six sixes cannot pass for a plain d6.
	Custom bool `json:"custom,omitempty"`
	// A die shows a Value, or else the word in Face.
	Value *float64 `json:"value,omitempty"`
	Face  string   `json:"face,omitempty"`
}

// Dice are the dice of one roll.
type Dice []Die

func (dice Dice) String() string {
	parts := make([]string, len(dice))
	for i, die := range dice {
		shown, kind := die.Face, die.Kind
		if die.Value != nil {
			shown = strconv.FormatFloat(*die.Value, 'f', -1, 64)
		}
		if die.Custom {
			kind = "custom " + kind
		}
		parts[i] = shown + " (" + kind + ")"
	}
	return strings.Join(parts, " + ")
}

// Sum adds up the numbers, and is nil if no die shows one.
func (dice Dice) Sum() *float64 {
	sum, numbered := 0.0, false
	for _, die := range dice {
		if die.Value != nil {
			sum, numbered = sum+*die.Value, true
		}
	}
	if !numbered {
		return nil
	}
	return new(math.Round(sum*1e4) / 1e4) // a face has four decimals at most
}

// Sentence words the roll, with the sum of its numbers if it has several dice and any number.
func (dice Dice) Sentence() Sentence {
	if sum := dice.Sum(); len(dice) > 1 && sum != nil {
		return rolledMany(dice, *sum)
	}
	return rolled(dice)
}
