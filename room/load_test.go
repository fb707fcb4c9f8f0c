package room_test

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

func load(data []byte) (*room.Room, []string, error) {
	s, err := intake.ReadScene(data, nil)
	if err != nil {
		return nil, nil, err
	}
	return room.New(s, roomtest.Seeded(1).Rand, intents.Kinds(features.All())...)
}

func tree(data []byte) (decoded any) {
	_ = json.Unmarshal(data, &decoded)
	return decoded
}

func TestTheSceneOfVersion1OpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	r, warnings, err := load(data)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	if saved := roomtest.JSON(r.Save()); !reflect.DeepEqual(tree(saved), tree(data)) {
		t.Fatalf("it saves as %s", saved)
	}
}

func TestEveryGameOutlivesASaveAndTheStore(t *testing.T) {
	for _, game := range catalog.Games() {
		s, _ := catalog.Game(game.ID)
		kinds := intents.Kinds(features.All())
		r, warnings, err := room.New(s, roomtest.Seeded(1).Rand, kinds...)
		if err != nil || len(warnings) > 0 {
			t.Fatal(game.ID, err, warnings)
		}
		records := map[room.Ref][]byte{}
		r.Drain(func(c *room.Changes) {
			for _, w := range c.Writes {
				records[w.Ref], _ = r.Encode(w.Ref)
			}
		})
		saved := roomtest.JSON(r.Save())
		stored, storeErr := room.Decode(records, r.Rand, kinds...)
		reopened, _, saveErr := load(saved)
		if storeErr != nil || saveErr != nil {
			t.Fatal(game.ID, storeErr, saveErr)
		}
		if string(roomtest.JSON(stored.Save())) != string(saved) || string(roomtest.JSON(reopened.Save())) != string(saved) {
			t.Errorf("%s changed on the way", game.ID)
		}
	}
}

func blocks(links string) string {
	var entities []string
	for link := range strings.FieldsSeq(links) {
		id, parent, _ := strings.Cut(link, "<")
		entities = append(entities, `{"id": "`+id+`", "prefab": "block", "position": [1, 0, 0], "parent": "`+parent+`"}`)
	}
	return `"entities": [` + strings.Join(entities, ",") + `]`
}

func TestLoadingRepairsLinks(t *testing.T) {
	for _, c := range []struct {
		name, scene string
		cut         string
		x           float64
	}{
		{"a missing parent", blocks("a<nobody"), "a", 1},
		{"its own parent", blocks("a<a"), "a", 1},
		{"a ring with a tail", blocks("tail<a a<b b<a"), "b", 1},
		{"a ninth ancestor, listed last to first", blocks("k<j j<i i<h h<g g<f f<e e<d d<c c<b b<a a"), "j", 10},
		{"a joint inside an assembly", blocks("a b<a") + `, "joints": [{"kind": "rope", "a": "a", "b": "b"}]`, "a", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, warnings, err := load([]byte("{" + c.scene + "}"))
			if err != nil || r.Validate() != nil || r.Count().Entities != strings.Count(c.scene, "prefab") {
				t.Fatalf("an entity is lost, or the room is unsound: %v", err)
			}
			cut := r.Entity(c.cut)
			if len(warnings) != 1 || !strings.Contains(warnings[0], `"`+c.cut+`"`) || cut.Parent() != nil || cut.World().Position[0] != c.x {
				t.Fatalf("%s is at %v, and the warnings are %q", c.cut, cut.World().Position, warnings)
			}
		})
	}
}

func TestABadSceneNamesItsFault(t *testing.T) {
	one := func(fields string) string { return `{"entities": [{"id": "it", "prefab": "block", ` + fields + `}]}` }
	for text, want := range map[string]string{
		"{\n\n,":                              "line 3",
		`[]`:                                  "JSON object",
		`{"ObjectStates": []}`:                `"entities"`,
		`{"version": 2, "entities": "later"}`: "version 2",
		"{" + blocks("twin twin") + "}":       `"twin" appears twice`,
		`{"entities": [{"prefab": "d6"}]}`:    `entity 1, field "id": It has no id`,
		one(`"prefab": "yeti"`):               `"prefab" a second time`,
		one(`"position": [1, 2]`):             "a list of 3 numbers, [x, y, z], and not [1, 2]",
		one(`"position": [600, 0, 0]`):        `"it": its position`,
		one(`"scale": [1, -1, 1]`):            `"it", field "scale": It must be positive`,
		one(`"locked": "yes"`):                `"locked": It must be true or false`,
		one(`"contents": [{"prefab": "d6"}]`): "only a deck or a bag",

		`{"entities": [{"id": "it", "prefab": "yeti"}]}`:            `"it": there is no prefab "yeti"`,
		one(`"metadata": {"x": ` + strings.Repeat("[", 70)):         "64 levels",
		`{"entities": [` + strings.Repeat("0,", 500_000) + `0]}`:    "limit",
		`{"entities": [], "zones": [{"seats": ["mauve"]}]}`:         `"mauve" is not a seat`,
		`{"entities": [], "joints": [{"id": "j", "kind": "glue"}]}`: `joint "j", field "kind": "glue"`,
	} {
		if _, _, err := load([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gave %v, want %s", text, err, want)
		}
	}
}

func TestASceneOpensHoweverAnEditorSavedIt(t *testing.T) {
	const text = `{"Entities": [{"ID": "a", "Prefab": "block", "Label": "Café"}]}`
	var little, big []byte
	for _, r := range text {
		little, big = append(little, byte(r), 0), append(big, 0, byte(r))
	}
	for name, data := range map[string]string{
		"UTF-8 with a mark": "\xef\xbb\xbf" + text, "Windows-1252": strings.Replace(text, "é", "\xe9", 1),
		"UTF-16LE": "\xff\xfe" + string(little), "UTF-16BE": "\xfe\xff" + string(big), "UTF-16LE with no mark": string(little),
	} {
		if r, _, err := load([]byte(data)); err != nil || r.Entity("a").Label != "Café" {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzScene(f *testing.F) {
	fixture, _ := os.ReadFile("testdata/version1.json")
	f.Add(fixture)
	f.Add([]byte("{" + blocks("tail<a a<b b<a") + "}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, _, err := load(data)
		if err != nil {
			return
		}
		if err := r.Validate(); err != nil {
			t.Fatal(err)
		}
		if again, warnings, err := load(roomtest.JSON(r.Save())); err != nil || len(warnings) > 0 || again.Count() != r.Count() {
			t.Fatalf("its save does not open as the same room: %v %v", err, warnings)
		}
	})
}
