package slips_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func vet(s *scene.Scene) error { return room.Faults(s) }

var worded = map[string][2]string{
	"one number for three":    {card(`"scale": 2`), `entity "a", field "scale": It must be a list of 3 numbers, such as [2, 2, 2], and not 2.`},
	"angles for a quaternion": {card(`"rotation": [0, 90, 0]`), `entity "a", field "rotation": It must be a quaternion, which is a list of 4 numbers, [x, y, z, w], and not [0, 90, 0].`},
	"a file for an image": {
		card(`"Image": "a.png"`), `entity "a", field "image": It must be an object such as {"asset": "…"}, with the SHA-256 of an imported picture, and not "a.png".`,
	},
	"a file for an asset": {
		card(`"back": {"asset": "a.png"}`), `entity "a", field "back.asset": "a.png" is not an asset, which is named by its SHA-256 in lower-case hex.`,
	},
	"a switch in quotes":     {card(`"locked": "yes"`), `entity "a", field "locked": It must be true or false, with no quotes, and not "yes".`},
	"half a chip":            {card(`"count": 2.5`), `entity "a", field "count": It must be a whole number, and not 2.5.`},
	"a number past any":      {card(`"mass": 1e999`), `entity "a", field "mass": 1e999 is too large.`},
	"a number out of range":  {card(`"bounce": 2`), `entity "a", field "bounce": It must be between 0 and 1.`},
	"a number among words":   {card(`"marks": ["a", 1]`), `entity "a", field "marks": Each of them must be a text in double quotes, and not 1.`},
	"a number for an id":     {`{"entities": [{"id": 7, "prefab": "d6"}]}`, `entity 1, field "id": It must be a text in double quotes, and not 7.`},
	"a word for an entity":   {`{"entities": ["d6"]}`, `entity 1: It must be an object such as {"prefab": "card"}, and not "d6".`},
	"a snap point's field":   {card(`"snaps": [{}, {"radius": -1}]`), `entity "a", snap point 2, field "radius": A snap point's radius is below 0, or too large.`},
	"a misspelt prefab":      {`{"entities": [{"id": "a", "prefab": "blok"}]}`, `entity "a", field "prefab": There is no prefab "blok". You may mean "block".`},
	"a die that is not made": {`{"entities": [{"id": "a", "prefab": "d7"}]}`, `entity "a", field "prefab": There is no prefab "d7". GET /api/catalog lists them.`},
	"a die in a deck": {
		`{"entities": [{"id": "a", "prefab": "deck", "contents": [{"prefab": "d6"}]}]}`, `entity "a", item 1, field "prefab": A deck holds only cards, and item 1 is a d6.`,
	},
	"a parent and not its child": {
		`{"entities": [{"id": "b", "prefab": "d6", "parent": "a"}, {"id": "a", "prefab": "d6", "position": [600, 0, 0]}]}`,
		`entity "a", field "position": Its position must stay within ±512.`,
	},
	"a zone with no size": {table(`"zones": [{"kind": "hidden"}]`), `zone 1, field "size": A zone needs a size, such as [4, 2, 4].`},
	"a prefab's entity": {
		table(`"prefabs": [{"name": "P", "entities": [{"id": "a", "prefab": "d6", "mass": 0}]}]`), `prefab "P", entity "a", field "mass": It must be positive.`,
	},
	"a record's data":          {table(`"records": [{"kind": "score", "data": {"points": "many"}}]`), `record 1, field "data": Points cannot be a JSON string.`},
	"nothing steers a console": {card("\"mass\": \"\u009b2J\""), `entity "a", field "mass": It must be a number, and not " 2J".`},
}

func TestAFaultIsToldOnceInTheUsersWords(t *testing.T) {
	for name, c := range worded {
		t.Run(name, func(t *testing.T) {
			if _, err := slips.Parse([]byte(c[0]), vet); fmt.Sprint(err) != "Line 1, "+c[1] {
				t.Fatalf("got  %v\nwant Line 1, %s", err, c[1])
			}
		})
	}
}

func TestAllFaultsComeAtOnceWithTheirLines(t *testing.T) {
	const text = `{ // a comment
	"table": {"size": [40,
		1,
		30], "color": "green"},
	"script": "one
two",
	"entities": [
		{"id": "box", "prefab": "blok",
		 "scale": 2,
		 "friction": 11, "bounce": 2},
		{"id": "deck", "prefab": "deck", "contents": [
			{"prefab": "card"},
			{"face": "AS"}]},
		{"id": "far", "prefab": "d6",
		 "position": [0, 0, 600]},
		{"id": "far", "prefab": "d6"}],
	"joints": [{"kind": "glue", "a": "box", "b": "deck"}]}`
	_, err := slips.Parse(plaintext.JSON([]byte(text)), vet)
	refusal, ok := errors.AsType[*slips.Refusal](err)
	if !ok {
		t.Fatal(err)
	}
	var got []string
	for _, f := range refusal.Faults {
		got = append(got, fmt.Sprint(f.Line, " ", f.Pointer, " ", f.Entity))
	}
	const want = "4 /table/color |8 /entities/0/prefab box|9 /entities/0/scale box|10 /entities/0/friction box|10 /entities/0/bounce box|" +
		"13 /entities/1/contents/1/prefab deck|15 /entities/2/position far|16 /entities/3/id far|17 /joints/0/kind "
	if strings.Join(got, "|") != want || !strings.HasPrefix(err.Error(), "it has 9 faults:\nLine 4") {
		t.Fatalf("got %q\n%v", got, err)
	}
}

func TestTheListOfFaultsHasAnEnd(t *testing.T) {
	for _, entity := range []string{`{"id": "a", "prefab": "d6", "scale": 2}`, `{"prefab": "d6"}`} {
		_, err := slips.Parse([]byte(`{"entities": [`+strings.Repeat(entity+",", 2000)+entity+`]}`), vet)
		if text := fmt.Sprint(err); !strings.HasPrefix(text, "it has many faults, and here are 100:") || strings.Count(text, "\n") != 100 {
			t.Errorf("got %.300s", text)
		}
	}
}

func TestBrokenJSONSaysWhatBelongsThere(t *testing.T) {
	_, err := slips.Parse([]byte("{\"entities\": []\n\"name\": \"A\"}"), nil)
	if want := `the scene is not valid JSON: line 2: there is a '"' where a comma or a } belongs`; fmt.Sprint(err) != want {
		t.Fatalf("got %v, want %s", err, want)
	}
}
