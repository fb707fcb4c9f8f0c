package signaling_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/signaling"
)

// twoNodes returns a room with a player at its node, and a node that must forward to reach it.
func twoNodes(t *testing.T, options signaling.Options) (r room, near, far *fixture) {
	database := pgtest.Database(t)
	near = startOn(t, options, database)
	r = near.create()
	near.join(r.URL, "websocket")
	return r, near, startOn(t, options, database)
}

func TestAnyNodeServesAnyRoom(t *testing.T) {
	r, near, far := twoNodes(t, signaling.Options{AllowedOrigins: []string{"https://other.example"}})
	path := "/api/rooms/" + r.ID
	var players []*client.Client
	for _, transport := range []string{"webrtc", "websocket"} {
		c := far.join(far.url+"/r/"+r.ID, transport)
		_, err := c.Do(far.ctx, client.Intent{"type": "set", "id": "box", "label": transport})
		far.check(err)
		near.expect(near.ask("GET "+path+"/save", nil, r.owner()), http.StatusOK, `"label":"`+transport)
		players = append(players, c)
	}

	far.expect(far.ask("PUT "+path+"/saves/a%2Fb", nil, r.owner()), http.StatusNoContent, "")
	far.expect(far.ask("GET "+path+"/saves", nil, r.owner()), http.StatusOK, `"a/b"`)
	far.expect(far.ask("GET "+path+"/archive", nil, r.owner()), http.StatusOK, "PK")
	far.expect(far.ask("GET "+path+"/save", nil, "Authorization: Bearer guess"), http.StatusForbidden, "owner link")
	far.expect(far.ask("POST "+path+"/imports", strings.NewReader(strings.Repeat("x", 4<<20))), http.StatusUnauthorized, "token")
	far.expect(far.ask("POST "+path+"/imports?name=map.png", strings.NewReader(front), "Authorization: Bearer "+players[0].Token()), http.StatusOK, `"ids":["`)
	for _, f := range []*fixture{near, far} {
		f.expect(f.ask(assetRoute(front), nil), http.StatusOK, "IEND")
	}
	far.expect(far.ask("GET /api/rooms/nowhere", nil), http.StatusNotFound, "no such room")
	got := far.ask("GET "+path, nil, "Origin: https://other.example")
	if allowed := got.header.Values("Access-Control-Allow-Origin"); len(allowed) != 1 || !json.Valid([]byte(got.body)) {
		t.Errorf("a forwarded answer allows the origins %v, and says %s", allowed, got.body)
	}

	far.expect(far.ask("DELETE "+path, nil, r.owner()), http.StatusNoContent, "")
	near.expect(near.ask("GET "+path, nil), http.StatusNotFound, "no such room")
}

func TestADeadNodesRoomMovesBeforeItsLeaseRunsOut(t *testing.T) {
	for name, addressBeside := range map[string]func(*fixture) string{
		"nothing listens at its address": func(*fixture) string {
			gone := httptest.NewServer(nil)
			gone.Close()
			return gone.URL
		},
		"another process has its address": func(f *fixture) string { return f.forNodes },
	} {
		t.Run(name, func(t *testing.T) {
			database := pgtest.Database(t)
			f := startOn(t, signaling.Options{}, database)
			r := f.create()
			dead, err := store.Open(f.ctx, store.Options{Database: database})
			f.check(err)
			defer dead.Close()
			stored, err := dead.Unused(f.ctx, time.Now().Add(time.Hour))
			f.check(err)
			f.check(dead.Register(f.ctx, store.Node{ID: "dead", Address: strings.TrimPrefix(addressBeside(f), "http://"), Key: "old"}, time.Hour))
			_, err = dead.Take(f.ctx, stored[0], "dead")
			f.check(err)
			f.check(dead.Close())
			f.join(r.URL, "websocket")
		})
	}
}

func TestOnlyANodeVouchesForAClientsAddress(t *testing.T) {
	r, near, far := twoNodes(t, signaling.Options{})
	route, claims := "GET /api/rooms/"+r.ID, []string{"Baize-Client: 203.0.113.9", "X-Forwarded-For: 203.0.113.9", "Baize-Node-Key: guess"}
	for _, f := range []*fixture{near, far} {
		f.expect(f.ask(route, nil, claims...), http.StatusOK, "players")
	}
	private := near.in(t)
	private.url = near.forNodes
	for _, headers := range [][]string{claims, nil} {
		if got := private.ask(route, nil, headers...); got.status != http.StatusMisdirectedRequest {
			t.Errorf("the address for nodes answers a stranger with %d %s", got.status, got.body)
		}
	}
	if log := near.logged(); strings.Contains(log, "203.0.113.9") || !strings.Contains(log, `"address":"127.0.0.1"`) {
		t.Errorf("the room's node believed a claimed address:\n%s", log)
	}
}

func TestTheRoomsNodeLearnsWhomAProxyHeard(t *testing.T) {
	r, near, far := twoNodes(t, signaling.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	far.expect(far.ask("GET /api/rooms/"+r.ID, nil, "X-Forwarded-For: 203.0.113.9", "X-Forwarded-Host: table.example",
		"X-Forwarded-Proto: https", "Origin: https://table.example"), http.StatusOK, "players")
	near.stop()
	if !strings.Contains(near.logged(), `"address":"203.0.113.9"`) {
		t.Errorf("the room's node logged:\n%s", near.logged())
	}
	far.expect(far.ask("GET /api/rooms/"+r.ID, nil), http.StatusOK, "players")
}
