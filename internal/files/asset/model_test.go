package asset

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/room/scene"
)

// triangle has three positions within 1 by 2 by 3, then their joints and their weights.
var triangle, _ = binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 3, 0, 2, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0})

// gltf is that triangle. Fields that are given replace its own, as the last of two equal keys does.
func gltf(fields ...string) string {
	return `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3}, {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3},
		{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 3}],
	"bufferViews": [{"buffer": 0, "byteLength": 96}], "buffers": [{"uri": "the%20mesh.bin"}]` +
		strings.Join(append([]string{""}, fields...), ",") + "}"
}

func sideFiles(name string) ([]byte, error) {
	if data, ok := map[string][]byte{
		"the mesh.bin": triangle, "skin.png": arttest.PNG(2, 2, 0, 255), "bomb.png": arttest.Bomb(),
		"paint.mtl": []byte("newmtl a\nKd 1 0 0\nnewmtl b\nmap_Kd -s 1 1 1 skin.png\n"),
	}[name]; ok {
		return data, nil
	}
	return nil, fs.ErrNotExist
}

var modelCases = []struct {
	name, text string
	size       scene.Vec3
	plain      []string
	says       string
}{
	{name: "a glTF takes its side file", text: gltf(), size: scene.Vec3{1, 2, 3}},
	{name: "or a data URI", text: gltf(`"buffers": [{"uri": "data:x;base64,` + base64.StdEncoding.EncodeToString(triangle) + `"}]`), size: scene.Vec3{1, 2, 3}},
	{name: "nodes turn and scale it", size: scene.Vec3{2, 6, 4},
		text: gltf(`"nodes": [{"children": [1], "scale": [2, 2, 2]}, {"mesh": 0, "rotation": [0.7071068, 0, 0, 0.7071068]}]`)},
	{name: "a skinned mesh follows its joints and not its node", size: scene.Vec3{3, 6, 9},
		text: gltf(`"nodes": [{"children": [1, 2]}, {"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"scale": [3, 3, 3]}]`, `"skins": [{"joints": [2]}]`)},
	{name: "a texture is packed", text: gltf(`"images": [{"uri": "skin.png"}]`), size: scene.Vec3{1, 2, 3}},
	{name: "a texture on the web is left plain", size: scene.Vec3{1, 2, 3}, plain: []string{"https://art.invalid/a.png"},
		text: gltf(`"images": [{"uri": "https://art.invalid/a.png"}]`, `"extras": {"uri": "https://art.invalid/b"}`)},
	{name: "a buffer on the web is missing", text: gltf(`"buffers": [{"uri": "https://art.invalid/a.bin"}]`), says: `needs the file "https://art.invalid/a.bin"`},
	{name: "a texture bomb is refused", text: gltf(`"images": [{"uri": "bomb.png"}]`), says: "limit of 1 megapixels"},
	{name: "an extension that we do not know is named", text: gltf(`"extensionsRequired": ["ACME_voxels"]`), says: "needs ACME_voxels"},
	{name: "so is instancing", text: gltf(`"extensionsRequired": ["EXT_mesh_gpu_instancing"]`), says: "needs EXT_mesh_gpu"},
	{name: "glTF 1 is named", text: `{"asset": {"version": "1.0"}}`, says: "reads glTF 2"},
	{name: "a cycle of nodes is damage", text: gltf(`"nodes": [{"children": [0]}]`), says: "tree"},
	{name: "so is data past its buffer", text: gltf(`"bufferViews": [{"buffer": 0, "byteLength": 12}]`), says: "damaged"},
	{name: "an empty accessor cannot claim gigabytes", text: gltf(`"accessors": [{"count": 2000000000}]`), says: "limit"},
	{name: "an OBJ is measured", text: arttest.Top, size: scene.Vec3{2, 4, 2}},
	{name: "with a BOM, decimal commas, tabs and indices from the end", size: scene.Vec3{1.5, 1, 1},
		text: "\ufeffv\t0 0 0\r\nv 1,5 0 0\r\nv 0 1 1 # tip\r\nvt 0 0\r\nf -3/1 -2/1 -1//9\r\n"},
	{name: "with its materials", text: "mtllib paint.mtl\nusemtl a\n" + arttest.Top + "usemtl b\nf 1 2 3", size: scene.Vec3{2, 4, 2}},
	{name: "or without them", text: "mtllib gone.mtl\n" + arttest.Top, size: scene.Vec3{2, 4, 2}, plain: []string{"gone.mtl"}},
	{name: "a plane gets a thickness", text: "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", size: scene.Vec3{1, 0.01, 1}},
	{name: "a face's bad vertex names its line", text: "v 0 0 0\nf 1 2 3", says: "line 2"},
	{name: "prose is no model", text: "Dear reader", says: "not a glTF, GLB, OBJ or STL"},
}

