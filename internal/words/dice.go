package words

import (
	"strconv"
	"strings"
)

// Die is how one die fell.
type Die struct {
	// Kind is its prefab, such as "d6".
	Kind string `json:"kind"`
	// Value is nil for a die that would not lie flat.
	Value *int `json:"value,omitempty"`
}

// Dice are the dice of one roll.
type Dice []Die

func (dice Dice) String() string {
	parts := make([]string, len(dice))
	for i, die := range dice {
		value := "cocked"
		if die.Value != nil {
			value = strconv.Itoa(*die.Value)
		}
		parts[i] = value + " (" + die.Kind + ")"
	}
	return strings.Join(parts, " + ")
}
