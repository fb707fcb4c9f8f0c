package tts_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	facesURL  = "http://art.example/faces.png"
	tileArt   = `"CustomImage": {"ImageURL": "` + facesURL + `", "CustomTile": {"Stretch": true}}`
	wedgeMesh = `"CustomMesh": {"MeshURL": "http://art.example/wedge.obj"}`
)

func scriptedSave(objects ...string) string {
	return with(`"LuaScript": "print(1)"`, saveOf(objects...))
}

func (im imported) space() tts.Space { return tts.SpaceOf(im.room.TableScripted()) }

func (im imported) data(e *room.Entity) map[string]any {
	return im.space().Data(im.room.Copy([]*room.Entity{e}).Entities)
}

func (im imported) read(e *room.Entity) tts.Transform {
	return im.space().Read(tts.FitOf(new(e.AsItem().Entity)), e.World())
}

func (im imported) spawn(data any) *room.Entity {
	im.Helper()
	assembly, _, err := im.space().Spawn(roomtest.JSON(data), im.room.Link)
	if err != nil {
		im.Fatal(err)
	}
	roots, _, err := im.room.Build(assembly)
	if err != nil {
		im.Fatal(err)
	}
	return roots[0]
}

func TestWhatScriptsNeedIsKept(t *testing.T) {
	own := func(name string) string {
		return fmt.Sprintf(`"GUID": "%[1]s", "LuaScript": " %[1]s() ", "LuaScriptState": "{}", "XmlUI": "<Text/>", "GMNotes": "n", "Memo": "m", "Tags": ["t"]`, name)
	}
	im := open(t, with(own("table"), saveOf(
		thing("Bag", own("bag")+`, "ContainedObjects": [`+thing("Deck", own("deck")+`, "ContainedObjects": [`+thing("Card", own("card"))+`]`)+`],
			"States": {"2": `+thing("Die_6", own("state"))+`}, "ChildObjects": [`+thing("Custom_Assetbundle", own("child"))+`]`),
		thing("ScriptingTrigger", own("zone")), thing("HandTrigger", own("hand")+`, "FogColor": "Red"`, 0, 4, -20), thing("LayoutZone", own("layout")))))
	var found []string
	im.room.Save().VisitScripted(func(s *scene.Scripted) {
		name := strings.Trim(s.Script, " ()")
		found = append(found, name)
		want := fmt.Sprintf(`[" %s() ","{}","\u003cText/\u003e","n","m",%[1]q,["t"]]`, name)
		if name == "table" {
			want = strings.Replace(want, `"table",["t"]`, `"",null`, 1)
		}
		im.is(name, []any{s.Script, s.ScriptState, s.UI, s.GMNotes, s.Memo, s.GUID, s.Tags}, want)
	})
	im.is("the scripts", strings.Join(found, " "), `"table hand zone layout bag deck card state child"`)
}

func TestScriptsFindEachPieceWhereItsSaveHasIt(t *testing.T) {
	for name, c := range map[string]struct{ kind, fields string }{
		"a stock piece": {"Chess_King", ""}, "a model whose origin is off its centre": {"Custom_Model", wedgeMesh},
		"a tile": {"Custom_Tile", tileArt}, "a stand-in": {"Custom_Assetbundle", ""}, "a card": {"Card", `"CardID": 3`},
		"a die, whose faces lie otherwise": {"Die_20", ""}, "text, which is turned to lie flat": {"3DText", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if c.fields != "" {
				c.fields += ", "
			}
			im := open(t, with(`"LuaScript": "print(1)"`, `{"ObjectStates": [`+thing("BlockSquare", "", 50, 9, 50)+", "+
				thing(c.kind, c.fields+`"Locked": true`, 40, 19, -7, 20, 75, 130, 2, 3, 1.5)+`]}`))
			e := im.at(1)
			at := im.read(e)
			im.near("the position", at.Position, scene.Vec3{40, 19, -7})
			im.near("the angles", at.Rotation, scene.Vec3{20, 75, 130})
			im.near("the scale", at.Scale, scene.Vec3{2, 3, 1.5})

			fit, other := tts.FitOf(new(e.AsItem().Entity)), tts.Transform{Position: scene.Vec3{1, 2, 3}, Rotation: scene.Vec3{350, 10, 200}, Scale: scene.Vec3{4, 6, 3}}
			world := im.space().Place(fit, other)
			back, local := im.space().Read(fit, world), scene.Vec3{1, 0.5, -2}
			im.near("a new position", back.Position, other.Position)
			im.near("new angles", back.Rotation, other.Rotation)
			im.near("a new scale", back.Scale, other.Scale)
			im.near("a local point", world.Point(fit.Local(tts.Transform{Position: local}).Position), im.space().Point(other.ToWorld(local)))
			im.near("the way back", other.ToLocal(other.ToWorld(local)), local)
		})
	}
}

