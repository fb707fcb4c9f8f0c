package intents

import (
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
)

// checks select the parts of rule A4 that an intent needs, beside the gate and the holds.
type checks uint8

const (
	// structure puts every ancestor through the gate.
	structure checks = 1 << iota
	// subtree refuses to move a descendant out of another seat's zone.
	subtree
	// evenLocked lets the entity itself be locked.
	evenLocked
	// evenInHand lets it be a card in the actor's hand.
	evenInHand
	// evenAvatar lets it be an avatar.
	evenAvatar
	// evenCarried lets an ancestor be another player's avatar.
	evenCarried
)

// find is rules A7 and H6: it returns the entity that an intent names.
func (a *act) find(id string) (*room.Entity, *Refusal) {
	e := a.room.Entity(id)
	switch {
	case id == "":
		return nil, refuse(Invalid, "That intent needs the id of a piece.")
	case e == nil || !e.KnownTo(a.actor.Seat):
		return nil, refuse(NotFound, "There is no piece %.60q on the table.", id)
	case e.Scenery:
		return nil, refuse(Scenery, "%s is scenery, and stays as it is.", e.Name())
	}
	return e, nil
}

// claim returns the entity that an intent names, if it passes rule A4.
func (a *act) claim(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.find(id)
	if no != nil {
		return nil, no
	}
	return e, a.check(e, c)
}

// gate is rule A3.
func (a *act) gate(e *room.Entity, c checks) *Refusal {
	excuse := a.excused[e.Key()]
	switch admitted := a.room.MovableBy(e).Has(a.actor.Seat); {
	case !admitted && e.Hand != "":
		return refuse(Restricted, "That card is in the %s seat's hand.", e.Hand)
	case a.editing():
	case !admitted:
		return refuse(Restricted, "%s lies in a zone that belongs to other seats.", e.Name())
	case e.Locked && c&evenLocked == 0 && (excuse == nil || !excuse.Locked):
		return refuse(Locked, "%s is locked. Unlock it first.", e.Name())
	case e.Claim.Lock && e.Claim.Player != a.actor.ID && (excuse == nil || excuse.Claim != e.Claim):
		return refuse(Owned, "%s belongs to %s.", e.Name(), a.room.Player(e.Claim.Player).Name)
	}
	return nil
}

// gateAncestors passes each ancestor through the gate, but for scenery (rule H6).
func (a *act) gateAncestors(e *room.Entity, c checks) *Refusal {
	for ancestor := range e.Ancestors() {
		if ancestor.Scenery || (c&evenCarried != 0 && isAvatar(ancestor)) {
			continue
		}
		if no := a.gate(ancestor, 0); no != nil {
			return no
		}
	}
	return nil
}

// check is rule A4.
func (a *act) check(e *room.Entity, c checks) *Refusal {
	if isAvatar(e) && c&evenAvatar == 0 {
		return refuse(Forbidden, "That cannot be done to an avatar.")
	}
	no := a.gate(e, c)
	if no == nil && e.Hand != "" && c&evenInHand == 0 {
		no = refuse(Invalid, "That card is in your hand. Play it first.")
	}
	if no == nil && c&structure != 0 {
		no = a.gateAncestors(e, c)
	}
	if no == nil && c&subtree != 0 {
		no = a.checkDescendants(e)
	}
	if no == nil {
		no = a.checkHolds(e)
	}
	return no
}

// checkDescendants names no entity, because the one in the way may be hidden. Edit mode opens no
// hidden zone (rule A5).
func (a *act) checkDescendants(e *room.Entity) *Refusal {
	for member := range e.Subtree() {
		if !member.KnownTo(a.actor.Seat) || (!a.editing() && !a.room.MovableBy(member).Has(a.actor.Seat)) {
			return refuse(Restricted, "Part of that assembly lies in a zone that belongs to other seats.")
		}
	}
	return nil
}

func (a *act) checkHolds(e *room.Entity) *Refusal {
	holder := ""
	for member := range e.Subtree() {
		if member.Holder() != "" && member.Holder() != a.actor.ID {
			holder = member.Holder()
		}
	}
	for ancestor := range e.Ancestors() {
		if ancestor.Holder() != "" && ancestor.Holder() != a.actor.ID {
			holder = ancestor.Holder()
		}
	}
	if holder != "" {
		return refuse(Held, "%s has hold of that. Wait until they let go.", a.room.Player(holder).Name)
	}
	return nil
}

func isAvatar(e *room.Entity) bool { return e.Kind() == catalog.Avatar }
