package signaling_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/testing/pgtest"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

const (
	adminKey = "an-admin-key-for-tests"
	asAdmin  = "Authorization: Bearer " + adminKey
)

func (f *fixture) administer(route, body string, answer any) {
	f.Helper()
	method, path, _ := strings.Cut(route, " ")
	got := f.ask(method+" /api/admin/"+path, strings.NewReader(body), asAdmin)
	if answer == nil {
		f.expect(got, http.StatusNoContent, "")
		return
	}
	f.expect(got, http.StatusOK, "")
	f.check(json.Unmarshal([]byte(got.body), answer))
}

func (f *fixture) listed(r room) host.Listed {
	f.Helper()
	var all host.Inventory
	f.administer("GET rooms?link="+r.ID, "", &all)
	if len(all.Rooms) != 1 {
		f.Fatalf("the link finds %+v", all.Rooms)
	}
	return all.Rooms[0]
}

func TestEveryAdminRouteNeedsTheKey(t *testing.T) {
	off, anyRoom := start(t, signaling.Options{}), "rooms/"+strings.Repeat("a", 64)
	for _, route := range []string{
		"GET rooms", "DELETE " + anyRoom, "PUT " + anyRoom + "/kept", "DELETE " + anyRoom + "/kept", "POST " + anyRoom + "/owner-link",
		"GET members", "POST members", "DELETE members",
	} {
		t.Run(route, func(t *testing.T) {
			route, f := strings.Replace(route, " ", " /api/admin/", 1), start(t, signaling.Options{AdminKey: adminKey, CreateKey: "create"})
			off.in(t).expect(off.in(t).ask(route, nil, asAdmin), http.StatusNotFound, "--admin-key")
			f.expect(f.ask(route, nil), http.StatusUnauthorized, "admin key")
			f.expect(f.ask(route, nil, "Authorization: Bearer create"), http.StatusForbidden, "admin key")
		})
	}
}

func TestWrongAdminKeysAreSlowed(t *testing.T) {
	f := start(t, signaling.Options{AdminKey: adminKey})
	for range 20 {
		f.administer("GET members", "", new([]host.Member))
	}
	for range 10 {
		f.expect(f.ask("GET /api/admin/rooms", nil, "Authorization: Bearer guess"), http.StatusForbidden, "")
	}
	f.expect(f.ask("GET /api/admin/rooms", nil, asAdmin), http.StatusTooManyRequests, "10 wrong admin keys")
}

func TestTheAdminIsToldNoSecret(t *testing.T) {
	f := start(t, signaling.Options{AdminKey: adminKey})
	r := f.createFrom(strings.NewReader(`{"name": "Friday", "description": "private", "entities": []}`))
	var all struct{ Rooms []map[string]any }
	f.administer("GET rooms", "", &all)
	if fields := slices.Sorted(maps.Keys(all.Rooms[0])); !slices.Equal(fields, []string{"bytes", "id", "kept", "name", "open", "used"}) {
		t.Errorf("a room is listed with %v", fields)
	}
	listed := f.listed(r)
	if listed.Name != "Friday" || listed.Bytes == 0 || listed.Open {
		t.Errorf("it is listed as %+v", listed)
	}
	for _, id := range []string{listed.ID, listed.ID[:28]} {
		f.expect(f.ask("GET /api/rooms/"+id, nil), http.StatusNotFound, "no such room")
		f.expect(f.ask("GET /api/admin/rooms?link="+id, nil, asAdmin), http.StatusNotFound, "No room here")
	}
	f.expect(f.ask("GET /api/rooms/"+r.ID+"/save", nil, asAdmin), http.StatusForbidden, "owner link")
}

