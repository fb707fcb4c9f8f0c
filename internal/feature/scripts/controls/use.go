package controls

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var (
	book       = words.NewBook("controls.")
	noControl  = words.Plain(book, "no-control", "That control is no longer there.")
	needsInput = words.Plain(book, "needs-input", "That control takes a value. Send it the intent input.")
	needsPress = words.Plain(book, "needs-press", "That control takes no value. Send it the intent press.")
	tooLong    = words.With1[int](book, "too-long", "The text is too long. It can have {most} characters at most.")
	badValue   = words.With2[string, words.Term](book, "bad-value", "{value:%.40q} is not {wanted}.")
	aColour    = words.NewTerm("a colour", "what a value is not")
	aNumber    = words.NewTerm("a number", "what a value is not")
	anOption   = words.NewTerm("one of the options", "what a value is not")
	noRoom     = words.With1[string](book, "no-room", "The value cannot be kept: {cause}.")
)

// Press has the fields of the intent press.
type Press struct {
	ID string `json:"id"`
	// Alt is a press with another button than the left. It cancels a dialog.
	Alt bool `json:"alt,omitzero"`
	// Event is one of the widget's events, in place of a whole press. A hotkey that is let go is "mouseup".
	Event Event `json:"event,omitzero"`
	// Position and Over are the point and the piece under the pointer, for a menu item or a hotkey.
	Position *scene.Vec3 `json:"position,omitzero"`
	Over     string      `json:"over,omitzero"`
}

// Entry has the fields of the intent input.
type Entry struct {
	ID string `json:"id"`
	// Value is text, a slider's number, or the text or else the index of an option.
	Value Entered `json:"value" ts:"type=string | number"`
	// Editing says that the player is still typing.
	Editing bool `json:"editing,omitzero"`
	// Submitted says that they ended with the Enter key.
	Submitted bool `json:"submitted,omitzero"`
}

// Entered is text, which JSON may also give as a number.
type Entered string

// UnmarshalJSON takes a string or a number.
func (e *Entered) UnmarshalJSON(data []byte) error {
	var number json.Number
	if data[0] == '"' {
		return json.Unmarshal(data, (*string)(e))
	} else if json.Unmarshal(data, &number) != nil {
		return errors.New("value must be text or a number")
	}
	*e = Entered(number)
	return nil
}

// Call is a handler for the runtime to run, with what the manual passes to it beside the player.
type Call struct {
	// Type says what was used, and Place what it is on.
	Type  WidgetType
	Place Place
	// Handler is the one that the control was given. An XML element has none: it names a Function, in the
	// script of a Target, which is "Global", a GUID, or "" for the script of the Place.
	Handler          any
	Target, Function string
	// ElementID is the element's id in the XML, or "".
	ElementID string
	// Value is an element's second argument, the text of an input, or the text or the option of a dialog.
	Value string
	// Alt is a button's, Editing an input's and Up a hotkey's.
	Alt, Editing, Up bool
	// Position, in our world space, and Over, which may be 0, are for a menu item or a hotkey.
	Position scene.Vec3
	Over     room.Key
	// Dialog says which of Value, Index and Color a dialog's handler takes. Index counts from 1.
	Dialog DialogKind
	Index  int
	Color  Color
}

// find returns what a player means by an id, if they can see it.
func (s *Set) find(player *room.Player, id string) (*written, *intents.Refusal) {
	s.Flush()
	if w := s.shown[id]; w != nil {
		if _, shown := w.showsTo(s.room.Viewer(player.ID)); shown {
			return w, nil
		}
	}
	return nil, intents.Refuse(intents.NotFound, noControl)
}

