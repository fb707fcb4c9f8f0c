package intents

import (
	"strings"
	"unicode/utf8"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const longestChat = 500

type chat struct {
	header
	Text string `json:"text"`
	// To is "team", or the id of the one player who is to read it.
	To string `json:"to,omitzero"`
}

func (in *chat) apply(a *act) *Refusal {
	line := room.Line{LogLine: scene.LogLine{Text: oneLine(in.Text), Chat: true, To: in.To}}
	switch {
	case line.Text == "":
		return refuse(Invalid, words.NothingToSay)
	case utf8.RuneCountInString(line.Text) > longestChat:
		return refuse(Limit, words.ChatTooLong(longestChat))
	case in.To == "team" && a.actor.Team == "":
		return refuse(Invalid, words.NoTeam)
	case in.To == "team":
		line.Readers, line.ToName = a.room.Teammates(a.actor.Team), a.actor.Team
	case in.To != "":
		p, no := a.member(in.To)
		if no != nil {
			return no
		}
		line.Readers, line.ToName = room.Readers{Private: true, Players: []string{a.actor.Reader(), p.Reader()}}, p.Name
	case a.overheard(line.Text):
		return nil
	}
	a.room.AddLine(a.actor, line)
	return nil
}

// wholeLog asks for the lines that a joiner is not sent. They come in an update, before the result.
type wholeLog struct{ header }

func (*wholeLog) apply(a *act) *Refusal {
	a.room.AskForLog(a.actor.ID)
	return nil
}

// assignTeam puts a player in a team, or with null in none (rule N6).
type assignTeam struct {
	header
	Player string `json:"player"`
	Team   string `json:"team" ts:"nullable"`
}

func (in *assignTeam) apply(a *act) *Refusal {
	member, no := a.member(in.Player)
	if no != nil {
		return no
	}
	p := *member
	p.Team = oneLine(in.Team)
	if utf8.RuneCountInString(p.Team) > longestName {
		return refuse(Limit, words.TeamTooLong(longestName))
	}
	for other := range a.room.Players() {
		if other != member && strings.EqualFold(other.Team, p.Team) {
			p.Team = other.Team
		}
	}
	if p.Team != member.Team {
		a.room.PutPlayer(p)
		a.announce(choose(p.Team == "", words.LeftTeam(p.Name), words.JoinedTeam(p.Name, p.Team)))
	}
	return nil
}
