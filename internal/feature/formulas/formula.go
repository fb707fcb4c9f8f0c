package formulas

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const (
	longestFormula = 200 // bytes
	mostDice       = 200
	mostSides      = 1_000_000
	largestNumber  = 1_000_000_000
)

// fault is why a formula cannot be rolled, in words that follow a colon.
type fault struct{ words.Sentence }

func (f *fault) Error() string { return f.Text }

var (
	errTooLarge = &fault{words.With2[int, int](book, "limits", "a formula has at most {characters} characters, with any words after it, and {dice} dice, of up to a million sides, and adds at most a billion at a time")(longestFormula, mostDice)}
	errEmpty    = &fault{words.Plain(book, "empty", "it is empty")}
	errNoDice   = &fault{words.Plain(book, "no-dice", "it has no dice")}
	errNoSides  = &fault{words.Plain(book, "no-sides", "it needs a die, with a side")}
	errBadKeep  = &fault{words.Plain(book, "bad-keep", "it must keep at least one die, and no more than it rolls")}
	senseless   = words.With1[string](book, "senseless", "it makes no sense from {rest:%.20q} on")
)

// term is a number, or some dice of which the highest or lowest are kept.
type term struct {
	sign int
	// dice is 0 for a number, which is then in low.
	dice, low, high int
	kept            int
	keepsLowest     bool
}

type formula struct {
	text  string
	terms []term
}

var termPattern = regexp.MustCompile(`^([+-]?)(?:(\d*)d(\d+|%|f)(?:(kh|kl|k|dh|dl)(\d*))?|(\d+))`)

// reasonPattern finds where words begin after a formula: at a # or a colon, or at a word that no formula has.
var reasonPattern = regexp.MustCompile(`(?i)[#:]|[\s,]+[("“']?\pL[\pL\pN%+-]*`)

// formulaWord matches what a formula may have after a space, whether or not it is complete.
var formulaWord = regexp.MustCompile(`(?i)^[\s,]+(d[f%]?|[kd][hl]|k|f|x)([\d+-].*)?$`)

// splitReason parts a formula from the words that say what it is for, as in "2d6 for damage".
func splitReason(typed string) (formula, reason string) {
	for _, at := range reasonPattern.FindAllStringIndex(typed, -1) {
		if !formulaWord.MatchString(typed[at[0]:at[1]]) && strings.TrimSpace(typed[:at[0]]) != "" {
			return typed[:at[0]], strings.Join(strings.Fields(strings.TrimLeft(typed[at[0]:], "#:, ")), " ")
		}
	}
	return typed, ""
}

// parse reads a formula such as 4d6kh3+2. Spaces and letter case mean nothing.
func parse(typed string) (formula, error) {
	if len(typed) > longestFormula {
		return formula{}, errTooLarge
	}
	f := formula{text: strings.NewReplacer("−", "-", "–", "-").Replace(strings.ToLower(strings.Join(strings.Fields(typed), "")))}
	if f.text == "" {
		return f, errEmpty
	}
	dice := 0
	for rest := f.text; rest != ""; {
		match := termPattern.FindStringSubmatch(rest)
		if match == nil || (match[1] == "" && len(f.terms) > 0) {
			return f, &fault{senseless(rest)}
		}
		t, err := termOf(match)
		if err != nil {
			return f, err
		}
		if dice += t.dice; dice > mostDice {
			return f, errTooLarge
		}
		f.terms, rest = append(f.terms, t), rest[len(match[0]):]
	}
	if dice == 0 {
		return f, errNoDice
	}
	return f, nil
}

func termOf(match []string) (term, error) {
	sign, count, sides, rule, ruled, constant := match[1], match[2], match[3], match[4], match[5], match[6]
	t := term{sign: 1, low: 1}
	if sign == "-" {
		t.sign = -1
	}
	if constant != "" {
		t.low = number(constant)
		return t, tooLargeIf(t.low > largestNumber)
	}
	t.dice = number(cmp.Or(count, "1"))
	switch sides {
	case "%":
		t.high = 100
	case "f":
		t.low, t.high = -1, 1
	default:
		t.high = number(sides)
	}
	t.kept, t.keepsLowest = t.dice, rule == "kl" || rule == "dh"
	if n := number(cmp.Or(ruled, "1")); strings.HasPrefix(rule, "k") {
		t.kept = n
	} else if rule != "" {
		t.kept = t.dice - n
	}
	switch {
	case t.dice == 0 || t.high == 0:
		return t, errNoSides
	case t.kept < 1 || t.kept > t.dice:
		return t, errBadKeep
	}
	return t, tooLargeIf(t.high > mostSides)
}

// number reads digits. For too many, ParseInt gives a number that is past every limit.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

func tooLargeIf(is bool) error {
	if is {
		return errTooLarge
	}
	return nil
}

// roll returns the total, and how it came about: each term's dice in square brackets, and those that
// do not count in round ones.
func (f formula) roll(random *rand.Rand) (total int, working string, dice []scene.RolledDie) {
	for i, t := range f.terms {
		sum, shown, rolled := t.roll(random)
		total, dice = total+t.sign*sum, append(dice, rolled...)
		switch {
		case t.sign < 0:
			working += " − "
		case i > 0:
			working += " + "
		}
		working += shown
	}
	return total, strings.TrimSpace(working), dice
}

func (t term) roll(random *rand.Rand) (sum int, shown string, dice []scene.RolledDie) {
	if t.dice == 0 {
		return t.low, strconv.Itoa(t.low), nil
	}
	faces, byFace, parts := make([]int, t.dice), make([]int, t.dice), make([]string, t.dice)
	for i := range faces {
		faces[i], byFace[i] = t.low+random.IntN(t.high-t.low+1), i
	}
	slices.SortStableFunc(byFace, func(i, j int) int { return faces[j] - faces[i] })
	if t.keepsLowest {
		slices.Reverse(byFace)
	}
	kind := "d" + strconv.Itoa(t.high)
	if t.low < 0 {
		kind = "df"
	}
	dice = make([]scene.RolledDie, t.dice)
	for rank, i := range byFace {
		dice[i] = scene.RolledDie{Kind: kind, Value: new(float64(faces[i])), Dropped: rank >= t.kept}
		if rank < t.kept {
			sum, parts[i] = sum+faces[i], strconv.Itoa(faces[i])
		} else {
			parts[i] = fmt.Sprintf("(%d)", faces[i])
		}
	}
	return sum, "[" + strings.Join(parts, ", ") + "]", dice
}
