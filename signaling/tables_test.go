package signaling_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

func read[T any](f *fixture, got answer, status int) (value T) {
	f.Helper()
	f.expect(got, status, "")
	f.check(json.Unmarshal([]byte(got.body), &value))
	return value
}

func TestATableIsRefusedWithItsCause(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	for name, c := range map[string]struct {
		body, token string
		status      int
		says        string
	}{
		"a wrong token":      {`{"game": "chess"}`, "wrong", http.StatusForbidden, "owner link"},
		"an unknown game":    {`{"game": "whist?"}`, r.OwnerToken, http.StatusBadRequest, "no game"},
		"an unknown save":    {`{"save": "none"}`, r.OwnerToken, http.StatusNotFound, "no save named"},
		"a save and a game":  {`{"save": "a", "game": "chess"}`, r.OwnerToken, http.StatusBadRequest, "Send"},
		"an unknown prefab":  {`{"entities": [{"id": "a", "prefab": "nonsense"}]}`, r.OwnerToken, http.StatusBadRequest, "nonsense"},
		"a sitter's no seat": {`{"entities": [], "sitters": [{"seat": "sofa"}]}`, r.OwnerToken, http.StatusBadRequest, "sofa"},
		"no body":            {``, r.OwnerToken, http.StatusBadRequest, "cannot be opened"},
	} {
		t.Run(name, func(t *testing.T) {
			f := f.in(t)
			f.expect(f.ask("PUT /api/rooms/"+r.ID+"/table", strings.NewReader(c.body), "Authorization: Bearer "+c.token), c.status, c.says)
			f.expect(f.ask("GET /api/rooms/"+r.ID+"/library", nil, r.owner()), http.StatusOK, `{"game":"Table","saves":[]}`)
		})
	}
}

func TestATableThatWasLeftComesBackUnderItsOwnName(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.createFrom(strings.NewReader(`{"name": "Duel", "entities": []}`))
	path := "/api/rooms/" + r.ID
	for _, change := range [][2]string{{`{"game": "chess"}`, "Chess"}, {`{"save": "Duel, as it was left"}`, "Duel"}} {
		f.expect(f.ask("PUT "+path+"/table", strings.NewReader(change[0]), r.owner()), http.StatusOK, "")
		f.expect(f.ask("GET "+path, nil, r.owner()), http.StatusOK, `"name":"`+change[1]+`"`)
	}
}

func TestAnImportedTableComesBackFromTheLibraryWithItsArt(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.createFrom(strings.NewReader(`{"game": "chess"}`))
	path, owner := "/api/rooms/"+r.ID, f.join(r.OwnerURL, "websocket")
	var picture bytes.Buffer
	f.check(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))))
	f.expect(f.ask("PUT "+path+"/table?name=cave.png&as=map", &picture, r.owner()), http.StatusOK, `"kept":"Chess, as it was left"`)
	_, err := owner.Do(f.ctx, client.Intent{"type": "spawn", "prefab": "d6", "position": []float64{0, 1, 0}})
	f.check(err)
	f.expect(f.ask("PUT "+path+"/table", strings.NewReader(`{"game": "go"}`), r.owner()), http.StatusOK, "")

	type listed struct{ Name, Automatic string }
	library := read[struct {
		Game  string
		Saves []listed
	}](f, f.ask("GET "+path+"/library", nil, r.owner()), http.StatusOK)
	if library.Game != "" || len(library.Saves) != 3 || library.Saves[1].Automatic != "setup" {
		t.Fatalf("the library is %+v", library)
	}
	shot := read[scene.Snapshot](f, f.ask("GET "+path+"/saves/"+url.PathEscape(library.Saves[1].Name)+"/snapshot", nil, r.owner()), http.StatusOK)
	if len(shot.Pieces) != 1 || shot.Pieces[0].Image == nil {
		t.Fatalf("the picture of the imported game is %+v", shot)
	}
	f.expect(f.ask("GET /api/assets/"+shot.Pieces[0].Image.Asset, nil), http.StatusOK, "")

	archive := f.ask("GET "+path+"/archive", nil, r.owner()).body
	moved := read[room](f, f.ask("POST /api/imports?name=room.baize", strings.NewReader(archive)), http.StatusCreated)
	f.expect(f.ask("GET /api/rooms/"+moved.ID+"/saves", nil, moved.owner()), http.StatusOK, `"automatic":"change"`)
}

