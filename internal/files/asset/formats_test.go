package asset

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/room/scene"
)

const (
	flatOBJ = "v 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\n"
	textSTL = "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 10 0 0\nVERTEX 0 2e1 30\nendloop\nendfacet\nendsolid\n"
)

func binarySTL() string {
	data, _ := binary.Append(fmt.Appendf(nil, "%-80s\x01\x00\x00\x00", "solid, though it is binary"), binary.LittleEndian, []float32{0, 0, 0, 0, 0, 0, 10, 0, 0, 0, 20, 30})
	return string(data) + "\x00\x00"
}

func withImage(data []byte, fields ...string) string {
	return gltf(append(fields, `"images": [{"uri": "data:x;base64,`+base64.StdEncoding.EncodeToString(data)+`"}]`)...)
}

type formatCase struct {
	text, library string
	size          scene.Vec3
	// has is in the JSON of the GLB, or among the remarks.
	has, says string
}

func formatCases() map[string]formatCase {
	pyramid, flat, painted := scene.Vec3{2, 1, 4}, scene.Vec3{1, 1, 1}, "mtllib a #1.mtl\n"+flatOBJ+"usemtl Material #2\nf 1/1 2/1 3/1"
	material := func(lines string) string { return "newmtl Material #1\nKd 0 0 1\nnewmtl Material #2\n" + lines }
	return map[string]formatCase{
		"Draco":                {text: string(sample("draco.gltf")), size: pyramid},
		"meshopt":              {text: string(sample("meshopt.gltf")), size: pyramid},
		"its newer name":       {text: strings.ReplaceAll(string(sample("meshopt.gltf")), "EXT_", "KHR_"), size: pyramid},
		"KTX2":                 {text: string(sample("ktx2.gltf")), size: pyramid, has: `"mimeType":"image/ktx2"`},
		"damaged Draco":        {text: strings.Replace(string(sample("draco.gltf")), "RFJBQ08", "RFJBQQQ", 1), says: "decoding its Draco mesh: its data is damaged"},
		"damaged meshopt":      {text: strings.Replace(string(sample("meshopt.gltf")), `"mode":"TRIANGLES"`, `"mode":"INDICES"`, 1), says: "decoding its meshopt mesh"},
		"meshopt of gigabytes": {text: strings.Replace(string(sample("meshopt.gltf")), `"count":5,"byteStride"`, `"count":2000000000,"byteStride"`, 1), says: "limit"},
		"an AVIF texture": {size: scene.Vec3{1, 2, 3}, has: `"textures":[{"extensions":{},"source":0}]`,
			text: withImage(sample("opaque.avif"), `"extensionsRequired": ["EXT_texture_avif"]`, `"textures": [{"extensions": {"EXT_texture_avif": {"source": 0}}}]`)},
		"specular and glossy colours": {size: scene.Vec3{1, 2, 3}, has: `{"baseColorFactor":[0.8,0,0,1],"metallicFactor":0,"roughnessFactor":0.75}`,
			text: gltf(`"materials": [{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0.8, 0, 0, 1], "glossinessFactor": 0.25}}}]`)},
		"which are remarked on": {size: scene.Vec3{1, 2, 3}, has: "Materials of KHR_materials_pbrSpecularGlossiness",
			text: gltf(`"extensionsRequired": ["KHR_materials_pbrSpecularGlossiness"]`, `"materials": [{"extensions": {"KHR_materials_pbrSpecularGlossiness": {}}}]`)},
		"a material that we lack": {text: gltf(`"extensionsRequired": ["KHR_materials_fur"]`), size: scene.Vec3{1, 2, 3}, has: "drawn without KHR_materials_fur"},

		"an STL in text, in millimetres with Z up": {text: textSTL, size: scene.Vec3{0.01, 0.03, 0.02}},
		"a binary STL":             {text: binarySTL(), size: scene.Vec3{0.01, 0.03, 0.02}},
		"an STL that is cut short": {text: textSTL[:60], says: "cut short"},

		"a grey of one number":       {text: painted, library: material("Kd 0.5"), size: flat, has: `"baseColorFactor":[0.5,0.5,0.5,1]`},
		"a comment after a colour":   {text: painted + " # a face", library: "\ufeff" + material("Kd 0 1 0 # green"), size: flat, has: `"baseColorFactor":[0,1,0,1]`},
		"a comment after a material": {text: strings.Replace(painted, "Material #2", "moss # soft", 1), library: "newmtl moss\nKd 0 1 0", size: flat, has: `[0,1,0,1]`},
		"options before a name":      {text: painted, library: material("map_Kd -bm 1 -clamp on -s 2 3 1 -o 0.5 wood #3.png"), size: flat, has: `{"offset":[0.5,-2],"scale":[2,3]}`},
		"options after a name":       {text: painted, library: material(`map_Kd "wood #3.png" -mm 0 1`), size: flat, has: "baseColorTexture"},
		"a comment after a name":     {text: painted, library: material("map_Kd -s 1 1 1 2 planks.png # oak"), size: flat, has: "baseColorTexture"},
		"colours of vertices":        {text: "v 0 0 0 1 0 0\nv 1 0 0 1 0 0.5\nv 0 1 1 1 0 0\nf 1 2 3", size: flat, has: `"max":[1,0,0.21404114]`},
		"the same up to 255":         {text: "v 0 0 0 255 0 0\nv 1 0 0 255 0 0\nv 0 1 1 255 0 0\nf 1 2 3", size: flat, has: `"max":[1,0,0],"min":[1,0,0]`},
	}
}

