package scene

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The metadata by which a room knows the cards of a spreadsheet that is imported again. A deck has the
// sheet's key. A card has that, its row's key, and the version that it was last brought up to.
const (
	SheetKey   = "sheet"
	RowKey     = "sheetRow"
	VersionKey = "sheetVersion"
)

// MaxSheets is the most spreadsheets that a room remembers.
const MaxSheets = 1000

// MaxCopies is the most cards of one row.
const MaxCopies = 1000

// MaxSpare is the most spare pictures of one spreadsheet.
const MaxSpare = 1000

// fileName matches what can only be meant as a file or a link, and not as words.
var fileName = regexp.MustCompile(`^\w+://|\.[a-zA-Z]{2,4}$`)

// Sheet is a spreadsheet of cards as it was last imported. The next version is compared with this and
// not with the table, whose cards are secret.
type Sheet struct {
	// Key is the sheet's name in lower case. Where several have one name, a line break and more follow.
	Key     string `json:"key"`
	Version int    `json:"version,omitempty"`
	Label   string `json:"label,omitempty"`
	// File is the name under which it came, with its folder and without its extension.
	File string `json:"file,omitempty"`
	Size *Vec3  `json:"size,omitempty"`
	// Back is for a sheet in which no row has one.
	Back *Image `json:"back,omitempty"`
	Rows []Row  `json:"rows"`
	// Spare is the art of earlier versions that no row names now, the latest first.
	Spare []NamedImage `json:"spare,omitempty"`
	// Columns are the headings of the rows' values, in order, and Roles those that the designer chose.
	Columns  []string              `json:"columns,omitempty"`
	Roles    map[string]ColumnRole `json:"roles,omitempty"`
	Template *Template             `json:"template,omitempty"`
}

// NamedImage is an image, with the cell or the card's name by which a sheet asked for it.
type NamedImage struct {
	Name  string `json:"name"`
	Image Image  `json:"image"`
}

// Row is one kind of card.
type Row struct {
	Key   string `json:"key"`
	Line  int    `json:"line,omitempty"` // as a spreadsheet numbers it
	Count int    `json:"count"`
	Label string `json:"label,omitempty"`
	Text  string `json:"text,omitempty"`
	// FaceCell and BackCell are as they were typed, and the rest is what they were found to mean.
	FaceCell string `json:"faceCell,omitempty"`
	BackCell string `json:"backCell,omitempty"`
	Face     string `json:"face,omitempty"`
	Image    *Image `json:"image,omitempty"`
	Back     *Image `json:"back,omitempty"`
	Color    string `json:"color,omitempty"`
	// Values and Pictures are for a template, as a card's fields have them. Text has the values too.
	Values   map[string]string `json:"values,omitempty"`
	Pictures map[string]string `json:"pictures,omitempty"`
}

// LacksFace reports whether the face cell names a file that is not there.
func (r *Row) LacksFace() bool {
	return r.Image == nil && r.Face == "" && fileName.MatchString(r.FaceCell)
}

// FaceIsWords reports whether the face cell is written on the card.
func (r *Row) FaceIsWords() bool {
	return r.Image == nil && r.Face == "" && r.FaceCell != "" && !r.LacksFace()
}

// LacksBack reports whether the back cell names an image that is not there.
func (r *Row) LacksBack() bool { return r.BackCell != "" && !r.hasBack() }

func (r *Row) hasBack() bool { return r.Back != nil || r.Color != "" }

// Card returns the row's card, with no metadata.
func (r *Row) Card() Entity {
	t := Traits{Label: r.Label, Text: r.Text, Face: r.Face, Image: r.Image, Back: r.Back, Color: r.Color}
	if r.LacksFace() {
		t.Label = cmp.Or(t.Label, fmt.Sprintf("%.100s", path.Base(r.FaceCell)))
	} else if r.FaceIsWords() {
		t.Text = strings.TrimSpace(r.FaceCell + "\n" + t.Text)
	}
	return Entity{Prefab: "card", Traits: t}
}

// Check reports the faults in the row's card.
func (r *Row) Check() error {
	var f Faults
	f.Add("", new(r.Card()).Check())
	f.Add("", (&CardFields{Values: r.Values, Pictures: r.Pictures}).check())
	return f.Err()
}

// sharedBack is the back of the rows with none. A card that differed from the rest by accident would
// be marked.
func (s *Sheet) sharedBack() (back *Image, color string) {
	for i := range s.Rows {
		if s.Rows[i].hasBack() {
			return s.Rows[i].Back, s.Rows[i].Color
		}
	}
	return s.Back, ""
}

