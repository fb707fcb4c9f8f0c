package intake

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// bindings are the colours of books that come together, in turn.
var bindings = []string{"", "#24466e", "#5b3a78", "#8a5a1c", "#2b2b30"}

func bookPiece(label string, book *scene.Book) scene.Entity {
	prefab, _ := catalog.Lookup("book")
	return scene.Entity{Prefab: prefab.Name, Traits: scene.Traits{Label: label, Size: new(prefab.Size), Book: book}}
}

// pdfs makes a book of each file.
func (j *job) pdfs(names []string) error {
	var pieces []scene.Entity
	err := j.each(names, func(name string) error {
		data, err := j.readAsset(name, j.Options.Limits.PDFBytes)
		if err != nil {
			return err
		}
		added, err := j.AddPDF(data)
		if err == nil {
			piece := bookPiece(title(name), &scene.Book{PDF: added})
			piece.Color = bindings[len(pieces)%len(bindings)]
			pieces = append(pieces, piece)
		}
		return err
	})
	j.layOut(pieces)
	return err
}

// readAsset waits until the import could keep a file before it reads it, since a PDF may be large.
func (j *job) readAsset(name string, limit int64) ([]byte, error) {
	if size := j.files.Size(name); size <= limit {
		if err := j.Take(size); err != nil {
			return nil, err
		}
		defer j.Options.Memory.Give(size)
	}
	return j.files.Read(name, limit)
}

var number = regexp.MustCompile(`\d+`)

// pageOrder sorts the names of a book's images as a person would, with page 2 before page 10.
func pageOrder(names []string) ([]string, error) {
	if len(names) > scene.MaxBookImages {
		return nil, asset.PastLimit("a book has up to %d images, and these are %d", scene.MaxBookImages, len(names))
	}
	padded := func(name string) string {
		return number.ReplaceAllStringFunc(strings.ToLower(name), func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	return slices.SortedStableFunc(slices.Values(names), func(a, b string) int { return cmp.Compare(padded(a), padded(b)) }), nil
}

// bind makes one book of pictures. It is named after their folder, or else the first of them.
func (j *job) bind(pictures []picture, folder string) {
	label := pictures[0].label
	if len(pictures) > 1 {
		label = cmp.Or(strings.TrimRight(label, "0123456789 -.("), "Pictures")
		if folder != "." {
			label = title(path.Base(folder) + ".")
		}
	}
	book := &scene.Book{}
	for _, p := range pictures {
		book.Images = append(book.Images, p.Asset)
	}
	j.Scene.Name = label
	j.layOut([]scene.Entity{bookPiece(label, book)})
}
