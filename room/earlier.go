package room

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Earlier is a room as it was, made by applying history's changes in order. It has no physics and follows
// no rule, so it holds just what the journal said. The changes may come from a replay file, and so from anyone.
type Earlier struct {
	room *Room
	// forLooking gives cards other ids, and leaves out the records that no projection reads.
	forLooking bool
	// states are the pieces as history has them, under their own ids.
	states map[Key]*State
	parse  parser
}

// NewEarlier returns an empty room, of which a rewind or a save can be made.
func NewEarlier(kinds ...AnyKind) *Earlier {
	return &Earlier{room: newRoom(nil, kinds), states: map[Key]*State{}, parse: json.Unmarshal}
}

// NewEarlierView returns an empty room that is only for projecting. Its changes must be those of a stored history.
func NewEarlierView(cells CellNames, kinds ...AnyKind) *Earlier {
	p := NewEarlier(kinds...)
	p.room.Cells, p.forLooking, p.parse = cells, true, fastjson.Unmarshal
	p.room.nextKey = 1 << 62 // for the maps' tiles, which history does not keep
	return p
}

// Room returns the room, to be read through a Viewer.
func (p *Earlier) Room() *Room { return p.room }

// Apply makes one change, unless it would leave a record without what it refers to.
func (p *Earlier) Apply(c *Change) error {
	if p.forLooking && slices.Contains([]string{kindText, kindSetup, kindShape, kindSheet}, c.Kind) {
		return nil
	}
	r, s := p.room, p.room.shelves[c.Kind]
	if s == nil || !s.facts().inHistory() {
		return fmt.Errorf("it has a record of the kind %.40q, which this Baize does not know", c.Kind)
	}
	before := record(p.states[c.Key])
	if c.Kind != kindEntity {
		before = s.get(r, c.Key)
	}
	if e := r.entities[c.Key]; e != nil && c.Gone && c.Kind == kindEntity {
		r.dropTiles(e)
	}
	after, err := p.changed(s, before, c)
	if err == nil {
		err = p.checkLinks(s, c.Ref, after)
	}
	if err != nil {
		return fmt.Errorf("%s %d: %w", c.Kind, c.Key, err)
	}
	if before == nil && after == nil {
		return nil
	}
	after = p.asInstalled(c.Ref, after)
	r.install(c.Ref, after)
	r.open.writes = append(r.open.writes, Write{Ref: c.Ref, After: after, shelf: s})
	if e := r.entities[c.Key]; e != nil {
		e.journaled = e.Local
	}
	return nil
}

func (p *Earlier) changed(s shelf, before any, c *Change) (any, error) {
	switch {
	case c.Gone:
		return nil, nil
	case c.Made != nil:
		return s.decode(c.Made, p.parse)
	case before == nil:
		return nil, errors.New("it is changed before it is made")
	}
	next := reflect.New(reflect.TypeOf(before).Elem())
	next.Elem().Set(reflect.ValueOf(before).Elem())
	fields := fieldsOf(next.Elem().Type())
	for name, value := range c.Fields {
		if index, known := fields[name]; known {
			field := next.Elem().FieldByIndex(index)
			field.SetZero()
			if err := p.parse(value, field.Addr().Interface()); err != nil {
				return nil, err
			}
		}
	}
	if state, isPiece := next.Interface().(*State); isPiece && c.Items != nil {
		at, out := c.Items.At, c.Items.Out
		if at < 0 || out < 0 || at > len(state.Items) || out > len(state.Items)-at {
			return nil, errors.New("it loses items that it does not have")
		}
		state.Items = slices.Concat(state.Items[:at], c.Items.In, state.Items[at+out:])
	}
	return next.Interface(), nil
}

func (p *Earlier) checkLinks(s shelf, ref Ref, after any) error {
	r, e := p.room, p.room.entities[ref.Key]
	if slices.ContainsFunc(s.pieces(after), func(key *Key) bool { return r.entities[*key] == nil }) {
		return errors.New("a piece that it hangs on is missing")
	}
	if ref.Kind != kindEntity {
		return nil
	}
	state, stays := after.(*State)
	if !stays {
		if e != nil && len(e.children)+len(e.hanging) > 0 {
			return errors.New("it is deleted from under others")
		}
		return nil
	}
	if _, known := catalog.Lookup(state.Prefab); !known {
		return &UnknownPrefabError{state.Prefab}
	}
	parent := r.entities[state.ParentKey]
	if ref.Key == 0 || (state.ParentKey != 0 && (parent == nil || parent.Within(e) || parent.Depth() >= 2*scene.MaxAncestors)) {
		return errors.New("its parent is missing, too deep or beneath it")
	}
	return nil
}

