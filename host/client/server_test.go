package client_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/internal/testing/hosttest"
	"github.com/baize/baize/room/scene"
)

func succeeds[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func aServer(t *testing.T) client.Server {
	address, _, _ := strings.Cut(hosttest.Room(t, `{"entities": []}`), "/r/")
	return client.Server{URL: address + "/"}
}

func owning(t *testing.T, room client.Room) *client.Client {
	c := succeeds(client.Join(t.Context(), room.OwnerURL, client.Options{Name: "Ada", Transport: "websocket"}))(t)
	t.Cleanup(c.Close)
	return c
}

func cardsIn(c *client.Client) (cards int) {
	for _, e := range c.Table().Entities {
		if e.Prefab == "deck" {
			cards += e.Count
		}
	}
	return cards
}

func TestARoomIsMadeOfAGameASceneOrItsText(t *testing.T) {
	server := aServer(t)
	for _, c := range []struct {
		name     string
		table    any
		prefab   string
		warnings int
	}{
		{"a game", client.Game{ID: "chess"}, "chess-king", 0},
		{"a struct", scene.Scene{Entities: []scene.Entity{{ID: "a", Prefab: "d20"}}}, "d20", 0},
		{"an empty struct", &scene.Scene{}, "avatar", 0},
		{"text with a slip", `{"entities": [{"id": "a", "prefab": "d6", "colour": "#ffffff"}]}`, "d6", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			room := succeeds(server.CreateRoom(t.Context(), c.table))(t)
			if len(room.Warnings) != c.warnings {
				t.Errorf("the warnings are %q", room.Warnings)
			}
			if !slices.ContainsFunc(owning(t, room).Table().Entities, func(e client.Entity) bool { return e.Prefab == c.prefab }) {
				t.Errorf("the table has no %s", c.prefab)
			}
			if err := server.DeleteRoom(t.Context(), room); err != nil {
				t.Fatal(err)
			}
			if refused, _ := errors.AsType[*client.HTTPError](server.DeleteRoom(t.Context(), room)); refused == nil || refused.Status != http.StatusNotFound {
				t.Errorf("deleting it again gave %v", refused)
			}
		})
	}
}

func TestARoomThatIsNotMadeSaysWhy(t *testing.T) {
	serve := func(h http.Handler) string {
		other := httptest.NewServer(h)
		t.Cleanup(other.Close)
		return other.URL
	}
	for _, c := range []struct{ name, url, want string }{
		{"a scene that is refused", aServer(t).URL, "unicorn"},
		{"an address with no scheme", "localhost:8080", "looks like"},
		{"another kind of server", serve(http.NotFoundHandler()), "answered 404"},
		{"a redirect", serve(http.RedirectHandler("https://127.0.0.1:1/", http.StatusFound)), "redirects to https://127.0.0.1:1."},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := client.Server{URL: c.url}.CreateRoom(t.Context(), `{"entities": [{"id": "a", "prefab": "unicorn"}]}`)
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestFilesMakeARoomOrJoinATable(t *testing.T) {
	server, folder := aServer(t), t.TempDir()
	for name, text := range map[string]string{"spells.csv": "name,count\nFireball,3\nShield,2\n", ".hidden.csv": "name,count\nSecret,9\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	room := succeeds(server.Import(t.Context(), client.Upload{Paths: []string{folder}}))(t)
	c := owning(t, room)
	if room.Report.Counts.Cards != 5 || cardsIn(c) != 5 {
		t.Fatalf("%d cards came in, with the report %+v", cardsIn(c), room.Report)
	}

	list := client.File{Name: "deck.txt", Content: strings.NewReader("4 Fire Bolt\n2 Shatter\n")}
	added := succeeds(c.Import(t.Context(), client.Upload{Files: []client.File{list}, X: 5}))(t)
	if deck, _ := c.Entity(added.IDs[0]); deck.Count != 6 || deck.World.Position[0] < 4 {
		t.Errorf("the new deck is %+v", deck)
	}

	if _, err := c.Import(t.Context(), client.Upload{Paths: []string{filepath.Join(folder, "gone.csv")}}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	_, err := c.Import(t.Context(), client.Upload{Files: []client.File{{Name: "a.png", Content: strings.NewReader("\x89PNG\r\n\x1a\n")}}})
	if refused, _ := errors.AsType[*client.HTTPError](err); refused == nil || refused.Status != http.StatusBadRequest || cardsIn(c) != 11 {
		t.Errorf("a broken image gave %v, and left %d cards", err, cardsIn(c))
	}
}

func TestTypedIntentsGetWholeResults(t *testing.T) {
	c := owning(t, succeeds(aServer(t).CreateRoom(t.Context(), `{"entities": [{"id": "deck", "prefab": "deck", "faceUp": false, "position": [0, 0.1, 0],
		"contents": [{"prefab": "card", "face": "AS"}, {"prefab": "card", "face": "2S"}, {"prefab": "card", "face": "3S"}, {"prefab": "card", "face": "4S"}]}]}`))(t))
	do := func(in intent.Intent) client.Result { return succeeds(c.Do(t.Context(), in))(t) }

	if ids := do(intent.Draw{ID: "deck", Count: new(2)}).IDs; len(ids) != 2 {
		t.Errorf("drew %q", ids)
	}
	if items := do(intent.Scry{ID: "deck", Count: new(1)}).Items; len(items) != 1 || items[0].Face != "3S" {
		t.Errorf("saw %+v", items)
	}
	results := do(intent.Batch{Intents: []intent.Intent{
		intent.Spawn{Prefab: "block", Color: "#112233", Label: "<Box>", Position: &scene.Vec3{3, 0.5, 0}},
		intent.Flip{ID: "deck"},
	}}).Results
	id := results[0].ID
	do(intent.Set{ID: id, Color: intent.Default[string](), Mass: intent.To(2.0)})
	if block, _ := c.Entity(id); block.Color != "" || block.Label != "<Box>" {
		t.Errorf("a set of its colour and mass left %+v", block)
	}
	if result, err := c.Do(t.Context(), intent.Flip{ID: "gone"}); err == nil || result.Reason != client.ReasonNotFound || result.Key == "" {
		t.Errorf("a refusal is %+v, %v", result, err)
	}
}
