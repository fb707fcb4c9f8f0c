package asset

import (
	"bytes"
	"errors"

	"github.com/dustin/go-humanize"
)

// pdfLead is how far into a file readers look for a PDF's header.
const pdfLead = 1024

func isPDF(data []byte) bool {
	// A ZIP may store a PDF as its first file.
	return !bytes.HasPrefix(data, []byte("PK")) && bytes.Contains(data[:min(len(data), pdfLead)], []byte("%PDF-"))
}

// CheckPDF refuses what is plainly no whole PDF. The server never parses one: the page does, in a worker.
func CheckPDF(data []byte, limit int64) error {
	switch {
	case int64(len(data)) > limit:
		return PastLimit("it is larger than the limit of %s for a PDF", humanize.IBytes(uint64(limit)))
	case Type(data) != PDF:
		return errors.New("it is not a PDF, or its start is damaged")
	case bytes.LastIndex(data, []byte("%%EOF")) < 0:
		return errors.New("the PDF is damaged: its end is missing, as after a download that was cut short")
	}
	return nil
}
