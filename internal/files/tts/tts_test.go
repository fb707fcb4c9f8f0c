package tts_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room/scene"
)

const sheets = `"CustomDeck": {"3": {"FaceURL": "http://art.example/faces.png", "BackURL": "http://art.example/back.png", "NumWidth": 4, "NumHeight": 2}}`

type vec = scene.Vec3

func run(t *testing.T, cases map[string]func(t *testing.T)) {
	for name, test := range cases {
		t.Run(name, test)
	}
}

func TestSpace(t *testing.T) {
	run(t, map[string]func(*testing.T){
		"a piece stands where it stood, with White's side at +Z": func(t *testing.T) {
			im := open(t, saveOf(thing("BlockSquare", `"Nickname": "[b][ff0000]Cube[-][/b]", "ColorDiffuse": {"r": 1, "g": 0.5, "b": 0}, "Locked": true`, 5, 1.46, -10)))
			im.near("its place", im.at(0).World().Position, vec{2, 0.2, 4})
			im.is("it", []any{im.at(0).Label, im.at(0).Color, im.at(0).Locked}, `["Cube","#ff8000",true]`)
		},
		"a card that read upright still does, and a quarter turn is still clockwise": func(t *testing.T) {
			im := open(t, saveOf(thing("Card", "", 0, 1, 0, 0, 180), thing("Card", "", 9, 1, 0, 0, 270)))
			im.near("the first's top", im.at(0).World().Rotation.Rotate(vec{0, 0, -1}), vec{0, 0, -1})
			im.near("the second's top", im.at(1).World().Rotation.Rotate(vec{0, 0, -1}), vec{1, 0, 0})
		},
		"a notecard and a counter read upright at a yaw of 0": func(t *testing.T) {
			im := open(t, saveOf(thing("Notecard", "", 0, 1, 0), thing("Counter", "", 9, 1, 0)))
			im.near("the notecard's top", im.at(0).World().Rotation.Rotate(vec{0, 0, -1}), vec{0, 0, -1})
			im.near("the counter's top", im.at(1).World().Rotation.Rotate(vec{0, 0, -1}), vec{0, 0, -1})
		},
		"a model is turned and not mirrored, about its own origin": func(t *testing.T) {
			im := open(t, saveOf(thing("Custom_Model", `"CustomMesh": {"MeshURL": "art.example/wedge.obj", "DiffuseURL": "http://art.example/back.png"}`, 0, 0.96, 0, 0, 0, 0, 2, 1, 1)))
			im.near("its centre", im.at(0).World().Position, vec{-0.8, 0.2, 0})
			im.near("its X", im.at(0).World().Rotation.Rotate(vec{1, 0, 0}), vec{-1, 0, 0})
			im.near("its size", im.at(0).Shape(), vec{1.6, 0.4, 0.8})
			im.reports("1 image, 1 model")
		},
		"an attachment keeps its world shape under a parent that is scaled unevenly": func(t *testing.T) {
			child := thing("BlockSquare", "", 0.25, 2.5, 0, 0, 90, 0, 0.5, 4, 0.25)
			im := open(t, saveOf(thing("BlockSquare", `"ChildObjects": [`+child+`]`, 0, 1.085, 0, 0, 0, 0, 4, 0.25, 2)))
			im.near("its size", im.at(1).Shape().Times(im.at(1).World().Scale), vec{0.4, 0.4, 0.4})
			im.near("its place", im.at(1).World().Position, vec{0.4, 0.3, 0})
			im.is("its body", im.room.EffectiveBodyType(im.at(1)), `"welded"`)
		},
		"a chain of attachments past the deepest stays whole": func(t *testing.T) {
			chain := thing("BlockSquare", "", 1, 0, 0)
			for range 11 {
				chain = thing("BlockSquare", `"ChildObjects": [`+chain+`]`, 1, 0, 0)
			}
			im := open(t, saveOf(chain))
			im.reports("1 piece, 11 attached")
			im.near("its end", im.at(11).World().Position, vec{4.8, 0.2, 0})
		},
		"an attachment that is absurdly far is brought within the room": func(t *testing.T) {
			im := open(t, saveOf(thing("BlockSquare", `"Locked": true, "ChildObjects": [`+thing("Die_6", "", 9e8, 0, 9e8)+`]`, 0, 1, 0, 0, 0, 0, 9e3, 1, 9e3)))
			im.reports("1 attached")
		},
		"the table grows to hold the pieces, but not one that is parked": func(t *testing.T) {
			im := open(t, saveOf(thing("Die_6", "", 50), thing("Die_6", "", 0, 1, 40), thing("Die_6", ""), thing("Die_6", "", 3),
				thing("Die_6", `"Nickname": "Spare"`, 900), thing("Die_6", `"Locked": true`, 0, 1, -9000)))
			im.is("the table", im.Scene.Table.Size, "[45,35]")
			im.reports(`laid out at its right: "Spare"`, "beyond the room's bounds")
			im.rests()
		},
		"a saved object comes to the middle": func(t *testing.T) {
			im := open(t, `{"ObjectStates": [`+thing("BlockSquare", `"Nickname": "Cube"`, 70, 9, -30)+`]}`)
			im.near("its place", im.at(0).World().Position, vec{0, 0.2, 0})
			im.is("the name", im.Scene.Name, `"Cube"`)
		},
		"bad transforms are repaired": func(t *testing.T) {
			im := open(t, saveOf(strings.Replace(thing("BlockSquare", "", 7), "7", "NaN", 1), thing("BlockSquare", "", 4, 1, 0, 0, 0, 0, -2, 0, 1), `{"Name": "Die_6"}`))
			im.near("the second's size", im.at(1).Shape(), vec{0.8, 0.01, 0.4})
			im.reports("were repaired (3)")
			im.rests()
		},
	})
}

