package bot

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
)

// event is an SDK's event as the bot prints it. Player, Entity and Zone are ids in every kind.
type event struct {
	scene.GameEvent
	Now   any             `json:"now,omitempty"`
	Was   any             `json:"was,omitempty"`
	Field string          `json:"field,omitempty"`
	Name  string          `json:"name,omitempty"`
	Data  json.RawMessage `json:"data,omitempty"`
	Line  *scene.LogLine  `json:"line,omitempty"`
	State client.State    `json:"state,omitempty"`
}

func allKinds() []scene.GameEventKind {
	all := scene.GameEventKinds()
	for _, kind := range []client.EventKind{
		client.EntityCreated, client.EntityChanged, client.EntityDeleted, client.ParentChanged, client.OwnerChanged,
		client.PlayerJoined, client.PlayerChanged, client.PlayerLeft, client.SettingsChanged,
		client.ZoneCreated, client.ZoneChanged, client.ZoneDeleted, client.RecordsChanged,
		client.RoomEvent, client.Logged, client.StateChanged, client.InSync,
	} {
		all = append(all, scene.GameEventKind(kind))
	}
	return all
}

// kindsOf reads names of kinds, among which "game" stands for the game's events and "all" for all.
func kindsOf(names []string) (map[scene.GameEventKind]bool, error) {
	all, chosen := allKinds(), map[scene.GameEventKind]bool{}
	for _, name := range names {
		named := []scene.GameEventKind{scene.GameEventKind(name)}
		switch {
		case name == "all":
			named = all
		case name == "game":
			named = scene.GameEventKinds()
		case !slices.Contains(all, named[0]):
			return nil, fmt.Errorf("there is no kind of event %.40q: say all, game, or some of %s", name, all)
		}
		for _, kind := range named {
			chosen[kind] = true
		}
	}
	return chosen, nil
}

func eventOf(e client.Event) event {
	if e.Game != nil {
		return event{GameEvent: *e.Game}
	}
	out := event{GameEvent: scene.GameEvent{Kind: scene.GameEventKind(e.Kind)}, Field: e.Field, Line: e.Line, State: e.State}
	switch {
	case e.Entity != nil:
		out.Entity, out.Now, out.Was = e.Entity.ID, e.Entity, ifAny(e.Was.Entity)
	case e.Player != nil:
		out.Player, out.Seat, out.Now, out.Was = e.Player.ID, e.Player.Seat, e.Player, ifAny(e.Was.Player)
	case e.Zone != nil:
		out.Zone, out.Now, out.Was = e.Zone.ID, e.Zone, ifAny(e.Was.Zone)
	case e.Settings != nil:
		out.Now, out.Was = e.Settings, ifAny(e.Was.Settings)
	case e.Room != nil:
		out.Name, out.Player, out.Entity, out.Data = e.Room.Name, e.Room.Player, e.Room.Entity, e.Room.Data
	case e.Line != nil:
		out.Player, out.Seat = e.Line.Player, e.Line.Seat
	}
	if e.Kind == client.EntityDeleted || e.Kind == client.PlayerLeft || e.Kind == client.ZoneDeleted {
		out.Now, out.Was = nil, out.Now
	}
	return out
}

// ifAny keeps a nil pointer from being printed as null.
func ifAny[T any](record *T) any {
	if record == nil {
		return nil
	}
	return record
}
