package signaling_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/signaling"
)

var assetNames = regexp.MustCompile(`[0-9a-f]{64}`)

func TestAPeerCanFetchOnlyTheCellsThatItSees(t *testing.T) {
	database := pgtest.Database(t)
	near, far := startOn(t, signaling.Options{}, database), startOn(t, signaling.Options{}, database)
	sheet := arttest.Sheet(4, 3)
	name := asset.Name(sheet)
	cell := func(n int) string { return fmt.Sprintf(`{"asset": %q, "columns": 4, "rows": 3, "cell": %d}`, name, n) }
	card := func(face, back int) string {
		return `"prefab": "card", "image": ` + cell(face) + `, "back": ` + cell(back)
	}
	text := `{"entities": [
		{"id": "down", "faceUp": false, ` + card(0, 1) + `},
		{"id": "tile", "prefab": "tile", "position": [3, 0.1, 0], "image": ` + cell(2) + `},
		{"id": "deck", "prefab": "deck", "faceUp": false, "position": [6, 0.1, 0], "contents": [{` + card(3, 4) + `}, {` + card(5, 4) + `}]}]}`
	r := near.importRoom("scene.json", text, name+".png", string(sheet))
	c := near.join(r.OwnerURL, "websocket")
	namesIn := func(sent any) []string {
		text, err := json.Marshal(sent)
		near.check(err)
		return assetNames.FindAllString(string(text), -1)
	}
	does := func(intent string) json.RawMessage {
		var fields client.Intent
		near.check(json.Unmarshal([]byte(intent), &fields))
		result, err := c.Do(near.ctx, fields)
		near.check(err)
		return result.JSON
	}
	first := namesIn(c.Table())
	for _, step := range []struct {
		name string
		sent func() any
		want []int
	}{
		{"on the table", func() any { return c.Table() }, []int{1, 2, 4}},
		{"in a search", func() any { return does(`{"type": "search", "id": "deck"}`) }, []int{3, 4, 5}},
		{"in a peek", func() any { return does(`{"type": "peek", "id": "down"}`) }, []int{0, 1}},
		{"of what is spawned", func() any {
			does(`{"type": "spawn", "position": [0, 1, 4], ` + card(6, 7) + `}`)
			return c.Table()
		}, []int{1, 2, 4, 6, 7}},
	} {
		var cells []int
		for _, name := range namesIn(step.sent()) {
			for _, node := range []*fixture{near, far} {
				cells = append(cells, arttest.CellOf([]byte(node.ask("GET /api/assets/"+name, nil).body)))
			}
		}
		slices.Sort(cells)
		if got := slices.Compact(cells); !slices.Equal(got, step.want) {
			t.Errorf("%s it can fetch the cells %v, want %v", step.name, got, step.want)
		}
	}
	near.expect(near.ask("GET /api/rooms/"+r.ID+"/save", nil, r.owner()), http.StatusOK, name)

	twin := namesIn(near.join(near.createFrom(strings.NewReader(text)).URL, "websocket").Table())
	for _, known := range first {
		guesses := []string{known[:12] + twin[0][12:], known[:63] + "x", known[:63] + map[bool]string{true: "1", false: "0"}[known[63] == '0']}
		for _, guess := range guesses {
			near.expect(near.ask("GET /api/assets/"+guess, nil), http.StatusNotFound, "no such image")
		}
		if slices.ContainsFunc(twin, func(other string) bool { return other[32:] == known[32:] }) {
			t.Errorf("another room with the same sheet tells what %s is", known)
		}
	}
}

func TestAPictureLosesItsPlace(t *testing.T) {
	photo := string(arttest.WithChunk(arttest.Sheet(1, 1), "tEXt", "Mill Lane"))
	name := asset.Name([]byte(photo))
	for way, files := range map[string][]string{
		"as a card":             {"a.png", photo},
		"beside a spreadsheet":  {"deck.csv", "name,count\nBolt,2", "bolt.png", photo},
		"as a model's texture":  {"top.obj", "mtllib top.mtl\nusemtl a\n" + arttest.Top, "top.mtl", "newmtl a\nmap_Kd skin.png", "skin.png", photo},
		"from an older archive": {"old.baize", string(arttest.Zip("scene.json", `{"entities": [{"id": "a", "prefab": "tile", "image": {"asset": "`+name+`"}}]}`, "assets/"+name+".png", photo))},
	} {
		t.Run(way, func(t *testing.T) {
			f := start(t, signaling.Options{})
			r := f.importRoom(files...)
			names := assetNames.FindAllString(f.ask("GET /api/rooms/"+r.ID+"/save", nil, r.owner()).body, -1)
			for _, name := range names {
				// A name that is the hash of what is served shows that no more than that was stored.
				if got := f.ask("GET /api/assets/"+name, nil).body; asset.Name([]byte(got)) != name || !strings.Contains(got, "IDAT") || strings.Contains(got, "Mill Lane") {
					t.Errorf("it is served as %q", got)
				}
			}
			if len(names) == 0 {
				t.Error("the room has no art")
			}
		})
	}
}

func TestSlowUploadsKeepNobodyWaiting(t *testing.T) {
	f := start(t, signaling.Options{})
	for range 8 {
		slow, err := net.Dial("tcp", strings.TrimPrefix(f.url, "http://"))
		f.check(err)
		defer slow.Close()
		// More than the sockets buffer, so the server has begun on it.
		_, err = io.WriteString(slow, "POST /api/imports HTTP/1.1\r\nHost: a\r\nContent-Length: 200000000\r\n\r\n"+strings.Repeat("x", 6<<20))
		f.check(err)
	}
	f.importRoom("a.png", front+strings.Repeat("1", 1<<20))
}
