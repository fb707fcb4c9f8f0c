package room

import (
	"unicode"
	"unicode/utf8"

	"github.com/baize/baize/room/scene"
)

const keptLines = 200

// Line is a log line's record.
type Line struct {
	scene.LogLine
	Audience Audience `json:"audience"`
}

type event struct {
	scene.Event
	audience Audience
}

// Note logs what happened, for an audience. With an actor, text continues from their name.
func (r *Room) Note(audience Audience, actor *Player, text string) {
	if actor != nil {
		text = actor.Name + " " + text
	} else {
		text = Sentence(text)
	}
	r.log(audience, actor, scene.LogLine{Text: text})
}

// Say logs a player's own words.
func (r *Room) Say(actor *Player, text string) {
	r.log(Everyone, actor, scene.LogLine{Text: text, Chat: true})
}

func (r *Room) log(audience Audience, actor *Player, line scene.LogLine) {
	if line.Time = r.Now; actor != nil {
		line.Player, line.Name, line.Seat = actor.ID, actor.Name, actor.Seat
	}
	r.write(Ref{kindLine, r.keyOr(0)}, &Line{line, audience})
	if len(r.lineKeys) > keptLines {
		r.write(Ref{kindLine, r.lineKeys[0]}, nil)
	}
}

// Emit tells an audience of something that is not kept.
func (r *Room) Emit(audience Audience, e scene.Event) {
	r.open.events = append(r.open.events, event{e, audience})
}

// Sentence returns text with a capital first letter, for one that starts with an entity's name.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
