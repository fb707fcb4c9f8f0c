package asset

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
)

// addMesh makes the document of a file's faces.
func (p *packer) addMesh(f *objFile, materials map[string]objMaterial) error {
	p.document = &document{root: object{"asset": map[string]any{"version": "2.0"}}}
	textures, mesh := map[string]float64{}, object{}
	for _, part := range f.parts {
		if len(part.corners) == 0 {
			continue
		}
		var look objMaterial
		for _, name := range slices.Backward(spellings(part.material)) {
			if m, found := materials[name]; found {
				look = m
			}
		}
		material, err := p.addMaterial(look, textures)
		if err != nil {
			return err
		}
		indices, _ := binary.Append(nil, binary.LittleEndian, part.corners) // a slice of words always encodes
		mesh.add("primitives", object{
			"attributes": p.addAttributes(f, part), "material": material,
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
	for i, name := range [4]string{"POSITION", "TEXCOORD_0", "NORMAL", "COLOR_0"} {
		list, values := i%3, append(f.lists[:], f.colors)[i] // a colour has its position's index
		lacks := func(c objCorner) bool { return c[list] < 0 }
		if len(values) == 0 || (name == "NORMAL" && slices.ContainsFunc(part.vertices, lacks)) {
			continue
		}
		var data []byte
		var low, high [3]float32
		components := 3
		for i, corner := range part.vertices {
			v := values[max(corner[list], 0)]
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
