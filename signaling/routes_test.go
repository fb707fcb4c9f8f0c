package signaling_test

import (
	"cmp"
	"compress/gzip"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/signaling"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

func TestRoutes(t *testing.T) {
	f := start(t, signaling.Options{Version: "v1.2.3", Limits: signaling.Limits{Files: importers.Limits{SceneBytes: 1 << 20}}})
	r := f.create()
	text, at := strings.NewReader, "/api/rooms/"+r.ID
	padded := func(size int) *strings.Reader {
		const scene = `{"entities": []}`
		return text(scene + strings.Repeat(" ", size-len(scene)))
	}
	for _, test := range []struct {
		name, route string
		body        io.Reader
		header      string
		status      int
		text        string
	}{
		{"health", "GET /healthz", nil, "", 200, "ok"},
		{"the server", "GET /api/server", nil, "", 200, `"needsKey":false,"origins":[],"uploadBytes":268435456,"version":"v1.2.3"}`},
		{"the games", "GET /api/games", nil, "", 200, `"chess"`},
		{"the catalog", "GET /api/catalog", nil, "", 200, `"d20"`},
		{"a prefab's model", "GET /api/catalog/d6.glb", nil, "", 200, "glTF"},
		{"the model of no prefab", "GET /api/catalog/d7.glb", nil, "", 404, ""},
		{"the start page", "GET /", nil, "", 200, "doctype"},
		{"a room's page", "GET /r/" + r.ID, nil, "", 200, "doctype"},
		{"HEAD", "HEAD /", nil, "", 200, ""},
		{"a missing file", "GET /static/../index.html", nil, "", 404, ""},
		{"an unknown route", "GET /api/nothing", nil, "", 404, ""},
		{"a wrong method", "PUT /api/rooms", nil, "", 405, "PUT"},
		{"the socket without an upgrade", "GET " + at + "/socket", nil, "", 426, "WebSocket"},

		{"a built-in game", "POST /api/rooms", text(`{"game": "chess"}`), "", 201, "ownerUrl"},
		{"an unknown game", "POST /api/rooms", text(`{"game": "quidditch"}`), "", 400, "chess"},
		{"no body", "POST /api/rooms", nil, "", 400, ""},
		{"not JSON", "POST /api/rooms", text("<html>"), "", 400, ""},
		{"an unknown prefab", "POST /api/rooms", text(`{"entities": [{"id": "a", "prefab": "yacht"}]}`), "", 400, "yacht"},
		{"a scene at the limit", "POST /api/rooms", padded(1 << 20), "", 201, "ownerUrl"},
		{"a scene past it", "POST /api/rooms", padded(1<<20 + 1), "", 413, "1.0 MiB"},
		{"one of unknown length past it", "POST /api/rooms", io.MultiReader(padded(8 << 20)), "", 413, "1.0 MiB"},

		{"a room", "GET " + at, nil, "", 200, `"settings"`},
		{"an unknown room", "GET /api/rooms/nothing", nil, "", 404, ""},
		{"the save", "GET " + at + "/save", nil, r.owner(), 200, `"box"`},
		{"a token in the query counts for nothing", "GET " + at + "/save?token=" + r.OwnerToken, nil, "", 401, "owner"},
		{"no saves yet", "GET " + at + "/saves", nil, r.owner(), 200, "[]"},
		{"an unknown save", "GET " + at + "/saves/never", nil, r.owner(), 404, ""},
		{"deleting", "DELETE " + at, nil, r.owner(), 204, ""},
		{"a deleted room", "GET " + at, nil, "", 404, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := f.in(t)
			got := f.ask(test.route, test.body, cmp.Or(test.header, "Accept: */*"))
			f.expect(got, test.status, test.text)
			if policy := got.header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
				t.Errorf("the policy is %q", policy)
			}
		})
	}
	if log := f.logged(); !strings.Contains(log, "/api/rooms/{id}/save") || strings.Contains(log, r.ID) || strings.Contains(log, r.OwnerToken) {
		t.Errorf("the log must have routes and no secret:\n%s", log)
	}
}

