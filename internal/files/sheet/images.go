package sheet

import (
	"cmp"
	"fmt"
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
	extensions   = []string{".png", ".jpg", ".jpeg", ".webp"}
	standardFace = regexp.MustCompile(`^(([A2-9TJQK]|10)[SHDC]|JK)$`)
	colour       = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	// fileName matches what can only be meant as a file or a link, and not as words.
	fileName = regexp.MustCompile(`^\w+://|\.[a-zA-Z]{2,4}$`)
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

func (b *builder) noteMissing(cell, where string) {
	b.Report.Note("Images were not found; bring each with the sheet as a PNG, JPEG or WebP file, since links are not followed", where+": "+cell)
}

// addFace gives a card the image that its face cell names or, with none, the one that has its name.
func (b *builder) addFace(card *scene.Entity, cell, where string) error {
	picture, err := b.image(cmp.Or(cell, card.Label))
	switch code := strings.ToUpper(strings.TrimSuffix(norm.NFKC.String(cell), ".")); {
	case err != nil:
		return err
	case picture != nil:
		card.Image = &scene.Image{Asset: picture.Asset}
		if long := float64(max(picture.Width, picture.Height)); b.size == nil {
			edge := func(pixels int) float64 { return max(math.Round(100*cardLength*float64(pixels)/long)/100, 0.1) }
			b.size = &scene.Vec3{edge(picture.Width), 0.02, edge(picture.Height)}
		}
	case standardFace.MatchString(code):
		card.Face = strings.Replace(code, "10", "T", 1)
	case fileName.MatchString(cell):
		b.noteMissing(cell, where)
		card.Label = cmp.Or(card.Label, fmt.Sprintf("%.100s", path.Base(cell)))
	case cell != "":
		b.Report.Note("Faces that name no image are written on the cards", where+": "+cell)
		card.Text = strings.TrimSpace(cell + "\n" + card.Text)
	}
	return nil
}

func (b *builder) addBack(card *scene.Entity, cell, where string) error {
	_, seen := b.images[cell]
	picture, err := b.image(cell)
	switch {
	case picture != nil:
		card.Back = &scene.Image{Asset: picture.Asset}
	case colour.MatchString(cell):
		card.Color = strings.ToLower(cell)
	case cell != "" && !seen && err == nil:
		b.noteMissing(cell, where)
	}
	return err
}

// shareBack gives the cards with no back the first that the sheet has, or else an image named "back".
// A card that differed from the rest by accident would be marked.
func (b *builder) shareBack(cards []scene.Entity) error {
	hasBack := func(card scene.Entity) bool { return card.Back != nil || card.Color != "" }
	var model scene.Entity
	if i := slices.IndexFunc(cards, hasBack); i >= 0 {
		model = cards[i]
	} else if picture, err := b.image("back"); err != nil {
		return err
	} else if picture != nil {
		model.Back = &scene.Image{Asset: picture.Asset}
	}
	for i := range cards {
		if !hasBack(cards[i]) {
			cards[i].Back, cards[i].Color = model.Back, model.Color
		}
	}
	b.Scene.Entities[len(b.Scene.Entities)-1].Color = model.Color
	return nil
}
