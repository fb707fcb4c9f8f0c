// Package importers holds what every importer shares: the files that go in, and the scene, assets
// and report that come out. Its subpackages read one format each.
package importers

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/memory"
	"github.com/baize/baize/room/scene"
)

// ErrLimit is matched by every error that names one of the Limits.
var ErrLimit = asset.ErrLimit

// fullImages is how many images of the largest size one import may have decoded.
const fullImages = 100

// ImageExtensions end the names of the images that can be imported.
var ImageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".avif", ".svg"}

// Limits bound an import.
type Limits struct {
	// SceneBytes bounds a scene, a save or a spreadsheet.
	SceneBytes int64
	// AssetBytes and Pixels bound an image or a model.
	AssetBytes, Pixels int64
	PDFBytes           int64
	// PackageBytes bounds an archive once unpacked, and the assets of one import together.
	PackageBytes int64
	// RoomBytes takes its place for a room's download, if it is more.
	RoomBytes int64
}

// DefaultLimits returns the limits of a server that sets none.
func DefaultLimits() Limits {
	return Limits{SceneBytes: 64 << 20, AssetBytes: 32 << 20, Pixels: 64 << 20, PDFBytes: 100 << 20, PackageBytes: 1 << 30, RoomBytes: 2624 << 20}
}

// Result is an import, under way or finished. It belongs to one goroutine.
type Result struct {
	Scene *scene.Scene
	// Assets are checked images, models and PDFs, by the names that the scene knows them by. Asset has
	// these and the exported ones.
	Assets map[string][]byte
	// Belongings are an archive's, and are for a new room only.
	Belongings Belongings
	Report     Report
	Limits     Limits
	// Spreadsheets is whether the scene is made of those alone, so that it may update a table's cards.
	Spreadsheets bool
	// Sheets say how those are to be read.
	Sheets SheetChoices
	// Decklists is whether it is made of those alone, so that its cards may take their faces from a table's.
	Decklists bool
	// Drawn, if set, is the fewest pixels along the longest side of an SVG.
	Drawn int
	// Memory pays for the import, the assets that it keeps included. It may be nil.
	Memory *memory.Share

	// starved is the first refusal of memory, which fails the import even if an importer went on.
	starved          error
	bytes, allowance int64
	pictures         map[string]Picture
	solids           map[string]Solid
	meshed           map[string]bool // models
	exported         map[string]exported
	// rereading is the memory that is kept for reading one exported asset again.
	rereading int64
}

// Picture is an image that has been added, with its size in pixels.
type Picture struct {
	Asset         string
	Width, Height int
	// Opaque pictures have no pixel that can be seen through.
	Opaque bool
}

// Solid is a model that has been added, with its bounds in the units of its file.
type Solid struct {
	Asset        string
	Size, Centre scene.Vec3
	// Textured models have images of their own.
	Textured bool
}

// NewResult starts an import with an empty scene.
func NewResult(limits Limits) *Result {
	return &Result{
		Scene: &scene.Scene{Version: scene.Version, Entities: []scene.Entity{}}, Assets: map[string][]byte{}, Limits: limits,
		allowance: fullImages * limits.Pixels, pictures: map[string]Picture{}, solids: map[string]Solid{},
		meshed: map[string]bool{}, exported: map[string]exported{},
	}
}

func (r *Result) assetBudget() asset.Budget {
	return asset.Budget{Bytes: r.Limits.AssetBytes, Pixels: r.Limits.Pixels, Allowance: &r.allowance, Drawn: r.Drawn, Memory: r.Memory}
}

// Take takes memory for the import, before it is allocated.
func (r *Result) Take(bytes int64) error { return r.noted(r.assetBudget().Take(bytes)) }

// Kept returns the memory that the assets so far take.
func (r *Result) Kept() int64 { return r.bytes + r.rereading }

func (r *Result) noted(err error) error {
	if r.starved == nil && (errors.Is(err, memory.ErrBusy) || errors.Is(err, memory.ErrTooMuch)) {
		r.starved = err
	}
	return err
}

// AddImage checks an image by decoding it, and keeps what drawing it needs as a PNG, a JPEG or a WebP.
func (r *Result) AddImage(data []byte) (Picture, error) {
	if r.starved != nil {
		return Picture{}, r.starved
	}
	data, remarks, err := asset.Standard(data, r.assetBudget())
	if err != nil {
		return Picture{}, r.noted(err)
	}
	for _, remark := range remarks {
		r.Report.Note(remark)
	}
	name := asset.Name(data)
	if known, ok := r.pictures[name]; ok {
		return known, nil
	}
	size, err := asset.ReadImage(data, r.assetBudget())
	if err == nil {
		err = r.keep(name, data)
	}
	if err != nil {
		return Picture{}, r.noted(err)
	}
	r.pictures[name] = Picture{name, size.Width, size.Height, size.Opaque}
	return r.pictures[name], nil
}

