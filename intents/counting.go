package intents

import (
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

// counted words some cards, tiles or dominoes by their prefabs, which show from behind.
func counted(cards []*room.Entity) words.Cards {
	count := words.Cards{Count: len(cards), Noun: "card"}
	for i, card := range cards {
		if noun := nounOf(card.Prefab); i == 0 {
			count.Noun = noun
		} else if noun != count.Noun {
			count.Noun = "piece"
		}
	}
	return count
}

// countedIn words so many of what a deck holds. A bag does not show what that is.
func countedIn(source *room.Entity, count int) words.Cards {
	if source.Kind() == catalog.Bag {
		return words.Cards{Count: count, Noun: "piece"}
	}
	for _, prefab := range catalog.Prefabs() {
		if prefab.Stack == source.Prefab {
			return words.Cards{Count: count, Noun: nounOf(prefab.Name)}
		}
	}
	return words.Cards{Count: count, Noun: "card"}
}

func nounOf(name string) string {
	prefab, _ := catalog.Lookup(name)
	return strings.ToLower(prefab.Label)
}
