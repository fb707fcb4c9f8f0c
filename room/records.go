package room

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// counter is a key that is higher than any in use, now or in the journal. It is raised in strides,
// so that few commits have to store it.
type counter struct {
	Next Key `json:"next"`
}

const keyStride = 1024

func (r *Room) reserveKeys() {
	if c := recordsOf[counter](r, kindCounter)[counterRef.Key]; c == nil || c.Next < r.nextKey {
		r.install(counterRef, &counter{r.nextKey + keyStride})
		r.changes.Unstored = append(r.changes.Unstored, counterRef)
	}
}

// storedEntity adds the motion that lets another host take up a room in mid-throw.
type storedEntity struct {
	State
	Asleep   bool       `json:"asleep,omitempty"`
	Velocity scene.Vec3 `json:"velocity,omitzero"`
	Spin     scene.Vec3 `json:"spin,omitzero"`
	// Journaled is the last transform that the journal has, if that is another.
	Journaled *scene.Transform `json:"journaled,omitempty"`
	// Contents are how database 1 keeps a container's items.
	Contents []scene.Entity `json:"contents,omitempty"`
}

// Ref names the entity's record.
func (e *Entity) Ref() Ref { return Ref{kindEntity, e.key} }

// Encode returns a record as storage keeps it, or nil if it does not exist.
func (r *Room) Encode(ref Ref) ([]byte, error) {
	item := r.abridged(r.record(ref))
	if item == nil {
		return nil, nil
	}
	if e := r.entities[ref.Key]; ref.Kind == kindEntity {
		stored := storedEntity{State: *item.(*State), Asleep: e.body != nil && e.body.Kind == rigid.Dynamic && !e.body.awake}
		if e.body != nil && e.body.awake && r.physics != nil {
			stored.Velocity, stored.Spin = r.physics.Velocity(e.bodyID())
		}
		if e.journaled != e.Local {
			stored.Journaled = &e.journaled
		}
		item = stored
	}
	return fastjson.Marshal(item)
}

// refs yields the name of every record but the log's lines, which name no art and no text.
func (r *Room) refs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for _, s := range r.shelfOrder {
			if s.facts().name == kindLine {
				continue
			}
			for _, key := range s.keys(r) {
				if !yield(Ref{s.facts().name, key}) {
					return
				}
			}
		}
	}
}

// Assets yields the art that the records name, some of it more than once.
func (r *Room) Assets() iter.Seq[string] {
	return func(yield func(string) bool) {
		for ref := range r.refs() {
			for _, asset := range r.shelves[ref.Kind].assets(r.record(ref)) {
				if !yield(asset) {
					return
				}
			}
		}
	}
}

// Decode makes a room from the records that Encode gave. Kinds are those of the features. The room has
// no physics until Attach, and its first changes list what an earlier release stored in another form.
func Decode(records map[Ref][]byte, random *rand.Rand, kinds ...AnyKind) (*Room, error) {
	d := decoder{newRoom(random, kinds), records, nil, map[Key]scene.Transform{}}
	byKind := map[string][]Key{}
	for ref := range records {
		d.nextKey, byKind[ref.Kind] = max(d.nextKey, ref.Key+1), append(byKind[ref.Kind], ref.Key)
	}
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		if d.shelves[kind] == nil {
			return nil, fmt.Errorf("a newer Baize wrote its records of the kind %q", kind)
		}
	}
	for _, s := range d.shelfOrder {
		kind := s.facts().name
		slices.Sort(byKind[kind])
		for _, key := range byKind[kind] {
			if err := d.decode(Ref{kind, key}); err != nil {
				return nil, fmt.Errorf("%s %d: %w", kind, key, err)
			}
		}
	}
	if err := d.validateItems(); err != nil {
		return nil, err
	}
	d.commitUnjournaled()
	d.Drain(func(c *Changes) {
		for _, w := range c.Writes {
			if !w.Fleeting() {
				d.upgraded = append(d.upgraded, w.Ref)
			}
		}
		d.upgraded, d.mended = append(d.upgraded, c.Unstored...), len(c.Writes) > 0
	})
	if !d.mended {
		for key, journaled := range d.journaled {
			d.entities[key].journaled = journaled
		}
	}
	d.changes.Unstored = d.upgraded
	return d.Room, nil
}

// Mended reports whether Decode changed the room, so that its journal no longer leads to it.
func (r *Room) Mended() bool { return r.mended }

type decoder struct {
	*Room
	stored    map[Ref][]byte
	upgraded  []Ref
	journaled map[Key]scene.Transform
}

func (d *decoder) decode(ref Ref) error {
	if ref.Kind == kindEntity {
		return d.decodeEntity(ref, 0)
	}
	s := d.shelves[ref.Kind]
	item, err := s.decode(d.stored[ref], fastjson.Unmarshal)
	if err == nil {
		item, err = d.unabridged(item)
	}
	if err != nil {
		return err
	}
	if slices.ContainsFunc(s.pieces(item), func(key *Key) bool { return d.entities[*key] == nil }) {
		return errors.New("a piece that it hangs on is missing")
	}
	switch item := item.(type) {
	case *counter:
		d.nextKey = max(d.nextKey, item.Next)
	case *scene.Scene:
		d.upgradeSetup(ref, item)
	case *Line:
		err = d.upgradeLine(ref, item)
	}
	d.install(ref, item)
	return err
}

// upgradeLine reads the mask of seats that database 1 keeps. Those who sit there now become the readers.
func (d *decoder) upgradeLine(ref Ref, line *Line) error {
	const everyone = 1<<11 - 1
	stored := struct{ Audience Audience }{everyone}
	err := fastjson.Unmarshal(d.stored[ref], &stored)
	if stored.Audience != everyone {
		line.Readers, d.upgraded = d.ReadersOf(stored.Audience), append(d.upgraded, ref)
	}
	return err
}

func (d *decoder) decodeEntity(ref Ref, descendants int) error {
	if d.entities[ref.Key] != nil {
		return nil
	}
	var stored storedEntity
	if err := fastjson.Unmarshal(d.stored[ref], &stored); err != nil {
		return err
	}
	if _, ok := catalog.Lookup(stored.Prefab); !ok {
		return &UnknownPrefabError{stored.Prefab}
	}
	if stored.ParentKey != 0 {
		if descendants >= scene.MaxAncestors {
			return fmt.Errorf("it has more than %d ancestors", scene.MaxAncestors)
		}
		if err := d.decodeEntity(Ref{kindEntity, stored.ParentKey}, descendants+1); err != nil {
			return err
		}
	}
	if len(stored.Contents) > 0 {
		stored.Items, d.upgraded = d.Pack(stored.Contents), append(d.upgraded, ref)
	}
	state, err := d.unabridged(&stored.State)
	if err != nil {
		return err
	}
	d.install(ref, state)
	if stored.Journaled != nil {
		d.journaled[ref.Key] = *stored.Journaled
	}
	d.entities[ref.Key].body = &body{Body: rigid.Body{Velocity: stored.Velocity, Spin: stored.Spin}, awake: !stored.Asleep}
	return nil
}
