package signaling_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/signaling"
)

func TestOnlyAnOwnerListsAndSuppliesMissingArt(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.importRoom("save.json", `{"ObjectStates": [{"Name": "Custom_Tile", "Transform": {},
		"CustomImage": {"ImageURL": "http://art.invalid/front", "ImageSecondaryURL": "http://art.invalid/rear"}}]}`)
	guest, art, pictures := f.join(r.URL, "websocket"), "/api/rooms/"+r.ID+"/art", "/api/rooms/"+r.ID+"/pictures"
	f.expect(f.ask("GET "+art, nil, "Authorization: Bearer "+guest.Token()), http.StatusForbidden, "")
	f.expect(f.upload(art, guest.Token(), "httpartinvalidfront.png", front), http.StatusForbidden, "")
	f.expect(f.upload(pictures, guest.Token(), "a.png", front), http.StatusForbidden, "")
	f.expect(f.ask("GET "+art, nil, r.owner()), http.StatusOK, `{"missing":2,"urls":["http://art.invalid/front","http://art.invalid/rear"]}`)

	f.expect(f.upload(art, r.OwnerToken, "httpartinvalidfront.png", "<html>"), http.StatusOK, "could not be read")
	f.expect(f.upload(art, r.OwnerToken, "Images/httpartinvalidfront.png", front, "other.png", rear), http.StatusOK, `"missing":1`)
	f.expect(f.ask(assetRoute(front), nil), http.StatusOK, "")
	f.expect(f.ask(assetRoute(rear), nil), http.StatusNotFound, "")
	f.check(guest.Sync(f.ctx))
	tile, _ := guest.Entity("square-tile-1")
	log := string(roomtest.JSON(guest.Table().Log))
	if tile.Image == nil || !strings.Contains(log, "An owner listed the art") || !strings.Contains(log, "An owner supplied a file") || strings.Contains(log, "art.invalid") {
		t.Errorf("a guest sees %+v, and reads %s", tile, log)
	}

	f.expect(f.upload(pictures, r.OwnerToken, "a.png", "<html>"), http.StatusBadRequest, "not a PNG")
	f.expect(f.upload(pictures, r.OwnerToken, "a.png", front, "b.png", rear), http.StatusBadRequest, "one image")
	f.expect(f.upload(pictures, r.OwnerToken, "a.png", rear), http.StatusOK, `"width":5`)
	f.expect(f.ask(assetRoute(rear), nil), http.StatusOK, "")
}