func TestTheSpaceOfATableThatWasNeverImported(t *testing.T) {
	im, space := imported{TB: t}, tts.SpaceOf(scene.Scripted{})
	im.near("a point", space.Point(scene.Vec3{5, 0.96, 5}), scene.Vec3{2, 0, -2})
	turned := tts.Transform{Rotation: scene.Vec3{0, 90, 0}, Scale: scene.Vec3{1, 1, 2}}
	im.near("forward, after a turn to the right", turned.ToWorld(scene.Vec3{0, 0, 1}), scene.Vec3{2, 0, 0})
	im.near("a block's angles", space.Read(tts.FitOf(&scene.Entity{Prefab: "block"}), scene.Identity()).Rotation, scene.Vec3{})
	im.near("a card's angles", space.Read(tts.FitOf(&scene.Entity{Prefab: "card"}), scene.Identity()).Rotation, scene.Vec3{0, 180, 0})
	im.near("a zone's scale", space.ReadZone(&scene.Zone{Size: scene.Vec3{2, 0.4, 4}}).Scale, scene.Vec3{5, 1, 10})
	chance := roomtest.Seeded(1)
	for i := range 200 {
		rotation := chance.Rotation()
		if i%2 == 0 {
			rotation = tts.Rotation(scene.Vec3{90 * float64(chance.IntN(4)), 45 * float64(chance.IntN(8)), 90 * float64(chance.IntN(4))})
		}
		if angles := tts.Angles(rotation); tts.Rotation(angles).Angle(rotation) > 1e-4 || min(angles[0], angles[1], angles[2]) < 0 {
			t.Fatalf("%v has the angles %v", rotation, angles)
		}
	}
}

func TestAScriptedSaveIsNotTidiedAway(t *testing.T) {
	objects := []string{
		thing("BlockSquare", `"GUID": "far"`, 900, 3, 0), thing("Deck", `"GUID": "deck", "DeckIDs": [1, 2]`, 10, 4, 10),
		thing("ScriptingTrigger", `"GUID": "zone"`, 10, 4, 10, 0, 30, 0, 3, 1, 4),
		thing("Bag", `"ContainedObjects": [`+thing("BlockSquare", `"GUID": "a", "JointFixed": {"ConnectedBodyGUID": "b"}`)+", "+
			thing("BlockSquare", `"GUID": "b"`)+", "+thing("ScriptingTrigger", `"GUID": "c"`)+`]`, -9),
	}
	for i := range 8 {
		objects = append(objects, thing("Metal Ball", fmt.Sprintf(`"GUID": "heap%d"`, i), 0, 1.5+float64(i), 0))
	}
	im := open(t, scriptedSave(objects...))
	im.near("the parked piece", im.read(im.room.WithGUID("far")).Position, scene.Vec3{900, 3, 0})
	for i := range 8 {
		if at := im.read(im.room.WithGUID(fmt.Sprint("heap", i))).Position; math.Hypot(at[0], at[2]) > 0.5 {
			t.Errorf("ball %d of the heap is at %v", i, at)
		}
	}
	im.is("the items of the bag", len(im.at(2).Items), "3")
	zone := im.room.ZoneWithGUID("zone")
	if !zone.Contains(im.room.WithGUID("deck").World().Position) {
		t.Errorf("the deck has dropped out of its zone %+v", zone)
	}
	at := im.space().ReadZone(zone)
	im.near("the zone's position", at.Position, scene.Vec3{10, 4, 10})
	im.near("the zone's angles", at.Rotation, scene.Vec3{0, 30, 0})
	im.near("the zone's scale", at.Scale, scene.Vec3{3, 1, 4})
	im.near("the zone, put in its own place", im.space().PlaceZone(*zone, at).Size, zone.Size)

	template := with(`"LuaScript": "--[[ Lua code. --]]\nfunction onLoad()\n --[[ print() --]]\nend", "XmlUI": "<!-- Xml UI. -->"`, saveOf(objects...))
	open(t, template).reports("were laid out at its right")
}

