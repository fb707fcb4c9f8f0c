package intents

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

type reparent struct {
	header
	ID string `json:"id"`
	// Parent is an id or null. Leaving it out is a mistake, and detaches nothing.
	Parent             json.RawMessage `json:"parent" ts:"type=string,nullable"`
	Mode               string          `json:"mode,omitzero" ts:"oneof=attached|weld"`
	WorldPositionStays *bool           `json:"worldPositionStays,omitzero"`
	Local              scene.Placement `json:"local,omitzero"`
}

func (in *reparent) apply(a *act) *Refusal {
	var parentID string
	welding := in.Mode == "weld"
	switch {
	case json.Unmarshal(in.Parent, &parentID) != nil:
		return refuse(Invalid, words.NeedsParent)
	case in.Mode != "" && in.Mode != "attached" && !welding:
		return refuse(Invalid, words.NoSuchMode(in.Mode))
	case welding && parentID == "":
		return refuse(Invalid, words.WeldNeedsParent)
	}
	e, no := a.find(in.ID)
	no = first(no, invalid(in.Local.Check()))
	if no != nil {
		return no
	}
	var parent *room.Entity
	if parentID == "" {
		no = a.checkDetach(e)
	} else {
		parent, no = a.checkAttach(e, parentID, welding)
	}
	if no != nil {
		return no
	}
	a.room.Release(e)
	local := e.Local
	if in.WorldPositionStays == nil || *in.WorldPositionStays {
		local = room.Under(parent, e.World())
	}
	a.room.Place(e, parent, in.Local.Over(local))
	a.reshapes = true
	switch {
	case parent == nil:
		a.note(e, words.Detached(e.Name()))
	case welding:
		a.room.Edit(parent, func(s *room.State) { s.Weld = true })
		a.note(e, words.WeldedTo(e.Name(), parent.Name()))
	default:
		a.room.Note(e.SeenBy()&parent.SeenBy(), a.actor, words.Attached(e.Name(), parent.Name()))
		if e.WeldTop() == nil && isDynamic(e) && isDynamic(parent) {
			a.result.Warnings = []string{"both-dynamic"}
		}
	}
	return nil
}

func isDynamic(e *room.Entity) bool { return e.BodyType == "" || e.BodyType == scene.Dynamic }

// checkDetach lets a player out of any vehicle, and an owner take what an avatar carries (rule H10).
func (a *act) checkDetach(e *room.Entity) *Refusal {
	if e.ID == a.actor.Avatar {
		return nil
	}
	if a.isOwner() {
		return a.check(e, structure|subtree|evenAvatar|evenCarried)
	}
	return a.check(e, structure|subtree|evenAvatar)
}

func (a *act) checkAttach(e *room.Entity, parentID string, welding bool) (*room.Entity, *Refusal) {
	parent, no := a.find(parentID)
	if no != nil {
		return nil, no
	}
	forChild, forParent := structure|subtree|evenAvatar, structure|evenAvatar
	if welding {
		forChild, forParent = structure|subtree, structure|subtree
	}
	return parent, first(a.check(e, forChild), a.check(parent, forParent), a.checkLink(e, parent))
}

// checkLink is rules H2 and H3, and keeps a joint out of one assembly (rule B4).
func (a *act) checkLink(e, parent *room.Entity) *Refusal {
	switch {
	case parent.Within(e):
		return refuse(Cycle, words.UnderItself(e.Name()))
	case parent.Depth()+1+e.Height() > scene.MaxAncestors:
		return tooDeep()
	}
	for member := range e.Subtree() {
		for _, j := range a.room.JointsOf(member) {
			if a.room.At(j.Ends[0]).Root() == parent.Root() || a.room.At(j.Ends[1]).Root() == parent.Root() {
				if e.Root() != parent.Root() {
					return refuse(Invalid, words.AlreadyJointed)
				}
			}
		}
	}
	return nil
}

func tooDeep() *Refusal {
	return refuse(TooDeep, words.NestedTooDeep(scene.MaxAncestors))
}

type weld struct {
	header
	ID string `json:"id"`
	On *bool  `json:"on"`
}

func (in *weld) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, structure|subtree)
	no = first(needsOn(in.On), no)
	if no != nil {
		return no
	}
	a.room.Release(e)
	a.room.Edit(e, func(s *room.State) { s.Weld = *in.On })
	a.note(e, choose(*in.On, words.Welded, words.Unwelded)(e.Name()))
	return nil
}

type remove struct {
	header
	ID       string `json:"id"`
	Children string `json:"children,omitzero" ts:"oneof=keep|delete"`
}

func (in *remove) apply(a *act) *Refusal {
	if in.Children != "" && in.Children != "keep" && in.Children != "delete" {
		return refuse(Invalid, words.BadChildren(in.Children))
	}
	e, no := a.findAllowed(in.ID, structure|evenInHand)
	if no != nil {
		return no
	}
	doomed := []*room.Entity{e}
	if in.Children == "delete" {
		if no := a.checkDescendants(e); no != nil {
			return no
		}
		doomed = slices.Collect(e.Subtree())
	}
	for _, member := range doomed[1:] {
		if _, no := a.findAllowed(member.ID, 0); no != nil {
			return no
		}
	}
	a.note(e, words.Deleted(e.Name()))
	for _, member := range slices.Backward(doomed) {
		a.discard(member)
	}
	return nil
}

// discard deletes an entity, and closes the gap if it was in a hand.
func (a *act) discard(e *room.Entity) {
	a.room.Remove(e)
	if e.Hand != "" {
		a.room.Fan(e.Hand, a.room.Hand(e.Hand))
	}
}

func needsOn(on *bool) *Refusal {
	if on == nil {
		return refuse(Invalid, words.NeedsOn)
	}
	return nil
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