// Cards returns a card for each row.
func (s *Sheet) Cards() []Entity {
	back, color := s.sharedBack()
	cards := make([]Entity, len(s.Rows))
	for i := range s.Rows {
		cards[i] = s.Rows[i].Card()
		cards[i].Fields = s.fieldsOf(&s.Rows[i])
		if !s.Rows[i].hasBack() {
			cards[i].Back, cards[i].Color = back, color
		}
		cards[i].Metadata = map[string]json.RawMessage{SheetKey: Tag(s.Key), RowKey: Tag(s.Rows[i].Key)}
		if s.Version > 0 {
			cards[i].Metadata[VersionKey] = json.RawMessage(strconv.Itoa(s.Version))
		}
	}
	return cards
}

// EmptyDeck returns the sheet's deck, face down, with no id, place or cards.
func (s *Sheet) EmptyDeck() Entity {
	_, color := s.sharedBack()
	return Entity{Prefab: "deck", FaceUp: new(false), Traits: Traits{
		Label: s.Label, Size: s.CardSize(), Color: color, Metadata: map[string]json.RawMessage{SheetKey: Tag(s.Key)},
	}}
}

// Deck is EmptyDeck with every card, the first row on top.
func (s *Sheet) Deck() Entity {
	deck := s.EmptyDeck()
	for i, card := range s.Cards() {
		deck.Contents = append(deck.Contents, slices.Repeat([]Entity{card}, s.Rows[i].Count)...)
	}
	return deck
}

// Name returns what the sheets of one name have in common.
func (s *Sheet) Name() string {
	name, _, _ := strings.Cut(s.Key, "\n")
	return name
}

// Folder returns the name of the folder that the sheet came in, or "".
func (s *Sheet) Folder() string { return strings.Trim(path.Base(path.Dir(s.File)), "./") }

// LongLabel tells the sheet from another of its name, as "fire/cards" or "cards (2)".
func (s *Sheet) LongLabel() string {
	label := cmp.Or(s.File, s.Label)
	if _, worksheet, found := strings.Cut(s.Label, ": "); found && !strings.Contains(s.File, ": ") {
		label += ": " + worksheet
	}
	return fmt.Sprintf("%.180s", label)
}

// Tag returns a key as a value of metadata.
func Tag(key string) json.RawMessage {
	tag, _ := json.Marshal(key) // a string
	return tag
}

// Tagged returns the text under a key of the metadata, or "".
func (t *Traits) Tagged(key string) (text string) {
	if tag := t.Metadata[key]; tag != nil && json.Unmarshal(tag, &text) != nil {
		return ""
	}
	return text
}

// Assets returns the art that the sheet names.
func (s *Sheet) Assets() []string {
	named := appendAssets(nil, append(s.Cards(), Entity{Traits: Traits{Back: s.Back}}))
	for _, spare := range s.Spare {
		named = append(named, spare.Image.Asset)
	}
	for i := range s.Rows {
		named = slices.AppendSeq(named, maps.Values(s.Rows[i].Pictures))
	}
	return append(named, s.Template.assets()...)
}

// Check reports the sheet's faults.
func (s *Sheet) Check() error {
	var f Faults
	f.Want(s.Version >= 0, "version", "version must be 0 or more")
	f.Want(len(s.Rows) > 0, "rows", "it needs rows")
	for i := range s.Rows {
		var row Faults
		row.Want(s.Rows[i].Count >= 1 && s.Rows[i].Count <= MaxCopies, "count", "count must be between 1 and %d", MaxCopies)
		row.Add("", s.Rows[i].Check())
		if len(row) > 0 {
			f.AddItem("rows", i, fmt.Sprintf("row number %d", i+1), row.Err())
		}
	}
	f.Want(len(s.Spare) <= MaxSpare, "spare", "it has more than %d spare pictures", MaxSpare)
	for i := range s.Spare {
		var spare Faults
		spare.Add("image", s.Spare[i].Image.check("a spare picture"))
		f.AddItem("spare", i, "", spare.Err())
	}
	f.Add("", (&Traits{Label: s.Label, Size: s.Size, Back: s.Back}).Check())
	f.Add("roles", CheckRoles(s.Roles))
	f.Add("template", s.Template.Check())
	return f.Err()
}

// CardKey returns what two spellings of a card's name have in common: its letters and digits, in lower
// case and without accents.
func CardKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(name))
}
