package host

import (
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/history"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
)

// journalBytes is how much of a room's journal the store keeps. The newest step stays whatever its size.
const journalBytes = 8 << 20

// journal is the tail of a room's journal: the size of each entry that the store has or will have, and
// the entries that it lacks.
type journal struct {
	kept  []keptEntry
	bytes int
	// newestStep is the number of the newest entry that undo can read.
	newestStep uint64
	// The first inFlight of the unstored are in the commit that is under way.
	unstored []store.Entry
	inFlight int
	// dropBelow is 0 unless the store has entries that are no longer kept.
	dropBelow, dropping uint64
}

type keptEntry struct {
	n     uint64
	bytes int
}

// add returns the entry's size.
func (j *journal) add(entry *room.Entry) (bytes int) {
	data := wire.Encode(entry)
	j.unstored = append(j.unstored, store.Entry{N: entry.N, Data: data})
	j.keep(entry, len(data))
	return len(data)
}

func (j *journal) keep(entry *room.Entry, bytes int) {
	j.kept, j.bytes = append(j.kept, keptEntry{entry.N, bytes}), j.bytes+bytes
	if entry.Step != nil {
		j.newestStep = entry.N
	}
	for j.bytes > journalBytes && len(j.kept) > 1 {
		oldest := j.kept[0]
		if oldest.n == j.newestStep && j.bytes-oldest.bytes <= journalBytes {
			return
		}
		j.kept, j.bytes, j.dropBelow = j.kept[1:], j.bytes-oldest.bytes, oldest.n+1
	}
}

// take returns the journal's part of a commit. If that fails, the next one has it all again.
func (j *journal) take() (entries []store.Entry, dropBelow uint64) {
	j.inFlight, j.dropping = len(j.unstored), j.dropBelow
	return slices.Clone(j.unstored), j.dropBelow
}

func (j *journal) stored() {
	j.unstored, j.inFlight = slices.Clone(j.unstored[j.inFlight:]), 0
	if j.dropBelow == j.dropping {
		j.dropBelow = 0
	}
}

// recall gives the referee the steps that it can undo, and the history its open chapter. A room is worth
// more than those, so it opens without an entry that cannot be read.
func (t *table) recall(stored store.Contents) {
	recorder, whole := history.Resume(t.room, stored.Chapter, t.limits.HistoryBytes), true
	for _, e := range stored.Journal {
		entry := room.Entry{N: e.N}
		err := fastjson.Unmarshal(e.Data, &entry)
		if err == nil {
			err = t.referee.Recall(&entry)
		}
		if err != nil {
			t.log.Error().Err(err).Uint64("entry", e.N).Msg("could not read an entry of the room's journal")
		}
		t.commits.journal.keep(&entry, len(e.Data))
		// The moments after a missing one could show what it hid.
		whole = whole && (err == nil || !recorder.Wants(e.N))
		if !whole {
			entry = room.Entry{N: e.N}
		}
		recorder.Add(&entry, len(e.Data))
	}
	recorder.Ready(whole)
	t.commits.recorder = recorder
}
