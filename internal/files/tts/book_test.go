package tts_test

import (
	"testing"

	"github.com/baize/baize/internal/files/asset"
)

const rulesPDF = "%PDF-1.4\n%%EOF\n"

func TestAPDFBecomesABook(t *testing.T) {
	pdf := func(name string) string {
		return thing("Custom_PDF", `"CustomPDF": {"PDFUrl": "http://art.example/`+name+`", "PDFPassword": "x"}`)
	}
	im := open(t, saveOf(thing("Bag", `"ContainedObjects": [`+pdf("rules.pdf")+`]`, 9), pdf("lost.pdf")))
	name := asset.Name([]byte(rulesPDF))
	if bagged := im.Scene.Entities[0].Contents[0]; bagged.Prefab != "book" || bagged.Book.PDF != name || im.Assets[name] == nil {
		t.Errorf("the bag has %+v", bagged)
	}
	if lost := im.Scene.Entities[1]; lost.Prefab != "book" || lost.Book != nil {
		t.Errorf("a missing PDF made %+v", lost)
	}
	im.reports("PDFs were not found", "lost.pdf", "PDFs with a password")
}
