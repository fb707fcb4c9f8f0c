package controls

// Highlight is a line around a piece.
type Highlight struct{ Color Color }

// SetHighlight puts a line around the piece, in place of any that it has.
func (f *Surface) SetHighlight(h Highlight) error {
	if len(f.highlight) > 0 {
		return edit(f, f.highlight, 0, h)
	}
	return add(f, &f.highlight, h)
}

// Highlight returns the piece's line, if it has one.
func (f *Surface) Highlight() (Highlight, bool) { return valueAt(f.highlight, 0) }

// ClearHighlight takes the line away.
func (f *Surface) ClearHighlight() { removeAll(f, &f.highlight) }

func (Highlight) bytes() int { return 0 }

func (h Highlight) look() *look {
	return &look{widget: Widget{Type: PieceHighlight, Value: string(h.Color.hex())}}
}

// hoverListener has each page press it whenever its player points at another piece.
type hoverListener struct{}

// ListenForHovering says whether pages are to report what their players point at.
func (s *Set) ListenForHovering(on bool) error {
	f := s.table()
	if !on {
		removeAll(f, &f.hover)
	} else if len(f.hover) == 0 {
		return add(f, &f.hover, hoverListener{})
	}
	return nil
}

func (hoverListener) bytes() int { return 0 }

func (hoverListener) look() *look { return &look{widget: Widget{Type: HoverListener}} }
