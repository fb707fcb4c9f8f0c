package sheet_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
)

const (
	plain = "name,count,text\nÉclair,2,\"Deal 3, then draw.\"\nShield,1,Block\n"
	cards = "Éclair:Deal 3, then draw.|Éclair:Deal 3, then draw.|Shield:Block"
)

func convert(name, data string, files *importers.Files) (*importers.Result, error) {
	r := importers.NewResult(importers.DefaultLimits())
	return r, sheet.Import(r, name, []byte(data), files)
}

func open(t *testing.T, name, data string, files *importers.Files) *importers.Result {
	t.Helper()
	r, err := convert(name, data, files)
	if err == nil {
		err = r.Finish()
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func listed(r *importers.Result) string {
	var all []string
	for _, deck := range r.Scene.Entities {
		for _, card := range deck.Contents {
			all = append(all, card.Label+":"+card.Text+card.Face)
		}
	}
	return strings.Join(all, "|")
}

// workbook has a worksheet for each list of rows, which starts at B3.
func workbook(sheets ...[][]any) string {
	book := excelize.NewFile()
	for i, rows := range sheets {
		name := fmt.Sprint("Sheet", i+1)
		_, err := book.NewSheet(name)
		for j := 0; j < len(rows) && err == nil; j++ {
			err = book.SetSheetRow(name, fmt.Sprint("B", j+3), &rows[j])
		}
		if err != nil {
			panic(err)
		}
	}
	data, _ := book.WriteToBuffer()
	return data.String()
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("name\tcount\ttext\r\nÉclair\t2\tDeal 3, then draw.\r\nShield\t1\tBlock\r\n")
	rows := [][]any{{"Name", "Count", "Text"}, {"Éclair", 2.0, "Deal 3, then draw."}, {}, {"Shield", 1, "Block"}}
	for name, c := range map[string]struct{ data, want, report string }{
		"plain":                          {plain, cards, "3 cards."},
		"with a byte order mark":         {"\ufeff" + plain, cards, ""},
		"in UTF-16, with tabs":           {wide, cards, ""},
		"in Windows-1252":                {strings.Replace(plain, "É", "\xc9", 1), cards, ""},
		"with semicolons":                {"name;count;text\nÉclair;2,0;Deal 3, then draw.\nShield;1;Block", cards, ""},
		"with Excel's separator line":    {"sep=|\nname|count|text\nÉclair|2|Deal 3, then draw.\nShield|1|Block", cards, ""},
		"with old Macintosh line ends":   {strings.ReplaceAll(plain, "\n", "\r"), cards, ""},
		"with other headings and spaces": {"CARD NAME , Qty. , Rules text (short)\nÉclair , 2x , \"Deal 3, then draw.\"\nShield,１,Block,,", cards, ""},
		"with a title and blank rows":    {"Card\n,,\nMy game, v2\n\n" + strings.ReplaceAll(plain, "\n", "\n\n,,\n"), cards, ""},
		"in a Markdown fence":            {"```csv\n" + plain + "```\n", cards, ""},
		"with cells padded by NULs":      {strings.Replace(plain, "Shield", "Shield\x00\x00", 1), cards, ""},
		"with a total":                   {plain + "Total,3,\n", cards, `"row 4: Total"`},
		"with the header again":          {plain + "Name,Count,Text\n", cards, "no cards were left out"},
		"with a count of 0":              {plain + "Cut,0,Gone\n", cards, `"row 4: Cut"`},
		"as a workbook":                  {workbook(rows), cards, ""},
		"as a workbook of two decks":     {workbook(rows, [][]any{{"Ideas"}}, rows), cards + "|" + cards, `left out: "Sheet2"`},
		"with names alone":               {"Name\nBrutus, the Bold\n5\" gun", "Brutus, the Bold:|5\" gun:", ""},
		"with columns of its own":        {"Name,Cost,Text,Notes\nBolt,3,Zap,too strong", "Bolt:Cost: 3\nZap", `notes were left out: "Notes"`},
		"with a card that reads Card":    {"Item,Slot,Bonus\nRope,Belt,1\nMap,Card,0", "Rope:Slot: Belt\nBonus: 1|Map:Slot: Card\nBonus: 0", `names from "Item"`},
		"with a card of three headings":  {"name,kind,side\nTitle,Art,Back", "Title:kind: Art\nside: Back", ""},
		"with a card named Card":         {"Name\nBolt\nCard\nWard", "Bolt:|Card:|Ward:", ""},
		"with a wide card named Art":     {"Name\nArt, Text, Back", "Art, Text, Back:", ""},
		"with headings we do not know":   {"Relic,Power\nKey,2\nFace,1", "Key:Power: 2|Face:Power: 1", `names from "Relic"`},
		"with facts above the header":    {"Title,Bakery,v2\nAuthor,Bo,\n" + plain, cards, `above the header were left out (2): "row 1: Title, Bakery, v2"`},
		"with a title as wide as it":     {"My game, v2\nCard,Effect\nBolt,Zap", "Bolt:Zap", `"row 1: My game, v2"`},
		"with sums of money":             {"name,amount\nFine,15", "Fine:amount: 15", `name it count if it gives the number of copies: "amount"`},
		"with a quantity of gold":        {"name,Quantity (gold)\nFine,15", "Fine:Quantity (gold): 15", ""},
		"with its columns named":         {"Title,Qty,Effect\nA,1,Zap", "A:Zap", `Read names from "Title", copies from "Qty", text from "Effect".`},
		"beside a tab that is broken":    {workbook([][]any{{"Name", "Count"}, {"Mean", "#DIV/0!"}}, rows), cards, `has failed with #DIV/0!: "Sheet1"`},
		"beside a tab of sums":           {workbook(rows, [][]any{{"Item", "Cost"}, {"Printing", 40}}), cards, `left out: "Sheet2"`},
		"with standard faces":            {"face\nas\n10h", ":AS|:TH", ""},
		"with art that is missing":       {"name,face\nBolt,http://art.example/bolt.png", "Bolt:", `"row 2: http://art.example/bolt.png"`},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, "deck.csv", c.data, nil)
			if report := strings.Join(r.Report.Lines(), "\n"); listed(r) != c.want || !strings.Contains(report, c.report) {
				t.Errorf("got %q, want %q and a report with %q:\n%s", listed(r), c.want, c.report, report)
			}
		})
	}
}

