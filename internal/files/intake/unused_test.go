package intake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
)

func TestEveryFileIsUsedOrNamed(t *testing.T) {
	picture := string(arttest.PNG(5, 7, 1, 255))
	strays := []string{"loose.png", picture, "rules.pdf", pdf, "song.mp3", "ID3", "about.json", "{}", "old.mtl", "newmtl a"}
	for i := range 12 {
		strays = append(strays, fmt.Sprint("spare", i, ".png"), picture)
	}
	for name, used := range map[string][]string{
		"a sheet":    {"deck.csv", "name\nBolt", "bolt.png", picture},
		"a decklist": {"deck.txt", "4 Bolt", "bolt.png", picture},
		"a model":    {"top.obj", arttest.Top, "top.png", picture},
		"a scene":    {"game.json", `{"entities": []}`},
		"a save":     {"game.json", `{"ObjectStates": [{"Name": "Custom_Tile", "CustomImage": {"ImageURL": "http://a.example/b"}}]}`, "httpaexampleb.png", picture},
	} {
		all := append(used, strays...)
		for way, files := range map[string][]string{"": all, " in an archive": {"all.zip", string(arttest.Zip(all...))}} {
			t.Run(name+way, func(t *testing.T) {
				r, err := dropped(intake.Options{}, files...)
				if err != nil {
					t.Fatal(err)
				}
				report := strings.Join(r.Report.Lines(), "\n")
				for i := 0; i < len(all); i += 2 {
					if named := strings.Contains(report, `"`+all[i]+`"`); named != (i >= len(used)) || strings.Contains(report, "--") {
						t.Errorf("%s is named: %v, in\n%s", all[i], named, report)
					}
				}
			})
		}
	}
}

func TestArchivesWithTheSameNamesLoseNone(t *testing.T) {
	one, other := arttest.Zip("1.png", string(arttest.PNG(5, 7, 1, 255))), arttest.Zip("1.png", string(arttest.PNG(5, 7, 2, 255)))
	if got := described(dropped(intake.Options{}, "a.zip", string(one), "b.zip", string(other))); !strings.Contains(got, "2 cards, 2 images") {
		t.Error(got)
	}
}
