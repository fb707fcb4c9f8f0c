package intents_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// filesScene imports names and contents, given in turn.
func filesScene(t testing.TB, as string, named ...string) *scene.Scene {
	t.Helper()
	files := &importers.Files{}
	for file := range slices.Chunk(named, 2) {
		files.Add(file[0], []byte(file[1]))
	}
	r, err := intake.Import(files, intake.Options{Limits: importers.DefaultLimits(), As: as})
	if err != nil {
		t.Fatal(err)
	}
	return r.Scene
}

func csv(rows string) string { return "name,count,text,back\n" + strings.ReplaceAll(rows, " ", "\n") }

func sheetScene(t testing.TB, rows string) *scene.Scene {
	return filesScene(t, "", "spells.csv", csv(rows))
}

// playtest deals a sheet's first cards: face up on the table, into red's hand, and into a bag.
func playtest(t testing.TB, rows string) *table {
	s := sheetScene(t, rows)
	s.Entities = append(s.Entities, scene.Entity{ID: "bag", Prefab: "bag", Placement: scene.Placement{Position: &scene.Vec3{6, 0.65, 0}}})
	tb := open(t, s)
	tb.does("red", `{"type": "flip", "id": %q}`, tb.does("red", `{"type": "take", "id": "deck-1"}`).ID)
	tb.does("red", `{"type": "draw", "id": "deck-1"}`)
	tb.does("red", `{"type": "stack", "id": %q, "onto": "bag"}`, tb.does("red", `{"type": "take", "id": "deck-1"}`).ID)
	return tb
}

func (tb *table) drops(who string, s *scene.Scene, choices ...string) intents.Result {
	tb.Helper()
	result := tb.referee.Apply(tb.players[who], intents.ImportSheets(s, scene.Vec3{}, choices))
	if err := tb.Validate(); err != nil {
		tb.Fatal(err)
	}
	return result
}

func (tb *table) revises(who, rows string) intents.Result {
	tb.Helper()
	return tb.drops(who, sheetScene(tb, rows))
}

// allCards lists the cards of the room, wherever they are.
func (tb *table) allCards() string { return cardsIn(tb.Save().Entities...) }

func cardsIn(list ...scene.Entity) string {
	var all []string
	for _, e := range list {
		if e.Prefab == "card" {
			all = append(all, e.Label+e.Text+e.Face)
		}
		all = append(all, strings.Fields(cardsIn(slices.Concat(e.Contents, e.Parts)...))...)
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

// decks lists the label and the cards of each deck.
func (tb *table) decks() string {
	var all []string
	for _, e := range tb.Save().Entities {
		if e.Prefab == "deck" {
			all = append(all, e.Label+": "+cardsIn(e))
		}
	}
	return strings.Join(all, "; ")
}

func TestASheetUpdatesItsCardsInPlace(t *testing.T) {
	for name, c := range map[string]struct{ rows, cards, hand string }{
		"new text reaches every card":          {"E,1,5 D,1,4 C,1,3 B,1,2 A,1,1", "A1 B2 C3 D4 E5", "B"},
		"new rows and copies go into the deck": {"A B,2 C D E F", "A B B C D E F", "B"},
		"a cut card leaves the table":          {"B C D E", "B C D E", "B"},
		"a new card may replace a cut one":     {"A C D E F", "A C D E F", "D E F"},
		"a cut card in a hand is replaced":     {"A C D", "A C D", "D"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest(t, "A B C D E")
			held := tb.Hand("red")[0]
			expect(t, "accepted", tb.revises("owner", c.rows).OK, true)
			expect(t, "the cards", tb.allCards(), c.cards)
			expect(t, "red's card", tb.Hand("red")[0], held)
			expect(t, "that "+held.Label+" is among "+c.hand, strings.Contains(c.hand, held.Label), true)
			expect(t, "the bag's count", len(tb.Entity("bag").Items), 1)
			tb.expectLog("blue", "updated the cards")
		})
	}
}

func TestAnUpdateLooksAlikeWhereverTheCutCardWas(t *testing.T) {
	var first string
	for _, order := range []string{"A B C D E", "A C B D E", "A C D B E", "A E D C B"} {
		tb := playtest(t, order)
		expect(t, "accepted", tb.revises("owner", "A C D E").OK, true)
		seen := string(roomtest.JSON(tb.views("blue"))) + tb.log("blue")
		if first == "" {
			first = seen
		}
		expect(t, "what blue sees after dealing "+order, seen, first)
	}
}

func TestAnUpdateIsRefused(t *testing.T) {
	for name, c := range map[string]struct {
		who, rows string
		reason    intents.Reason
	}{
		"from a player":                     {"blue", "A B C D E", intents.Forbidden},
		"if new backs would mark the cards": {"owner", "A,1,,#111111 B,1,,#222222 C D E", intents.Invalid},
		"if the deck cannot fill the gaps":  {"owner", "A B", intents.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest(t, "A B C D E")
			before, result := tb.state(), tb.revises(c.who, c.rows)
			if result.OK || result.Reason != c.reason || tb.state() != before {
				t.Errorf("got %s", roomtest.JSON(result))
			}
		})
	}
}

