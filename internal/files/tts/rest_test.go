package tts_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/internal/testing/roomtest"
)

// busyTable returns a save of pieces of many kinds, strewn so closely that some overlap.
func busyTable(seed uint64, pieces int) string {
	chance := roomtest.Seeded(seed)
	side := 2.6 * math.Sqrt(float64(pieces))
	objects := []string{thing("Custom_Board", `"Locked": true`, 0, 0.96)}
	for range pieces - 1 {
		kind := roomtest.Pick(chance, [2]string{"Card", `"CardID": 301, ` + sheets}, [2]string{"Deck", `"DeckIDs": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]`},
			[2]string{"Die_6"}, [2]string{"Die_20"}, [2]string{"Chess_Queen"}, [2]string{"Chip_10"}, [2]string{"Custom_Tile"}, [2]string{"BlockSquare"},
			[2]string{"Bag", `"ContainedObjects": [` + thing("PlayerPawn", "") + `]`}, [2]string{"Custom_Model", `"CustomMesh": {"MeshURL": "x"}, "LuaScript": "` + strings.Repeat("-", 2000) + `"`})
		objects = append(objects, thing(kind[0], kind[1], side*(chance.Float64()-0.5), 1.6+chance.Float64(), side*(chance.Float64()-0.5), 0, 360*chance.Float64()))
	}
	return saveOf(objects...)
}

func TestPiecesRest(t *testing.T) {
	spread := func(kind, fields string, n int, step, rise float64) []string {
		var objects []string
		for i := range n {
			objects = append(objects, thing(kind, fields, step*float64(i), 1+rise*float64(i)))
		}
		return objects
	}
	const missing, found = `"CustomMesh": {"MeshURL": "x"}`, `"CustomMesh": {"MeshURL": "art.example/wedge.obj", "Convex": false}`
	for name, c := range map[string]struct {
		objects []string
		moved   bool
	}{
		"stand-ins that stood close shrink":           {spread("Custom_Model", missing, 6, 0.7, 0), false},
		"tokens that stood close shrink":              {spread("Custom_Token", "", 6, 2.6, 0), false},
		"a fan of cards leans":                        {spread("Card", "", 13, 0.5, 0.004), false},
		"a pile of tiles stays a pile":                {spread("Custom_Tile", "", 8, 0, 0.2), false},
		"a die stays on a board that was too thick":   {[]string{thing("Custom_Board", `"Locked": true`), thing("Die_6", "", 1, 1.5)}, false},
		"a card stays under a roof":                   {[]string{thing("Custom_Tile", `"Locked": true`, 0, 5), thing("Card", "")}, false},
		"a die stays on the low end of fixed terrain": {[]string{thing("Custom_Model", `"Locked": true, `+found, 0, 0.96, 0, 0, 0, 0, 10, 1, 5), thing("Die_6", "", -18, 1.42)}, false},
		"a heap in one place is laid out":             {slices.Repeat([]string{thing("Die_20", "")}, 100), true},
	} {
		t.Run(name, func(t *testing.T) {
			im := open(t, saveOf(c.objects...))
			if moved := strings.Contains(im.report(), "moved aside"); moved != c.moved {
				t.Errorf("moved is %v:\n%s", moved, im.report())
			}
			im.rests()
		})
	}
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("a busy table, seed ", seed), func(t *testing.T) { open(t, busyTable(seed, 80)).rests() })
	}
}

// BenchmarkImport is beside the least that any importer does: decoding the same JSON.
func BenchmarkImport(b *testing.B) {
	for _, pieces := range []int{900, 9000} {
		save := []byte(busyTable(1, pieces))
		b.Run(fmt.Sprint("baize/", pieces), func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(save)))
			for b.Loop() {
				r, err := convert(save, tts.Options{})
				if err != nil || r.Finish() != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprint("json/", pieces), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := json.Unmarshal(save, new(any)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
