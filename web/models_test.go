package web

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image"
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// glb has what the manual promises of a model.
type glb struct {
	ExtensionsUsed []string
	Nodes          []struct {
		Name  string
		Scale scene.Vec3
	}
	Materials []struct{ Name string }
	Meshes    []struct {
		Primitives []struct{ Attributes map[string]int }
	}
	Accessors   []struct{ Min, Max []float64 }
	Images      []struct{ BufferView int }
	BufferViews []struct{ ByteOffset, ByteLength int }
	buffer      []byte
}

func modelOf(t *testing.T, name string) (model glb) {
	t.Helper()
	files, err := Files(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	data, err := fs.ReadFile(files, "catalog/"+name+".glb")
	if err != nil {
		t.Fatal(err)
	}
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	if err := json.Unmarshal(data[20:end], &model); err != nil {
		t.Fatal(err)
	}
	model.buffer = data[end+8:]
	return model
}

func TestEachPrefabHasAModelOfItsSize(t *testing.T) {
	for _, prefab := range catalog.Prefabs() {
		t.Run(prefab.Name, func(t *testing.T) {
			model := modelOf(t, prefab.Name)
			scale := scene.Vec3{1, 1, 1}
			for _, node := range model.Nodes {
				if node.Name == prefab.Name && node.Scale != (scene.Vec3{}) {
					scale = node.Scale
				}
			}
			if scale != prefab.Size || len(model.ExtensionsUsed) > 0 {
				t.Errorf("it has the scale %v and the extensions %q", scale, model.ExtensionsUsed)
			}
			bottom := math.Inf(1)
			for _, mesh := range model.Meshes {
				bottom = min(bottom, model.Accessors[mesh.Primitives[0].Attributes["POSITION"]].Min[1])
			}
			if gap := (bottom + 0.5) * scale[1]; math.Abs(gap) > 0.002 {
				t.Errorf("it stands %v above the table", gap)
			}
		})
	}
}

func TestAModelHasItsMaterialsAndItsPicture(t *testing.T) {
	for name, want := range map[string][]string{
		"d20": {"tint", "ink"}, "card": {"tint", "decal", "face"}, "chessboard": {"tint", "decal"}, "wheel": {"tint", "paint"}, "counter": {"tint"},
	} {
		t.Run(name, func(t *testing.T) {
			model := modelOf(t, name)
			var got []string
			for _, material := range model.Materials {
				got = append(got, material.Name)
			}
			if !slices.Equal(got, want) {
				t.Errorf("its materials are %q, want %q", got, want)
			}
			for _, held := range model.Images {
				view := model.BufferViews[held.BufferView]
				picture, _, err := image.Decode(bytes.NewReader(model.buffer[view.ByteOffset:][:view.ByteLength]))
				if err != nil {
					t.Fatal(err)
				}
				drawn, size := 0, picture.Bounds().Size()
				for i := range size.X * size.Y {
					if _, _, _, alpha := picture.At(i%size.X, i/size.X).RGBA(); alpha > 0 {
						drawn++
					}
				}
				if drawn < size.X*size.Y/50 {
					t.Errorf("only %d pixels of its picture are drawn", drawn)
				}
			}
		})
	}
}

func TestTheManualNamesEachLookAndEachFieldOfTheCatalog(t *testing.T) {
	page, err := os.ReadFile("../docs/manual/pieces.md")
	if err != nil {
		t.Fatal(err)
	}
	fields, looks, _ := strings.Cut(string(page), "## Looks")
	for _, prefab := range catalog.Prefabs() {
		if !strings.Contains(looks, "`"+prefab.Look+"`") {
			t.Errorf("it lacks the look %q", prefab.Look)
		}
		var object map[string]any
		text, _ := json.Marshal(prefab)
		_ = json.Unmarshal(text, &object)
		for field := range object {
			if !strings.Contains(fields, "`"+field+"`") {
				t.Errorf("it lacks the field %q", field)
			}
		}
	}
}
