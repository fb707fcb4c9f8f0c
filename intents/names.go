package intents

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const longestName = 32

const (
	brailleBlank = '\u2800'
	// The joiners and the tags shape their neighbours, as in Persian, and in the emoji of families and flags.
	nonJoiner, joiner = '\u200c', '\u200d'
	firstTag, lastTag = '\U000e0020', '\U000e007f'
)

func drawsNothing(r rune) bool {
	return r == brailleBlank || unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

func shapesOthers(r rune) bool {
	return r == nonJoiner || r == joiner || (r >= firstTag && r <= lastTag) || unicode.Is(unicode.Variation_Selector, r)
}

// cleanName returns a name that is one short line, that can be seen, and that cannot reorder the text around it.
func cleanName(name string) string {
	name = oneLine(strings.Map(func(r rune) rune { return choose(drawsNothing(r) && !shapesOthers(r), -1, r) }, oneLine(name)))
	name = shortened(name, longestName)
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }) {
		return "Guest"
	}
	return name
}

func shortened(name string, most int) string {
	letters := []rune(name)
	return strings.TrimSpace(string(letters[:min(len(letters), most)]))
}

// plainForm is the same for names that differ only in case, spacing, the form of their letters, or what draws nothing.
func plainForm(name string) string {
	drawn := strings.Map(func(r rune) rune { return choose(drawsNothing(r) || unicode.IsSpace(r), -1, r) }, name)
	return cases.Fold().String(norm.NFKC.String(drawn))
}

// unusedName puts a number after a name that is like a member's.
func (ref *Referee) unusedName(wanted string) string {
	taken := map[string]bool{}
	for p := range ref.room.Players() {
		taken[plainForm(p.Name)] = true
	}
	name := wanted
	for n := 2; taken[plainForm(name)]; n++ {
		number := " " + strconv.Itoa(n)
		name = shortened(wanted, longestName-len(number)) + number
	}
	return name
}