func TestAnUpdateIsUndoneAndBlocksNoEarlierStep(t *testing.T) {
	for name, c := range map[string]struct {
		rows     string
		undoable bool
	}{
		"new text, also in a hand and a bag":      {"A,1,1 B,1,2 C,1,3 D E", true},
		"new cards":                               {"A B,3 C D E F", true},
		"a cut card that all can see":             {"B C D E", true},
		"a secret one, which a hand may have had": {"A B C D", false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := playtest(t, "A B C D E")
			block := tb.does("owner", `{"type": "spawn", "prefab": "block", "position": [-6, 1, 0]}`).ID
			before := string(roomtest.JSON(tb.Save()))
			expect(t, "the preview's word", tb.referee.PreviewSheets(tb.players["owner"], sheetScene(t, c.rows))[0].Updates[0].Undoable, c.undoable)
			expect(t, "accepted", tb.revises("owner", c.rows).OK, true)
			if after := tb.allCards(); c.undoable {
				for _, turn := range []string{"undo", "redo", "undo"} {
					tb.does("owner", `{"type": %q}`, turn)
					expect(t, "being updated after "+turn, tb.allCards() == after, turn == "redo")
				}
				expect(t, "the table", string(roomtest.JSON(tb.Save())), before)
			}
			tb.does("owner", `{"type": "undo"}`)
			expect(t, "the earlier step's block", tb.Entity(block), nil)
		})
	}
}

func TestAnUpdateStandsOnceASecretHasComeOut(t *testing.T) {
	for name, c := range map[string]struct{ rows, then string }{
		"a changed card is drawn":         {"A B,1,2 C D", `{"type": "draw", "id": "deck-1"}`},
		"an unchanged card is drawn":      {"A B C,1,2 D", `{"type": "draw", "id": "deck-1"}`},
		"a replaced card is turned over":  {"B C D", `{"type": "flip", "id": "out"}`},
		"one that was not is turned over": {"A C D", `{"type": "flip", "id": "out"}`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := open(t, sheetScene(t, "A B C D"))
			out := tb.does("red", `{"type": "take", "id": "deck-1"}`).ID
			expect(t, "accepted", tb.revises("owner", c.rows).OK, true)
			tb.does("red", "%s", strings.Replace(c.then, "out", out, 1))
			expect(t, "undone", tb.send("owner", `{"type": "undo", "player": "@owner"}`).OK, false)
		})
	}
}

func TestAPreviewComparesTheFilesAndNotTheCardsInPlay(t *testing.T) {
	for _, order := range []string{"A B C D,2 E", "A C B E D,2", "A E C D,2 B"} {
		tb := playtest(t, order)
		tb.does("red", `{"type": "delete", "id": %q}`, tb.does("red", `{"type": "take", "id": "deck-1"}`).ID)
		before := tb.state()
		got := tb.referee.PreviewSheets(tb.players["owner"], sheetScene(t, "A C,1,new D E F,2"))
		expect(t, "the preview", string(roomtest.JSON(got)), `[{"label":"spells","cards":6,"suggested":"spells@0","updates":[{"id":"spells@0","label":"spells",`+
			`"added":2,"changed":1,"removed":2,"rows":[{"name":"B","before":1,"after":0},{"name":"C","before":1,"after":1,"fields":["text"]},`+
			`{"name":"D","before":2,"after":1},{"name":"F","before":0,"after":2}],"related":true,"undoable":false}]}]`)
		expect(t, "the table", tb.state(), before)
	}
	tb := playtest(t, "Dragon B C D E")
	for who, rows := range map[string]string{"owner": "X Y Z V W", "blue": "B C D E"} {
		if told := string(roomtest.JSON(tb.referee.PreviewSheets(tb.players[who], sheetScene(t, rows)))); strings.Contains(told, "Dragon") {
			t.Errorf("%s is told %s", who, told)
		}
	}
}

