package intents_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// criticalChiSquare is for p = 0.0001, by the number of outcomes.
var criticalChiSquare = map[int]float64{4: 21.11, 6: 25.74, 8: 29.88, 10: 33.72, 12: 37.37, 20: 50.80, 24: 57.07}

func expectUniform(t *testing.T, results []string, outcomes int) {
	t.Helper()
	counts := map[string]float64{}
	for _, result := range results {
		counts[result]++
	}
	expected := float64(len(results)) / float64(outcomes)
	chiSquare := expected * float64(outcomes-len(counts))
	for _, n := range counts {
		chiSquare += (n - expected) * (n - expected) / expected
	}
	t.Logf("chi-square %.1f over %d", chiSquare, len(results))
	if len(counts) > outcomes || !(chiSquare < criticalChiSquare[outcomes]) {
		t.Fatalf("chi-square is %.1f, past %.1f: %v", chiSquare, criticalChiSquare[outcomes], counts)
	}
}

var loggedDie = regexp.MustCompile(`(?:rolled|\+) (\S+) \((?:custom )?d\d+\)`)

// rolled returns each die's result in a player's log.
func (tb *table) rolled(who string) (results []string) {
	for _, match := range loggedDie.FindAllStringSubmatch(tb.log(who), -1) {
		results = append(results, match[1])
	}
	return results
}

// shown returns what each die says where it lies.
func (tb *table) shown() (results []string) {
	for _, view := range tb.views("blue") {
		if view.Value != nil {
			results = append(results, fmt.Sprint(*view.Value))
		} else if strings.HasPrefix(view.Prefab, "d") {
			results = append(results, view.Face)
		}
	}
	return results
}

func (tb *table) expectLogToShowTheTable() {
	tb.Helper()
	logged, shown := tb.rolled("blue"), tb.shown()
	expect(tb, "the log", fmt.Sprint(logged[max(0, len(logged)-len(shown)):]), fmt.Sprint(shown))
}

// quickly is does without the checks, which take time in proportion to the room.
func (tb *table) quickly(format string, args ...any) {
	tb.Helper()
	if result := tb.referee.Apply(tb.players["red"], intents.Parse(fmt.Appendf(nil, format, args...), limits)); !result.OK {
		tb.Fatalf("%s was refused: %v", format, result.Refusal)
	}
}

func (tb *table) step(ticks int) {
	tb.Helper()
	for range ticks {
		if err := tb.Step(); err != nil {
			tb.Fatal(err)
		}
	}
}

func manyDice(t *testing.T, n int, pitch float64, fields string) *table {
	dice := make([]string, n)
	for i := range dice {
		dice[i] = fmt.Sprintf(`{"id": "%d", "position": [%g, 0.3, %g], %s}`, i, pitch*float64(i%10-5), pitch*float64(i/10-5), fields)
	}
	return parse(t, strings.Join(dice, ","), `"table": {"size": [200, 200]}`).simulated()
}

// throwAll lets go of each die with the same face up, as a practised hand would.
func (tb *table) throwAll(motion string) {
	for _, id := range tb.ids() {
		if at := tb.at(id); motion == "" {
			tb.quickly(`{"type": "roll", "id": %q}`, id)
		} else {
			tb.quickly(`{"type": "grab", "id": %q}`, id)
			tb.quickly(`{"type": "release", "id": %q, "position": [%g, 0.6, %g], "rotation": [0, 0, 0, 1], %s}`, id, at[0], at[2], motion)
		}
	}
}

const briskPutDown = `"velocity": [0, -1.6, 0]`

func TestEveryThrowOfEveryDieIsFair(t *testing.T) {
	t.Parallel()
	rounds := 4
	if testing.Short() {
		rounds = 1
	}
	for _, faces := range []int{4, 6, 8, 10, 12, 20} {
		tb := manyDice(t, max(40, 5*faces), 10, fmt.Sprintf(`"prefab": "d%d"`, faces))
		for _, c := range [][2]string{
			{"by roll", ""},
			{"by the gentlest fling of a mouse or a finger", `"velocity": [3.5, 3, 0], "spin": [0, 0, -5.25]`},
			{"by a brisk put-down in VR", briskPutDown},
			{"by a twist on the spot", `"spin": [0, 3.1, 0]`},
		} {
			t.Run(fmt.Sprintf("a d%d %s", faces, c[0]), func(t *testing.T) {
				tb.TB = t
				var results []string
				for range rounds {
					tb.throwAll(c[1])
					tb.settle()
					tb.expectLogToShowTheTable()
					results = append(results, tb.shown()...)
				}
				expectUniform(t, results, faces)
			})
		}
	}
}

func TestADieLandsOnWhatIsLogged(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		pitch  float64
		fields string
	}{
		"in a crowd that knocks together": {0.6, `"prefab": "d6"`},
		"stretched flat":                  {10, `"prefab": "d6", "size": [1, 0.2, 1]`},
		"large":                           {12, `"prefab": "d8", "scale": [5, 5, 5]`},
		"tiny":                            {10, `"prefab": "d12", "scale": [0.3, 0.3, 0.3]`},
		"with no friction":                {10, `"prefab": "d6", "friction": 0`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := manyDice(t, 30, c.pitch, c.fields)
			tb.throwAll(`"velocity": [1.8, 0, 0]`)
			tb.settle()
			tb.expectLogToShowTheTable()
		})
	}
}

