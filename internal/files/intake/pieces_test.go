package intake_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
)

// dropped imports names and contents, given in turn.
func dropped(options intake.Options, named ...string) (*importers.Result, error) {
	files := &importers.Files{}
	for file := range slices.Chunk(named, 2) {
		files.Add(file[0], []byte(file[1]))
	}
	options.Limits = importers.DefaultLimits()
	return intake.Import(files, options)
}

// described words a result's pieces and its report, or its error.
func described(r *importers.Result, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	var text strings.Builder
	for _, e := range r.Scene.Entities {
		fmt.Fprintf(&text, "%s %q %.2f", e.Prefab, e.Label, *e.Size)
		if e.Grid != nil {
			fmt.Fprintf(&text, " %s %dx%d", e.Grid.Kind, e.Grid.Columns, e.Grid.Rows)
		}
		if e.Locked {
			text.WriteString(" locked")
		}
		text.WriteString(". ")
	}
	return text.String() + strings.Join(r.Report.Lines(), " ")
}

const pdf = "%PDF-1.4\n1 0 obj null endobj\n%%EOF\n"

func TestImagesAndModelsBecomePieces(t *testing.T) {
	tall, wide, square := string(arttest.PNG(50, 70, 1, 255)), string(arttest.PNG(60, 40, 2, 255)), string(arttest.PNG(8, 8, 3, 255))
	const small = "v 0 0 0\nv .04 0 0\nv 0 .08 .04\nf 1 2 3"
	for _, c := range []struct {
		name    string
		options intake.Options
		files   []string
		want    string
	}{
		{"an image is a card", intake.Options{}, []string{"Red_dragon.PNG", tall}, `card "Red dragon" [1.00 0.02 1.40]. Imported 1 piece, 1 card, 1 image.`},
		{"whatever its name", intake.Options{}, []string{"upload", tall}, `card "upload"`},
		{"several are a deck, with their back", intake.Options{}, []string{"a.png", tall, "Card back.png", wide, "b.png", square}, `deck "" [1.00 0.02 1.40]. Imported 1 piece, 2 cards, 3 images.`},
		{"also from an archive", intake.Options{}, []string{"x.zip", string(arttest.Zip("art/a.png", tall, "art/b.png", wide, "about.json", "{}"))}, `1 piece, 2 cards, 2 images.`},
		{"a square token is round", intake.Options{As: "token"}, []string{"a.png", square}, `token "a" [0.90 0.08 0.90]`},
		{"a clear one is cut out", intake.Options{As: "token"}, []string{"a.png", string(arttest.PNG(8, 8, 3, 200))}, `cutout "a"`},
		{"a standee keeps its picture's shape", intake.Options{As: "standee"}, []string{"a.png", tall}, `standee "a" [1.07 1.65 0.60]`},
		{"a board is locked", intake.Options{As: "board"}, []string{"a.png", wide}, `board "a" [10.00 0.15 6.67] locked`},
		{"a map has square cells", intake.Options{As: "map", Columns: 30}, []string{"a.png", wide}, `map "a" [30.00 0.10 20.00] square 30x20 locked`},
		{"or hexagons", intake.Options{As: "map", Grid: "hex", Columns: 10}, []string{"a.png", wide}, `[10.50 0.10 7.00] hex 10x8`},
		{"a damaged image among others is reported", intake.Options{}, []string{"a.png", tall, "b.png", wide[:50]}, `Left out, because the image is damaged`},
		{"alone it is an error", intake.Options{}, []string{"b.png", wide[:50]}, `error: b.png: the image is damaged`},
		{"a bomb refuses them all", intake.Options{}, []string{"a.png", tall, "b.png", string(arttest.Bomb())}, `error: b.png: at 30000 by 30000 it is past the limit of 64 megapixels`},
		{"an unknown use is named", intake.Options{As: "hat"}, []string{"a.png", tall}, `error: an image becomes a card, tile, hex, token, standee, board, map, book or die, and not a "hat"`},
		{"a large model is made a miniature", intake.Options{}, []string{"top.obj", arttest.Top}, `figure "top" [0.80 1.60 0.80]. Imported 1 piece, 1 model.`},
		{"one that is a piece's size in metres keeps it", intake.Options{}, []string{"top.obj", small}, `figure "top" [0.63 1.26 0.63]`},
		{"an image of an OBJ's name is its texture", intake.Options{}, []string{"Top.png", tall, "top.obj", arttest.Top}, `1 piece, 1 image, 1 model.`},
		{"terrain is large and locked", intake.Options{As: "terrain"}, []string{"a.obj", arttest.Valley}, `model "a" [8.00 2.00 8.00] locked`},
		{"another kind of file is named", intake.Options{}, []string{"theme.ogg", "OggS\x00"}, `error: theme.ogg: it is or holds nothing that can be imported`},
		{"a PDF is a book", intake.Options{}, []string{"The_rules.PDF", pdf}, `book "The rules" [2.20 0.30 3.00]. Imported 1 piece, 1 PDF.`},
		{"with any name, and after stray bytes", intake.Options{}, []string{"upload", "\ufeff\n" + pdf}, `book "upload"`},
		{"each in an archive is one", intake.Options{}, []string{"x.zip", string(arttest.Zip("a.pdf", pdf, "b.pdf", pdf+"\n", "about.json", "{}"))}, `2 pieces, 2 PDFs.`},
		{"one that is cut short says so", intake.Options{}, []string{"a.pdf", pdf[:12]}, `error: a.pdf: the PDF is damaged: its end is missing`},
		{"so does a web page with a PDF's name", intake.Options{}, []string{"a.pdf", "<html>Sign in"}, `error: a.pdf: it is not a PDF`},
		{"a PDF with an image's name is no image", intake.Options{}, []string{"a.png", pdf}, `error: a.png: `},
		{"a PDF among cards is reported", intake.Options{}, []string{"a.png", tall, "b.pdf", pdf}, `can be imported by themselves: "b.pdf"`},
		{"images make one book", intake.Options{As: "book"}, []string{"Aid 1.png", tall, "Aid 2.png", wide}, `book "Aid" [2.20 0.30 3.00]. Imported 1 piece, 2 images.`},
		{"which is named after their folder", intake.Options{As: "book"}, []string{"Rules v1.2/1.png", tall, "Rules v1.2/2.png", wide}, `book "Rules v1.2"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := described(dropped(c.options, c.files...)); !strings.Contains(got, c.want) {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestScansThatDifferByAPixelMakeCardsOfOneSize(t *testing.T) {
	r, err := dropped(intake.Options{}, "a.png", string(arttest.PNG(50, 70, 1, 255)), "b.png", string(arttest.PNG(51, 70, 2, 255)))
	if err != nil {
		t.Fatal(err)
	}
	if cards := r.Scene.Entities[0].Contents; *cards[0].Size != *cards[1].Size {
		t.Errorf("got %v and %v", *cards[0].Size, *cards[1].Size)
	}
}

func TestABooksImagesAreInTheOrderOfTheirNumbers(t *testing.T) {
	first, last := arttest.PNG(5, 7, 1, 255), arttest.PNG(5, 7, 2, 255)
	r, err := dropped(intake.Options{As: "book"}, "Page 10.png", string(last), "page 9.png", string(first))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := r.Scene.Entities[0].Book.Images, []string{asset.Name(first), asset.Name(last)}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzImport(f *testing.F) {
	f.Add("a.pdf", []byte(pdf), "")
	f.Add("a.zip", arttest.Zip("scene.json", `{"entities": [{"id": "a", "prefab": "card"}]}`, "a.obj", arttest.Top), "")
	f.Add("a", arttest.PNG(2, 3, 0, 255), "map")
	f.Add("a.obj", []byte(arttest.Valley), "terrain")
	f.Fuzz(func(t *testing.T, name string, data []byte, as string) {
		if r, err := dropped(intake.Options{As: as}, name, string(data)); err == nil && len(r.Assets) > len(r.Scene.Assets()) {
			t.Errorf("it keeps %d assets and names %d", len(r.Assets), len(r.Scene.Assets()))
		}
	})
}
