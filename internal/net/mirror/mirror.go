// Package mirror is a peer's copy of a room, made from the host's updates and snapshots.
// It does no I/O, and is not safe for use by several goroutines.
package mirror

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Entity is a View whose transform is in Local; its own Placement is empty. An update replaces the
// Entity, and a snapshot writes Local in place.
type Entity struct {
	scene.View
	Local scene.Transform

	handle uint32
}

type marker struct {
	scene.Marker
	handle uint32
}

// Replica is what one peer sees of a room.
type Replica struct {
	// Watcher, if set, is told what each update did, once all of it is applied.
	Watcher func(*Changes)

	settings scene.Settings
	entities map[string]*Entity
	children map[string]int // by parent, for those that have any
	markers  map[string]*marker
	players  map[string]scene.Player
	// records has every kind that has no pose, by field and id. A kind's only record has the id "".
	records map[string]map[string]json.RawMessage
	log     []scene.LogLine

	poses poses
}

// New returns an empty replica, ready for a connection.
func New() *Replica {
	r := &Replica{
		entities: map[string]*Entity{},
		children: map[string]int{},
		markers:  map[string]*marker{},
		players:  map[string]scene.Player{},
		records:  map[string]map[string]json.RawMessage{},
	}
	r.Restart()
	return r
}

// Restart readies the replica for another connection. Its state stays until that one's reset.
func (r *Replica) Restart() {
	r.poses = poses{slots: map[uint32]slot{}, early: map[uint32]earlyPose{}}
}

// Settings returns the facts about the room as a whole.
func (r *Replica) Settings() scene.Settings { return r.settings }

// Entities yields every entity, in no order.
func (r *Replica) Entities() iter.Seq[*Entity] { return maps.Values(r.entities) }

// Entity returns an entity, or nil.
func (r *Replica) Entity(id string) *Entity { return r.entities[id] }

// World returns an entity's world transform, or the identity for an id that names none.
func (r *Replica) World(id string) scene.Transform { return r.world(id, scene.MaxAncestors) }

func (r *Replica) world(id string, ancestors int) scene.Transform {
	e := r.entities[id]
	switch {
	case e == nil:
		return scene.Identity()
	case e.Parent == "" || ancestors == 0:
		return e.Local
	}
	return r.world(e.Parent, ancestors-1).Compose(e.Local)
}

// Players yields every player, in no order.
func (r *Replica) Players() iter.Seq[scene.Player] { return maps.Values(r.players) }

// Player returns a player, or the zero value.
func (r *Replica) Player(id string) scene.Player { return r.players[id] }

// Records returns the records under a field of the updates, in order of id. It leaves out any that does
// not have the form which the caller names.
func Records[T any](r *Replica, field string) []T {
	list := []T{}
	for _, id := range slices.Sorted(maps.Keys(r.records[field])) {
		var record T
		if fastjson.Unmarshal(r.records[field][id], &record) == nil {
			list = append(list, record)
		}
	}
	return list
}

// Markers yields every pointer and hand, in no order.
func (r *Replica) Markers() iter.Seq[scene.Marker] {
	return func(yield func(scene.Marker) bool) {
		for _, m := range r.markers {
			if !yield(m.Marker) {
				return
			}
		}
	}
}

// Log returns the newest lines, oldest first. They are valid until the next update.
func (r *Replica) Log() []scene.LogLine { return r.log }

// Ack returns what to acknowledge to the host.
func (r *Replica) Ack() wire.Ack { return r.poses.decoder.Ack() }
