package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const (
	maxCopies = 1000
	maxCards  = 50_000 // of one import
	// cardLength is a poker card's, and the longer side of a card with an image.
	cardLength = 1.4
)

var (
	// countPattern takes 3, 3x, ×3, 3.0, 3E+00 and ="3". It leaves out 1.000, which may be one or a thousand.
	countPattern = regexp.MustCompile(`^['=]?"?\+?[xX×]?\s*(\d{1,9}(?:[.,]00?)?|\d(?:[.,]\d+)?[eE]\+?0?\d)\s*(?:[xX×]|cards?|cop(?:y|ies)|pcs)?"?$`)
	totalPattern = regexp.MustCompile(`^(?i)((grand |sub)?totals?|sum)( cards)?:?$`)
	// formulaError is what a spreadsheet shows for a formula that has failed.
	formulaError = regexp.MustCompile(`^#(REF!|N/A|VALUE!|NAME\?|DIV/0!|NUM!|ERROR!)$`)
)

// builder makes one deck.
type builder struct {
	*importers.Result
	files         *importers.Files
	folder, title string

	header header
	images map[string]*importers.Picture // by cell, and nil for what is missing
	keys   map[string]int                // how many rows have had each
	size   *scene.Vec3                   // from the first image
}

func (b *builder) addDeck(rows []row) error {
	var found bool
	b.header, found = findHeader(rows)
	if len(rows) == 0 {
		return errors.New("the sheet is empty")
	} else if !found {
		return fmt.Errorf("no row is a header. Above the cards, put one that names the columns: name, count, face, back and text. Row %d has %.100q",
			rows[0].number, strings.Join(rows[0].cells, ", "))
	}
	room := maxCards
	for _, other := range b.Scene.Entities {
		room -= len(other.Contents)
	}
	b.keys = map[string]int{}
	deck := scene.Entity{Prefab: "deck", FaceUp: new(false)}
	for _, r := range rows[b.header.at+1:] {
		card, count, err := b.card(r, len(deck.Contents))
		if err != nil {
			return fmt.Errorf("row %d: %w", r.number, err)
		}
		if len(deck.Contents)+count > room {
			return asset.PastLimit("row %d: the deck is past the limit of %d cards", r.number, maxCards)
		}
		deck.Contents = append(deck.Contents, slices.Repeat([]scene.Entity{card}, count)...)
	}
	if len(deck.Contents) == 0 {
		return fmt.Errorf("there are no cards below the header, which is row %d", rows[b.header.at].number)
	}
	b.noteColumns()
	b.place(deck)
	return b.shareBack(deck.Contents)
}

// place puts a deck on the table, beside any others.
func (b *builder) place(deck scene.Entity) {
	const perRow, pitch = 10, 2
	n := len(b.Scene.Entities)
	column := float64((n%perRow+1)/2) * math.Pow(-1, float64(n+1)) // 0, 1, -1, 2 and so on
	height := catalog.DeckHeight(len(deck.Contents))
	deck.ID, deck.Label, deck.Metadata, deck.Size = fmt.Sprint("deck-", n+1), b.title, tags(b.title, ""), b.size
	deck.Position = &scene.Vec3{column*pitch + 0, math.Round(height*500) / 1000, float64(-(n / perRow) * pitch)}
	b.Scene.Entities = append(b.Scene.Entities, deck)
}

// card returns a row's card and how many of it there are. Above is how many the rows above have.
func (b *builder) card(r row, above int) (card scene.Entity, count int, err error) {
	h := b.header
	name, face, given := h.cell(r, nameRole), h.cell(r, faceRole), h.cell(r, countRole)
	where := fmt.Sprint("row ", r.number)
	count, err = countOf(given)
	if b.isRemark(r, count == above && err == nil) {
		b.Report.Note("Rows that are no cards were left out", where+": "+r.cells[0])
		return card, 0, nil
	}
	switch failed := slices.IndexFunc(r.cells, formulaError.MatchString); {
	case len(r.cells) > len(h.titles):
		return card, 0, fmt.Errorf("it has %d cells, and the header has %d. Give %.40q a heading, or put quotes around a cell that holds the separator",
			len(r.cells), len(h.titles), r.cells[len(r.cells)-1])
	case failed >= 0 && h.roles[failed] != privateRole:
		return card, 0, fmt.Errorf("the formula under %.40q has failed with %s", h.titles[failed], r.cells[failed])
	case err != nil:
		return card, 0, err
	case count > maxCopies:
		return card, 0, fmt.Errorf("the count %d is more than the %d that a row may have", count, maxCopies)
	case count == 0:
		b.Report.Note("Cards with a count of 0 were left out", where+": "+name)
		return card, 0, nil
	case given == "" && h.has(countRole):
		b.Report.Note("Rows with no count have one card", where+": "+name)
	}
	card.Prefab, card.Label, card.Text = "card", strings.Join(strings.Fields(name), " "), b.text(r)
	if err := errors.Join(b.addFace(&card, face, where), b.addBack(&card, h.cell(r, backRole), where)); err != nil {
		return card, 0, err
	}
	key := fmt.Sprintf("%.200s", strings.ToLower(cmp.Or(h.cell(r, idRole), card.Label, face, card.Text)))
	if key == "" {
		return card, 0, errors.New("the card has no name, face or text")
	}
	b.keys[key]++
	if b.keys[key] > 1 {
		key += fmt.Sprint("\n", b.keys[key])
	}
	card.Metadata = tags(b.title, key)
	return card, count, card.Check()
}

// isRemark reports whether a row is the header again, a comment, a rule of dashes or a total.
func (b *builder) isRemark(r row, addsUp bool) bool {
	first := r.cells[slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })]
	joined, count := strings.Join(r.cells, ""), b.header.cell(r, countRole)
	return slices.EqualFunc(r.cells, b.header.titles, strings.EqualFold) ||
		strings.HasPrefix(r.cells[0], "# ") || strings.HasPrefix(r.cells[0], "//") ||
		(len(joined) > 2 && strings.Trim(joined, "-=: ") == "") ||
		(addsUp && count != "" && joined == count) ||
		(totalPattern.MatchString(first) && (addsUp || b.header.cell(r, textRole) == "") && b.header.cell(r, faceRole) == "")
}

func countOf(cell string) (int, error) {
	if cell == "" {
		return 1, nil
	}
	if match := countPattern.FindStringSubmatch(norm.NFKC.String(cell)); match != nil {
		if n, err := strconv.ParseFloat(strings.Replace(match[1], ",", ".", 1), 64); err == nil && n == math.Trunc(n) {
			return int(min(n, math.MaxInt32)), nil
		}
	}
	return 0, fmt.Errorf("the count %.40q is not a whole number of cards, such as 3", cell)
}

// text returns what is written on a card: its other columns, each after its heading, and then its text.
func (b *builder) text(r row) string {
	var facts, texts []string
	for i, cell := range r.cells {
		switch title := b.header.titles[i]; {
		case cell == "":
		case b.header.roles[i] == textRole:
			texts = append(texts, cell)
		case b.header.roles[i] == extraRole && title != "":
			facts = append(facts, title+": "+cell)
		}
	}
	return strings.Join(append(facts, texts...), "\n")
}

func (b *builder) noteColumns() {
	for i, title := range b.header.titles {
		switch r := b.header.roles[i]; {
		case r == privateRole:
			b.Report.Note("Columns of notes were left out", title)
		case r == extraRole && title != "":
			b.Report.Note("Other columns are written on the cards, above their text", title)
		case r == extraRole:
			b.Report.Note("Columns with no heading were left out", fmt.Sprint("column ", i+1))
		}
	}
}
