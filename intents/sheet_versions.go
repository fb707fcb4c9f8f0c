package intents

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/room/scene"
)

// version is a sheet, ready to be compared with another.
type version struct {
	scene.Sheet
	rows  map[string]cardRow
	total int
	color string // of the deck
}

type cardRow struct {
	card  scene.Entity
	count int
}

func versionOf(s scene.Sheet) version {
	v := version{Sheet: s, rows: map[string]cardRow{}, color: s.EmptyDeck().Color}
	for i, card := range s.Cards() {
		v.rows[s.Rows[i].Key], v.total = cardRow{card, s.Rows[i].Count}, v.total+s.Rows[i].Count
	}
	return v
}

// sheetFromCards works out a sheet that the room does not remember, as one from an older release.
func sheetFromCards(key string, pieces []*piece) scene.Sheet {
	s := scene.Sheet{Key: key}
	at, counts := map[string]int{}, map[[2]string]int{}
	for _, p := range pieces {
		if p.Prefab != "card" {
			s.Label, s.Size = cmp.Or(s.Label, p.Label), cmp.Or(s.Size, p.Size)
			continue
		}
		row, home := rowOf(p), p.Home
		if _, known := at[row]; !known {
			at[row], s.Back = len(s.Rows), cmp.Or(s.Back, p.Back)
			s.Rows = append(s.Rows, scene.Row{Key: row, Count: 1, Label: p.Label, Text: p.Text, Face: p.Face, Image: p.Image, Back: p.Back, Color: p.Color})
		}
		if p.holder.isHome() {
			home = cmp.Or(home, p.holder.ID)
		}
		if p.outermost() != nil {
			counts[[2]string{row, home}]++
			s.Rows[at[row]].Count = max(s.Rows[at[row]].Count, counts[[2]string{row, home}])
		}
	}
	s.Label = cmp.Or(s.Label, s.Name())
	return s
}

// id names this version of this sheet, so that a choice does not apply to a later one.
func (v version) id() string {
	return strings.ReplaceAll(v.Key, "\n", "/") + "@" + strconv.Itoa(v.Version)
}

func (v version) stamp() map[string]json.RawMessage {
	return map[string]json.RawMessage{scene.VersionKey: json.RawMessage(strconv.Itoa(v.Version))}
}

func (v version) hasSeveralBacks() bool {
	backs := map[back]bool{}
	for _, row := range v.rows {
		backs[backOf(&row.card.Traits)] = true
	}
	return len(backs) > 1
}

func (v version) hasAllRowsOf(other version) bool {
	return !slices.ContainsFunc(other.Rows, func(row scene.Row) bool { return v.rows[row.Key].count == 0 })
}

// followedBy returns a sheet as the next version of this one, with the art that it came without.
func (v version) followedBy(next scene.Sheet) version {
	pictures, earlier := map[string]*scene.Image{}, map[string]scene.Row{}
	for _, row := range v.Rows {
		earlier[row.Key] = row
	}
	known := append(picturesOf(v.Rows), v.Spare...)
	for _, p := range known {
		if stem := stemOf(p.Name); pictures[p.Name] == nil {
			pictures[p.Name], pictures[stem] = &p.Image, cmp.Or(pictures[stem], &p.Image)
		}
	}
	find := func(cell string) *scene.Image { return cmp.Or(pictures[strings.ToLower(cell)], pictures[stemOf(cell)]) }
	next.Key, next.Label, next.Version, next.Back = v.Key, v.Label, v.Version+1, cmp.Or(next.Back, v.Back)
	next.Rows, next.Template = slices.Clone(next.Rows), v.Template
	if next.Folder() == "" {
		next.File = cmp.Or(v.File, next.File)
	}
	lead, pictured := 0, false // of the faces that were brought over those that are kept
	for i := range next.Rows {
		row, before := &next.Rows[i], earlier[next.Rows[i].Key]
		brought := row.Image != nil
		if !brought && row.Face == "" {
			row.Image = find(cmp.Or(row.FaceCell, row.Label))
			if row.Image == nil && (row.LacksFace() || before.FaceCell == "" || before.FaceCell == row.FaceCell) {
				row.Image = before.Image
			}
		}
		if row.Image != nil {
			lead, pictured = lead+choose(brought, 1, -1), true
		}
		row.Pictures = withKnownPictures(row, find)
		if row.LacksBack() {
			row.Back = cmp.Or(find(row.BackCell), v.rows[row.Key].card.Back)
		}
	}
	if pictured && lead <= 0 && v.Size != nil { // most faces set the shape
		next.Size = v.Size
	}
	next.Spare = spareOf(known, next.Rows)
	return versionOf(next)
}

