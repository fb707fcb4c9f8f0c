//go:build acceptance

package acceptance

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room/scene"
)

// sendJSON opens each scene of a sample, and sends each intent.
func (r *trial) sendJSON() {
	for values := json.NewDecoder(strings.NewReader(r.text)); values.More(); {
		var value map[string]any
		switch r.check(values.Decode(&value)); {
		case value["type"] != nil:
			r.do(value)
		case value["entities"] != nil:
			r.open(value)
		default:
			r.Fatal("this sample is no scene and no intent: give it a case")
		}
	}
}

func (r *trial) addSheet(text string) client.Imported {
	added, err := r.ada.Import(r.soon(), client.Upload{Files: []client.File{{Name: "cards.csv", Content: strings.NewReader(text)}}})
	r.check(err)
	return added
}

func (r *trial) importSheet() {
	r.printed = fmt.Sprint(r.addSheet(r.text).Report.Counts.Cards, " cards")
}

func (r *trial) isATemplate() {
	r.do(client.Intent{"type": "template", "id": r.addSheet(sampleFiles["spells.csv"]).IDs[0], "template": json.RawMessage(r.text)})
}

// isPartOf checks that what the host sent has each field of the sample, with its value.
func (r *trial) isPartOf(sent any) {
	r.Helper()
	var got, want map[string]any
	text, err := json.Marshal(sent)
	r.check(err)
	r.check(json.Unmarshal(text, &got))
	r.check(json.Unmarshal([]byte(r.text), &want))
	for field := range want {
		if !reflect.DeepEqual(got[field], want[field]) {
			r.Errorf("%q differs in %s", field, text)
		}
	}
}

func (r *trial) isTheRefusalOfAGrab() {
	refusal, _ := r.ada.Do(r.soon(), intent.Grab{ID: "block"})
	r.isPartOf(refusal.JSON)
}

// The dice fall as they will, so the sample's numbers give way to theirs.
func (r *trial) isTheLineOfARoll() {
	r.do(intent.Batch{Intents: []intent.Intent{intent.Roll{ID: "die"}, intent.Roll{ID: "other-die"}}})
	line := r.logged(func(line scene.LogLine) bool { return strings.HasPrefix(line.Text, "Ada rolled") })
	var a, b int
	_, err := fmt.Sscanf(line.Text, "Ada rolled %d (d6) + %d", &a, &b)
	r.check(err)
	r.text = strings.NewReplacer(" 5", fmt.Sprint(" ", a), " 2", fmt.Sprint(" ", b), " 7", fmt.Sprint(" ", a+b)).Replace(r.text)
	r.isPartOf(line)
}

func (r *trial) isTheEventOfAMove() {
	var want scene.GameEvent
	r.check(json.Unmarshal([]byte(r.text), &want))
	r.open(client.Game{ID: "chess"})
	watcher, err := client.Join(r.soon(), r.room.URL, client.Options{Name: "Ben", Events: true})
	r.check(err)
	defer watcher.Close()
	r.do(intent.Grab{ID: want.Entity})
	r.do(intent.Release{ID: want.Entity, Position: &want.To.Position, Land: true})
	var event client.Event
	for event.Kind != client.Moved {
		event, err = watcher.Next(r.soon())
		r.check(err)
	}
	for _, place := range []*scene.Vec3{&event.Game.From.Position, &event.Game.To.Position} {
		for axis := range place {
			place[axis] = math.Round(100*place[axis]) / 100
		}
	}
	r.text = strings.Replace(r.text, want.Player, r.ada.Me().ID, 1)
	r.isPartOf(event.Game)
}

// Filling a disk needs root, and has tests of its own. This holds the sample to the store's words.
func (r *trial) isTheHealthOfAFullDisk() {
	var health struct{ Error string }
	if r.check(json.Unmarshal([]byte(r.text), &health)); !strings.Contains(health.Error, store.ErrDiskFull.Error()) {
		r.Errorf("a full disk says %q", store.ErrDiskFull)
	}
}

func (r *trial) countsDown() {
	r.open(map[string]any{"entities": []any{map[string]any{"id": "life", "prefab": "block", "position": scene.Vec3{0, 0.5, 0}, "script": r.text}}})
	for _, want := range []string{"20", "19"} {
		var controls []struct{ ID, Label string }
		r.check(r.ada.Sync(r.soon()))
		r.check(json.Unmarshal(r.ada.Table().Others["controls"], &controls))
		if len(controls) != 1 || controls[0].Label != want {
			r.Fatalf("the controls are %+v, want a button with %s", controls, want)
		}
		r.do(intent.Press{ID: controls[0].ID})
	}
}
