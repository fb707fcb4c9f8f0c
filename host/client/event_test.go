package client

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

// told words the events that wait.
func (s script) told() string {
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	var all []string
	for e, err := s.Next(ended); err == nil; e, err = s.Next(ended) {
		text := string(e.Kind) + " " + string(e.State) + e.Field
		switch {
		case e.Game != nil:
			text += "by " + e.Game.Player
		case e.Entity != nil && e.Was.Entity != nil:
			text += fmt.Sprint(e.Entity.ID, " ", e.Was.Entity.World.Position[0], "→", e.Entity.World.Position[0])
		case e.Entity != nil:
			text += e.Entity.ID
		case e.Player != nil && e.Was.Player != nil:
			text += e.Was.Player.Team + "→" + e.Player.Team
		case e.Player != nil:
			text += e.Player.ID
		case e.Zone != nil && e.Was.Zone != nil:
			text += e.Was.Zone.Label + "→" + e.Zone.Label
		case e.Zone != nil:
			text += e.Zone.ID
		case e.Settings != nil && e.Was.Settings != nil:
			text += e.Was.Settings.Name + "→" + e.Settings.Name
		}
		all = append(all, strings.TrimSpace(text))
	}
	return strings.Join(all, ", ")
}

func TestJoiningTellsWhatIsThere(t *testing.T) {
	scripted(t, func(t *testing.T, s script) {
		s.Close()
		want := "player-joined me, entity-created pawn, entity-created box, in-sync, state-changed connected, state-changed closed"
		if got := s.told(); got != want || !s.first.hello.GameEvents {
			t.Errorf("said %+v, and was told %s", s.first.hello, got)
		}
	})
}

func TestEvents(t *testing.T) {
	const (
		rest = `"settings": {"name": "Old"}, "zones": [{"id": "pot", "label": "Old"}], "turns": {"on": true, "seat": "red"}, "log": [{"n": 1}]`
		me   = `"reset": true, "players": [{"id": "me"}], `
		box  = `{"id": "box", "position": [2, 0, 0], "h": 3}`
		pawn = `{"id": "pawn", "parent": "box", "position": [1, 0, 0], "h": 4}`
	)
	for _, c := range []struct{ name, update, want string }{
		{"an entity comes with what it was", `"entities": [{"id": "pawn", "owner": "me", "position": [7, 0, 0], "h": 5}], "removed": {"entities": ["box"]}`,
			"entity-changed pawn 3→7, parent-changed pawn 3→7, owner-changed pawn 3→7, entity-deleted box"},
		{"so do players, settings and zones", `"players": [{"id": "me", "team": "Sun"}], "settings": {"name": "New"}, "zones": [{"id": "pot", "label": "New"}]`,
			"player-changed →Sun, settings-changed Old→New, zone-changed Old→New"},
		{"zones come and go", `"zones": [{"id": "cup"}], "removed": {"zones": ["pot"]}`, "zone-created cup, zone-deleted pot"},
		{"any other kind is named once", `"notebook": [{"id": "a"}, {"id": "b"}], "turns": null`, "records-changed notebook, records-changed turns"},
		{"the game's events come last", `"gameEvents": [{"kind": "rolled", "player": "ann"}], "log": [{"n": 2}], "events": [{"name": "ping"}]`,
			"logged, room-event, rolled by ann"},
		{"a reconnection repeats nothing", me + rest + `, "entities": [` + box + `, ` + pawn + `]`, "in-sync"},
		{"nor what was only rounded", me + rest + `, "entities": [{"id": "box", "position": [2.001, 0, 0], "rotation": [0, 0.001, 0, -1]}, ` + pawn + `]`, "in-sync"},
		{"it tells what has moved", me + rest + `, "entities": [{"id": "box", "position": [4, 0, 0]}, ` + pawn + `]`, "entity-changed box 2→4, in-sync"},
		{"and what has changed or gone", `"reset": true, "settings": {"name": "New"}, "entities": [{"id": "box", "position": [2, 0, 0], "locked": true}]`,
			"entity-changed box 2→2, entity-deleted pawn, player-left me, settings-changed Old→New, records-changed turns, zone-deleted pot, in-sync"},
	} {
		t.Run(c.name, func(t *testing.T) {
			scripted(t, func(t *testing.T, s script) {
				s.first.say(`{"type": "update", ` + rest + `, "entities": [` + box + `, ` + pawn + `]}`)
				if s.told(); s.Turns().Seat != "red" {
					t.Errorf("the turns are %+v", s.Turns())
				}
				s.first.say(`{"type": "update", ` + c.update + `}`)
				if got := s.told(); got != c.want {
					t.Errorf("got  %s\nwant %s", got, c.want)
				}
			})
		})
	}
}
