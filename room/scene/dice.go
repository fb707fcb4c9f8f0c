package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// MaxDieValue is the most characters on one face of a die.
const MaxDieValue = 40

const maxDieFaces = 20

var numberPattern = regexp.MustCompile(`^[+-]?\d{1,9}(\.\d{1,4})?$`)

// DieValue is what one face of a die says: a number, a word, or nothing.
type DieValue string

// UnmarshalJSON takes a number as well as a string.
func (v *DieValue) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, (*string)(v)) == nil {
		return nil
	}
	if json.Unmarshal(data, &number) != nil {
		return fmt.Errorf("a die's values are numbers or words, and %.40s is neither", data)
	}
	*v = DieValue(number)
	return nil
}

// Number returns the face's number, if it is one.
func (v DieValue) Number() (float64, bool) {
	number, _ := strconv.ParseFloat(string(v), 64)
	return number, numberPattern.MatchString(string(v))
}

// Word returns what the log calls a face that is no number.
func (v DieValue) Word() string { return cmp.Or(strings.TrimSpace(string(v)), "blank") }

func checkDieValues(values []DieValue) error {
	if len(values) > maxDieFaces {
		return fmt.Errorf("a die has at most %d values", maxDieFaces)
	}
	for _, value := range values {
		if strings.ContainsFunc(string(value), unicode.IsControl) {
			return errors.New("a die's value is one line of text")
		}
		if err := checkLength("a die's value", string(value), MaxDieValue); err != nil {
			return err
		}
	}
	return nil
}
