package controls

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Event is something that a player does to an element. Its handler is the attribute "on" and its name.
type Event string

// The events that a page reports only to an element that has a handler for them.
const (
	MouseEnter   Event = "mouseenter"
	MouseExit    Event = "mouseexit"
	MouseDown    Event = "mousedown"
	MouseUp      Event = "mouseup"
	BeginDrag    Event = "begindrag"
	Drag         Event = "drag"
	EndDrag      Event = "enddrag"
	Click        Event = "click"
	Submit       Event = "submit"
	ValueChanged Event = "valuechanged"
)

var events = []Event{MouseEnter, MouseExit, MouseDown, MouseUp, BeginDrag, Drag, EndDrag, Click, Submit, ValueChanged}

// elementKinds has the tags that a page knows. Any other is drawn as a panel.
var elementKinds = map[string]ControlKind{
	"button": ButtonControl, "toggle": ToggleControl, "togglebutton": ToggleControl,
	"inputfield": InputControl, "slider": SliderControl, "dropdown": DropdownControl,
	"panel": "", "text": "", "image": "", "progressbar": "", "togglegroup": "", "mask": "",
	"horizontallayout": "", "verticallayout": "", "gridlayout": "", "tablelayout": "", "row": "", "cell": "",
	"horizontalscrollview": "", "verticalscrollview": "",
}

func (f *Surface) lookOf(e *element) *look {
	w := Widget{Type: XMLElement, Tag: Word(e.tag), Text: Rich(strings.ReplaceAll(e.text(), `\n`, "\n"))}
	kind, known := elementKinds[e.tag]
	if !known {
		w.Tag = "panel"
	}
	for _, event := range events {
		if e.all["on"+string(event)] != "" {
			w.Events = append(w.Events, event)
		}
	}
	if kind == "" && slices.Contains(w.Events, Click) {
		kind = ButtonControl
	}
	style, art := parseStyle(e.all, f.art)
	c := Control{Kind: kind}
	if kind != "" {
		c.Label = cmp.Or(Plain(w.Text), e.innerText(), Plain(style.Tooltip))
	}
	switch kind {
	case ToggleControl:
		c.Value = e.is("isOn", false)
	case InputControl:
		w.Value, c.Value, c.Label = e.text(), e.text(), cmp.Or(Plain(style.Placeholder), Plain(style.Tooltip))
	case SliderControl:
		style.Value = new(e.slide(e.number("value", 0)))
		c.Value = *style.Value
	case DropdownControl:
		w.Options, w.Value = e.choices()
		c.Value = w.Value
	}
	l := newLook(w, style)
	l.audience, l.art = parseTargets(e.all["visibility"]), art
	if kind != "" && e.is("interactable", true) && (kind != InputControl || !e.is("readOnly", false)) {
		l.control = c
	}
	return l
}

// innerText names a button by the Text inside it, unless that is for fewer players than the button is.
func (e *element) innerText() string {
	for _, child := range e.children {
		if !child.drawn() || child.all["visibility"] != "" {
			continue
		}
		if child.tag == "text" {
			return Plain(Rich(child.text()))
		}
		if text := child.innerText(); text != "" {
			return text
		}
	}
	return ""
}

// slide returns the nearest value that a slider can have.
func (e *element) slide(to float64) float64 {
	if e.is("wholeNumbers", false) {
		to = math.Round(to)
	}
	return max(min(to, e.number("maxvalue", 1)), e.number("minvalue", 0))
}

// choices returns a dropdown's options, and the chosen one.
func (e *element) choices() (options []string, chosen string) {
	at := 0
	for i, option := range e.options() {
		options = append(options, option.text())
		if option.is("selected", false) {
			at = i
		}
	}
	if at = int(e.number("value", float64(at))); at >= 0 && at < len(options) {
		chosen = options[at]
	}
	return options, chosen
}
