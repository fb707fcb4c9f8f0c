package asset

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/scene"
)

// unplayable are the extensions that the page has no decoder for, or that would multiply a model
// past what was measured.
var unplayable = []string{
	"KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_texture_basisu",
	"EXT_texture_avif", "EXT_mesh_gpu_instancing",
}

// Model is a model that has been packed and measured, in the units of its file.
type Model struct {
	GLB          []byte
	Size, Centre scene.Vec3
	Shape        scene.Shape
	Textured     bool
	// Plain names the textures and material files that were missing or unusable.
	Plain []string
}

// SideFiles reads a file that a model names.
type SideFiles func(name string) ([]byte, error)

// packer gathers a model and its side files into one document.
type packer struct {
	*document
	files  SideFiles
	budget Budget
	plain  []string
	// pixels is what the textures so far have left of the limit.
	pixels int64
}

// ReadModel reads a glTF, GLB or OBJ.
func ReadModel(data []byte, files SideFiles, budget Budget) (*Model, error) {
	if err := budget.checkBytes(len(data)); err != nil {
		return nil, err
	}
	defer budget.Memory.Keep(budget.Memory.Held())
	if err := budget.Take(modelMemory(data)); err != nil {
		return nil, err
	}
	p := &packer{files: files, budget: budget, pixels: budget.Pixels}
	if Type(data) != GLB {
		data = plaintext.UTF8(data)
	}
	read := p.readOBJ
	if Type(data) == GLB || bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		read = p.readGLTF
	}
	if err := read(data); err != nil {
		return nil, err
	}
	if _, err := p.clean(); err != nil {
		return nil, err
	}
	surface, err := p.surface(budget)
	if err != nil {
		return nil, err
	}
	m := &Model{Plain: p.plain, Textured: p.pixels < budget.Pixels}
	m.Size, m.Centre, err = surface.normalize()
	if err != nil {
		return nil, err
	}
	m.GLB, err = p.encode()
	if err != nil {
		return nil, err
	}
	m.Shape = surface.shape(m.Size)
	m.Shape.Model = Name(m.GLB)
	return m, budget.checkBytes(len(m.GLB))
}

// modelCopies is how often a model's bytes are in memory while it is packed.
const modelCopies = 4

// modelMemory returns the bytes that reading a model takes, without its side files, textures and surface.
func modelMemory(data []byte) int64 {
	const perTextByte, mostForText = 45, 200 << 20 // maxValues and maxVertices bound the second
	text := data
	if Type(data) == GLB && len(data) >= 12 {
		text, _ = chunk(data[12:], jsonChunk)
	}
	return modelCopies*int64(len(data)) + min(perTextByte*int64(len(text)), mostForText)
}

func (p *packer) readGLTF(data []byte) error {
	source, err := parseGLTF(data)
	if err != nil {
		return err
	}
	p.document = &document{root: source.root}
	if err := p.dropExtensions(); err != nil {
		return err
	}
	if err := p.mergeBuffers(source.bin); err != nil {
		return err
	}
	views := p.root.objects("bufferViews")
	for _, picture := range p.root.objects("images") {
		if err := p.embed(picture, at(views, picture.count("bufferView", -1))); err != nil {
			return err
		}
	}
	walk(map[string]any(p.root), func(o object) { delete(o, "uri") })
	return nil
}

func (p *packer) dropExtensions() error {
	required, _ := p.root["extensionsRequired"].([]any)
	for _, name := range unplayable {
		if slices.Contains(required, any(name)) {
			return fmt.Errorf("it needs %s, which Baize does not read; export it again without that", name)
		}
		if used, ok := p.root["extensionsUsed"].([]any); ok {
			p.root["extensionsUsed"] = slices.DeleteFunc(used, func(other any) bool { return other == name })
		}
	}
	walk(map[string]any(p.root), func(o object) {
		for _, name := range unplayable {
			delete(o, name)
		}
	})
	return nil
}

