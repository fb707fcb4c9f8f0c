package controls

import (
	"fmt"
	"slices"

	"github.com/baize/baize/room/scene"
)

// MenuItem has the parameters of addContextMenuItem.
type MenuItem struct {
	Handler  any
	Label    string
	KeepOpen bool
}

// AddMenuItem adds an item to the menu of a piece, or of the bare table.
func (f *Surface) AddMenuItem(m MenuItem) error { return add(f, &f.menu, m) }

// ClearMenu removes the items that AddMenuItem added.
func (f *Surface) ClearMenu() { removeAll(f, &f.menu) }

func (m MenuItem) bytes() int { return weigh(m.Label) }

func (m MenuItem) look() *look {
	text := Rich(m.Label)
	return &look{widget: Widget{Type: MenuEntry, Text: text, KeepOpen: m.KeepOpen}, control: Control{Kind: MenuControl, Label: Plain(text)}}
}

// Hotkey has the parameters of addHotkey. Each player binds a key to its label.
type Hotkey struct {
	Handler any
	Label   string
	// OnKeyUp also calls the handler when the key is let go.
	OnKeyUp bool
	// usualKey is bound to it until a player chooses another.
	usualKey string
}

// AddHotkey adds a hotkey, or replaces the one that has its label.
func (s *Set) AddHotkey(h Hotkey) error {
	f := s.table()
	if at := slices.IndexFunc(f.hotkeys, func(other *item[Hotkey]) bool { return other.value.Label == h.Label }); at >= 0 {
		return edit(f, f.hotkeys, at, h)
	}
	return add(f, &f.hotkeys, h)
}

// ClearHotkeys removes every hotkey.
func (s *Set) ClearHotkeys() { removeAll(s.table(), &s.table().hotkeys) }

// SetScriptingKeys offers a hotkey on the number pad for each handler, from 1 on, in place of those that it has offered.
func (s *Set) SetScriptingKeys(handlers []any) error {
	f := s.table()
	if len(f.keys) == len(handlers) {
		return nil
	}
	removeAll(f, &f.keys)
	for i, handler := range handlers {
		key := Hotkey{Handler: handler, Label: fmt.Sprint("Scripting key ", i+1), OnKeyUp: true, usualKey: fmt.Sprint("Numpad ", (i+1)%10)}
		if err := add(f, &f.keys, key); err != nil {
			return err
		}
	}
	return nil
}

func (h Hotkey) bytes() int { return weigh(h.Label) }

func (h Hotkey) look() *look {
	l := &look{widget: Widget{Type: HotkeyEntry, Text: Rich(h.Label), Value: h.usualKey}}
	if h.OnKeyUp {
		l.widget.Events = []Event{MouseUp}
	}
	return l
}

// DialogKind says what a dialog asks for.
type DialogKind string

// The kinds of dialog, named as the manual's show…Dialog functions are.
const (
	InfoDialog    DialogKind = "info"
	ConfirmDialog DialogKind = "confirm"
	InputDialog   DialogKind = "input"
	MemoDialog    DialogKind = "memo"
	OptionsDialog DialogKind = "options"
	ColorDialog   DialogKind = "color"
	// HotkeysDialog is showHotkeyConfig.
	HotkeysDialog DialogKind = "hotkeys"
)

// Dialog is a question to whoever has a seat. It goes once it is answered or cancelled.
type Dialog struct {
	// Handler comes back in a Call if the player accepts. It may be nil.
	Handler any
	Kind    DialogKind
	// Seat is "" for those who have none.
	Seat scene.Seat
	Text string
	// Value is the text or the option that is offered at first, and Color the colour.
	Value   string
	Options []string
	Color   Color
}

// ShowDialog puts a dialog behind those that already wait for its seat.
func (s *Set) ShowDialog(d Dialog) error {
	f, waiting := s.table(), 0
	for _, other := range f.dialogs {
		if other.value.Seat == d.Seat {
			waiting++
		}
	}
	if waiting >= MaxDialogs {
		return fmt.Errorf("%d dialogs already wait for that player", MaxDialogs)
	}
	return add(f, &f.dialogs, d)
}

func (d Dialog) bytes() int {
	size := weigh(d.Text) + len(d.Value)
	for _, option := range d.Options {
		size += len(option) + entryBytes
	}
	return size
}

func (d Dialog) look() *look {
	w := Widget{Type: DialogBox, Dialog: d.Kind, Text: Rich(d.Text), Value: d.Value, Options: d.Options}
	if d.Kind == ColorDialog {
		w.Value = string(d.Color.hex())
	}
	return &look{widget: w, audience: seatTarget(d.Seat)}
}
