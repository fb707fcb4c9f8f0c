package sheet

import (
	"fmt"
	"slices"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

// A preview has up to so many sheets, each with so many columns and rows.
const mostPreviews, mostColumns, mostRows = 20, 100, 100

// Preview is how a sheet or a worksheet would be read.
type Preview struct {
	// Key names it in the designer's choices.
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Columns []Column `json:"columns"`
	// Rows are the first kinds of card, without their images. Kinds and Cards count them all.
	Rows  []scene.Row `json:"rows"`
	Kinds int         `json:"kinds"`
	Cards int         `json:"cards"`
	// Problem says why it cannot be imported with these roles.
	Problem string `json:"problem,omitempty"`
	// Known is whether the table has a sheet of this name. Roles and Template are what was chosen for it.
	Known bool `json:"known,omitempty"`
	importers.SheetChoice
}

// Column is a heading, what it gives the cards, and the first cell below it that is not empty.
type Column struct {
	Heading string           `json:"heading"`
	Role    scene.ColumnRole `json:"role"`
	Sample  string           `json:"sample"`
}

// Previews adds to a list how each page of a file would be read. It reads no images. The result pays for the
// work, and is of no use afterwards.
func Previews(list []Preview, r *importers.Result, name string, data []byte) ([]Preview, error) {
	pages, err := readPages(r, data)
	for _, p := range pages[:min(len(pages), mostPreviews-len(list))] {
		b := newBuilder(r, name, p, len(pages), nil)
		preview := Preview{
			Key: b.sheet.Key, Label: b.sheet.Label, Known: b.earlier() != nil, Rows: []scene.Row{},
			SheetChoice: importers.SheetChoice{Roles: b.sheet.Roles, Template: b.sheet.Template},
		}
		r.Scene.Entities, r.Scene.Sheets = nil, nil
		if err := b.addPage(p); err != nil {
			preview.Problem = err.Error()
		}
		for _, deck := range r.Scene.Sheets {
			preview.Rows, preview.Kinds = append(preview.Rows, deck.Rows[:min(len(deck.Rows), mostRows-len(preview.Rows))]...), preview.Kinds+len(deck.Rows)
			for _, card := range deck.Rows {
				preview.Cards += card.Count
			}
		}
		preview.Columns = b.header.columns(p.rows)
		list = append(list, preview)
	}
	return list, err
}

func (h header) columns(rows []row) []Column {
	columns := []Column{}
	for i, title := range h.titles {
		if title == "" || len(columns) == mostColumns {
			continue
		}
		column, below := Column{Heading: title, Role: roleNames[h.roles[i]]}, rows[h.at+1:]
		if at := slices.IndexFunc(below, func(r row) bool { return i < len(r.cells) && r.cells[i] != "" }); at >= 0 {
			column.Sample = fmt.Sprintf("%.80s", below[at].cells[i])
		}
		columns = append(columns, column)
	}
	return columns
}