func TestAThrownDieGoesWhereItWasThrownWithoutAJump(t *testing.T) {
	tb := manyDice(t, 10, 10, `"prefab": "d6"`)
	tb.throwAll(`"velocity": [0, 3, 8], "spin": [12, 0, 0]`)
	for e := range tb.Entities() {
		expect(t, "the rotation at release", e.World().Rotation, scene.Identity().Rotation)
	}
	tb.settle()
	for i, id := range tb.ids() {
		if went := tb.at(id).Sub(scene.Vec3{10 * float64(i-5), 0, -50}); went[2] < 3 || math.Abs(went[0]) > went[2]/3 {
			t.Errorf("die %s went %v", id, went)
		}
		expect(t, "the times that the host placed it", tb.Viewer("").Motion(tb.Entity(id)).Placed, 0)
	}
}

func TestNothingThatIsDoneInMidRollChangesTheResult(t *testing.T) {
	start := func(t *testing.T) *table {
		tb := parse(t, `{"id": "a", "prefab": "d20", "position": [0, 0.3, 0]}, {"id": "b", "prefab": "d20", "position": [5, 0.3, 0]},
			{"id": "block", "prefab": "block", "position": [-5, 0.5, 0]}`).simulated()
		tb.does("red", `{"type": "batch", "intents": [{"type": "roll", "id": "a"}, {"type": "roll", "id": "b"}]}`)
		tb.step(40)
		return tb
	}
	undisturbed := start(t)
	undisturbed.settle()
	want := undisturbed.rolled("blue")
	for name, c := range map[string]struct {
		intent string
		shows  bool
	}{
		"picking it up":          {`{"type": "grab", "id": "a"}`, false},
		"deleting it":            {`{"type": "delete", "id": "a"}`, false},
		"rolling it again":       {`{"type": "roll", "id": "a"}`, false},
		"a reset":                {`{"type": "reset"}`, false},
		"turning it over":        {`{"type": "flip", "id": "a"}`, true},
		"setting it down":        {`{"type": "set", "id": "a", "position": [0, 0.225, 0], "rotation": [0, 0, 0, 1]}`, true},
		"locking it":             {`{"type": "lock", "id": "a", "on": true}`, true},
		"edit mode":              {`{"type": "editMode", "on": true}`, true},
		"dropping a block on it": {`{"type": "set", "id": "block", "position": [0.3, 1.5, 0]}`, true},
	} {
		t.Run(name, func(t *testing.T) {
			tb := start(t)
			tb.does("owner", "%s", c.intent)
			tb.settle()
			tb.expectLog("blue", fmt.Sprintf("red rolled %s (d20) + %s (d20) =", want[0], want[1]))
			if c.shows {
				tb.expectLogToShowTheTable()
			}
		})
	}
}

func TestARollThatIsCaughtKeepsItsAudience(t *testing.T) {
	tb := parse(t, `{"id": "die", "prefab": "d6", "position": [0, 0.2, 0]}`,
		`"zones": [{"kind": "hidden", "position": [0, 2, 0], "size": [6, 5, 6], "seats": ["red"]}]`).simulated()
	tb.does("red", `{"type": "roll", "id": "die"}`)
	tb.does("red", `{"type": "delete", "id": "die"}`)
	tb.settle()
	expect(t, "the rolls that red and blue read of", [2]int{len(tb.rolled("red")), len(tb.rolled("blue"))}, [2]int{1, 0})
}

func TestADieThatCannotTumbleIsNotRolled(t *testing.T) {
	for name, c := range map[string][2]string{
		"kinematic": {`"bodyType": "kinematic"`, `"joints": []`},
		"attached":  {`"parent": "post", "metadata": {"grabbableWhileParented": true}`, `"joints": []`},
		"hinged":    {`"mass": 1`, `"joints": [{"kind": "hinge", "a": "post", "b": "die"}]`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "post", "prefab": "block", "position": [0, 0.5, 0]}, {"id": "die", "prefab": "d6", "position": [1, 0.2, 0], `+c[0]+`}`, c[1]).simulated()
			tb.does("red", `{"type": "grab", "id": "die"}`)
			tb.does("red", `{"type": "release", "id": "die", "velocity": [2, 0, 0]}`)
			tb.settle()
			expect(t, "the rolls", len(tb.rolled("red")), 0)
		})
	}
}

func TestNoUndoTakesBackARoll(t *testing.T) {
	for name, c := range map[string]struct{ prefab, motion string }{
		"a roll": {"d6", ""}, "a throw": {"d6", briskPutDown}, "the toss of a coin": {"chip", ""},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "a", "prefab": "`+c.prefab+`", "position": [0, 0.3, 0]}`).simulated()
			tb.drop("blue", "a", 3, 0)
			tb.throwAll(c.motion)
			tb.settle()
			tb.refused(intents.Forbidden, "red", `{"type": "undo"}`)
			tb.refused(intents.NotFound, "blue", `{"type": "undo"}`)
			tb.drop("blue", "a", -3, 0)
			tb.does("blue", `{"type": "undo"}`)
		})
	}
}