// Press carries out a player's press: it turns a toggle, or closes a dialog. It returns the handlers to
// run, in order, which may be none. Flush after them.
func (s *Set) Press(player *room.Player, p Press) ([]Call, *intents.Refusal) {
	w, no := s.find(player, p.ID)
	if no != nil {
		return nil, no
	}
	call := Call{Type: w.widget.Type, Place: w.surface.place, Alt: p.Alt, Up: p.Event == MouseUp}
	if p.Position != nil {
		call.Position = scene.Vec3{tame(p.Position[0]), tame(p.Position[1]), tame(p.Position[2])}
	}
	if over := s.room.Viewer(player.ID).Entity(p.Over); over != nil {
		call.Over = over.Key()
	}
	switch kind := w.control.Kind; {
	case p.Event != "" && (!slices.Contains(w.widget.Events, p.Event) || p.Event == Submit || p.Event == ValueChanged):
		return nil, intents.Refuse(intents.NotFound, noControl)
	case p.Event != "" && p.Event != Click:
	case call.Type == HotkeyEntry || call.Type == DialogBox || call.Type == HoverListener:
	case kind == "":
		return nil, intents.Refuse(intents.NotFound, noControl)
	case p.Event == "" && (kind == InputControl || kind == SliderControl || kind == DropdownControl):
		return nil, intents.Refuse(intents.Invalid, needsInput)
	}
	switch source := w.source.(type) {
	case *element:
		return w.surface.pressElement(source, p)
	case *item[Dialog]:
		if p.Alt {
			w.surface.close(source)
			return nil, nil
		}
		return w.surface.answer(source, w.widget.Value)
	case *item[Button]:
		call.Handler = source.value.Handler
	case *item[MenuItem]:
		call.Handler = source.value.Handler
	case *item[Hotkey]:
		call.Handler = source.value.Handler
	}
	return []Call{call}, nil
}

// Input carries out a player's input: it sets the control's value, or answers a dialog. It returns the
// handlers to run, in order, which may be none. Flush after them.
func (s *Set) Input(player *room.Player, in Entry) ([]Call, *intents.Refusal) {
	w, no := s.find(player, in.ID)
	if no != nil {
		return nil, no
	}
	f, value := w.surface, string(in.Value)
	if utf8.RuneCountInString(value) > MaxValue {
		return nil, intents.Refuse(intents.Limit, tooLong(MaxValue))
	}
	if dialog, ok := w.source.(*item[Dialog]); ok {
		return f.answer(dialog, value)
	}
	switch w.control.Kind {
	case "":
		return nil, intents.Refuse(intents.NotFound, noControl)
	case ButtonControl, ToggleControl, MenuControl:
		return nil, intents.Refuse(intents.Invalid, needsPress)
	}
	if e, ok := w.source.(*element); ok {
		return f.enter(e, in)
	}
	it := w.source.(*item[Input])
	next := it.value
	next.Value = validated(value, next.validation())
	call := Call{Type: PieceInput, Place: f.place, Handler: next.Handler, Value: next.Value, Editing: in.Editing}
	return kept([]Call{call}, f.EditInput(slices.Index(f.inputs, it), next))
}

func kept(calls []Call, err error) ([]Call, *intents.Refusal) {
	if err != nil {
		return nil, intents.Refuse(intents.Limit, noRoom(err.Error()))
	}
	return calls, nil
}

func (f *Surface) close(d *item[Dialog]) { remove(f, &f.dialogs, slices.Index(f.dialogs, d)) }

func (f *Surface) answer(it *item[Dialog], value string) ([]Call, *intents.Refusal) {
	d := it.value
	call := Call{Type: DialogBox, Handler: d.Handler, Dialog: d.Kind, Value: value}
	switch d.Kind {
	case OptionsDialog:
		at, no := choose(d.Options, value)
		if no != nil {
			return nil, no
		}
		call.Value, call.Index = d.Options[at], at+1
	case ColorDialog:
		var ok bool
		if call.Color, ok = parseColor(value); !ok {
			return nil, intents.Refuse(intents.Invalid, badValue(value, aColour))
		}
	}
	if f.close(it); d.Handler == nil {
		return nil, nil
	}
	return []Call{call}, nil
}

// choose returns the index of the option with a text, or else with that number.
func choose(options []string, value string) (int, *intents.Refusal) {
	if at := slices.Index(options, value); at >= 0 {
		return at, nil
	}
	if at, err := strconv.Atoi(value); err == nil && at >= 0 && at < len(options) {
		return at, nil
	}
	return 0, intents.Refuse(intents.Invalid, badValue(value, anOption))
}

// validated leaves out the characters that an input does not let a player type.
func validated(text string, validation Word) string {
	var result strings.Builder
	pointed := false
	for _, r := range text {
		digit := r >= '0' && r <= '9'
		number := digit || (r == '-' && result.Len() == 0)
		allowed := true
		switch validation {
		case "integer":
			allowed = number
		case "decimal":
			allowed, pointed = number || (r == '.' && !pointed), pointed || r == '.'
		case "alphanumeric", "username":
			allowed = digit || unicode.IsLetter(r)
		case "name":
			allowed = unicode.IsLetter(r) || strings.ContainsRune(" '-", r)
		}
		if allowed {
			result.WriteRune(r)
		}
	}
	return result.String()
}
