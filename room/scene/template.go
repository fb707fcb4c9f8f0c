package scene

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
)

// The most that a template holds.
const (
	MaxLayers    = 40
	MaxTints     = 64
	maxLayerText = 300 // characters
)

// A card's sides are between these lengths, in millimetres. The longest fits on A4 and on Letter.
const (
	MinCardSide = 25
	MaxCardSide = 190
)

// cardUnit is the millimetres in one unit of the table: the width of a poker card.
const cardUnit = 63

// paintPattern takes a colour, which may end with its opacity, or a shade of the card's own tint.
var paintPattern = regexp.MustCompile(`^(#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?|tint|tint-dark|tint-light|)$`)

// Template lays out the faces of a spreadsheet's cards. Peers draw it, each for the cards that they may see.
type Template struct {
	// Size is a card's width and height in millimetres.
	Size [2]float64 `json:"size"`
	// Layers are drawn in order, on white.
	Layers []TemplateLayer `json:"layers"`
	// TintBy is the column that gives each card its tint, and Tints has the colour for each of its values, in
	// lower case. Those values are as secret as the cards, so a peer is told only the tint of a card in sight.
	TintBy string            `json:"tintBy,omitempty"`
	Tints  map[string]string `json:"tints,omitempty"`
	// Tint is for the cards that get none in that way.
	Tint string `json:"tint,omitempty"`
}

// TemplateLayer is a shape on a card, with a text or a picture in it. Its measures are millimetres.
type TemplateLayer struct {
	Name string `json:"name,omitempty"`
	// Box is its left, top, width and height.
	Box   [4]float64 `json:"box"`
	Shape string     `json:"shape,omitempty" ts:"oneof=box|oval|shield|hexagon|diamond|banner"`
	// Fill, Border and Color are #rrggbb, #rrggbbaa, tint, tint-dark or tint-light.
	Fill    string  `json:"fill,omitempty"`
	Shading string  `json:"shading,omitempty" ts:"oneof=sheen|fade"`
	Border  string  `json:"border,omitempty"`
	Line    float64 `json:"line,omitempty"`
	Radius  float64 `json:"radius,omitempty"`

	// Text has columns as [Cost] and icons as {fire}. A line whose columns are all empty is left out, and so
	// is a layer with no line left.
	Text  string `json:"text,omitempty"`
	Color string `json:"color,omitempty"`
	Font  string `json:"font,omitempty" ts:"oneof=sans|serif|display"`
	// Points is the size of the type, which shrinks until the text fits.
	Points  float64 `json:"points,omitempty"`
	Bold    bool    `json:"bold,omitempty"`
	Italic  bool    `json:"italic,omitempty"`
	Align   string  `json:"align,omitempty" ts:"oneof=left|center|right"`
	Anchor  string  `json:"anchor,omitempty" ts:"oneof=top|middle|bottom"`
	Padding float64 `json:"padding,omitempty"`

	// Picture is the column that names each card's picture or icon, or "face". Asset is one picture for all cards.
	Picture string `json:"picture,omitempty"`
	Asset   string `json:"asset,omitempty"`
	// Whole shows all of a picture, which is otherwise cropped to fill the shape.
	Whole bool `json:"whole,omitempty"`
}

// TemplateView is a template as peers know it. Its id tells nothing of its sheet.
type TemplateView struct {
	ID string `json:"id"`
	Template
}

// TableSize returns the size of the template's cards on the table.
func (t *Template) TableSize() *Vec3 {
	edge := func(millimetres float64) float64 { return math.Round(100*millimetres/cardUnit) / 100 }
	return &Vec3{edge(t.Size[0]), 0.02, edge(t.Size[1])}
}

// tintOf returns the colour that a card's values are given, or "".
func (t *Template) tintOf(values map[string]string) string {
	for _, heading := range slices.Sorted(maps.Keys(values)) {
		if strings.EqualFold(heading, t.TintBy) {
			return t.Tints[strings.ToLower(values[heading])]
		}
	}
	return ""
}

func (t *Template) assets() (named []string) {
	for i := 0; t != nil && i < len(t.Layers); i++ {
		if asset := t.Layers[i].Asset; asset != "" {
			named = append(named, asset)
		}
	}
	return named
}

// Check reports the template's faults.
func (t *Template) Check() error {
	if t == nil {
		return nil
	}
	var f Faults
	f.Want(within(MinCardSide, MaxCardSide, t.Size[:]...), "size", "a template's size must be between %d and %d mm each way", MinCardSide, MaxCardSide)
	f.Want(len(t.Layers) >= 1 && len(t.Layers) <= MaxLayers, "layers", "a template has 1 to %d layers", MaxLayers)
	f.Want(len(t.Tints) <= MaxTints, "tints", "a template has up to %d tints", MaxTints)
	for i := range t.Layers {
		if err := t.Layers[i].check(); err != nil {
			f.AddItem("layers", i, fmt.Sprintf("layer %d", i+1), err)
		}
	}
	for _, value := range slices.Sorted(maps.Keys(t.Tints)) {
		f.Add("tints", first(checkLength("a value with a tint", value, maxName), checkColor(t.Tints[value])))
	}
	f.wantLength("tintBy", t.TintBy, maxName)
	f.Add("tint", checkColor(t.Tint))
	return f.Err()
}

func (l *TemplateLayer) check() error {
	var f Faults
	f.Want(within(-MaxCardSide, MaxCardSide, l.Box[:2]...) && within(1, 2*MaxCardSide, l.Box[2:]...), "box",
		"its box must start within %d mm of the card's corner, and be 1 to %d mm each way", MaxCardSide, 2*MaxCardSide)
	measure := func(field string, length float64) {
		f.Want(within(0, MaxCardSide, length), field, "%s must be between 0 and %d", field, MaxCardSide)
	}
	measure("line", l.Line)
	measure("radius", l.Radius)
	measure("padding", l.Padding)
	measure("points", l.Points)
	if l.Asset != "" {
		f.Add("asset", checkAsset("asset", l.Asset))
	}
	for _, paint := range [...][2]string{{"fill", l.Fill}, {"border", l.Border}, {"color", l.Color}} {
		f.Want(paintPattern.MatchString(paint[1]), paint[0], "%.40q is not #rrggbb, #rrggbbaa, tint, tint-dark or tint-light", paint[1])
	}
	for _, word := range [...][3]string{
		{"shape", l.Shape, "box oval shield hexagon diamond banner"}, {"shading", l.Shading, "sheen fade"},
		{"font", l.Font, "sans serif display"}, {"align", l.Align, "left center right"}, {"anchor", l.Anchor, "top middle bottom"},
	} {
		f.Add(word[0], checkWord(word[0], word[1], word[2]))
	}
	f.wantLength("name", l.Name, maxName)
	f.wantLength("text", l.Text, maxLayerText)
	f.wantLength("picture", l.Picture, maxName)
	return f.Err()
}

func within(low, high float64, numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return !(x >= low && x <= high) })
}

func checkWord(field, word, allowed string) error {
	if words := strings.Fields(allowed); word != "" && !slices.Contains(words, word) {
		return errors.New(field + " must be one of " + strings.Join(words, ", "))
	}
	return nil
}
