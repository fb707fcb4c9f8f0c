package intents_test

import (
	"fmt"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func TestPlayersAndSpectatorsEachHaveALimit(t *testing.T) {
	r, _, err := room.New(&scene.Scene{}, roomtest.Seeded(1).Rand)
	if err != nil {
		t.Fatal(err)
	}
	few := limits
	few.Peers, few.Spectators, few.CrowdFrom = 2, 3, 3
	referee := intents.NewReferee(r, few)
	var ids []string
	for i, step := range []struct {
		who  intents.Applicant
		want string
	}{
		{intents.Applicant{Spectate: true}, "spectator"},
		{intents.Applicant{Spectate: true}, "spectator"},
		{intents.Applicant{}, "player"},
		{intents.Applicant{Owner: true, Spectate: true}, "owner"},
		{intents.Applicant{Seat: "teal"}, "too-many-peers"},
		{intents.Applicant{}, "spectator in the crowd"},
		{intents.Applicant{Spectate: true}, "too-many-spectators"},
		{intents.Applicant{}, "too-many-spectators"},
	} {
		step.who.TokenHash = fmt.Sprint(i)
		id, no := referee.Admit(step.who)
		var got string
		switch {
		case no != nil:
			got = no.Key
		case r.Player(id).Crowd:
			got = string(r.Player(id).Role) + " in the crowd"
		default:
			got = string(r.Player(id).Role)
		}
		if ids = append(ids, id); got != step.want {
			t.Fatalf("applicant %d: %s, want %s", i, got, step.want)
		}
	}

	sit := intents.Parse([]byte(`{"type": "seat", "seat": "teal"}`), few)
	if result := referee.Apply(ids[5], sit); result.OK || result.Key != "too-many-peers" {
		t.Fatalf("a third player sat down: %v", result)
	}
	referee.Leave(ids[2])
	if result := referee.Apply(ids[5], sit); !result.OK || r.Player(ids[5]).Crowd {
		t.Fatalf("sitting down gave %v and %v", result, r.Player(ids[5]))
	}
}

func TestAFullRoomKeepsAPlaceForWhoeverIsAwayAndForItsOwner(t *testing.T) {
	r, _, err := room.New(&scene.Scene{}, roomtest.Seeded(1).Rand)
	if err != nil {
		t.Fatal(err)
	}
	few := limits
	few.Peers = 2
	referee := intents.NewReferee(r, few)
	admit := func(who intents.Applicant) string {
		id, no := referee.Admit(who)
		if no != nil {
			return no.Key
		}
		return string(r.Player(id).Role)
	}
	admit(intents.Applicant{TokenHash: "first"})
	admit(intents.Applicant{TokenHash: "second"})
	referee.Disconnect(r.PlayerWith("second").ID)
	expect(t, "a stranger", admit(intents.Applicant{TokenHash: "stranger"}), "spectator")
	expect(t, "the owner", admit(intents.Applicant{TokenHash: "owner", Owner: true}), "owner")
	expect(t, "another owner", admit(intents.Applicant{TokenHash: "another", Owner: true}), "too-many-peers")
	expect(t, "the player who was away", admit(intents.Applicant{TokenHash: "second", Returning: true}), "player")
}
