package scene

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"regexp"
	"slices"
)

// The most that a shape holds, and the most shapes in a room.
const (
	MaxHullPoints    = 128
	MaxMeshTriangles = 20_000
	MaxShapes        = 2000
)

const maxSheetSide = 100 // cells

var assetPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// IsAsset reports whether a name has the form of an asset's: the SHA-256 of its bytes, in hex.
func IsAsset(name string) bool { return assetPattern.MatchString(name) }

// Image is a picture, or one cell of a sheet of them. Cells run along rows from the top left.
type Image struct {
	Asset   string `json:"asset"`
	Columns int    `json:"columns,omitempty"`
	Rows    int    `json:"rows,omitempty"`
	Cell    int    `json:"cell,omitempty"`
	// Sideways marks a card's picture that is read a quarter turn anticlockwise.
	Sideways bool `json:"sideways,omitempty"`
}

// OnSheet reports whether there is an image, and it is one cell among several.
func (i *Image) OnSheet() bool { return i != nil && max(i.Columns, i.Rows) > 1 }

// Model is a GLB asset, drawn so that its bounds fill the entity's size.
type Model struct {
	Asset string `json:"asset"`
	// Texture is an image that replaces the colour of every material.
	Texture string `json:"texture,omitempty"`
	// Mesh makes the model's own triangles its collider while it is static.
	Mesh bool `json:"mesh,omitempty"`
	// Mirrored swaps its left and right, along X.
	Mirrored bool `json:"mirrored,omitempty"`
	// Rotation turns a die's model, so that its faces lie where the prefab's do.
	Rotation *Quat `json:"rotation,omitempty"`
}

// WithTexture returns a copy of the model that has another texture, or with "" none.
func (m Model) WithTexture(texture string) *Model {
	m.Texture = texture
	return &m
}

// Outline is the shape of a card that is no rectangle with round corners.
type Outline string

// The outlines. A hexagon has its corners at the ends of the card's longer axis.
const (
	SquareOutline Outline = "square"
	HexOutline    Outline = "hex"
	RoundOutline  Outline = "round"
)

func (o Outline) check() error {
	if !slices.Contains([]Outline{"", SquareOutline, HexOutline, RoundOutline}, o) {
		return fmt.Errorf("outline is square, hex or round, and not %.40q", o)
	}
	return nil
}

// Shape is a model's collider. It stays on the host, once for all the entities that use the model.
// Its measures are fractions of an entity's size, from -0.5 to 0.5.
type Shape struct {
	Model string `json:"model"`
	// Hull is the points of a convex hull. With none the model collides as a box.
	Hull []Vec3 `json:"hull,omitempty"`
	// Foot is the width and depth of a flat base, and FootAt its centre along X and Z.
	Foot   [2]float64 `json:"foot,omitzero"`
	FootAt [2]float64 `json:"footAt,omitzero"`
	// Vertices and Triangles hold three little-endian 16-bit numbers each: a place from 0 to 65,535
	// across the size, and three vertices.
	Vertices  []byte `json:"vertices,omitempty"`
	Triangles []byte `json:"triangles,omitempty"`
}

// Mesh unpacks a checked shape's vertices and the corners of its triangles.
func (s *Shape) Mesh() (points []Vec3, corners []uint32) {
	points, corners = make([]Vec3, len(s.Vertices)/6), make([]uint32, len(s.Triangles)/2)
	for i := range 3 * len(points) {
		points[i/3][i%3] = float64(binary.LittleEndian.Uint16(s.Vertices[2*i:]))/math.MaxUint16 - 0.5
	}
	for i := range corners {
		corners[i] = uint32(binary.LittleEndian.Uint16(s.Triangles[2*i:]))
	}
	return points, corners
}

// Mirrored returns the points of a model's shape as they are in a mirrored one.
func Mirrored(points []Vec3) []Vec3 {
	points = slices.Clone(points)
	for i := range points {
		points[i][0] = -points[i][0]
	}
	return points
}