func (c formatCase) read() (*Model, error) {
	return ReadModel([]byte(c.text), func(name string) ([]byte, error) {
		switch name {
		case "a #1.mtl":
			return []byte(c.library), nil
		case "wood #3.png", "2 planks.png":
			return arttest.PNG(2, 2, 0, 255), nil
		case "the mesh.bin":
			return triangle, nil
		}
		return nil, fs.ErrNotExist
	}, budget)
}

func TestModelsAsTheWebHasThem(t *testing.T) {
	for name, c := range formatCases() {
		t.Run(name, func(t *testing.T) {
			m, err := c.read()
			says(t, err, c.says)
			if err != nil {
				return
			}
			d, _ := parseGLTF(m.GLB)
			text, _ := json.Marshal(d.root)
			if said := string(text) + strings.Join(m.Remarks, ""); m.Size.Sub(c.size).Len() > 1e-3*c.size.Len() || len(m.Plain) > 0 || !strings.Contains(said, c.has) {
				t.Errorf("got the size %v, %q plain, and %s", m.Size, m.Plain, said)
			}
			if bytes.Contains(m.GLB, []byte(place)) {
				t.Error("it still says where it was made")
			}
			checkPacked(t, m)
		})
	}
}

func TestTrianglesCoverAPolygonAndNothingElse(t *testing.T) {
	polygons := [][][2]float32{
		{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}},                 // a notch
		{{0, 0}, {2, 1}, {4, 0}, {2, 4}},                                                 // a dart
		{{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},         // corners in line, and one twice
		{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, // a hole with a cut to it
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := 5; n < 60; n++ {
		var star [][2]float32
		for i := range n {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
			radius := 0.1 + random.Float64()
			star = append(star, [2]float32{float32(radius * cos), float32(radius * sin)})
		}
		polygons = append(polygons, star)
	}
	for _, polygon := range polygons {
		for way := range 6 { // in each plane, and each way round
			points, flat, want := make([][3]float32, len(polygon)), make([][2]float64, len(polygon)), 0.0
			for i, p := range polygon {
				points[i][way%3], points[i][(way+1+way/3)%3], flat[i] = p[0], p[1], [2]float64{float64(p[0]), float64(p[1])}
			}
			for i := range flat {
				want += leftness([2]float64{}, flat[i], flat[(i+1)%len(flat)])
			}
			corners, err := triangulate(points, new(0))
			got := 0.0
			for i := 0; i < len(corners); i += 3 {
				got += math.Abs(leftness(flat[corners[i]], flat[corners[i+1]], flat[corners[i+2]]))
			}
			if err != nil || math.Abs(got-want) > 1e-6 {
				t.Fatalf("the triangles of %v cover %g, want %g: %v", points, got/2, want/2, err)
			}
		}
	}
}

func FuzzFormats(f *testing.F) {
	for _, c := range formatCases() {
		f.Add(c.text, c.library)
	}
	f.Fuzz(func(t *testing.T, text, library string) {
		if m, err := (formatCase{text: text, library: library}).read(); err == nil {
			says(t, Check(m.GLB, budget), "")
		}
	})
}
