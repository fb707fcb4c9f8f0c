package intents

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Referee applies the rules to one room. Every change that a person causes goes through it.
type Referee struct {
	// ReadOnly, when set, is the message with which changes that must be stored are refused.
	ReadOnly string
	// Stopwatch, when set, tells the time since some moment, and bounds how long a batch may take.
	Stopwatch func() time.Duration

	room     *room.Room
	limits   Limits
	features []Feature
	hooks    []featureHooks
	history  history
	// ownerLeft is when an owner last left for good, in Unix milliseconds.
	ownerLeft int64
	// looks has each player's last look at the top of a deck.
	looks map[string]look
}

// NewReferee returns a referee for a room, which has the features' kinds.
func NewReferee(r *room.Room, limits Limits, features ...Feature) *Referee {
	ref := &Referee{room: r, limits: limits, features: features, looks: map[string]look{}}
	for _, f := range features {
		if f.Start != nil && !f.Off {
			ref.hooks = append(ref.hooks, featureHooks{f.Name, f.Start(r)})
		}
	}
	return ref
}

// act is one intent on its way.
type act struct {
	*Referee
	actor  *room.Player
	result Result
	// trusted is a feature acting for itself. It skips the permissions and the gate, but the room's
	// structure and limits hold for it too (rule L3).
	trusted bool
	// confirmed is the intent's field, or else that of its batch.
	confirmed *bool
	// asking is the intent about which the features are being asked.
	asking action

	// irreversible marks a step that cannot be undone (rule A9).
	irreversible bool
	// revises and replaces go into the terms of a sheet's update.
	revises, replaces bool
	// noStep keeps a change out of the history, where it would stand in the way of earlier steps.
	noStep bool
	// recalled marks the rest of a batch after a recall.
	recalled bool
	// reshapes marks an edit, to which joints may be fitted (rule B4).
	reshapes bool
	// rewinds marks an undo or a redo that no later step is in the way of, and so restores joints as they were.
	rewinds bool
	// gesture is the name under which a batch joins the actor's last step.
	gesture string
	// drags and discards go into the step's terms.
	drags, discards []uint64
	// looked becomes the actor's last look, unless the intent is refused.
	looked *look
	// deeds are what the step is named by.
	deeds []deed
	// exempt has the locks that do not block the step that is being undone.
	exempt map[room.Key]locks
	// terms, if set, take the place of an ordinary step's.
	terms   *terms
	checked int // writes that have passed rule S4
}

// Apply carries out a player's intent whole, or refuses it and changes nothing (rule A1).
func (ref *Referee) Apply(player string, in Intent) Result {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil {
		return Result{Refusal: refuse(Forbidden, words.AlreadyLeft)}
	}
	if in.savesTable() {
		ref.BeforeStore()
	}
	result := a.transact(in.kind.scope <= design, func() *Refusal { return a.run(in) })
	if result.OK {
		a.keepLook()
		ref.giveUpOldSeats()
	}
	return result
}

// transact commits what change does to the room, or rolls it back. A step can be undone later.
func (a *act) transact(isStep bool, change func() *Refusal) Result {
	a.FollowDrags()
	before := a.room.Count()
	no := change()
	if no == nil {
		_, no = a.mendJoints()
	}
	writes, revealed := a.room.Resolve()
	no = first(no, a.checkLimits(before), a.checkWritable(writes))
	if no != nil {
		a.room.Rollback()
		return Result{Refusal: no}
	}
	if isStep && a.terms == nil && !a.noStep {
		a.terms = &terms{Irreversible: a.irreversible || revealed, EditMode: a.editing(), Gesture: a.gesture, Drags: a.drags, Discards: a.discards, Name: a.nameStep()}
		a.terms.Revises, a.terms.Replaces = a.revises, a.replaces
	}
	var step json.RawMessage
	if a.terms != nil {
		a.terms.exemptLocks(writes)
		step, _ = json.Marshal(a.terms) // plain data
	}
	if entry := a.room.CommitStep(a.actor.ID, step); entry != nil && a.terms != nil {
		a.history.add(entry, *a.terms)
	}
	a.FollowDrags()
	return a.result
}

func (a *act) checkLimits(before room.Counts) *Refusal {
	if most, plural := a.room.Overfull(); most > 0 {
		return refuse(Limit, words.RoomFull(most, words.Term(plural)))
	}
	return a.limits.checkGrowth(before, a.room.Count())
}

