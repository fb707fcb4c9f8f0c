package tts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// shown returns all that a spectator is sent of the pieces.
func (im imported) shown() string {
	var views []scene.View
	for e := range im.room.Entities() {
		if viewer := im.room.Viewer(""); viewer.Sees(e) {
			views = append(views, viewer.View(e))
		}
	}
	return string(roomtest.JSON(views))
}

func TestWhatASaveHidesFaceDownStaysHidden(t *testing.T) {
	const hide, back = `, "HideWhenFaceDown": true`, "http://art.example/back.png"
	images := func(secondary string, shape int) string {
		return fmt.Sprintf(`, "CustomImage": {"ImageURL": "http://art.example/FACE.png", "ImageSecondaryURL": %q, "CustomTile": {"Type": %d}}`, secondary, shape)
	}
	for name, c := range map[string]struct{ kind, fields string }{
		"a tile with a back":              {"Custom_Tile", images(back, 0)},
		"a tile whose back is missing":    {"Custom_Tile", images("http://art.example/lost.png", 0)},
		"a hexagon whose back is missing": {"Custom_Tile", images("http://art.example/lost.png", 1)},
		"a hidden tile with one image":    {"Custom_Tile", images("", 0) + hide},
		"a hidden hexagon":                {"Custom_Tile", images("", 1) + hide},
		"a hidden token":                  {"Custom_Token", images("", 0) + hide},
		"a stack of tiles with backs":     {"Custom_Tile_Stack", images(back, 0) + `, "Number": 3`},
		"a hidden stack with one image":   {"Custom_Tile_Stack", images("", 0) + hide + `, "Number": 3`},
		"a hidden stack of round tiles":   {"Custom_Tile_Stack", images("", 2) + hide + `, "Number": 3`},
		"a tile that goes in a hand":      {"Custom_Tile", images("", 0) + `, "Hands": true`},
		"a hidden checker":                {"Checker_red", hide},
		"a hidden chip":                   {"Chip_10", hide},
		"a hidden domino":                 {"Domino", hide},
		"a hidden model":                  {"Custom_Model", hide + `, "CustomMesh": {"MeshURL": "art.example/wedge.obj", "DiffuseURL": "http://art.example/FACE.png"}`},
		"a hidden model that has no art":  {"Custom_Model", hide + `, "CustomMesh": {"MeshURL": "art.example/lost.obj", "DiffuseURL": "http://art.example/FACE.png"}`},
	} {
		t.Run(name, func(t *testing.T) {
			lying := func(face string, turn float64) imported {
				fields := `"Nickname": "Assassin", "Description": "Assassin"` + strings.ReplaceAll(c.fields, "FACE", face)
				return open(t, saveOf(thing(c.kind, fields, 0, 1, 0, 0, 0, turn)))
			}
			down := lying("faces", 180)
			for _, secret := range []string{"Assassin", lying("faces", 0).faceArt()} {
				if strings.Contains(down.shown(), secret) {
					t.Errorf("face down, it shows %s", down.shown())
				}
			}
			if one, other := lying("lost-1", 180).shown(), lying("lost-2", 180).shown(); one != other {
				t.Errorf("two stand-ins differ from behind:\n%s\n%s", one, other)
			}
			if up := lying("faces", 0).shown(); !strings.Contains(up, "Assassin") {
				t.Errorf("face up, it shows only %s", up)
			}
		})
	}
}

// faceArt returns the asset on the first piece's face, or a name that no asset has.
func (im imported) faceArt() string {
	switch e := im.at(0); {
	case e.Image != nil:
		return e.Image.Asset
	case e.Model != nil:
		return e.Model.Texture
	}
	return "no art"
}

func TestATileThatWasInAHandLiesFaceDown(t *testing.T) {
	im := open(t, saveOf(thing("HandTrigger", `"FogColor": "Red"`, 0, 4, -20, 0, 0, 0, 12, 9, 5),
		thing("Mahjong_Tile", `"Nickname": "Dragon", "Hands": true`, 0, 4, -20)))
	if strings.Contains(im.shown(), "Dragon") {
		t.Errorf("everyone sees %s", im.shown())
	}
	im.reports("lie face down on the table")
}
