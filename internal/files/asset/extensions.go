package asset

import (
	"fmt"
	"slices"
	"strings"
)

const (
	dracoExtension, avifExtension, basisExtension = "KHR_draco_mesh_compression", "EXT_texture_avif", "KHR_texture_basisu"
	glossExtension, instancingExtension           = "KHR_materials_pbrSpecularGlossiness", "EXT_mesh_gpu_instancing"
	transformExtension                            = "KHR_texture_transform"
)

var (
	meshoptExtensions = []string{"EXT_meshopt_compression", "KHR_meshopt_compression"}

	// drawable are the extensions that the page draws, or that change nothing which it draws.
	drawable = strings.Fields(`KHR_mesh_quantization KHR_texture_transform KHR_texture_basisu EXT_texture_webp KHR_lights_punctual
		KHR_materials_unlit KHR_materials_clearcoat KHR_materials_dispersion KHR_materials_emissive_strength KHR_materials_ior
		KHR_materials_specular KHR_materials_transmission KHR_materials_iridescence KHR_materials_anisotropy
		KHR_materials_volume KHR_materials_sheen KHR_materials_variants EXT_materials_bump KHR_xmp KHR_xmp_json_ld`)

	// unstored are in no stored model. The page has no decoder for them, and instancing would multiply a model past
	// what was measured.
	unstored = append([]string{dracoExtension, avifExtension, instancingExtension}, meshoptExtensions...)
)

func (o object) texts(key string) (all []string) {
	list, _ := o[key].([]any)
	for _, member := range list {
		text, _ := member.(string)
		all = append(all, text)
	}
	return all
}

// checkExtensions refuses a model whose shape needs an extension that we cannot draw. One that only
// changes a material is remarked on.
func (p *packer) checkExtensions() error {
	for _, name := range p.root.texts("extensionsRequired") {
		switch {
		case slices.Contains(drawable, name), name == glossExtension, slices.Contains(unstored, name) && name != instancingExtension:
		case strings.Contains(name, "_materials_"):
			p.remark(fmt.Sprintf("Materials are drawn without %.60s, which Baize does not read", name))
		default:
			return fmt.Errorf("it needs %.60s, which Baize does not read; export it again without that", name)
		}
	}
	if slices.Contains(p.root.texts("extensionsUsed"), instancingExtension) {
		p.remark("Meshes that " + instancingExtension + " repeats are drawn once")
	}
	return nil
}

func (p *packer) remark(text string) {
	const maxRemarks = 20
	if len(p.remarks) < maxRemarks && !slices.Contains(p.remarks, text) {
		p.remarks = append(p.remarks, text)
	}
}

// dropExtensions takes out those that have been dealt with, and requires none that cannot be drawn.
func (p *packer) dropExtensions() {
	gone := append([]string{glossExtension}, unstored...)
	walk(map[string]any(p.root), func(o object) {
		for _, name := range gone {
			delete(o, name)
		}
	})
	for _, key := range []string{"extensionsUsed", "extensionsRequired"} {
		list, _ := p.root[key].([]any)
		list = slices.DeleteFunc(list, func(member any) bool {
			name, _ := member.(string)
			return slices.Contains(gone, name) || (key == "extensionsRequired" && !slices.Contains(drawable, name))
		})
		p.root[key] = list
		if len(list) == 0 {
			delete(p.root, key)
		}
	}
}

// convertGloss gives each specular and glossy material the nearest one that is drawn.
func (p *packer) convertGloss() {
	for _, material := range p.root.objects("materials") {
		old := material.object("extensions").object(glossExtension)
		if old == nil {
			continue
		}
		factor := func(key string, length int) []float64 {
			return append(old.numbers(key), 1, 1, 1, 1)[:length]
		}
		colour, gloss := factor("diffuseFactor", 4), 1.0
		if given, ok := old["glossinessFactor"].(float64); ok {
			gloss = min(max(given, 0), 1)
		}
		surface := map[string]any{"baseColorFactor": colour, "metallicFactor": 0, "roughnessFactor": 1 - gloss}
		if old["specularGlossinessTexture"] != nil { // the factor only scales it
			surface["roughnessFactor"] = 1 - gloss/2
		} else if old["diffuseTexture"] == nil && slices.Max(colour[:3]) < 0.05 { // a metal's colour is its specular one
			copy(colour, factor("specularFactor", 3))
		}
		if texture := old["diffuseTexture"]; texture != nil {
			surface["baseColorTexture"] = texture
		}
		material["pbrMetallicRoughness"] = surface
		p.remark("Materials of " + glossExtension + " keep their diffuse colours, and lose their specular ones")
	}
}

// chooseSources gives each texture one image: its plain one if it has that. It returns the images that are then
// left over.
func (p *packer) chooseSources() (spare map[int]bool) {
	spare, chosen := map[int]bool{}, map[int]bool{}
	for _, texture := range p.root.objects("textures") {
		extensions := texture.object("extensions")
		for _, name := range []string{avifExtension, basisExtension} {
			if other := extensions.object(name); other != nil {
				spare[other.count("source", -1)] = true
				if texture["source"] == nil {
					texture["source"] = other["source"]
				}
				delete(extensions, name)
			}
		}
		chosen[texture.count("source", -1)] = true
	}
	for image := range chosen {
		delete(spare, image)
	}
	return spare
}

// markBasis names each KTX2 image by the extension that is for those.
func (p *packer) markBasis() {
	images := p.root.objects("images")
	for _, texture := range p.root.objects("textures") {
		if at(images, texture.count("source", -1)).text("mimeType") == ktx2Type {
			texture["extensions"] = map[string]any{basisExtension: map[string]any{"source": texture["source"]}}
			delete(texture, "source")
			p.root.include("extensionsUsed", basisExtension)
			p.root.include("extensionsRequired", basisExtension)
		}
	}
}

// include adds a name to a list, unless it is there.
func (o object) include(key, name string) {
	if list, _ := o[key].([]any); !slices.Contains(o.texts(key), name) {
		o[key] = append(list, name)
	}
}
