package room

import (
	"maps"
	"slices"

	"github.com/baize/baize/room/scene"
)

// indexTeams works out which seats share their hands and hidden zones (rule N6).
func (r *Room) indexTeams() {
	var teams []Audience
	if r.settings.TeamsShare {
		byName := map[string]Audience{}
		for _, p := range r.seated {
			if p.Team != "" {
				byName[p.Team] |= Only(p.Seat)
			}
		}
		teams = slices.Sorted(maps.Values(byName))
	}
	if !slices.Equal(teams, r.teams) {
		r.teams = teams
		r.indexZones()
		r.deriveAll()
	}
}

// withAllies adds to an audience the seats with which any of its seats shares, and the game master's.
func (r *Room) withAllies(audience Audience) Audience {
	if r.unveiled {
		return Everyone
	}
	for _, team := range r.teams {
		if team&audience != 0 {
			audience |= team
		}
	}
	return audience | Only(scene.Black)
}

// Teammates returns the readers who are in a team.
func (r *Room) Teammates(team string) Readers {
	readers := Readers{Private: true}
	for p := range r.Players() {
		if p.Team == team {
			readers.Players = append(readers.Players, p.Reader())
		}
	}
	return readers
}
