package intents

import (
	"strconv"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

type flip struct {
	header
	ID string `json:"id"`
}

func (in *flip) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, subtree)
	if no != nil {
		return no
	}
	if e.WeldTop() != nil {
		return refuse(Invalid, words.FlipWelded(e.Name()))
	}
	defer a.keepRiders(e)()
	before, _ := e.SubtreeBounds()
	pose := scene.Pose{Position: e.World().Position, Rotation: turnedOver(e.World().Rotation)}
	a.room.PlaceAt(e, pose)
	if after, _ := e.SubtreeBounds(); after[1] < before[1]-clearance { // what it carried is now underneath
		pose.Position[1] += before[1] - after[1]
		a.room.PlaceAt(e, pose)
	}
	if no := a.standWithPartners(e); no != nil {
		return no
	}
	if e.World().Rotation.Angle(pose.Rotation) > 0.01 {
		return refuse(Invalid, words.FlipJointed(e.Name()))
	}
	a.emit(room.Flipped{}, e)
	if e.HidesFace() {
		a.room.Edit(e, func(s *room.State) { s.Exposed = e.FacesUp() })
		a.note(e, choose(e.FacesUp(), words.TurnedFaceUp, words.TurnedFaceDown)(a.shownName(e)))
	} else {
		a.narrate(words.TurnedOver(e.Name()), e)
	}
	return nil
}

type roll struct {
	header
	ID string `json:"id"`
}

func (in *roll) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, subtree)
	if no != nil {
		return no
	}
	a.room.Release(e)
	if e.Riding {
		a.takeOffMarker(e)
	}
	if a.room.EffectiveBodyType(e) != scene.Dynamic {
		return refuse(Invalid, words.RollNotLoose(e.Name()))
	}
	a.room.Toss(e)
	a.irreversible = true
	a.emit(room.Tossed{}, e)
	if !a.room.StartRoll(e, a.actor.ID) {
		a.note(e, words.Tossed(e.Name()))
	}
	return nil
}

// setDie turns a die to a face, with no roll.
type setDie struct {
	header
	ID string `json:"id"`
	// Face counts from 1, also on a die with values of its own.
	Face int `json:"face"`
}

func (in *setDie) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, subtree)
	switch {
	case no != nil:
		return no
	case e.Kind() != catalog.Die:
		return refuse(Invalid, words.NotADie(e.Name()))
	case e.WeldTop() != nil || e.Jointed():
		return refuse(Invalid, words.RollNotLoose(e.Name()))
	case a.room.Rolling(e):
		return refuse(Conflict, words.StillRolling(e.Name()))
	}
	a.room.Release(e)
	die, ok := a.room.SetFace(e, in.Face)
	if !ok {
		return refuse(Invalid, words.NoSuchFace(e.Name(), in.Face))
	}
	if die.Value != nil {
		die.Face = strconv.FormatFloat(*die.Value, 'f', -1, 64)
	}
	a.narrateRun(e, "die", func(*room.Run, bool) words.Sentence { return words.SetDie(e.Name(), die.Face) })
	return nil
}
