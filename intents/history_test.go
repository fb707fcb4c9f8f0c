package intents_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
)

func TestACardKeepsItsKeyThroughDecksHandsAndBags(t *testing.T) {
	tb := parse(t, deck("AS 2S")+`, {"id": "bag", "prefab": "bag", "position": [5, 0.5, 0]}`)
	key := tb.Entity("deck").Items[0]
	drawn := tb.does("red", `{"type": "draw", "id": "deck"}`).IDs[0]
	expect(t, "the drawn card's key", tb.Entity(drawn).Key(), key)
	tb.does("red", `{"type": "stack", "id": %q, "onto": "bag"}`, drawn)
	expect(t, "the key of what comes out of the bag", tb.Entity(tb.does("red", `{"type": "take", "id": "bag"}`).ID).Key(), key)
}

func TestAStepCostsWhatItChanged(t *testing.T) {
	journaled := func(cards int) (size int) {
		tb := parse(t, deck(strings.Repeat("AS ", cards)))
		if result := tb.referee.Apply(tb.players["red"], intents.Parse([]byte(`{"type": "take", "id": "deck"}`), limits)); !result.OK {
			t.Fatal(result.Refusal)
		}
		tb.Drain(func(c *room.Changes) { size = len(roomtest.JSON(c.Journal[len(c.Journal)-1])) })
		return size
	}
	if small, large := journaled(20), journaled(490); large > small+100 {
		t.Fatalf("taking a card is %d bytes of journal for a deck of 20, and %d for one of 490", small, large)
	}
}

func TestUndoKeepsNoMoreThanItsBytes(t *testing.T) {
	const decks, cards = 12, 490 // each about 1 MB
	var all []string
	for i := range decks {
		card := `{"prefab": "card", "text": "` + strings.Repeat("x", 1900) + `"}`
		all = append(all, fmt.Sprintf(`{"id": "d%d", "prefab": "deck", "contents": [%s]}`, i, strings.Join(slices.Repeat([]string{card}, cards), ",")))
	}
	tb := parse(t, strings.Join(all, ","))
	tb.referee = intents.NewReferee(tb.Room, intents.Limits{Entities: decks, Contents: decks * cards})
	send := func(intent string) bool {
		return tb.referee.Apply(tb.players["red"], intents.Parse([]byte(intent), limits)).OK
	}
	for i := range decks {
		send(fmt.Sprintf(`{"type": "delete", "id": "d%d"}`, i))
	}
	undone := 0
	for send(`{"type": "undo"}`) {
		undone++
	}
	if undone < 5 || undone > 8 {
		t.Fatalf("%d of %d deletions of 1 MB each could be undone, want those within 8 MiB", undone, decks)
	}
}

func TestUndoKeepsTheArtThatItWouldBringBack(t *testing.T) {
	art := strings.Repeat("a", 64)
	tb := parse(t, `{"id": "bag", "prefab": "bag", "contents": [{"prefab": "card", "image": {"asset": "`+art+`"}}]}`)
	tb.does("red", `{"type": "delete", "id": "bag"}`)
	tb.referee = recalled(tb)
	expect(t, "whether the art is still named", slices.Contains(slices.Collect(tb.referee.Assets()), art), true)
}

// recalled returns a referee that has only the journal to go by, as after a restart.
func recalled(tb *table) *intents.Referee {
	ref := intents.NewReferee(tb.Room, limits)
	for _, entry := range tb.journal {
		if err := ref.Recall(entry); err != nil {
			tb.Fatal(err)
		}
	}
	return ref
}