func TestCards(t *testing.T) {
	run(t, map[string]func(*testing.T){
		"stock ids are the standard deck, in the same order": func(t *testing.T) {
			im := open(t, saveOf(thing("Deck", `"DeckIDs": [38, 0, 51, 52]`, 0, 1, 0, 0, 180, 180)))
			im.is("the cards", labels(im.room.Unpack(im.at(0).Items)), `"Ace of spades,King of clubs,Two of hearts,Joker"`)
			im.is("face up", im.at(0).FacesUp(), "false")
		},
		"a card is a cell of its sheet, and as wide as that": func(t *testing.T) {
			im := open(t, saveOf(thing("CardCustom", `"CardID": 305, `+sheets)))
			im.is("the cell", []int{im.at(0).Image.Columns, im.at(0).Image.Rows, im.at(0).Image.Cell, im.at(0).Back.Columns}, "[4,2,5,0]")
			im.near("its size", im.at(0).Shape(), vec{0.918, 0.02, 1.224})
		},
		"the deck's sheet wins over a card's stale key, and a lone sheet serves any": func(t *testing.T) {
			stale := `"CustomDeck": {"9": {"FaceURL": "http://art.example/back.png", "NumWidth": 2, "NumHeight": 2}}`
			im := open(t, saveOf(thing("Deck", sheets+`, "ContainedObjects": [`+thing("Card", `"CardID": 301, `+stale)+`,`+thing("Card", `"CardID": 702, `+stale)+`]`)))
			im.is("the columns", []int{im.room.Unpack(im.at(0).Items)[0].Image.Columns, im.room.Unpack(im.at(0).Items)[1].Image.Columns}, "[4,2]")
		},
		"an old deck is 10 by 7, and may have unique backs": func(t *testing.T) {
			im := open(t, saveOf(thing("DeckCustom", `"DeckIDs": [169], "CustomDeck": {"1": {"FaceURL": " http://art.example/faces.png", "BackURL": "http://art.example/back.png{Unique}"}}`)))
			back := im.room.Unpack(im.at(0).Items)[0].Back
			im.is("its back", []int{back.Columns, back.Rows, back.Cell}, "[10,7,69]")
		},
		"a cell that is off its sheet, or a sheet that is damaged, gives a stand-in": func(t *testing.T) {
			im := open(t, saveOf(thing("Card", `"CardID": 399, `+sheets), thing("Card", `"CardID": 300, `+strings.Replace(sheets, "faces", "broken", 1), 5)))
			im.reports(`stand-ins (2): "Card 100", "Card 1"`, "could not be read")
		},
		"a card that stood on edge lies face down": func(t *testing.T) {
			im := open(t, saveOf(thing("Card", `"CardID": 1`, 0, 2, 0, 80)))
			im.near("its face", im.at(0).World().Rotation.Rotate(vec{0, 1, 0}), vec{0, -1, 0})
		},
		"a card in a hand zone, old or new, is in that hand": func(t *testing.T) {
			old := strings.Replace(thing("", "", 0, 4, -20, 0, 0, 0, 10, 6, 4), `"Name": ""`, `"Color": "Red"`, 1)
			im := open(t, with(`"Hands": {"HandTransforms": [`+old+`]}`, saveOf(thing("HandTrigger", `"FogColor": "Blue"`, 0, 4, 20, 0, 180, 0, 10, 6, 4),
				thing("Card", `"CardID": 1`, 1, 6.5, -20), thing("Card", `"CardID": 2`, 1, 3, 20), thing("Card", `"CardID": 3`))))
			im.is("the hands", []scene.Seat{im.at(0).Hand, im.at(1).Hand, im.at(2).Hand}, `["red","blue",""]`)
		},
	})
}

