package intents

import (
	"iter"
	"maps"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room"
)

const (
	// The history keeps the newest steps within both of these, and the very newest whatever its size.
	keptSteps = 100
	keptBytes = 8 << 20
	// A gesture that has made this many changes goes on in a new step.
	gestureDiffs = 20_000
	maxGesture   = 64
)

// terms are what the journal keeps of a step beside its changes.
type terms struct {
	// Irreversible steps shuffled, rolled or revealed something.
	Irreversible bool `json:"irreversible,omitempty"`
	EditMode     bool `json:"editMode,omitempty"`
	// Gesture is the name that the batches of this step share, if any.
	Gesture string   `json:"gesture,omitempty"`
	Name    stepName `json:"name,omitzero"`
	// TakesBack is the number of the step that this one undoes or redoes.
	TakesBack uint64 `json:"takesBack,omitempty"`
	// Drags are the numbers of the drags that the step began or ended. Steps that share one are one step.
	Drags []uint64 `json:"drags,omitempty"`
	// Amends is the drag whose step these changes belong to.
	Amends uint64 `json:"amends,omitempty"`
	// Discards are the numbers of steps that were taken back for good, by cancelling their drags.
	Discards []uint64 `json:"discards,omitempty"`
	// Revises marks the update of a spreadsheet, and Replaces one that put other cards in the place of secret ones.
	Revises  bool `json:"revises,omitempty"`
	Replaces bool `json:"replaces,omitempty"`
	// Forgets ends the history: no earlier step can be undone.
	Forgets bool               `json:"forgets,omitempty"`
	Exempt  map[room.Key]locks `json:"exempt,omitempty"`
}

// locks are what held a piece fast when a step left it.
type locks struct {
	Locked bool       `json:"locked,omitempty"`
	Claim  room.Claim `json:"claim,omitzero"`
}

// exemptLocks keeps a lock or claim from blocking the undoing of the step that made it, or that the
// rules let pass it. What only edit mode let pass needs edit mode again.
func (t *terms) exemptLocks(writes []room.Write) {
	if t.Irreversible {
		return
	}
	t.Exempt = map[room.Key]locks{}
	for _, w := range writes {
		before, _ := w.Before.(*room.State)
		left, stays := w.After.(*room.State)
		if !stays {
			left = before
		}
		lockedHere := stays && (before == nil || before.Locked != left.Locked)
		switch {
		case left == nil || (t.EditMode && !lockedHere) || !w.Revertible():
		case left.Locked || left.Claim.Lock:
			t.Exempt[w.Key] = locks{left.Locked, left.Claim}
		default:
			delete(t.Exempt, w.Key)
		}
	}
}

// step is one accepted intent's changes to the table.
type step struct {
	terms
	n      uint64 // of its newest entry in the journal
	player string
	diffs  []room.Diff
	assets []string
	size   int
}

// history has the steps that can be undone, and the undoings, which a redo undoes in turn. It is made
// from the journal's entries alone, so it is the same after a restart.
type history struct{ done, undone []step }

// Recall takes up the steps in a room's stored journal, oldest first.
func (ref *Referee) Recall(entry *room.Entry) error {
	if entry.Step == nil {
		return nil
	}
	var t terms
	err := fastjson.Unmarshal(entry.Step, &t)
	if err == nil {
		ref.history.add(entry, t)
	}
	return err
}

// Assets yields the art that the room names, or that an undo or a redo would bring back.
func (ref *Referee) Assets() iter.Seq[string] {
	names := slices.Collect(ref.room.Assets())
	for _, s := range slices.Concat(ref.history.done, ref.history.undone) {
		names = append(names, s.assets...)
	}
	return slices.Values(names)
}

func (h *history) add(entry *room.Entry, t terms) {
	s := step{terms: t, n: entry.N, player: entry.Player, assets: entry.Assets}
	s.diffs = slices.DeleteFunc(slices.Clone(entry.Diffs), func(d room.Diff) bool { return !d.Undone })
	switch {
	case t.Forgets:
		*h = history{}
	case len(t.Discards) > 0:
		h.done = slices.DeleteFunc(h.done, func(s step) bool { return slices.Contains(t.Discards, s.n) })
	case t.Amends != 0:
		h.amend(s)
	case t.TakesBack != 0:
		h.turn(s)
	case len(s.diffs) > 0:
		h.record(s)
	}
	h.trim()
}

