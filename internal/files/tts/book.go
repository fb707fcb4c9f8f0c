package tts

import (
	"cmp"

	"github.com/baize/baize/room/scene"
)

type customPDF struct{ PDFUrl, PDFPassword text }

// book makes a book of a PDF. One whose file is missing has only its cover.
func (c *converter) book(p *piece) {
	pdf := cmp.Or(p.from.CustomPDF, &customPDF{})
	p.form = centred("book", 2.9, 0.3, 4, "")
	p.Label = cmp.Or(p.Label, "Rules")
	if name := c.art.pdf(pdf.PDFUrl); name != nil {
		p.Book = &scene.Book{PDF: *name}
		if pdf.PDFPassword != "" {
			c.note("PDFs with a password ask each reader for it", p.from)
		}
	} else {
		p.lack(scene.PDFSlot, pdf.PDFUrl)
	}
}

// pdf returns the name of the PDF that a reference names, or nil.
func (l *library) pdf(reference text) *string {
	if l.linked != nil {
		if link := l.linked.Find(string(reference)); link != nil && link.PDF {
			return &link.Asset
		}
		return nil
	}
	return load(l, l.pdfs, reference, "PDFs", l.result.AddPDF)
}
