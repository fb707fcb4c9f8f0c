package bot

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/rs/zerolog"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/hosttest"
)

const table = `{"entities": [
	{"id": "base", "prefab": "block", "position": [0, 2, 0], "bodyType": "kinematic"},
	{"id": "token", "prefab": "block", "parent": "base", "position": [2, 0, 0]},
	{"id": "die", "prefab": "d6", "position": [-5, 1, 0]}]}`

func TestConversation(t *testing.T) {
	exchanges := []struct{ name, line, want string }{
		{"a line that is not JSON is invalid", `{not json`, `"reason":"invalid"`},
		{"so is an empty line", ``, `"reason":"invalid"`},
		{"and one that is not UTF-8", "{\"type\": \"chat\", \"text\": \"\xff\"}", `"reason":"invalid"`},
		{"the host judges an unknown intent", `{"type": "juggle"}`, `"reason":"invalid"`},
		{"a large intent is past the limit", `{"type": "chat", "text": "` + strings.Repeat("x", 20000) + `"}`, `"reason":"limit"`},
		{"a move needs a hold", `{"type": "move", "id": "base", "position": [1, 2, 0]}`, `"reason":"not-held"`},
		{"a result passes through whole", `{"type": "grab", "id": "token"}`, `"stream":`},
		{"a move needs a position", `{"type": "move", "id": "base"}`, `"reason":"invalid"`},
		{"and a real rotation", `{"type": "move", "id": "base", "position": [1, 2, 0], "rotation": [0, 0, 0, 0]}`, `"reason":"invalid"`},
		{"a move's misspelt field is named", `{"type": "move", "id": "base", "position": [1, 2, 0], "secs": 1}`, `unknown field \"secs\"`},
		{"so is a view's", `{"type": "view", "setle": true}`, `unknown field \"setle\"`},
		{"and that of any other line", `{"type": "heard", "from": "me"}`, `unknown field \"from\"`},
		{"a field of the wrong kind is named", `{"type": "view", "settle": "yes"}`, `in \"settle\", it must be true or false`},
		{"so is a short position", `{"type": "move", "id": "base", "position": [1, 2]}`, `in \"position\", it must be a list of 3 numbers`},
		{"a view of the past needs its time", `{"type": "view", "step": 1}`, `give its time`},
		{"a wait needs a kind", `{"type": "wait"}`, `"reason":"invalid"`},
		{"that exists", `{"type": "wait", "for": ["roled"]}`, `no kind of event \"roled\"`},
		{"and a seat that exists", `{"type": "wait", "for": ["drawn"], "seat": "plaid"}`, `"reason":"invalid"`},
		{"what was there on joining is no event", `{"type": "wait", "for": ["entity-created"], "entity": "die", "seconds": 0}`, `"reason":"timeout"`},
		{"a die is rolled", `{"type": "roll", "id": "die"}`, `"ok":true`},
		{"a wait gives an event from before its line", `{"type": "wait", "for": ["entity-changed"], "entity": "base", "seconds": 0}`, `"was":{"id":"base"`},
		{"or one that is still to come", `{"type": "wait", "for": ["rolled"], "entity": "die"}`, `"dice":[{"entity":"die","kind":"d6","value":`},
		{"and gives each once", `{"type": "wait", "for": ["rolled"], "seconds": 0.05}`, `"reason":"timeout"`},
		{"a held piece moves", `{"type": "move", "id": "base", "position": [5, 3, 1], "seconds": 0.1}`, `"ok":true`},
		{"a chat line is taken", `{"type": "chat", "text": "Hello <all>"}`, `"ok":true`},
		{"a view has the log", `{"type": "view"}`, `"text":"Hello <all>"`},
		{"a view waits for rest", `{"type": "view", "settle": true}`, `"joints":[]`},
	}
	for _, transport := range []string{"webrtc", "websocket"} {
		t.Run(transport, func(t *testing.T) {
			var in []string
			for _, e := range exchanges {
				in = append(in, e.line)
			}
			var out bytes.Buffer
			options := Options{Options: client.Options{Name: "Bot", Seat: "red", Transport: transport}}
			err := Run(t.Context(), hosttest.Room(t, table), options, strings.NewReader(strings.Join(in, "\n")), &out, zerolog.Nop())
			lines := strings.Split(strings.TrimSpace(out.String()), "\n")
			if err != nil || len(lines) != 1+len(exchanges) {
				t.Fatalf("got error %v after:\n%s", err, &out)
			}
			for i, e := range exchanges {
				if !strings.Contains(lines[1+i], e.want) {
					t.Errorf("%s: got %s, want %s", e.name, lines[1+i], e.want)
				}
			}

			var first ready
			var last client.Table
			if json.Unmarshal([]byte(lines[0]), &first) != nil || json.Unmarshal([]byte(lines[len(exchanges)]), &last) != nil {
				t.Fatalf("unreadable lines:\n%s", &out)
			}
			seen := map[string]client.Entity{}
			for _, e := range last.Entities {
				seen[e.ID] = e
			}
			if !first.Ready || first.Seat != "red" || first.Transport != transport || seen[first.Avatar].Owner != first.Player {
				t.Errorf("the first line is %s", lines[0])
			}
			if off := seen["token"].World.Position.Sub([3]float64{7, 3, 1}); off.Len() > 0.01 {
				t.Errorf("the token is off by %v", off)
			}
			if n := len(last.Log); n < 2 || !last.Log[n-1].Chat || last.Log[n-1].Player != first.Player || last.Log[0].N >= last.Log[1].N {
				t.Errorf("the log is %+v, and should have the joining and then the chat", last.Log)
			}
			if die := seen["die"]; die.Value == nil || die.EffectiveBodyType != "dynamic" {
				t.Errorf("the die is %+v", die)
			}
		})
	}
}

