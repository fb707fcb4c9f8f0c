package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/xuri/excelize/v2"

	"github.com/baize/baize/internal/files/importers"
)

const maxWorksheets = 50

// readWorkbook returns the visible worksheets that may be decks.
func readWorkbook(data []byte, r *importers.Result) (pages []page, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library trusts the indexes in a file
			pages, err = nil, fmt.Errorf("the workbook is damaged: %v", cause)
		}
	}()
	limits := r.Limits
	limits.PackageBytes = min(limits.PackageBytes, limits.SceneBytes) // all of it is unpacked into memory
	parts, err := importers.OpenZip(data, limits)
	if err != nil {
		return nil, err
	}
	if _, found := parts.Find("xl/workbook.xml"); !found {
		return nil, errors.New("it is not an XLSX workbook; save the sheet as XLSX or CSV")
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limits.PackageBytes, UnzipXMLSizeLimit: limits.PackageBytes})
	if err != nil {
		return nil, fmt.Errorf("the workbook is damaged: %w", err)
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 || len(names) > maxWorksheets {
		return nil, fmt.Errorf("a workbook of decks has 1 to %d worksheets, and this has %d", maxWorksheets, len(names))
	}
	var all []page
	cells := 0
	for _, name := range names {
		p := page{name: name}
		if visible, _ := book.GetSheetVisible(name); visible {
			p.rows, p.err = readWorksheet(book, name, &cells)
		}
		all = append(all, p)
	}
	return decksAmong(all, &r.Report), nil
}

// decksAmong returns the worksheets that hold cards or could not be read, or else the first that has rows. One whose
// header had to be guessed counts only if no other is a deck.
func decksAmong(all []page, report *importers.Report) []page {
	holdsCards := func(p page, guessing bool) bool {
		h, found := findHeader(p.rows)
		return found && h.at+1 < len(p.rows) && (guessing || !h.guessed)
	}
	guessing := !slices.ContainsFunc(all, func(p page) bool { return holdsCards(p, false) })
	var decks []page
	for _, p := range all {
		if p.err != nil || holdsCards(p, guessing) {
			decks = append(decks, p)
		} else {
			report.Note("Worksheets that are hidden or hold no deck were left out", p.name)
		}
	}
	if len(decks) == 0 {
		return all[max(0, slices.IndexFunc(all, func(p page) bool { return len(p.rows) > 0 })):][:1]
	}
	return decks
}

// readWorksheet adds the cells that it reads to a count for the whole workbook.
func readWorksheet(book *excelize.File, name string, count *int) (rows []row, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			rows, err = nil, fmt.Errorf("it is damaged: %v", cause)
		}
	}()
	source, err := book.Rows(name)
	if err != nil {
		return nil, nil // a chart
	}
	defer source.Close()
	for number := 1; source.Next(); number++ {
		cells, err := source.Columns()
		if err != nil {
			return nil, fmt.Errorf("row %d is damaged: %w", number, err)
		}
		*count += 1 + len(cells)
		if *count > maxCells || len(rows) > maxRows {
			return nil, errTooLarge
		}
		rows = appendRow(rows, number, cells)
	}
	return rows, source.Error()
}
