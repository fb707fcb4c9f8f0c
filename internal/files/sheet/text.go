package sheet

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/plaintext"
)

// The most that a sheet may hold, blank rows and cells included.
const (
	maxRows  = 100_000
	maxCells = 4_000_000
)

var (
	errTooLarge = asset.PastLimit("the sheet is past the limit of %d rows or %d cells", maxRows, maxCells)
	// separatorLine is how Excel is told a file's separator. It is no row.
	separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;|\t])"?[,;|\t]*\n`)
)

// readText reads separated values, with the separator that gives the best header.
func readText(data []byte) ([]row, error) {
	data = plaintext.WithoutCodeMarks(plaintext.UTF8(data))
	// Exports of fixed width pad their cells with NULs, and other files have more odd bytes than those.
	if bytes.IndexByte(data, 0) >= 0 && bytes.ContainsAny(data, "\x01\x02\x03\x04\x05\x06\x07\x08") {
		return nil, errors.New("it is not text; save the sheet as CSV, TSV or XLSX")
	}
	data = bytes.ReplaceAll(bytes.TrimRight(bytes.ReplaceAll(data, []byte{0}, nil), "\x1a"), []byte("\r\r\n"), []byte("\n"))
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if told := separatorLine.FindSubmatch(data); told != nil {
		return readRows(data[len(told[0]):], rune(told[1][0]), maxRows)
	}
	best, score := ',', 0
	for _, separator := range ",;\t|" {
		rows, _ := readRows(data, separator, searchedRows)
		if h, ok := findHeader(rows); ok {
			// In a list of names alone, a comma is part of a name.
			fit := 2 * h.known
			if !slices.ContainsFunc(rows[h.at:], func(r row) bool { return len(r.cells) > len(h.titles) }) {
				fit++
			}
			if fit > score {
				best, score = separator, fit
			}
		}
	}
	return readRows(data, best, maxRows)
}

// readRows reads up to some rows that are not blank. Past maxRows that is an error.
func readRows(data []byte, separator rune, most int) (rows []row, err error) {
	if bytes.Count(data, []byte{byte(separator)}) > maxCells {
		return nil, errTooLarge
	}
	buffer := bufio.NewReaderSize(nil, 4096)
	read := func(lazy bool) ([]string, int64, error) {
		buffer.Reset(bytes.NewReader(data))
		reader := csv.NewReader(buffer)
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, lazy, separator != '\t'
		cells, err := reader.Read()
		return cells, reader.InputOffset(), err
	}
	for number := 1; len(rows) < most || most == maxRows; number++ {
		if number > maxRows {
			return rows, errTooLarge
		}
		if bytes.HasPrefix(data, []byte("\n")) {
			data = data[1:]
			continue
		}
		cells, length, err := read(false)
		if errors.Is(err, csv.ErrBareQuote) { // as in 5" tall. Only this row is read so, since it hides an open quote.
			cells, length, err = read(true)
		}
		switch {
		case errors.Is(err, io.EOF):
			return rows, nil
		case err != nil:
			return rows, fmt.Errorf(`row %d: a cell that begins with " must end with one, and a " inside it is written twice`, number)
		}
		rows, data = appendRow(rows, number, cells), data[length:]
	}
	return rows, nil
}

// appendRow trims a row's cells, and leaves out the empty ones at its end and a row of no others.
func appendRow(rows []row, number int, cells []string) []row {
	last := 0
	for i, cell := range cells {
		cell = strings.ReplaceAll(strings.ToValidUTF8(cell, "\ufffd"), "\r\n", "\n")
		cells[i] = strings.TrimSpace(strings.Trim(strings.TrimSpace(cell), "\ufeff\u200b"))
		if cells[i] != "" {
			last = i + 1
		}
	}
	if last == 0 {
		return rows
	}
	return append(rows, row{number, cells[:last]})
}
