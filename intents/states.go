package intents

import (
	"errors"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// switchState gives a piece another of its forms. It keeps its id, its place and its links, but for the
// children that belong to a state.
type switchState struct {
	header
	ID    string `json:"id"`
	State *int   `json:"state,omitzero"`
}

func (in *switchState) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked|evenInHand|subtree)
	if no != nil {
		return no
	}
	count := len(e.States) + 1
	to := (e.State.State + 1) % count
	if in.State != nil {
		to = *in.State
	}
	switch {
	case e.TwoSided() && !a.knowsFace(e): // whether it has states is a secret
		return refuse(Invalid, words.FaceDown)
	case count == 1:
		return refuse(Invalid, words.NoOtherState(e.Name()))
	case to < 0 || to >= count:
		return refuse(Invalid, words.NoSuchState(e.Name(), count-1))
	}
	left := scene.Entity{Prefab: e.Prefab, Traits: withPlaceTraits(e.Traits, scene.Traits{}), Scripted: e.Scripted, Contents: a.room.Unpack(e.Items)}
	left.State = 0
	a.room.PackState(e, &left)
	all := slices.Insert(slices.Clone(e.States), e.State.State, left)
	next := all[to]
	if e.Hand != "" && (next.Prefab != e.Prefab || len(next.Parts) > 0) {
		return refuse(Invalid, words.StateNotACard)
	}
	if e.Hand == "" {
		a.note(e, words.ChangedState(e.Name()))
	}
	a.reshapes = true
	a.room.Discard(e.Items)
	items := a.room.Pack(next.Contents)
	if next.GUID != "" && next.GUID != e.GUID {
		next.GUID = a.room.FreeGUID(next.GUID)
	}
	a.resize(e, func(s *room.State) {
		s.Scripted = next.Scripted
		s.Prefab, s.Traits, s.Items = next.Prefab, withPlaceTraits(next.Traits, s.Traits), items
		s.State, s.States = to, slices.Delete(all, to, to+1)
		s.Weld = s.Weld || (len(next.Parts) > 0 && e.Parent() == nil)
	})
	if len(next.Parts) > 0 {
		loosen, err := a.room.BringParts(e, &room.Item{Entity: next}, a.isRecalledTo)
		if err != nil {
			return invalid(errors.Unwrap(err))
		}
		loosen()
	}
	if e.Hand != "" {
		a.room.Fan(e.Hand, a.room.Hand(e.Hand))
	} else {
		a.room.Edit(e, func(s *room.State) { s.Exposed = e.HidesFace() && e.FacesUp() && e.Holder() == "" })
	}
	return nil
}

// withPlaceTraits returns a form with the traits that belong to a piece's place in the game taken from another.
func withPlaceTraits(form, from scene.Traits) scene.Traits {
	form.BodyType, form.Locked, form.Weld, form.Scenery, form.SyncParent = from.BodyType, from.Locked, from.Weld, from.Scenery, from.SyncParent
	form.Hand, form.Shown, form.Home = from.Hand, from.Shown, from.Home
	form.Tapped, form.PlayedBy, form.Riding = from.Tapped, from.PlayedBy, from.Riding
	return form
}
