package intents

import (
	"cmp"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// score changes a seat's points.
type score struct {
	header
	Seat scene.Seat `json:"seat"`
	By   float64    `json:"by,omitzero"`
	// To, if given, is the new score, to which By is added.
	To *float64 `json:"to,omitzero"`
}

func (in *score) apply(a *act) *Refusal {
	before := *cmp.Or(a.room.Score(in.Seat), new(0.0))
	after := room.Score{Seat: in.Seat, Points: decimalSum(*cmp.Or(in.To, &before), in.By)}
	if no := invalid(after.Check()); no != nil {
		return no
	}
	a.room.PutScore(after)
	a.deeds = append(a.deeds, deed{name: words.StepScore(a.sitter(in.Seat)), audience: room.Everyone})
	a.room.NoteRun(room.Everyone, a.actor, "score of "+string(in.Seat), func(run *room.Run, _ bool) (words.Sentence, bool) {
		if run.Count == 0 {
			run.Count, run.Start = 1, before
		}
		return words.Scored(a.sitter(in.Seat), run.Start, after.Points), true
	})
	return nil
}
