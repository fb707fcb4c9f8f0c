package room

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/room/catalog"
)

// Ref names a record.
type Ref struct {
	Kind string `json:"kind"`
	Key  Key    `json:"key"`
}

// Write is one mutation: a record before and after it, with nil for none. Records are pointers
// to values that never change, such as *State, *Joint and *scene.Zone.
type Write struct {
	Ref
	Before, After any

	shelf shelf
	// aside keeps the write out of undo.
	aside bool
	// by is the player whose doing it is, once it is committed.
	by string
}

// Changes is all that has happened since the last call of Room.Drain. Replication and storage
// read it.
type Changes struct {
	Writes []Write
	// Touched entities may look different to someone, or be gone. Moved ones have a new pose.
	Touched, Moved []*Entity
	Markers        []*Marker
	// Records are those with no pose that may look different to someone, or be gone.
	Records []Ref
	// Players is whether a member has come, gone or changed.
	Players bool
	// Unstored records have changed with no write. Nobody waits for them to be stored.
	Unstored []Ref
	Journal  []*Entry
	// Events are in the order in which they happened.
	Events []Event
	lines  []*Line
}

// transaction is what has happened since the last commit.
type transaction struct {
	writes []Write
	stale  []*Entity
	places *changedPlaces  // of the stale entities
	buried map[Key]*Entity // deleted entities, so that a rollback brings back the same ones
	throws map[*Entity]throw
	events []Event
	grown  []shelf // those with a limit that have gained a record
}

func (r *Room) write(ref Ref, after any) {
	s := r.shelves[ref.Kind]
	before := s.get(r, ref.Key)
	r.storeTexts(after)
	r.install(ref, after)
	r.open.writes = append(r.open.writes, Write{Ref: ref, Before: before, After: after, shelf: s})
	if before == nil && s.facts().most > 0 && !slices.Contains(r.open.grown, s) {
		r.open.grown = append(r.open.grown, s)
	}
}

// Rollback takes back everything since the last commit.
func (r *Room) Rollback() {
	for _, w := range slices.Backward(r.open.writes) {
		r.install(w.Ref, w.Before)
	}
	r.reviewFog()
	r.closeTransaction()
}

// Try makes a change, and takes that change alone back if it reports false or panics.
func (r *Room) Try(change func() bool) (kept bool) {
	writes, events := len(r.open.writes), len(r.open.events)
	defer func() {
		if kept {
			return
		}
		for _, w := range slices.Backward(r.open.writes[writes:]) {
			r.install(w.Ref, w.Before)
		}
		r.open.writes, r.open.events = r.open.writes[:writes], r.open.events[:events]
	}()
	return change()
}

// Uncommitted returns the writes and the events since the last commit.
func (r *Room) Uncommitted() ([]Write, []Event) { return r.open.writes, r.open.events }

// setAside keeps the open writes, from one on, out of undo.
func (r *Room) setAside(first int) {
	for i := first; i < len(r.open.writes); i++ {
		r.open.writes[i].aside = true
	}
}

// Resolve makes the changes that follow from those since the last commit, and returns them all.
// Revealed is whether someone now sees a piece or a face that was kept from them.
func (r *Room) Resolve() (writes []Write, revealed bool) {
	r.reviewFog()
	for i := 0; i < len(r.open.stale); i++ { // the list grows on the way
		if e := r.open.stale[i]; !e.gone {
			r.reviewHold(e)
			r.reviewFace(e)
			revealed = revealed || (e.known.valid && e.secrecy().widens(e.known))
		}
	}
	return r.open.writes, revealed
}

// Commit accepts everything since the last commit, as nobody's doing.
func (r *Room) Commit() { r.CommitStep("", nil) }

// CommitStep accepts everything since the last commit as a player's doing. It returns the journal's
// entry, which has the step in it, or nil if nothing changed that the journal keeps.
func (r *Room) CommitStep(player string, step json.RawMessage) *Entry {
	if len(r.open.writes)+len(r.open.stale)+len(r.open.events)+len(r.sketches.carriers) == 0 && !r.sight.due {
		return nil
	}
	r.settle()
	entry := r.journal(player, step)
	r.sweepTexts()
	for i := range r.open.writes {
		r.open.writes[i].by = player
	}
	r.publish()
	return entry
}