func TestTheAdminManagesARoomInPlay(t *testing.T) {
	options := signaling.Options{AdminKey: adminKey}
	for name, servers := range map[string]func(t *testing.T) (withRoom, asked *fixture){
		"on one server": func(t *testing.T) (*fixture, *fixture) { f := start(t, options); return f, f },
		"from another node": func(t *testing.T) (*fixture, *fixture) {
			database := pgtest.Database(t)
			return startOn(t, options, database), startOn(t, options, database)
		},
	} {
		t.Run(name, func(t *testing.T) {
			near, f := servers(t)
			r, other := near.create(), near.create()
			owner := near.join(r.OwnerURL, "websocket")
			listed := f.listed(r)
			path := "rooms/" + listed.ID
			f.administer("PUT "+path+"/kept", "", nil)
			if now := f.listed(r); !now.Open || !now.Kept || listed.Kept {
				t.Errorf("it was listed as %+v, and is as %+v", listed, now)
			}

			var same, aliased room
			f.expect(f.ask("POST /api/admin/"+path+"/owner-link?link="+other.ID, nil, asAdmin), http.StatusBadRequest, "not this room's")
			f.administer("POST "+path+"/owner-link?link="+r.ID, "", &same)
			f.administer("POST "+path+"/owner-link", "", &aliased)
			if same.ID != r.ID || aliased.ID == r.ID || f.listed(aliased).ID != listed.ID {
				t.Errorf("the links are %+v and %+v", same, aliased)
			}
			f.check(owner.Sync(f.ctx))
			logged := slices.ContainsFunc(owner.Table().Log, func(line scene.LogLine) bool { return strings.Contains(line.Text, "admin issued a new owner link") })
			if !logged || owner.Me().Role == scene.RoleOwner {
				t.Errorf("the old owner is a %s, and reads %v", owner.Me().Role, owner.Table().Log)
			}
			for _, old := range []room{r, same} {
				f.expect(f.ask("GET /api/rooms/"+r.ID+"/save", nil, old.owner()), http.StatusForbidden, "owner link")
			}

			heir := f.join(aliased.OwnerURL, "websocket")
			asHeir := "Authorization: Bearer " + heir.Token()
			for _, id := range []string{r.ID, aliased.ID} {
				at := " /api/rooms/" + id
				f.expect(f.ask("PUT"+at+"/saves/Kept", nil, aliased.owner()), http.StatusNoContent, "")
				for _, route := range []string{"", "/save", "/archive", "/library", "/saves/Kept/archive", "/setup/snapshot", "/art"} {
					f.expect(f.ask("GET"+at+route, nil, aliased.owner()), http.StatusOK, "")
				}
				f.expect(f.ask("GET"+at+"/scripts", nil, asHeir), http.StatusOK, "")
				f.expect(f.ask("POST"+at+"/imports?name=cards.csv", strings.NewReader("name\n"+id), asHeir), http.StatusOK, "ids")
				f.expect(f.ask("POST"+at+"/passes", nil, asHeir), http.StatusCreated, id+"#pass=")
			}

			f.administer("DELETE "+path, "", nil)
			<-owner.Done()
			for _, id := range []string{r.ID, aliased.ID} {
				f.expect(f.ask("GET /api/rooms/"+id, nil), http.StatusNotFound, "no such room")
			}
			for _, route := range []string{"DELETE /api/admin/" + path, "PUT /api/admin/" + path + "/kept", "POST /api/admin/" + path + "/owner-link"} {
				f.expect(f.ask(route, nil, asAdmin), http.StatusNotFound, "no such room")
			}
			f.listed(other)
			for _, secret := range []string{adminKey, aliased.ID, aliased.OwnerToken} {
				if strings.Contains(near.logged()+f.logged(), secret) {
					t.Errorf("the server's log has %s", secret)
				}
			}
		})
	}
}

func TestAMembersKeyMakesRoomsUntilItIsRevoked(t *testing.T) {
	for name, database := range map[string]func(testing.TB) string{"SQLite": func(testing.TB) string { return "" }, "PostgreSQL": pgtest.Database} {
		t.Run(name, func(t *testing.T) {
			f := startOn(t, signaling.Options{AdminKey: adminKey, CreateKey: "create"}, database(t))
			var ada, bo struct{ Key string }
			f.administer("POST members", `{"name": "Ada / Ö"}`, &ada)
			f.administer("POST members", `{"name": "Bo"}`, &bo)
			for name, status := range map[string]int{"Bo": http.StatusConflict, "ada / ö": http.StatusConflict, "": 400, " Bo": 400, `a\u0000`: 400, strings.Repeat("x", 61): 400} {
				f.expect(f.ask("POST /api/admin/members", strings.NewReader(`{"name": "`+name+`"}`), asAdmin), status, "")
			}
			asAda := "Authorization: Bearer " + ada.Key
			r := f.create(asAda)
			f.expect(f.ask("GET /api/admin/rooms", nil, asAda), http.StatusForbidden, "admin key")
			uses := func() []answer {
				return []answer{
					f.ask("POST /api/rooms", oneBlock(), asAda),
					f.ask("POST /api/imports?name=cards.csv", strings.NewReader("name\nAce"), asAda),
					f.ask("POST /api/rooms/"+r.ID+"/copies", strings.NewReader(`{"key": "`+ada.Key+`"}`), r.owner()),
					f.ask("POST /api/previews?name=cards.csv", strings.NewReader("name\nAce"), asAda),
				}
			}
			before := uses()
			f.expect(before[3], http.StatusOK, "sheets")
			for _, got := range before[:3] {
				var made room
				f.check(json.Unmarshal([]byte(got.body), &made))
				if member := f.listed(made).Member; member != "Ada / Ö" {
					t.Errorf("the room is listed as that of %q", member)
				}
			}

			const revoke = "members?name=Ada+%2F+%C3%96"
			f.administer("DELETE "+revoke, "", nil)
			f.expect(f.ask("DELETE /api/admin/"+revoke, nil, asAdmin), http.StatusNotFound, "No member named")
			for _, got := range uses() {
				f.expect(got, http.StatusForbidden, "revoked")
			}
			f.expect(f.ask("GET /api/rooms/"+r.ID+"/save", nil, r.owner()), http.StatusOK, "box")
			f.create("Authorization: Bearer " + bo.Key)
			var members []host.Member
			if f.administer("GET members", "", &members); len(members) != 1 || members[0].Name != "Bo" {
				t.Errorf("the members are %v", members)
			}
		})
	}
}

func TestAnOpenServerMakesNoKeys(t *testing.T) {
	f := start(t, signaling.Options{AdminKey: adminKey})
	f.expect(f.ask("POST /api/admin/members", strings.NewReader(`{"name": "Ada"}`), asAdmin), http.StatusConflict, "--create-key")
}
