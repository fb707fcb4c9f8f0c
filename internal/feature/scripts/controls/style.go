package controls

import (
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// Style lists the attributes that a peer is told, under the manual's names, so that any other stays on the
// host. A button or an input on a piece is described with the same names.
type Style struct {
	RectAlignment Word      `json:"rectAlignment,omitempty"`
	Width         *Length   `json:"width,omitempty"`
	Height        *Length   `json:"height,omitempty"`
	OffsetXY      []float64 `json:"offsetXY,omitempty"`
	AnchorMin     []float64 `json:"anchorMin,omitempty"`
	AnchorMax     []float64 `json:"anchorMax,omitempty"`
	OffsetMin     []float64 `json:"offsetMin,omitempty"`
	OffsetMax     []float64 `json:"offsetMax,omitempty"`
	SizeDelta     []float64 `json:"sizeDelta,omitempty"`
	Pivot         []float64 `json:"pivot,omitempty"`
	Position      []float64 `json:"position,omitempty"`
	Rotation      []float64 `json:"rotation,omitempty"`
	Scale         []float64 `json:"scale,omitempty"`

	IgnoreLayout    *bool    `json:"ignoreLayout,omitempty"`
	MinWidth        *float64 `json:"minWidth,omitempty"`
	MinHeight       *float64 `json:"minHeight,omitempty"`
	PreferredWidth  *float64 `json:"preferredWidth,omitempty"`
	PreferredHeight *float64 `json:"preferredHeight,omitempty"`
	FlexibleWidth   *float64 `json:"flexibleWidth,omitempty"`
	FlexibleHeight  *float64 `json:"flexibleHeight,omitempty"`

	Padding                []float64 `json:"padding,omitempty"`
	Spacing                []float64 `json:"spacing,omitempty"`
	ChildAlignment         Word      `json:"childAlignment,omitempty"`
	ChildForceExpandWidth  *bool     `json:"childForceExpandWidth,omitempty"`
	ChildForceExpandHeight *bool     `json:"childForceExpandHeight,omitempty"`
	ContentSizeFitter      Word      `json:"contentSizeFitter,omitempty"`
	CellSize               []float64 `json:"cellSize,omitempty"`
	StartCorner            Word      `json:"startCorner,omitempty"`
	StartAxis              Word      `json:"startAxis,omitempty"`
	Constraint             Word      `json:"constraint,omitempty"`
	ConstraintCount        *float64  `json:"constraintCount,omitempty"`

	CellSpacing                *float64  `json:"cellSpacing,omitempty"`
	CellPadding                []float64 `json:"cellPadding,omitempty"`
	ColumnWidths               []float64 `json:"columnWidths,omitempty"`
	ColumnSpan                 *float64  `json:"columnSpan,omitempty"`
	AutoCalculateHeight        *bool     `json:"autoCalculateHeight,omitempty"`
	UseGlobalCellPadding       *bool     `json:"useGlobalCellPadding,omitempty"`
	OverrideGlobalCellPadding  *bool     `json:"overrideGlobalCellPadding,omitempty"`
	CellBackgroundColor        Hex       `json:"cellBackgroundColor,omitempty"`
	CellBackgroundImage        *Art      `json:"cellBackgroundImage,omitempty"`
	RowBackgroundColor         Hex       `json:"rowBackgroundColor,omitempty"`
	RowBackgroundImage         *Art      `json:"rowBackgroundImage,omitempty"`
	DontUseTableRowBackground  *bool     `json:"dontUseTableRowBackground,omitempty"`
	DontUseTableCellBackground *bool     `json:"dontUseTableCellBackground,omitempty"`
	NoScrollbars               *bool     `json:"noScrollbars,omitempty"`
	Horizontal                 *bool     `json:"horizontal,omitempty"`
	Vertical                   *bool     `json:"vertical,omitempty"`

	Color Hex `json:"color,omitempty"`
	// Colors are for a control at rest, under the pointer, pressed and disabled.
	Colors         []Hex     `json:"colors,omitempty"`
	Image          *Art      `json:"image,omitempty"`
	PreserveAspect *bool     `json:"preserveAspect,omitempty"`
	RaycastTarget  *bool     `json:"raycastTarget,omitempty"`
	Shadow         Hex       `json:"shadow,omitempty"`
	ShadowDistance []float64 `json:"shadowDistance,omitempty"`
	Outline        Hex       `json:"outline,omitempty"`
	OutlineSize    []float64 `json:"outlineSize,omitempty"`

	Alignment            Word     `json:"alignment,omitempty"`
	TextAlignment        Word     `json:"textAlignment,omitempty"`
	TextColor            Hex      `json:"textColor,omitempty"`
	TextShadow           Hex      `json:"textShadow,omitempty"`
	TextOutline          Hex      `json:"textOutline,omitempty"`
	FontStyle            Word     `json:"fontStyle,omitempty"`
	FontSize             *float64 `json:"fontSize,omitempty"`
	ResizeTextForBestFit *bool    `json:"resizeTextForBestFit,omitempty"`
	ResizeTextMinSize    *float64 `json:"resizeTextMinSize,omitempty"`
	ResizeTextMaxSize    *float64 `json:"resizeTextMaxSize,omitempty"`
	HorizontalOverflow   Word     `json:"horizontalOverflow,omitempty"`
	VerticalOverflow     Word     `json:"verticalOverflow,omitempty"`

	Interactable              *bool    `json:"interactable,omitempty"`
	Icon                      *Art     `json:"icon,omitempty"`
	IconWidth                 *float64 `json:"iconWidth,omitempty"`
	IconColor                 Hex      `json:"iconColor,omitempty"`
	IconAlignment             Word     `json:"iconAlignment,omitempty"`
	IsOn                      *bool    `json:"isOn,omitempty"`
	ToggleWidth               *float64 `json:"toggleWidth,omitempty"`
	ToggleHeight              *float64 `json:"toggleHeight,omitempty"`
	SelectedBackgroundColor   Hex      `json:"selectedBackgroundColor,omitempty"`
	DeselectedBackgroundColor Hex      `json:"deselectedBackgroundColor,omitempty"`
	Placeholder               []Span   `json:"placeholder,omitempty"`
	LineType                  Word     `json:"lineType,omitempty"`
	CharacterValidation       Word     `json:"characterValidation,omitempty"`
	CharacterLimit            *float64 `json:"characterLimit,omitempty"`
	MinValue                  *float64 `json:"minValue,omitempty"`
	MaxValue                  *float64 `json:"maxValue,omitempty"`
	// Value is a slider's. No attribute fills it, since scripts keep their own data under that name.
	Value           *float64 `json:"value,omitempty"`
	WholeNumbers    *bool    `json:"wholeNumbers,omitempty"`
	Direction       Word     `json:"direction,omitempty"`
	BackgroundColor Hex      `json:"backgroundColor,omitempty"`
	FillColor       Hex      `json:"fillColor,omitempty"`
	HandleColor     Hex      `json:"handleColor,omitempty"`
	ArrowColor      Hex      `json:"arrowColor,omitempty"`

	Percentage           *float64 `json:"percentage,omitempty"`
	ShowPercentageText   *bool    `json:"showPercentageText,omitempty"`
	PercentageTextFormat []Span   `json:"percentageTextFormat,omitempty"`
	FillImage            *Art     `json:"fillImage,omitempty"`
	FillImageColor       Hex      `json:"fillImageColor,omitempty"`

	AllowDragging                        *bool    `json:"allowDragging,omitempty"`
	ReturnToOriginalPositionWhenReleased *bool    `json:"returnToOriginalPositionWhenReleased,omitempty"`
	ShowAnimation                        Word     `json:"showAnimation,omitempty"`
	AnimationDuration                    *float64 `json:"animationDuration,omitempty"`
	Tooltip                              []Span   `json:"tooltip,omitempty"`
}

// Word is one of the manual's options for an attribute, in lower case.
type Word string

// Art is an image's asset, or "" if the game came without it.
type Art string

// Length is a size in pixels, or a share of the parent's.
type Length struct {
	Pixels  float64 `json:"pixels,omitempty"`
	Percent float64 `json:"percent,omitempty"`
}

// styleFields has the index of each field that an attribute fills, by its name in lower case.
var styleFields = func() map[string]int {
	fields := map[string]int{}
	for field := range reflect.TypeFor[Style]().Fields() {
		fields[strings.ToLower(field.Name)] = field.Index[0]
	}
	delete(fields, "value")
	return fields
}()

var optionPattern = regexp.MustCompile(`^((upper|middle|lower)(left|center|right)|left|right|horizontal|vertical|both|` +
	`flexible|fixed(column|row)count|normal|bold|italic|bold(and)?italic|wrap|overflow|truncate|singleline|multiline(submit|newline)|` +
	`integer|decimal|alphanumeric|name|emailaddress|lefttoright|righttoleft|toptobottom|bottomtotop|grow|fadein|slidein_(left|right|top|bottom))$`)

// parseStyle leaves out a value that it cannot read, so that the default shows. It also returns the art.
func parseStyle(attributes map[string]string, resolve func(image string) string) (style Style, art []string) {
	fields := reflect.ValueOf(&style).Elem()
	for name, text := range attributes {
		index, known := styleFields[name]
		if !known || text == "" {
			continue
		}
		switch field := fields.Field(index).Addr().Interface().(type) {
		case **float64:
			if numbers := parseNumbers(text); len(numbers) > 0 {
				*field = &numbers[0]
			}
		case *[]float64:
			*field = parseNumbers(text)
		case **Length:
			*field = parseLength(text)
		case **bool:
			*field = parseBool(text)
		case *Word:
			*field = Word(optionPattern.FindString(strings.ToLower(strings.TrimSpace(text))))
		case *Hex:
			*field = parseHex(text)
		case *[]Hex:
			for _, part := range strings.SplitN(text, "|", 4) {
				*field = append(*field, parseHex(part))
			}
		case *[]Span:
			*field = Rich(strings.ReplaceAll(text, `\n`, "\n"))
		case **Art:
			if *field = new(Art(resolve(text))); **field != "" {
				art = append(art, string(**field))
			}
		}
	}
	return style, art
}

const (
	largestNumber = 1e6
	longestList   = 256
)

// tame returns a number that JSON can carry and a page can draw with.
func tame(n float64) float64 {
	if math.IsNaN(n) {
		return 0
	}
	return min(max(n, -largestNumber), largestNumber)
}

// parseNumbers reads numbers with spaces or commas between them, up to the first word that is none.
func parseNumbers(text string) (numbers []float64) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(spaces+",()", r) }) {
		n, err := strconv.ParseFloat(strings.TrimRight(word, "%px"), 64)
		if err != nil || len(numbers) == longestList {
			break
		}
		numbers = append(numbers, tame(n))
	}
	return numbers
}

func parseLength(text string) *Length {
	switch numbers := parseNumbers(text); {
	case len(numbers) == 0:
		return nil
	case strings.Contains(text, "%"):
		return &Length{Percent: numbers[0]}
	default:
		return &Length{Pixels: numbers[0]}
	}
}

func parseBool(text string) *bool {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "true", "1":
		return new(true)
	case "false", "0":
		return new(false)
	}
	return nil
}
