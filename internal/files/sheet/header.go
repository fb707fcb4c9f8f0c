package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// searchedRows is how far down the header may be, below a title or notes.
const searchedRows = 30

// role is what a column holds.
type role int

const (
	extraRole role = iota
	nameRole
	countRole
	faceRole
	backRole
	textRole
	idRole
	// privateRole is the designer's own, and is on no card.
	privateRole
	roles
)

// spellings are each role's headings, the best first, in lower case and with letters alone.
var spellings = [roles][]string{
	nameRole:    strings.Fields("name cardname title cardtitle label card names nom nombre nome naam titel"),
	countRole:   strings.Fields("count copies quantity qty amount cardcount itemcount numberofcopies noofcopies numcopies ofcopies counts anzahl quantité cantidad aantal"),
	faceRole:    strings.Fields("face faceimage front frontimage image cardface cardfront cardimage img picture art artwork imagefile imagepath imageurl faceurl file filename bild"),
	backRole:    strings.Fields("back backimage cardback backurl reverse rückseite"),
	textRole:    strings.Fields("text cardtext rulestext rules description effect ability body texte texto"),
	idRole:      strings.Fields("id cardid key"),
	privateRole: strings.Fields("notes note comments comment designnotes remarks remark status"),
}

// decoration is what a heading has beside its words: a remark in brackets, spaces and signs.
var decoration = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]|\P{L}`)

// header says which column has each role.
type header struct {
	at     int // among the rows
	titles []string
	roles  []role
	known  int
}

// findHeader returns the row near the top that names the most columns.
func findHeader(rows []row) (best header, found bool) {
	for i, r := range rows[:min(len(rows), searchedRows)] {
		h := headerOf(r.cells)
		describesCard := h.has(nameRole) || h.has(faceRole) || h.has(textRole)
		h.at = i
		if describesCard && (h.known > best.known || (h.known == best.known && len(best.titles) == 1 && len(h.titles) > 1)) {
			best, found = h, true
		}
	}
	return best, found
}

func headerOf(titles []string) header {
	h := header{titles: titles, roles: make([]role, len(titles))}
	words := make([]string, len(titles))
	for i, title := range titles {
		if len(title) < 100 {
			words[i] = strings.ToLower(decoration.ReplaceAllString(title, ""))
		}
	}
	for r, list := range spellings {
		for _, spelling := range list {
			// A second name or count is just another column, and further texts are written in turn.
			if i := slices.Index(words, spelling); i >= 0 && (!h.has(role(r)) || role(r) == textRole || role(r) == privateRole) {
				h.roles[i], h.known = role(r), h.known+1
			}
		}
	}
	return h
}

func (h header) has(r role) bool { return slices.Contains(h.roles, r) }

// cell returns a row's value for a role.
func (h header) cell(r row, of role) string {
	if i := slices.Index(h.roles, of); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}
