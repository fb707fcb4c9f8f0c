package words_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/baize/baize/internal/words"
)

func TestASentenceHasItsKeyAndOnlyTheValuesThatItShows(t *testing.T) {
	began := words.With1[string](words.NewBook("turns."), "began", "It is {player}'s turn.")
	long := strings.Repeat("é", 60)
	for _, c := range []struct {
		name              string
		sentence          words.Sentence
		key, text, values string
	}{
		{"one may have no values", words.Left, "left", "left.", `null`},
		{"values are named in order", words.Attached("“A”", "the die"), "attached", "attached “A” to the die.", `{"parent":"the die","piece":"“A”"}`},
		{"a value is never read as a slot", words.Attached("{parent} %s", "b"), "attached", "attached {parent} %s to b.", `{"parent":"b","piece":"{parent} %s"}`},
		{"one has its own wording", words.Drew(words.Cards{Count: 1, Noun: "card"}, "it"), "drew", "drew a card from it.", `{"count":1,"source":"it"}`},
		{"several are counted", words.Drew(words.Cards{Count: 3, Noun: "card"}, "it"), "drew", "drew 3 cards from it.", `{"count":3,"source":"it"}`},
		{"a value is cut short with its text", words.NoSuchZone(long + "more"), "no-such-zone", `There is no zone "` + long + `".`, `{"id":"` + long + `"}`},
		{
			"a number is rounded with its text", words.TableTooSmall(30, 20, 24.4, 15.6), "table-too-small",
			"That needs a table of 30 by 20, and this one is 24 by 16. Open it as a new room.", `{"depth":16,"neededDepth":20,"neededWidth":30,"width":24}`,
		},
		{
			"dice are a list, and one with a word has no value", words.Dice{{Kind: "d6", Value: new(5.0)}, {Kind: "d8", Custom: true, Face: "Hit"}}.Sentence(), "rolled-many",
			"rolled 5 (d6) + Hit (custom d8) = 5.", `{"dice":[{"kind":"d6","value":5},{"kind":"d8","custom":true,"face":"Hit"}],"sum":5}`,
		},
		{"a feature's keys have its prefix", began("Ann"), "turns.began", "It is Ann's turn.", `{"player":"Ann"}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			values, err := json.Marshal(c.sentence.Values)
			if err != nil || c.sentence.Key != c.key || c.sentence.Text != c.text || string(values) != c.values {
				t.Fatalf("got %s, %q, %s, %v; want %s, %q, %s", c.sentence.Key, c.sentence.Text, values, err, c.key, c.text, c.values)
			}
		})
	}
}

func TestAWrongDeclarationPanics(t *testing.T) {
	for name, declare := range map[string]func(*words.Book){
		"a key that is taken":     func(b *words.Book) { words.Plain(b, "k", "One."); words.Plain(b, "k", "Two.") },
		"a slot with no value":    func(b *words.Book) { words.With1[int](b, "k", "{a} {b}") },
		"a value with no slot":    func(b *words.Book) { words.With2[int, int](b, "k", "{a}") },
		"two slots with one name": func(b *words.Book) { words.With2[int, int](b, "k", "{a} {a}") },
		"a slot that is misspelt": func(b *words.Book) { words.Plain(b, "k", "{count|one}") },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, `"k"`) {
					t.Fatalf("the panic is %q, and should name the key", message)
				}
			}()
			declare(words.NewBook(""))
		})
	}
}
