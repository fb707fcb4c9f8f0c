package tts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const backURL = "http://art.example/back.png"

func openWith(t *testing.T, save string, files ...*importers.Files) imported {
	t.Helper()
	r, err := convert([]byte(save), tts.Options{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return opened(t, r)
}

func (im imported) lacking() tts.Lacking { return tts.LackingIn(im.room.Save(), im.room.Setup()) }

// supply gives the room one URL's file, or with "" all that it lacks.
func (im imported) supply(url string) {
	im.Helper()
	files, found := &importers.Files{}, importers.NewResult(importers.DefaultLimits())
	for _, name := range cache().Names() {
		if data, _ := cache().Read(name, 1<<20); strings.Contains(name, strings.NewReplacer(":", "", "/", "", ".", "").Replace(url)) {
			files.Add(name, data)
		}
	}
	im.lacking().Find(found, files)
	if err := found.Finish(); err != nil {
		im.Fatal(err)
	}
	if result := intents.NewReferee(im.room, intents.Limits{Entities: 99, Contents: 99}).SupplyArt(found.Scene); !result.OK {
		im.Fatal(result.Refusal)
	}
	if err := im.room.Validate(); err != nil {
		im.Fatal(err)
	}
}

// looks describes what lies on a table, to two places.
func looks(r *room.Room) string {
	var all []string
	for e := range r.Entities() {
		text := fmt.Sprintf("%.2f", e.World().Point(e.Shape()).Times(scene.Vec3{1, 0, 1}).Add(scene.Vec3{100.001, 0, 100.001}))
		scene.Visit(r.Copy([]*room.Entity{e}).Entities[:1], func(e *scene.Entity) {
			shown := e.Traits
			if shown.Size, shown.Snaps = nil, nil; e.Size != nil && e.Prefab != "card" {
				text += fmt.Sprintf("%.2f", *e.Size)
			}
			text += e.Prefab + string(roomtest.JSON(shown))
		})
		all = append(all, text)
	}
	slices.Sort(all)
	return strings.Join(all, "\n")
}

func TestArtThatComesLaterGivesTheSamePieces(t *testing.T) {
	model := `"CustomMesh": {"MeshURL": "http://art.example/wedge.obj", "DiffuseURL": "` + backURL + `"}`
	twoSided := `"CustomImage": {"ImageURL": "` + facesURL + `", "ImageSecondaryURL": "` + backURL + `", "CustomTile": {"Stretch": true}}`
	for name, save := range map[string]string{
		"a deck and a loose card": saveOf(thing("Deck", sheets+`, "DeckIDs": [301, 302]`), thing("Card", sheets+`, "CardID": 303`, 9)),
		"a tile with two sides":   saveOf(thing("Custom_Tile", twoSided, 3, 1, 2, 0, 30)),
		"a hexagon":               saveOf(thing("Custom_Tile", `"CustomImage": {"ImageURL": "`+facesURL+`", "CustomTile": {"Type": 1}}`)),
		"a model with a child":    saveOf(thing("Custom_Model", model+`, "Locked": true, "ChildObjects": [`+thing("BlockSquare", "", 1, 2, 0)+`]`, 3, 1, 2, 0, 30, 0, 2, 1, 3)),
		"a bag of a model, with items and states": saveOf(thing("Custom_Model_Bag", model+`, "ContainedObjects": [`+
			thing("Custom_Token", twoSided+`, "States": {"2": `+thing("Custom_Model", model)+`}`)+`]`)),
		"a stack":                saveOf(thing("Custom_Tile_Stack", twoSided+`, "Number": 2`, 0, 1, 0, 0, 0, 0, 0.5, 1, 0.5)),
		"a tile that is a board": saveOf(thing("Custom_Tile", twoSided+`, "AttachedSnapPoints": [{"Position": {"x": 0.5}}]`)),
		"a stack of tokens":      saveOf(thing("Custom_Token_Stack", twoSided+`, "Number": 2`)),
		"a PDF":                  saveOf(thing("Custom_PDF", `"CustomPDF": {"PDFUrl": "http://art.example/rules.pdf"}`)),
		"the table's picture":    strings.Replace(with(`"TableURL": "`+facesURL+`"`, saveOf()), "Table_RPG", "Table_Custom", 1),
	} {
		for _, oneByOne := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", one file at a time: ", oneByOne), func(t *testing.T) {
				whole, later := openWith(t, save, cache()), openWith(t, save)
				urls := later.lacking().URLs()
				if whole.Report.Missing != 0 || later.Report.Missing != len(urls) || len(urls) == 0 {
					t.Fatalf("%d files are missing with the art, and %d without: %q", whole.Report.Missing, later.Report.Missing, urls)
				}
				if !oneByOne {
					urls = []string{""}
				}
				for _, url := range urls {
					later.supply(url)
				}
				later.is("what is still lacking", later.lacking().URLs(), "null")
				for _, when := range []string{"now", "after a reset"} {
					if got, want := looks(later.room), looks(whole.room); got != want {
						t.Errorf("%s the table has\n%s\nand not\n%s", when, got, want)
					}
					if err := later.room.Reset(); err != nil {
						t.Fatal(err)
					}
				}
				later.is("the shapes", len(later.room.Save().Shapes), fmt.Sprint(len(whole.Scene.Shapes)))
			})
		}
	}
}

