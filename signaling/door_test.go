package signaling_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

func TestAnInvitationToAPublicAddressUsesHTTPS(t *testing.T) {
	f := start(t, signaling.Options{SpeaksTLS: true, Origins: func() []string { return []string{"https://table.example", "http://192.168.1.5:8080"} }})
	for host, want := range map[string]string{
		"203.0.113.7:8080":   `["https://203.0.113.7:8080","http://203.0.113.7:8080"]`,
		"table.example:8080": `["https://table.example","http://table.example:8080"]`,
		"192.168.1.5:8080":   `["http://192.168.1.5:8080","https://192.168.1.5:8080"]`,
		"den.local:8080":     `["http://den.local:8080","https://den.local:8080"]`,
		"localhost:8080":     `["https://table.example","http://192.168.1.5:8080","http://localhost:8080"]`,
	} {
		f.expect(f.ask("GET /api/server", nil, "Host: "+host), http.StatusOK, `"invite":`+want)
	}
}

func TestAnyNodeReplacesAnOwnerLink(t *testing.T) {
	r, near, far := twoNodes(t, signaling.Options{})
	path := "/api/rooms/" + r.ID
	owner, thief := far.join(r.URL+"#owner="+r.OwnerToken, "websocket"), near.join(r.URL+"#owner="+r.OwnerToken, "websocket")
	far.expect(far.ask("POST "+path+"/owner-link", nil), http.StatusUnauthorized, "owner token")
	far.expect(far.ask("POST "+path+"/owner-link", strings.NewReader("["), r.owner()), http.StatusBadRequest, "token")
	got := far.ask("POST "+path+"/owner-link", strings.NewReader(`{"token": "`+owner.Token()+`"}`), r.owner())
	far.expect(got, http.StatusOK, "/r/"+r.ID+"#owner=")
	var fresh room
	far.check(json.Unmarshal([]byte(got.body), &fresh))
	for _, f := range []*fixture{near, far} {
		f.expect(f.ask("GET "+path+"/saves", nil, r.owner()), http.StatusForbidden, "owner link")
		f.expect(f.ask("GET "+path+"/saves", nil, fresh.owner()), http.StatusOK, "")
	}
	for c, want := range map[*client.Client]scene.Role{owner: scene.RoleOwner, thief: scene.RolePlayer} {
		_, err := c.Do(far.ctx, client.Intent{"type": "chat", "text": "Hello"})
		far.check(err)
		if c.Me().Role != want {
			t.Errorf("the %s is a %s", want, c.Me().Role)
		}
	}
}

func TestARefusalThatAPlayerMeetsHasAKey(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	f.expect(f.ask("GET /api/rooms/"+strings.Repeat("A", len(r.ID)), nil), http.StatusNotFound, `"key":"no-such-room"`)
	f.expect(f.ask("GET /api/rooms/"+r.ID+"/saves/Friday", nil, r.owner()), http.StatusNotFound, `"key":"no-such-save","values":{"name":"Friday"}`)
}

func TestAClientKnocksOnlyWhenAskedTo(t *testing.T) {
	f := start(t, signaling.Options{})
	r := f.create()
	owner := f.join(r.URL+"#owner="+r.OwnerToken, "websocket")
	_, err := owner.Do(f.ctx, client.Intent{"type": "configure", "closed": true})
	f.check(err)
	if got := f.ask("GET /api/rooms/"+r.ID, nil); strings.TrimSpace(got.body) != `{"settings":{"closed":true},"players":[]}` {
		t.Errorf("a stranger is told %s", got.body)
	}
	_, err = client.Join(f.ctx, r.URL, client.Options{Name: "Shy"})
	if refusal, ok := errors.AsType[*client.DismissedError](err); !ok || refusal.Reason != "forbidden" {
		t.Fatalf("joining without a knock gave %v", err)
	}

	joined := make(chan error, 1)
	go func() {
		c, err := client.Join(f.ctx, r.URL, client.Options{Name: "Ada", Knock: true, Transport: "websocket"})
		if err == nil {
			c.Close()
		}
		joined <- err
	}()
	poll := time.NewTicker(10 * time.Millisecond)
	defer poll.Stop()
	for len(owner.Table().Knocks) == 0 && f.ctx.Err() == nil {
		<-poll.C
	}
	knocks := owner.Table().Knocks
	if len(knocks) != 1 || knocks[0].Name != "Ada" {
		t.Fatalf("the knocks are %v", knocks)
	}
	_, err = owner.Do(f.ctx, client.Intent{"type": "answerKnock", "id": knocks[0].ID, "admit": true})
	f.check(err)
	f.check(<-joined)
}