// turn replaces a step with its undoing, in the other list. That belongs to the first step's author.
func (h *history) turn(s step) {
	for _, lists := range [][2]*[]step{{&h.done, &h.undone}, {&h.undone, &h.done}} {
		from, to := lists[0], lists[1]
		if at := slices.IndexFunc(*from, func(other step) bool { return other.n == s.TakesBack }); at >= 0 {
			s.player = (*from)[at].player
			*from, *to = slices.Delete(*from, at, at+1), pushed(*to, s)
			return
		}
	}
}

func (h *history) record(s step) {
	if at := newest(h.done, s.player); at >= 0 && s.continues(h.done[at]) {
		s = joinSteps(h.done[at], s)
		h.done = slices.Delete(h.done, at, at+1)
	}
	if len(s.diffs) > 0 || s.Irreversible { // a gesture may end where it began
		h.done = pushed(h.done, s)
	}
	h.undone = slices.DeleteFunc(h.undone, func(u step) bool { return u.player == s.player })
}

// trim drops the oldest steps until the rest fit in keptBytes.
func (h *history) trim() {
	size := 0
	for _, list := range [...][]step{h.done, h.undone} {
		for i := range list {
			size += list[i].size
		}
	}
	for size > keptBytes && len(h.done)+len(h.undone) > 1 {
		oldest := &h.done
		if len(h.done) == 0 || (len(h.undone) > 0 && h.undone[0].n < h.done[0].n) {
			oldest = &h.undone
		}
		size -= (*oldest)[0].size
		*oldest = slices.Delete(*oldest, 0, 1)
	}
}

func pushed(steps []step, s step) []step {
	if s.Irreversible { // it only stands in the way of those before it
		s.diffs, s.assets = nil, nil
	}
	s.measure()
	if len(steps) == keptSteps {
		steps = slices.Delete(steps, 0, 1)
	}
	return append(steps, s)
}

func (s *step) measure() {
	s.size = 0
	for i := range s.diffs {
		s.size += s.diffs[i].Size()
	}
}

// newest returns the index of a player's last step, or with "" of anyone's, or -1.
func newest(steps []step, player string) int {
	at := len(steps) - 1
	for at >= 0 && player != "" && steps[at].player != player {
		at--
	}
	return at
}

func (s step) continues(earlier step) bool {
	sameDrag := slices.ContainsFunc(s.Drags, func(drag uint64) bool { return slices.Contains(earlier.Drags, drag) })
	return (sameDrag || (s.Gesture != "" && s.Gesture == earlier.Gesture)) && s.EditMode == earlier.EditMode && len(earlier.diffs) < gestureDiffs
}

// joinSteps makes one step of two. A move that takes up where the piece's last change left off becomes
// part of that change, so a long drag costs no more than a short one.
func joinSteps(s, later step) step {
	last := map[room.Ref]int{}
	for i := range s.diffs {
		last[s.diffs[i].Ref] = i
	}
	for _, d := range later.diffs {
		if i, ok := last[d.Ref]; ok && s.diffs[i].LeadsTo(&d) {
			s.diffs[i].Extend(&d)
		} else {
			last[d.Ref], s.diffs = len(s.diffs), append(s.diffs, d)
		}
	}
	s.diffs = slices.DeleteFunc(s.diffs, func(d room.Diff) bool { return d.GoesNowhere() })
	if s.Exempt == nil {
		s.Exempt = map[room.Key]locks{}
	}
	maps.Copy(s.Exempt, later.Exempt)
	s.Drags = slices.Concat(s.Drags, later.Drags)
	s.n, s.Irreversible, s.assets = later.n, s.Irreversible || later.Irreversible, append(s.assets, later.assets...)
	return s
}