// AddModel packs a glTF, GLB, OBJ or STL with the side files that it names into one GLB, keeps that, and
// gives the scene its shape. Name is the model's path among the files, which may be nil.
func (r *Result) AddModel(name string, data []byte, files *Files) (Solid, error) {
	source := path.Dir(name) + "/" + asset.Name(data)
	if known, ok := r.solids[source]; ok {
		return known, nil
	}
	m, err := asset.ReadModel(data, func(side string) ([]byte, error) {
		if found, ok := files.Find(path.Join(path.Dir(name), side)); ok {
			return files.Read(found, r.Limits.AssetBytes)
		}
		return nil, fs.ErrNotExist
	}, r.assetBudget())
	if err != nil {
		return Solid{}, r.noted(err)
	}
	if r.Assets[m.Shape.Model] == nil {
		if err := r.keep(m.Shape.Model, m.GLB); err != nil {
			return Solid{}, err
		}
		r.Scene.Shapes = append(r.Scene.Shapes, m.Shape)
	}
	if len(m.Plain) > 0 && files != nil {
		r.Report.Note("Textures and materials that are missing or damaged are drawn plain", m.Plain...)
	}
	for _, remark := range m.Remarks {
		r.Report.Note(remark, path.Base(name))
	}
	r.solids[source] = Solid{m.Shape.Model, m.Size, m.Centre, m.Textured}
	return r.solids[source], nil
}

// AddPDF checks and keeps a PDF as it is, and returns its name, for a scene.Book.
func (r *Result) AddPDF(data []byte) (string, error) {
	if err := asset.CheckPDF(data, r.Limits.PDFBytes); err != nil {
		return "", err
	}
	name := asset.Name(data)
	return name, r.keep(name, data)
}

// KeepMesh keeps a model's triangles though no piece of the scene collides as them.
func (r *Result) KeepMesh(model string) { r.meshed[model] = true }

func (r *Result) keep(name string, data []byte) error {
	if r.Assets[name] == nil {
		if r.bytes+int64(len(data)) > r.Limits.PackageBytes {
			return pastPackageLimit(r.Limits)
		}
		if err := r.Take(int64(len(data))); err != nil {
			return err
		}
		if cap(data) > len(data)+len(data)/16 { // what cleaning left out is not paid for
			data = slices.Clone(data)
		}
		r.Assets[name], r.bytes = data, r.bytes+int64(len(data))
	}
	return nil
}

// Finish drops the assets, shapes and meshes that nothing uses, counts what came in, and checks the scene.
func (r *Result) Finish() error {
	if r.starved != nil {
		return r.starved
	}
	used := slices.Sorted(slices.Values(slices.Concat(r.Scene.Assets(), r.Belongings.Art)))
	unused := func(name string) bool { _, found := slices.BinarySearch(used, name); return !found }
	counts := Counts{Joints: len(r.Scene.Joints), Zones: len(r.Scene.Zones)}
	maps.DeleteFunc(r.Assets, func(name string, _ []byte) bool { return unused(name) })
	for _, kind := range r.assetTypes() {
		switch kind {
		case asset.GLB:
			counts.Models++
		case asset.PDF:
			counts.PDFs++
		default:
			counts.Images++
		}
	}
	counts.Cards = survey(r.Scene.Entities, r.meshed)
	for _, a := range r.Scene.Prefabs {
		survey(a.Entities, r.meshed)
	}
	r.Scene.Shapes = slices.DeleteFunc(r.Scene.Shapes, func(s scene.Shape) bool { return unused(s.Model) })
	for i := range r.Scene.Shapes {
		if s := &r.Scene.Shapes[i]; !r.meshed[s.Model] {
			s.Vertices, s.Triangles = nil, nil
		}
	}
	for i := range r.Scene.Entities {
		if r.Scene.Entities[i].Parent == "" {
			counts.Pieces++
		} else {
			counts.Attached++
		}
	}
	r.Report.Counts = counts
	if err := r.Scene.Check(); err != nil {
		return fmt.Errorf("the imported scene cannot be opened: %w", err)
	}
	return nil
}

// survey counts the cards among entities and their contents, and marks the models that ask for a mesh.
func survey(list []scene.Entity, meshed map[string]bool) (cards int) {
	for i := range list {
		if list[i].Prefab == "card" {
			cards++
		}
		if m := list[i].Model; m != nil && m.Mesh {
			meshed[m.Asset] = true
		}
		survey(list[i].States, meshed)
		cards += survey(list[i].Contents, meshed) + survey(list[i].Parts, meshed)
	}
	return cards
}
