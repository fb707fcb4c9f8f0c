// Package hosttest runs a whole server on loopback, for the tests of its clients.
package hosttest

import (
	"context"
	"net"
	"net/http/httptest"
	"testing"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/room/scene"
	"github.com/baize/baize/signaling"
)

// Room serves a scene until the test ends, and returns the room's link.
func Room(t testing.TB, sceneJSON string) string {
	t.Helper()
	link, _ := OwnedRoom(t, sceneJSON)
	return link
}

// OwnedRoom is Room that also returns the owner link.
func OwnedRoom(t testing.TB, sceneJSON string) (link, ownerLink string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	parsed, err := scene.Parse([]byte(sceneJSON))
	must(err)
	h, err := host.Open(t.Context(), host.Options{DataDir: t.TempDir(), Limits: host.DefaultLimits(), Features: features.All()})
	must(err)
	udp, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(err)
	handler, err := signaling.New(signaling.Options{Host: h, UDP: udp})
	must(err)
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		must(h.Close(context.Background()))
		must(handler.Close())
		server.Close()
	})
	created, err := h.Create(t.Context(), parsed)
	must(err)
	link = server.URL + "/r/" + created.ID
	return link, link + "#owner=" + created.OwnerToken
}
