package scripts

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func TestBlackjackPaysByTheRules(t *testing.T) {
	// The cards go to white, red and the dealer, twice, and then to whoever draws.
	for name, c := range map[string]struct {
		cards, white, red []string
		want              [2]float64
	}{
		"the higher hand wins, and a tie is a push": {[]string{"Ten", "Ten", "Ten", "Ten", "Nine", "Nine"}, []string{"Stand"}, []string{"Stand"}, [2]float64{510, 500}},
		"a natural pays 3 to 2":                     {[]string{"Ace", "Ten", "Ten", "King", "Seven", "Nine"}, nil, []string{"Stand"}, [2]float64{515, 490}},
		"a bust loses even if the dealer busts":     {[]string{"Ten", "Ten", "Ten", "Six", "Two", "Six", "Ten", "Ten"}, []string{"Hit"}, []string{"Stand"}, [2]float64{490, 510}},
		"a double gets one card for twice the bet":  {[]string{"Five", "Ace", "Ten", "Six", "Five", "Seven", "Nine", "Ten", "Two"}, []string{"Double"}, []string{"Hit", "Hit", "Stand"}, [2]float64{520, 510}},
		"the dealer's natural ends the round":       {[]string{"Ten", "Ace", "Ace", "Ten", "King", "King"}, nil, nil, [2]float64{490, 500}},
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := catalog.Game("blackjack")
			shoe := &s.Entities[slices.IndexFunc(s.Entities, func(e scene.Entity) bool { return e.ID == "shoe" })]
			shoe.Shuffle = false
			for i, rank := range c.cards {
				shoe.Contents[i].Label = rank + " of clubs"
			}
			s.Script = strings.Replace(s.Script, "shoe.reset()", "", 1) // which would shuffle
			g := open(t, s, DefaultOptions())
			g.press("red", "Deal")
			for i, seat := range [...]string{"white", "red"} {
				for _, label := range [...][]string{c.white, c.red}[i] {
					g.press(seat, label)
				}
			}
			g.run(4 * time.Second)
			var state struct {
				Hands map[string]struct{ Bank float64 }
			}
			g.must(json.Unmarshal([]byte(g.Room.TableScripted().ScriptState), &state))
			if got := [2]float64{state.Hands["White"].Bank, state.Hands["Red"].Bank}; got != c.want || len(g.errors()) > 0 || g.Referee.Due() != 0 {
				t.Errorf("the banks are %v, want %v; the log has %q", got, c.want, g.read("white"))
			}
		})
	}
}
