package intents_test

import (
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
)

func repeated(n int, intent string) string {
	return `{"type": "batch", "intents": [` + strings.Repeat(intent+",", n-1) + intent + `]}`
}

func TestABatchThatIsTooMuchWorkIsRefusedWhole(t *testing.T) {
	const draw, search = `{"type": "draw", "id": "deck"}`, `{"type": "search", "id": "deck"}`
	for _, c := range []struct {
		name, intent string
		eachPart     time.Duration
		refused      bool
	}{
		{"quick parts pass", repeated(5, draw), time.Millisecond, false},
		{"slow parts are refused", repeated(5, draw), 200 * time.Millisecond, true},
		{"one slow part passes, as it would alone", repeated(1, draw), time.Minute, false},
		{"searches that show as much as a room holds pass", repeated(limits.Contents/5, search), 0, false},
		{"searches that show more are refused", repeated(limits.Contents/5+2, search), 0, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, deck("AS 2S 3S 4S 5S"))
			var now time.Duration
			tb.referee.Stopwatch = func() time.Duration {
				now += c.eachPart
				return now
			}
			if c.refused {
				tb.refused(intents.Limit, "red", "%s", c.intent)
			} else {
				tb.does("red", "%s", c.intent)
			}
		})
	}
}

// Within a batch the room finds pieces by its own index, and between intents by the engine's.
func TestABatchPutsPiecesWhereItsIntentsWouldOneByOne(t *testing.T) {
	const pieces = `{"id": "bag", "prefab": "bag", "infinite": true, "locked": true, "position": [0, 1, 0], "contents": [{"prefab": "d6"}]},
		{"id": "block", "prefab": "block", "position": [4, 0.5, 0]}`
	for seed := range uint64(4) {
		chance := roomtest.Seeded(seed)
		together, apart := parse(t, pieces).simulated(), parse(t, pieces).simulated()
		var parts []roomtest.Object
		for range 80 {
			parts = append(parts, roomtest.Pick(chance,
				roomtest.Object{"type": "take", "id": "bag"},
				roomtest.Object{"type": "duplicate", "ids": []string{"block"}},
				roomtest.Object{"type": "set", "id": "block", "position": chance.Point()},
				roomtest.Object{"type": "spawn", "prefab": "block", "size": []float64{roomtest.Pick(chance, 0.5, 2, 9), 1, 9}, "position": chance.Point(), "land": true}))
			apart.does("red", "%s", roomtest.JSON(parts[len(parts)-1]))
		}
		together.does("red", `{"type": "batch", "intents": %s}`, roomtest.JSON(parts))
		for _, id := range apart.ids() {
			together.expectAt(id, apart.at(id), 1e-6)
		}
	}
}
