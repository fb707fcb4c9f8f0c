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
	maxCards = 50_000 // of one import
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
	files  *importers.Files
	folder string
	sheet  scene.Sheet

	header header
	images map[string]*importers.Picture // by cell, and nil for what is missing
	keys   map[string]int                // how many rows have had each
}

func (b *builder) addDeck(rows []row) error {
	var found bool
	b.header, found = headerWith(rows, b.sheet.Roles)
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
	b.keys, b.sheet.Columns = map[string]int{}, b.header.valueColumns()
	total := 0
	var piles []pile
	for _, r := range rows[b.header.at+1:] {
		card, err := b.card(r, total)
		if err != nil {
			return fmt.Errorf("row %d: %w", r.number, err)
		}
		total += card.Count
		if total > room {
			return asset.PastLimit("row %d: the deck is past the limit of %d cards", r.number, maxCards)
		}
		if card.Count > 0 {
			b.sheet.Rows = append(b.sheet.Rows, card)
			piles = addToPile(piles, b.header.cell(r, deckRole), card)
		}
		if len(b.Scene.Sheets)+len(piles) > scene.MaxSheets {
			return asset.PastLimit("it is past the limit of %d decks in one import", scene.MaxSheets)
		}
	}
	if total == 0 {
		return fmt.Errorf("there are no cards below the header, which is row %d", rows[b.header.at].number)
	}
	if err := b.finishArt(); err != nil {
		return err
	}
	b.noteColumns()
	for _, r := range rows[:b.header.at] {
		b.Report.Note("Rows above the header were left out", fmt.Sprintf("row %d: %s", r.number, strings.Trim(strings.Join(r.cells, ", "), ", ")))
	}
	noteArt(&b.Report, &b.sheet)
	whole := b.sheet
	for _, p := range piles {
		b.sheet = whole
		b.sheet.Rows = p.rows
		if p.name != "" && len(piles) > 1 {
			b.sheet.Label = fmt.Sprintf("%.130s: %.60s", whole.Label, p.name)
			b.sheet.Key = strings.ToLower(b.sheet.Label)
		}
		b.place()
	}
	return nil
}

// pile is the rows that have one name in the deck column.
type pile struct {
	name string
	rows []scene.Row
}

func addToPile(piles []pile, name string, card scene.Row) []pile {
	name = strings.Join(strings.Fields(name), " ")
	i := slices.IndexFunc(piles, func(p pile) bool { return strings.EqualFold(p.name, name) })
	if i < 0 {
		i, piles = len(piles), append(piles, pile{name: name})
	}
	piles[i].rows = append(piles[i].rows, card)
	return piles
}

// place puts the deck on the table, beside any others. Sheets of one name are labelled by their paths.
func (b *builder) place() {
	const perRow, pitch = 10, 2
	n, name := len(b.Scene.Entities), b.sheet.Key
	for i := range b.Scene.Sheets {
		if other := &b.Scene.Sheets[i]; other.Name() == name {
			b.sheet.Key, b.sheet.Label = fmt.Sprint(name, "\n", n+1), b.sheet.LongLabel()
			other.Label = other.LongLabel()
			b.Scene.Entities[i].Label = other.Label
		}
	}
	deck := b.sheet.Deck()
	column := float64((n%perRow+1)/2) * math.Pow(-1, float64(n+1)) // 0, 1, -1, 2 and so on
	height := catalog.DeckHeight(len(deck.Contents))
	deck.ID = fmt.Sprint("deck-", n+1)
	deck.Position = &scene.Vec3{column*pitch + 0, math.Round(height*500) / 1000, float64(-(n / perRow) * pitch)}
	b.Scene.Entities, b.Scene.Sheets = append(b.Scene.Entities, deck), append(b.Scene.Sheets, b.sheet)
}

// card reads a row, which has a count of 0 if it is left out. Above is how many cards the rows above have.
func (b *builder) card(r row, above int) (card scene.Row, err error) {
	h := b.header
	name, given := h.cell(r, nameRole), h.cell(r, countRole)
	where := fmt.Sprint("row ", r.number)
	count, err := countOf(given)
	if b.isRemark(r, count == above && err == nil) {
		b.Report.Note("Rows that are no cards were left out", where+": "+r.cells[0])
		return card, nil
	}
	switch failed := slices.IndexFunc(r.cells, formulaError.MatchString); {
	case len(r.cells) > len(h.titles):
		return card, fmt.Errorf("it has %d cells, and the header has %d. Give %.40q a heading, or put quotes around a cell that holds the separator",
			len(r.cells), len(h.titles), r.cells[len(r.cells)-1])
	case failed >= 0 && h.roles[failed] != privateRole:
		return card, fmt.Errorf("the formula under %.40q has failed with %s", h.titles[failed], r.cells[failed])
	case err != nil:
		return card, err
	case count > scene.MaxCopies:
		return card, fmt.Errorf("the count %d is more than the %d that a row may have", count, scene.MaxCopies)
	case count == 0:
		b.Report.Note("Cards with a count of 0 were left out", where+": "+name)
		return card, nil
	case given == "" && h.has(countRole):
		b.Report.Note("Rows with no count have one card", where+": "+name)
	}
	card = scene.Row{
		Line: r.number, Count: count, Label: strings.Join(strings.Fields(name), " "), Text: b.text(r),
		FaceCell: h.cell(r, faceRole), BackCell: h.cell(r, backRole), Values: h.values(r),
	}
	if err := errors.Join(b.addFace(&card), b.addBack(&card), b.addPictures(&card)); err != nil {
		return card, err
	}
	card.Key = fmt.Sprintf("%.200s", strings.ToLower(cmp.Or(h.cell(r, idRole), card.Label, card.FaceCell, card.Text)))
	if card.Key == "" {
		return card, errors.New("the card has no name, face or text")
	}
	b.keys[card.Key]++
	if b.keys[card.Key] > 1 {
		card.Key += fmt.Sprint("\n", b.keys[card.Key])
	}
	return card, card.Check()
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
		case r != extraRole:
			b.Report.NoteColumn(purposes[spellings[r][0]], title)
		case title != "" && (b.sheet.Template != nil || b.sheet.Roles[title] != ""): // the designer has seen where it goes
		case !b.header.has(countRole) && slices.Contains(vague, wordOf(title)):
			b.Report.Note("A column is written on the cards; name it count if it gives the number of copies", title)
		case title != "":
			b.Report.Note("Other columns are written on the cards, above their text", title)
		default:
			b.Report.Note("Columns with no heading were left out", fmt.Sprint("column ", i+1))
		}
	}
}
