package intents

import (
	"reflect"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	keptSteps = 100
	// A gesture that has made this many writes goes on in a new step.
	gestureWrites = 20_000
	maxGesture    = 64
)

// step is one accepted intent's writes to the table.
type step struct {
	player string
	writes []room.Write
	// irreversible steps shuffled, rolled or revealed something.
	irreversible bool
	editMode     bool
	// gesture is the name that the batches of this step share, if any.
	gesture string
}

// history has the steps that can be undone, and the undoings, which a redo undoes in turn.
type history struct{ done, undone []step }

func (h *history) record(s step, writes []room.Write) {
	s.writes = revertible(writes)
	if len(s.writes) > 0 {
		if at := newest(h.done, s.player); at >= 0 && s.continues(h.done[at]) {
			s.writes, s.irreversible = revertible(joinMoves(h.done[at].writes, s.writes)), s.irreversible || h.done[at].irreversible
			h.done = slices.Delete(h.done, at, at+1)
		}
		if len(s.writes) > 0 { // a gesture may end where it began
			h.done = pushed(h.done, s)
		}
		h.undone = slices.DeleteFunc(h.undone, func(u step) bool { return u.player == s.player })
	}
}

// newest returns the index of a player's last step, or with "" of anyone's, or -1.
func newest(steps []step, player string) int {
	at := len(steps) - 1
	for at >= 0 && player != "" && steps[at].player != player {
		at--
	}
	return at
}

func (s step) continues(earlier step) bool {
	return s.gesture != "" && s.gesture == earlier.gesture && s.editMode == earlier.editMode && len(earlier.writes) < gestureWrites
}

// joinMoves appends later writes to earlier ones. A move that takes up where the entity's last write
// left off becomes part of that write, so a long drag costs no more than a short one.
func joinMoves(writes, later []room.Write) []room.Write {
	last := map[room.Ref]int{}
	for i, w := range writes {
		last[w.Ref] = i
	}
	for _, w := range later {
		if i, ok := last[w.Ref]; ok && isMove(w) && isMove(writes[i]) && reflect.DeepEqual(writes[i].After, w.Before) {
			writes[i].After = w.After
		} else {
			last[w.Ref], writes = len(writes), append(writes, w)
		}
	}
	return writes
}

func isMove(w room.Write) bool {
	before, _ := w.Before.(*room.State)
	after, _ := w.After.(*room.State)
	return before != nil && after != nil && before.Local != after.Local && before.ParentKey == after.ParentKey
}

// revertible leaves out holds and claims, which belong to people and not to the table.
func revertible(writes []room.Write) []room.Write {
	return slices.DeleteFunc(slices.Clone(writes), func(w room.Write) bool {
		before, _ := w.Before.(*room.State)
		after, _ := w.After.(*room.State)
		claim := before != nil && after != nil && before.Claim != after.Claim && before.Hand == after.Hand
		return claim || !w.Revertible()
	})
}

func pushed(steps []step, s step) []step {
	if len(steps) == keptSteps {
		steps = slices.Delete(steps, 0, 1)
	}
	return append(steps, s)
}

type undo struct {
	header
	// Player lets an owner choose whose last change to take back. Without it, it is anyone's.
	Player string `json:"player,omitzero"`
}

func (in *undo) apply(a *act) *Refusal {
	return a.takeBack(in, &a.history.done, &a.history.undone, undoWords)
}

type redo undo

func (in *redo) apply(a *act) *Refusal {
	return a.takeBack((*undo)(in), &a.history.undone, &a.history.done, redoWords)
}

// takeBackWords are the sentences in which an undo and a redo differ.
type takeBackWords struct {
	notYours, nothing, own words.Sentence
	others                 func(author string) words.Sentence
}

var (
	undoWords = takeBackWords{words.UndoNotYours, words.NothingToUndo, words.Undid, words.UndidOthers}
	redoWords = takeBackWords{words.RedoNotYours, words.NothingToRedo, words.Redid, words.RedidOthers}
)

// takeBack is rule A9. It reverts the newest of the actor's steps in from, and adds that to to.
func (a *act) takeBack(in *undo, from, to *[]step, say takeBackWords) *Refusal {
	if !a.isOwner() && in.Player != "" && in.Player != a.actor.ID {
		return refuse(Forbidden, say.notYours)
	}
	at := newest(*from, choose(a.isOwner(), in.Player, a.actor.ID))
	if at < 0 {
		return refuse(Empty, say.nothing)
	}
	s := (*from)[at]
	if s.irreversible {
		return refuse(Forbidden, words.Irreversible)
	}
	a.exemptOwnLocks(s)
	for _, w := range slices.Backward(s.writes) {
		if no := a.revert(w); no != nil {
			return no
		}
	}
	_, revealed := a.room.Resolve()
	if revealed {
		return refuse(Forbidden, words.WouldReveal)
	}
	line := say.own
	if author := a.room.Player(s.player); author != nil && author != a.actor {
		line = say.others(author.Name)
	}
	a.room.Note(a.room.Witnesses(), a.actor, line)
	a.onAccept = func(writes []room.Write) {
		*from = slices.Delete(*from, at, at+1)
		s.writes = revertible(writes)
		*to = pushed(*to, s)
	}
	return nil
}

// exemptOwnLocks keeps a lock or claim from blocking the undoing of the step that made it, or that the
// rules let pass it. What only edit mode let pass needs edit mode again.
func (a *act) exemptOwnLocks(s step) {
	a.exempt = map[room.Key]*room.State{}
	for _, w := range s.writes {
		before, _ := w.Before.(*room.State)
		if after, ok := w.After.(*room.State); ok && (!s.editMode || before == nil || before.Locked != after.Locked) {
			a.exempt[w.Key] = after
		} else if !ok && before != nil && !s.editMode {
			a.exempt[w.Key] = before
		}
	}
}

func (a *act) revert(w room.Write) *Refusal {
	if e := a.room.At(w.Key); e != nil {
		if !e.KnownTo(a.actor.Seat) {
			return changedSince()
		}
		if e.Holder() == a.actor.ID {
			a.room.Release(e)
		}
	}
	inverse, ok := a.room.Inverse(w)
	if !ok {
		return changedSince()
	}
	var no *Refusal
	switch subject := choose(w.Before != nil, w.Before, w.After).(type) {
	case *room.State:
		return a.revertEntity(inverse)
	case *room.Joint:
		no = a.checkRejoin(subject, inverse.After != nil)
	case *scene.Zone:
		no = a.permit(kind{scope: design})
	case *scene.Assembly:
		no = choose(inverse.Before == nil && a.room.Prefab(subject.Name) != nil, changedSince(), nil)
	}
	if no == nil {
		a.room.Apply(inverse)
	}
	return no
}

func changedSince() *Refusal {
	return refuse(NotFound, words.ChangedSince)
}

func (a *act) checkRejoin(j *room.Joint, joining bool) *Refusal {
	one, other := a.room.At(j.Ends[0]), a.room.At(j.Ends[1])
	if one == nil || other == nil || !one.KnownTo(a.actor.Seat) || !other.KnownTo(a.actor.Seat) {
		return changedSince()
	}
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
		if e.Height() > 0 || e.Jointed() {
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
		return a.checkDescendants(a.room.At(w.Key))
	}
	return nil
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