// asInstalled leaves out what the journal does not follow, and a checkpoint would catch by chance.
func (p *Earlier) asInstalled(ref Ref, record any) any {
	switch record := record.(type) {
	case *Player:
		record.Connected, record.AwaySince, record.Device = false, 0, ""
	case *State:
		record.Animation, p.states[ref.Key] = nil, record
		if prefab, _ := catalog.Lookup(record.Prefab); p.forLooking && twoSided(prefab, &record.Traits) {
			shown := *record
			shown.ID, shown.Cover = p.room.Cells.pastID(record.ID), p.room.Cells.pastID(record.Cover)
			return &shown
		}
	case nil:
		if ref.Kind == kindEntity {
			delete(p.states, ref.Key)
		}
	}
	return record
}

// Art returns the assets that a record names.
func (p *Earlier) Art(ref Ref) []string { return p.room.shelves[ref.Kind].assets(p.room.record(ref)) }

// Drain hands read what has changed since it was last called.
func (p *Earlier) Drain(read func(*Changes)) {
	p.followFog()
	p.room.publish()
	p.room.Drain(read)
}

// followFog works out what a live room does as it commits: whom the fog hides from, and the maps' tiles.
func (p *Earlier) followFog() {
	p.room.reviewFog()
	if p.forLooking && p.room.fogIsDue() {
		p.room.retile()
	}
}

// Eyes say whose view of the past is wanted.
type Eyes struct {
	// Reader names a player as Player.Reader does. They have the seat that they had then, or none.
	Reader string
	// Unveiled adds all hands and hidden pieces to what they saw.
	Unveiled bool
	// Borrowed puts Seat in the place of their own, but for a time when they wore a blindfold.
	Borrowed bool
	Seat     scene.Seat
}

// Viewer returns a projection, which holds until the next change or the next call.
func (p *Earlier) Viewer(eyes Eyes) Viewer {
	r := p.room
	if r.unveiled != eyes.Unveiled {
		r.unveiled = eyes.Unveiled
		r.indexZones()
		r.deriveAll()
	}
	p.followFog()
	own := r.Viewer("")
	for member := range r.Players() {
		if member.Reader() == eyes.Reader {
			own = r.Viewer(member.ID)
		}
	}
	if !eyes.Borrowed || own.blind {
		return own
	}
	if eyes.Seat == scene.Black || slices.ContainsFunc(r.fog.zones, func(f fogZone) bool { return f.admits.Has(eyes.Seat) }) {
		eyes.Seat = "" // an opened history does not lift the fog, under which the game may go on
	}
	return Viewer{room: r, seat: eyes.Seat, borrowed: true}
}

// TableFields returns the fields of an update that hold the table's records, and not its people's.
func (r *Room) TableFields() (fields []string) {
	for _, s := range r.shelfOrder {
		if facts := s.facts(); facts.field != "" && !facts.ofPeople {
			fields = append(fields, facts.field)
		}
	}
	return fields
}

// Finish ends the changes. It gives the records their texts, takes the avatars off as rule H5 would, and
// checks the structure.
func (p *Earlier) Finish() error {
	r := p.room
	if r.record(setupRef) == nil || r.record(settingsRef) == nil {
		return errors.New("it has no table")
	}
	p.followFog()
	for ref := range r.refs() {
		abridged := r.record(ref)
		whole, err := r.unabridged(abridged)
		if err != nil {
			return fmt.Errorf("%s %d: %w", ref.Kind, ref.Key, err)
		}
		if whole != abridged {
			r.install(ref, whole)
		}
		r.nextKey = max(r.nextKey, ref.Key+1)
	}
	for e := range r.Entities() {
		if e.Kind() == catalog.Avatar {
			r.takeOff(e)
		} else if e.HidesFace() && e.Hand == "" && !e.Exposed && e.FacesUp() { // it was being turned, and had shown nothing
			r.Edit(e, func(s *State) { s.Local.Rotation = s.Local.Rotation.Mul(turnedOver) })
		}
	}
	return r.Validate()
}

var turnedOver = scene.Quat{0, 0, 1, 0}
