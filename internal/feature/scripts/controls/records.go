package controls

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Control is something that a peer can use, with the intent press or input.
type Control struct {
	ID    string      `json:"id"`
	Kind  ControlKind `json:"kind"`
	Label string      `json:"label"`
	// Value is a toggle's state, a slider's number, or the text of an input or of a dropdown's choice.
	Value  any    `json:"value,omitempty" ts:"type=string | number | boolean"`
	Entity string `json:"entity,omitempty"`
}

// ControlKind says how a control is used.
type ControlKind string

// The first three kinds take the intent press, and the others input.
const (
	ButtonControl   ControlKind = "button"
	ToggleControl   ControlKind = "toggle"
	MenuControl     ControlKind = "menu"
	InputControl    ControlKind = "input"
	SliderControl   ControlKind = "slider"
	DropdownControl ControlKind = "dropdown"
)

// Widget is something that a script shows, as a page draws it. One that can be used has a Control with
// the same id, unless it is a hotkey or a dialog.
type Widget struct {
	ID   string     `json:"id"`
	Type WidgetType `json:"type"`
	// Parent is the frame or the element that it is in. What is on the screen or the table has none.
	Parent string `json:"parent,omitempty"`
	// After is the widget of the same type and parent that comes before it.
	After string `json:"after,omitempty"`
	// Entity is the piece that a frame is on, and Frame leads from a script's local space, with Z negated,
	// to that piece's. With no piece it leads to the world.
	Entity string           `json:"entity,omitempty"`
	Frame  *scene.Transform `json:"frame,omitempty"`
	// Tag is an element's, in lower case.
	Tag   Word            `json:"tag,omitempty"`
	Text  []Span          `json:"text,omitempty"`
	Style json.RawMessage `json:"style,omitempty" ts:"type=Style"`
	// Value is the text of an input, a hotkey's usual key, or what a dropdown or a dialog has chosen among its Options.
	Value   string   `json:"value,omitempty"`
	Options []string `json:"options,omitempty"`
	// Events are what the script wants to hear of, beside a plain press or input.
	Events   []Event    `json:"events,omitempty"`
	Dialog   DialogKind `json:"dialog,omitempty"`
	KeepOpen bool       `json:"keepOpen,omitempty"`
}

// WidgetType says what made a widget.
type WidgetType string

// The types of widget. A frame holds all that is on one piece or zone.
const (
	FrameRoot   WidgetType = "frame"
	PieceButton WidgetType = "button"
	PieceInput  WidgetType = "input"
	MenuEntry   WidgetType = "menu"
	HotkeyEntry WidgetType = "hotkey"
	DialogBox   WidgetType = "dialog"
	XMLElement  WidgetType = "element"
	// A PieceHighlight has an Entity, and a colour as its Value.
	PieceHighlight WidgetType = "highlight"
	HoverListener  WidgetType = "hover"
)

// look is all that peers may be told of one control or element, wherever it is. It never changes.
type look struct {
	widget Widget
	// control has no kind if the thing cannot be used.
	control  Control
	audience targets
	art      []string
}

func newLook(w Widget, style Style) *look {
	if data, _ := json.Marshal(style); len(data) > len("{}") { // its numbers are all finite
		w.Style = data
	}
	return &look{widget: w}
}

// record is a look in its place. Both kinds have the same records.
type record struct {
	*look
	surface    *Surface
	piece      room.Key
	id, parent string
	earlier    earlier
	// audiences are those of the record and its ancestors. A viewer must be in each.
	audiences []targets
}

var (
	widgetKind = &room.Kind[record]{
		Name: "widget", Field: "widgets", Fleeting: true, Pieces: (*record).pieces, Project: projectWidget,
		Assets: func(r *record) []string { return slices.Clone(r.art) },
	}
	controlKind = &room.Kind[record]{Name: "control", Field: "controls", Fleeting: true, Pieces: (*record).pieces, Project: projectControl}
)

// Kinds returns the kinds of record that a room needs for a Set.
func Kinds() []room.AnyKind { return []room.AnyKind{widgetKind, controlKind} }

func (r *record) pieces() []*room.Key {
	if r.piece == 0 {
		return nil
	}
	return []*room.Key{&r.piece}
}

// showsTo is rule L2: a control is no more visible than its piece, and on a card or a tile with a secret
// side no more than that side. A highlight is around both sides, except in a hand, where it could give a
// card away. It returns the names that apply to the viewer.
func (r *record) showsTo(v room.Viewer) (targets, bool) {
	s := r.surface.set
	player := v.Member()
	if player == nil {
		return 0, false
	}
	if r.piece != 0 {
		e := s.room.At(r.piece)
		if e == nil || !v.Sees(e) {
			return 0, false
		}
		if onFace := r.widget.Type != PieceHighlight || e.Hand != ""; onFace && e.TwoSided() && !e.ShowsFace(v.Seat()) {
			return 0, false
		}
	}
	mine := targetsOf(player)
	return mine, !slices.ContainsFunc(r.audiences, func(t targets) bool { return !t.admits(mine) })
}

func projectWidget(v room.Viewer, r *record) (string, any) {
	mine, shown := r.showsTo(v)
	if !shown {
		return "", nil
	}
	w := r.widget
	w.ID, w.Parent, w.After = r.id, r.parent, r.earlier.seenBy(mine)
	if w.Type == FrameRoot {
		w.Frame = new(r.surface.frame())
	}
	if r.piece != 0 && w.Parent == "" {
		w.Entity = v.PieceID(r.piece)
	}
	return r.id, w
}

func projectControl(v room.Viewer, r *record) (string, any) {
	if _, shown := r.showsTo(v); !shown || v.Member().Role == scene.RoleSpectator {
		return "", nil
	}
	c := r.control
	c.ID = r.id
	if r.piece != 0 {
		c.Entity = v.PieceID(r.piece)
	}
	return r.id, c
}

func (f *Surface) frame() scene.Transform {
	if f.set.options.Frame == nil {
		return scene.Identity()
	}
	return f.set.options.Frame(f.place)
}
