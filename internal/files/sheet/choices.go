package sheet

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

// roleNames are the roles as a designer chooses them.
var roleNames = [roles]scene.ColumnRole{
	extraRole: scene.ValueColumn, nameRole: scene.NameColumn, countRole: scene.CountColumn, faceRole: scene.FaceColumn,
	backRole: scene.BackColumn, textRole: scene.TextColumn, idRole: scene.IDColumn, deckRole: scene.DeckColumn,
	privateRole: scene.NotesColumn,
}

// earlier returns the table's sheet of this one's name, or of one of its piles, or nil. One from the same
// folder comes first.
func (b *builder) earlier() (found *scene.Sheet) {
	for i := range b.Sheets.Earlier {
		s := &b.Sheets.Earlier[i]
		if (s.Name() == b.sheet.Key || strings.HasPrefix(s.Name(), b.sheet.Key+": ")) && (found == nil || s.File == b.sheet.File) {
			found = s
		}
	}
	return found
}

// takeChoices gives the sheet what the designer has chosen for it, now or the last time.
func (b *builder) takeChoices() {
	chosen := b.Sheets.Chosen[b.sheet.Key]
	b.sheet.Roles, b.sheet.Template = chosen.Roles, chosen.Template
	if last := b.earlier(); last != nil {
		b.sheet.Template = cmp.Or(chosen.Template, last.Template)
		if chosen.Roles == nil {
			b.sheet.Roles = last.Roles
		}
	}
}

// headerWith returns the header with the roles that were chosen. If no row is plainly one, that is the first of
// the widest rows, and it is found only once a chosen column describes the cards.
func headerWith(rows []row, chosen map[string]scene.ColumnRole) (h header, found bool) {
	h, found = findHeader(rows)
	if !found {
		h = header{}
		for i, r := range rows[:min(len(rows), searchedRows)] {
			if filled(r.cells) > filled(h.titles) {
				h = header{at: i, titles: r.cells, roles: make([]role, len(r.cells))}
			}
		}
	}
	for _, heading := range slices.Sorted(maps.Keys(chosen)) {
		column := slices.IndexFunc(h.titles, func(title string) bool { return strings.EqualFold(title, heading) })
		if column < 0 {
			continue
		}
		r := role(max(slices.Index(roleNames[:], chosen[heading]), 0))
		if other := slices.Index(h.roles, r); other >= 0 && r != textRole && r != privateRole {
			h.roles[other] = extraRole
		}
		h.roles[column] = r
	}
	return h, found || h.describesCard()
}

// valueColumns returns the headings of the columns that a template can place.
func (h header) valueColumns() (headings []string) {
	for i, title := range h.titles {
		if h.roles[i] == extraRole && title != "" {
			headings = append(headings, title)
		}
	}
	return headings
}

// values returns a row's cells in those columns, but for the empty ones.
func (h header) values(r row) map[string]string {
	values := map[string]string{}
	for i, cell := range r.cells {
		if h.roles[i] == extraRole && h.titles[i] != "" && cell != "" {
			values[h.titles[i]] = cell
		}
	}
	if len(values) == 0 {
		return nil
	}
	return values
}

// addPictures gives a card the images that its values and its icons name.
func (b *builder) addPictures(card *scene.Row) error {
	for _, name := range card.PictureNames() {
		picture, err := b.image(name)
		if err != nil {
			return err
		} else if picture == nil {
			continue
		}
		if card.Pictures == nil {
			card.Pictures = map[string]string{}
		}
		card.Pictures[name] = picture.Asset
	}
	return nil
}

// lackedPictures returns the images that a card's values name and that it does not have.
func lackedPictures(card *scene.Row) (names []string) {
	for _, cell := range card.PictureCells() {
		if card.Pictures[strings.ToLower(cell)] == "" {
			names = append(names, path.Base(cell))
		}
	}
	return names
}
