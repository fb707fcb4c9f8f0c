package intake

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	// The longest side of each kind of piece, in units.
	cardSide, tokenSide, standeeSide, boardSide, figureSide, terrainSide = 1.4, 0.9, 1.5, 10, 1.6, 8

	// A tile is this wide from edge to edge, and this thick.
	tileSide, tileThickness = 1.2, 0.08

	defaultColumns, maxColumns = 20, 200
	unitsPerMetre              = 1 / 0.0635
	gap                        = 0.4 // between pieces that come together
)

// picture is an image with the label that its file's name gives it.
type picture struct {
	importers.Picture
	label string
}

// fit returns the picture's width and height when the longer is this long.
func (p picture) fit(longest float64) (width, height float64) {
	scale := longest / float64(max(p.Width, p.Height))
	return max(float64(p.Width)*scale, 0.05), max(float64(p.Height)*scale, 0.05)
}

func (j *job) images(names []string) error {
	as := cmp.Or(j.As, "card")
	switch {
	case !slices.Contains([]string{"card", "tile", "hex", "token", "standee", "board", "map", "book", "die"}, as):
		return fmt.Errorf("an image becomes a card, tile, hex, token, standee, board, map, book or die, and not a %.40q", as)
	case j.Columns < 0 || j.Columns > maxColumns:
		return fmt.Errorf("a map has 1 to %d cells across", maxColumns)
	}
	j.Drawn = map[string]int{"board": 4096, "map": 4096, "book": 2048, "die": facePixels}[as]
	if as == "book" || as == "die" {
		var err error
		names, err = pageOrder(names)
		if err != nil {
			return err
		}
	}
	var pictures []picture
	if err := j.each(names, func(name string) error {
		data, err := j.files.Read(name, j.Options.Limits.AssetBytes)
		if err != nil {
			return err
		}
		added, err := j.AddImage(data)
		if err == nil {
			pictures = append(pictures, picture{added, title(name)})
		}
		return err
	}); err != nil {
		return err
	}
	if as == "book" {
		j.bind(pictures, path.Dir(names[0]))
		return nil
	}
	if as == "die" {
		return j.die(pictures)
	}
	var back *picture
	if i := slices.IndexFunc(pictures, isBack); i >= 0 && len(pictures) > 1 && slices.Contains([]string{"card", "tile", "hex", "token"}, as) {
		back = new(pictures[i])
		pictures = slices.Delete(pictures, i, i+1)
	}
	pieces, err := j.piecesOf(pictures, back, as)
	if err != nil {
		return err
	}
	if prefab, _ := catalog.Lookup(pieces[0].Prefab); prefab.Kind == catalog.Card && len(pieces) > 1 {
		size := *pieces[0].Size
		pile, _ := catalog.Lookup(prefab.Pile())
		size[1] = pile.Height(len(pieces))
		pieces = []scene.Entity{{Prefab: pile.Name, FaceUp: new(false), Traits: scene.Traits{Size: &size}, Contents: pieces}}
		j.Scene.Name = prefab.Label + "s" // and not after the first of them, which is face down
	}
	j.layOut(pieces)
	if as == "map" && j.Fog != nil && *j.Fog {
		j.coverMaps()
	}
	return nil
}

// piecesOf makes a piece of each picture. Cards and tiles are all cut alike. Back may be nil.
func (j *job) piecesOf(pictures []picture, back *picture, as string) ([]scene.Entity, error) {
	plain := make([]importers.Picture, len(pictures))
	for i, p := range pictures {
		plain[i] = p.Picture
	}
	shape := importers.CommonShape(plain)
	imageOf := func(p *picture) (*scene.Image, error) {
		if p == nil {
			return nil, nil
		} else if as == "card" {
			return j.OnCard(p.Picture, shape, p.label)
		}
		return &scene.Image{Asset: p.Asset}, nil
	}
	behind, err := imageOf(back)
	pieces := make([]scene.Entity, len(pictures))
	for i := 0; i < len(pictures) && err == nil; i++ {
		pieces[i] = j.pieceOf(pictures[i], as)
		if as == "card" || as == "tile" || as == "hex" {
			pieces[i] = j.pieceOf(picture{Picture: shape}, as)
		}
		pieces[i].Label, pieces[i].Back = pictures[i].label, behind
		pieces[i].Image, err = imageOf(&pictures[i])
	}
	return pieces, err
}