// withKnownPictures returns a row's pictures, with those that it names and came without.
func withKnownPictures(row *scene.Row, find func(name string) *scene.Image) map[string]string {
	pictures := map[string]string{}
	maps.Copy(pictures, row.Pictures)
	for _, name := range row.PictureNames() {
		if image := find(name); image != nil && !image.OnSheet() && pictures[name] == "" && len(pictures) < scene.MaxPictures {
			pictures[name] = image.Asset
		}
	}
	return choose(len(pictures) > 0, pictures, nil)
}

// picturesOf returns the art of some rows, under names in lower case.
func picturesOf(rows []scene.Row) (pictures []scene.NamedImage) {
	add := func(cell string, image *scene.Image) {
		if cell != "" && image != nil {
			pictures = append(pictures, scene.NamedImage{Name: strings.ToLower(cell), Image: *image})
		}
	}
	for _, row := range rows {
		add(cmp.Or(row.FaceCell, row.Label), row.Image)
		add(row.BackCell, row.Back)
		for _, name := range slices.Sorted(maps.Keys(row.Pictures)) {
			add(name, &scene.Image{Asset: row.Pictures[name]})
		}
	}
	return pictures
}

// spareOf returns the pictures that the rows do not name in any spelling, so that a card that is cut for
// one playtest has its art in the next.
func spareOf(known []scene.NamedImage, rows []scene.Row) (spare []scene.NamedImage) {
	used := map[string]bool{}
	for _, p := range picturesOf(rows) {
		used[stemOf(p.Name)] = true
	}
	for _, p := range known {
		if !used[p.Name] && !used[stemOf(p.Name)] && len(spare) < scene.MaxSpare {
			spare, used[p.Name] = append(spare, p), true
		}
	}
	return spare
}

// stemOf returns the name of an image's file, which a cell may give with or without its folder and extension.
func stemOf(cell string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(cell, `\`, "/")))
	if extension := path.Ext(name); slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, extension) {
		name = strings.TrimSuffix(name, extension)
	}
	return "\n" + name // apart from the whole cells
}

// differences returns what a sheet has changed about a card.
func differences(before, after *scene.Traits) (fields []string) {
	for _, field := range []struct {
		name    string
		differs bool
	}{
		{"name", before.Label != after.Label},
		{"text", before.Text != after.Text},
		{"face", before.Face != after.Face || !reflect.DeepEqual(before.Image, after.Image) || !maps.Equal(picturesOn(before), picturesOn(after))},
		{"back", backOf(before) != backOf(after)},
	} {
		if field.differs {
			fields = append(fields, field.name)
		}
	}
	return fields
}

func picturesOn(card *scene.Traits) map[string]string {
	return cmp.Or(card.Fields, &scene.CardFields{}).Pictures
}

// likeness is how much a sheet looks like the next version of another.
type likeness struct {
	// shared rows are the same card, and intact ones have its words too.
	shared, intact int
	sameFolder     bool
	// related sheets are alike enough that one updates the other unless the player says otherwise.
	related bool
}

func (v version) likeness(next *scene.Sheet) likeness {
	l := likeness{sameFolder: v.Folder() != "" && strings.EqualFold(v.Folder(), next.Folder())}
	earlier := map[string]scene.Row{}
	for _, row := range v.Rows {
		earlier[row.Key] = row
	}
	for _, row := range next.Rows {
		before, known := earlier[row.Key]
		// Unrelated sheets may both number their rows from 1, so a key alone says little.
		same := func(p, q string) bool { return p != "" && strings.EqualFold(p, q) }
		unnamed := before.Label == "" && row.Label == "" && row.FaceCell != "" && strings.EqualFold(row.Key, row.FaceCell)
		if known && (same(before.Label, row.Label) || same(before.Text, row.Text) || same(before.FaceCell, row.FaceCell) || unnamed) {
			l.shared++
			l.intact += choose(before.Label == row.Label && before.Text == row.Text, 1, 0)
		}
	}
	evidence := choose(v.Folder() != "" && next.Folder() != "" && !l.sameFolder, l.intact, l.shared)
	l.related = 2*evidence >= len(v.Rows) || evidence == len(next.Rows)
	return l
}

func (l likeness) compare(other likeness) int {
	return cmp.Or(choose(l.sameFolder, 1, 0)-choose(other.sameFolder, 1, 0), l.intact-other.intact, l.shared-other.shared)
}