func TestDataMakesTheSamePieceAgain(t *testing.T) {
	card := func(id int) string {
		return thing("Card", fmt.Sprintf(`"CardID": %d, "Nickname": "[b]Card[/b] %[1]d", "Description": "[i]text[/i]"`, id))
	}
	deck := thing("Deck", sheets+`, "DeckIDs": [301, 302], "ContainedObjects": [`+card(301)+", "+card(302)+`]`, 3, 1, 3, 0, 90, 180, 1.5, 1, 1.5)
	for name, object := range map[string]string{
		"a deck": deck, "a hexagon": thing("Custom_Tile", `"CustomImage": {"ImageURL": "`+facesURL+`", "CustomTile": {"Type": 1}}`),
		"a bag, in order": thing("Bag", `"ContainedObjects": [`+thing("Custom_Tile", tileArt, 4, 5, 6, 0, 90)+", "+deck+`], "Bag": {"Order": 1}`),
		"a model with a child and states": thing("Custom_Model", wedgeMesh+`, "ChildObjects": [`+thing("BlockSquare", "", 1, 2, 0, 0, 90, 0, 1, 2, 3)+`],
			"States": {"1": `+thing("Chess_Pawn", "")+`, "3": `+thing("Counter", `"Counter": {"value": 7}`)+`}`, 0, 1, 0, 0, 40, 0, 2, 1, 3),
		"a stack": thing("Custom_Tile_Stack", tileArt+`, "Number": 3`), "chips": thing("ChipStack", `"Number": 4, "MeshIndex": 50`),
		"a stand-in with no name": thing("Custom_Assetbundle", `"ColorDiffuse": {"r": 0.1, "g": 0.2, "b": 0.3}, "Odd": [1, {"a": null}]`),
		"text":                    thing("3DText", `"Text": {"Text": "[ff0000]Go", "fontSize": 90}`, 0, 1, 0, 90),
	} {
		t.Run(name, func(t *testing.T) {
			im := open(t, scriptedSave(object))
			first, copied := im.at(0), im.spawn(im.data(im.at(0)))
			sameLooks(im, first, copied)
			var given map[string]any
			if err := json.Unmarshal([]byte(object), &given); err != nil {
				t.Fatal(err)
			}
			for _, field := range []string{"Name", "Odd", "DeckIDs", "Number", "Bag", "Text", "CustomImage", "CustomMesh"} {
				im.is(field, im.data(copied)[field], string(roomtest.JSON(given[field])))
			}
			im.is("the nickname", im.data(copied)["Nickname"], `""`)
		})
	}
}

// sameLooks compares what players see of two pieces and of what they hold, to three places.
func sameLooks(im imported, one, other *room.Entity) {
	im.Helper()
	var looks [2]string
	for i, e := range []*room.Entity{one, other} {
		for member := range e.Subtree() {
			world := member.World()
			for _, v := range []scene.Vec3{world.Point(member.Shape()), world.Point(member.Shape().Times(scene.Vec3{-1, 1, 0}))} {
				looks[i] += fmt.Sprintf("%.2f ", v.Add(scene.Vec3{100.001, 100.001, 100.001}))
			}
		}
		scene.Visit(im.room.Copy([]*room.Entity{e}).Entities, func(e *scene.Entity) {
			shown := e.Traits
			shown.Size, shown.Home = nil, ""
			looks[i] += e.Prefab + string(roomtest.JSON(shown))
		})
	}
	if looks[0] != looks[1] {
		im.Errorf("the piece is\n%s, and its copy\n%s", looks[0], looks[1])
	}
}

