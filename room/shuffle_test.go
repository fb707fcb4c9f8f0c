package room_test

import (
	"reflect"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

func TestPokerFromDatabase1IsShuffledByAReset(t *testing.T) {
	poker, _ := catalog.Game("poker")
	for i := range poker.Entities {
		poker.Entities[i].Shuffle = false
	}
	r, err := room.Decode(map[room.Ref][]byte{{Kind: "setup", Key: 2}: roomtest.JSON(poker)}, roomtest.Seeded(1).Rand)
	if err != nil {
		t.Fatal(err)
	}
	var orders [2]any
	for i := range orders {
		if err := r.Reset(); err != nil {
			t.Fatal(err)
		}
		orders[i] = r.Unpack(r.Entity("deck").Items)
	}
	if reflect.DeepEqual(orders[0], orders[1]) {
		t.Fatal("two resets gave the deck one order")
	}
}
