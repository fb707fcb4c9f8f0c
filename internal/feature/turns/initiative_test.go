package turns_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/turns"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func TestTheTurnGoesByInitiative(t *testing.T) {
	const next = `"endTurn"`
	for name, c := range map[string]struct {
		steps []string
		want  string
	}{
		"the highest goes first, and a hidden figure is passed by": {[]string{next, next, next}, "“Fighter” 1, Ann 1, “Wizard” 1, “Fighter” 2"},
		"a figure joins in once it is seen":                        {[]string{`"door", "id": "door", "open": true`, next, next}, "“Fighter” 1, “Sentry” 1, Ann 1"},
		"the turn goes on from a figure that is gone":              {[]string{next, next, `"delete", "id": "wizard"`, next}, "“Fighter” 1, Ann 1, “Wizard” 1, “Fighter” 2"},
		"an entry can be taken out":                                {[]string{`"initiative", "seat": "white", "value": null`, next}, "“Fighter” 1, “Wizard” 1"},
		"after the fight, turns go by seats":                       {[]string{`"fight", "on": false`, `"turns", "on": true`}, "“Fighter” 1, Ann 1"},
	} {
		t.Run(name, func(t *testing.T) {
			dungeon, _ := catalog.Game("dungeon")
			feature, limits := turns.Feature(), intents.Limits{Peers: 2, Entities: 500, IntentBytes: 1000}
			r, _, err := room.New(dungeon, roomtest.Seeded(1).Rand, feature.Kinds...)
			if err != nil {
				t.Fatal(err)
			}
			referee := intents.NewReferee(r, limits, feature)
			master, _ := referee.Admit(intents.Applicant{Name: "Max", TokenHash: "max", Owner: true})
			if _, no := referee.Admit(intents.Applicant{Name: "Ann", TokenHash: "ann"}); no != nil || r.Player(master).Seat != scene.Black {
				t.Fatalf("the owner sits at %s: %v", r.Player(master).Seat, no)
			}
			var got []string
			for _, step := range append([]string{
				`"initiative", "id": "wizard", "value": 3`, `"initiative", "id": "sentry", "value": 15`,
				`"initiative", "seat": "white", "value": 10`, `"initiative", "id": "fighter", "value": 18`, `"fight", "on": true`,
			}, c.steps...) {
				if result := referee.Apply(master, intents.Parse([]byte(`{"type": `+step+`}`), limits, feature)); !result.OK {
					t.Fatalf("%s: %v", step, result.Refusal)
				}
				r.Drain(func(changes *room.Changes) {
					for _, line := range r.Viewer("").Log(changes) {
						if line.Key == "turns.began" {
							got = append(got, fmt.Sprint(line.Values["player"], " ", turns.Of(r).Round))
						}
					}
				})
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("the turns were %q, want %s", got, c.want)
			}
		})
	}
}