func art() *importers.Files {
	files := &importers.Files{}
	for i, name := range []string{"art/Bolt.PNG", "art/ward.png", "E\u0301pe\u0301e.png", "back.png"} {
		var out bytes.Buffer
		if err := png.Encode(&out, image.NewGray(image.Rect(0, 0, 10+i, 20))); err != nil {
			panic(err)
		}
		files.Add(name, out.Bytes())
	}
	files.Add("broken.png", []byte("no image"))
	return files
}

func TestImagesAreFoundHoweverTheyAreNamed(t *testing.T) {
	r := open(t, "Spells (2).csv", "name,face\nA,C:\\game\\bolt.png\nB,ward\nÉpée,\nPlain,", art())
	deck := r.Scene.Entities[0]
	for i, card := range deck.Contents {
		if (card.Image != nil) != (i < 3) || card.Back == nil {
			t.Errorf("%s has the face %v and the back %v", card.Label, card.Image, card.Back)
		}
	}
	if got := fmt.Sprint(deck.Label, *deck.Size, len(r.Assets)); got != "Spells[0.7 0.02 1.4] 4" {
		t.Errorf("the deck's name, size and images are %s", got)
	}
}

func TestAnErrorNamesItsRow(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"a count in words":             {"Title\n\nname,count,text\nA,1,\"two\nlines\"\n\nB,three", `row 6: the count "three"`},
		"a count of one or a thousand": {"name;count\nA;1.000", `row 2: the count "1.000"`},
		"half a card":                  {"name,count\nA,1.5", "row 2"},
		"too many copies":              {"name,count\nA,1001", "row 2: the count 1001"},
		"too many cards":               {"name,count\n" + strings.Repeat("A,1000\n", 51), "row 52: the deck is past the limit"},
		"a comma with no quotes":       {"name,text\nA,Deal 3, then draw", "row 2: it has 3 cells"},
		"a quote that stays open":      {"name,text\nA,5\" gun\nB,\"open\nC,shut", "row 3: a cell that begins"},
		"a formula that failed":        {"name,text\nA,#REF!", "row 2: the formula"},
		"a name that is too long":      {"name\n" + strings.Repeat("n", 201), "row 2: label is longer"},
		"a damaged image":              {"name,face\nA,broken.png", `row 2: "broken.png"`},
		"no header":                    {"Bolt,3\nWard,2", `no row is a header`},
		"no header, and a card Card":   {"Rope,Belt,1\nMap,Card,0", `no row is a header`},
		"no header that can be told":   {"Relic,Slot\nRope,Belt\nMap,Card", `no row is a header`},
		"in a workbook":                {workbook([][]any{{"Name", "Count"}, {"A", -1}}), `worksheet "Sheet1": row 4`},
		"a file that is no text":       {"name\n\x00\x01\x02", "it is not text"},
		"an old workbook":              {"\xd0\xcf\x11\xe0", "save it as XLSX"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := convert("deck.csv", c.data, art()); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

// FuzzImport holds that a sheet is refused or else gives a sound scene.
func FuzzImport(f *testing.F) {
	for _, seed := range []string{plain, "sep=;\nid;face;back;Cost\n1;ward;#112233;4\n", workbook([][]any{{"Name", "Count"}, {"A", 2}})} {
		f.Add(seed)
	}
	files := art()
	f.Fuzz(func(t *testing.T, data string) {
		if r, err := convert("deck.csv", data, files); err == nil && (r.Finish() != nil || r.Report.Counts.Cards == 0) {
			t.Errorf("%v, with %d cards", r.Finish(), r.Report.Counts.Cards)
		}
	})
}
