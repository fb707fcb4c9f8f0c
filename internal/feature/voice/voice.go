// Package voice decides who is in voice, who may speak and to whom (rules T1 and T2). The sound itself
// never enters the room: package relay forwards it.
package voice

import (
	"hash/crc32"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostAbsent is for how many players who have left the room remembers a mute.
const mostAbsent = 64

type record struct {
	scene.Voice
	// Reader outlasts the player's id, so that leaving and coming back does not end a mute.
	Reader string `json:"reader"`
}

var voices = &room.Kind[record]{
	Name: "voice", Field: "voices", OfPeople: true, Most: 10_000, Plural: words.Things("players in voice"),
	Project: func(v room.Viewer, r *record) (string, any) {
		own := v.Player() == r.ID && !v.SeesAsCrowd() // the crowd shares one view, and has no teams
		return r.ID, scene.Voice{ID: r.ID, Source: r.Source, On: r.On, Silent: r.Silent, Muted: r.Muted, ToTeam: r.ToTeam && own}
	},
}

var rules = &room.Kind[scene.VoiceRules]{
	Name: "voiceRules", Field: "voiceRules", OfPeople: true, Most: 1, Plural: words.Things("set of rules for voice"),
	Project: func(_ room.Viewer, r *scene.VoiceRules) (string, any) {
		return "", scene.VoiceRules{Off: r.Off, Spectators: r.Spectators}
	},
}

// Feature returns voice.
func Feature() intents.Feature {
	return intents.Feature{
		Kinds: []room.AnyKind{voices, rules},
		Intents: map[string]intents.Type{
			"voice":          intents.Social[join](""),
			"mute":           intents.Govern[mute](),
			"configureVoice": intents.Govern[configure](),
		},
		Voices: permits,
	}
}

func rulesOf(r *room.Room) (room.Key, scene.VoiceRules) {
	if key, stored := rules.One(r); stored != nil {
		return key, *stored
	}
	return 0, scene.VoiceRules{}
}

func permits(r *room.Room) map[string]wire.Permit {
	_, allowed := rulesOf(r)
	all := map[string]wire.Permit{}
	for _, v := range voices.All(r) {
		if p := r.Player(v.ID); p != nil && v.On {
			hasFloor := p.Seat != "" || p.Role == scene.RoleOwner || allowed.Spectators
			all[v.ID] = wire.Permit{Source: v.Source, Speaks: hasFloor && !v.Muted && !v.Silent, Team: p.Team, ToTeam: v.ToTeam}
		}
	}
	return all
}

// edit changes a player's record. Only a player who is in voice or muted has one.
func edit(r *room.Room, p *room.Player, change func(*scene.Voice)) {
	now := record{scene.Voice{ID: p.ID, Source: crc32.ChecksumIEEE([]byte(p.ID))}, p.Reader()}
	var key room.Key
	var absent []room.Key
	for k, v := range voices.All(r) {
		switch {
		case v.ID == p.ID:
			key, now = k, *v
		case r.Player(v.ID) != nil:
		case v.Muted && v.Reader != now.Reader:
			absent = append(absent, k)
		default:
			now.Muted = now.Muted || v.Muted
			voices.Delete(r, k)
		}
	}
	for _, k := range absent[:max(0, len(absent)-mostAbsent)] {
		voices.Delete(r, k)
	}
	change(&now.Voice)
	switch before := voices.Get(r, key); {
	case before != nil && !now.On && !now.Muted:
		voices.Delete(r, key)
	case now.On || now.Muted:
		voices.Put(r, key, &now)
	}
}

func leave(v *scene.Voice) { v.On, v.Silent, v.ToTeam = false, false, false }
