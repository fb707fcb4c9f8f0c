package room

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Entry is one commit in the journal: who changed what, and when. Holds and presence are left out,
// and motion is there only as the pose in which a piece came to rest, was changed or passed out of sight.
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
	// Art and Texts are what the changed records name, and did not before.
	Art   []string `json:"art,omitempty"`
	Texts []Key    `json:"texts,omitempty"`
	// Disturbed are the decks and bags of whose order someone may have learnt.
	Disturbed []Key `json:"disturbed,omitempty"`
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
	r.keepMotion(entry)
	r.keepMotionInFog(entry)
	entry.Assets, entry.Art, entry.Texts = distinct(entry.Assets), distinct(entry.Art), distinct(entry.Texts)
	if len(entry.Diffs) > 0 {
		entry.Disturbed = r.disturbed()
	}
	return r.append(entry)
}

func distinct[T cmp.Ordered](list []T) []T {
	slices.Sort(list)
	return slices.Compact(list)
}

// only returns the members of a list that another lacks.
func only[T cmp.Ordered](list, other []T) []T {
	other = slices.Sorted(slices.Values(other))
	return slices.DeleteFunc(slices.Clone(list), func(member T) bool {
		_, found := slices.BinarySearch(other, member)
		return found
	})
}

func (r *Room) addDiff(entry *Entry, w Write, undone bool) {
	before, _ := w.Before.(*State)
	after, _ := w.After.(*State)
	switch {
	case w.Kind == kindText: // it outlasts the records that name it
		return
	case w.Kind == kindLine && w.After == nil: // the journal is the long log
		return
	case w.Kind != kindLine && !undone && !w.Lasting() && !w.buildsHistory():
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
	had, has := w.shelf.assets(w.Before), w.shelf.assets(w.After)
	if undone {
		entry.Assets = append(entry.Assets, only(had, has)...)
	}
	entry.Art = append(entry.Art, only(has, had)...)
	entry.Texts = append(entry.Texts, only(r.textKeys(w.After), r.textKeys(w.Before))...)
}

// buildsHistory reports whether a write is journaled though it does not last. A later diff has only the fields
// that it changes, so history would otherwise keep an old value, such as the time that a clock had left.
// What does not last of a piece, history does not show.
func (w Write) buildsHistory() bool { return w.Kind != kindEntity && w.shelf.facts().ofTable() }

// keepMotion adds the poses of the pieces that the commit touches while they are on their way. Who sees
// a change depends on where the piece is, and history must not show it at the place that it has left.
func (r *Room) keepMotion(entry *Entry) {
	changed := len(entry.Diffs) > 0
	for _, e := range r.open.stale {
		if e.gone || !e.keepsPose() || (!changed && (!e.known.valid || e.known.entity == e.seenBy)) {
			continue
		}
		if r.Hides() {
			r.journalAssembly(entry, e)
		}
		for ; e != nil; e = e.parent {
			r.journalPose(entry, e)
		}
	}
}

// keepsPose leaves out an avatar that carries nothing, since it only looks around.
func (e *Entity) keepsPose() bool { return e.Kind() != catalog.Avatar || len(e.children) > 0 }

// journalAssembly keeps the poses of all of a piece's assembly. A child's pose of one moment under its
// parent's of another is a place where it never was, and may be out of hiding.
func (r *Room) journalAssembly(entry *Entry, e *Entity) {
	for e.parent != nil {
		e = e.parent
	}
	for member := range e.Subtree() {
		if member.keepsPose() {
			r.journalPose(entry, member)
		}
	}
}

func (r *Room) journalPose(entry *Entry, e *Entity) {
	to := e.Local
	if e.Hand != "" && e.hold.player != "" { // where its holder carries it may be a secret
		to.Pose = e.hold.from
	}
	if e.Kind() == catalog.Avatar && e.journaled != to { // its motion is not stored otherwise
		r.changes.Unstored = append(r.changes.Unstored, e.Ref())
	}
	e.journalMotion(entry, to)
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
		e.journalMotion(entry, before.Local)
	}
	if after != nil {
		e.journaled = after.Local
	}
}

func (e *Entity) journalMotion(entry *Entry, to scene.Transform) {
	if e.journaled != to {
		entry.Diffs = append(entry.Diffs, moveOf(e, e.journaled, to))
		e.journaled = to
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
			if !e.gone && e.Resting() && e.hold.player == "" && e.keepsPose() {
				if e.journaled != e.Local && r.Hides() {
					r.journalAssembly(&entry, e)
				}
				r.journalPose(&entry, e)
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
