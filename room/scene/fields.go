package scene

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxPictures is the most pictures that one card's cells and icons name.
const MaxPictures = 32

var (
	// iconPattern takes {fire}. A number such as {2} is drawn as one, so it never asks for another card's face, 2.png.
	iconPattern = regexp.MustCompile(`\{(\p{L}[\p{L}\p{N}_ -]{0,39})\}`)
	pictureName = regexp.MustCompile(`(?i)^.{1,190}\.(png|jpe?g|webp|avif|svg)$`)
)

// CardFields are what a template draws a card from, beside its label, text and image. They are part of its face.
type CardFields struct {
	// Template is the key of the card's sheet. A peer gets the id of one of its templates instead.
	Template string `json:"template"`
	// Values are the cells that are not empty, by heading, and Pictures the assets that they and the card's
	// icons name, by those names in lower case.
	Values   map[string]string `json:"values,omitempty"`
	Pictures map[string]string `json:"pictures,omitempty"`
	Tint     string            `json:"tint,omitempty"`
}

func (f *CardFields) assets() []string {
	if f == nil {
		return nil
	}
	return slices.Sorted(maps.Values(f.Pictures))
}

func (f *CardFields) check() error {
	if f == nil {
		return nil
	}
	length := 0
	for heading, value := range f.Values {
		length += utf8.RuneCountInString(heading+value) + 1
	}
	var faults Faults
	faults.Want(length <= maxText, "values", "its values are longer than %d characters", maxText)
	faults.Want(len(f.Pictures) <= MaxPictures, "pictures", "it names more than %d pictures and icons", MaxPictures)
	for _, name := range slices.Sorted(maps.Keys(f.Pictures)) {
		faults.Add("pictures", first(checkLength("a picture's name", name, maxName), checkAsset("pictures", f.Pictures[name])))
	}
	faults.wantLength("template", f.Template, 2*maxName)
	faults.Add("tint", checkColor(f.Tint))
	return faults.Err()
}

// PictureCells returns those of the row's values that are the names of images, sorted.
func (r *Row) PictureCells() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Values(r.Values)), func(value string) bool { return !pictureName.MatchString(value) })
}

// PictureNames returns the names under which the row may have Pictures: its picture cells and its icons.
func (r *Row) PictureNames() []string {
	names := r.PictureCells()
	for _, icon := range iconPattern.FindAllStringSubmatch(r.Label+"\n"+r.Text, -1) {
		names = append(names, icon[1])
	}
	for i := range names {
		names[i] = strings.ToLower(names[i])
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// fieldsOf returns nil for a card that no template draws.
func (s *Sheet) fieldsOf(r *Row) *CardFields {
	if s.Template == nil || r.Face != "" {
		return nil
	}
	return &CardFields{Template: s.Key, Values: r.Values, Pictures: r.Pictures, Tint: s.Template.tintOf(r.Values)}
}

// CardSize returns the size of the sheet's cards, or nil for the usual one.
func (s *Sheet) CardSize() *Vec3 {
	if s.Template != nil {
		return s.Template.TableSize()
	}
	return s.Size
}

// ColumnRole is what a spreadsheet's column gives its cards.
type ColumnRole string

// The roles. A value is written on a card after its heading, or placed by a template. Notes are left out.
const (
	ValueColumn ColumnRole = "value"
	NameColumn  ColumnRole = "name"
	CountColumn ColumnRole = "count"
	FaceColumn  ColumnRole = "face"
	BackColumn  ColumnRole = "back"
	TextColumn  ColumnRole = "text"
	IDColumn    ColumnRole = "id"
	DeckColumn  ColumnRole = "deck"
	NotesColumn ColumnRole = "notes"
)

// maxRoles is the most columns of one sheet that a designer gives roles.
const maxRoles = 200

// CheckRoles reports the first fault in the roles that were chosen for some headings.
func CheckRoles(roles map[string]ColumnRole) error {
	if len(roles) > maxRoles {
		return fmt.Errorf("up to %d columns can be given roles", maxRoles)
	}
	for _, heading := range slices.Sorted(maps.Keys(roles)) {
		if err := checkWord(fmt.Sprintf("the role of %.40q", heading), string(roles[heading]), "value name count face back text id deck notes"); err != nil {
			return err
		}
	}
	return nil
}
