package scene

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
	if b == nil {
		return nil
	}
	var f Faults
	f.Want((b.PDF == "") != (len(b.Images) == 0), "", `a book has either a "pdf" or "images"`)
	f.Want(len(b.Images) <= MaxBookImages, "images", "a book has up to %d images", MaxBookImages)
	if b.PDF != "" {
		f.Add("pdf", checkAsset("book", b.PDF))
	}
	for i, name := range b.Images {
		f.AddItem("images", i, "", checkAsset("book", name))
	}
	return f.Err()
}
