package signaling_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/signaling"
)

func TestEveryRouteIsUnderTheBasePath(t *testing.T) {
	f := start(t, signaling.Options{BasePath: "/club/games"})
	for route, want := range map[string]struct {
		status int
		text   string
	}{
		"/healthz":                      {http.StatusOK, "true"},
		"/club/games/healthz":           {http.StatusOK, "true"},
		"/club/games/":                  {http.StatusOK, `src="/club/games/static/main-1a.js"`},
		"/club/games/r/abc":             {http.StatusOK, `src="/club/games/static/main-1a.js"`},
		"/club/games/static/main-1a.js": {http.StatusOK, "console.log"},
		"/club/games/api/games":         {http.StatusOK, "chess"},
		"/club/games/api/nothing":       {http.StatusNotFound, "nothing at this address"},
		"/club/games?a=b":               {http.StatusTemporaryRedirect, `"/club/games/?a=b"`},
		"/":                             {http.StatusNotFound, "under /club/games/"},
		"/api/games":                    {http.StatusNotFound, "under /club/games/"},
		"/club/gamesapi/games":          {http.StatusNotFound, "under /club/games/"},
		"/club%2Fgames/api/games":       {http.StatusNotFound, "under /club/games/"},
	} {
		t.Run(route, func(t *testing.T) { f.in(t).expect(f.in(t).ask("GET "+route, nil), want.status, want.text) })
	}
}

func TestEveryLinkIsUnderTheBasePathOnAnyNode(t *testing.T) {
	options, database := signaling.Options{BasePath: "/games"}, pgtest.Database(t)
	near := startOn(t, options, database)
	near.url += "/games"
	r := near.create()
	if r.URL != near.url+"/r/"+r.ID || !strings.HasPrefix(r.OwnerURL, r.URL+"#") {
		t.Fatalf("the links are %+v", r)
	}
	near.join(r.URL, "webrtc")

	far := startOn(t, options, database)
	far.url += "/games"
	link, path := far.url+"/r/"+r.ID, "/api/rooms/"+r.ID
	player := far.join(link, "websocket")
	far.expect(far.ask("PUT "+path+"/saves/a%2Fb", nil, r.owner()), http.StatusNoContent, "")
	far.expect(far.ask("GET "+path+"/saves", nil, r.owner()), http.StatusOK, `"a/b"`)
	far.expect(far.ask("POST "+path+"/passes", nil, "Authorization: Bearer "+player.Token()), http.StatusCreated, link+"#pass=")
	far.expect(far.ask("POST "+path+"/copies", nil, r.owner()), http.StatusCreated, far.url+"/r/")
	far.expect(far.ask("POST "+path+"/owner-link", nil, r.owner()), http.StatusOK, link+"#owner=")
}