// Check reports the shape's faults.
func (s *Shape) Check() error {
	outside := func(p Vec3) bool { return !within(-0.5, 0.5, p[:]...) }
	var f Faults
	f.Want(len(s.Hull) == 0 || (len(s.Hull) >= 4 && len(s.Hull) <= MaxHullPoints), "hull", "a hull has 4 to %d points", MaxHullPoints)
	f.Want(!slices.ContainsFunc(s.Hull, outside), "hull", "its points must be between -0.5 and 0.5")
	f.Want(within(-0.5, 0.5, s.FootAt[:]...), "footAt", "footAt must be between -0.5 and 0.5")
	f.Want(s.Foot == [2]float64{} || within(0.01, 1, s.Foot[:]...), "foot", "a foot's width and depth must be between 0.01 and 1")
	f.Add("triangles", s.checkMesh())
	f.Add("model", checkAsset("model", s.Model))
	return f.Err()
}

func (s *Shape) checkMesh() error {
	if len(s.Vertices)%6 != 0 || len(s.Triangles)%6 != 0 || len(s.Triangles) > 6*MaxMeshTriangles || len(s.Vertices) > 3*len(s.Triangles) {
		return fmt.Errorf("a mesh has up to %d whole triangles, and no spare vertices", MaxMeshTriangles)
	}
	for i := 0; i < len(s.Triangles); i += 2 {
		if int(binary.LittleEndian.Uint16(s.Triangles[i:])) >= len(s.Vertices)/6 {
			return errors.New("a triangle names a vertex that is missing")
		}
	}
	return nil
}

// Assets returns the assets that the scene names, sorted.
func (s *Scene) Assets() []string {
	named := appendAssets(nil, s.Entities)
	for _, a := range s.Prefabs {
		named = appendAssets(named, a.Entities)
	}
	for i := range s.Sheets {
		named = append(named, s.Sheets[i].Assets()...)
	}
	for _, r := range s.Records {
		named = append(named, r.Assets...)
	}
	for _, link := range s.Links {
		named = append(named, link.Asset)
	}
	slices.Sort(named)
	return slices.Compact(named)
}

// Images yields the faces and backs of the scene's entities, with those of what they hold.
func (s *Scene) Images() iter.Seq[*Image] {
	return func(yield func(*Image) bool) { yieldImages(s.Entities, yield) }
}

func yieldImages(list []Entity, yield func(*Image) bool) bool {
	for i := range list {
		e := &list[i]
		if (e.Image != nil && !yield(e.Image)) || (e.Back != nil && !yield(e.Back)) {
			return false
		}
		for _, inner := range e.Inner() {
			if !yieldImages(inner, yield) {
				return false
			}
		}
	}
	return true
}

// Assets returns the assets that the entity names, with those of its contents and its states.
func (e *Entity) Assets() []string { return appendAssets(nil, []Entity{*e}) }

func appendAssets(named []string, list []Entity) []string {
	for i := range list {
		e := &list[i]
		for _, image := range [...]*Image{e.Image, e.Back} {
			if image != nil {
				named = append(named, image.Asset)
			}
		}
		if e.Model != nil {
			named = append(named, e.Model.Asset)
		}
		if e.Model != nil && e.Model.Texture != "" {
			named = append(named, e.Model.Texture)
		}
		named = append(append(named, e.Book.assets()...), e.Fields.assets()...)
		for _, inner := range e.Inner() {
			named = appendAssets(named, inner)
		}
	}
	return named
}

func (i *Image) check(field string) error {
	if i == nil {
		return nil
	}
	var f Faults
	f.Want(i.Columns >= 0 && i.Columns <= maxSheetSide, "columns", "%s: a sheet has up to %d columns", field, maxSheetSide)
	f.Want(i.Rows >= 0 && i.Rows <= maxSheetSide, "rows", "%s: a sheet has up to %d rows", field, maxSheetSide)
	f.Want(len(f) > 0 || (i.Cell >= 0 && i.Cell < max(i.Columns, 1)*max(i.Rows, 1)), "cell", "%s: cell %d is not on its sheet", field, i.Cell)
	f.Add("asset", checkAsset(field, i.Asset))
	return f.Err()
}

func (m *Model) check() error {
	if m == nil {
		return nil
	}
	var f Faults
	if m.Texture != "" {
		f.Add("texture", checkAsset("texture", m.Texture))
	}
	f.Add("asset", checkAsset("model", m.Asset))
	f.Add("", Placement{Rotation: m.Rotation}.Check())
	return f.Err()
}

func checkAsset(field, name string) error {
	if !IsAsset(name) {
		return fmt.Errorf("%s: %.70q is not an asset, which is named by its SHA-256 in lower-case hex", field, name)
	}
	return nil
}