func TestPieces(t *testing.T) {
	image := func(url, more string) string { return `"CustomImage": {"ImageURL": "` + url + `"` + more + `}` }
	for name, c := range map[string]struct{ object, prefab, report string }{
		"a tile is as wide as its image":      {thing("Custom_Tile", image("http://art.example/faces.png", `, "CustomTile": {"Stretch": true, "Thickness": 0.1}`)), "square-tile [1.2 0.04 0.8]", "1 image"},
		"a hexagon has six sides":             {thing("Custom_Tile", image("http://art.example/faces.png", `, "CustomTile": {"Type": 1}`)), "flat-hex-tile [0.8 0.08 0.6928]", "1 image"},
		"art is found under Steam's old host": {thing("Custom_Board", image("https://steamusercontent-a.akamaihd.net/ugc/7/", "")), "board [15.44 0.236 7.72]", "1 image"},
		"art is found by its name on a disk":  {thing("Custom_Token", image(`file:///C:\\Art\\local.png`, "")), "cutout [1.44 0.08 1.44]", "1 image"},
		"of translations, English is taken":   {thing("Figurine_Custom", image("{fr}http://art.example/x.png{en}http://art.example/back.png", "")), "standee", "1 image"},
		"a chess piece is ours":               {thing("Chess_Knight", `"MaterialIndex": 1`), "chess-knight", "1 piece."},
		"a stack of chips keeps its count":    {thing("ChipStack", `"MeshIndex": 50, "Number": 4`), "chip [0.6 0.264 0.6]", "1 piece."},
		"a stack of tiles is a stack":         {thing("Custom_Tile_Stack", `"Number": 3, `+image("http://art.example/faces.png", "")), "square-stack", "1 piece"},
		"a stack of giant chips fits a room":  {thing("ChipStack", `"Number": 1000, "Locked": true`, 0, 1, 0, 0, 0, 0, 1, 900), "chip [0.6 400 0.6]", "1 piece."},
		"text is written on a mat":            {thing("3DText", `"Text": {"Text": "Discard"}`, 0, 1, 0, 90), "mat", "1 piece."},
		"a missing model is a stand-in":       {thing("Custom_Model", `"Nickname": "Ship", "CustomMesh": {"MeshURL": "http://art.example/ship.obj"}`), "model", `stand-ins: "Ship"`},
		"an asset bundle is a stand-in":       {thing("Custom_Assetbundle", `"LuaScript": "print(1)"`), "model", "Asset bundles"},
		"an unknown kind is a stand-in":       {thing("Hologram", ""), "model", `lacks became labelled stand-ins: "Hologram"`},
	} {
		t.Run(name, func(t *testing.T) {
			im := open(t, saveOf(c.object))
			if got := fmt.Sprint(im.at(0).Prefab, " ", im.at(0).Shape()); !strings.HasPrefix(got, c.prefab) {
				t.Errorf("it is %s, want %s", got, c.prefab)
			}
			im.reports(c.report)
			im.rests()
		})
	}
}

