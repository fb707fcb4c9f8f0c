package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// maxListLine is the most bytes on one line of a decklist.
const maxListLine = 1000

const unmatchedNote = "Names that match no image or card became text cards"

var (
	// countFirst takes "4 Name", "4x Name" and "4 x Name", and countLast "Name x4".
	countFirst = regexp.MustCompile(`^(\d{1,9})(?:\s*[xX×]\s+|×|\s+)(\S.*)$`)
	countLast  = regexp.MustCompile(`^(\S.*?)\s+[xX×]\s?(\d{1,9})$`)
	// printing is what follows a name: a set with its number, a foil mark, or a tag.
	printing = regexp.MustCompile(`\s+(\([0-9A-Z]{2,6}\)(\s+[\w★-]*\d[\w★-]*)?|\([0-9a-z]{2,6}\)\s+[\w★-]*\d[\w★-]*|\[[^\]]*\]|\*[A-Z]+\*|#\S*\pL\S*|\^[^^]*\^)$`)
	// heading takes "Sideboard", "// Sideboard:" and "Creatures (24)".
	heading = regexp.MustCompile(`^(?i)(?://|#+)?\s*(side ?board|side|side deck|maybe ?board|about|deck|main|main ?deck|main ?board|commanders?|companion|creatures?|lands?|spells?|instants?|sorcery|sorceries|artifacts?|enchantments?|planeswalkers?)\s*(?:\(\d+\))?:?(?:\s*\d+)?$`)
	// groupTitle is any other line that only names a group of cards.
	groupTitle = regexp.MustCompile(`^(//|#)|:\s*\d*$|^\D.*\(\d+\)$`)
	sideMark   = regexp.MustCompile(`^(?i)SB:\s*`)
)

// entry is one line of a decklist.
type entry struct {
	line, count int
	name        string
	side        bool
}

func linesOf(data []byte) []string {
	text := strings.ToValidUTF8(string(bytes.TrimRight(plaintext.WithoutCodeMarks(plaintext.UTF8(data)), "\x00\x1a")), "\ufffd")
	return strings.Split(strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "").Replace(text), "\n")
}

// HasHeader reports whether a text is a spreadsheet. A line such as "4 Art" is a card, and no header.
func HasHeader(data []byte) bool {
	rows, _ := readText(data)
	h, found := findHeader(rows)
	return found && !countFirst.MatchString(strings.Join(h.titles, " ")) && !countLast.MatchString(strings.Join(h.titles, " "))
}

// LooksLikeList reports whether most of a text's first lines have a count, as a note's do not.
func LooksLikeList(data []byte) bool {
	counted, others := 0, 0
	for _, line := range linesOf(data) {
		switch line = strings.TrimSpace(line); {
		case countFirst.MatchString(sideMark.ReplaceAllString(line, "")) || countLast.MatchString(line):
			counted++
		case line != "" && !heading.MatchString(line) && !groupTitle.MatchString(line):
			others++
		}
	}
	return counted > others
}

// readList returns a decklist's cards. With no heading to say so, a last block after the only blank line
// is the sideboard.
func readList(data []byte, report *importers.Report) ([]entry, error) {
	if bytes.Count(data, []byte("\n"))+bytes.Count(data, []byte("\r")) > 2*maxRows {
		return nil, asset.PastLimit("the list is past the limit of %d lines", maxRows)
	}
	var entries []entry
	var breaks []int // how many entries come before each blank line
	section, headed := "", false
	for i, line := range linesOf(data) {
		if strings.ContainsRune(line, 0) {
			return nil, fmt.Errorf("line %d is not text; save the list as plain text", i+1)
		}
		if len(line) > maxListLine {
			return nil, fmt.Errorf("line %d is longer than %d bytes; put each card on a line of its own", i+1, maxListLine)
		}
		line = strings.Join(strings.Fields(line), " ")
		switch title := heading.FindStringSubmatch(line); {
		case line == "":
			breaks = append(breaks, len(entries))
		case title != nil:
			section, headed = strings.ToLower(title[1]), true
		case section == "about" && !countFirst.MatchString(line):
		case strings.HasPrefix(line, "//") || strings.HasPrefix(line, "#") || (groupTitle.MatchString(line) && !countFirst.MatchString(line)):
			headed = true
		default:
			e := entryOf(line, i+1)
			headed, e.side = headed || e.side, e.side || strings.HasPrefix(section, "side")
			switch {
			case e.count > scene.MaxCopies:
				return nil, fmt.Errorf("line %d: the count %d is more than the %d that a line may have", i+1, e.count, scene.MaxCopies)
			case e.count == 0 || strings.HasPrefix(section, "maybe"):
				report.Note("Cards with a count of 0, or in a maybeboard, were left out", e.name)
			default:
				entries = append(entries, e)
			}
		}
	}
	breaks = slices.DeleteFunc(slices.Compact(breaks), func(n int) bool { return n == 0 || n == len(entries) })
	if !headed && len(breaks) == 1 && total(entries[breaks[0]:]) < total(entries[:breaks[0]]) {
		for i := breaks[0]; i < len(entries); i++ {
			entries[i].side = true
		}
		report.Note("The cards after the blank line are the sideboard")
	}
	return entries, nil
}

