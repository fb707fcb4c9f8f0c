package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

const minute = 60_000

func (tb *table) turnsAway(reason intents.Reason, who intents.Applicant) {
	tb.Helper()
	who.TokenHash = who.Name
	if _, no := tb.referee.Admit(who); no == nil || no.Reason != reason {
		tb.Fatalf("admitting %s gave %v, want %s", who.Name, no, reason)
	}
}

func TestAPlayerWhoDropsKeepsTheirPlaceForTenMinutes(t *testing.T) {
	tb := parse(t, chain("ship")+","+deck("AS KH"))
	red := tb.players["red"]
	tb.does("red", `{"type": "own", "id": "ship", "withLock": true}`)
	tb.does("red", `{"type": "draw", "id": "deck"}`)
	tb.does("red", `{"type": "grab", "id": "ship"}`)

	tb.referee.Disconnect(red)
	expect(t, "the holder", tb.Entity("ship").Holder(), "")
	tb.Now += 10*minute - 1
	expect(t, "the next expiry", tb.referee.Expire(), tb.Now+1)
	tb.refused(intents.Owned, "blue", `{"type": "grab", "id": "ship"}`)
	tb.turnsAway(intents.SeatUnavailable, intents.Applicant{Name: "thief", Seat: "red"})
	tb.admit(intents.Applicant{Name: "red", Returning: true})
	expect(t, "the player", tb.players["red"], red)

	tb.referee.Disconnect(red)
	tb.Now += 10 * minute
	tb.referee.Expire()
	tb.does("blue", `{"type": "grab", "id": "ship"}`)
	tb.turnsAway(intents.SeatUnavailable, intents.Applicant{Name: "thief", Seat: "red"})
	tb.admit(intents.Applicant{Name: "red", Returning: true})
	expect(t, "the hand that red comes back to", tb.faces("red"), "AS")
}

func TestASeatWithSecretsPassesOnOnlyWithAnOwnersConsent(t *testing.T) {
	for name, vacate := range map[string]string{
		"a kick":       `{"type": "kick", "player": "@red"}`,
		"a freed seat": `{"type": "freeSeat", "seat": "red"}`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS KH"))
			tb.does("red", `{"type": "draw", "id": "deck"}`)
			tb.referee.Disconnect(tb.players["red"])
			tb.does("owner", "%s", vacate)
			tb.does("owner", `{"type": "configure", "closed": false}`)
			tb.turnsAway(intents.Expired, intents.Applicant{Name: "red", Returning: true})
			tb.refused(intents.Restricted, "watcher", `{"type": "seat", "seat": "red"}`)
			tb.does("owner", `{"type": "assignSeat", "player": "@watcher", "seat": "red"}`)
			expect(t, "the new player's hand", tb.faces("watcher"), "AS")
			tb.expectLog("blue", "gave watcher the red seat, with the secrets")
		})
	}
}

func TestChangingSeatsLeavesTheHandBehind(t *testing.T) {
	tb := parse(t, deck("AS KH"))
	tb.does("red", `{"type": "draw", "id": "deck"}`)
	tb.refused(intents.Restricted, "red", `{"type": "seat", "seat": "blue"}`)
	tb.does("red", `{"type": "seat", "seat": "green"}`)
	expect(t, "the faces from green", tb.faces("red"), "")
	tb.does("red", `{"type": "seat", "seat": "red"}`)
	expect(t, "the faces from red", tb.faces("red"), "AS")
	tb.does("red", `{"type": "seat", "seat": null}`)
	tb.refused(intents.Forbidden, "red", `{"type": "draw", "id": "deck"}`)
}

func TestEditModeEndsAMinuteAfterTheLastOwner(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.does("owner", `{"type": "editMode", "on": true}`)
	tb.Now += 5 * minute
	tb.referee.Leave(tb.players["owner"])
	expect(t, "the next expiry", tb.referee.Expire(), tb.Now+minute)
	tb.refused(intents.Forbidden, "red", `{"type": "grab", "id": "a"}`)
	tb.Now += minute
	tb.referee.Expire()
	tb.does("red", `{"type": "grab", "id": "a"}`)
}

func TestAnOwnerGovernsTheRoom(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.refused(intents.Invalid, "owner", `{"type": "configure", "denied": ["juggling"]}`)
	tb.does("owner", `{"type": "configure", "closed": true, "denied": ["delete", "chat"]}`)
	tb.refused(intents.Forbidden, "red", `{"type": "batch", "intents": [{"type": "delete", "id": "a"}]}`)
	tb.refused(intents.Forbidden, "watcher", `{"type": "chat", "text": "hello"}`)
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "stranger"})
	tb.admit(intents.Applicant{Name: "blue", Returning: true})
	tb.does("owner", `{"type": "promote", "player": "@red"}`)
	tb.does("red", `{"type": "delete", "id": "a"}`)
	tb.does("red", `{"type": "reset"}`)
	tb.expectAt("a", scene.Vec3{0, 2, 0}, 0)
}

func TestNewcomers(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.admit(intents.Applicant{Name: " Ana\u202e\n<b>Lee</b> "})
	newcomer := tb.Seated("green")
	expect(t, "the name", newcomer.Name, "Ana <b>Lee</b>")
	for _, name := range strings.Fields("second third fourth fifth sixth seventh eighth") { // one is watching
		tb.admit(intents.Applicant{Name: name, Spectate: true})
	}
	tb.turnsAway(intents.Limit, intents.Applicant{Name: "ninth", Spectate: true})
}
