package room

import (
	"iter"

	"github.com/baize/baize/room/scene"
)

// Sheets yields the spreadsheets that the room remembers, the oldest first.
func (r *Room) Sheets() iter.Seq[*scene.Sheet] { return inOrder(recordsOf[scene.Sheet](r, kindSheet)) }

// PutSheet remembers a spreadsheet under its key, or with nil forgets it.
func (r *Room) PutSheet(key string, s *scene.Sheet) {
	at, _ := find(recordsOf[scene.Sheet](r, kindSheet), func(s *scene.Sheet) bool { return s.Key == key })
	r.write(Ref{kindSheet, r.keyOr(at)}, record(s))
}

// savedSheets returns the sheets of which a scene has cards or decks.
func (r *Room) savedSheets(s *scene.Scene) (sheets []scene.Sheet) {
	if len(recordsOf[scene.Sheet](r, kindSheet)) == 0 {
		return nil
	}
	used := map[string]bool{}
	var visit func(list []scene.Entity)
	visit = func(list []scene.Entity) {
		for i := range list {
			used[list[i].Tagged(scene.SheetKey)] = true
			for _, inner := range list[i].Inner() {
				visit(inner)
			}
		}
	}
	visit(s.Entities)
	for _, prefab := range s.Prefabs {
		visit(prefab.Entities)
	}
	for sheet := range r.Sheets() {
		if used[sheet.Key] {
			sheets = append(sheets, *sheet)
		}
	}
	return sheets
}
