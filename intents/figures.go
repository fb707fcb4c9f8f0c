package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// vitals changes a figure's health bar and its status marks, even while it is locked.
type vitals struct {
	header
	ID     string               `json:"id"`
	Health patch[*scene.Health] `json:"health"`
	// By is added to the health, up to its most. Two players' hits both count.
	By    int             `json:"by,omitzero"`
	Marks patch[[]string] `json:"marks"`
}

func (in *vitals) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked)
	if no != nil {
		return no
	}
	if e.HidesFace() && !a.knowsFace(e) {
		return refuse(Invalid, words.FaceDown)
	}
	t := e.Traits
	in.Health.into(&t.Health)
	if in.Marks.given {
		t.Marks = nil
		for _, mark := range in.Marks.value {
			t.Marks = append(t.Marks, oneLine(mark))
		}
	}
	if h := t.Health; in.By != 0 && h == nil {
		return refuse(Invalid, words.NoHealth(e.Name()))
	} else if in.By != 0 {
		t.Health = &scene.Health{Now: min(h.Now+in.By, max(h.Max, h.Now)), Max: h.Max}
	}
	if no := invalid(t.Check()); no != nil {
		return no
	}
	switch h := t.Health; {
	case h != nil && (e.Health == nil || *h != *e.Health):
		a.narrateRun(e, "health", func(*room.Run, bool) words.Sentence { return words.SetHealth(e.Name(), h.Now, h.Max) })
	case h == nil && e.Health != nil:
		a.note(e, words.TookHealth(e.Name()))
	}
	if !slices.Equal(t.Marks, e.Marks) {
		a.narrateRun(e, "marks", func(*room.Run, bool) words.Sentence {
			return choose(len(t.Marks) == 0, words.Unmarked(e.Name()), words.Marked(e.Name(), words.Marks(t.Marks)))
		})
	}
	a.room.Edit(e, func(s *room.State) { s.Traits = t })
	return nil
}

// annotate replaces the game master's notes on a piece. Nobody else is told.
type annotate struct {
	header
	ID   string `json:"id"`
	Text string `json:"text"`
}

func (in *annotate) apply(a *act) *Refusal {
	if a.actor.Seat != scene.Black {
		return refuse(Forbidden, words.NotesAreMasters)
	}
	e, no := a.find(in.ID)
	if no != nil {
		return no
	}
	if !a.knowsFace(e) {
		return refuse(Invalid, words.FaceDown)
	}
	a.room.Edit(e, func(s *room.State) { s.GMNotes = in.Text })
	return invalid(e.Check())
}

// blindfold puts a blindfold on or takes it off (rule M6).
type blindfold struct {
	header
	On *bool `json:"on"`
	// Player lets an owner or the game master do that to another.
	Player string `json:"player,omitzero"`
}

func (in *blindfold) apply(a *act) *Refusal {
	member, no := a.actor, needsOn(in.On)
	own := in.Player == "" || in.Player == a.actor.ID
	switch {
	case no != nil:
		return no
	case !own && !a.isMaster():
		return refuse(Forbidden, words.MastersOnly)
	case !own:
		member, no = a.member(in.Player)
	}
	if no != nil || member.Blindfolded == *in.On {
		return no
	}
	p := *member
	p.Blindfolded = *in.On
	if p.Blindfolded {
		a.releaseAll(p.ID)
		a.announce(choose(own, words.PutOnBlindfold, words.GaveBlindfold(p.Name)))
	}
	a.room.PutPlayer(p)
	switch {
	case p.Blindfolded:
	case own: // whom a moderator wakes is a secret from those who sleep, and who peeks is none
		a.room.Proclaim(a.actor, words.TookOffBlindfold)
	default:
		a.announce(words.LiftedBlindfold(p.Name))
	}
	return nil
}

// Blindfold puts one on a player or takes it off, for a feature that acts for itself.
func (a *Act) Blindfold(p *room.Player, on bool) *Refusal {
	return (&blindfold{On: &on, Player: p.ID}).apply((*act)(a))
}