func TestAPieceGoesBackOnToAModelThatComesLater(t *testing.T) {
	im := openWith(t, saveOf(thing("Custom_Model", wedgeMesh+`, "Locked": true`, 0, 1, 0, 0, 0, 0, 8, 4, 8), thing("BlockSquare", "", -6, 5.5, 0)))
	im.near("the block, with nothing under it", im.read(im.at(1)).Position, scene.Vec3{-6, 1.46, 0})
	im.supply("")
	im.near("the model", im.read(im.at(0)).Position, scene.Vec3{0, 1, 0})
	im.near("the block", im.read(im.at(1)).Position, scene.Vec3{-6, 5.5, 0})
}

func TestSuppliedArtMarksNoFaceDownCard(t *testing.T) {
	card := func(face string, x float64) string {
		return thing("CardCustom", `"CardID": 100, "CustomDeck": {"1": {"FaceURL": "`+face+`", "BackURL": "`+backURL+`", "NumWidth": 1, "NumHeight": 1}}`, x, 1, 0, 0, 0, 180)
	}
	im := openWith(t, saveOf(card(facesURL, 0), card("http://art.example/other.png", 9)))
	im.supply("")
	var seen [2]string
	for i := range seen {
		seen[i] = string(roomtest.JSON(im.room.Viewer("").View(im.at(i)).Traits))
	}
	if seen[0] != seen[1] || strings.Contains(seen[0], "example") || im.at(0).Image == nil {
		t.Errorf("the cards look like %q", seen)
	}
	im.is("what is lacking", im.lacking().URLs(), `["http://art.example/other.png"]`)
}

func TestArtForScriptsCanComeLater(t *testing.T) {
	im := openWith(t, with(`"LuaScript": "a = 'http://art.example/wedge.obj' b = 'http://api.example/'"`, saveOf()))
	im.is("the missing files", im.Report.Missing, "1")
	im.supply("")
	if err := im.room.Reset(); err != nil || im.room.Link("http://art.example/wedge.obj") == nil || im.lacking().Count() != 0 {
		t.Errorf("after a reset the room lacks %q: %v", im.lacking().URLs(), err)
	}
}

func TestTheNotebookAndTheTurns(t *testing.T) {
	const tabs = `"TabStates": {"0": {"title": "Rules", "body": "[b]Roll[/b]", "color": "Grey"}, "1": {"title": "White", "body": "", "color": "White"},
		"10": {"title": "Plan", "body": "Attack", "color": "Red"}, "2": {"title": "Plot", "body": "The butler", "color": "Black"}}, "Rules": "[b]Roll[/b]"`
	for name, c := range map[string]struct{ fields, want string }{
		"a private page stays private, and the game master's goes to the black seat": {
			tabs, `{"id":"tab-1","revision":1,"title":"Rules","text":"Roll"}{"id":"tab-2","revision":1,"title":"Plot","text":"The butler","seats":["black"]}` +
				`{"id":"tab-3","revision":1,"title":"Plan","text":"Attack","seats":["red"]}`,
		},
		"the notes on the screen are a tab": {`"Note": "Hello"`, `{"id":"tab-1","revision":1,"title":"Notes","text":"Hello"}`},
		"a script keeps its empty pages": {
			`"TabStates": {"0": {"title": "Log"}}, "LuaScript": "Notes.editNotebookTab{}"`, `{"id":"tab-1","revision":1,"title":"Log","text":""}`,
		},
		"turns in an order of their own": {
			`"Turns": {"Enable": true, "Type": 1, "TurnOrder": ["Blue", "Black", "Red", "Blue"], "Reverse": true, "DisableInteractions": true}`,
			`{"on":true,"order":["blue","red"],"reversed":true,"enforce":true}`,
		},
		"turns that go clockwise": {`"Turns": {"Enable": true, "Type": 0, "TurnOrder": ["Blue"]}`, `{"on":true}`},
		"turns that are off":      {`"Turns": {"Enable": false}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			im, got := open(t, with(c.fields, saveOf())), ""
			for _, record := range im.room.Save().Records {
				got += string(record.Data)
			}
			if got != c.want {
				t.Errorf("the records are %s, want %s", got, c.want)
			}
		})
	}
	im := open(t, with(tabs, saveOf()))
	im.is("the game master's notes, and the description", []string{im.Scene.GMNotes, im.Scene.Description}, `["","Roll"]`)
}
