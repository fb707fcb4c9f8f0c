package client

import (
	"context"
	"errors"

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

	// SettingsChanged sets Settings.
	SettingsChanged EventKind = "settings-changed"
	// These set Zone.
	ZoneCreated EventKind = "zone-created"
	ZoneChanged EventKind = "zone-changed"
	ZoneDeleted EventKind = "zone-deleted"
	// RecordsChanged sets Field to any other kind of record that has changed, such as "turns" or "notebook".
	RecordsChanged EventKind = "records-changed"

	// RoomEvent sets Room. An animation's trigger is the one named "trigger".
	RoomEvent EventKind = "room-event"
	// Logged sets Line.
	Logged EventKind = "logged"
)

// The game's events set Game. They follow the other events of their update, and are not made up for after
// a lost connection. docs/manual/events.md has the fields of each.
const (
	TableSet  = EventKind(scene.TableSet)
	Left      = EventKind(scene.Left)
	Drawn     = EventKind(scene.Drawn)
	Played    = EventKind(scene.Played)
	Flipped   = EventKind(scene.Flipped)
	Moved     = EventKind(scene.Moved)
	Entered   = EventKind(scene.Entered)
	Shuffled  = EventKind(scene.Shuffled)
	Rested    = EventKind(scene.Rested)
	Rolled    = EventKind(scene.Rolled)
	Counted   = EventKind(scene.Counted)
	Scored    = EventKind(scene.Scored)
	TurnBegan = EventKind(scene.TurnBegan)
)

// Event is something that happened in the room, or to the connection.
type Event struct {
	Kind EventKind
	Game *scene.GameEvent
	// Entity is as the update left it, or as it last was if it is deleted.
	Entity *Entity
	// Before is the earlier parent or owner, or the id under which a created entity was known.
	Before   string
	Player   *scene.Player
	Settings *scene.Settings
	Zone     *scene.Zone
	// Was has what a changed Entity, Player, Settings or Zone was before.
	Was   Earlier
	Field string
	Room  *scene.Event
	Line  *scene.LogLine
	State State
	Cause error
}

// Earlier is what the subject of an event was before it changed.
type Earlier struct {
	Entity   *Entity
	Player   *scene.Player
	Settings *scene.Settings
	Zone     *scene.Zone
}

type eventQueue struct {
	wanted  bool
	waiting []Event
}

// Next returns the next event, starting with those of joining. It needs Options.Events. After the
// last event of a client that has ended, it returns Err. An event that waits is returned even if ctx has ended.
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
