package room

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room/scene"
)

const keptLines = 200

// Line is a log line's record.
type Line struct {
	scene.LogLine
	Readers
}

// Note logs what happened, for an audience. With an actor, the sentence continues from their name.
func (r *Room) Note(audience Audience, actor *Player, s words.Sentence) {
	text := words.Capital(s.Text)
	if actor != nil {
		text = actor.Name + " " + s.Text
	}
	r.log(audience, actor, scene.LogLine{Text: text, Key: s.Key, Values: s.Values})
}

// Say logs a player's own words.
func (r *Room) Say(actor *Player, text string) {
	r.log(Everyone, actor, scene.LogLine{Text: text, Chat: true})
}

func (r *Room) log(audience Audience, actor *Player, line scene.LogLine) {
	line.Time = r.Now
	if actor != nil {
		line.Player, line.Name, line.Seat = actor.ID, actor.Name, actor.Seat
	}
	r.write(Ref{kindLine, r.keyOr(0)}, &Line{line, r.ReadersOf(audience)})
	if len(r.lineKeys) > keptLines {
		r.write(Ref{kindLine, r.lineKeys[0]}, nil)
	}
}
