package intents

import (
	"math"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// The log tells what a player at a real table would notice (rule N8). What a feature does for itself, such
// as a script that lays out a board, is not told piece by piece.

// narrate logs an everyday change for those who see all of some pieces.
func (a *act) narrate(s words.Sentence, pieces ...*room.Entity) {
	audience := room.Everyone
	for _, e := range pieces {
		audience &= e.SeenBy()
	}
	if !a.trusted {
		a.room.Note(audience, a.actor, s)
	}
}

// narrateRun is narrate for a change of which several in a row to one piece make one line.
func (a *act) narrateRun(e *room.Entity, kind string, word func(run *room.Run, continues bool) words.Sentence) {
	if a.trusted {
		return
	}
	a.room.NoteRun(e.SeenBy(), a.actor, kind, func(run *room.Run, _ bool) (words.Sentence, bool) {
		continues := run.Piece == e.ID
		if !continues {
			*run = room.Run{Kind: kind, Piece: e.ID}
		}
		return word(run, continues), continues
	})
}

// narrateLoss tells those who saw a piece picked up, and not where it was let go. They learn nothing of
// what became of it there.
func (a *act) narrateLoss(e *room.Entity, start scene.Vec3, sawStart room.Audience) {
	if only := sawStart &^ a.room.AudienceAt(e.World().Position); only != 0 {
		a.room.Note(only, a.actor, words.MovedAway(a.placeName(e, start, only)))
	}
}

// narrateMove tells those who see a piece where it has been put down, and from where if they saw that.
func (a *act) narrateMove(e *room.Entity, start scene.Vec3, sawStart room.Audience) {
	end, audience := e.World().Position, sawStart&e.SeenBy()
	if only := e.SeenBy() &^ sawStart; only != 0 {
		a.room.Note(only, a.actor, words.MovedOut(e.Name(), a.placeName(e, end, only)))
	}
	if flatDistance(start, end) < room.LeastMove {
		return
	}
	from, to := a.placeName(e, start, audience), a.placeName(e, end, audience)
	a.room.NoteRun(audience, a.actor, "move", func(run *room.Run, together bool) (words.Sentence, bool) {
		if run.Count > 0 && run.Piece != e.ID && (together || (run.From == from.Text && run.To == to.Text)) {
			run.Count, run.Piece = run.Count+1, e.ID
			return words.MovedMany(run.Count, words.Recall(run.To, run.ToPhrase)), true
		}
		again := run.Count == 1 && run.Piece == e.ID && run.From == run.To // a move between two places stays in the log
		run.Count, run.Piece, run.From, run.To, run.ToPhrase = 1, e.ID, from.Text, to.Text, to.Phrase()
		return choose(from.Text == to.Text, words.Moved(e.Name()), words.MovedBetween(e.Name(), from, to)), again
	})
}

// placeName words where a piece is or was: a cell of a grid, a zone, what it lies on, or a part of the table.
func (a *act) placeName(e *room.Entity, point scene.Vec3, audience room.Audience) words.Sentence {
	under, _, cell := a.room.Beneath(e, point, a.actor.Seat, audience)
	if cell != "" {
		return words.Verbatim(cell)
	}
	for z := range a.room.ZonesAt(point) {
		if z.Label != "" && (z.Kind == scene.Hidden || z.Kind == scene.Restricted) {
			return words.Quoted(words.Label(z.Label))
		}
	}
	if under != nil && (under.Label != "" || !under.Scenery) {
		return under.Name()
	}
	return a.partOfTable(point)
}

// partOfTable returns the middle, or the side of the nearest seat that is in the game.
func (a *act) partOfTable(point scene.Vec3) words.Sentence {
	settings := a.room.Settings()
	name, nearest := words.TableMiddle, math.Inf(1)
	if math.Abs(point[0]) < settings.Table.Size[0]/4 && math.Abs(point[2]) < settings.Table.Size[1]/4 {
		return name
	}
	for i, seat := range a.room.SeatOrder() {
		if i >= len(settings.Suggested) && a.room.Seated(seat.Seat) == nil {
			continue
		}
		if distance := flatDistance(a.room.HeadPose(seat.Seat).Position, point); distance < nearest {
			name, nearest = words.TableSide(a.sitter(seat.Seat)), distance
		}
	}
	return name
}

// sitter words a seat by its player, if it has one.
func (a *act) sitter(seat scene.Seat) words.Sentence {
	if p := a.room.Seated(seat); p != nil {
		return words.Verbatim(p.Name)
	}
	return words.TheSeat(a.room.Called(seat))
}
