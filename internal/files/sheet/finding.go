package sheet

import (
	"regexp"
	"slices"
	"strings"
)

// searchedRows is how far down the header may be, below a title or notes.
const searchedRows = 30

var (
	// unmistakable headings are words that no card has as a whole cell, as it may have "Card" or "Art".
	unmistakable = strings.Fields("name names cardname cardtitle nom nombre nome naam copies quantity qty description cardtext rulestext")
	// subjects are what a sheet's first column is called after the things that it lists.
	subjects = strings.Fields("item spell unit monster character creature hero enemy weapon gear equipment event action " +
		"resource role location building quest treasure token word question prompt")
	amount = regexp.MustCompile(`^[-+]?\p{Sc}?\d+([.,]\d+)*\s?[%\p{Sc}]?$`)
)

// findHeader returns the row near the top that names the most columns, and is not one of the cards.
func findHeader(rows []row) (best header, found bool) {
	above := make([]header, 0, searchedRows)
	for i, r := range rows[:min(len(rows), searchedRows)] {
		h := headerOf(r.cells)
		h.at = i
		h.nameFirstColumn(func(word string) bool { return slices.Contains(subjects, word) })
		h.certainty = certaintyOf(h, rows[i+1:])
		better := h.known > best.known || h.certainty > best.certainty || (h.known == best.known && len(h.titles) > len(best.titles))
		if h.describesCard() && better && heads(h, above, rows) {
			best, found = h, true
		}
		above = append(above, h)
	}
	if !found {
		return guessHeader(rows)
	}
	return best, found
}

// certaintyOf is 2 if a row has counts below its heading for them, 1 if it has an unmistakable heading, and else 0.
func certaintyOf(h header, below []row) int {
	isCount := func(r row) bool { return countPattern.MatchString(h.cell(r, countRole)) }
	switch {
	case !h.describesCard():
		return 0
	case slices.ContainsFunc(below[:min(len(below), 3)], isCount):
		return 2
	case slices.ContainsFunc(h.titles, func(title string) bool { return slices.Contains(unmistakable, wordOf(title)) }):
		return 1
	}
	return 0
}

// heads reports whether the rows above a header can be its title. One that has as many cells belongs to the
// table, unless the header is the more certain, or stands apart and has only known headings.
func heads(h header, above []header, rows []row) bool {
	apart := h.at == 1 || (h.at > 1 && rows[h.at-1].number+1 < rows[h.at].number)
	plain := apart && h.known > 1 && h.known == filled(h.titles)
	return !slices.ContainsFunc(above, func(other header) bool {
		if other.certainty != h.certainty {
			return other.certainty > h.certainty
		}
		return filled(other.titles) >= filled(h.titles) && (!plain || other.known > 0)
	})
}

// guessHeader returns the table's first row, if that has words above a column of numbers. The first column then
// has the names.
func guessHeader(rows []row) (header, bool) {
	rows = rows[:min(len(rows), searchedRows)]
	widest := 0
	for _, r := range rows {
		widest = max(widest, filled(r.cells))
	}
	at := slices.IndexFunc(rows, func(r row) bool { return filled(r.cells) == widest })
	if at < 0 || at+1 == len(rows) || slices.ContainsFunc(rows[at].cells, countPattern.MatchString) || slices.ContainsFunc(rows[at].cells, amount.MatchString) {
		return header{}, false
	}
	// A card above, with fewer cells, shows that this row is one too.
	if slices.ContainsFunc(rows[:at], func(r row) bool { return filled(r.cells) > 1 }) {
		return header{}, false
	}
	h := headerOf(rows[at].cells)
	h.at = at
	h.nameFirstColumn(func(word string) bool { return word != "" })
	for column, title := range h.titles {
		isWords := func(r row) bool {
			return column < len(r.cells) && r.cells[column] != "" && !amount.MatchString(r.cells[column])
		}
		isNumber := func(r row) bool { return column < len(r.cells) && amount.MatchString(r.cells[column]) }
		if len(wordOf(title)) > 1 && slices.ContainsFunc(rows[at+1:], isNumber) && !slices.ContainsFunc(rows[at+1:], isWords) {
			return h, h.describesCard()
		}
	}
	return header{}, false
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}