func TestASheetThatComesAloneKeepsItsArt(t *testing.T) {
	art := []string{"art/a.png", string(arttest.PNG(4, 4, 1, 255)), "art/b.png", string(arttest.PNG(4, 4, 2, 255)), "back.png", string(arttest.PNG(4, 4, 3, 255))}
	looks := func(tb *table) string {
		deck := tb.Save().Entities[0]
		var all []string
		for _, card := range deck.Contents {
			all = append(all, string(roomtest.JSON([]any{card.Label, card.Text, card.Image, card.Back, deck.Size})))
		}
		slices.Sort(all)
		return strings.Join(all, "\n")
	}
	for name, c := range map[string]struct {
		before, after string
		older         bool
	}{
		"named in cells":                    {"name,face,back,text\nA,a.png,back.png,1\nB,b.png,,1", "name,face,back,text\nA,a.png,back.png,2\nB,b.png,,1", false},
		"with no extension":                 {"name,face,back,text\nA,a,back,1", "name,face,back,text\nA,a,back,2", false},
		"found by the cards' names":         {"name,text\nA,1\nB,1", "name,text\nB,1\nA,2", false},
		"on cards with no name":             {"face,count\nart/a.png,1\nart/b.png,1", "face,count\nart/a.png,2\nart/b.png,1", false},
		"swapped, and shared by a new card": {"name,face\nA,a.png\nB,b.png", "name,face\nA,b.png\nB,a.png\nC,art/A.PNG", false},
		"in a room of an older release":     {"name,face,back,text\nA,a,back.png,1\nB,b.png,,1", "name,face,back,text\nA,a,back.png,2\nB,b.png,,1", true},
	} {
		t.Run(name, func(t *testing.T) {
			saved := open(t, filesScene(t, "", append([]string{"cards.csv", c.before}, art...)...)).Save()
			if c.older {
				saved.Sheets = nil
			}
			tb := open(t, saved)
			for range 2 {
				expect(t, "accepted", tb.drops("owner", filesScene(t, "", "cards.csv", c.after)).OK, true)
				expect(t, "the cards", looks(tb), looks(open(t, filesScene(t, "", append([]string{"cards.csv", c.after}, art...)...))))
			}
		})
	}
}

func TestArtThatOneVersionLeavesOutComesBack(t *testing.T) {
	art := []string{"a.png", string(arttest.PNG(4, 4, 1, 255)), "b.png", string(arttest.PNG(4, 4, 2, 255)), "c.png", string(arttest.PNG(4, 4, 3, 255))}
	for name, c := range map[string]struct{ first, between string }{
		"a count of 0":             {"name,count,face\nA,1,a.png\nB,2,b.png", "name,count,face\nA,1,a.png\nB,0,b.png"},
		"a slip in a card's name":  {"name\nA\nB", "name\nA\nBb"},
		"another card's face":      {"name,face\nA,a.png\nB,b.png", "name,face\nA,a.png\nB,a.png"},
		"a cut card with its back": {"name,back\nA,a.png\nB,c.png", "name,back\nA,a.png"},
	} {
		t.Run(name, func(t *testing.T) {
			first := filesScene(t, "", append([]string{"cards.csv", c.first}, art...)...)
			tb := open(t, first)
			for range 2 {
				expect(t, "accepted", tb.drops("owner", filesScene(t, "", "cards.csv", c.between)).OK, true)
			}
			saved := tb.Save()
			expect(t, "whether the save names all the art", slices.Equal(saved.Assets(), first.Assets()), true)
			tb = open(t, saved)
			expect(t, "accepted", tb.drops("owner", filesScene(t, "", "cards.csv", c.first)).OK, true)
			expect(t, "the rows", string(roomtest.JSON(tb.Save().Sheets[0].Rows)), string(roomtest.JSON(first.Sheets[0].Rows)))
		})
	}
}

func TestEveryCopyOfADeckIsUpdatedAndStaysWhole(t *testing.T) {
	tb := open(t, sheetScene(t, "A B C"))
	tb.does("red", `{"type": "draw", "id": "deck-1", "count": 2}`)
	tb.does("red", `{"type": "recall", "id": "deck-1"}`)
	second := tb.does("red", `{"type": "duplicate", "ids": ["deck-1"]}`).IDs[0]
	tb.does("red", `{"type": "savePrefab", "name": "Spells", "ids": ["deck-1"]}`)
	tb.does("red", `{"type": "recall", "id": "deck-1"}`)
	tb.revises("owner", "A B C")
	expect(t, "the decks", tb.decks(), "spells: A B C; spells: A B C")

	tb.does("red", `{"type": "draw", "id": %q}`, second)
	tb.revises("owner", "A,1,1 B D")
	tb.does("red", `{"type": "recall", "id": %q}`, second)
	expect(t, "the decks", tb.decks(), "spells: A1 B D; spells: A1 B D")
	expect(t, "the prefab", cardsIn(tb.Prefab("Spells").Entities...), "A1 B D")

	tb.does("red", `{"type": "stack", "id": %q, "onto": "deck-1"}`, second)
	tb.revises("owner", "A B D E")
	expect(t, "two decks in one", tb.decks(), "spells: A A B B D D E E")

	bag := tb.does("red", `{"type": "spawn", "prefab": "bag", "position": [6, 1, 0]}`).ID
	tb.does("red", `{"type": "stack", "id": "deck-1", "onto": %q}`, bag)
	expect(t, "new pieces beside a deck in a bag", len(tb.revises("owner", "A B D F").IDs), 0)
	expect(t, "its cards", tb.allCards(), "A A B B D D F F")
}

