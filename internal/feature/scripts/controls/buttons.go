package controls

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// Button has the parameters of createButton.
type Button struct {
	// Handler is the runtime's own, and comes back in a Call.
	Handler        any
	Label, Tooltip string
	// Rotation is in Euler degrees.
	Position, Rotation, Scale scene.Vec3
	// A button with no width or no height is only a label, and cannot be pressed.
	Width, Height, FontSize float64
	Color, FontColor        Color
	HoverColor, PressColor  *Color
}

// Input has the parameters of createInput. Its Label is shown while its Value is empty.
type Input struct {
	Button
	Value string
	// These have the manual's numbers, from 1.
	Alignment, Validation, Tab int
}

// NewButton returns a button with the manual's defaults.
func NewButton() Button {
	return Button{Scale: scene.Vec3{1, 1, 1}, Width: 100, Height: 100, FontSize: 100, Color: Color{1, 1, 1, 1}, FontColor: Color{0, 0, 0, 1}}
}

// NewInput returns an input with the manual's defaults.
func NewInput() Input { return Input{Button: NewButton(), Alignment: 1, Validation: 1, Tab: 1} }

// AddButton is createButton.
func (f *Surface) AddButton(b Button) error { return add(f, &f.buttons, b) }

// Buttons is getButtons. A button's index is its place in the list.
func (f *Surface) Buttons() []Button { return values(f.buttons) }

// Button returns a copy of one button, to change and give to EditButton.
func (f *Surface) Button(index int) (Button, bool) { return valueAt(f.buttons, index) }

// EditButton replaces a button, which keeps its id.
func (f *Surface) EditButton(index int, b Button) error { return edit(f, f.buttons, index, b) }

// RemoveButton reports whether there was a button with that index. The later ones move down.
func (f *Surface) RemoveButton(index int) bool { return remove(f, &f.buttons, index) }

// ClearButtons removes every button.
func (f *Surface) ClearButtons() { removeAll(f, &f.buttons) }

// AddInput is createInput.
func (f *Surface) AddInput(in Input) error { return add(f, &f.inputs, in) }

// Inputs is getInputs. The values are those that players have entered.
func (f *Surface) Inputs() []Input { return values(f.inputs) }

// Input returns a copy of one input, to change and give to EditInput.
func (f *Surface) Input(index int) (Input, bool) { return valueAt(f.inputs, index) }

// EditInput replaces an input, which keeps its id.
func (f *Surface) EditInput(index int, in Input) error { return edit(f, f.inputs, index, in) }

// RemoveInput reports whether there was an input with that index. The later ones move down.
func (f *Surface) RemoveInput(index int) bool { return remove(f, &f.inputs, index) }

// ClearInputs removes every input.
func (f *Surface) ClearInputs() { removeAll(f, &f.inputs) }

func (b Button) bytes() int { return weigh(b.Label) + weigh(b.Tooltip) }

func (in Input) bytes() int { return in.Button.bytes() + len(in.Value) }

// The manual's bounds on a button's size and on its font.
const leastSide, largestFont = 60, 1000

func (b Button) style() Style {
	side := func(length float64) *Length {
		if length = math.Abs(tame(length)); length > 0 {
			length = max(length, leastSide)
		}
		return &Length{Pixels: length}
	}
	numbers := func(v scene.Vec3) []float64 { return []float64{tame(v[0]), tame(v[1]), tame(v[2])} }
	hex := func(c *Color) Hex {
		if c == nil {
			return ""
		}
		return c.hex()
	}
	// A label fades with its button, which is why scripts give a font an alpha of 100 over a clear button,
	// which counts as a hundredth.
	font := b.FontColor
	font[3] *= max(b.Color[3], 0.01)
	return Style{
		Position: numbers(b.Position), Rotation: numbers(b.Rotation), Scale: numbers(b.Scale),
		Width: side(b.Width), Height: side(b.Height), FontSize: new(min(max(tame(b.FontSize), 0), largestFont)),
		Colors: []Hex{b.Color.hex(), hex(b.HoverColor), hex(b.PressColor)}, TextColor: font.hex(), Tooltip: Rich(b.Tooltip),
	}
}

func (b Button) hasArea() bool { return tame(b.Width) != 0 && tame(b.Height) != 0 }

func (b Button) look() *look {
	l := newLook(Widget{Type: PieceButton, Text: Rich(b.Label)}, b.style())
	if b.hasArea() {
		l.control = Control{Kind: ButtonControl, Label: Plain(l.widget.Text)}
	}
	return l
}

func (in Input) validation() Word {
	return map[int]Word{2: "integer", 3: "decimal", 4: "alphanumeric", 5: "username", 6: "name"}[in.Validation]
}

func (in Input) look() *look {
	style := in.style()
	style.TextAlignment = map[int]Word{3: "uppercenter", 4: "upperright"}[in.Alignment]
	style.CharacterValidation, style.Placeholder = in.validation(), Rich(in.Label)
	l := newLook(Widget{Type: PieceInput, Text: Rich(in.Value), Value: in.Value}, style)
	if in.hasArea() {
		l.control = Control{Kind: InputControl, Label: Plain(style.Placeholder), Value: in.Value}
	}
	return l
}
