package client

import (
	"cmp"
	"encoding/json"
	"iter"
	"slices"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Entity is a piece as this player sees it. Its Position, Rotation and Scale are local; they and
// EffectiveBodyType are always set.
type Entity struct {
	scene.View
	World scene.Transform `json:"world"`
}

// Table is the whole replica at one moment. Each list of records is in order of id.
type Table struct {
	Settings scene.Settings `json:"settings"`
	Entities []Entity       `json:"entities"`
	Players  []scene.Player `json:"players"`
	Markers  []scene.Marker `json:"markers"`
	Zones    []scene.Zone   `json:"zones"`
	Joints   []scene.Joint  `json:"joints"`
	// Knocks and Departed are sent to owners only.
	Knocks   []scene.Knock    `json:"knocks,omitempty"`
	Departed []scene.Departed `json:"departed,omitempty"`
	// Log has the newest lines that this player was sent, oldest first.
	Log []scene.LogLine `json:"log"`
	// Others has every other kind of record under its field in an update, such as "turns" or "notebook".
	Others map[string]json.RawMessage `json:"-"`
}

// Table returns a copy of the replica. Do not change what its records' pointers, slices and maps
// refer to.
func (c *Client) Table() Table { return locked(c, func() Table { return tableOf(c.replica) }) }

func tableOf(r *mirror.Replica) Table {
	table := Table{
		Settings: r.Settings(),
		Entities: []Entity{},
		Log:      append([]scene.LogLine{}, r.Log()...),
		Players:  sorted(r.Players(), func(p scene.Player) string { return p.ID }),
		Markers:  sorted(r.Markers(), func(m scene.Marker) string { return m.ID }),
		Zones:    mirror.Records[scene.Zone](r, wire.Zones),
		Joints:   mirror.Records[scene.Joint](r, wire.Joints),
		Knocks:   mirror.Records[scene.Knock](r, wire.Knocks),
		Departed: mirror.Records[scene.Departed](r, wire.Departed),
		Others:   r.Others(wire.Settings, wire.Players, wire.Zones, wire.Joints, wire.Knocks, wire.Departed),
	}
	for _, e := range sorted(r.Entities(), func(e *mirror.Entity) string { return e.ID }) {
		table.Entities = append(table.Entities, entityOf(r, e))
	}
	return table
}

// Entity returns one entity, and whether this player sees it.
func (c *Client) Entity(id string) (Entity, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.replica.Entity(id)
	if e == nil {
		return Entity{}, false
	}
	return c.entity(e), true
}

// Turns returns whose turn it is, and how turns are taken.
func (c *Client) Turns() scene.Turns {
	c.mu.Lock()
	defer c.mu.Unlock()
	return append(mirror.Records[scene.Turns](c.replica, "turns"), scene.Turns{})[0]
}

// Me returns this client's player.
func (c *Client) Me() scene.Player {
	return locked(c, func() scene.Player { return c.replica.Player(c.player) })
}

func (c *Client) entity(e *mirror.Entity) Entity { return entityOf(c.replica, e) }

func entityOf(r *mirror.Replica, e *mirror.Entity) Entity {
	entity, local := Entity{View: e.View}, e.Local
	entity.Placement = scene.Placement{Position: &local.Position, Rotation: &local.Rotation, Scale: &local.Scale}
	entity.EffectiveBodyType = cmp.Or(e.EffectiveBodyType, scene.Dynamic)
	if r.Entity(e.ID) != nil {
		entity.World = r.World(e.ID)
	}
	return entity
}

func sorted[T any](items iter.Seq[T], id func(T) string) []T {
	list := slices.AppendSeq([]T{}, items)
	slices.SortFunc(list, func(a, b T) int { return cmp.Compare(id(a), id(b)) })
	return list
}
