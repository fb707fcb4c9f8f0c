package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// A release slower than both of these puts a piece down, and a faster one throws it.
const (
	throwSpeed = 1.5
	throwSpin  = 3
)

type grab struct {
	header
	ID       string `json:"id"`
	Escalate *bool  `json:"escalate,omitzero"`
}

func (in *grab) apply(a *act) *Refusal {
	picked, no := a.find(in.ID)
	if no != nil {
		return no
	}
	target, no := a.grabTarget(picked, in.Escalate == nil || *in.Escalate || a.actor.Device == scene.VR)
	no = first(no, a.check(target, subtree|evenInHand))
	if no != nil {
		return no
	}
	if a.ReadOnly != "" { // it could not be put down
		return refuse(Unavailable, words.CannotStore(a.ReadOnly))
	}
	a.result.Target, a.result.Stream = target.ID, a.room.Grab(target, a.actor.ID)
	return nil
}

// grabTarget is rules G1 to G4: it returns the target of a grab.
func (a *act) grabTarget(picked *room.Entity, escalate bool) (*room.Entity, *Refusal) {
	weldTop := picked.WeldTop()
	if isAvatar(picked) {
		return picked, nil
	}
	if weldTop == nil && picked.Parent() != nil && (picked.Grabbable() || picked.AttachesOnDrop()) {
		return picked, a.gateAncestors(picked, 0)
	}
	target := picked
	for ancestor := range picked.Ancestors() {
		inWeld := target.WeldTop() != nil
		if !escalate && !inWeld {
			break
		}
		if no := a.stopsClimb(ancestor); no != nil {
			if inWeld {
				return target, no
			}
			break
		}
		target = ancestor
	}
	return target, nil
}

func (a *act) stopsClimb(ancestor *room.Entity) *Refusal {
	switch {
	case ancestor.Scenery:
		return refuse(Scenery, words.WeldedToScenery)
	case isAvatar(ancestor):
		return refuse(Forbidden, words.BeingCarried)
	}
	return a.gate(ancestor, 0)
}

type release struct {
	header
	ID       string      `json:"id"`
	Position *scene.Vec3 `json:"position,omitzero"`
	Rotation *scene.Quat `json:"rotation,omitzero"`
	Velocity scene.Vec3  `json:"velocity,omitzero"`
	Spin     scene.Vec3  `json:"spin,omitzero"`
	Land     bool        `json:"land,omitzero"`
	// Cancel puts the piece, and all that the drag has moved, back as they were. The other fields mean nothing then.
	Cancel bool `json:"cancel,omitzero"`
}

func (in *release) apply(a *act) *Refusal {
	e, no := a.find(in.ID)
	if no != nil {
		return no
	}
	if e.Holder() != a.actor.ID {
		return refuse(NotHeld, words.NotHolding(e.Name()))
	}
	final := scene.Placement{Position: in.Position, Rotation: in.Rotation}
	if no := first(invalid(final.Check()), invalid(checkSpeed(in.Velocity)), invalid(checkSpeed(in.Spin))); no != nil {
		return no
	}
	a.drags = append(a.drags, e.Drag())
	if in.Cancel {
		a.cancelDrag(e)
		return nil
	}
	start, sawStart := e.PickedUpAt()
	fromHand := e.Hand != ""
	if no := in.letGo(a, e, final); no != nil || fromHand {
		return no
	}
	a.narrateLoss(e, start, sawStart)
	if e.Hand == "" && a.room.At(e.Key()) != nil && !in.throws() {
		a.narrateMove(e, start, sawStart)
	}
	return nil
}

func (in *release) throws() bool { return in.Velocity.Len() > throwSpeed || in.Spin.Len() > throwSpin }

func (in *release) letGo(a *act, e *room.Entity, final scene.Placement) *Refusal {
	a.irreversible = a.irreversible || e.RevealedByHold()
	a.room.Release(e)
	tethered := in.Land && e.Jointed() && !a.editing() // it is where its joints let it be
	thrown := in.throws()
	if !tethered {
		a.room.Move(e, a.inSight(e, final.Over(e.World()).Pose, !in.Land && !thrown))
	}
	if no := invalid(e.Fits()); no != nil {
		return no
	}
	if e.Kind() == catalog.Card {
		a.changeHands(e)
	}
	if e.Hand != "" {
		return nil
	}
	a.room.Throw(e, in.Velocity, in.Spin)
	if thrown {
		a.takeOffMarker(e)
		rolled := a.room.StartRoll(e, a.actor.ID)
		a.irreversible = a.irreversible || rolled
		if rolled {
			a.emit(room.Tossed{}, e)
		} else {
			a.narrate(words.Threw(e.Name()), e)
		}
	} else if in.Land && !tethered {
		a.landOnItsSide(e)
		return a.standWithPartners(e)
	}
	return nil
}

// checkSpeed lets through any velocity whose length can be worked out. The room clamps it.
func checkSpeed(v scene.Vec3) error { return scene.Placement{Position: &v}.Check() }