func (p *packer) mergeBuffers(own []byte) error {
	var starts []int
	for i, buffer := range p.root.objects("buffers") {
		data, uri := own, buffer.text("uri")
		if uri != "" || i > 0 {
			var err error
			data, err = p.fetch(uri)
			if err != nil {
				return fmt.Errorf("it needs the file %.80q, so bring that with it: %w", uri, err)
			}
		}
		if err := p.budget.checkBytes(len(p.bin) + len(data)); err != nil {
			return err
		}
		starts = append(starts, p.store(data))
	}
	starts = append(starts, len(p.bin))
	for _, view := range p.root.objects("bufferViews") {
		buffer := view.count("buffer", -1)
		if buffer < 0 || buffer >= len(starts)-1 {
			return errors.New("the model is damaged: it names a buffer that it does not have")
		}
		if _, err := span(p.bin[starts[buffer]:starts[buffer+1]], view); err != nil {
			return err
		}
		view["buffer"], view["byteOffset"] = 0.0, float64(starts[buffer]+view.count("byteOffset", 0))
	}
	return nil
}

// fetch reads a data URI or a side file. An address on the web is only ever a file's name.
func (p *packer) fetch(uri string) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, encoded, _ := strings.Cut(uri, ",")
		return base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	}
	data, err := p.sideFile(uri)
	if name, escaped := url.PathUnescape(uri); err != nil && escaped == nil && name != uri {
		return p.sideFile(name)
	}
	return data, err
}

// sideFile spends a pixel for each byte, since many small models can name one large file.
func (p *packer) sideFile(name string) ([]byte, error) {
	if err := p.budget.spend(0); err != nil {
		return nil, err
	}
	data, err := p.files(name)
	return data, cmp.Or(err, p.budget.spend(int64(len(data))), p.budget.Take(modelCopies*int64(len(data))))
}

// embed checks a texture and puts it in the buffer, or else a white one in its place.
func (p *packer) embed(picture, view object) error {
	uri := picture.text("uri")
	var data []byte
	var err error
	if view != nil {
		data, err = span(p.bin, view)
	} else {
		data, err = p.fetch(uri)
	}
	if err == nil {
		err = p.checkTexture(cleanImage(data))
	}
	if errors.Is(err, ErrLimit) {
		return err
	}
	if err != nil {
		if uri == "" || strings.HasPrefix(uri, "data:") {
			uri = "an embedded texture"
		}
		p.plain, data, view = append(p.plain, uri), white(), nil
	}
	picture["mimeType"] = Type(data)
	if view == nil {
		picture["bufferView"] = p.addView(data)
	}
	return p.budget.checkBytes(len(p.bin))
}

// checkTexture checks a texture against the pixels that are left.
func (p *packer) checkTexture(texture []byte) error {
	left := p.budget
	left.Pixels = p.pixels
	size, err := ReadImage(texture, left)
	if _, ok := errors.AsType[limitError](err); ok && p.budget.spend(0) == nil {
		return PastLimit("its textures are past the limit of %.4g megapixels for a model", float64(p.budget.Pixels)/(1<<20))
	}
	p.pixels -= int64(size.Width) * int64(size.Height)
	return err
}

func white() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.White})) // a buffer takes every write
	return file.Bytes()
}

// checkGLB accepts what ReadModel writes.
func checkGLB(data []byte, budget Budget) error {
	if err := budget.checkBytes(len(data)); err != nil {
		return err
	}
	defer budget.Memory.Keep(budget.Memory.Held())
	if err := budget.Take(modelMemory(data)); err != nil {
		return err
	}
	forbidden := slices.Concat(unplayable, []string{"uri"})
	d, err := parseGLTF(data)
	if err != nil {
		return err
	}
	walk(map[string]any(d.root), func(o object) {
		for _, key := range forbidden {
			if _, found := o[key]; found {
				err = fmt.Errorf("a stored model cannot use %q", key)
			}
		}
	})
	p, views := packer{budget: budget, pixels: budget.Pixels}, d.root.objects("bufferViews")
	for _, picture := range d.root.objects("images") {
		if err != nil {
			break
		}
		var texture []byte
		texture, err = span(d.bin, at(views, picture.count("bufferView", -1)))
		if err == nil {
			err = p.checkTexture(texture)
		}
	}
	if err == nil {
		_, err = d.surface(budget)
	}
	return err
}
