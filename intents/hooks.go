package intents

import (
	"slices"

	"github.com/baize/baize/room"
)

func (a *act) askToAdmit(piece, container *room.Entity) *Refusal {
	for _, h := range a.hooks {
		if h.Admit == nil || a.trusted {
			continue
		}
		if no := h.Admit((*Act)(a), piece, container); no != nil {
			return no
		}
	}
	return nil
}

func (a *act) overheard(text string) bool {
	return slices.ContainsFunc(a.hooks, func(h featureHooks) bool {
		return h.Overhear != nil && h.Overhear((*Act)(a.actOf(h)), a.actor, text)
	})
}

func (a *act) askFeatures(in Intent) *Refusal {
	a.asking = in.action
	for _, h := range a.hooks {
		if h.Forbid == nil || a.trusted {
			continue
		}
		if no := h.Forbid((*Act)(a), in.name); no != nil {
			return no
		}
	}
	return nil
}

// actFor runs a hook as its feature's own act, which is no step for undo.
func (ref *Referee) actFor(h featureHooks, hook func(*Act) *Refusal) {
	a := ref.actOf(h)
	if no := a.transact(false, func() *Refusal { return hook((*Act)(a)) }).Refusal; no != nil && h.RolledBack != nil {
		h.RolledBack(no)
	}
}

func (ref *Referee) actOf(h featureHooks) *act {
	a := &act{Referee: ref, actor: &room.Player{}, trusted: true}
	a.actor.Name = h.name
	return a
}

// mostEchoes is how often in a row features answer what features did.
const mostEchoes = 8

// Publish hands the room's committed changes to read and to the features, and again for as long as those
// answer with more. After each reading it calls after, which may change the room.
func (ref *Referee) Publish(read func(*room.Changes), after func()) {
	for round, more := 0, true; more; round++ {
		var events []room.Event
		ref.FollowDrags()
		ref.room.Drain(func(c *room.Changes) {
			read(c)
			events = c.Events
			for _, h := range ref.hooks {
				if h.Watch != nil {
					h.Watch(c)
				}
			}
		})
		after()
		more = round < mostEchoes && ref.answer(events)
	}
}

// answer tells the features of committed events, wakes the watchers that are due, and reports whether any acted.
func (ref *Referee) answer(events []room.Event) (acted bool) {
	for _, e := range events {
		for _, h := range ref.hooks {
			if h.Hear != nil {
				acted = true
				ref.actFor(h, func(a *Act) *Refusal { return h.Hear(a, e) })
			}
		}
	}
	for _, h := range ref.hooks {
		if h.Watch != nil && ref.wake(h) {
			acted = true
		}
	}
	return acted
}

// Due returns when a feature next wants to be woken, in Unix milliseconds, or 0. None is while the room
// cannot be stored.
func (ref *Referee) Due() int64 {
	var next int64
	for _, h := range ref.hooks {
		if due := ref.due(h); due != 0 && (next == 0 || due < next) {
			next = due
		}
	}
	return next
}

func (ref *Referee) due(h featureHooks) int64 {
	if h.Due == nil || ref.ReadOnly != "" {
		return 0
	}
	return h.Due()
}

// Wake wakes the features that are due.
func (ref *Referee) Wake() {
	for _, h := range ref.hooks {
		ref.wake(h)
	}
}

func (ref *Referee) wake(h featureHooks) bool {
	due := ref.due(h)
	if due == 0 || due > ref.room.Now {
		return false
	}
	ref.actFor(h, h.Wake)
	return true
}

// BeforeStore lets the features write what belongs with the next commit to the store.
func (ref *Referee) BeforeStore() {
	for _, h := range ref.hooks {
		if h.BeforeStore != nil {
			ref.actFor(h, h.BeforeStore)
		}
	}
}
