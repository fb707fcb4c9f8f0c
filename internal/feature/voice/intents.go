package voice

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// join joins or leaves voice, or changes how its sender speaks.
type join struct {
	intents.Header
	On *bool `json:"on" ts:"required"`
	// To is who hears the sender; everyone in voice, by default.
	To string `json:"to,omitzero" ts:"oneof=all|team"`
	// Silent shows the others that the sender only listens, and the host forwards nothing of theirs.
	Silent bool `json:"silent,omitzero"`
}

func (in *join) Apply(a *intents.Act) *intents.Refusal {
	switch _, allowed := rulesOf(a.Room()); {
	case in.On == nil:
		return intents.Refuse(intents.Invalid, needsOn)
	case in.To != "" && in.To != "all" && in.To != "team":
		return intents.Refuse(intents.Invalid, badAudience)
	case !*in.On:
		edit(a.Room(), a.Actor(), leave)
	case allowed.Off:
		return intents.Refuse(intents.Forbidden, isOff)
	default:
		// A player with no team is not refused, or losing it would turn their private speech public.
		edit(a.Room(), a.Actor(), func(v *scene.Voice) { v.On, v.Silent, v.ToTeam = true, in.Silent, in.To == "team" })
	}
	return nil
}

// mute has the host drop a player's speech, or forward it again.
type mute struct {
	intents.Header
	Player string `json:"player"`
	On     *bool  `json:"on" ts:"required"`
}

func (in *mute) Apply(a *intents.Act) *intents.Refusal {
	r := a.Room()
	p := r.Player(in.Player)
	switch {
	case in.On == nil:
		return intents.Refuse(intents.Invalid, needsOn)
	case p == nil:
		return intents.Refuse(intents.NotFound, noSuchPlayer)
	}
	var was bool
	edit(r, p, func(v *scene.Voice) { was, v.Muted = v.Muted, *in.On })
	if was != *in.On {
		r.Note(room.Everyone, a.Actor(), either(*in.On, muted(p.Name), unmuted(p.Name)))
	}
	return nil
}

// configure sets the room's rules for voice. What it leaves out stays as it is.
type configure struct {
	intents.Header
	// On is false to switch voice off, which takes everyone out of it.
	On *bool `json:"on,omitzero"`
	// Spectators lets those who have no seat speak.
	Spectators *bool `json:"spectators,omitzero"`
}

func (in *configure) Apply(a *intents.Act) *intents.Refusal {
	r := a.Room()
	key, allowed := rulesOf(r)
	if in.On != nil && *in.On == allowed.Off {
		allowed.Off = !*in.On
		r.Note(room.Everyone, a.Actor(), either(*in.On, switchedOn, switchedOff))
	}
	if in.Spectators != nil && *in.Spectators != allowed.Spectators {
		allowed.Spectators = *in.Spectators
		r.Note(room.Everyone, a.Actor(), either(*in.Spectators, spectatorsSpeak, spectatorsListen))
	}
	rules.Put(r, key, &allowed)
	for _, v := range voices.All(r) {
		if p := r.Player(v.ID); p != nil && allowed.Off && v.On {
			edit(r, p, leave)
		}
	}
	return nil
}

func either(on bool, yes, no words.Sentence) words.Sentence {
	if on {
		return yes
	}
	return no
}

var (
	book = words.NewBook("voice.")

	muted            = words.With1[string](book, "muted", "muted {player}.")
	unmuted          = words.With1[string](book, "unmuted", "let {player} speak again.")
	switchedOn       = words.Plain(book, "on", "switched voice on.")
	switchedOff      = words.Plain(book, "off", "switched voice off.")
	spectatorsSpeak  = words.Plain(book, "spectators-speak", "let spectators speak.")
	spectatorsListen = words.Plain(book, "spectators-listen", "stopped spectators from speaking.")

	needsOn      = words.Plain(book, "needs-on", "Say which you want, with on: true or false.")
	badAudience  = words.Plain(book, "bad-audience", "Speech goes to “all” or to “team”.")
	isOff        = words.Plain(book, "is-off", "An owner has switched voice off in this room.")
	noSuchPlayer = words.Plain(book, "no-such-player", "That player is not in the room.")
)