func TestStructure(t *testing.T) {
	named := func(name string) string { return thing("BlockSquare", `"Nickname": "`+name+`"`) }
	run(t, map[string]func(*testing.T){
		"a die shows what it showed": func(t *testing.T) {
			im := open(t, saveOf(thing("Die_6", "", 0, 1, 0, 0, 30, 90), thing("Die_20", "", 3, 1, 0, 52, 10, 55),
				thing("Custom_Dice", `"CustomImage": {"CustomDice": {"Type": 1}}, "RotationValues": [{"Value": "Hit", "Rotation": {"x": 90}}, {"Value": "5", "Rotation": {}}]`, 6)))
			for i, want := range []string{"4", "7", "5"} {
				im.is("the value", im.room.Viewer("").View(im.at(i)).Value, want)
			}
		},
		"a die keeps its own values": func(t *testing.T) {
			listing := func(values ...string) string {
				for i, angles := range [][2]int{{-90, 0}, {0, 0}, {0, -90}, {0, 90}, {0, 180}, {90, 0}}[:len(values)] {
					values[i] = fmt.Sprintf(`{"Value": %s, "Rotation": {"x": %d, "z": %d}}`, values[i], angles[0], angles[1])
				}
				return `"RotationValues": [` + strings.Join(values, ",") + `], `
			}
			const cube, model = `"CustomImage": {"CustomDice": {"Type": 1}}`, `"CustomMesh": {"TypeIndex": 2, "MeshURL": "http://a.example/none.obj"}`
			for _, c := range [][3]string{
				{"Custom_Dice", listing("0", `"0"`, "0.0", "1", "1", "2") + cube, `[["0","0","0","1","1","2"],0,""]`},
				{"Custom_Dice", listing(`"Miss"`, `"[b]Hit[/b]"`, `""`) + cube, `[["Miss","Hit","","Miss","Hit",""],null,"Hit"]`},
				{"Custom_Dice", listing("1", "2", "3", "4", "5") + cube, `[["1","2","3","4","5","1","2","3","4","5"],2,""]`},
				{"Die_6", listing("6", "5", "4", "3", "2", "1") + `"Nickname": "Plain"`, `[null,5,""]`},
				{"Die_6", listing("2", "4", "8", "16", "32", "64") + `"Nickname": "Doubling"`, `[["2","4","8","16","32","64"],4,""]`},
				{"Custom_Model", listing("7", "8", "9", "10", "11", "12") + strings.Replace(model, "http://a.example/none", "art.example/wedge", 1), `[["11","7","9","10","12","8"],8,""]`},
				{"Custom_Model", listing(`"Heads"`, `"Tails"`) + model, `[["Heads","Tails","Heads","Tails","Heads","Tails"],null,"Tails"]`},
			} {
				im := open(t, saveOf(thing(c[0], c[1])))
				view := im.room.Viewer("").View(im.at(0))
				im.is("the values, and what it shows", []any{view.Values, view.Value, view.Face}, c[2])
				turned := open(t, saveOf(thing(c[0], c[1], 0, 1, 0, -90, 40, 0)))
				if first := regexp.MustCompile(`"Value": (\d+)`).FindStringSubmatch(c[1]); first != nil {
					turned.is("turned to its first value", turned.room.Viewer("").View(turned.at(0)).Value, first[1])
				}
			}
		},
		"a bag that gives at random starts shuffled": func(t *testing.T) {
			var contents []string
			for _, name := range strings.Split("ABCDEFGHIJKL", "") {
				contents = append(contents, named(name))
			}
			im := open(t, saveOf(thing("Bag", `"Bag": {"Order": 2}, "ContainedObjects": [`+strings.Join(contents, ",")+`]`)))
			im.is("it is as listed", labels(im.room.Unpack(im.at(0).Items)) == "L,K,J,I,H,G,F,E,D,C,B,A", "false")
		},
		"the last into a bag is the first out": func(t *testing.T) {
			im := open(t, saveOf(thing("Bag", `"ContainedObjects": [`+named("A")+`, null, `+named("B")+`]`), thing("Infinite_Bag", `"ContainedObjects": [`+named("C")+`]`, 9)))
			im.is("the bags", []any{labels(im.room.Unpack(im.at(0).Items)), im.at(1).Infinite}, `["B,A",true]`)
		},
		"an assembly in a bag is one item, with what is jointed to it": func(t *testing.T) {
			base := thing("BlockSquare", `"GUID": "base", "Nickname": "Base", "ChildObjects": [`+named("Hero")+`]`)
			lid := thing("BlockSquare", `"Nickname": "Lid", "JointHinge": {"ConnectedBodyGUID": "base", "Axis": {"y": 1}}`, 5)
			im := open(t, saveOf(thing("Bag", `"ContainedObjects": [`+lid+`, `+named("Other")+`, `+base+`]`)))
			items := im.room.Unpack(im.at(0).Items)
			im.is("the items", labels(items), `"Base,Other"`)
			parts := items[0].Parts
			im.is("the parts", []any{labels(parts), parts[0].Parent, parts[1].Parent, items[0].Joints[0].Kind}, `["Hero,Lid","item","","hinge"]`)
		},
		"the missing key of the states is the object itself": func(t *testing.T) {
			im := open(t, saveOf(thing("BlockSquare", `"States": {"10": `+named("J")+`, "1": `+named("A")+`, "3": `+named("C")+`}`)))
			im.is("the states", []any{im.at(0).State.State, labels(im.at(0).States)}, `[1,"A,C,J"]`)
		},
		"snap points lie where they lay": func(t *testing.T) {
			const point = `[{"Position": {"x": 1, "y": 0.96, "z": 2}, "Rotation": {"y": 270}}]`
			im := open(t, with(`"SnapPoints": `+point, saveOf(thing("BlockSquare", `"Locked": true, "AttachedSnapPoints": `+point, 10, 1.46, 0, 0, 90, 0, 2, 1, 2))))
			im.is("the table's", im.Scene.Snaps, `[{"position":[0.4,0,-0.8],"yaw":-90}]`)
			im.near("the block's", im.at(0).World().Point(im.at(0).Snaps[0].Position), vec{5.6, 0.584, 0.8})
		},
		"a hidden zone hides what it hid": func(t *testing.T) {
			im := open(t, saveOf(thing("FogOfWarTrigger", `"FogColor": "Green"`, 0, 3.6, 0, 0, 0, 0, 5, 5, 5), thing("Card", ""), thing("Card", "", 9)))
			im.is("who sees", []bool{im.at(0).SeenBy().Has("green"), im.at(0).SeenBy().Has("red"), im.at(1).SeenBy().Has("red")}, "[true,false,true]")
		},
		"a hinge holds a gate in the air, and a joint to nothing is reported": func(t *testing.T) {
			im := open(t, saveOf(thing("BlockSquare", `"GUID": 12, "Locked": true`, 0, 3),
				thing("BlockSquare", `"JointHinge": {"ConnectedBodyGUID": "12", "Axis": {"y": 1}, "Anchor": {"x": -1}, "BreakForce": Infinity}`, 2, 3),
				thing("BlockSquare", `"Nickname": "Loose", "JointFixed": {"ConnectedBodyGUID": "gone"}`, 6)))
			im.near("the anchor", *im.Scene.Joints[0].Anchor, vec{0.4, 0.816, 0})
			im.reports("1 joint", `to nothing were left out: "Loose"`)
			im.rests()
		},
		"a stock board takes the size that puts its pieces on its squares": func(t *testing.T) {
			objects := []string{thing("Chess_Board", `"Locked": true`)}
			for file := range 8 {
				objects = append(objects, thing("Chess_Pawn", "", 1.7*(float64(file)-3.5), 1.6, 1.7*2.5))
			}
			im := open(t, saveOf(objects...))
			im.near("its cell", vec{im.at(0).Grid.Cell}, vec{1.7 * 0.4})
		},
	})
}

func TestOnlyMissingArtIsFetched(t *testing.T) {
	var asked []string
	fetch := func(urls []string, done func(string, []byte, error)) {
		asked = urls
		done(urls[0], nil, errors.New("404 Not Found"))
		done(urls[1], picture(9, 9), nil)
	}
	var objects []string
	for _, url := range []string{"art.example/new.png", "http://art.example/new.png", "http://art.example/gone.png", "http://art.example/back.png", "file:///etc/passwd"} {
		objects = append(objects, thing("Custom_Tile", `"CustomImage": {"ImageURL": "`+url+`"}`))
	}
	r, err := convert([]byte(saveOf(objects...)), tts.Options{Files: []*importers.Files{nil, cache()}, Fetch: fetch})
	if err != nil {
		t.Fatal(err)
	}
	im := opened(t, r)
	im.is("what was asked for", asked, `["http://art.example/gone.png","http://art.example/new.png"]`)
	im.reports("2 images", `(404 Not Found): "http://art.example/gone.png"`)
}
