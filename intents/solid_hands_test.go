package intents_test

import (
	"testing"

	"github.com/baize/baize/room/scene"
)

func TestSolidHands(t *testing.T) {
	const solid = `{"type": "device", "solidHands": true}`
	for name, c := range map[string]struct {
		intents []string
		bumps   bool
	}{
		"hands pass through pieces at first":   {nil, false},
		"solid hands bump a loose piece":       {[]string{solid}, true},
		"they leave a locked piece":            {[]string{solid, `{"type": "lock", "id": "block", "on": true}`}, false},
		"they are soft while holding anything": {[]string{solid, `{"type": "grab", "id": "other"}`}, false},
		"they can be turned off":               {[]string{solid, `{"type": "device", "solidHands": false}`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "block", "prefab": "block", "position": [0, 0.5, 0]},
				{"id": "other", "prefab": "block", "position": [0, 0.5, 5]}`).simulated()
			tb.referee.Embody(tb.players["red"])
			for _, intent := range c.intents {
				tb.does("red", "%s", intent)
			}
			tb.sweepHand("red")
			expect(t, "whether the block has moved", tb.at("block")[0] > 0.5, c.bumps)
		})
	}
}

func TestSolidHandsObeyTheOwner(t *testing.T) {
	tb := parse(t, `{"id": "block", "prefab": "block", "position": [0, 0.5, 0]}`).simulated()
	tb.referee.Embody(tb.players["red"])
	tb.does("red", `{"type": "device", "solidHands": true}`)
	tb.does("owner", `{"type": "configure", "denied": ["move"]}`)
	tb.sweepHand("red")
	tb.expectAt("block", scene.Vec3{0, 0.5, 0}, 0.01)
}

// sweepHand moves a right hand along X, through the middle of the table.
func (tb *table) sweepHand(who string) {
	tb.Helper()
	const right = 2
	for tick := range 60 {
		tb.ShowMarkers(tb.players[who], 1<<right)
		tb.Stream(tb.players[who], right, scene.Pose{Position: scene.Vec3{float64(tick)/15 - 2, 0.6, 0}, Rotation: scene.Quat{3: 1}})
		if err := tb.Step(); err != nil {
			tb.Fatal(err)
		}
	}
	tb.settle()
}