func TestAnUpdateKeepsWhatWasMadeOnTheTable(t *testing.T) {
	tb := open(t, sheetScene(t, "A B C"))
	card := tb.does("red", `{"type": "take", "id": "deck-1"}`).ID
	tb.does("red", `{"type": "flip", "id": %q}`, card)
	tb.does("red", `{"type": "duplicate", "ids": [%q]}`, card)
	tb.does("red", `{"type": "stack", "id": %q, "onto": "deck-1"}`, tb.does("red", `{"type": "duplicate", "ids": [%q]}`, card).IDs[0])
	tb.does("red", `{"type": "set", "id": %q, "label": "Ace"}`, card)
	tb.revises("owner", "A,1,1 B C")
	expect(t, "the cards", tb.allCards(), "A1 A1 Ace1 B C")
}

func TestASheetUpdatesOnlyTheDeckThatItFollows(t *testing.T) {
	numbered := func(names ...string) string { return "id,name\n1," + names[0] + "\n2," + names[1] }
	for name, c := range map[string]struct {
		first, then, choices []string
		want                 string
	}{
		"a second download":     {[]string{"cards.csv", csv("A B")}, []string{"cards (2).csv", csv("A B C")}, nil, "cards: A B C"},
		"an unrelated one":      {[]string{"cards.csv", csv("A B")}, []string{"cards (2).csv", csv("X Y")}, nil, "cards: A B; cards (2): X Y"},
		"one with the same ids": {[]string{"cards.csv", numbered("A", "B")}, []string{"cards.csv", numbered("X", "Y")}, nil, "cards: A B; cards (2): X Y"},
		"chosen as an update":   {[]string{"cards.csv", csv("A B")}, []string{"cards (2).csv", csv("X Y")}, []string{"cards@0"}, "cards: X Y"},
		"chosen as a new deck":  {[]string{"cards.csv", csv("A B")}, []string{"cards.csv", csv("A B")}, []string{"new"}, "cards: A B; cards (2): A B"},
		"another folder's":      {[]string{"en/cards.csv", csv("A,1,en")}, []string{"de/cards.csv", csv("A,1,de")}, nil, "cards: Aen; de/cards: Ade"},
		"one of two, alone": {
			[]string{"fire/cards.csv", csv("A B"), "ice/cards.csv", csv("X Y")}, []string{"cards.csv", csv("X Y,1,1")}, nil, "fire/cards: A B; ice/cards: X Y1",
		},
		"both of two that are alike": {
			[]string{"fire/cards.csv", csv("A B"), "ice/cards.csv", csv("A B")},
			[]string{"game/ice/cards.csv", csv("A B I"), "game/fire/cards.csv", csv("A B F")}, nil, "fire/cards: A B F; ice/cards: A B I",
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := open(t, filesScene(t, "", c.first...))
			expect(t, "accepted", tb.drops("owner", filesScene(t, "", c.then...), c.choices...).OK, true)
			expect(t, "the decks", tb.decks(), c.want)
		})
	}
}

func TestAChoiceHoldsOnlyForTheVersionThatWasShown(t *testing.T) {
	tb := open(t, sheetScene(t, "A B"))
	tb.revises("owner", "A B C")
	expect(t, "the reason", tb.drops("owner", sheetScene(t, "A"), "spells@0").Reason, intents.Conflict)
	expect(t, "the reason", tb.drops("owner", sheetScene(t, "A"), "spells@1", "new").Reason, intents.Invalid)
}

func TestADroppedSaveKeepsItsSheetApart(t *testing.T) {
	tb := open(t, sheetScene(t, "A B"))
	tb.imports("red", open(t, sheetScene(t, "X Y")).Save(), 5)
	tb.revises("owner", "A B C")
	tb.revises("owner", "X Y Z")
	expect(t, "the decks", tb.decks(), "spells: A B C; spells: X Y Z")
}
