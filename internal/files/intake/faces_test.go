package intake_test

import (
	"bytes"
	"fmt"
	"image/png"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/intake"
	"github.com/baize/baize/internal/testing/arttest"
)

func TestNoPictureMarksItsCard(t *testing.T) {
	art := []string{"a.png", string(arttest.PNG(70, 50, 1, 255)), "b.png", string(arttest.PNG(50, 70, 2, 255)),
		"c.png", string(arttest.PNG(51, 70, 3, 255)), "d.png", string(arttest.PNG(60, 60, 4, 255))}
	for name, more := range map[string][]string{"of images": nil, "of a sheet": {"deck.csv", "name\na\nb\nc\nd"}, "of a decklist": {"deck.txt", "1 a\n1 b\n1 c\n1 d"}} {
		t.Run(name, func(t *testing.T) {
			r, err := dropped(intake.Options{}, append(more, art...)...)
			got := described(r, err)
			for _, want := range []string{"[1.00 0.", `turned to fit their deck: "a`, `stretched to fit their deck: "d`} {
				if !strings.Contains(got, want) {
					t.Fatalf("got %s, want %s", got, want)
				}
			}
			cards := r.Scene.Entities[0].Contents
			for i, card := range cards {
				shape, _ := png.DecodeConfig(bytes.NewReader(r.Assets[card.Image.Asset]))
				if fmt.Sprint(card.Size) != fmt.Sprint(cards[0].Size) || card.Image.Sideways != (i == 0) || shape.Width > shape.Height {
					t.Errorf("%s has the size %v, and the image %+v of %+v", card.Label, card.Size, card.Image, shape)
				}
			}
		})
	}
}

func TestImagesMakeADie(t *testing.T) {
	for count, prefab := range map[int]string{2: "d6", 3: "d6", 4: "d4", 5: "d10", 6: "d6", 8: "d8", 10: "d10", 12: "d12", 20: "d20", 7: ""} {
		var files []string
		for i := count; i > 0; i-- {
			files = append(files, fmt.Sprintf("%d_sign %c.png", i, 'a'+i-1), string(arttest.PNG(4, 3, byte(10*i), 255)))
		}
		r, err := dropped(intake.Options{As: "die"}, files...)
		if prefab == "" {
			if got := described(r, err); !strings.Contains(got, "and these are 7") {
				t.Error(got)
			}
			continue
		} else if err != nil || r.Scene.Entities[0].Prefab != prefab {
			t.Fatalf("%d images give %s", count, described(r, err))
		}
		die := r.Scene.Entities[0]
		grid, _ := png.Decode(bytes.NewReader(r.Assets[die.Image.Asset]))
		columns := grid.Bounds().Dx() / 256
		for face, value := range die.Values {
			red, _, _, _ := grid.At(face%columns*256+128, face/columns*256+128).RGBA()
			if i := face % count; string(value) != fmt.Sprintf("sign %c", 'a'+i) || int(red>>8) != 10*(i+1) {
				t.Errorf("face %d of the %s says %q and has the red %d", face+1, prefab, value, red>>8)
			}
		}
	}
}

func TestWholeNumbersMayHaveAPoint(t *testing.T) {
	s, err := intake.ReadScene([]byte(`{"version": 1.0, "entities": [{"id": "a", "prefab": "chip", "count": 2.0e1}]}`), nil)
	if err != nil || s.Version != 1 || s.Entities[0].Count != 20 {
		t.Errorf("got %+v, %v", s, err)
	}
	if _, err := intake.ReadScene([]byte(`{"entities": [{"id": "a", "prefab": "chip", "count": 2.5}]}`), nil); err == nil || !strings.Contains(err.Error(), "whole number") {
		t.Errorf("half a chip gives %v", err)
	}
}
