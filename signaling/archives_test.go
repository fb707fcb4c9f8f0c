package signaling_test

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/signaling"
)

func (f *fixture) ownerGets(r room, path string) string {
	f.Helper()
	got := f.ask("GET /api/rooms/"+r.ID+path, nil, r.owner())
	f.expect(got, http.StatusOK, "")
	return got.body
}

func (f *fixture) joinAsOwner(r room) *client.Client {
	f.Helper()
	return f.join(r.URL+"#owner="+r.OwnerToken, "websocket")
}

func (f *fixture) does(c *client.Client, intent client.Intent) {
	f.Helper()
	_, err := c.Do(f.ctx, intent)
	f.check(err)
}

func TestADownloadGivesEverythingBack(t *testing.T) {
	here := start(t, signaling.Options{})
	first := here.importRoom("front.png", front)
	owner := here.joinAsOwner(first)
	var added struct{ IDs []string }
	here.check(json.Unmarshal([]byte(here.upload("/api/rooms/"+first.ID+"/imports?x=4", owner.Token(), "rear.png", rear).body), &added))
	// In the end only the setup has the first picture, and only the saves have the second.
	here.does(owner, client.Intent{"type": "delete", "id": "piece-1"})
	for _, name := range []string{"Turn%201%2F2", "archive"} {
		here.expect(here.ask("PUT /api/rooms/"+first.ID+"/saves/"+name, nil, first.owner()), http.StatusNoContent, "")
	}
	here.does(owner, client.Intent{"type": "delete", "id": added.IDs[0]})
	here.does(owner, client.Intent{"type": "configure", "denied": []string{"peek", "delete"}, "closed": true})
	saves, saved := here.ownerGets(first, "/saves"), here.ownerGets(first, "/saves/archive")
	whole, moment := here.ownerGets(first, "/archive"), here.ownerGets(first, "/saves/Turn%201%2F2/archive")
	here.expect(here.ask("GET /api/rooms/"+first.ID+"/saves/archive/archive", nil, "Authorization: Bearer wrong"), http.StatusForbidden, "owner")
	here.expect(here.ask("GET /api/rooms/"+first.ID+"/saves/none/archive", nil, first.owner()), http.StatusNotFound, "no save")
	here.expect(here.ask("DELETE /api/rooms/"+first.ID, nil, first.owner()), http.StatusNoContent, "")

	for name, c := range map[string]struct{ archive, saves, afterReset string }{
		"of the room":     {whole, saves, `"front"`},
		"of a named save": {moment, "[]\n", `"rear"`},
	} {
		t.Run(name, func(t *testing.T) {
			there := start(t, signaling.Options{})
			moved := there.importRoom("room.baize", c.archive)
			if got := there.ownerGets(moved, "/saves"); got != c.saves {
				t.Errorf("the saves are %s, want %s", got, c.saves)
			}
			there.expect(there.ask(assetRoute(rear), nil), http.StatusOK, "PNG")
			if c.archive == whole {
				there.expect(there.ask(assetRoute(front), nil), http.StatusOK, "PNG")
				there.expect(there.ask("GET /api/rooms/"+moved.ID+"/saves/archive", nil, moved.owner()), http.StatusOK, saved)
			}
			owner := there.joinAsOwner(moved)
			if settings := owner.Table().Settings; !settings.Closed || strings.Join(settings.Denied, " ") != "delete peek" {
				t.Errorf("the settings are %+v", settings)
			}
			there.does(owner, client.Intent{"type": "reset"})
			there.expect(there.ask("GET /api/rooms/"+moved.ID+"/save", nil, moved.owner()), http.StatusOK, c.afterReset)
		})
	}
}

