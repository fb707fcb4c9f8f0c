package slips_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

func card(fields string) string {
	return `{"entities": [{"id": "a", "prefab": "card", ` + fields + `}]}`
}

func table(fields string) string { return `{"entities": [], ` + fields + `}` }

const zone = `"kind": "hidden", "position": [0, 0, 0], "size": [1, 1, 1]`

var named = map[string][2]string{
	"another way to join words":  {card(`"face_up": false`), `Line 1: "face_up" is not used. You may mean "faceUp".`},
	"the opposite word":          {card(`"faceDown": true`), `Line 1: "faceDown" is not used. You may mean "faceUp".`},
	"a singular":                 {table(`"zone": [{` + zone + `}]`), `Line 1: "zone" is not used. You may mean "zones".`},
	"a singular in a zone":       {table(`"zones": [{` + zone + `, "seat": "red"}]`), `Line 1: "seat" is not used. You may mean "seats".`},
	"a longer name":              {card("\n\n" + `"parentId": "b"`), `Line 3: "parentId" is not used. You may mean "parent".`},
	"a name with a word before":  {card(`"isLocked": true`), `Line 1: "isLocked" is not used. You may mean "locked".`},
	"two letters swapped":        {card(`"szie": [1, 1, 1]`), `Line 1: "szie" is not used. You may mean "size".`},
	"deep inside":                {card(`"states": [{"prefab": "card", "snaps": [{"raduis": 1}]}]`), `Line 1: "raduis" is not used. You may mean "radius".`},
	"like nothing":               {card(`"flavour": {"a": [1]}`), `Line 1: "flavour" is not used.`},
	"a field that is not stored": {table(`"Slips": ["forged"]`), `Line 1: "Slips" is not used.`},
	"children by id":             {card(`"children": ["b"]`), `Line 1: "children" is not used. List each child in the scene's "entities", with a "parent".`},
	"a field given twice":        {card(`"faceUp": false, "FaceUp": true`), `Line 1: "faceUp" is given twice, and the last one counts.`},
	"a switch in quotes": {
		card(`"metadata": {"grabbableWhileParented": "true"}`), `Line 1: "grabbableWhileParented" counts as false, because it is "true". Write true, with no quotes.`,
	},
	"a switch in another case": {
		card(`"metadata": {"AttachesOnDrop": true}`), `Line 1: "AttachesOnDrop" in metadata is not used by the host. You may mean "attachesOnDrop".`,
	},
	"a switch outside metadata": {card(`"attachesOnDrop": true`), `Line 1: "attachesOnDrop" is not used. You may mean "attachesOnDrop", inside "metadata".`},
	"a count of cards":          {card(`"count": 4`), `Entity "a": "count" is not used on this card. Only chips stack, so list each piece.`},
	"a slip that repeats": {
		`{"entities": [{"id": "a", "prefab": "d6", "colour": "#ff0000"}, {"id": "b", "prefab": "d6", "colour": "#ff0000"}]}`,
		`Line 1 and 1 more: "colour" is not used. You may mean "color".`,
	},
	"none for an editor's schema":             {table(`"$schema": "scene.schema.json"`), ""},
	"none in any letter case, or in metadata": {card(`"FACEUP": false, "metadata": {"face_up": {"prefab": 1}, "attachesOnDrop": false}`), ""},
}

func TestASlipIsNamed(t *testing.T) {
	for name, c := range named {
		t.Run(name, func(t *testing.T) {
			s, err := slips.Parse([]byte(c[0]), nil)
			if err != nil {
				t.Fatal(err)
			}
			if got := strings.Join(s.Slips, "|"); got != c[1] {
				t.Fatalf("got  %s\nwant %s", got, c[1])
			}
		})
	}
}

