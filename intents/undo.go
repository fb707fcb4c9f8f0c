package intents

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

type undo struct {
	header
	// Player lets an owner choose whose last change to take back. Without it, it is anyone's.
	Player string `json:"player,omitzero"`
}

func (in *undo) apply(a *act) *Refusal {
	return a.takeBack(in, a.history.done, undoWords)
}

type redo undo

func (in *redo) apply(a *act) *Refusal {
	return a.takeBack((*undo)(in), a.history.undone, redoWords)
}

// takeBackWords are the sentences in which an undo and a redo differ.
type takeBackWords struct {
	notYours, nothing words.Sentence
	own               func(step words.Sentence) words.Sentence
	others            func(author string, step words.Sentence) words.Sentence
}

var (
	undoWords = takeBackWords{words.UndoNotYours, words.NothingToUndo, words.Undid, words.UndidOthers}
	redoWords = takeBackWords{words.RedoNotYours, words.NothingToRedo, words.Redid, words.RedidOthers}
)

// takeBack is rule A9. It reverts the newest of the actor's steps among some.
func (a *act) takeBack(in *undo, from []step, say takeBackWords) *Refusal {
	if !a.isOwner() && in.Player != "" && in.Player != a.actor.ID {
		return refuse(Forbidden, say.notYours)
	}
	at := newest(from, choose(a.isOwner(), in.Player, a.actor.ID))
	if at < 0 {
		return refuse(Empty, say.nothing)
	}
	s := from[at]
	if s.Irreversible {
		return refuse(Forbidden, words.Irreversible)
	}
	screens := a.room.Screens()
	if no := a.revertStep(s); no != nil {
		return no
	}
	for _, seat := range scene.AllSeats() {
		a.room.Fan(seat, a.room.Hand(seat))
	}
	a.room.Resolve()
	if no := a.checkTakenBack(s, screens); no != nil {
		return no
	}
	a.rewinds = !slices.ContainsFunc(a.history.done, func(later step) bool { return later.n > s.n && later.TakesBack == 0 })
	name := a.nameFor(a.room.Witnesses(), s.Name)
	line := say.own(name)
	if author := a.room.Player(s.player); author != nil && author != a.actor {
		line = say.others(author.Name, name)
	}
	a.room.Note(a.room.Witnesses(), a.actor, line)
	a.terms = &terms{TakesBack: s.n, Irreversible: a.irreversible, EditMode: s.EditMode, Gesture: s.Gesture, Name: s.Name}
	a.terms.Revises, a.terms.Replaces = s.Revises, s.Replaces
	return nil
}

func (a *act) revertStep(s step) *Refusal {
	a.exempt = s.Exempt
	if s.Revises {
		return a.revertRevision(s)
	}
	for i := range slices.Backward(s.diffs) {
		if d := &s.diffs[i]; !d.Knocked || !a.staysPut(d, s) {
			if no := a.revert(d); no != nil {
				return no
			}
		}
	}
	return nil
}

func (a *act) revert(d *room.Diff) *Refusal {
	if e := a.room.At(d.Key); e != nil {
		if !e.KnownTo(a.actor.Seat) {
			return changedSince()
		}
		if e.Holder() == a.actor.ID {
			a.room.Release(e)
		}
	}
	inverse, ok := a.room.Inverse(d)
	if !ok || !a.viewer().Knows(inverse) || !a.knowsAll(inverse.Pieces()) {
		return changedSince()
	}
	var no *Refusal
	switch subject := cmp.Or(inverse.After, inverse.Before).(type) {
	case *room.State:
		return a.revertEntity(inverse)
	case *room.Joint:
		if d.Fields == nil { // else it was only fitted to an edit of a piece, which has its own check
			no = a.checkRejoin(subject, inverse.After != nil)
		}
	case *scene.Zone:
		no = choose(subject.Kind == scene.Fog && a.isMaster(), nil, a.permit(kind{scope: design}))
	case *scene.FogPatch:
		no = choose(a.mayLift(subject.Zone), nil, refuse(Forbidden, words.NotYourFog))
	}
	if no == nil {
		a.room.Apply(inverse)
	}
	return no
}

func (a *act) knowsAll(pieces []room.Key) bool {
	return !slices.ContainsFunc(pieces, func(key room.Key) bool { return a.room.At(key) == nil || !a.knows(a.room.At(key)) })
}

func changedSince() *Refusal {
	return refuse(NotFound, words.ChangedSince)
}

func (a *act) checkRejoin(j *room.Joint, joining bool) *Refusal {
	one, other := a.room.At(j.Ends[0]), a.room.At(j.Ends[1])
	return first(a.check(one, structure), a.check(other, structure), choose(joining, checkApart(one, other), nil))
}

func (a *act) revertEntity(w room.Write) *Refusal {
	e := a.room.At(w.Key)
	next, _ := w.After.(*room.State)
	if e != nil {
		if no := a.check(e, checksFor(e, next)); no != nil {
			return no
		}
	}
	if next == nil {
		if !a.room.Bare(e) {
			return changedSince()
		}
		a.room.Apply(w)
		return nil
	}
	if taken := a.room.Entity(next.ID); (taken != nil && taken != e) || (next.Hand != "" && e != nil && !e.Alone()) {
		return changedSince()
	}
	if next.ParentKey != 0 && (e == nil || e.ParentKey != next.ParentKey) {
		if no := a.checkRelink(e, a.room.At(next.ParentKey)); no != nil {
			return no
		}
	}
	a.room.Apply(w)
	if e == nil { // what comes back must be the actor's to bring back
		return a.checkBroughtBack(a.room.At(w.Key))
	}
	return nil
}

func (a *act) checkBroughtBack(e *room.Entity) *Refusal {
	no := a.checkDescendants(e)
	switch {
	case no == nil || !a.knows(e) || a.room.MovableBy(e).Has(a.actor.Seat):
		return no
	case e.Hand != "":
		return refuse(Restricted, words.BackToOthersHand(a.room.Called(e.Hand)))
	}
	return refuse(Restricted, words.BackToOthersZone(e.Name()))
}

// checksFor returns the checks of the intent that would change e to next: a move, or an edit.
func checksFor(e *room.Entity, next *room.State) checks {
	c := evenInHand | evenAvatar | subtree
	if next == nil || next.ParentKey != e.ParentKey || !reflect.DeepEqual(next.Traits, e.Traits) {
		c |= structure
	}
	return c
}

// checkRelink checks the parent that an entity, or with nil one that was deleted, goes back under.
func (a *act) checkRelink(e, parent *room.Entity) *Refusal {
	switch {
	case parent == nil || !parent.KnownTo(a.actor.Seat) || parent.Hand != "" || (e != nil && e.Hand != ""):
		return changedSince()
	case e == nil && parent.Depth() == scene.MaxAncestors:
		return tooDeep()
	case e != nil:
		if no := a.checkLink(e, parent); no != nil {
			return no
		}
	}
	if parent.Scenery {
		return nil
	}
	return a.check(parent, structure|evenAvatar)
}
