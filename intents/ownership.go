package intents

import (
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
)

type lock struct {
	header
	ID string `json:"id"`
	On *bool  `json:"on"`
}

func (in *lock) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, structure|evenLocked)
	no = first(needsOn(in.On), no)
	if no != nil {
		return no
	}
	a.room.Release(e)
	a.room.Edit(e, func(s *room.State) { s.Locked = *in.On })
	a.note(e, choose(*in.On, words.Locked, words.Unlocked)(e.Name()))
	return nil
}

type own struct {
	header
	ID       string `json:"id"`
	WithLock bool   `json:"withLock,omitzero"`
}

func (in *own) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, structure|choose(a.isOwner(), evenLocked|evenUnderLocked, 0))
	if no != nil {
		return no
	}
	a.room.Edit(e, func(s *room.State) { s.Claim = room.Claim{Player: a.actor.ID, Lock: in.WithLock} })
	a.note(e, words.Claimed(e.Name()))
	return nil
}

type disown own

func (in *disown) apply(a *act) *Refusal {
	e, no := a.find(in.ID)
	switch {
	case no != nil:
		return no
	case isAvatar(e):
		return refuse(Forbidden, words.AvatarAlwaysOwned)
	case e.Claim.Player != "" && e.Claim.Player != a.actor.ID && !a.isOwner():
		return refuse(Owned, words.BelongsTo(e.Name(), a.room.Player(e.Claim.Player).Name))
	}
	if e.Claim.Player != "" {
		a.narrate(words.Disowned(e.Name()), e)
	}
	a.room.Edit(e, func(s *room.State) { s.Claim = room.Claim{} })
	return nil
}
