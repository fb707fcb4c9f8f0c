package intents

import (
	"errors"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// These let a feature that acts for itself handle pieces by the rules' own steps. Each belongs inside a Try.

// Try makes one change among many, and takes it alone back if it refuses, or breaks the room's limits or
// the rules of space. So the act as a whole need not fail.
func (a *Act) Try(change func() *Refusal) (no *Refusal) {
	before := a.room.Count()
	earlier, _ := a.room.Uncommitted()
	a.room.Try(func() bool {
		if no = change(); no == nil {
			no = first((*act)(a).checkPlaces(len(earlier)), (*act)(a).checkLimits(before))
		}
		return no == nil
	})
	writes, _ := a.room.Uncommitted()
	a.checked = len(writes)
	return no
}

// checkPlaces checks the pieces among the open writes from one on, and brings along what is jointed to them.
func (a *act) checkPlaces(from int) *Refusal {
	writes, _ := a.room.Uncommitted()
	jointed := false
	for _, w := range writes[from:] {
		if e := a.room.At(w.Key); e != nil {
			if no := first(invalid(e.Fits()), a.limits.CheckMetadata(&e.Traits)); no != nil {
				return no
			}
			jointed = jointed || e.Jointed()
		}
	}
	if !jointed {
		return nil
	}
	a.reshapes = true
	_, no := a.mendJoints()
	return no
}

// Build adds a copy of a checked assembly, and returns its roots.
func (a *Act) Build(assembly *scene.Assembly) ([]*room.Entity, *Refusal) {
	if no := a.limits.CheckScene(&scene.Scene{Entities: assembly.Entities}); no != nil {
		return nil, no
	}
	roots, _, err := a.room.Build(assembly)
	return roots, buildRefusal(err)
}

// TopIndex returns the index of the item that comes out of a deck or a bag next.
func TopIndex(container *room.Entity) int { return topIndex(container) }

// TakeOut puts an item of a deck or a bag just above it, and has place put that somewhere while it is
// still one piece with its parts. A pile stays, however few cards it has left.
func (a *Act) TakeOut(container *room.Entity, index int, place func(*room.Entity)) (*room.Entity, *Refusal) {
	item := *a.room.Item(container.Items[index])
	taken := (*act)(a).takeOut(container, index)
	loosen, err := a.room.BringParts(taken, &item, choose(container.Infinite, nil, (*act)(a).isRecalledTo))
	if err != nil {
		return nil, invalid(errors.Unwrap(err))
	}
	place(taken)
	loosen()
	return taken, nil
}

// TakeChips lifts some chips off a stack that has more.
func (a *Act) TakeChips(stack *room.Entity, count int) (*room.Entity, *Refusal) {
	return (*act)(a).takeChips(stack, &count)
}

// LiftOff makes a pile, just above a deck, of so many cards from its top.
func (a *Act) LiftOff(deck *room.Entity, count int) *room.Entity {
	return (*act)(a).liftOff(deck, count)
}

// SetItems replaces the list of what a deck or a bag holds.
func (a *Act) SetItems(container *room.Entity, items []room.Key) {
	(*act)(a).setItems(container, items)
}

// Stack puts a piece into a deck or a bag, or on a card or a stack, and returns what then holds both.
func (a *Act) Stack(e, onto *room.Entity, bottom bool) (*room.Entity, *Refusal) {
	a.room.Release(e)
	if no := (*act)(a).checkStack(e, onto); no != nil {
		return nil, no
	}
	(*act)(a).merge(e, onto, bottom)
	return a.room.Entity(a.result.ID), nil
}

// DropTarget returns the deck, card, stack or bag that a piece would go into if it were dropped, or nil.
func (a *Act) DropTarget(e *room.Entity) *room.Entity { return (*act)(a).dropTarget(e) }

// SetBeside puts a piece down on the nearest free spot beside another.
func (a *Act) SetBeside(e, anchor *room.Entity) { (*act)(a).setBeside(e, anchor) }

// Lower moves a piece straight down, or up, until it stands on what lies below it.
func (a *Act) Lower(e *room.Entity) { (*act)(a).lower(e) }

// Give puts a card at the right of a seat's hand.
func (a *Act) Give(seat scene.Seat, card *room.Entity) *Refusal {
	if card.Kind() != catalog.Card || !card.Alone() {
		return refuse(Invalid, words.CardAttached)
	}
	if from := card.Hand; from != "" && from != seat {
		a.room.HandOver(card)
		a.room.Fan(from, a.room.Hand(from))
	} else if from == seat {
		return nil
	}
	(*act)(a).giveTo(seat, []*room.Entity{card})
	return nil
}

// LeaveHand makes a card in a hand part of the table, where it is.
func (a *Act) LeaveHand(card *room.Entity) { (*act)(a).leaveHand(card) }

// Seat moves a player to an empty seat, or with "" out of theirs, as an owner could.
func (a *Act) Seat(p *room.Player, seat scene.Seat) *Refusal {
	if seat != "" {
		if no := a.checkSeat(seat, p, true); no != nil {
			return no
		}
		a.room.Note(room.Everyone, p, a.passageTo(seat, p).taken(a.room.Called(seat)))
	}
	a.moveTo(p, seat)
	return nil
}

// CanStack reports whether Stack would take two pieces.
func (a *Act) CanStack(e, onto *room.Entity) bool { return (*act)(a).checkStack(e, onto) == nil }
