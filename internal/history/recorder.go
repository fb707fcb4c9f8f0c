package history

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

const (
	// chapterBytes of moments end a chapter, and so bound the cost of a seek. A table whose checkpoint is
	// larger than that gets a chapter as long, or checkpoints would be most of its history.
	chapterBytes = 128 << 10
	// journalBytes of entries end it too. The journal keeps twice that, so it has all of the open chapter.
	journalBytes = 4 << 20
	// recentTime is how long a disturbed deck is remembered, in milliseconds. No rewind takes as long to read.
	recentTime = 10 * 60_000
)

// Recorder turns a room's journal into chapters. It belongs to the room's goroutine, and does no I/O.
type Recorder struct {
	room  *room.Room
	limit int64
	// last is the time of the newest moment. None is given an earlier one, though the clock be set back.
	last      int64
	lastEntry uint64

	// The open chapter. Its moments are only appended to, so a History may share them.
	began    int64
	notes    notes
	moments  []byte
	weight   int // of its entries in the journal, and of their texts
	recent   map[room.Key]int64
	unstored *turning
	// erases says that the store has a history which is no longer wanted.
	erases bool
	// taken says that the commit under way has the turning, or the erasure.
	taken bool
}

// turning is the end of a chapter and the start of the next, until the store has both.
type turning struct {
	// ended is nil for the first chapter.
	ended      *endedChapter
	checkpoint func() []byte
	chapters   func() (ended, begun *store.Chapter)
}

type endedChapter struct {
	began   int64
	notes   notes
	moments []byte
}

// Resume returns the recorder of a room that has just been loaded. Newest is the last chapter that the
// store has, or nil. Its caller adds the stored journal, and then calls Ready. A limit of 0 keeps nothing.
func Resume(r *room.Room, newest *store.Chapter, limit int64) *Recorder {
	c := &Recorder{room: r, limit: limit, recent: map[room.Key]int64{}, notes: notes{Ended: true}, erases: limit == 0 && newest != nil}
	if newest != nil {
		var stored notes
		if json.Unmarshal(newest.Notes, &stored) == nil {
			c.notes = stored
		}
		c.began, c.last = newest.Began, max(newest.Began, r.Settings().Replayed)
	}
	return c
}

// Ready begins a chapter unless the journal has led from the stored one to the room as it is. Whole says
// that every entry could be read.
func (c *Recorder) Ready(whole bool) {
	if c.limit > 0 && (c.notes.Ended || !whole || c.room.Mended()) {
		c.turn()
	}
}

// Wants reports whether the entry with a number belongs to the open chapter.
func (c *Recorder) Wants(n uint64) bool { return c.limit > 0 && !c.notes.Ended && n > c.notes.After }

// Add takes the journal's next entry, which has so many bytes there.
func (c *Recorder) Add(entry *room.Entry, bytes int) {
	c.lastEntry = entry.N
	if !c.Wants(entry.N) {
		return
	}
	m := c.room.MomentOf(entry)
	c.last = max(c.last, m.Time)
	m.Time = c.last
	var text []byte
	if len(m.Changes) > 0 {
		text = line(m)
	}
	c.moments, c.weight = append(c.moments, text...), c.weight+max(bytes, len(text))
	c.notes.Art = append(c.notes.Art, entry.Art...)
	for _, key := range entry.Disturbed {
		if c.notes.Disturbed == nil {
			c.notes.Disturbed = map[room.Key]int64{}
		}
		c.notes.Disturbed[key], c.recent[key] = m.Time, m.Time
	}
}

// Take returns the history's part of a commit that has every entry so far, or nil. Nothing may be
// uncommitted in the room. If the commit fails, the next one has it again.
func (c *Recorder) Take() *store.Turning {
	long := len(c.moments) >= max(min(chapterBytes, int(c.limit)), c.notes.Bytes) || c.weight >= journalBytes
	if c.limit > 0 && c.unstored == nil && long {
		c.turn()
	}
	c.taken = c.erases || c.unstored != nil
	switch {
	case c.erases:
		return &store.Turning{Chapters: func() (_, _ *store.Chapter) { return nil, nil }}
	case c.unstored != nil:
		return &store.Turning{Chapters: c.unstored.chapters, Limit: c.limit}
	}
	return nil
}

// Stored is told that the last commit has been made.
func (c *Recorder) Stored() {
	if c.taken && c.unstored != nil {
		c.notes.Bytes = len(c.unstored.checkpoint())
	}
	if c.taken {
		c.unstored, c.erases, c.taken = nil, false, false
	}
}

// turn leaves encoding and packing to whoever first needs the result, which is never the room's goroutine.
func (c *Recorder) turn() {
	t := &turning{}
	if !c.notes.Ended {
		t.ended = &endedChapter{c.began, c.notes.clone(), c.moments}
		t.ended.notes.Ended = true
	}
	began := max(c.room.Now, c.last, c.began+1)
	changes, art := c.room.Checkpoint()
	first := notes{After: c.lastEntry, Art: art}
	t.checkpoint = sync.OnceValue(func() []byte { return line(room.Moment{Time: began, Changes: changes()}) })
	t.chapters = sync.OnceValues(func() (ended, begun *store.Chapter) {
		if e := t.ended; e != nil {
			ended = &store.Chapter{Began: e.began, Notes: line(e.notes), Moments: pack(e.moments)}
		}
		opening := first
		opening.Bytes = len(t.checkpoint())
		return ended, &store.Chapter{Began: began, Notes: line(opening), Checkpoint: pack(t.checkpoint())}
	})
	c.unstored, c.began, c.last, c.notes, c.moments, c.weight = t, began, began, first.clone(), nil, 0
	maps.DeleteFunc(c.recent, func(_ room.Key, time int64) bool { return time < began-recentTime })
}

// DisturbedAfter reports whether someone may lately have learnt of a deck's or a bag's order, after a time.
func (c *Recorder) DisturbedAfter(key room.Key, time int64) bool { return c.recent[key] > time }

// Art returns what the chapters that the store does not have whole name.
func (c *Recorder) Art() []string {
	if t := c.unstored; t != nil && t.ended != nil {
		return slices.Concat(c.notes.Art, t.ended.notes.Art)
	}
	return slices.Clone(c.notes.Art)
}

// History returns all of the room's history up to now, for another goroutine to read. Kinds are the features'.
func (c *Recorder) History(source Source, kinds []room.AnyKind) *History {
	settings := c.room.Settings()
	return &History{
		source: source, kinds: kinds, cells: c.room.Cells, off: c.limit == 0,
		opened: settings.Opened, replayed: settings.Replayed, ends: max(c.room.Now, c.last),
		began: c.began, moments: c.moments, disturbed: maps.Clone(c.notes.Disturbed), unstored: c.unstored,
	}
}
