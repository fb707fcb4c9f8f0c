// Package controls is what scripts show to players: buttons and inputs on pieces, menu items, hotkeys,
// dialogs and XML UI. It knows no Lua.
//
// A runtime puts Kinds in its feature and keeps one Set for each room. It changes the Set as its scripts
// ask, and calls Flush at the end of each act in which they ran. Its intents embed Press and Entry, hand
// them to the Set, and run the Calls that come back. Positions, angles and sizes are kept as a script
// gives them, in Tabletop Simulator's units.
//
// The page's console shows owners the log lines whose keys begin with "scripts.". It links one to the
// editor if its values have a "line", with the "guid" of the script unless that is the table's, and the
// "language" "ui" if the line is the XML's. The editor's changes reach a runtime as room.ScriptsEdited.
package controls

import (
	"fmt"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// The limits. A change that would pass one returns an error and changes nothing.
const (
	// MaxItems is how many controls and XML elements a room may have.
	MaxItems = 30_000
	// MaxBytes is how much text they may have in all, with Defaults counted wherever they apply.
	MaxBytes = 16 << 20
	// MaxXML is the size of one document, and MaxDepth how far its elements may nest.
	MaxXML   = 4 << 20
	MaxDepth = 64
	// MaxValue is how many characters a player may enter.
	MaxValue = 10_000
	// MaxDialogs is how many dialogs may wait for one seat.
	MaxDialogs = 20
)

// Place is what controls are on: a piece, a zone or, if it is zero, the table and the screen.
type Place struct {
	Piece room.Key
	Zone  string
}

// Options are what a Set asks of the runtime. Either may be nil.
type Options struct {
	// Art returns the asset that was imported for an image's URL, or "". Nothing else resolves a URL.
	Art func(url string) string
	// Frame returns the transform that takes a point in an object's local space, as a script knows it but
	// with Z negated, to its entity's local space. For a zone it leads to the world. Its scale includes
	// the size of an inch.
	Frame func(Place) scene.Transform
}

// Set is all the controls of one room. Like a script's variables, it is not rolled back with the room.
type Set struct {
	room    *room.Room
	options Options
	// surfaces are in the order of their making, so that a seeded run repeats. The first is the table's.
	surfaces []*Surface
	byPlace  map[Place]*Surface
	// shown has what the room's records show, by id.
	shown map[string]*written
	load  load
}

// Surface is the controls of one Place.
type Surface struct {
	set   *Set
	place Place

	buttons []*item[Button]
	inputs  []*item[Input]
	menu    []*item[MenuItem]
	hotkeys []*item[Hotkey]
	dialogs []*item[Dialog]
	// keys are the scripting keys, which stay when the hotkeys are cleared.
	keys []*item[Hotkey]
	// Each of these has one item at most.
	highlight []*item[Highlight]
	hover     []*item[hoverListener]

	ui     document
	assets []Asset
	// urls has the assets by their names, in lower case.
	urls map[string]string

	load  load
	dirty bool
	sent
}

// New returns an empty Set for a room that has the Kinds. It writes nothing before the first Flush.
func New(r *room.Room, options Options) *Set {
	s := &Set{room: r, options: options, byPlace: map[Place]*Surface{}, shown: map[string]*written{}}
	s.On(Place{})
	return s
}

// On returns the controls of a place. Ask again for each call, and do not keep the answer: a Flush
// forgets a place that has left the table.
func (s *Set) On(place Place) *Surface {
	if s.byPlace[place] == nil {
		s.byPlace[place] = &Surface{set: s, place: place}
		s.surfaces = append(s.surfaces, s.byPlace[place])
	}
	return s.byPlace[place]
}

func (s *Set) table() *Surface { return s.surfaces[0] }

// Clear removes every control in the room, as before the scripts are loaded again.
func (s *Set) Clear() {
	for _, f := range s.surfaces {
		f.Clear()
	}
}

// Clear removes the place's controls, its XML and its custom assets.
func (f *Surface) Clear() {
	f.release(f.load)
	*f = Surface{set: f.set, place: f.place, sent: f.sent, dirty: true}
}

// load is an amount of what the limits count.
type load struct{ items, bytes int }

func (l load) plus(other load) load { return load{l.items + other.items, l.bytes + other.bytes} }

func (l load) minus(other load) load { return load{l.items - other.items, l.bytes - other.bytes} }

func (l load) check() error {
	switch {
	case l.items > MaxItems:
		return fmt.Errorf("a room can have %d buttons, inputs, menu items and XML elements at most", MaxItems)
	case l.bytes > MaxBytes:
		return fmt.Errorf("a room's controls can have %d MiB of text at most", MaxBytes>>20)
	}
	return nil
}

// charge counts a change, unless it would pass a limit.
func (f *Surface) charge(more load) error {
	if err := f.set.load.plus(more).check(); err != nil {
		return err
	}
	f.release(load{}.minus(more))
	return nil
}

func (f *Surface) release(less load) {
	f.load, f.set.load, f.dirty = f.load.minus(less), f.set.load.minus(less), true
}

// listed is a control that is not part of XML.
type listed interface {
	bytes() int
	look() *look
}

// item is a listed control with its id. Its look is nil until it is wanted, and after each edit.
type item[T listed] struct {
	id    string
	value T
	look  *look
}

func add[T listed](f *Surface, list *[]*item[T], value T) error {
	err := f.charge(load{1, value.bytes()})
	if err == nil {
		*list = append(*list, &item[T]{id: f.set.room.NewID(), value: value})
	}
	return err
}

func edit[T listed](f *Surface, list []*item[T], index int, value T) error {
	if index < 0 || index >= len(list) {
		return fmt.Errorf("there is no index %d: the object has %d, counted from 0", index, len(list))
	}
	err := f.charge(load{0, value.bytes() - list[index].value.bytes()})
	if err == nil {
		list[index].value, list[index].look = value, nil
	}
	return err
}

func remove[T listed](f *Surface, list *[]*item[T], index int) bool {
	if index < 0 || index >= len(*list) {
		return false
	}
	f.release(load{1, (*list)[index].value.bytes()})
	*list = slices.Delete(*list, index, index+1)
	return true
}

func removeAll[T listed](f *Surface, list *[]*item[T]) {
	for len(*list) > 0 {
		remove(f, list, len(*list)-1)
	}
}

func values[T listed](list []*item[T]) []T {
	all := make([]T, len(list))
	for i, it := range list {
		all[i] = it.value
	}
	return all
}

func valueAt[T listed](list []*item[T], index int) (value T, found bool) {
	if index < 0 || index >= len(list) {
		return value, false
	}
	return list[index].value, true
}
