package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

type joint struct {
	header
	scene.Joint `ts:"without=id"`
}

func (in *joint) apply(a *act) *Refusal {
	spec := in.Joint
	if spec.ID != "" {
		return refuse(Invalid, words.JointIDGiven)
	}
	if no := invalid(spec.Check()); no != nil {
		return no
	}
	one, oneNo := a.findAllowed(spec.A, structure)
	other, otherNo := a.findAllowed(spec.B, structure)
	if no := first(oneNo, otherNo); no != nil {
		return no
	}
	if no := checkApart(one, other); no != nil {
		return no
	}
	spec.ID = a.room.NewID()
	a.room.Connect(spec, one, other)
	a.result.ID = spec.ID
	a.room.Note(one.SeenBy()&other.SeenBy(), a.actor, words.Jointed(one.Name(), other.Name(), string(spec.Kind)))
	return nil
}

func checkApart(one, other *room.Entity) *Refusal {
	if one.Root() == other.Root() {
		return refuse(Invalid, words.SameAssembly)
	}
	return nil
}

type unjoint struct {
	header
	ID string `json:"id"`
}

func (in *unjoint) apply(a *act) *Refusal {
	j := a.room.Joint(in.ID)
	if j == nil || !a.room.At(j.Ends[0]).KnownTo(a.actor.Seat) || !a.room.At(j.Ends[1]).KnownTo(a.actor.Seat) {
		return refuse(NotFound, words.NoSuchJoint(in.ID))
	}
	one, other := a.room.At(j.Ends[0]), a.room.At(j.Ends[1])
	if no := first(a.check(one, structure), a.check(other, structure)); no != nil {
		return no
	}
	a.room.Disconnect(j)
	a.room.Note(one.SeenBy()&other.SeenBy(), a.actor, words.Unjointed(one.Name(), other.Name()))
	return nil
}