var refused = map[string][2]string{
	"nested children":         {card(`"children": [{"id": "b", "prefab": "d6"}]`), `pieces in "children", which is not a field, so they would be lost. List each child`},
	"one nested piece":        {card(`"lid": {"Prefab": "block"}`), `pieces in "lid"`},
	"cards by their names":    {card(`"cards": ["AS", "KS"]`), `would be lost. You may mean "contents"`},
	"entities misspelt":       {`{"entites": [{"id": "a"}]}`, `You may mean "entities"`},
	"pieces in a zone":        {table(`"zones": [{` + zone + `, "entities": [{"prefab": "d6"}]}]`), `List them in "entities"`},
	"two lists of entities":   {`{"entities": [{"id": "a", "prefab": "d6"}], "entities": []}`, `gives "entities" a second time`},
	"two pieces in one":       {card(`"id": "b", "prefab": "d6"`), "Give each piece its own braces"},
	"a table of one number":   {table(`"table": {"size": [30]}`), "two numbers"},
	"three limits":            {table(`"joints": [{"kind": "hinge", "a": "a", "b": "b", "limits": [0, 45, 90]}]`), "a list of 3 where 2 belong"},
	"an error names its slip": {`{"entities": [{"id": "a", "type": "d6"}]}`, "It has no prefab.\n" + `Line 1: "type" is not used. You may mean "prefab"`},
	"a newer format":          {`{"version": 2, "things": [{"prefab": "d6"}]}`, "upgrade Baize"},
}

func TestASlipThatWouldLoseSomethingIsRefused(t *testing.T) {
	for name, c := range refused {
		t.Run(name, func(t *testing.T) {
			if _, err := slips.Parse([]byte(c[0]), nil); err == nil || !strings.Contains(err.Error(), c[1]) {
				t.Fatalf("got %v, want %s", err, c[1])
			}
		})
	}
}

func TestATableOfThreeNumbersLosesItsThickness(t *testing.T) {
	for _, size := range []string{"[40, 0, 30]", "[40,\n1,\n30]", "[40,30,0.5]"} {
		s, err := slips.Parse([]byte(table(`"table": {"size": `+size+`, "color": "#112233"}`)), nil)
		if err != nil || s.Table.Size != [2]float64{40, 30} || len(s.Slips) != 1 || !strings.Contains(s.Slips[0], "taken as [40, 30]") {
			t.Errorf("%s gave %+v, %v", size, s, err)
		}
	}
}

func TestTheListOfSlipsHasAnEnd(t *testing.T) {
	var fields []string
	for i := range 2000 {
		fields = append(fields, fmt.Sprintf(`"q%d": 0`, i))
	}
	s, err := slips.Parse([]byte(card(strings.Join(fields, ","))), nil)
	if err != nil || len(s.Slips) != 51 || s.Slips[50] != "1950 more fields are not used." {
		t.Fatalf("got %v, %v", s, err)
	}
}

func TestWhatBaizeWritesHasNoSlip(t *testing.T) {
	for _, info := range catalog.Games() {
		game, _ := catalog.Game(info.ID)
		data, _ := json.Marshal(game)
		if s, err := slips.Parse(data, nil); err != nil || len(s.Slips) > 0 {
			t.Errorf("%s: %v, %v", info.ID, s, err)
		}
	}
}

// FuzzParse also holds that the faults of a file are those for which a room refuses it.
func FuzzParse(f *testing.F) {
	f.Add(table(`"table": {"size": [40, 1, 30]}`))
	f.Add(card(`"values": [1, "a", null]`))
	for _, cases := range []map[string][2]string{named, refused, worded} {
		for _, c := range cases {
			f.Add(c[0])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		data := []byte(text)
		s, err := slips.Parse(data, vet)
		if err == nil {
			_, _, err = room.New(s, roomtest.Seeded(1).Rand)
			if err != nil && !strings.Contains(err.Error(), "past the limit") { // records are counted as they are laid
				t.Fatalf("only the room found that %v", err)
			}
		} else if plain, _ := slips.Parse([]byte(text), nil); plain != nil {
			if _, _, refused := room.New(plain, roomtest.Seeded(1).Rand); refused == nil {
				t.Fatalf("a room opens it, though %v", err)
			}
		}
		if json.Valid([]byte(text)) && !json.Valid(data) {
			t.Fatalf("mending made %q", data)
		}
	})
}
