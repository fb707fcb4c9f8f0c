package intents_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
)

func (tb *table) answerTo(intent string) string {
	if result := tb.referee.Apply(tb.players["owner"], intents.Parse([]byte(intent), limits)); !result.OK {
		return result.Message
	}
	return "ok"
}

func TestASlipInAnIntentIsToldInTheUsersWords(t *testing.T) {
	tb := parse(t, `{"id": "p", "prefab": "pawn"}`)
	for intent, want := range map[string]string{
		`{"id": "p"}`:                            `An intent is a JSON object with a "type".`,
		`{"type": "set", "id": "p", "scale": 2}`: `in "scale", it must be a list of 3 numbers, such as [2, 2, 2], and not 2.`,
		`{"type": "set", "id": "p", "label": null, "position": [1, 2]}`: `in "position", it must be a list of 3 numbers, [x, y, z], and not [1, 2].`,
		`{"type": "set", "id": "p", "snaps": [{"radius": "1"}]}`:        `in "snaps.0.radius", it must be a number, and not "1".`,
		`{"type": "draw", "id": "p", "count": "2"}`:                     `in "count", it must be a whole number, and not "2".`,
		`{"type": "draw", "id": "p", "cuont": 2}`:                       `unknown field "cuont". You may mean "count".`,
		`{"type": "reparent", "id": "p", "local": {"pos": [0, 0, 0]}}`:  `in "local", unknown field "pos". You may mean "position".`,
		`{"type": "spawn", "prefab": "card", "image": "cat.png"}`:       `in "image", it must be an object such as {"asset": "…"}`,
		`{"type": "trace", "stroke": -1}`:                               `in "stroke", it must be a whole number from 0 to 4294967295, and not -1.`,
		`{"type": "batch", "intents": [{"type": "flip", "id": ["p"]}]}`: `in "id", it must be a text in double quotes, and not ["p"].`,
	} {
		if got := tb.answerTo(intent); !strings.Contains(got, want) {
			t.Errorf("%s was answered: %s", intent, got)
		}
	}
}

func TestAValueOfTheWrongTypeIsRefusedByItsFieldsName(t *testing.T) {
	tb := parse(t, `{"id": "p", "prefab": "pawn"}`)
	for _, listed := range intents.List() {
		for _, f := range reflect.VisibleFields(listed.Fields) {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if name == "" || name == "-" || name == "type" {
				continue
			}
			for _, value := range []string{`"x"`, `1.5`, `true`, `[[]]`, `{"?": []}`} {
				got := tb.answerTo(fmt.Sprintf(`{"type": %q, %q: %s}`, listed.Type, name, value))
				if strings.Contains(got, "cannot be read") && !strings.Contains(got, `: in "`+name) {
					t.Errorf("%s as the %s of %s was answered: %s", value, name, listed.Type, got)
				}
			}
		}
	}
}
