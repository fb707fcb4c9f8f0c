package room_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
)

func TestALineOfDatabase1KeepsItsReaders(t *testing.T) {
	r, err := room.Decode(map[room.Ref][]byte{
		{Kind: "player", Key: 3}: []byte(`{"id": "r", "seat": "red"}`),
		{Kind: "player", Key: 4}: []byte(`{"id": "w"}`),
		{Kind: "line", Key: 5}:   []byte(`{"text": "all", "audience": 2047}`),
		{Kind: "line", Key: 6}:   []byte(`{"text": "red", "audience": 8}`),
	}, roomtest.Seeded(1).Rand)
	if err != nil {
		t.Fatal(err)
	}
	for player, want := range map[string]string{"r": "all red", "w": "all", "newcomer": "all"} {
		var got []string
		for _, line := range r.Viewer(player).Log(nil) {
			got = append(got, line.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s reads %q, want %q", player, got, want)
		}
	}
}

func TestARecordOfAnUnknownKindIsRefused(t *testing.T) {
	_, err := room.Decode(map[room.Ref][]byte{{Kind: "hologram", Key: 3}: []byte(`{}`)}, roomtest.Seeded(1).Rand)
	if err == nil || !strings.Contains(err.Error(), "a newer Baize") {
		t.Fatalf("the error is %v", err)
	}
}
