package importers

import (
	"fmt"
	"slices"
	"strings"
)

// A note keeps so many names, of things or of files, and counts the rest.
const maxNames, maxFileNames = 8, 1000

// Report counts what came in, and names what was changed or left out.
type Report struct {
	Counts Counts `json:"counts"`
	Notes  []Note `json:"notes,omitempty"`
	// Columns say what was read from each column of a spreadsheet.
	Columns []Column `json:"columns,omitempty"`
	// Missing is how many files of art a save names that did not come with it. They can be supplied later.
	Missing int `json:"missing,omitempty"`
}

// Counts are what a scene holds. Pieces have no parent, and cards may be inside decks and bags.
type Counts struct {
	Pieces   int `json:"pieces"`
	Cards    int `json:"cards"`
	Attached int `json:"attached"`
	Joints   int `json:"joints"`
	Zones    int `json:"zones"`
	Images   int `json:"images"`
	Models   int `json:"models"`
	PDFs     int `json:"pdfs,omitempty"`
}

// Column is a spreadsheet's heading, and what it gave the cards: names, copies, faces and so on.
type Column struct {
	Gives   string `json:"gives"`
	Heading string `json:"heading"`
}

// NoteColumn records what a column gave, once for any number of sheets that agree.
func (r *Report) NoteColumn(gives, heading string) {
	if column := (Column{gives, heading}); !slices.Contains(r.Columns, column) {
		r.Columns = append(r.Columns, column)
	}
}

// Mark returns a function that takes back all that is reported from now on.
func (r *Report) Mark() (undo func()) {
	notes, columns := slices.Clone(r.Notes), len(r.Columns)
	return func() { r.Notes, r.Columns = notes, r.Columns[:columns] }
}

// Note is one kind of change, how often it was made, and the first things that it was made to.
type Note struct {
	// Text is a sentence with no full stop.
	Text  string   `json:"text"`
	Count int      `json:"count"`
	Names []string `json:"names,omitempty"`
	// OfMissing marks a note that is true only until the missing art is supplied.
	OfMissing bool `json:"ofMissing,omitempty"`
}

// Note records a change for each name, or once if there is none. Equal texts make one note.
func (r *Report) Note(text string, names ...string) { r.note(text, names, maxNames) }

// NoteFiles is Note for files that are left out, which are all named.
func (r *Report) NoteFiles(text string, names ...string) { r.note(text, names, maxFileNames) }

// NoteMissing is Note for what follows from missing art.
func (r *Report) NoteMissing(text string, names ...string) {
	r.note(text, names, maxNames).OfMissing = true
}

func (r *Report) note(text string, names []string, most int) *Note {
	i := slices.IndexFunc(r.Notes, func(n Note) bool { return n.Text == text })
	if i < 0 {
		i, r.Notes = len(r.Notes), append(r.Notes, Note{Text: text})
	}
	note := &r.Notes[i]
	note.Count += max(len(names), 1)
	for _, name := range names {
		name = fmt.Sprintf("%.120s", name)
		if name != "" && len(note.Names) < most && !slices.Contains(note.Names, name) {
			note.Names = append(note.Names, name)
		}
	}
	return note
}

// Lines words the report: the counts, the columns, then a line for each note.
func (r *Report) Lines() []string {
	lines := []string{"Imported " + r.Counts.String() + "."}
	var columns []string
	for _, c := range r.Columns {
		columns = append(columns, fmt.Sprintf("%s from %q", c.Gives, c.Heading))
	}
	if len(columns) > 0 {
		lines = append(lines, "Read "+strings.Join(columns, ", ")+".")
	}
	for _, note := range r.Notes {
		lines = append(lines, note.String())
	}
	return lines
}

func (c Counts) String() string {
	var parts []string
	for i, count := range []struct {
		n    int
		noun string
	}{
		{c.Pieces, "piece"}, {c.Cards, "card"}, {c.Attached, "attached piece"}, {c.Joints, "joint"},
		{c.Zones, "zone"}, {c.Images, "image"}, {c.Models, "model"}, {c.PDFs, "PDF"},
	} {
		if count.n == 1 {
			parts = append(parts, "1 "+count.noun)
		} else if count.n > 0 || i == 0 {
			parts = append(parts, fmt.Sprintf("%d %ss", count.n, count.noun))
		}
	}
	return strings.Join(parts, ", ")
}

func (n Note) String() string {
	text := n.Text
	if n.Count > 1 {
		text += fmt.Sprintf(" (%d)", n.Count)
	}
	if len(n.Names) == 0 {
		return text + "."
	}
	text += fmt.Sprintf(": %q", n.Names[0])
	for _, name := range n.Names[1:] {
		text += fmt.Sprintf(", %q", name)
	}
	if len(n.Names) >= maxNames && n.Count > len(n.Names) {
		text += " and others"
	}
	return text + "."
}