func TestOnlyTheOwnerSavesAndDeletes(t *testing.T) {
	f := start(t, signaling.Options{})
	r, other := f.create(), f.create()
	for _, route := range []string{"DELETE @", "GET @/save", "GET @/saves", "PUT @/saves/a", "GET @/saves/a", "DELETE @/saves/a"} {
		route = strings.Replace(route, "@", "/api/rooms/"+r.ID, 1)
		f.expect(f.ask(route, nil), http.StatusUnauthorized, "")
		f.expect(f.ask(route, nil, other.owner()), http.StatusForbidden, "")
	}
}

func TestASaveKeepsAnyName(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	saves := "/api/rooms/" + r.ID + "/saves"
	for _, name := range []string{"Turn 3", "1/2 way", "100%", "%41", "駒?"} {
		path := saves + "/" + url.PathEscape(name)
		f.expect(f.ask("PUT "+path, nil, r.owner()), http.StatusNoContent, "")
		f.expect(f.ask("GET "+saves, nil, r.owner()), http.StatusOK, `[{"name":"`+name+`","time":"`)
		f.expect(f.ask("GET "+path, nil, r.owner()), http.StatusOK, `"box"`)
		f.expect(f.ask("DELETE "+path, nil, r.owner()), http.StatusNoContent, "")
	}
}

func TestThePageIsCompressedAndCached(t *testing.T) {
	f := start(t, signaling.Options{})
	const route, gzipped = "GET /static/main-1a.js", "Accept-Encoding: br, gzip"
	got := f.ask(route, nil, gzipped)
	reader, err := gzip.NewReader(strings.NewReader(got.body))
	f.check(err)
	if plain, _ := io.ReadAll(reader); string(plain) != script || got.header.Get("Content-Encoding") != "gzip" ||
		!strings.Contains(got.header.Get("Cache-Control"), "immutable") || !strings.HasPrefix(got.header.Get("Content-Type"), "text/javascript") {
		t.Errorf("got %v", got.header)
	}
	f.expect(f.ask(route, nil, gzipped, "If-None-Match: "+got.header.Get("ETag")), http.StatusNotModified, "")
	f.expect(f.ask(route, nil, "Accept-Encoding: gzip;q=0"), http.StatusOK, script)
	if caching := f.ask("GET /", nil).header.Get("Cache-Control"); caching != "no-cache" {
		t.Errorf("index.html is cached: %q", caching)
	}
}

func TestLinksUseTheAddressByWhichTheClientCame(t *testing.T) {
	forwarded := []string{"Host: inner:8080", "X-Forwarded-Host: table.example", "X-Forwarded-Proto: https"}
	direct, proxied := start(t, signaling.Options{}), start(t, signaling.Options{TrustedProxies: loopback})
	for want, r := range map[string]room{
		"http://192.168.1.5:9000": direct.create("Host: 192.168.1.5:9000"),
		"http://inner:8080":       direct.create(forwarded...),
		"https://page.example":    direct.create("Host: page.example", "Origin: https://page.example"),
		"https://table.example":   proxied.create(forwarded...),
	} {
		if r.URL != want+"/r/"+r.ID || r.OwnerURL != r.URL+"#owner="+r.OwnerToken {
			t.Errorf("want %s, got %+v", want, r)
		}
	}
}

func TestOtherOriginsHideThePrivateNetworkFromStrangers(t *testing.T) {
	f := start(t, signaling.Options{
		TrustedProxies: loopback, SpeaksTLS: true, Origins: func() []string { return []string{"https://table.example", "http://192.168.1.5:8080"} },
	})
	for want, headers := range map[string][]string{
		`["https://table.example","http://192.168.1.5:8080"]`:  {"Host: localhost:8080"},
		`["https://table.example","https://192.168.1.5:8080"]`: {"Host: 192.168.1.5:8080"},
		`["https://table.example"]`:                            {"X-Forwarded-For: 198.51.100.9"},
	} {
		f.expect(f.ask("GET /api/server", nil, headers...), http.StatusOK, want)
	}
}