func entryOf(line string, number int) entry {
	e := entry{line: number, count: 1, side: sideMark.MatchString(line), name: sideMark.ReplaceAllString(line, "")}
	if match := countFirst.FindStringSubmatch(e.name); match != nil {
		e.count, _ = strconv.Atoi(match[1]) // nine digits at most
		e.name = match[2]
	} else if match := countLast.FindStringSubmatch(e.name); match != nil {
		e.count, _ = strconv.Atoi(match[2])
		e.name = match[1]
	}
	for printing.MatchString(e.name) {
		e.name = printing.ReplaceAllString(e.name, "")
	}
	return e
}

func total(entries []entry) (n int) {
	for _, e := range entries {
		n += e.count
	}
	return n
}

// ImportList adds a decklist's deck to a result, and then its sideboard. A card gets the image of its name
// among files, which may be nil.
func ImportList(r *importers.Result, name string, data []byte, files *importers.Files) error {
	entries, err := readList(data, &r.Report)
	room := maxCards
	for _, other := range r.Scene.Entities {
		room -= len(other.Contents)
	}
	switch {
	case err != nil:
		return err
	case len(entries) == 0:
		return errors.New("it has no cards. A decklist has lines such as “4 Fire Bolt”")
	case total(entries) > room:
		return asset.PastLimit("the list is past the limit of %d cards", maxCards)
	}
	b := &builder{Result: r, files: files, folder: path.Dir(name), images: map[string]*importers.Picture{}}
	images, reported := imagesByCard(files), map[string]bool{}
	for _, e := range entries {
		row := scene.Row{Count: e.count, Label: e.name, FaceCell: images[scene.CardKey(e.name)]}
		if err := cmp.Or(new(row.Card()).Check(), b.addFace(&row)); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
		if row.Image == nil && !reported[e.name] {
			reported[e.name] = true
			r.Report.Note(unmatchedNote, e.name)
		}
		row.FaceCell = ""
		b.sheet.Rows = append(b.sheet.Rows, row)
	}
	if err := b.finishArt(); err != nil {
		return err
	}
	decks := [2]scene.Entity{}
	for i, card := range b.sheet.Cards() {
		deck := &decks[0]
		if entries[i].side {
			deck = &decks[1]
		}
		card.Metadata = nil // a list is not updated as a sheet is
		deck.Contents = append(deck.Contents, slices.Repeat([]scene.Entity{card}, entries[i].count)...)
	}
	for i, label := range [...]string{titleOf(name), titleOf(name) + ": sideboard"} {
		if deck := decks[i]; len(deck.Contents) > 0 {
			deck.Prefab, deck.FaceUp, deck.Label, deck.Size = "deck", new(false), label, b.sheet.Size
			n := len(r.Scene.Entities)
			deck.ID, deck.Position = fmt.Sprint("deck-", n+1), &scene.Vec3{float64(n % 4 * -3), catalog.DeckHeight(len(deck.Contents)) / 2, float64(n / 4 * -2)}
			r.Scene.Entities = append(r.Scene.Entities, deck)
		}
	}
	return nil
}

// imagesByCard returns the names of the images among files, by the card that each is named after.
func imagesByCard(files *importers.Files) map[string]string {
	images := map[string]string{}
	if files == nil {
		return images
	}
	for _, name := range files.Names() {
		if extension := path.Ext(name); slices.Contains(extensions, strings.ToLower(extension)) {
			images[scene.CardKey(strings.TrimSuffix(path.Base(name), extension))] = path.Base(name)
		}
	}
	delete(images, "")
	return images
}

// ReviewNames brings a report up to date with the names that a table had no card for either.
func ReviewNames(report *importers.Report, unmatched []string) {
	report.Notes = slices.DeleteFunc(report.Notes, func(n importers.Note) bool { return n.Text == unmatchedNote })
	if len(unmatched) > 0 {
		report.Note(unmatchedNote, unmatched...)
	}
}