func isBack(p picture) bool {
	words := strings.FieldsFunc(strings.ToLower(p.label), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.Contains([]string{"back", "cardback"}, strings.Join(words, ""))
}

func (j *job) pieceOf(p picture, as string) scene.Entity {
	e := scene.Entity{Prefab: as}
	flat := func(longest, thickness float64) {
		width, depth := p.fit(longest)
		e.Size = &scene.Vec3{width, thickness, depth}
	}
	switch as {
	case "card":
		flat(cardSide, 0.02)
	case "tile":
		e.Prefab, e.Size = "square-tile", &scene.Vec3{tileSide, tileThickness, tileSide}
	case "hex":
		long := tileSide * 2 / math.Sqrt(3)
		e.Prefab, e.Size = "hex-tile", &scene.Vec3{tileSide, tileThickness, long}
		if p.Width > p.Height {
			e.Prefab, e.Size = "flat-hex-tile", &scene.Vec3{long, tileThickness, tileSide}
		}
	case "token":
		e.Prefab = "cutout"
		flat(tokenSide, 0.08)
		if p.Opaque && max(p.Width, p.Height) < min(p.Width, p.Height)*5/4 {
			e.Prefab, e.Size = "token", &scene.Vec3{tokenSide, 0.08, tokenSide}
		}
	case "standee":
		width, height := p.fit(standeeSide)
		e.Size = &scene.Vec3{width, height / 0.91, 0.6} // the foot takes the rest
	case "board":
		flat(boardSide, 0.15)
		e.Locked = true
	case "map":
		e.Size, e.Grid = j.mapOf(p)
		e.Locked = true
	}
	return e
}

// mapOf makes a cell one unit wide, which the miniatures fit, unless that would pass the largest table.
func (j *job) mapOf(p picture) (*scene.Vec3, *scene.Grid) {
	grid := &scene.Grid{Kind: "square", Cell: 1, Columns: cmp.Or(j.Columns, defaultColumns), Drawn: true}
	width, pitch := float64(grid.Columns), 1.0
	if j.Grid != "" {
		grid.Kind = j.Grid
	}
	if grid.Kind == "hex" {
		width, pitch = width+0.5, math.Sqrt(3)/2
	}
	depth := width * float64(p.Height) / float64(p.Width)
	grid.Rows = min(max(int(math.Round(depth/pitch)), 1), 1000)
	if grid.Kind == "square" && math.Abs(depth-float64(grid.Rows)) < 0.2 { // a drawn grid's lines then meet ours
		depth = float64(grid.Rows)
	}
	grid.Cell = min(1, maxColumns/depth)
	return &scene.Vec3{width * grid.Cell, 0.1, max(depth*grid.Cell, 0.05)}, grid
}

func (j *job) models(names []string) error {
	if !slices.Contains([]string{"", "piece", "terrain"}, j.As) {
		return fmt.Errorf("a model becomes a piece or terrain, and not a %.40q", j.As)
	}
	var pieces []scene.Entity
	err := j.each(names, func(name string) error {
		data, err := j.files.Read(name, j.Options.Limits.AssetBytes)
		if err != nil {
			return err
		}
		solid, err := j.AddModel(name, data, j.files)
		if err != nil {
			return err
		}
		size := j.sizeOf(solid)
		e := scene.Entity{Prefab: "model", Traits: scene.Traits{
			Label: title(name), Size: &size, Locked: j.As == "terrain",
			Model: &scene.Model{Asset: solid.Asset, Mesh: true},
		}}
		if size[1] > 0.5*max(size[0], size[2]) {
			e.Prefab = "figure"
		}
		if !solid.Textured {
			e.Model.Texture, err = j.looseTexture(name)
		}
		pieces = append(pieces, e)
		return err
	})
	j.layOut(pieces)
	return err
}

// sizeOf keeps a model that is the size of a piece in metres, so that a set stays in proportion.
func (j *job) sizeOf(solid importers.Solid) scene.Vec3 {
	longest := slices.Max(solid.Size[:])
	switch units := longest * unitsPerMetre; {
	case j.As == "terrain":
		return solid.Size.Mul(terrainSide / longest)
	case units >= 0.2 && units <= 3:
		return solid.Size.Mul(unitsPerMetre)
	}
	return solid.Size.Mul(figureSide / longest)
}

// looseTexture returns the image that is named like an OBJ, if there is one.
func (j *job) looseTexture(model string) (string, error) {
	stem, isOBJ := strings.CutSuffix(strings.ToLower(model), ".obj")
	for _, extension := range importers.ImageExtensions {
		if name, found := j.files.Find(stem + extension); found && isOBJ {
			data, err := j.files.Read(name, j.Options.Limits.AssetBytes)
			if err != nil {
				return "", err
			}
			texture, err := j.AddImage(data)
			return texture.Asset, err
		}
	}
	return "", nil
}

// layOut stands pieces in rows about the table's middle, and enlarges the table if they need it.
func (j *job) layOut(pieces []scene.Entity) {
	var pitch [2]float64
	for _, e := range pieces {
		pitch = [2]float64{max(pitch[0], e.Size[0]+gap), max(pitch[1], e.Size[2]+gap)}
	}
	columns := math.Min(math.Ceil(math.Sqrt(2*float64(len(pieces)))), float64(len(pieces)))
	rows := math.Ceil(float64(len(pieces)) / columns)
	for i, e := range pieces {
		column, row := math.Mod(float64(i), columns), math.Floor(float64(i)/columns)
		e.ID = "piece-" + strconv.Itoa(i+1)
		e.Position = &scene.Vec3{(column - (columns-1)/2) * pitch[0], e.Size[1] / 2, (row - (rows-1)/2) * pitch[1]}
		j.Scene.Entities = append(j.Scene.Entities, e)
	}
	const margin = 3
	if width, depth := columns*pitch[0]+margin, rows*pitch[1]+margin; width > 24 || depth > 16 {
		j.Scene.Table.Size = [2]float64{max(math.Ceil(width), 24), max(math.Ceil(depth), 16)}
	}
}
