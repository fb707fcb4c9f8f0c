//go:build acceptance

package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/plaintext"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// TestPublicSavesImportAndRest takes each save of a list through the command and the real physics.
func TestPublicSavesImportAndRest(t *testing.T) {
	folder := filepath.Join(os.Getenv("BAIZE_SAMPLES"), "tts")
	list, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if err != nil {
		t.Fatalf("BAIZE_SAMPLES must name a folder with tts/expected.tsv: %v", err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		name, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		t.Run(name, func(t *testing.T) {
			var report bytes.Buffer
			command := exec.CommandContext(t.Context(), baizeBinary(), "import", filepath.Join(folder, name))
			command.Stderr = &report
			data, err := command.Output()
			if err != nil {
				t.Fatalf("%v: %s", err, &report)
			}
			s, err := scene.Parse(data)
			if err != nil {
				t.Fatal(err)
			}
			attached := 0
			for _, e := range s.Entities {
				if e.Parent != "" {
					attached++
				}
			}
			if got := fmt.Sprintf("%d\t%d\t%d\t%d", len(s.Entities)-attached, countCards(s.Entities), attached, len(s.Joints)); got != want {
				t.Errorf("pieces, cards, attached and joints are %q, want %q", got, want)
			}
			checkPlaces(t, filepath.Join(folder, name), s, report.String())
			rest, err := roomtest.Rest(s)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("at rest after %.2f s; the most that a piece slid is %.4f (%s), sank %.4f, turned %.1f°",
				rest.Seconds, rest.Slid, rest.Worst, rest.Sank, rest.Turned*180/math.Pi)
			if rest.Slid > 0.05 || rest.Sank > 0.25 || rest.Turned > 15*math.Pi/180 {
				t.Errorf("a piece left its place. The report:\n%s", &report)
			}
		})
	}
}

// checkPlaces compares each loose piece's place across the table with the save's own.
func checkPlaces(t *testing.T, path string, s *scene.Scene, report string) {
	var save struct {
		Table        string
		ObjectStates []struct {
			Name      string
			Transform struct{ PosX, PosZ float64 }
		}
	}
	data, _ := os.ReadFile(path)
	if json.Unmarshal(plaintext.JSON(data), &save) != nil || save.Table == "" {
		return // a place that is not a number, or a saved object, which comes to the middle
	}
	roots := slices.DeleteFunc(slices.Clone(s.Entities), func(e scene.Entity) bool { return e.Parent != "" })
	moved, most := 0, 0.0
	for _, o := range save.ObjectStates {
		if strings.HasSuffix(o.Name, "Trigger") {
			continue
		}
		e, at := roots[0], roots[0].Over(scene.Identity()).Position
		if d := math.Hypot(at[0]-0.4*o.Transform.PosX, at[2]+0.4*o.Transform.PosZ); d > 0.01 && !e.Locked {
			moved, most = moved+1, max(most, d)
		}
		roots = roots[1:]
	}
	t.Logf("%d loose pieces were put elsewhere than in the save, by %.2f at most", moved, most)
	if most > 1 || (moved > 0 && !strings.Contains(report, "moved aside")) {
		t.Errorf("pieces were moved far, or in silence:\n%s", report)
	}
}

func countCards(list []scene.Entity) (cards int) {
	for _, e := range list {
		cards += countCards(e.Contents)
		if e.Prefab == "card" {
			cards++
		}
	}
	return cards
}
