package words_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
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
		{"values are named in order", words.Attached(words.Quoted("A"), words.Verbatim("the die")), "attached", "attached “A” to the die.", `{"parent":"the die","piece":"“A”"}`},
		{"a value is never read as a slot", words.Attached(words.Verbatim("{parent} %s"), words.Verbatim("b")), "attached", "attached {parent} %s to b.", `{"parent":"b","piece":"{parent} %s"}`},
		{"one has its own wording", words.Drew(words.Cards{Count: 1, Noun: "card"}, words.Verbatim("it")), "drew", "drew a card from it.", `{"count":1,"source":"it"}`},
		{"several are counted", words.Drew(words.Cards{Count: 3, Noun: "card"}, words.Verbatim("it")), "drew", "drew 3 cards from it.", `{"count":3,"source":"it"}`},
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

func TestAValueThatIsEnglishHasAPhrase(t *testing.T) {
	ann := words.Verbatim("the pawn") // a player may be called anything
	for _, c := range []struct {
		name     string
		sentence words.Sentence
		phrases  string
	}{
		{"a player's name has none", words.Kicked("the pawn"), `null`},
		{"a name stays as it is inside a phrase", words.MovedAway(words.TableSide(ann)), `{"from":{"key":"table-side","values":{"player":{"key":"verbatim","values":{"text":"the pawn"}}}}}`},
		{"a seat is its colour", words.TookSeat(scene.SeatLabel{Seat: "red"}), `{"seat":{"key":"term","values":{"term":"red"}}}`},
		{"a seat with a label is only that", words.TookSeat(scene.SeatLabel{Seat: "red", Label: "North"}), `{"seat":{"key":"label","values":{"label":"North"}}}`},
		{"a count has its noun", words.RecallLeft(words.Cards{Count: 2, Noun: "domino"}), `{"count":{"key":"counted.a-domino","values":{"count":2}}}`},
		{"a time has its unit", words.Rewound(words.Span(180_000)), `{"time":{"key":"span-minutes","values":{"count":3}}}`},
		{"a list has its items", words.Denied(words.List([]words.Sentence{words.StepFog})), `{"actions":{"key":"list","values":{"items":[{"key":"step-fog"}]}}}`},
		{
			"only the usual marks are terms", words.Denied(words.Marks([]string{"Prone", "left"})),
			`{"actions":{"key":"list","values":{"items":[{"key":"term","values":{"term":"Prone"}},{"key":"verbatim","values":{"text":"left"}}]}}}`,
		},
		{"what an older release stored has no key", words.Undid(words.Recall("move of the pawn", scene.Phrase{})), `{"step":{"key":""}}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, err := json.Marshal(c.sentence.Phrases); err != nil || string(got) != c.phrases {
				t.Fatalf("got %s, %v; want %s", got, err, c.phrases)
			}
		})
	}
}

func TestThePageCanCountAllThatIsPlayedAsCardsAre(t *testing.T) {
	entries := words.Entries()
	for _, prefab := range catalog.Prefabs() {
		key := words.SomeCards(words.Cards{Count: 2, Noun: strings.ToLower(prefab.Label)}).Phrases["count"].Key
		if prefab.Kind == catalog.Card && !slices.ContainsFunc(entries, func(e words.Entry) bool { return e.Key == key }) {
			t.Errorf("there is no phrase %q: add the noun of %s to nouns", key, prefab.Name)
		}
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
