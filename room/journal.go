package room

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Entry is one commit in the journal: who changed what, and when. Holds and presence are left out,
// and motion is there only as the pose in which a piece came to rest.
type Entry struct {
	// N rises from one entry to the next, with gaps.
	N      uint64 `json:"n"`
	Time   int64  `json:"time"`
	Player string `json:"player,omitempty"`
	// Step is what the referee needs to undo the entry, if it is a step.
	Step  json.RawMessage `json:"step,omitempty"`
	Diffs []Diff          `json:"diffs"`
	// Assets is the art that undoing the entry would bring back.
	Assets []string `json:"assets,omitempty"`
}

// journal appends the open writes to the changes as an entry, and returns it. It returns nil if
// there is nothing to keep.
func (r *Room) journal(player string, step json.RawMessage) *Entry {
	entry := &Entry{Time: r.Now, Player: player, Step: step}
	for writes := r.open.writes; len(writes) > 0; {
		w, undone := writes[0], writes[0].Revertible()
		for writes = writes[1:]; len(writes) > 0 && writes[0].Ref == w.Ref && writes[0].aside == w.aside && writes[0].Revertible() == undone; writes = writes[1:] {
			w.After = writes[0].After
		}
		r.addDiff(entry, w, undone)
	}
	slices.Sort(entry.Assets)
	entry.Assets = slices.Compact(entry.Assets)
	return r.append(entry)
}

func (r *Room) addDiff(entry *Entry, w Write, undone bool) {
	before, _ := w.Before.(*State)
	after, _ := w.After.(*State)
	switch {
	case w.Kind == kindText: // it outlasts the records that name it
		return
	case w.Kind == kindLine && w.After == nil: // the journal is the long log
		return
	case w.aside && before != nil && after != nil && before.Cover == after.Cover: // its pose is kept once it rests
		return
	case w.Kind != kindLine && !undone && !w.Lasting():
		return
	case !undone && before != nil && after != nil: // its pose is kept once it rests
		still := *after
		still.Local = before.Local
		w.After = &still
	case w.Kind == kindEntity:
		r.keepPose(entry, w.Key, before, after)
	}
	d, differs := diffOf(w.Ref, r.abridged(w.Before), r.abridged(w.After))
	if !differs {
		return
	}
	d.Undone = undone
	entry.Diffs = append(entry.Diffs, d)
	if kept := w.shelf.assets(w.After); undone {
		entry.Assets = append(entry.Assets, slices.DeleteFunc(w.shelf.assets(w.Before), func(asset string) bool { return slices.Contains(kept, asset) })...)
	}
}

// keepPose notes the pose that a write leaves a piece in. If the piece had moved since the journal last
// had it, that motion goes first, so that each diff starts where the one before it ended.
func (r *Room) keepPose(entry *Entry, key Key, before, after *State) {
	e := r.entities[key]
	if e == nil {
		e = r.open.buried[key]
	}
	if before != nil && after != nil && before.Local == after.Local {
		return
	}
	if before != nil {
		e.journalMotion(entry, before)
	}
	if after != nil {
		e.journaled = after.Local
	}
}

func (e *Entity) journalMotion(entry *Entry, to *State) {
	if e.journaled != to.Local {
		entry.Diffs = append(entry.Diffs, moveOf(e, e.journaled, to.Local))
		e.journaled = to.Local
	}
}

func moveOf(e *Entity, from, to scene.Transform) Diff {
	return Diff{Ref: e.Ref(), Fields: map[string][2]json.RawMessage{localField: {encoded(from), encoded(to)}}}
}

// journalRests adds an entry for the pieces that have come to rest somewhere new.
func (r *Room) journalRests() {
	entry := Entry{Time: r.Now}
	for _, list := range [...][]*Entity{r.changes.Moved, r.changes.Touched} {
		for _, e := range list {
			if !e.gone && e.Resting() && e.hold.player == "" && e.Kind() != catalog.Avatar {
				e.journalMotion(&entry, &e.State)
			}
		}
	}
	if len(entry.Diffs) > 0 {
		r.append(new(entry))
		r.reserveKeys()
	}
}

func (r *Room) append(entry *Entry) *Entry {
	if len(entry.Diffs) == 0 {
		return nil
	}
	entry.N = uint64(r.keyOr(0))
	r.changes.Journal = append(r.changes.Journal, entry)
	return entry
}
