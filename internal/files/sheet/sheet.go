// Package sheet imports a deck of cards from a CSV, TSV or XLSX file, with a row for each card.
package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

// copyMark is what a browser or a file manager adds to the name of a second download.
var copyMark = regexp.MustCompile(`(?i)( ?\(\d+\)|( -)? copy( \d+)?)+$`)

// row is a row that is not blank, with its number as a spreadsheet shows it.
type row struct {
	number int
	cells  []string
}

// page is a CSV file, or one worksheet.
type page struct {
	name string
	rows []row
	// err is why a worksheet could not be read.
	err error
}

// Import adds a face-down deck to a result: one for each worksheet that has a header. The images that
// its cells name are looked for in files, which may be nil. Name is the sheet's own path among them.
//
// The scene keeps the sheet too, by which a room knows the cards when it comes again.
func Import(r *importers.Result, name string, data []byte, files *importers.Files) error {
	r.Spreadsheets = true
	pages, err := readPages(r, data)
	if err != nil {
		return err
	}
	var first error
	decks := len(r.Scene.Entities)
	for _, p := range pages {
		err := newBuilder(r, name, p, len(pages), files).addPage(p)
		if err == nil {
			continue
		} else if p.name == "" {
			return err
		}
		first = cmp.Or(first, fmt.Errorf("worksheet %.60q: %w", p.name, err))
		if errors.Is(err, importers.ErrLimit) && p.err == nil {
			return fmt.Errorf("worksheet %.60q: %w", p.name, err)
		}
		r.Report.Note(fmt.Sprintf("A worksheet was left out, because of a fault: %v", err), p.name)
	}
	if len(r.Scene.Entities) == decks {
		return first
	}
	return nil
}

func readPages(r *importers.Result, data []byte) ([]page, error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, r)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("it is an old Excel file, or has a password; save it as XLSX or CSV, with none")
	}
	rows, err := readText(data)
	if err != nil {
		return nil, err
	}
	return []page{{rows: rows}}, nil
}

// newBuilder starts on one of the pages of a file.
func newBuilder(r *importers.Result, name string, p page, pages int, files *importers.Files) *builder {
	b := &builder{Result: r, files: files, folder: path.Dir(name), images: map[string]*importers.Picture{}}
	b.sheet = scene.Sheet{Label: titleOf(name), File: fileOf(name)}
	if pages > 1 {
		b.sheet.Label = fmt.Sprintf("%s: %.60s", b.sheet.Label, p.name)
	}
	b.sheet.Key = strings.ToLower(b.sheet.Label)
	b.takeChoices()
	return b
}

// addPage reports nothing of a page that fails.
func (b *builder) addPage(p page) error {
	if p.err != nil {
		return p.err
	}
	undo := b.Report.Mark()
	err := b.addDeck(p.rows)
	if err != nil {
		undo()
	}
	return err
}

// fileOf returns a sheet's name with the folder that it is in.
func fileOf(name string) string {
	name = strings.ToValidUTF8(strings.TrimSuffix(name, path.Ext(name)), "")
	return path.Join(fmt.Sprintf("%.100s", path.Base(path.Dir(name))), fmt.Sprintf("%.100s", path.Base(name)))
}

func titleOf(name string) string {
	base := strings.ToValidUTF8(path.Base(name), "")
	title := strings.TrimSpace(copyMark.ReplaceAllString(strings.TrimSuffix(base, path.Ext(base)), ""))
	if title == "" {
		return "Deck"
	}
	return fmt.Sprintf("%.100s", title)
}
