package intents

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize/baize/room/scene"
)

// A preview offers a sheet up to mostUpdates decks, and lists up to mostRows rows for each.
const mostUpdates, mostRows = 8, 200

// SheetChoice is what one spreadsheet of an import could do to a table.
type SheetChoice struct {
	Label string `json:"label"`
	Cards int    `json:"cards"`
	// Suggested is what happens with no choice: the id of one of the updates, or "new".
	Suggested string        `json:"suggested"`
	Updates   []SheetUpdate `json:"updates"`
}

// SheetUpdate says how a sheet differs from the last version of one on the table. It compares the two
// files and not the cards in play, so it tells nothing of those.
type SheetUpdate struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Added, Changed and Removed count the cards of one deck.
	Added   int `json:"added"`
	Changed int `json:"changed"`
	Removed int `json:"removed"`
	// Rows are the first that differ, by name. There are none for an unrelated sheet, since whoever
	// brings that may never have read the other.
	Rows    []RowChange `json:"rows"`
	Related bool        `json:"related"`
	// Undoable is false if the update may show someone a secret card.
	Undoable bool `json:"undoable"`
	// Refusal says why the update cannot be made now.
	Refusal string `json:"refusal,omitempty"`
}

// RowChange is a card whose count goes from Before to After, or whose Fields change.
type RowChange struct {
	Name   string `json:"name"`
	Before int    `json:"before"`
	After  int    `json:"after"`
	// Fields are among name, text, face and back.
	Fields []string `json:"fields,omitempty"`
}

// PreviewSheets returns a choice for each sheet of a scene, or nil if none has the name of one on the
// table. It changes nothing.
func (ref *Referee) PreviewSheets(player string, s *scene.Scene) []SheetChoice {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil || len(s.Sheets) > mostSheets {
		return nil
	}
	c := takeCensus(a.room)
	known := a.sheetsInSight(c)
	var choices []SheetChoice
	for i, target := range likeliest(s.Sheets, known) {
		sheet := s.Sheets[i]
		choice := SheetChoice{Label: sheet.LongLabel(), Cards: len(s.Entities[i].Contents), Suggested: NewDeck, Updates: []SheetUpdate{}}
		if target != nil {
			choice.Suggested, choice.Updates = target.id(), append(choice.Updates, a.preview(c, *target, sheet))
		}
		for j := range known {
			if other := &known[j]; other != target && sameName(&sheet, &other.Sheet) && len(choice.Updates) < mostUpdates {
				choice.Updates = append(choice.Updates, a.preview(c, *other, sheet))
			}
		}
		choices = append(choices, choice)
	}
	if !slices.ContainsFunc(choices, func(choice SheetChoice) bool { return len(choice.Updates) > 0 }) {
		return nil
	}
	return choices
}

func (a *act) preview(c *census, from version, next scene.Sheet) SheetUpdate {
	update := SheetUpdate{ID: from.id(), Label: from.Label, Rows: []RowChange{}}
	r, no := a.planRevision(c, from, next)
	if no != nil {
		update.Refusal = no.Message
	}
	if r == nil {
		return update
	}
	update.Related, update.Undoable = from.likeness(&next).related, no == nil && !r.shows
	rows := changedRows(from, r.to)
	for _, row := range rows {
		update.Added += max(row.After-row.Before, 0)
		update.Removed += max(row.Before-row.After, 0)
		update.Changed += choose(len(row.Fields) > 0, min(row.Before, row.After), 0)
	}
	if update.Related {
		update.Rows = append(update.Rows, rows[:min(len(rows), mostRows)]...)
	}
	return update
}

// changedRows are sorted by name, since the order of a sheet is that of its deck.
func changedRows(from, to version) (rows []RowChange) {
	nameOf := func(card scene.Entity) string {
		return fmt.Sprintf("%.60s", cmp.Or(card.Label, card.Text, card.Face, card.Tagged(scene.RowKey)))
	}
	for key, before := range from.rows {
		if _, stays := to.rows[key]; !stays {
			rows = append(rows, RowChange{Name: nameOf(before.card), Before: before.count})
		}
	}
	for key, after := range to.rows {
		before, known := from.rows[key]
		row := RowChange{Name: nameOf(after.card), Before: before.count, After: after.count}
		if known {
			row.Fields = differences(&before.card.Traits, &after.card.Traits)
		}
		if row.Before != row.After || len(row.Fields) > 0 {
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(p, q RowChange) int {
		return cmp.Or(cmp.Compare(p.Name, q.Name), p.Before-q.Before, p.After-q.After, slices.Compare(p.Fields, q.Fields))
	})
	return rows
}
