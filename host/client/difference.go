package client

import (
	"encoding/json"
	"reflect"
	"time"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// A piece that is within these of where it was, in units and radians, has not moved.
const samePlace, sameTurn = 0.01, 0.02

// updated makes events of what an update changed. It is called under the lock.
func (c *Client) updated(changes *mirror.Changes) {
	c.keepStreams(changes)
	if changes.Update.Reset {
		c.clock = hostClock{changes.Update.Time, time.Now()}
	}
	if !c.events.wanted {
		return
	}
	for _, change := range changes.Players {
		if change.Created {
			c.emit(Event{Kind: PlayerJoined, Player: &change.Now})
		} else if change.Now != change.Before {
			c.emit(Event{Kind: PlayerChanged, Player: &change.Now, Was: Earlier{Player: &change.Before}})
		}
	}
	c.emitEntities(changes)
	for _, player := range changes.Left {
		c.emit(Event{Kind: PlayerLeft, Player: &player})
	}
	c.emitRecords(changes.Records)
	for _, line := range changes.Log {
		c.emit(Event{Kind: Logged, Line: &line})
	}
	for _, event := range changes.Update.Events {
		c.emit(Event{Kind: RoomEvent, Room: &event})
	}
	for _, event := range changes.Update.GameEvents {
		c.emit(Event{Kind: EventKind(event.Kind), Game: &event})
	}
	if changes.Update.Reset {
		c.emitMissedTriggers(changes)
		c.emit(Event{Kind: InSync})
	}
}

func (c *Client) emitEntities(changes *mirror.Changes) {
	replaced := map[string]*mirror.Entity{}
	for _, change := range changes.Entities {
		replaced[change.Now.ID] = change.Before
	}
	for _, e := range changes.Deleted {
		replaced[e.ID] = e
	}
	for i, change := range changes.Entities {
		if changes.Update.Reset && !change.Created && untouched(change.Before, change.Now) {
			continue
		}
		entity := c.entity(change.Now)
		if change.Created {
			c.emit(Event{Kind: EntityCreated, Entity: &entity, Before: changes.Update.Entities[i].Was})
			continue
		}
		was := Earlier{Entity: c.earlier(change.Before, replaced)}
		c.emit(Event{Kind: EntityChanged, Entity: &entity, Was: was})
		if before := change.Before.Parent; before != entity.Parent {
			c.emit(Event{Kind: ParentChanged, Entity: &entity, Was: was, Before: before})
		}
		if before := change.Before.Owner; before != entity.Owner {
			c.emit(Event{Kind: OwnerChanged, Entity: &entity, Was: was, Before: before})
		}
	}
	for _, e := range changes.Deleted {
		c.emit(Event{Kind: EntityDeleted, Entity: c.earlier(e, replaced)})
	}
}

// untouched allows for the rounding of poses, which differs between a reset and a snapshot.
func untouched(before, now *mirror.Entity) bool {
	a, b := before.Local, now.Local
	return a.Position.Sub(b.Position).Len() <= samePlace && a.Rotation.Angle(b.Rotation) <= sameTurn &&
		a.Scale == b.Scale && reflect.DeepEqual(before.View, now.View)
}

// earlier returns an entity that an update has replaced, under its ancestors as they were then.
func (c *Client) earlier(e *mirror.Entity, replaced map[string]*mirror.Entity) *Entity {
	var world func(e *mirror.Entity, ancestors int) scene.Transform
	world = func(e *mirror.Entity, ancestors int) scene.Transform {
		parent, ok := replaced[e.Parent]
		if !ok {
			parent = c.replica.Entity(e.Parent)
		}
		if parent == nil || ancestors == 0 {
			return e.Local
		}
		return world(parent, ancestors-1).Compose(e.Local)
	}
	entity := c.entity(e)
	entity.World = world(e, scene.MaxAncestors)
	return &entity
}

func (c *Client) emitRecords(changes []mirror.RecordChange) {
	for i, change := range changes {
		switch change.Field {
		case wire.Players:
		case wire.Settings:
			c.emit(Event{Kind: SettingsChanged, Settings: new(c.replica.Settings()), Was: Earlier{Settings: decoded[scene.Settings](change.Before)}})
		case wire.Zones:
			c.emitZone(decoded[scene.Zone](change.Before), decoded[scene.Zone](change.Now))
		default:
			if i == 0 || changes[i-1].Field != change.Field {
				c.emit(Event{Kind: RecordsChanged, Field: change.Field})
			}
		}
	}
}

func (c *Client) emitZone(before, now *scene.Zone) {
	switch {
	case before != nil && now != nil:
		c.emit(Event{Kind: ZoneChanged, Zone: now, Was: Earlier{Zone: before}})
	case now != nil:
		c.emit(Event{Kind: ZoneCreated, Zone: now})
	case before != nil:
		c.emit(Event{Kind: ZoneDeleted, Zone: before})
	}
}

// decoded returns nil for no record, and as Table does, for one that has another form.
func decoded[T any](data json.RawMessage) *T {
	record := new(T)
	if json.Unmarshal(data, record) != nil {
		return nil
	}
	return record
}