func TestADieWithItsOwnValues(t *testing.T) {
	for name, c := range map[string]struct{ values, line string }{
		"numbers are added up":   {`[-1.5, -1.5, "-1.5", -1.5]`, "red rolled -1.5 (custom d4) + -1.5 (custom d4) = -3."},
		"nought is a number":     {`[0, 0, 0, 0]`, "red rolled 0 (custom d4) + 0 (custom d4) = 0."},
		"words have no sum":      {`["Hit", "Hit", "Hit", "Hit"]`, "red rolled Hit (custom d4) + Hit (custom d4)."},
		"an empty face is blank": {`["", "", "", ""]`, "red rolled blank (custom d4) + blank (custom d4)."},
	} {
		t.Run(name, func(t *testing.T) {
			tb := manyDice(t, 2, 5, `"prefab": "d4", "values": `+c.values)
			tb.throwAll("")
			tb.settle()
			tb.expectLog("blue", c.line)
			tb.expectLogToShowTheTable()
		})
	}
	t.Run("each is as likely", func(t *testing.T) {
		tb := manyDice(t, 40, 10, `"prefab": "d4", "values": [0, 70, "Hit", "Miss"]`)
		tb.throwAll("")
		tb.settle()
		expect(t, "the results", fmt.Sprint(slices.Compact(slices.Sorted(slices.Values(tb.rolled("blue"))))), "[0 70 Hit Miss]")
		expectUniform(t, tb.shown(), 4)
	})
	t.Run("it needs one for each face", func(t *testing.T) {
		message := parse(t, "").refused(intents.Invalid, "red", `{"type": "spawn", "prefab": "d6", "values": [1, 2]}`)
		expect(t, "the message names the count", strings.Contains(message, "needs 6 values"), true)
	})
}

// facesIn returns the faces in a container, with those in the containers inside it.
func (tb *table) facesIn(keys []room.Key) (faces string) {
	for _, key := range keys {
		faces += tb.Item(key).Face + tb.facesIn(tb.Item(key).Items)
	}
	return faces
}

func TestEveryShuffleIsFair(t *testing.T) {
	const cards = `"contents": [{"prefab": "card", "face": "a"}, {"prefab": "card", "face": "b"}, {"prefab": "card", "face": "c"}, {"prefab": "card", "face": "d"}]`
	const listed, asking = `"prefab": "deck", ` + cards, `"prefab": "deck", "shuffle": true, ` + cards
	for name, c := range map[string]struct{ entity, intent string }{
		"a shuffle":                  {listed, `{"type": "shuffle", "id": "a"}`},
		"a reset":                    {asking, `{"type": "reset"}`},
		"a reset of a deck in a bag": {`"prefab": "bag", "contents": [{` + asking + `}]`, `{"type": "reset"}`},
		"a copy":                     {listed, `{"type": "duplicate", "ids": ["a"]}`},
		"a spawn that asks":          {listed, `{"type": "spawn", ` + asking + `}`},
		"a spawn of a prefab":        {listed, `{"type": "spawn", "prefab": "Pack"}`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "a", `+c.entity+`}`, `"prefabs": [{"name": "Pack", "entities": [{"id": "a", `+listed+`}]}]`)
			var orders []string
			for range 240 {
				tb.referee.Apply(tb.players["owner"], intents.Parse([]byte(c.intent), limits))
				ids := tb.ids()
				newest := tb.Entity(ids[len(ids)-1])
				orders = append(orders, tb.facesIn(newest.Items))
				if newest.ID != "a" {
					tb.quickly(`{"type": "delete", "id": %q}`, newest.ID)
				}
			}
			expectUniform(t, orders, 24)
		})
	}
	t.Run("listed cards keep their order, and so does a save", func(t *testing.T) {
		tb := parse(t, `{"id": "a", `+listed+`}, {"id": "b", "prefab": "bag", "contents": [{`+asking+`}]}`)
		saved := open(t, tb.Save())
		expect(t, "the listed deck", tb.facesIn(tb.Entity("a").Items), "abcd")
		expect(t, "the save asks for a shuffle", strings.Contains(string(roomtest.JSON(tb.Save())), "shuffle"), false)
		expect(t, "the saved deck", saved.facesIn(saved.Entity("b").Items), tb.facesIn(tb.Entity("b").Items))
	})
}

func TestEveryBuiltInDeckAsksForAShuffle(t *testing.T) {
	var all []scene.Entity
	for _, info := range catalog.Games() {
		s, _ := catalog.Game(info.ID)
		all = append(all, s.Entities...)
	}
	for _, prefab := range catalog.Prefabs() {
		for _, variant := range prefab.Variants {
			all = append(all, variant.Entity)
		}
	}
	for _, e := range all {
		if len(e.Contents) > 1 && !e.Shuffle {
			t.Errorf("the %s %q starts in a known order", e.Prefab, e.ID)
		}
	}
}
