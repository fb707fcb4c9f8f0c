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
	a.reshapes = true
	a.result.ID = spec.ID
	a.room.Note(one.SeenBy()&other.SeenBy(), a.actor, words.Jointed(one.Name(), other.Name(), words.Term(spec.Kind)))
	return nil
}

func checkApart(one, other *room.Entity) *Refusal {
	if one.Root() == other.Root() {
		return refuse(Invalid, words.SameAssembly)
	}
	return nil
}

// mendJoints brings along what is jointed to the pieces that the intent has placed (rule B4), and returns
// the roots that followed rigidly.
func (a *act) mendJoints() ([]*room.Entity, *Refusal) {
	if a.rewinds {
		return nil, nil
	}
	takesBack := a.terms != nil
	carried, err := a.room.MendJoints((a.reshapes || a.editing()) && !takesBack, func(root *room.Entity) bool {
		return a.check(root, subtree) == nil
	})
	return carried, invalid(err)
}

// standWithPartners brings along what is jointed to a piece that was just set down or turned over, and
// raises them all until none is lower than the piece was.
func (a *act) standWithPartners(e *room.Entity) *Refusal {
	if !e.Jointed() {
		return nil
	}
	floor, _ := e.SubtreeBounds()
	carried, no := a.mendJoints()
	rise := 0.0
	for _, root := range carried {
		low, _ := root.SubtreeBounds()
		rise = max(rise, floor[1]-low[1])
	}
	if rise > clearance {
		a.shift(append(carried, e), scene.Vec3{0, rise, 0})
	}
	return first(no, invalid(e.Fits()))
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
