package signaling_test

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/signaling"
)

// upload posts names and contents, given in turn, as a form.
func (f *fixture) upload(path, token string, files ...string) answer {
	f.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for file := range slices.Chunk(files, 2) {
		part, err := form.CreateFormFile("file", file[0])
		f.check(err)
		_, err = io.WriteString(part, file[1])
		f.check(err)
	}
	f.check(form.Close())
	return f.ask("POST "+path, &body, "Content-Type: "+form.FormDataContentType(), "Authorization: Bearer "+token)
}

func (f *fixture) importRoom(files ...string) (r room) {
	f.Helper()
	got := f.upload("/api/imports", "", files...)
	f.expect(got, http.StatusCreated, `"warnings":[]`)
	f.check(json.Unmarshal([]byte(got.body), &r))
	return r
}

// The padding makes each file longer than a form's read buffer.
var front, rear = string(arttest.PNG(5, 7, 1, 255)) + strings.Repeat("1", 70_000), string(arttest.PNG(5, 7, 2, 255)) + strings.Repeat("2", 9000)

func assetRoute(data string) string {
	return "GET /api/assets/" + asset.Name(asset.Clean([]byte(data)))
}

func TestAnAssetIsServedSafelyAndForGood(t *testing.T) {
	f := start(t, signaling.Options{})
	f.importRoom("a.png", front, "b.jpg", rear)
	for _, data := range []string{front, rear} {
		got := f.ask(assetRoute(data), nil)
		if h := got.header; got.body != strings.TrimRight(data, "12") || h.Get("Content-Type") != "image/png" || h.Get("X-Content-Type-Options") != "nosniff" ||
			!strings.Contains(h.Get("Cache-Control"), "immutable") || !strings.Contains(h.Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("got %d, %d bytes, %v", got.status, len(got.body), h)
		}
		f.expect(f.ask(assetRoute(data), nil, "If-None-Match: "+got.header.Get("ETag")), http.StatusNotModified, "")
	}
	f.expect(f.ask(assetRoute("other"), nil), http.StatusNotFound, "no such image")
}

func TestARoomTakesItsArtToAnotherServer(t *testing.T) {
	here, there := start(t, signaling.Options{}), start(t, signaling.Options{})
	first := here.importRoom("top.obj", arttest.Top, "top.png", front)
	here.expect(here.ask("GET /api/rooms/"+first.ID+"/archive", nil, "Authorization: Bearer wrong"), http.StatusForbidden, "owner")
	saved := here.ask("GET /api/rooms/"+first.ID+"/save", nil, first.owner()).body
	there.expect(there.ask("POST /api/rooms", strings.NewReader(saved)), http.StatusCreated, "lacks 2 of the scene's images and models")

	moved := there.importRoom("top.baize", here.ask("GET /api/rooms/"+first.ID+"/archive", nil, first.owner()).body)
	shapes := saved[strings.Index(saved, `"shapes"`):]
	there.expect(there.ask("GET /api/rooms/"+moved.ID+"/save", nil, moved.owner()), http.StatusOK, shapes)
	piece, _ := there.join(moved.URL, "websocket").Entity("piece-1")
	there.expect(there.ask("GET /api/assets/"+piece.Model.Asset, nil), http.StatusOK, "glTF")
	there.expect(there.ask(assetRoute(front), nil), http.StatusOK, "PNG")
}

func TestArtLastsAsLongAsARoomThatUsesIt(t *testing.T) {
	f := start(t, signaling.Options{})
	first := f.importRoom("a.png", front)
	save := " /api/rooms/" + first.ID + "/saves/one"
	f.expect(f.ask("PUT"+save, nil, first.owner()), http.StatusNoContent, "")
	second := f.createFrom(strings.NewReader(f.ask("GET"+save, nil, first.owner()).body))
	for _, r := range []room{first, second} {
		f.expect(f.ask(assetRoute(front), nil), http.StatusOK, "")
		f.expect(f.ask("DELETE /api/rooms/"+r.ID, nil, r.owner()), http.StatusNoContent, "")
	}
	f.expect(f.ask(assetRoute(front), nil), http.StatusNotFound, "")
}

