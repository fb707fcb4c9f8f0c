package tts_test

import (
	"fmt"
	"testing"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
)

func TestASaveBringsTheGridThatItSnapsTo(t *testing.T) {
	for name, c := range map[string]struct{ grid, want string }{
		"the middles of boxes":                      {`"Offset": true, "Lines": true, "xSize": 5, "PosOffset": {"x": 1, "z": 5}`, "square 2.00 [1.40 -1.00] 0 true"},
		"their corners, which are no cells to draw": {`"Snapping": true, "Lines": true, "xSize": 2.5, "ySize": 2.5`, "square 1.00 [0.00 0.00] 0 false"},
		"both":                                 {`"BothSnapping": true, "Offset": true, "xSize": 5`, "square 1.41 [0.00 0.00] 45 false"},
		"the middles of horizontal hexagons":   {`"Offset": true, "Lines": true, "Type": 1, "xSize": 5`, "hex 1.73 [0.00 0.00] 30 true"},
		"those of vertical ones":               {`"Offset": true, "Type": 2, "xSize": 5`, "hex 1.73 [0.00 0.00] 0 false"},
		"the corners of horizontal hexagons":   {`"Snapping": true, "Type": 1, "xSize": 5`, "hex 1.00 [0.00 0.00] 0 false"},
		"corners and middles of vertical ones": {`"BothSnapping": true, "Type": 2, "xSize": 5`, "hex 1.00 [0.00 0.00] 30 false"},
		"none that is only drawn":              {`"Lines": true`, "none"},
	} {
		t.Run(name, func(t *testing.T) {
			r := importers.NewResult(importers.DefaultLimits())
			if err := tts.Import(r, []byte(`{"Table": "Table_RPG", "Grid": {`+c.grid+`}, "ObjectStates": [{"Name": "BlockSquare"}]}`), tts.Options{}); err != nil {
				t.Fatal(err)
			}
			got := "none"
			if g := r.Scene.Table.Grid; g != nil {
				got = fmt.Sprintf("%s %.2f %.2f %g %t", g.Kind, g.Cell, [2]float64{g.Origin[0] + 0, g.Origin[1] + 0}, g.Yaw, g.Drawn)
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestWhichObjectsBecomeTiles(t *testing.T) {
	art := func(more string) string { return `"CustomImage": {"ImageURL": "` + facesURL + `", ` + more + `}` }
	square, round := art(`"CustomTile": {}`), art(`"CustomTile": {"Type": 2}`)
	for name, c := range map[string]struct{ object, want string }{
		"a square tile":                     {thing("Custom_Tile", square), "square-tile"},
		"a locked one, to build from":       {thing("Custom_Tile", square+`, "Locked": true`), "square-tile"},
		"a hexagon with two images":         {thing("Custom_Tile", art(`"ImageSecondaryURL": "`+backURL+`", "CustomTile": {"Type": 1}`)), "flat-hex-tile"},
		"not a large one, which is a board": {thing("Custom_Tile", square, 0, 1, 0, 0, 0, 0, 4, 1, 4), "tile"},
		"nor one with snap points":          {thing("Custom_Tile", square+`, "AttachedSnapPoints": [{"Position": {"x": 0.5}}]`), "tile"},
		"nor one with a script":             {thing("Custom_Tile", square+`, "LuaScript": "print(1)"`), "tile"},
		"nor a round one":                   {thing("Custom_Tile", round), "token"},
		"unless it is stackable":            {thing("Custom_Tile", art(`"CustomTile": {"Type": 2, "Stackable": true}`)), "round-tile"},
		"a stackable token":                 {thing("Custom_Token", art(`"CustomToken": {"Stackable": true}`)), "cutout-tile"},
		"a stack of round tiles":            {thing("Custom_Tile_Stack", round+`, "Number": 3`), "round-stack"},
		"a stack of tokens":                 {thing("Custom_Token_Stack", art(`"CustomToken": {}`)+`, "Number": 3`), "cutout-stack"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := open(t, saveOf(c.object)).at(0).Prefab; got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestALooseTileFitsTheStackOfItsLike(t *testing.T) {
	for name, fields := range map[string]string{
		"Custom_Tile":  `"CustomTile": {"Type": 1}`,
		"Custom_Token": `"CustomToken": {"Stackable": true}`,
	} {
		t.Run(name, func(t *testing.T) {
			art := `"CustomImage": {"ImageURL": "` + facesURL + `", ` + fields + `}`
			// They stand so close that the import shrinks them.
			im := open(t, saveOf(thing(name+"_Stack", art+`, "Number": 3`, 20), thing(name, art), thing(name, art, 1.8)))
			stack, loose := im.at(0), im.at(1)
			if stack.PilePrefab() != loose.PilePrefab() || stack.Shape()[0] != loose.Shape()[0] || stack.Shape()[2] != loose.Shape()[2] {
				t.Errorf("a %s of %v does not fit a %s of %v", loose.Prefab, loose.Shape(), stack.Prefab, stack.Shape())
			}
		})
	}
}

func TestATileInAHandZoneIsInThatHand(t *testing.T) {
	im := open(t, saveOf(thing("HandTrigger", `"FogColor": "Red"`, 0, 4, -20, 0, 0, 0, 12, 9, 5), thing("Custom_Tile", "", 0, 4, -20)))
	if got := im.at(0).Hand; got != "red" {
		t.Errorf("it is in the hand %q", got)
	}
}
