package scene

import (
	"errors"
	"fmt"
)

// MaxBookImages is the most pages that a book of images has.
const MaxBookImages = 200

// Book is what a piece has to read: a PDF, or an image for each page. It is as secret as the piece's face.
type Book struct {
	PDF    string   `json:"pdf,omitempty"`
	Images []string `json:"images,omitempty"`
}

func (b *Book) assets() []string {
	switch {
	case b == nil:
		return nil
	case b.PDF != "":
		return []string{b.PDF}
	}
	return b.Images
}

func (b *Book) check() error {
	switch {
	case b == nil:
		return nil
	case (b.PDF == "") == (len(b.Images) == 0):
		return errors.New(`a book has either a "pdf" or "images"`)
	case len(b.Images) > MaxBookImages:
		return fmt.Errorf("a book has up to %d images", MaxBookImages)
	}
	for _, name := range b.assets() {
		if err := checkAsset("book", name); err != nil {
			return err
		}
	}
	return nil
}