func TestDataMakesAPieceThatWasNeverImportedAgain(t *testing.T) {
	s, err := scene.Parse([]byte(`{"entities": [
		{"id": "Block", "prefab": "block", "position": [1, 2, 3], "rotation": [0, 0.6, 0, 0.8], "scale": [1, 2, 3], "size": [2, 1, 1], "color": "#102030", "label": "A"},
		{"id": "Dice", "prefab": "d8", "rotation": [0.6, 0, 0, 0.8]}, {"id": "Chip", "prefab": "chip", "value": 25, "count": 3},
		{"id": "Card", "prefab": "card", "face": "QH", "faceUp": false, "text": "Rules"}, {"id": "Counter", "prefab": "counter", "value": 4},
		{"id": "Deck", "prefab": "deck", "size": [2, 1, 2], "contents": [{"prefab": "card", "face": "AS"}, {"prefab": "card", "label": "Own"}]},
		{"id": "Infinite", "prefab": "bag", "infinite": true, "contents": [{"prefab": "chess-king"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	live, _, _ := room.New(s, roomtest.Seeded(1).Rand)
	for _, spec := range s.Entities {
		t.Run(spec.ID, func(t *testing.T) {
			im, e := imported{TB: t, room: live}, live.Entity(spec.ID)
			copied := im.spawn(im.data(e))
			sameLooks(im, e, copied)
			im.is("the types", []string{tts.TypeOf(&spec), tts.TypeOf(new(copied.AsItem().Entity))}, fmt.Sprintf(`[%q,%[1]q]`, spec.ID))
			im.near("the copy's scale", im.read(copied).Scale, im.read(e).Scale)
		})
	}
}

func TestDataHasThePresentState(t *testing.T) {
	im := open(t, scriptedSave(thing("Counter", `"Nickname": "[b]Life[/b]", "Counter": {"value": 1}, "Tooltip": false`), thing("Die_6", "", 5)))
	counter, die := im.at(0), im.at(1)
	im.is("a name with markup", im.data(counter)["Nickname"], `"[b]Life[/b]"`)
	im.room.Edit(counter, func(s *room.State) {
		s.Label, s.Value, s.Locked, s.Color, s.ScriptState = "Mana", new(9.0), true, "#ff0000", "saved"
		tts.SetDescription(s.Prefab, &s.Traits, &s.Scripted, "[i]Blue[/i]")
	})
	data := im.data(counter)
	im.is("the fields", []any{data["Nickname"], data["Description"], data["Counter"], data["Locked"], data["ColorDiffuse"], data["LuaScriptState"], data["Tooltip"], data["Snap"]},
		`["Mana","[i]Blue[/i]",{"value":9},true,{"a":1,"b":0,"g":0,"r":1},"saved",false,true]`)
	for _, turn := range []scene.Vec3{{}, {90, 0, 0}, {180, 0, 0}, {270, 0, 0}, {0, 0, 90}, {0, 0, 270}} {
		im.room.Move(die, scene.Pose{Position: die.World().Position, Rotation: tts.Rotation(turn)})
		up := func(e *room.Entity) scene.Vec3 { return e.World().Rotation.Inverse().Rotate(scene.Vec3{0, 1, 0}) }
		im.near("the face of a die's copy", up(im.spawn(im.data(die))), up(die))
	}
}

func TestKeptFieldsSmuggleNoScript(t *testing.T) {
	e := scene.Entity{Prefab: "block"}
	e.TTS = &scene.Source{Name: "Bag", Kept: `{"luaſcript": "evil", "ContainedObjects": [{"Name": "Bag", "LuaScript": "evil"}], "states": {"2": {"XmlUI": "evil"}}}`}
	if data := roomtest.JSON(tts.SpaceOf(scene.Scripted{}).Data([]scene.Entity{e})); strings.Contains(string(data), "evil") {
		t.Errorf("the data is %s", data)
	}
}

func TestArtThatScriptsNameIsLinked(t *testing.T) {
	im := open(t, with(`"LuaScript": "a = 'http://art.example/wedge.obj' b = 'http://art.example/lost.png' WebRequest.get('http://api.example/x')",
		"CustomUIAssets": [{"Name": "logo", "URL": "https://steamusercontent-a.akamaihd.net/ugc/7/"}], "XmlUI": "<Image image=\"`+facesURL+`\"/>"`, saveOf()))
	links := tts.Links(im.room.Link)
	im.is("the interface's names", tts.UIAssets(new(im.room.TableScripted())), `[{"Name":"logo","URL":"https://steamusercontent-a.akamaihd.net/ugc/7/"}]`)
	im.is("the widths", []int{links.Find(" http://cloud-3.steamusercontent.com/ugc/7/").Width, links.Find(facesURL).Width}, "[20,120]")
	im.reports(`Art that scripts name was not found: "http://art.example/lost.png".`)
	model := im.spawn(json.RawMessage(thing("Custom_Model", wedgeMesh)))
	if shapes := im.room.Save().Shapes; model.Model == nil || len(shapes) != 1 || len(shapes[0].Triangles) == 0 {
		t.Errorf("a spawned model is %+v, with the shapes %v", model.Model, shapes)
	}
	im.is("art with no link", im.spawn(json.RawMessage(thing("Custom_Tile", `"CustomImage": {"ImageURL": "http://art.example/back.png"}`))).Image, "null")
}

func TestSpawnableTypes(t *testing.T) {
	im := open(t, scriptedSave())
	for typeName, want := range map[string]string{
		"BlockSquare": "block BlockSquare Block", "die_20": "d20 Die_20 Dice", "D6 Red": "d6 Die_6_Rounded Dice", "Queen Dark Wood": "chess-queen Chess_Queen Chess",
		"Standard Deck": "deck Deck Deck", "Joker": "card Card Card", "Sir Loin": "fighter Figurine_Sir_Loin Figurine", "Gold 1000": "chip Chip_1000 Chip",
		"Custom_Tile": "square-tile Custom_Tile Tile", "Infinite_Bag": "bag Infinite_Bag Infinite", "Go Board": "go-board Go_Board Board", "3DText": "mat 3DText 3D Text",
	} {
		e := im.spawn(tts.ObjectOfType(typeName, im.room.Rand)).AsItem().Entity
		im.is(typeName, e.Prefab+" "+tts.NameOf(&e)+" "+tts.TypeOf(&e), `"`+want+`"`)
	}
	im.is("an unknown type", tts.ObjectOfType("Dragon", im.room.Rand), "null")
	_, zone, err := im.space().Spawn(roomtest.JSON(tts.ObjectOfType("ScriptingTrigger", nil)), im.room.Link)
	if err != nil || zone.Kind != scene.Scripting || im.space().ZoneData(zone)["Name"] != "ScriptingTrigger" {
		t.Errorf("a zone is %+v, %v", zone, err)
	}
	states := im.spawn(json.RawMessage(`{"Name": "Bag", "ContainedObjects": {}, "States": [{"Name": "Die_6", "Memo": "m"}]}`))
	im.is("states that were a Lua table", []any{states.State.State, states.States[0].Memo}, `[1,"m"]`)
}

// FuzzSpawn holds that an object is refused, or else gives data that is an object again.
func FuzzSpawn(f *testing.F) {
	f.Add([]byte(thing("Deck", sheets+`, "DeckIDs": [301], "Tags": ["a", 1], "States": [`+thing("Die_8", `"LuaScript": null`)+`], "x": [{"y": "\"]"}, -1e3]`)))
	f.Add([]byte(thing("Bag", `"Baize": {"prefab": "bag", "size": [1, 1, 1]}, "ChildObjects": [null, `+thing("HandTrigger", "")+`]`)))
	space, none := tts.SpaceOf(scene.Scripted{}), func(string) *scene.Link { return nil }
	f.Fuzz(func(t *testing.T, data []byte) {
		if a, _, err := space.Spawn(data, none); a != nil && err == nil && len(data) < 10_000 {
			again, err := json.Marshal(space.Data(a.Entities))
			if _, _, refused := space.Spawn(again, none); err != nil || refused != nil {
				t.Errorf("%s: %v, %v", again, err, refused)
			}
		}
	})
}
