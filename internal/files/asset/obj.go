package asset

import (
	"encoding/binary"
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
	corners    int
}

var objLists = map[string]int{"v": 0, "vt": 1, "vn": 2}

// statements hands over the first word and the rest of each line, and names the line in an error.
func statements(text string, take func(keyword, rest string) error) error {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\\\r\n", " ", "\\\n", " ").Replace(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if end := strings.IndexAny(line, " \t"); end > 0 {
			if err := take(line[:end], strings.TrimSpace(line[end:])); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	return nil
}

// triple reads up to three numbers. Exporters in some locales write decimal commas.
func triple(text string) (v [3]float32, err error) {
	i := 0
	for word := range strings.FieldsSeq(text) {
		x, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 32)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return v, fmt.Errorf("%.20q is not a number", word)
		}
		v[i], i = float32(x), i+1
		if i == len(v) {
			break
		}
	}
	return v, nil
}

func (f *objFile) take(keyword, rest string) error {
	switch keyword {
	case "v", "vt", "vn":
		v, err := triple(rest)
		list := &f.lists[objLists[keyword]]
		*list = append(*list, v)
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

// face adds a polygon as a fan.
func (f *objFile) face(text string) error {
	part, n := f.current, 0
	var first, last uint32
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
		n++
		if n == 1 {
			first = index
		} else if n > 2 {
			part.corners = append(part.corners, first, last, index)
		}
		last, f.corners = index, f.corners+1
		if f.corners > maxCorners || len(part.vertices) > maxVertices {
			return errTooFine
		}
	}
	return nil
}

func (p *packer) readOBJ(data []byte) error {
	f := objFile{byMaterial: map[string]*objPart{}}
	f.use("")
	if err := statements(string(data), f.take); err != nil {
		return err
	}
	if len(f.lists[0]) == 0 {
		return errors.New("it is not a glTF, GLB or OBJ model")
	}
	p.document = &document{root: object{"asset": map[string]any{"version": "2.0"}}}
	materials, textures, mesh := p.readMaterials(f.libraries), map[string]float64{}, object{}
	for _, part := range f.parts {
		if len(part.corners) == 0 {
			continue
		}
		material, err := p.addMaterial(materials[part.material], textures)
		if err != nil {
			return err
		}
		indices, _ := binary.Append(nil, binary.LittleEndian, part.corners) // a slice of words always encodes
		mesh.add("primitives", object{
			"attributes": p.addAttributes(&f, part), "material": material,
			"indices": p.root.add("accessors", object{
				"bufferView": p.addView(indices), "componentType": float64(typeUint32), "count": float64(len(part.corners)), "type": "SCALAR",
			}),
		})
	}
	p.root.add("scenes", object{"nodes": []any{p.root.add("nodes", object{"mesh": p.root.add("meshes", mesh)})}})
	return nil
}

func (p *packer) addAttributes(f *objFile, part *objPart) map[string]any {
	attributes := map[string]any{}
	for list, name := range [3]string{"POSITION", "TEXCOORD_0", "NORMAL"} {
		lacks := func(c objCorner) bool { return c[list] < 0 }
		if len(f.lists[list]) == 0 || (name == "NORMAL" && slices.ContainsFunc(part.vertices, lacks)) {
			continue
		}
		var data []byte
		var low, high [3]float32
		components := 3
		for i, corner := range part.vertices {
			v := f.lists[list][max(corner[list], 0)]
			if name == "TEXCOORD_0" { // glTF counts down from the top
				v[1], components = 1-v[1], 2
			}
			if i == 0 {
				low, high = v, v
			}
			for axis, x := range v[:components] {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
		attributes[name] = p.root.add("accessors", object{
			"bufferView": p.addView(data), "componentType": float64(typeFloat), "count": float64(len(part.vertices)),
			"type": "VEC" + strconv.Itoa(components), "min": low[:components], "max": high[:components],
		})
	}
	return attributes
}

type objMaterial struct {
	color   *[3]float32
	texture string
}

// readMaterials keeps the colour and the texture of each material that can be read.
func (p *packer) readMaterials(libraries []string) map[string]objMaterial {
	materials := map[string]objMaterial{}
	for _, library := range libraries {
		data, err := p.sideFile(library)
		name := ""
		if err == nil {
			err = statements(string(data), func(keyword, rest string) error {
				m := materials[name]
				switch strings.ToLower(keyword) {
				case "newmtl":
					name = rest
					return nil
				case "kd":
					if color, err := triple(rest); err == nil {
						m.color = &color
					}
				case "map_kd":
					m.texture = rest
					if strings.HasPrefix(rest, "-") { // options come before the name
						m.texture = rest[strings.LastIndexAny(rest, " \t")+1:]
					}
				}
				materials[name] = m
				if len(materials) > maxParts {
					return errTooFine
				}
				return nil
			})
		}
		if err != nil {
			p.plain = append(p.plain, library)
		}
	}
	return materials
}

func (p *packer) addMaterial(m objMaterial, textures map[string]float64) (float64, error) {
	surface := map[string]any{"metallicFactor": 0, "roughnessFactor": 0.7}
	if m.texture != "" {
		if _, known := textures[m.texture]; !known {
			picture := object{"uri": m.texture}
			if err := p.embed(picture, nil); err != nil {
				return 0, err
			}
			delete(picture, "uri")
			textures[m.texture] = p.root.add("textures", object{"source": p.root.add("images", picture)})
		}
		surface["baseColorTexture"] = object{"index": textures[m.texture]}
	} else if c := m.color; c != nil {
		surface["baseColorFactor"] = []float32{min(max(c[0], 0), 1), min(max(c[1], 0), 1), min(max(c[2], 0), 1), 1}
	}
	return p.root.add("materials", object{"pbrMetallicRoughness": surface, "doubleSided": true}), nil
}
