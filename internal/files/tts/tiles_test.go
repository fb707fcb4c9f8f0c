package tts_test

import (
	"fmt"
	"testing"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/tts"
)

func TestASaveBringsTheGridThatItSnapsTo(t *testing.T) {
	for name, c := range map[string]struct{ grid, want string }{
		"boxes":                   {`"Snapping": true, "Lines": true, "xSize": 2.5, "ySize": 2.5`, "square 1.00 [0.00 0.00] 0 true"},
		"the middles of boxes":    {`"Offset": true, "xSize": 5, "PosOffset": {"x": 1, "z": 5}`, "square 2.00 [1.40 -1.00] 0 false"},
		"hexagons":                {`"Snapping": true, "Type": 1, "xSize": 5`, "hex 1.73 [0.00 0.00] 30 false"},
		"none that is only drawn": {`"Lines": true`, "none"},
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
