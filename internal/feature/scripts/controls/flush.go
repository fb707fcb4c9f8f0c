package controls

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// sent is what the room has of a surface.
type sent struct {
	written map[string]*written
	// root is the frame's record, or for the table one that nobody sees. It is written anew with each
	// change, so a room that has another has been rolled back or reset, or has lost the piece meanwhile.
	root      *record
	rootKey   room.Key
	zoneFrame scene.Transform
	// pass counts the times that the surface has been written.
	pass int
}

// written is a record in the room, and the control or the element that it shows.
type written struct {
	*record
	source                any
	widgetKey, controlKey room.Key
	pass                  int
}

// Flush brings the room's records up to date with the Set, inside an act. It writes only what differs, so
// a script may set the same attribute, or the same XML, as often as it likes. If the act is rolled back,
// the next Flush writes it all again. It forgets the pieces and zones that have left the table.
func (s *Set) Flush() {
	table := s.table()
	if widgetKind.Get(s.room, table.rootKey) != table.root {
		s.startOver()
	}
	changed := false
	s.surfaces = slices.DeleteFunc(s.surfaces, func(f *Surface) bool {
		gone := f.gone()
		if gone {
			f.Clear()
			delete(s.byPlace, f.place)
		}
		if f.stale() {
			changed = f.write() || changed
		}
		return gone
	})
	if changed {
		table.writeRoot(&record{look: &look{}, surface: table, audiences: []targets{nobody}})
	}
}

func (s *Set) startOver() {
	for _, kind := range [...]*room.Kind[record]{widgetKind, controlKind} {
		for key := range kind.All(s.room) {
			kind.Delete(s.room, key)
		}
	}
	clear(s.shown)
	for _, f := range s.surfaces {
		f.sent, f.dirty = sent{}, true
	}
}

func (f *Surface) gone() bool {
	r := f.set.room
	return (f.place.Piece != 0 && r.At(f.place.Piece) == nil) || (f.place.Zone != "" && r.Zone(f.place.Zone) == nil)
}

func (f *Surface) stale() bool {
	return f.dirty || widgetKind.Get(f.set.room, f.rootKey) != f.root || (f.place.Zone != "" && f.root != nil && f.frame() != f.zoneFrame)
}

// write reports whether the surface has or had any record.
func (f *Surface) write() bool {
	had := len(f.written) > 0
	if f.written == nil {
		f.written = map[string]*written{}
	}
	f.dirty = false
	f.pass++
	frame := ""
	if f.place != (Place{}) && f.root != nil {
		frame = f.root.id
	} else if f.place != (Place{}) && f.load.items > 0 {
		frame = f.set.room.NewID()
	}
	writeList(f, frame, f.buttons)
	writeList(f, frame, f.inputs)
	writeList(f, frame, f.menu)
	writeList(f, frame, f.hotkeys)
	writeList(f, frame, f.keys)
	writeList(f, frame, f.dialogs)
	writeList(f, frame, f.hover)
	writeList(f, "", f.highlight) // it is also for those who do not get the frame of a card that lies face down
	f.writeElements(frame, nil, f.ui.roots)
	f.sweep()
	if f.place != (Place{}) {
		f.writeFrame(frame)
	}
	return had || len(f.written) > 0
}

func (f *Surface) writeFrame(id string) {
	if len(f.written) == 0 {
		erase(f.set.room, widgetKind, &f.rootKey)
		f.root = nil
		return
	}
	if f.place.Zone != "" {
		f.zoneFrame = f.frame()
	}
	f.writeRoot(&record{look: &look{widget: Widget{Type: FrameRoot}}, surface: f, piece: f.place.Piece, id: id})
}

func (f *Surface) writeRoot(root *record) {
	f.root, f.rootKey = root, widgetKind.Put(f.set.room, f.rootKey, root)
}

func writeList[T listed](f *Surface, parent string, list []*item[T]) {
	var before earlier
	for _, it := range list {
		if it.look == nil {
			it.look = it.value.look()
		}
		f.put(record{look: it.look, id: it.id, parent: parent, earlier: before, audiences: within(nil, it.look.audience)}, it)
		before = before.then(sibling{it.id, it.look.audience})
	}
}

func (f *Surface) writeElements(parent string, audiences []targets, list []*element) {
	var before earlier
	for _, e := range list {
		if !e.drawn() {
			continue
		}
		if e.look == nil {
			e.look = f.lookOf(e)
		}
		inner := within(audiences, e.look.audience)
		f.put(record{look: e.look, id: e.id, parent: parent, earlier: before, audiences: inner}, e)
		before = before.then(sibling{e.id, e.look.audience})
		f.writeElements(e.id, inner, e.children)
	}
}

func within(audiences []targets, own targets) []targets {
	if own == 0 {
		return audiences
	}
	return append(slices.Clip(audiences), own)
}

func (f *Surface) put(next record, source any) {
	r, w := f.set.room, f.written[next.id]
	if w == nil {
		w = &written{}
		f.written[next.id], f.set.shown[next.id] = w, w
	}
	w.source, w.pass = source, f.pass
	if w.record != nil && widgetKind.Get(r, w.widgetKey) == w.record && w.same(&next) {
		return
	}
	next.surface, next.piece = f, f.place.Piece
	w.record = new(next)
	w.widgetKey = widgetKind.Put(r, w.widgetKey, w.record)
	if next.control.Kind == "" {
		erase(r, controlKind, &w.controlKey)
	} else {
		w.controlKey = controlKind.Put(r, w.controlKey, w.record)
	}
}

func (r *record) same(other *record) bool {
	return r.parent == other.parent && slices.Equal(r.earlier, other.earlier) && slices.Equal(r.audiences, other.audiences) &&
		(r.look == other.look || reflect.DeepEqual(r.look, other.look))
}

// sweep deletes the records that the last pass did not come to.
func (f *Surface) sweep() {
	var left []*written
	for w := range maps.Values(f.written) {
		if w.pass != f.pass {
			left = append(left, w)
		}
	}
	slices.SortFunc(left, func(a, b *written) int { return cmp.Compare(a.widgetKey, b.widgetKey) })
	for _, w := range left {
		erase(f.set.room, widgetKind, &w.widgetKey)
		erase(f.set.room, controlKind, &w.controlKey)
		delete(f.written, w.id)
		delete(f.set.shown, w.id)
	}
}

// erase deletes a record, unless it has gone with its piece.
func erase(r *room.Room, kind *room.Kind[record], key *room.Key) {
	if kind.Get(r, *key) != nil {
		kind.Delete(r, *key)
	}
	*key = 0
}
