package room

import (
	"encoding/hex"
	"iter"

	"github.com/baize/baize/room/scene"
)

// Sheets yields the spreadsheets that the room remembers, the oldest first.
func (r *Room) Sheets() iter.Seq[*scene.Sheet] { return inOrder(recordsOf[scene.Sheet](r, kindSheet)) }

// PutSheet remembers a spreadsheet under its key, or with nil forgets it.
func (r *Room) PutSheet(key string, s *scene.Sheet) {
	r.write(Ref{kindSheet, r.keyOr(r.sheetNamed(key))}, record(s))
}

func (r *Room) sheetNamed(key string) Key {
	at, _ := find(recordsOf[scene.Sheet](r, kindSheet), func(s *scene.Sheet) bool { return s.Key == key })
	return at
}

// templateID names a sheet's template to peers, since the key could tell of a deck that is hidden.
func (r *Room) templateID(key string) string {
	const idBytes = 8
	return hex.EncodeToString(r.Cells.sum([]byte("template of " + key))[:idBytes])
}

// projectTemplate gives all that is public of a spreadsheet: the layout of its cards.
func projectTemplate(v Viewer, s *scene.Sheet) (string, any) {
	t := s.Template
	if t == nil {
		return "", nil
	}
	id := v.room.templateID(s.Key)
	return id, scene.TemplateView{ID: id, Template: scene.Template{Size: t.Size, Layers: t.Layers, TintBy: t.TintBy, Tint: t.Tint}}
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
			if fields := list[i].Fields; fields != nil {
				used[fields.Template] = true
			}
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
