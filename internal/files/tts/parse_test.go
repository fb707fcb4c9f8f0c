package tts_test

import (
	"math"
	"strings"
	"testing"

	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

const plainSave = `{"ObjectStates": [{"Name": "BlockSquare", "Nickname": "Würfel NaN", "Locked": true, "Transform": {"scaleX": 1.5}}]}`

func workshopUpload() string {
	transform := bsoncore.NewDocumentBuilder().AppendDouble("scaleX", 1.5).AppendInt32("posY", 0).Build()
	block := bsoncore.NewDocumentBuilder().AppendString("Name", "BlockSquare").AppendString("Nickname", "Würfel NaN").AppendBoolean("Locked", true).
		AppendDocument("Transform", transform).AppendDouble("BreakForce", math.Inf(1)).AppendBinary("DrawImage", 0, []byte{1}).Build()
	return string(bsoncore.NewDocumentBuilder().AppendArray("ObjectStates", bsoncore.NewArrayBuilder().AppendDocument(block).Build()).Build())
}

func TestEveryFormOfASaveGivesOneScene(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plainSave)
	withoutKept := func(s *scene.Scene) *scene.Scene { return s.Rescripted(func(s *scene.Scripted) { s.TTS = nil }) }
	want := string(roomtest.JSON(withoutKept(open(t, plainSave).Scene)))
	for name, save := range map[string]string{
		"with a byte order mark":            "\ufeff" + plainSave,
		"in UTF-16":                         wide,
		"in BSON":                           workshopUpload(),
		"with keys in another case":         strings.NewReplacer("ObjectStates", "objectstates", "scaleX", "SCALEX", "BlockSquare", "blocksquare").Replace(plainSave),
		"with values as strings":            strings.NewReplacer("1.5", `"1,5"`, "true", `"True"`).Replace(plainSave),
		"with comments and trailing commas": "// mine\n" + strings.NewReplacer("}]", "}, /* last */ ]", "1.5", "1.5,").Replace(plainSave),
		"with bare words and nulls":         with(`"Gravity": -Infinity, "CameraStates": [null], "Hands": null`, plainSave),
	} {
		t.Run(name, func(t *testing.T) {
			if !tts.Detect([]byte(save)) {
				t.Error("it is not detected")
			}
			im := open(t, save)
			im.is("the scene", withoutKept(im.Scene), want)
		})
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	upload := workshopUpload()
	for name, c := range map[string]struct{ save, want string }{
		"cut short":             {"\n\n" + plainSave[:60], "cut short: line 3"},
		"no objects":            {`{"SaveName": "x"}`, `no "ObjectStates"`},
		"damaged BSON":          {upload[:18] + "\x7f" + upload[19:], "BSON"},
		"too deep":              {strings.Repeat("[", 300), "limit of 200 levels"},
		"too many records":      {`{"ObjectStates": [` + strings.Repeat("1,", 700_000), "limit of 600000"},
		"too many on the table": {saveOf(strings.Repeat("{},", 20_001)), "limit of 20000 objects"},
		"too many in stacks":    {saveOf(strings.Repeat(thing("CheckerStack", `"Number": 1000`)+",", 201)), "limit of 200000"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := convert([]byte(c.save), tts.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

// FuzzImport holds that a save is refused or else opens as a room with no repair.
func FuzzImport(f *testing.F) {
	card := thing("Card", `"CardID": 305, "States": {"2": `+thing("Die_8", "")+`}, `+sheets)
	for _, seed := range []string{
		plainSave, workshopUpload(), busyTable(1, 12),
		with(`"SnapPoints": [{"Rotation": {"y": 9}}], "TableURL": "art.example/back.png"`, saveOf(card, thing("HandTrigger", `"FogColor": "Red"`), thing("Go_Board", ""))),
		saveOf(thing("Bag", `"GUID": "a", "ContainedObjects": [`+card+`], "ChildObjects": [`+thing("3DText", "")+`]`),
			thing("Custom_Model_Stack", `"Number": 2, "CustomMesh": {"MeshURL": "art.example/wedge.obj"}, "JointHinge": {"ConnectedBodyGUID": "a"}`, 9e8, 1, 1, 9, 9, 9, 9e3, 0, 9)),
	} {
		f.Add([]byte(seed))
	}
	art := []*importers.Files{cache()}
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := convert(data, tts.Options{Files: art}); err == nil {
			opened(t, r)
		}
	})
}