// commitUnjournaled is for the state that a room starts in.
func (r *Room) commitUnjournaled() {
	r.settle()
	for _, e := range r.entities {
		e.journaled = e.Local
	}
	r.publish()
}

// settle makes the changes that follow from the open ones, and tells the physics engine.
func (r *Room) settle() {
	r.Resolve()
	if r.fogIsDue() {
		r.look()
		r.Resolve()
		r.retile()
	}
	r.syncBodies()
}

// publish moves the open transaction into the changes.
func (r *Room) publish() {
	c := &r.changes
	for _, e := range r.open.stale {
		e.known = e.secrecy()
		r.touch(e)
		r.listDrag(e)
		for _, ref := range e.hanging { // they may be hidden with it, and name its id
			r.touchRecord(ref)
		}
	}
	for _, w := range r.open.writes {
		r.touchRecord(w.Ref)
		if w.shelf.facts().inSettings {
			r.touchRecord(settingsRef)
		}
		c.Players = c.Players || w.Kind == kindPlayer
		if line, ok := w.After.(*Line); ok && r.lines.byKey[w.Key] == line {
			c.lines = append(c.lines, line)
		}
	}
	r.reviewSketches()
	r.sight.due, r.fog.rezoned = false, false
	clear(r.fog.unpublished)
	if reserved := r.reservedSeats(); reserved != r.reserved {
		r.reserved = reserved
		r.touchRecord(settingsRef)
	}
	c.Writes = append(c.Writes, r.open.writes...)
	c.Events = append(c.Events, r.open.events...)
	r.reserveKeys()
	r.closeTransaction()
}

func (r *Room) touchRecord(ref Ref) {
	if r.shelves[ref.Kind].facts().field != "" {
		r.changes.Records = append(r.changes.Records, ref)
	}
}

func (r *Room) closeTransaction() {
	for _, e := range r.open.stale {
		e.stale = false
	}
	r.open = transaction{stale: emptied(r.open.stale)}
}

// Drain hands the committed changes to read, and forgets them.
func (r *Room) Drain(read func(*Changes)) {
	r.journalRests()
	c := &r.changes
	slices.SortFunc(c.Records, func(a, b Ref) int { return cmp.Compare(a.Key, b.Key) })
	c.Records = slices.Compact(c.Records)
	read(c)
	for _, e := range c.Touched {
		e.touched = false
	}
	for _, e := range c.Moved {
		e.moved = false
	}
	for _, m := range c.Markers {
		m.listed = false
	}
	if len(r.open.writes) == 0 {
		r.lines.tidy()
	}
	*c = Changes{Touched: emptied(c.Touched), Moved: emptied(c.Moved), Markers: emptied(c.Markers)}
}

func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

func (r *Room) markStale(e *Entity) {
	r.open.places.note(e)
	if !e.stale {
		e.stale, r.open.stale = true, append(r.open.stale, e)
	}
}

func (r *Room) touch(e *Entity) {
	if e.gone && r.open.buried[e.key] != e { // its end has been told, and an undo may have given its key to another
		return
	}
	if !e.touched {
		e.touched, r.changes.Touched = true, append(r.changes.Touched, e)
	}
	if e.Kind() == catalog.Avatar { // its hands are in its parent's space
		if p := r.presences[e.Claim.Player]; p != nil {
			r.listMarkers(p)
		}
	}
}

// Lasting reports whether the write must be stored before anyone hears of it.
func (w Write) Lasting() bool { return w.shelf.lasts(w.Before, w.After) }

// Fleeting reports whether the write's record is never stored.
func (w Write) Fleeting() bool { return w.shelf.facts().fleeting }

// record returns what ref names now, or nil.
func (r *Room) record(ref Ref) any { return r.shelves[ref.Kind].get(r, ref.Key) }
