package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

var (
	extensions   = importers.ImageExtensions
	standardFace = regexp.MustCompile(`^(([A2-9TJQK]|10)[SHDC]|JK)$`)
	colour       = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
)

// image returns the image that a cell names, with or without its folder and its extension, or nil.
func (b *builder) image(cell string) (*importers.Picture, error) {
	if picture, seen := b.images[cell]; seen || cell == "" {
		return picture, nil
	}
	b.images[cell] = nil
	given := path.Join(b.folder, strings.ReplaceAll(cell, `\`, "/"))
	for _, extension := range append([]string{""}, extensions...) {
		name, found := b.files.Find(given + extension)
		if !found { // macOS keeps an accent apart from its letter
			name, found = b.files.Find(norm.NFD.String(given) + extension)
		}
		if !found || (extension == "" && !slices.Contains(extensions, strings.ToLower(path.Ext(name)))) {
			continue
		}
		data, err := b.files.Read(name, b.Limits.AssetBytes)
		if err != nil {
			return nil, err
		}
		picture, err := b.AddImage(data)
		if err != nil {
			return nil, fmt.Errorf("%.100q: %w", name, err)
		}
		b.images[cell] = &picture
		break
	}
	return b.images[cell], nil
}

// addFace gives a card the image that its face cell names or, with none, the one that has its name.
func (b *builder) addFace(card *scene.Row) error {
	picture, err := b.image(cmp.Or(card.FaceCell, card.Label))
	if picture != nil {
		card.Image = &scene.Image{Asset: picture.Asset}
	} else if code := strings.ToUpper(strings.TrimSuffix(norm.NFKC.String(card.FaceCell), ".")); standardFace.MatchString(code) {
		card.Face = strings.Replace(code, "10", "T", 1)
	}
	return err
}

func (b *builder) addBack(card *scene.Row) error {
	picture, err := b.image(card.BackCell)
	if picture != nil {
		card.Back = &scene.Image{Asset: picture.Asset}
	} else if colour.MatchString(card.BackCell) {
		card.Color = strings.ToLower(card.BackCell)
	}
	return err
}

// finishArt gives the sheet its back and the commonest shape among its faces, and fits its pictures to that.
func (b *builder) finishArt() error {
	if err := b.addSharedBack(); err != nil {
		return err
	}
	var faces []importers.Picture
	named := map[string]string{} // cells, by asset
	for _, cell := range slices.Sorted(maps.Keys(b.images)) {
		if picture := b.images[cell]; picture != nil {
			named[picture.Asset] = cell
		}
	}
	shown := []*scene.Image{b.sheet.Back}
	for _, r := range b.sheet.Rows {
		shown = append(shown, r.Image, r.Back)
		if r.Image != nil {
			faces = append(faces, *b.images[named[r.Image.Asset]])
		}
	}
	if len(faces) == 0 {
		return nil
	}
	shape, fitted := importers.CommonShape(faces), map[string]*scene.Image{}
	edge := func(pixels int) float64 {
		return max(math.Round(100*cardLength*float64(pixels)/float64(max(shape.Width, shape.Height)))/100, 0.1)
	}
	b.sheet.Size = &scene.Vec3{edge(shape.Width), 0.02, edge(shape.Height)}
	if b.sheet.Template != nil { // the faces are art, which it crops
		return nil
	}
	for _, image := range slices.DeleteFunc(shown, func(image *scene.Image) bool { return image == nil }) {
		cell := named[image.Asset]
		if fitted[cell] == nil {
			var err error
			fitted[cell], err = b.OnCard(*b.images[cell], shape, cell)
			if err != nil {
				return err
			}
		}
		*image = *fitted[cell] // the row's copy in its pile has the same image
	}
	return nil
}

// addSharedBack looks for an image named "back", if no row has a back.
func (b *builder) addSharedBack() error {
	if slices.ContainsFunc(b.sheet.Rows, func(r scene.Row) bool { return r.Back != nil || r.Color != "" }) {
		return nil
	}
	picture, err := b.image("back")
	if picture != nil {
		b.sheet.Back = &scene.Image{Asset: picture.Asset}
	}
	return err
}

const (
	missingNote  = "Images were not found; bring each with the sheet as a file, since links are not followed"
	picturesNote = "Icons, and pictures that other columns name, are shown once the deck has a template"
	wordsNote    = "Faces that name no image are written on the cards"
)

// ReviewArt brings a report up to date with what a table has made of its sheets, since a sheet that
// updates a deck keeps the art which it came without.
func ReviewArt(report *importers.Report, sheets []scene.Sheet) {
	report.Notes = slices.DeleteFunc(report.Notes, func(n importers.Note) bool {
		return n.Text == missingNote || n.Text == wordsNote || n.Text == picturesNote
	})
	for i := range sheets {
		noteArt(report, &sheets[i])
	}
}

func noteArt(report *importers.Report, s *scene.Sheet) {
	noted := map[string]bool{}
	for _, r := range s.Rows {
		where := fmt.Sprint("row ", r.Line, ": ")
		if r.LacksFace() {
			report.Note(missingNote, where+r.FaceCell)
		} else if r.FaceIsWords() {
			report.Note(wordsNote, where+r.FaceCell)
		}
		for _, name := range lackedPictures(&r) {
			if s.Template != nil {
				report.Note(missingNote, where+name)
			}
		}
		if r.Pictures != nil && s.Template == nil {
			report.Note(picturesNote, where+r.Label)
		}
		if r.LacksBack() && !noted[r.BackCell] {
			noted[r.BackCell] = true
			report.Note(missingNote, where+r.BackCell)
		}
	}
}