func (ref *Referee) checkWritable(writes []room.Write) *Refusal {
	if ref.ReadOnly != "" && slices.ContainsFunc(writes, room.Write.Lasting) {
		return refuse(Unavailable, words.CannotStore(ref.ReadOnly))
	}
	return nil
}

func (a *act) run(in Intent) *Refusal {
	a.result = Result{OK: true}
	if in.refusal == nil && in.action == nil {
		return refuse(Invalid, words.EmptyIntent)
	}
	if no := first(in.refusal, a.permit(in.kind)); no != nil {
		return no
	}
	if no := a.askFeatures(in); no != nil {
		return no
	}
	a.confirmed = in.confirmed
	confined := a.confinedTo(in.action)
	if no := a.applyNamed(in); no != nil {
		return no
	}
	if in.kind.scope == play {
		a.restockMarkets()
	}
	writes, _ := a.room.Resolve()
	if no := first(a.checkEyes(in.action, writes[a.checked:]), a.checkSlip(in.action, writes[a.checked:], confined)); no != nil {
		return no
	}
	for _, w := range writes[a.checked:] {
		if e := a.room.At(w.Key); e != nil && w.Revertible() {
			if no := invalid(e.Fits()); no != nil {
				return no
			}
		}
	}
	a.checked = len(writes)
	return nil
}

// permit is rules A2 and A5, and the owners' choice of what players may do.
func (a *act) permit(k kind) *Refusal {
	settings := a.room.Settings()
	switch {
	case a.trusted:
		return nil
	case k.scope <= control && a.actor.Blindfolded:
		return refuse(Forbidden, words.Blindfolded)
	case k.scope == design && !a.editing():
		return refuse(Forbidden, words.NeedsEditMode)
	case a.isOwner():
		return nil
	case k.scope == govern || k.scope == author:
		return refuse(Forbidden, words.OwnersOnly)
	case k.scope != social && a.actor.Role == scene.RoleSpectator:
		return refuse(Forbidden, words.OnlyWatching)
	case k.scope != social && settings.EditMode:
		return refuse(Forbidden, words.OwnerEditing)
	case slices.Contains(settings.Denied, k.permission):
		return refuse(Forbidden, words.TurnedOff(permissions[k.permission]))
	}
	return nil
}

func (a *act) isOwner() bool { return a.actor.Role == scene.RoleOwner }

func (a *act) editing() bool { return a.isOwner() && a.room.Settings().EditMode }

// note logs what the actor did to an entity, for those who see it.
func (a *act) note(e *room.Entity, s words.Sentence) { a.narrate(s, e) }

// announce logs what the actor did, for everyone.
func (a *act) announce(s words.Sentence) { a.room.Note(room.Everyone, a.actor, s) }

// emit records what the actor did to an entity, as an event.
func (a *act) emit(what any, e *room.Entity) { a.room.Emit(what, e, a.actor.ID) }

func first(refusals ...*Refusal) *Refusal {
	for _, no := range refusals {
		if no != nil {
			return no
		}
	}
	return nil
}

type batch struct {
	header
	Intents []json.RawMessage `json:"intents" ts:"type=Intent[]"`
	// Gesture makes one step for undo of a player's batches in a row that have the same.
	Gesture string `json:"gesture,omitzero"`
}

func (in *batch) apply(a *act) *Refusal {
	a.gesture = in.Gesture
	if len(in.Gesture) > maxGesture {
		return refuse(Invalid, words.GestureTooLong(maxGesture))
	}
	results, budget := make([]Result, len(in.Intents)), a.newBudget()
	for i, data := range in.Intents {
		part := Parse(data, a.limits, a.features...)
		if _, nested := part.action.(*batch); nested || part.kind.scope > design {
			return refuse(Invalid, words.SendAlone(i+1))
		}
		part.confirmed = cmp.Or(part.confirmed, in.Confirmed)
		before := a.room.Count()
		if no := a.run(part); no != nil {
			return no
		}
		if no := a.checkLimits(before); no != nil {
			return no
		}
		results[i] = a.result
		if no := budget.spend(a.result, len(in.Intents)-i-1); no != nil {
			return no
		}
	}
	a.result = Result{OK: true, Results: results}
	return nil
}
