package intents

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// sketch draws a stroke, a shape or a text on the table, or on a piece, even a locked one (rule M1).
type sketch struct {
	header
	scene.Drawing
	Parent string `json:"parent,omitzero"`
}

// record returns the sketch with no id, and the piece that it is on, if any.
func (in *sketch) record(a *act) (*room.Sketch, *room.Entity, *Refusal) {
	if len(in.Points) > scene.MaxSketchPoints {
		return nil, nil, refuse(Limit, words.TooManyPoints(scene.MaxSketchPoints))
	}
	s := &room.Sketch{SavedSketch: scene.SavedSketch{Drawing: in.Drawing, Author: a.actor.Reader(), Seat: a.actor.Seat}}
	s.Text = oneLine(s.Text)
	if no := invalid(s.Drawing.Check()); no != nil || in.Parent == "" {
		return s, nil, no
	}
	e, no := a.find(in.Parent)
	if no != nil && no.Reason == Scenery {
		e, no = a.viewer().Entity(in.Parent), nil
	}
	switch {
	case no != nil:
		return nil, nil, no
	case isAvatar(e):
		return nil, nil, refuse(Forbidden, words.NotToAnAvatar)
	case e.Hand != "" && e.Hand != a.actor.Seat:
		return nil, nil, refuse(Restricted, words.InOthersHand(a.room.Called(e.Hand)))
	case e.HidesFace() && !a.knowsFace(e):
		return nil, nil, refuse(Invalid, words.FaceDown)
	case a.isOthersScoreboard(e) && !a.trusted && !a.editing():
		return nil, nil, refuse(Owned, a.belongsTo(e))
	}
	s.On = []room.Key{e.Key()}
	return s, e, nil
}

func (in *sketch) apply(a *act) *Refusal {
	s, e, no := in.record(a)
	if no != nil {
		return no
	}
	s.ID = a.room.NewID()
	a.result.ID = s.ID
	room.Sketches.Put(a.room, 0, s)
	line := words.DrewOnTable
	if e != nil {
		line = words.DrewOn(e.Name())
	}
	a.tellOfSketch(s, words.StepSketch, line)
	return nil
}

func (a *act) tellOfSketch(s *room.Sketch, step, line words.Sentence) {
	audience := a.room.SketchSeenBy(s)
	a.deeds = append(a.deeds, deed{name: step, audience: audience})
	if !a.trusted {
		a.room.NoteRun(audience, a.actor, line.Text, func(*room.Run, bool) (words.Sentence, bool) { return line, true })
	}
}

// trace shows the others a sketch that is still being drawn. They get the event trace, with the sketch as
// its data, and nothing is kept.
type trace struct {
	sketch
	// Stroke is the sender's number for it. The points of a stroke add to those sent under that number.
	Stroke uint32 `json:"stroke"`
}

func (in *trace) apply(a *act) *Refusal {
	s, e, no := in.record(a)
	if no != nil {
		return no
	}
	data, err := json.Marshal(struct {
		scene.Drawing
		Stroke uint32 `json:"stroke"`
	}{s.Drawing, in.Stroke})
	event := scene.Event{Name: "trace", Player: a.actor.ID, Data: data}
	if e != nil {
		event.Entity = e.ID
	}
	a.room.Signal(a.room.SketchSeenBy(s), event)
	return invalid(err)
}

// unsketch erases a sketch. That is for its author, an owner or the game master.
type unsketch struct {
	header
	ID string `json:"id"`
}

func (in *unsketch) apply(a *act) *Refusal {
	key, s := a.room.SketchWithID(in.ID)
	if s == nil {
		return refuse(NotFound, words.NoSuchSketch)
	}
	view, shown := a.viewer().Sketch(s)
	switch {
	case a.trusted:
	case !shown || !a.knowsAll(s.On) || a.showsOnlyNow(s):
		return refuse(NotFound, words.NoSuchSketch)
	case !view.Own && !a.isMaster():
		return refuse(Forbidden, words.NotYourSketch)
	}
	a.tellOfSketch(s, words.StepErase, words.Erased)
	room.Sketches.Delete(a.room, key)
	return nil
}

// showsOnlyNow reports whether a sketch is on a face that this very batch has turned up.
func (a *act) showsOnlyNow(s *room.Sketch) bool {
	return slices.ContainsFunc(s.On, func(key room.Key) bool { return a.room.At(key).Existed() && !a.knowsFace(a.room.At(key)) })
}