// visit runs a bot on some lines, and returns what it printed.
func visit(t *testing.T, link string, options Options, lines ...string) (first ready, rest []string) {
	t.Helper()
	var out bytes.Buffer
	options.Transport = "websocket"
	err := Run(t.Context(), link, options, strings.NewReader(strings.Join(lines, "\n")), &out, zerolog.Nop())
	printed := strings.Split(strings.TrimSpace(out.String()), "\n")
	if err != nil || json.Unmarshal([]byte(printed[0]), &first) != nil {
		t.Fatalf("got error %v after:\n%s", err, &out)
	}
	return first, printed[1:]
}

func TestEventsAreStreamedAheadOfTheirIntentsResult(t *testing.T) {
	var lines, want []string
	for range 20 {
		lines = append(lines, `{"type": "rollDice", "formula": "d1"}`)
		want = append(want, `{"event":{"kind":"rolled","player":"ME","dice":[{"kind":"d1","value":1}],"formula":"d1","total":1}}`, `{"ok":true,"total":1}`)
	}
	first, got := visit(t, hosttest.Room(t, table), Options{Stream: []string{"rolled", "counted"}}, lines...)
	if got := strings.ReplaceAll(strings.Join(got, "\n"), first.Player, "ME"); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestATokenGetsABotBackToItsHand(t *testing.T) {
	for name, stay := range map[string]bool{"after it has stayed": true, "after it has left": false} {
		t.Run(name, func(t *testing.T) {
			link := hosttest.Room(t, `{"entities": [{"id": "deck", "prefab": "deck", "faceUp": false, "contents": [{"prefab": "card", "face": "QH"}]}]}`)
			first, _ := visit(t, link, Options{Stay: stay}, `{"type": "draw", "id": "deck"}`)
			stranger, seen := visit(t, link, Options{}, `{"type": "view"}`)
			if stranger.Seat == first.Seat || strings.Contains(seen[0], `"QH"`) {
				t.Errorf("a bot with no token sat at %s, and saw %s", stranger.Seat, seen)
			}
			again, seen := visit(t, link, Options{Options: client.Options{Token: first.Token}}, `{"type": "view"}`)
			if again.Seat != first.Seat || (again.Player == first.Player) != stay || !strings.Contains(seen[0], `"QH"`) {
				t.Errorf("%+v came back as %+v, and saw %s", first, again, seen)
			}
		})
	}
}

func TestARefusalToJoinNamesItsCause(t *testing.T) {
	err := Run(t.Context(), hosttest.Room(t, table), Options{Options: client.Options{Name: "Bot", Seat: "plaid"}}, nil, nil, zerolog.Nop())
	if err == nil || !strings.Contains(err.Error(), "seat") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, line := range []string{`{"type": "move", "id": "a", "position": [1, 2, 3]}`, `{"type": "view", "settle": 1}`, `{"type": "wait", "for": ["game"]}`, `{"type": 5}`, `null`} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		c, err := parse(line)
		if err == nil && c.view == nil && c.wait == nil && c.voice == nil && c.speak == nil && !c.heard && (c.move == nil || c.move.Position == nil) && !json.Valid(c.intent) {
			t.Errorf("took %q as %+v", line, c)
		}
	})
}
