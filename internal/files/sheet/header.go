package sheet

import (
	"regexp"
	"slices"
	"strings"
)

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
	// deckRole names the pile that a card goes in.
	deckRole
	// privateRole is the designer's own, and is on no card.
	privateRole
	roles
)

// spellings are each role's headings, the best first, in lower case and with letters alone.
var spellings = [roles][]string{
	nameRole:    strings.Fields("name cardname title cardtitle label card names nom nombre nome naam titel"),
	countRole:   strings.Fields("count copies quantity qty cardcount itemcount numberofcopies noofcopies numcopies ofcopies counts anzahl quantité cantidad aantal"),
	faceRole:    strings.Fields("face faceimage front frontimage image cardface cardfront cardimage img picture art artwork imagefile imagepath imageurl faceurl file filename bild"),
	backRole:    strings.Fields("back backimage cardback backurl reverse rückseite"),
	textRole:    strings.Fields("text cardtext rulestext rules description effect ability body texte texto"),
	idRole:      strings.Fields("id cardid key"),
	deckRole:    strings.Fields("deck pile deckname"),
	privateRole: strings.Fields("notes note comments comment designnotes remarks remark status"),
}

// purposes say what each role's column gives a card, for the report.
var purposes = map[string]string{"name": "names", "count": "copies", "face": "faces", "back": "backs", "text": "text", "id": "ids", "deck": "decks"}

var (
	// decoration is what a heading has beside its words: a remark in brackets, spaces and signs.
	decoration = regexp.MustCompile(`\([^)]*\)|\[[^\]]*\]|\P{L}`)
	// measure marks a heading such as "Quantity (kg)" or "Count in $", which counts something other than cards.
	measure = regexp.MustCompile(`(?i)[\p{Sc}%]|[(\[]\s*(k?g|ml|l|gold|gp|coins?|money|points?|vp|usd|eur|gbp)\s*[)\]]`)
	// vague headings may mean copies, but as often mean money or a card's number.
	vague = strings.Fields("amount amt number num no total")
)

// header says which column has each role.
type header struct {
	at     int // among the rows
	titles []string
	roles  []role
	known  int
	// certainty ranks the rows that could be a header.
	certainty int
	// guessed is whether no heading says plainly that this is a list of cards.
	guessed bool
}

func wordOf(title string) string {
	if len(title) >= 100 {
		return ""
	}
	return strings.ToLower(decoration.ReplaceAllString(title, ""))
}

func headerOf(titles []string) header {
	h := header{titles: titles, roles: make([]role, len(titles))}
	words := make([]string, len(titles))
	for i, title := range titles {
		if !measure.MatchString(title) {
			words[i] = wordOf(title)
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

// nameFirstColumn takes the names from the first column that has no role, if no other has them and its heading fits.
func (h *header) nameFirstColumn(fits func(word string) bool) {
	for i, title := range h.titles {
		if title == "" || h.roles[i] == idRole || h.roles[i] == countRole {
			continue
		}
		if h.roles[i] == extraRole && !h.has(nameRole) && fits(wordOf(title)) {
			h.guessed = !h.describesCard()
			h.roles[i], h.known = nameRole, h.known+1
		}
		return
	}
}

func (h header) describesCard() bool { return h.has(nameRole) || h.has(faceRole) || h.has(textRole) }

func (h header) has(r role) bool { return slices.Contains(h.roles, r) }

// cell returns a row's value for a role.
func (h header) cell(r row, of role) string {
	if i := slices.Index(h.roles, of); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}