func TestAutomaticSavesDoNotCountTowardsAnOwnersOwn(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	save := func(name string) answer { return f.ask("PUT /api/rooms/"+r.ID+"/saves/"+name, nil, r.owner()) }
	change := func() answer { return f.ask("PUT /api/rooms/"+r.ID+"/table", oneBlock(), r.owner()) }
	f.expect(change(), http.StatusOK, "")
	for n := range 100 {
		f.expect(save(fmt.Sprint(n)), http.StatusNoContent, "")
	}
	f.expect(save("more"), http.StatusRequestEntityTooLarge, "100 saves")
	f.expect(change(), http.StatusOK, "as it was left (2)")
}

func TestACopyOfASaveKeepsTheDoorAndTheSeats(t *testing.T) {
	f := start(t, signaling.Options{CreateKey: "sesame"})
	r := f.create("Authorization: Bearer sesame")
	path, owner, guest, pest := "/api/rooms/"+r.ID, f.join(r.OwnerURL, "websocket"), f.join(r.URL, "websocket"), f.join(r.URL, "websocket")
	f.expect(f.ask("PUT "+path+"/saves/Friday", nil, r.owner()), http.StatusNoContent, "")
	for _, intent := range []client.Intent{{"type": "configure", "denied": []string{"peek"}}, {"type": "kick", "player": pest.Me().ID}} {
		_, err := owner.Do(f.ctx, intent)
		f.check(err)
	}
	f.expect(f.ask("POST "+path+"/copies", strings.NewReader(`{"save": "Friday"}`), r.owner()), http.StatusUnauthorized, "key")
	copied := read[room](f, f.ask("POST "+path+"/copies", strings.NewReader(`{"save": "Friday", "key": "sesame"}`), r.owner()), http.StatusCreated)
	info := func(token string) answer {
		return f.ask("GET /api/rooms/"+copied.ID, nil, "Authorization: Bearer "+token)
	}
	for _, want := range []string{`"name":"Friday"`, `"closed":true`, `"denied":["peek"]`, `"keptSeat":"` + string(guest.Me().Seat)} {
		f.expect(info(guest.Token()), http.StatusOK, want)
	}
	f.expect(info(pest.Token()), http.StatusOK, `{"settings":{"closed":true},"players":[]}`)
}

func TestAPassBringsItsPlayersTokensOnce(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	path, player := "POST /api/rooms/"+r.ID+"/passes", f.join(r.URL, "websocket")
	f.expect(f.ask(path, nil, "Authorization: Bearer nobody"), http.StatusForbidden, "")
	for ownerToken, rest := range map[string]string{"wrong": `"}`, r.OwnerToken: `","ownerToken":"` + r.OwnerToken} {
		asked := f.ask(path, strings.NewReader(`{"ownerToken": "`+ownerToken+`"}`), "Authorization: Bearer "+player.Token())
		code := `{"code": "` + read[struct{ Code string }](f, asked, http.StatusCreated).Code + `"}`
		f.expect(f.ask(path+"/use", strings.NewReader(code)), http.StatusOK, `"name":"Ada","token":"`+player.Token()+rest)
		f.expect(f.ask(path+"/use", strings.NewReader(code)), http.StatusGone, "has been used")
	}
}

func TestABrowserGetsThePageAtAWrongAddress(t *testing.T) {
	f := start(t, signaling.Options{})
	for path, want := range map[string]int{"/r/": http.StatusNotFound, "/nope": http.StatusNotFound, "/r/abc/x": http.StatusOK, "/r/abc).": http.StatusOK} {
		if got := f.ask("GET "+path, nil, "Accept: text/html"); got.status != want || got.body != index {
			t.Errorf("%s gives %d %q", path, got.status, got.body)
		}
	}
	f.expect(f.ask("GET /api/nope", nil, "Accept: text/html"), http.StatusNotFound, "nothing at this address")
}

func TestAnyNodeShowsTheLibraryAndChangesTheTable(t *testing.T) {
	r, near, far := twoNodes(t, signaling.Options{})
	path := "/api/rooms/" + r.ID
	for _, f := range []*fixture{near, far} {
		kept := read[struct{ Kept string }](f, f.ask("PUT "+path+"/table", oneBlock(), r.owner()), http.StatusOK).Kept
		f.expect(f.ask("GET "+path+"/library", nil, r.owner()), http.StatusOK, kept)
		f.expect(f.ask("GET "+path+"/saves/"+url.PathEscape(kept)+"/snapshot", nil, r.owner()), http.StatusOK, `"prefab":"block"`)
		f.expect(f.ask("GET "+path+"/setup/snapshot", nil, "Authorization: Bearer wrong"), http.StatusForbidden, "owner link")
	}
}