func TestReadModel(t *testing.T) {
	for _, c := range modelCases {
		t.Run(c.name, func(t *testing.T) {
			m, err := ReadModel([]byte(c.text), sideFiles, budget)
			says(t, err, c.says)
			if err != nil {
				return
			}
			if m.Size.Sub(c.size).Len() > 1e-5 || !slices.Equal(m.Plain, c.plain) {
				t.Errorf("got the size %v, and %q plain", m.Size, m.Plain)
			}
			if bytes.Contains(m.GLB, []byte("invalid")) {
				t.Error("an address is left in the GLB")
			}
			checkPacked(t, m)
		})
	}
}

// checkPacked wants a model that a server accepts, and that reads the same with no side files.
func checkPacked(t *testing.T, m *Model) {
	t.Helper()
	says(t, Check(m.GLB, budget), "")
	says(t, m.Shape.Check(), "")
	again, err := ReadModel(m.GLB, func(string) ([]byte, error) { return nil, fs.ErrNotExist }, budget)
	says(t, err, "")
	if again.Size != m.Size || len(again.Plain) > 0 {
		t.Errorf("the GLB has the size %v and lacks %q", again.Size, again.Plain)
	}
}

func TestASideFileIsNotReadWithoutEnd(t *testing.T) {
	few, reads := budget, 0
	few.Allowance = new(int64(1000))
	_, err := ReadModel([]byte(gltf(`"images": [`+strings.Repeat(`{"uri": "paint.mtl"},`, 500)+`{}]`)), func(name string) ([]byte, error) {
		reads++
		return sideFiles(name)
	}, few)
	says(t, err, "limit of pixels and vertices")
	if reads > 30 {
		t.Errorf("it read %d files", reads)
	}
}

func TestAStoredModelMayNameNoAddress(t *testing.T) {
	d, err := parseGLTF([]byte(gltf(`"images": [{"uri": "https://art.invalid/a.png"}]`)))
	says(t, err, "")
	d.store(triangle)
	data, err := d.encode()
	says(t, err, "")
	says(t, Check(data, budget), `cannot use "uri"`)
}

func TestAFineMeshIsSimplifiedAndKeepsItsForm(t *testing.T) {
	const side = 120
	var text strings.Builder
	for i := range side * side {
		fmt.Fprintf(&text, "v %d %.2f %d\n", i%side, 20*math.Sin(math.Pi*float64(i%side)/(side-1)), i/side)
		if i > side && i%side > 0 {
			fmt.Fprintf(&text, "f %d %d %d %d\n", i+1, i+1-side, i-side, i)
		}
	}
	m, err := ReadModel([]byte(text.String()), sideFiles, budget)
	says(t, err, "")
	says(t, m.Shape.Check(), "")
	points, corners := m.Shape.Mesh()
	if n := len(corners) / 3; n < 2000 || n > scene.MaxMeshTriangles {
		t.Errorf("got %d triangles", n)
	}
	for _, p := range points {
		if want := math.Sin(math.Pi*(p[0]+0.5)) - 0.5; math.Abs(p[1]-want) > 0.01 {
			t.Fatalf("%v is off the surface", p)
		}
	}
}

func fuzzModels(f *testing.F, seeds func(text string) bool) {
	for _, c := range modelCases {
		if !seeds(c.text) {
			continue
		}
		f.Add([]byte(c.text))
		if m, err := ReadModel([]byte(c.text), sideFiles, budget); err == nil && c.text[0] == '{' {
			f.Add(m.GLB)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = Check(data, budget)
		if m, err := ReadModel(data, sideFiles, budget); err == nil {
			says(t, Check(m.GLB, budget), "")
			says(t, m.Shape.Check(), "")
		}
	})
}

func FuzzGLTF(f *testing.F) { fuzzModels(f, func(text string) bool { return text[0] == '{' }) }

func FuzzOBJ(f *testing.F) { fuzzModels(f, func(text string) bool { return text[0] != '{' }) }
