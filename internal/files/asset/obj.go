package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const maxLibraries = 16

// objCorner indexes a position, a texture coordinate and a normal, with -1 for none.
type objCorner [3]int32

// objPart is the faces that share a material.
type objPart struct {
	material string
	indexOf  map[objCorner]uint32
	vertices []objCorner
	corners  []uint32
}

// objFile is a Wavefront OBJ. Its lists are positions, texture coordinates and normals.
type objFile struct {
	lists      [3][][3]float32
	parts      []*objPart
	byMaterial map[string]*objPart
	current    *objPart
	libraries  []string
	// colors are those of the positions, as far as the last that has one.
	colors            [][3]float32
	corners, earTests int
}

func newOBJ() *objFile {
	f := &objFile{byMaterial: map[string]*objPart{}}
	f.use("")
	return f
}

var objLists = map[string]int{"v": 0, "vt": 1, "vn": 2}

// statements hands over the first word and the rest of each line, with any comment, and names the line in an error.
func statements(text string, take func(keyword, rest string) error) error {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		number++
		line = strings.TrimSpace(line)
		if end := strings.IndexAny(line, " \t"); end > 0 {
			if err := take(line[:end], strings.TrimSpace(line[end:])); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	return nil
}

// numbers reads up to six numbers before any comment. Exporters in some locales write decimal commas.
func numbers(text string) (v [6]float32, n int, err error) {
	text, _, _ = strings.Cut(text, "#")
	for word := range strings.FieldsSeq(text) {
		x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
		if bad := err != nil || math.IsNaN(x) || math.IsInf(x, 0); bad && n < 3 {
			return v, n, fmt.Errorf("%.20q is not a number", word)
		} else if bad || n == len(v) {
			break
		}
		v[n], n = float32(x), n+1
	}
	return v, n, nil
}

func (f *objFile) take(keyword, rest string) error {
	switch keyword {
	case "v", "vt", "vn":
		v, n, err := numbers(rest)
		if keyword == "v" && n == len(v) {
			for len(f.colors) < len(f.lists[0]) {
				f.colors = append(f.colors, [3]float32{-1})
			}
			f.colors = append(f.colors, [3]float32(v[3:]))
		}
		list := &f.lists[objLists[keyword]]
		*list = append(*list, [3]float32(v[:3]))
		if len(*list) > maxVertices {
			return errTooFine
		}
		if keyword == "v" { // a bad normal or texture coordinate only looks wrong
			return err
		}
	case "f":
		return f.face(rest)
	case "usemtl":
		f.use(rest)
		if len(f.parts) > maxParts {
			return errTooFine
		}
	case "mtllib":
		if len(f.libraries) < maxLibraries && !slices.Contains(f.libraries, rest) {
			f.libraries = append(f.libraries, rest)
		}
	}
	return nil
}

func (f *objFile) use(material string) {
	f.current = f.byMaterial[material]
	if f.current == nil {
		f.current = &objPart{material: material, indexOf: map[objCorner]uint32{}}
		f.parts, f.byMaterial[material] = append(f.parts, f.current), f.current
	}
}

// face adds a polygon as triangles.
func (f *objFile) face(text string) error {
	text, _, _ = strings.Cut(text, "#")
	part, polygon := f.current, make([]uint32, 0, 4)
	for word := range strings.FieldsSeq(text) {
		corner, rest := objCorner{-1, -1, -1}, word
		for list := range corner {
			var number string
			number, rest, _ = strings.Cut(rest, "/")
			if number == "" {
				continue
			}
			index, _ := strconv.Atoi(number)
			if index < 0 {
				index += len(f.lists[list]) + 1
			}
			if index >= 1 && index <= len(f.lists[list]) {
				corner[list] = int32(index - 1)
			}
		}
		if corner[0] < 0 {
			return fmt.Errorf("a face names the vertex %.20q, which is not there", word)
		}
		index, known := part.indexOf[corner]
		if !known {
			index = uint32(len(part.vertices))
			part.indexOf[corner], part.vertices = index, append(part.vertices, corner)
		}
		polygon, f.corners = append(polygon, index), f.corners+1
		if f.corners > maxCorners || len(part.vertices) > maxVertices {
			return errTooFine
		}
	}
	if len(polygon) == 3 {
		part.corners = append(part.corners, polygon...)
		return nil
	}
	points := make([][3]float32, len(polygon))
	for i, index := range polygon {
		points[i] = f.lists[0][part.vertices[index][0]]
	}
	corners, err := triangulate(points, &f.earTests)
	for _, corner := range corners {
		part.corners = append(part.corners, polygon[corner])
	}
	return err
}

func (p *packer) readOBJ(data []byte) error {
	f := newOBJ()
	if err := statements(string(data), f.take); err != nil {
		return err
	}
	if len(f.lists[0]) == 0 {
		return errors.New("it is not a glTF, GLB, OBJ or STL model, or it is cut short")
	}
	materials, err := p.readMaterials(f.libraries)
	if err := cmp.Or(err, p.budget.spend(int64(f.earTests/turnsPerPixel))); err != nil {
		return err
	}
	f.linearColors()
	return p.addMesh(f, materials)
}

// linearColors reads the vertices' colours as sRGB, from 0 to 1 or to 255. A vertex with none is white.
func (f *objFile) linearColors() {
	full := 1.0
	if slices.ContainsFunc(f.colors, func(c [3]float32) bool { return slices.Max(c[:]) > 1.5 }) {
		full = 255
	}
	for i, color := range f.colors {
		for channel, x := range color {
			level := min(max(float64(x)/full, 0), 1)
			switch {
			case color[0] == -1:
				level = 1
			case level < 0.04045:
				level /= 12.92
			default:
				level = math.Pow((level+0.055)/1.055, 2.4)
			}
			f.colors[i][channel] = float32(level)
		}
	}
	for len(f.colors) > 0 && len(f.colors) < len(f.lists[0]) {
		f.colors = append(f.colors, [3]float32{1, 1, 1})
	}
}
