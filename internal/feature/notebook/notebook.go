// Package notebook keeps a table's tabs of text, for everyone or for some seats (rule N4).
package notebook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// In characters. A tab that comes with a file can be longer than one that an intent carries.
const longestTitle, longestText = 200, 200_000

// mostSeen is how many tabs one seat may see. A limit on all of them would tell of those that it does not.
const mostSeen = 100

// Tabs is the kind of the notebook's records.
var Tabs = &room.Kind[scene.Tab]{
	Name: "tab", Field: "notebook", Most: 20 * mostSeen, Plural: words.Things("notebook tabs"), Check: Check, SeenBy: audienceOf,
	Project: func(v room.Viewer, t *scene.Tab) (string, any) {
		if !audienceOf(t).Has(v.Seat()) {
			return t.ID, nil
		}
		return t.ID, scene.Tab{ID: t.ID, Revision: t.Revision, Title: t.Title, Text: t.Text, Seats: t.Seats}
	},
}

// Feature returns the notebook.
func Feature() intents.Feature {
	return intents.Feature{
		Kinds: []room.AnyKind{Tabs},
		Intents: map[string]intents.Type{
			"saveTab":   intents.Control[saveTab]("notes").Adding("id", "revision"),
			"deleteTab": intents.Control[deleteTab]("notes"),
		},
	}
}

func audienceOf(t *scene.Tab) room.Audience {
	if len(t.Seats) == 0 {
		return room.Everyone
	}
	return room.Only(t.Seats...)
}

// Check reports a tab's first fault.
func Check(t *scene.Tab) error {
	switch {
	case t.ID == "" || len(t.ID) > longestTitle:
		return errors.New("a tab needs a short id")
	case utf8.RuneCountInString(t.Title) > longestTitle:
		return fmt.Errorf("a tab's title has at most %d characters", longestTitle)
	case utf8.RuneCountInString(t.Text) > longestText:
		return fmt.Errorf("a tab has at most %d characters", longestText)
	}
	return scene.CheckSeats(t.Seats...)
}

// find returns the tab with an id, and how many the actor sees. One that is hidden does not exist.
func find(a *intents.Act, id string) (key room.Key, tab *scene.Tab, seen int) {
	for k, t := range Tabs.All(a.Room()) {
		if !audienceOf(t).Has(a.Actor().Seat) {
			continue
		}
		seen++
		if t.ID == id {
			key, tab = k, t
		}
	}
	return key, tab, seen
}

// saveTab adds a tab to the notebook, or with an id replaces one.
type saveTab struct {
	intents.Header
	ID string `json:"id,omitzero"`
	// Revision is that of the tab that was edited.
	Revision int    `json:"revision,omitzero"`
	Title    string `json:"title"`
	Text     string `json:"text"`
	// Seats makes the tab theirs alone, and an empty list everyone's. Without it, a tab keeps its seats.
	Seats []scene.Seat `json:"seats,omitzero"`
}

func (in *saveTab) Apply(a *intents.Act) *intents.Refusal {
	r := a.Room()
	key, earlier, seen := find(a, in.ID)
	switch {
	case in.ID == "" && seen >= mostSeen:
		return intents.Refuse(intents.Limit, tooMany(mostSeen))
	case in.ID == "":
		earlier = &scene.Tab{ID: r.NewID(), Seats: in.Seats}
	case earlier == nil:
		return intents.Refuse(intents.NotFound, noSuchTab)
	case in.Revision != earlier.Revision:
		return intents.Refuse(intents.Conflict, changedMeanwhile(earlier.Title))
	}
	title := cmp.Or(strings.Join(strings.Fields(in.Title), " "), untitled.Text)
	tab := &scene.Tab{ID: earlier.ID, Revision: earlier.Revision + 1, Title: title, Text: in.Text, Seats: earlier.Seats}
	if in.Seats != nil {
		tab.Seats = slices.Compact(slices.Sorted(slices.Values(in.Seats)))
	}
	if no := intents.NotPossible(Check(tab)); no != nil {
		return no
	}
	Tabs.Put(r, key, tab)
	if lost := audienceOf(earlier) &^ audienceOf(tab); lost != 0 {
		r.Note(lost, a.Actor(), madePrivate(earlier.Title))
	}
	r.NoteRun(audienceOf(tab), a.Actor(), "tab "+tab.ID, func(*room.Run, bool) (words.Sentence, bool) { return wrote(tab.Title), true })
	a.Result().ID, a.Result().Revision = tab.ID, tab.Revision
	return nil
}

type deleteTab struct {
	intents.Header
	ID string `json:"id"`
}

func (in *deleteTab) Apply(a *intents.Act) *intents.Refusal {
	key, tab, _ := find(a, in.ID)
	if tab == nil {
		return intents.Refuse(intents.NotFound, noSuchTab)
	}
	Tabs.Delete(a.Room(), key)
	a.Room().Note(audienceOf(tab), a.Actor(), deleted(tab.Title))
	return nil
}

var (
	book = words.NewBook("notebook.")

	untitled    = words.Plain(book, "untitled", "Untitled")
	wrote       = words.With1[string](book, "wrote", "wrote in the note “{title}”.")
	deleted     = words.With1[string](book, "deleted", "deleted the note “{title}”.")
	madePrivate = words.With1[string](book, "made-private", "made the note “{title}” private.")

	noSuchTab        = words.Plain(book, "no-such-tab", "The notebook has no such tab. It may have been deleted.")
	changedMeanwhile = words.With1[string](book, "conflict", "Someone else has changed “{title}” meanwhile.")
	tooMany          = words.With1[int](book, "too-many", "The notebook is at its limit of {limit} tabs. Delete one first.")
)