func TestADownloadOpensThoughItIsLargerThanAnUpload(t *testing.T) {
	here := start(t, signaling.Options{})
	heavy := string(arttest.WithChunk([]byte(rear), "iCCP", strings.Repeat("x", 100_000)))
	first := here.importRoom("heavy.png", heavy)
	archive := here.ownerGets(first, "/archive")
	size := int64(len(archive))
	for name, c := range map[string]struct {
		file      string
		roomBytes int64
		status    int
		says      string
	}{
		"as a room may be":        {"room.BAIZE", 2 * size, http.StatusCreated, `"images":1`},
		"but not than a room":     {"room.baize", size + 1, http.StatusRequestEntityTooLarge, "may have at most"},
		"unlike any other upload": {"room.zip", 2 * size, http.StatusRequestEntityTooLarge, "An upload may have at most"},
	} {
		t.Run(name, func(t *testing.T) {
			limits := signaling.DefaultLimits()
			limits.UploadBytes, limits.Files.PackageBytes, limits.Files.RoomBytes = size/8, size/8, c.roomBytes
			there := start(t, signaling.Options{Limits: limits})
			there.expect(there.upload("/api/imports", "", c.file, archive), c.status, c.says)
			if c.status == http.StatusCreated {
				there.expect(there.ask(assetRoute(heavy), nil), http.StatusOK, "PNG")
			}
		})
	}
}

func TestEachVersionOfTheArchiveOpens(t *testing.T) {
	f := start(t, signaling.Options{})
	for file, saves := range map[string]string{"table-only.baize": "[]", "version1.baize": `"name":"Friday"`} {
		archive, err := os.ReadFile("testdata/" + file)
		f.check(err)
		r := f.importRoom(file, string(archive))
		f.expect(f.ask("GET /api/rooms/"+r.ID+"/saves", nil, r.owner()), http.StatusOK, saves)
		token, _ := f.joinAsOwner(r).Entity("piece-1")
		if token.Label != "Coin" || token.Image == nil {
			t.Fatalf("%s opens with %+v", file, token)
		}
		f.expect(f.ask("GET /api/assets/"+token.Image.Asset, nil), http.StatusOK, "PNG")
		f.expect(f.ask("DELETE /api/rooms/"+r.ID, nil, r.owner()), http.StatusNoContent, "")
	}
}

func TestAnArchiveThatIsNotWholeSaysSo(t *testing.T) {
	const table = `{"entities": []}`
	server := start(t, signaling.Options{})
	for name, c := range map[string]struct {
		manifest string
		status   int
		says     string
	}{
		"a save is missing":        {`{"saves": [{"name": "a", "file": "none"}]}`, 400, "it is missing"},
		"a save is damaged":        {`{"saves": [{"name": "a", "file": "bad.scene"}]}`, 400, "bad.scene"},
		"a save has no name":       {`{"saves": [{"file": "1.scene"}]}`, 400, "needs a name"},
		"two saves share a name":   {`{"saves": [{"name": "a", "file": "1.scene"}, {"name": "a", "file": "2.scene"}]}`, 400, "two saves"},
		"two saves share a file":   {`{"saves": [{"name": "a", "file": "1.scene"}, {"name": "b", "file": "./1.scene"}]}`, 400, "twice"},
		"the list is cut short":    {`{"saves": [`, 400, "baize-room.json"},
		"the list is too new":      {`{"version": 2, "saves": 1}`, 400, "a newer Baize"},
		"a limit is unknown":       {`{"denied": ["fly"]}`, 201, "does not know"},
		"the setup cannot be made": {`{"setup": "odd.scene"}`, 201, "setup cannot be used"},
	} {
		t.Run(name, func(t *testing.T) {
			f := server.in(t)
			archive := arttest.Zip("in/scene.json", table, "in/baize-room.json", c.manifest, "in/1.scene", table, "in/2.scene", table,
				"in/bad.scene", table[:9], "in/odd.scene", `{"entities": [{"id": "a", "prefab": "unicorn"}]}`)
			f.expect(f.upload("/api/imports", "", "room.zip", string(archive)), c.status, c.says)
		})
	}
}
