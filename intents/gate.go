package intents

import (
	"github.com/baize/baize/internal/words"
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
	// evenUnderLocked lets an ancestor be locked.
	evenUnderLocked
)

// find returns the entity that an intent names. One that is hidden from the actor is refused like
// one that does not exist (rule A7), and scenery is refused too (rule H6).
func (a *act) find(id string) (*room.Entity, *Refusal) {
	e := a.viewer().Entity(id)
	if a.trusted {
		e = a.room.Entity(id)
	}
	switch {
	case id == "":
		return nil, refuse(Invalid, words.NeedsID)
	case e == nil, a.recalled && a.mightHaveBeenRecalled(e):
		return nil, refuse(NotFound, words.NoSuchPiece(id))
	case e.Scenery:
		return nil, refuse(Scenery, words.IsScenery(e.Name()))
	}
	return e, nil
}

// mightHaveBeenRecalled reports whether it is a secret that a recall has left a piece. The rest of a batch
// must not find it, or it could probe for such pieces and be rolled back.
func (a *act) mightHaveBeenRecalled(e *room.Entity) bool {
	return !a.trusted && e.Existed() && (e.Pile || (e.Kind() == catalog.Card && !a.knowsFace(e)))
}

func (a *act) viewer() room.Viewer { return a.room.Viewer(a.actor.ID) }

func (a *act) knows(e *room.Entity) bool { return a.trusted || e.KnownTo(a.actor.Seat) }

func (a *act) knowsFace(e *room.Entity) bool { return a.trusted || e.FaceKnownTo(a.actor.Seat) }

// findAllowed returns the entity that an intent names, if the actor may act on it (rule A4).
func (a *act) findAllowed(id string, c checks) (*room.Entity, *Refusal) {
	e, no := a.find(id)
	if no != nil {
		return nil, no
	}
	return e, a.check(e, c)
}

// gate refuses an entity that is in another seat's hand or zone, is locked, or is locked to its
// owner (rule A3).
func (a *act) gate(e *room.Entity, c checks) *Refusal {
	exempt := a.exempt[e.Key()]
	switch admitted := a.room.MovableBy(e).Has(a.actor.Seat); {
	case a.trusted:
	case !admitted && e.Hand != "":
		return refuse(Restricted, words.InOthersHand(a.room.Called(e.Hand)))
	case !e.WholeFor().Has(a.actor.Seat):
		return refuse(Restricted, words.UnderFog(e.Name()))
	case a.editing():
	case !admitted:
		return refuse(Restricted, words.InOthersZone(e.Name()))
	case e.Locked && c&evenLocked == 0 && !exempt.Locked:
		if a.isOthersScoreboard(e) { // which the actor cannot unlock
			return refuse(Locked, a.belongsTo(e))
		}
		return refuse(Locked, words.IsLocked(e.Name()))
	case e.Claim.Lock && e.Claim.Player != a.actor.ID && exempt.Claim != e.Claim:
		return refuse(Owned, a.belongsTo(e))
	}
	return nil
}

// isOthersScoreboard reports whether a piece is locked, and claimed with a lock by someone else.
func (a *act) isOthersScoreboard(e *room.Entity) bool {
	return e.Locked && e.Claim.Lock && e.Claim.Player != a.actor.ID
}

func (a *act) belongsTo(e *room.Entity) words.Sentence {
	return words.BelongsTo(e.Name(), a.room.Player(e.Claim.Player).Name)
}

// gateAncestors passes each ancestor through the gate, but for scenery (rule H6).
func (a *act) gateAncestors(e *room.Entity, c checks) *Refusal {
	for ancestor := range e.Ancestors() {
		if ancestor.Scenery || (c&evenCarried != 0 && isAvatar(ancestor)) {
			continue
		}
		if no := a.gate(ancestor, choose(c&evenUnderLocked != 0, evenLocked, 0)); no != nil {
			return no
		}
	}
	return nil
}

// check puts an entity through the gate, and refuses it while someone else holds it or anything
// above or below it (rule A4).
func (a *act) check(e *room.Entity, c checks) *Refusal {
	if isAvatar(e) && c&evenAvatar == 0 {
		return refuse(Forbidden, words.NotToAnAvatar)
	}
	no := a.gate(e, c)
	if no == nil && e.Hand != "" && c&evenInHand == 0 {
		no = refuse(Invalid, words.InYourHand)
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
		if !a.knows(member) || (!a.trusted && !member.WholeFor().Has(a.actor.Seat)) || (!a.trusted && !a.editing() && !a.room.MovableBy(member).Has(a.actor.Seat)) {
			return refuse(Restricted, words.PartInOthersZone)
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
		return refuse(Held, words.HeldBy(a.room.Player(holder).Name))
	}
	return nil
}

func isAvatar(e *room.Entity) bool { return e.Kind() == catalog.Avatar }