func TestAPlayerImportsOnToTheTable(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	c, path := f.join(r.URL, "websocket"), "/api/rooms/"+r.ID+"/imports?x=5&z=-2"
	f.expect(f.upload(path, "stranger", "a.png", front), http.StatusForbidden, "someone at this table")
	f.expect(f.ask(assetRoute(front), nil), http.StatusNotFound, "")

	cards := strings.Repeat(`{"prefab": "card", "text": "far more than an intent may hold"},`, 1000)
	got := f.upload(path, c.Token(), "deck.json", `{"entities": [{"id": "d", "prefab": "deck", "contents": [`+cards+`{"prefab": "card"}]}]}`)
	f.expect(got, http.StatusOK, `"cards":1001`)
	var added struct{ IDs []string }
	f.check(json.Unmarshal([]byte(got.body), &added))
	f.check(c.Sync(f.ctx))
	if deck, _ := c.Entity(added.IDs[0]); deck.Count != 1001 || deck.World.Position[0] < 4.9 || deck.World.Position[2] > -1.9 {
		t.Errorf("got %d cards at %v", deck.Count, deck.World.Position)
	}
	_, err := c.Do(f.ctx, client.Intent{"type": "undo"})
	f.check(err)
	if _, there := c.Entity(added.IDs[0]); there {
		t.Error("one undo does not take the import back")
	}
}

func TestASheetIsPreviewedAndThenUpdated(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.importRoom("cards.csv", "name,face,text\nBolt,a.png,Deal 2", "a.png", front)
	token, path := f.join(r.OwnerURL, "websocket").Token(), "/api/rooms/"+r.ID+"/imports"
	next := "name,face,text\nBolt,a.png,Deal 3"
	f.expect(f.upload(path+"?ask", token, "other.csv", next), http.StatusOK, "Images were not found")
	f.expect(f.upload(path+"?ask", token, "cards.csv", next), http.StatusOK, `"suggested":"cards@0"`)
	if got := f.upload(path+"?update=cards@0", token, "cards.csv", next); got.status != http.StatusOK || strings.Contains(got.body, "notes") {
		t.Errorf("got %d: %s", got.status, got.body)
	}
	f.expect(f.upload(path+"?update=cards@0", token, "cards.csv", next), http.StatusConflict, "has changed")
	f.expect(f.upload(path, token, "cards.csv", next), http.StatusOK, `"ids":[]`)
}

func TestAnImportsRefusalNamesItsCause(t *testing.T) {
	limits := signaling.DefaultLimits()
	limits.UploadBytes, limits.Files.AssetBytes, limits.Files.PackageBytes = 200_000, 50_000, 1<<20
	limits.RoomsPerHour = 0
	server := start(t, signaling.Options{Limits: limits})
	for _, c := range []struct {
		name, query, file, data string
		status                  int
		says                    string
	}{
		{"a path out of an archive", "", "a.zip", string(arttest.Zip("../a.png", rear)), 400, "leads out"},
		{"a zip bomb", "", "a.zip", string(arttest.Zip("a.json", strings.Repeat(" ", 2<<20))), 413, "limit of 1.0 MiB for a package"},
		{"an image bomb", "", "a.png", string(arttest.Bomb()), 413, "64 megapixels"},
		{"one inside an archive", "", "a.zip", string(arttest.Zip("a.png", string(arttest.Bomb()))), 413, "64 megapixels"},
		{"a large image", "", "a.png", front, 413, "limit of 49 KiB"},
		{"a large upload", "", "a.png", strings.Repeat(front, 3), 413, "An upload may have at most"},
		{"a page that is named as an image", "", "a.png", "<script></script>", 400, "not a PNG"},
		{"a bad number", "?as=map&columns=many", "a.png", rear, 400, "columns must be a number"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := server.in(t)
			f.expect(f.upload("/api/imports"+c.query, "", c.file, c.data), c.status, c.says)
		})
	}
}
