package intents

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/room"
)

// FollowDrags adds to each drag's step what the drag has moved since, as the engine tells it.
func (ref *Referee) FollowDrags() {
	entries := ref.room.JournalDrags(func(drag uint64) json.RawMessage {
		step, _ := json.Marshal(terms{Amends: drag}) // plain data
		return step
	})
	for _, entry := range entries {
		_ = ref.Recall(entry) // its step has just been encoded
	}
}

// stepOf returns the index of the step that a drag is part of, or -1.
func (h *history) stepOf(drag uint64) int {
	return slices.IndexFunc(h.done, func(s step) bool { return slices.Contains(s.Drags, drag) })
}

func (h *history) amend(more step) {
	if at := h.stepOf(more.Amends); at >= 0 && !h.done[at].Irreversible {
		s := &h.done[at]
		s.diffs = append(s.diffs, more.diffs...)
		s.measure()
	}
}

// staysPut reports whether undo leaves alone a piece that a step only knocked. It does if anyone has had
// to do with the piece since, or the actor may not move it.
func (a *act) staysPut(d *room.Diff, s step) bool {
	e := a.room.At(d.Key)
	if e == nil || !a.knows(e) || e.Parent() != nil || a.check(e, subtree) != nil {
		return true
	}
	if _, ok := a.room.Inverse(d); !ok {
		return true
	}
	return slices.ContainsFunc(a.history.done, func(later step) bool {
		return later.n > s.n && slices.ContainsFunc(later.diffs, func(other room.Diff) bool { return other.Ref == d.Ref && !other.Knocked })
	})
}

// cancelDrag puts back all that a drag has moved. A piece that it took out goes back in.
func (a *act) cancelDrag(e *room.Entity) {
	at := a.history.stepOf(e.Drag())
	a.room.PutBack(e)
	if e.Hand != "" {
		a.room.Fan(e.Hand, a.room.Hand(e.Hand))
	}
	if at < 0 {
		return
	}
	taking := a.history.done[at]
	if !taking.Irreversible && a.room.Try(func() bool { return a.revertStep(taking) == nil }) {
		a.discards = append(a.discards, taking.n)
	} else {
		a.land(e)
	}
}
