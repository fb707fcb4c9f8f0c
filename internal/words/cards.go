package words

import "strings"

// Cards is a count of cards, or of what is played as cards are. Its value is the count alone.
type Cards struct {
	Count int
	// Noun takes the place of the word "card" in the slot, such as "domino".
	Noun string
}

func (c Cards) rename(text string) string {
	plural := c.Noun + "s"
	if strings.HasSuffix(c.Noun, "o") {
		plural = c.Noun + "es"
	}
	return strings.NewReplacer("cards", plural, "card", c.Noun).Replace(text)
}

// nouns are what the page can count in other languages.
var nouns = []string{"card", "domino", "piece", "tile", "token"}

// key names the phrase that a count makes in a slot, such as "counted.a-domino".
func (c Cards) key(s slot) string { return "counted." + strings.ReplaceAll(c.rename(s.one), " ", "-") }