func TestAScenesSlipsAreNamedWhereverItComesIn(t *testing.T) {
	f := start(t, signaling.Options{})
	const slipped = `{"entities": [{"id": "a", "prefab": "card", "face_up": false}]}`
	for _, route := range []string{"POST /api/rooms", "POST /api/imports?name=game.json"} {
		f.expect(f.ask(route, strings.NewReader(slipped)), http.StatusCreated, `"warnings":["Line 1: \"face_up\" is not used`)
		f.expect(f.ask(route, strings.NewReader(`{"entities": [], "pieces": [{"prefab": "d6"}]}`)), http.StatusBadRequest, "would be lost")
	}
	f.expect(f.ask("POST /api/rooms", strings.NewReader(`{"game": "dice", "title": "Ours"}`)), http.StatusCreated, `\"title\" is not used`)
}

func TestTheCreateKey(t *testing.T) {
	f := start(t, signaling.Options{CreateKey: "sesame"})
	f.expect(f.ask("GET /api/server", nil), http.StatusOK, `"needsKey":true`)
	f.expect(f.ask("POST /api/rooms", oneBlock()), http.StatusUnauthorized, "key")
	f.expect(f.ask("POST /api/rooms", oneBlock(), "Authorization: Bearer barley"), http.StatusForbidden, "key")
	f.expect(f.ask("GET /api/rooms/"+f.create("Authorization: Bearer sesame").ID, nil), http.StatusOK, "")
}

func TestOnlyOwnAndAllowedPagesMayAct(t *testing.T) {
	f := start(t, signaling.Options{AllowedOrigins: []string{"https://friend.example"}})
	r := f.create("Origin: " + f.url)
	for _, origin := range []string{"https://other.example", "null", "http://127.0.0.1:1"} {
		f.expect(f.ask("POST /api/rooms", oneBlock(), "Origin: "+origin), http.StatusForbidden, origin)
		f.expect(f.ask("GET /api/rooms/"+r.ID+"/socket", nil, "Origin: "+origin, "Upgrade: websocket"), http.StatusForbidden, origin)
	}
	got := f.ask("OPTIONS /api/rooms", nil, "Origin: https://friend.example")
	if got.status != http.StatusNoContent || got.header.Get("Access-Control-Allow-Origin") != "https://friend.example" {
		t.Errorf("the preflight got %+v", got)
	}
	f.create("Origin: https://friend.example")
}

func TestRatesHoldForEachAddress(t *testing.T) {
	limits := signaling.Limits{RoomsPerHour: 1, RequestsPerMinute: 2}
	const ada, bob = "X-Forwarded-For: 198.51.100.1", "X-Forwarded-For: 198.51.100.2"
	f := start(t, signaling.Options{Limits: limits, TrustedProxies: loopback})
	f.create(ada)
	f.expect(f.ask("POST /api/rooms", oneBlock(), "X-Forwarded-For: 203.0.113.5, 198.51.100.1, 127.0.0.2"), http.StatusTooManyRequests, "1 new rooms an hour")
	f.expect(f.ask("GET /", nil, ada), http.StatusTooManyRequests, "2 requests a minute")
	f.expect(f.ask("GET /healthz", nil, ada), http.StatusOK, "")
	f.create(bob)

	untrusting := start(t, signaling.Options{Limits: limits})
	untrusting.create(ada)
	untrusting.expect(untrusting.ask("POST /api/rooms", oneBlock(), bob), http.StatusTooManyRequests, "")
	if !strings.Contains(untrusting.logged(), "--trusted-proxy") {
		t.Error("the log does not name the setting")
	}
}
