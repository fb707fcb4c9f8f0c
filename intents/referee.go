package intents

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Referee applies the rules to one room. Every change that a person causes goes through it.
type Referee struct {
	// ReadOnly, when set, is the message with which changes that must be stored are refused.
	ReadOnly string

	room    *room.Room
	limits  Limits
	history history
	// ownerLeft is when an owner last left for good, in Unix milliseconds.
	ownerLeft int64
}

// NewReferee returns a referee for a room.
func NewReferee(r *room.Room, limits Limits) *Referee { return &Referee{room: r, limits: limits} }

// act is one intent on its way.
type act struct {
	*Referee
	actor  *room.Player
	result Result

	// irreversible marks a step that cannot be undone (rule A9).
	irreversible bool
	// gesture is the name under which a batch joins the actor's last step.
	gesture string
	// exempt has the state in which a step that is being undone left each entity.
	exempt map[room.Key]*room.State
	// onAccept, if set, replaces the recording of a step.
	onAccept func(writes []room.Write)
	checked  int // writes that have passed rule S4
}

// Apply carries out a player's intent whole, or refuses it and changes nothing (rule A1).
func (ref *Referee) Apply(player string, in Intent) Result {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil {
		return Result{Refusal: refuse(Forbidden, words.AlreadyLeft)}
	}
	before := ref.room.Count()
	no := a.run(in)
	writes, revealed := ref.room.Resolve()
	no = first(no, ref.limits.checkGrowth(before, ref.room.Count()), ref.checkWritable(writes))
	if no != nil {
		ref.room.Rollback()
		return Result{Refusal: no}
	}
	if a.onAccept != nil {
		a.onAccept(writes)
	} else if in.kind.scope <= design {
		ref.history.record(step{player: player, irreversible: a.irreversible || revealed, editMode: a.editing(), gesture: a.gesture}, writes)
	}
	ref.room.Commit()
	return a.result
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
	if no := in.action.apply(a); no != nil {
		return no
	}
	writes, _ := a.room.Resolve()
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
	case k.scope == design && !a.editing():
		return refuse(Forbidden, words.NeedsEditMode)
	case a.isOwner():
		return nil
	case k.scope == govern:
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
func (a *act) note(e *room.Entity, s words.Sentence) { a.room.Note(e.SeenBy(), a.actor, s) }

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
	results := make([]Result, len(in.Intents))
	for i, data := range in.Intents {
		part := Parse(data, a.limits)
		if _, nested := part.action.(*batch); nested || part.kind.scope > design {
			return refuse(Invalid, words.SendAlone(i+1))
		}
		before := a.room.Count()
		if no := a.run(part); no != nil {
			return no
		}
		if no := a.limits.checkGrowth(before, a.room.Count()); no != nil {
			return no
		}
		results[i] = a.result
	}
	a.result = Result{OK: true, Results: results}
	return nil
}
