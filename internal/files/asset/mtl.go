package asset

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/plaintext"
)

var (
	// textureOption matches one option of a map, such as "-s 2 2 1" or "-clamp on", with the space around it.
	textureOption = regexp.MustCompile(`(?i)(?:^|\s)-(?:([ost]|mm)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?){1,3})|(?:blend[uv]|boost|bm|cc|clamp|imfchan|texres|type|colorspace)\s+\S+)(?:\s+|$)`)
	libraryName   = regexp.MustCompile(`(?i)\S.*?\.mtl\b`)
	comment       = regexp.MustCompile(`\s+#.*`)
)

type objMaterial struct {
	color *[3]float32
	// texture is a file's name, which may have a comment after it.
	texture       string
	scale, offset [2]float32
}

// spellings returns what a name may mean. A # may be part of it, as in "Material #2", or start a comment.
func spellings(name string) []string {
	return slices.Compact([]string{strings.Trim(name, `"`), strings.Trim(comment.ReplaceAllString(name, ""), `"`)})
}

func (m *objMaterial) readTexture(text string) {
	const maxOptions = 20
	m.scale, m.offset = [2]float32{1, 1}, [2]float32{}
	for range maxOptions {
		option := textureOption.FindStringSubmatch(text)
		if option == nil {
			break
		}
		text = strings.Replace(text, option[0], " ", 1)
		v, n, _ := numbers(option[2])
		switch option[1] {
		case "s":
			copy(m.scale[:], v[:n])
		case "o":
			copy(m.offset[:], v[:n])
		}
	}
	m.texture = strings.TrimSpace(text)
}

// readMaterials keeps the colour and the texture of each material that can be read.
func (p *packer) readMaterials(libraries []string) (map[string]objMaterial, error) {
	materials := map[string]objMaterial{}
	for _, line := range libraries {
		names := spellings(line)[:1]
		if several := libraryName.FindAllString(line, maxLibraries); several != nil {
			names = several
		}
		for _, name := range names {
			data, err := p.sideFile(strings.Trim(name, `" `))
			if err == nil {
				err = readLibrary(string(plaintext.UTF8(data)), materials)
			}
			if errors.Is(err, ErrLimit) {
				return nil, err
			} else if err != nil {
				p.plain = append(p.plain, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(materials)) {
		if short := spellings(name); len(short) > 1 {
			if _, taken := materials[short[1]]; !taken {
				materials[short[1]] = materials[name]
			}
		}
	}
	return materials, nil
}

func readLibrary(text string, materials map[string]objMaterial) error {
	name := ""
	return statements(text, func(keyword, rest string) error {
		m := materials[name]
		switch strings.ToLower(keyword) {
		case "newmtl":
			name = spellings(rest)[0]
			return nil
		case "kd":
			if v, n, err := numbers(rest); err == nil && n >= 3 {
				m.color = (*[3]float32)(v[:3])
			} else if err == nil && n == 1 { // one number is a grey
				m.color = &[3]float32{v[0], v[0], v[0]}
			}
		case "map_kd":
			m.readTexture(rest)
		}
		materials[name] = m
		if len(materials) > maxParts {
			return errTooFine
		}
		return nil
	})
}

func (p *packer) addMaterial(m objMaterial, textures map[string]float64) (float64, error) {
	surface := map[string]any{"metallicFactor": 0, "roughnessFactor": 0.7}
	if m.texture != "" {
		if _, known := textures[m.texture]; !known {
			picture := object{}
			if err := p.embed(picture, nil, spellings(m.texture)...); err != nil {
				return 0, err
			}
			textures[m.texture] = p.root.add("textures", object{"source": p.root.add("images", picture)})
		}
		use := object{"index": textures[m.texture]}
		if m.scale != [2]float32{1, 1} || m.offset != [2]float32{} { // glTF counts down from the top
			use["extensions"] = object{transformExtension: object{"scale": m.scale, "offset": [2]float32{m.offset[0], 1 - m.scale[1] - m.offset[1]}}}
			p.root.include("extensionsUsed", transformExtension)
		}
		surface["baseColorTexture"] = use
	} else if c := m.color; c != nil {
		surface["baseColorFactor"] = []float32{min(max(c[0], 0), 1), min(max(c[1], 0), 1), min(max(c[2], 0), 1), 1}
	}
	return p.root.add("materials", object{"pbrMetallicRoughness": surface, "doubleSided": true}), nil
}
