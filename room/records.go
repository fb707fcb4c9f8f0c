package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// storedEntity adds the motion that lets another host take up a room in mid-throw.
type storedEntity struct {
	State
	Asleep   bool       `json:"asleep,omitempty"`
	Velocity scene.Vec3 `json:"velocity,omitzero"`
	Spin     scene.Vec3 `json:"spin,omitzero"`
}

// Ref names the entity's record.
func (e *Entity) Ref() Ref { return Ref{kindEntity, e.key} }

// Encode returns a record as storage keeps it, or nil if it does not exist.
func (r *Room) Encode(ref Ref) ([]byte, error) {
	item := r.record(ref)
	if item == nil {
		return nil, nil
	}
	if e := r.entities[ref.Key]; ref.Kind == kindEntity && e.body != nil {
		stored := storedEntity{State: e.State, Asleep: e.body.Kind == rigid.Dynamic && !e.body.awake}
		if e.body.awake && r.physics != nil {
			stored.Velocity, stored.Spin = r.physics.Velocity(e.bodyID())
		}
		item = stored
	}
	return json.Marshal(item)
}

// Decode makes a room from the records that Encode gave. It has no physics until Attach.
func Decode(records map[Ref][]byte, random *rand.Rand) (*Room, error) {
	r := newRoom(random)
	for ref := range records {
		r.nextKey = max(r.nextKey, ref.Key+1)
	}
	// Each kind refers only to those before it.
	order := []string{kindSettings, kindSetup, kindPlayer, kindZone, KindShape, kindEntity, kindJoint, kindPrefab, kindLine}
	refs := slices.SortedFunc(maps.Keys(records), func(a, b Ref) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Kind), slices.Index(order, b.Kind)), cmp.Compare(a.Key, b.Key))
	})
	for _, ref := range refs {
		if err := r.decode(records, ref, 0); err != nil {
			return nil, fmt.Errorf("%s %d: %w", ref.Kind, ref.Key, err)
		}
	}
	r.Commit()
	r.Drain(func(*Changes) {})
	return r, nil
}

func (r *Room) decode(records map[Ref][]byte, ref Ref, descendants int) error {
	var item any
	switch ref.Kind {
	case kindEntity:
		return r.decodeEntity(records, ref, descendants)
	case kindSettings:
		item = new(Settings)
	case kindSetup:
		item = new(scene.Scene)
	case kindPlayer:
		item = new(Player)
	case kindZone:
		item = new(scene.Zone)
	case kindJoint:
		item = new(Joint)
	case kindPrefab:
		item = new(scene.Assembly)
	case KindShape:
		item = new(scene.Shape)
	case kindLine:
		item = new(Line)
	default:
		return fmt.Errorf("a newer Baize wrote this kind of record")
	}
	if err := json.Unmarshal(records[ref], item); err != nil {
		return err
	}
	if j, ok := item.(*Joint); ok && (r.entities[j.Ends[0]] == nil || r.entities[j.Ends[1]] == nil) {
		return fmt.Errorf("one of its ends, %v, is missing", j.Ends)
	}
	r.install(ref, item)
	return nil
}

func (r *Room) decodeEntity(records map[Ref][]byte, ref Ref, descendants int) error {
	if r.entities[ref.Key] != nil {
		return nil
	}
	var stored storedEntity
	if err := json.Unmarshal(records[ref], &stored); err != nil {
		return err
	}
	if _, ok := catalog.Lookup(stored.Prefab); !ok {
		return &UnknownPrefabError{stored.Prefab}
	}
	if stored.ParentKey != 0 {
		if descendants >= scene.MaxAncestors {
			return fmt.Errorf("it has more than %d ancestors", scene.MaxAncestors)
		}
		if err := r.decode(records, Ref{kindEntity, stored.ParentKey}, descendants+1); err != nil {
			return err
		}
	}
	r.install(ref, &stored.State)
	r.entities[ref.Key].body = &body{Body: rigid.Body{Velocity: stored.Velocity, Spin: stored.Spin}, awake: !stored.Asleep}
	return nil
}
