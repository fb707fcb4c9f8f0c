package intake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
)

// piles words each deck as its runs of cards, with a star for those that have an image.
func piles(options intake.Options, named ...string) string {
	r, err := dropped(options, named...)
	if err != nil {
		return "error: " + err.Error()
	}
	var all []string
	for _, deck := range r.Scene.Entities {
		text, run := deck.Prefab+" "+deck.Label+":", 0
		for i, card := range deck.Contents {
			if run++; i+1 == len(deck.Contents) || deck.Contents[i+1].Label != card.Label {
				text, run = text+fmt.Sprintf(" %d %s%s;", run, card.Label, map[bool]string{true: "*"}[card.Image != nil]), 0
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func TestDecklists(t *testing.T) {
	const both = "deck red: 4 Fire Bolt; 2 Giant; deck red: sideboard: 1 Shatter;"
	for name, c := range map[string]struct{ list, want string }{
		"with headings":                 {"Deck\n4 Fire Bolt\n\n2 Giant\nSideboard:\n1 Shatter", both},
		"with sets, numbers and marks":  {"4x Fire Bolt (M10) 146 *F*\n2 x Giant (m10) 14a [Big]\n// Sideboard\n1× Shatter (M10)", both},
		"with marked sideboard lines":   {"4 Fire Bolt\nSB: 1 Shatter\n2 Giant", both},
		"with only a blank line":        {"\n4\tFire Bolt\r\n2 Giant\r\n\r\n1 Shatter\r\n\r\n", both},
		"with counts last, or none":     {"Fire Bolt x4\nGiant x 2\nSIDEBOARD (1)\nShatter", both},
		"with a title and groups":       {"About\nName Burn\n\nInstants (4)\n4 Fire Bolt\nBig things:\n2 Giant\nMaybeboard\n3 Elf\nSideboard\n1 Shatter", both},
		"with names like column titles": {"4 Art\n1 Jace, Face (Old)", "deck red: 4 Art; 1 Jace, Face (Old);"},
		"with a header, it is a sheet":  {"name\tcount\nWood\t2", "deck red: 2 Wood;"},
		"with no card":                  {"Sideboard\n", "error: red.txt: it has no cards. A decklist has lines such as “4 Fire Bolt”"},
		"with too many of one":          {"1 Elf\n1001 Rat", "error: red.txt: line 2: the count 1001 is more than the 1000 that a line may have"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := piles(intake.Options{}, "red.txt", c.list); got != c.want {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestFilesThatBecomePiles(t *testing.T) {
	tall, wide := string(arttest.PNG(50, 70, 1, 255)), string(arttest.PNG(60, 52, 2, 255))
	for name, c := range map[string]struct {
		as    string
		files []string
		want  string
	}{
		"a list takes the images beside it": {"", []string{"red.txt", "2 Éclair's Bolt\n1 Giant", "art/eclairs_bolt.png", tall}, "deck red: 2 Éclair's Bolt*; 1 Giant;"},
		"a note beside images is no list":   {"", []string{"readme.txt", "Print these.\nEnjoy!", "a.png", tall, "b.png", tall}, "deck : 1 a*; 1 b*;"},
		"a deck column splits a sheet":      {"", []string{"game.csv", "name,deck\nA,Start\nB,Market\nC,start"}, "deck game: Start: 1 A; 1 C; deck game: Market: 1 B;"},
		"square tiles make a stack":         {"tile", []string{"a.png", tall, "b.png", wide, "back.png", tall}, "square-stack : 1 a*; 1 b*;"},
		"tall hexagons point up":            {"hex", []string{"a.png", tall, "b.png", wide}, "hex-stack : 1 a*; 1 b*;"},
		"wide hexagons have a flat top":     {"hex", []string{"a.png", wide, "b.png", wide}, "flat-hex-stack : 1 a*; 1 b*;"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := piles(intake.Options{As: c.as}, c.files...); got != c.want {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func FuzzDecklist(f *testing.F) {
	f.Add("Deck\n4x Fire Bolt (M10) 146 *F*\n\nSB: Shatter x2\n// note")
	f.Fuzz(func(t *testing.T, list string) {
		if r, err := dropped(intake.Options{}, "red.txt", list); err == nil {
			if err := r.Scene.Check(); err != nil {
				t.Fatal(err)
			}
		}
	})
}
