package asset

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"net/url"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/scene"
)

// Model is a model that has been packed and measured, in the units of its file.
type Model struct {
	GLB          []byte
	Size, Centre scene.Vec3
	Shape        scene.Shape
	Textured     bool
	// Plain names the textures and material files that were missing or unusable.
	Plain []string
	// Remarks are sentences that tell what else is drawn otherwise than the file says.
	Remarks []string
}

// SideFiles reads a file that a model names.
type SideFiles func(name string) ([]byte, error)

// packer gathers a model and its side files into one document.
type packer struct {
	*document
	files          SideFiles
	budget         Budget
	plain, remarks []string
	// pixels is what the textures so far have left of the limit.
	pixels int64
}

// ReadModel reads a glTF, GLB, OBJ or STL.
func ReadModel(data []byte, files SideFiles, budget Budget) (*Model, error) {
	if err := budget.checkBytes(len(data)); err != nil {
		return nil, err
	}
	defer budget.Memory.Keep(budget.Memory.Held())
	if err := budget.Take(modelMemory(data)); err != nil {
		return nil, err
	}
	p := &packer{files: files, budget: budget, pixels: budget.Pixels}
	if Type(data) != GLB && !isBinarySTL(data) {
		data = plaintext.UTF8(data)
	}
	read := p.readOBJ
	if isBinarySTL(data) || isTextSTL(data) {
		read = p.readSTL
	} else if Type(data) == GLB || bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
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
	m := &Model{Plain: p.plain, Remarks: p.remarks, Textured: p.pixels < budget.Pixels}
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
	} else if isBinarySTL(data) {
		text = data[:len(data)/16] // a triangle takes about 140 bytes while its corners are joined
	}
	return modelCopies*int64(len(data)) + min(perTextByte*int64(len(text)), mostForText)
}

func (p *packer) readGLTF(data []byte) error {
	source, err := parseGLTF(data)
	if err != nil {
		return err
	}
	p.document = &document{root: source.root}
	if err := p.checkExtensions(); err != nil {
		return err
	}
	if err := p.mergeBuffers(source.bin); err != nil {
		return err
	}
	if err := p.expandDraco(); err != nil {
		return err
	}
	p.convertGloss()
	views, spare := p.root.objects("bufferViews"), p.chooseSources()
	for i, picture := range p.root.objects("images") {
		if spare[i] {
			picture["mimeType"], picture["bufferView"] = PNG, p.addView(white())
		} else if err := p.embed(picture, at(views, picture.count("bufferView", -1)), picture.text("uri")); err != nil {
			return err
		}
	}
	p.markBasis()
	p.dropExtensions()
	walk(map[string]any(p.root), func(o object) { delete(o, "uri") })
	return nil
}

// mergeBuffers puts all the buffers in one, and decodes the views that are compressed.
func (p *packer) mergeBuffers(own []byte) error {
	var starts []int
	views, needed := p.root.objects("bufferViews"), map[int]bool{}
	source := func(view object) object { // the buffer that a compressed view names itself need not exist
		if extension := meshoptOf(view); extension != nil {
			return extension
		}
		return view
	}
	for _, view := range views {
		needed[source(view).count("buffer", -1)] = true
	}
	for i, buffer := range p.root.objects("buffers") {
		data, uri := own, buffer.text("uri")
		if !needed[i] {
			data = nil
		} else if uri != "" || i > 0 {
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
	for _, view := range views {
		buffer := source(view).count("buffer", -1)
		if buffer < 0 || buffer >= len(starts)-1 {
			return errors.New("the model is damaged: it names a buffer that it does not have")
		}
		data, err := span(p.bin[starts[buffer]:starts[buffer+1]], source(view))
		if extension := meshoptOf(view); err == nil && extension != nil {
			err = p.expandView(view, extension, data)
		} else {
			view["buffer"], view["byteOffset"] = 0.0, float64(starts[buffer]+view.count("byteOffset", 0))
		}
		if err != nil {
			return err
		}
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

// embed checks a texture and puts it in the buffer, or else a white one in its place. One with no view is the first
// of some files that is there.
func (p *packer) embed(picture, view object, uris ...string) error {
	uri := uris[0]
	data, err := span(p.bin, view)
	for i := 0; view == nil && err != nil && !errors.Is(err, ErrLimit) && i < len(uris); i++ {
		data, err = p.fetch(uris[i])
	}
	if err == nil && (isAVIF(data) || isSVG(data)) {
		data, _, err = Standard(data, p.budget)
		view, err = nil, cmp.Or(err, p.budget.Take(modelCopies*int64(len(data))))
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
	picture["mimeType"] = cmp.Or(Type(data), ktx2Type)
	if view == nil {
		picture["bufferView"] = p.addView(data)
	}
	return p.budget.checkBytes(len(p.bin))
}

// checkTexture checks a texture against the pixels that are left.
func (p *packer) checkTexture(texture []byte) error {
	left := p.budget
	left.Pixels = p.pixels
	read := ReadImage
	if isKTX2(texture) {
		read = readKTX2
	}
	size, err := read(texture, left)
	if _, ok := errors.AsType[limitError](err); ok && p.budget.spend(0) == nil {
		return PastLimit("its textures are past the limit of %.4g megapixels for a model", float64(p.budget.Pixels)/(1<<20))
	}
	p.pixels -= int64(size.Width) * int64(size.Height)
	return err
}

func white() []byte {
	return EncodePNG(image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.White}))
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
	forbidden := slices.Concat(unstored, []string{"uri"})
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
