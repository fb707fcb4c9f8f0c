package client

import (
	"context"
	"errors"
	"time"

	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/room/scene"
)

// maxEvents has room for several joins of a full room.
const maxEvents = 1 << 16

// EventKind says what happened, and so which fields of an Event are set.
type EventKind string

// The kinds of event.
const (
	// InSync follows the events that bring the replica up to date, on joining and on reconnecting.
	InSync EventKind = "in-sync"
	// StateChanged sets State, and Cause if a connection ended.
	StateChanged EventKind = "state-changed"

	// These set Player.
	PlayerJoined  EventKind = "player-joined"
	PlayerChanged EventKind = "player-changed"
	PlayerLeft    EventKind = "player-left"

	// These set Entity. A change of parent or owner follows its EntityChanged. Motion is no event.
	EntityCreated EventKind = "entity-created"
	EntityChanged EventKind = "entity-changed"
	EntityDeleted EventKind = "entity-deleted"
	ParentChanged EventKind = "parent-changed"
	OwnerChanged  EventKind = "owner-changed"

	// RoomEvent sets Room. An animation's trigger is the one named "trigger".
	RoomEvent EventKind = "room-event"
	// Logged sets Line.
	Logged EventKind = "logged"
)

// Event is something that happened in the room, or to the connection.
type Event struct {
	Kind EventKind
	// Entity is as the update left it. A deleted one has no World.
	Entity *Entity
	// Before is the earlier parent or owner, or the id under which a created entity was known.
	Before string
	Player *scene.Player
	Room   *scene.Event
	Line   *scene.LogLine
	State  State
	Cause  error
}

type eventQueue struct {
	wanted  bool
	waiting []Event
}

// Next returns the next event, starting with those of joining. It needs Options.Events. After the
// last event of a client that has ended, it returns Err.
func (c *Client) Next(ctx context.Context) (event Event, err error) {
	q := &c.events
	if !q.wanted {
		return event, errors.New("Options.Events is not set")
	}
	err = c.wait(ctx, func() bool {
		if len(q.waiting) == 0 {
			return false
		}
		event, q.waiting[0] = q.waiting[0], Event{}
		q.waiting = q.waiting[1:]
		return true
	})
	return event, err
}

func (c *Client) emit(event Event) {
	switch q := &c.events; {
	case !q.wanted:
	case len(q.waiting) < maxEvents:
		q.waiting = append(q.waiting, event)
	default:
		c.stop(errors.New("too many events are waiting: call Next, or leave Options.Events unset"))
	}
}

// updated is told of each update, under the lock.
func (c *Client) updated(changes *mirror.Changes) {
	c.keepStreams(changes)
	if changes.Update.Reset {
		c.clock = hostClock{changes.Update.Time, time.Now()}
	}
	if !c.events.wanted {
		return
	}
	for _, change := range changes.Players {
		kind := PlayerChanged
		if change.Created {
			kind = PlayerJoined
		}
		c.emit(Event{Kind: kind, Player: &change.Now})
	}
	for i, change := range changes.Entities {
		entity := c.entity(change.Now)
		if change.Created {
			c.emit(Event{Kind: EntityCreated, Entity: &entity, Before: changes.Update.Entities[i].Was})
			continue
		}
		c.emit(Event{Kind: EntityChanged, Entity: &entity})
		if before := change.Before.Parent; before != entity.Parent {
			c.emit(Event{Kind: ParentChanged, Entity: &entity, Before: before})
		}
		if before := change.Before.Owner; before != entity.Owner {
			c.emit(Event{Kind: OwnerChanged, Entity: &entity, Before: before})
		}
	}
	for _, e := range changes.Deleted {
		entity := c.entity(e)
		c.emit(Event{Kind: EntityDeleted, Entity: &entity})
	}
	for _, player := range changes.Left {
		c.emit(Event{Kind: PlayerLeft, Player: &player})
	}
	for _, line := range changes.Log {
		c.emit(Event{Kind: Logged, Line: &line})
	}
	for _, event := range changes.Update.Events {
		c.emit(Event{Kind: RoomEvent, Room: &event})
	}
	if changes.Update.Reset {
		c.emitMissedTriggers(changes)
		c.emit(Event{Kind: InSync})
	}
}
