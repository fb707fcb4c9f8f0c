package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	dealToTeal = `{"type": "deal", "id": "deck", "count": 1, "seats": ["teal"]}`
	sitInTeal  = `{"type": "seat", "seat": "teal"}`
	closeRoom  = `{"type": "configure", "closed": true}`
	vaultBlock = `{"id": "secret", "prefab": "block", "position": [6, 0.5, 0]}`
)

func vault(seats string) string {
	return `"zones": [{"id": "vault", "kind": "hidden", "position": [6, 1, 0], "size": [3, 3, 3], "seats": [` + seats + `]}]`
}

// sentTo returns the records of a field that a player is sent.
func (tb *table) sentTo(who, field string) (ids []string) {
	for _, ref := range tb.Projected() {
		if sent, id, view := tb.Viewer(tb.players[who]).Record(ref); sent == field && view != nil {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestAPlayerCannotMoveOverToASeatThatWasDealtTo(t *testing.T) {
	for name, before := range map[string]func(*table){
		"from their own seat":     func(*table) {},
		"by way of watching":      func(tb *table) { tb.does("red", `{"type": "seat", "seat": null}`) },
		"by way of an empty seat": func(tb *table) { tb.does("red", `{"type": "seat", "seat": "green"}`) },
		"having sat there before the deal": func(tb *table) {
			tb.does("red", sitInTeal)
			tb.does("red", `{"type": "seat", "seat": "red"}`)
		},
		"having had a hand there in an earlier round": func(tb *table) {
			tb.does("red", sitInTeal)
			tb.does("red", `{"type": "draw", "id": "deck"}`)
			tb.does("red", `{"type": "seat", "seat": "red"}`)
			tb.does("owner", `{"type": "recall", "id": "deck"}`)
		},
		"after leaving and coming back": func(tb *table) {
			tb.referee.Leave(tb.players["red"])
			tb.admit(intents.Applicant{Name: "red", Returning: true})
		},
		"after leaving and coming back to watch": func(tb *table) {
			tb.referee.Leave(tb.players["red"])
			tb.admit(intents.Applicant{Name: "again", PreviousHash: "red", Spectate: true})
			tb.players["red"] = tb.players["again"]
		},
		"as a second player in the same browser": func(tb *table) {
			tb.admit(intents.Applicant{Name: "twin", PreviousHash: "red", Spectate: true})
			tb.players["red"] = tb.players["twin"]
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS KH"))
			before(tb)
			tb.does("owner", dealToTeal)
			tb.refused(intents.Restricted, "red", sitInTeal)
			tb.does("owner", `{"type": "assignSeat", "player": "@red", "seat": "teal"}`)
			tb.expectLog("blue", "the teal seat, with ")
		})
	}
}

func TestASeatThatWasDealtToAwaitsSomeoneWhoHasHadNone(t *testing.T) {
	tb := parse(t, deck("AS KH"))
	tb.does("owner", `{"type": "deal", "id": "deck", "count": 1, "seats": ["teal", "green"]}`)
	tb.referee.Leave(tb.players["red"])
	tb.turnsAway(intents.SeatUnavailable, intents.Applicant{Name: "again", PreviousHash: "red", Seat: "teal"})
	tb.admit(intents.Applicant{Name: "twin", PreviousHash: "blue"})
	expect(t, "the faces in the seat that is picked for a second player", tb.faces("twin"), "")

	tb.does("watcher", sitInTeal)
	tb.expectLog("blue", "watcher took the teal seat, with what was dealt to it")
	tb.refused(intents.Restricted, "watcher", `{"type": "seat", "seat": "green"}`)
	tb.admit(intents.Applicant{Name: "late", Seat: "green"})
	tb.expectLog("blue", "late took the green seat, with what was dealt to it")
}

func TestAPlayerMovesToAHiddenZoneOnlyIfItShowsThemNothingNew(t *testing.T) {
	parse(t, vaultBlock, vault(`"teal"`)).refused(intents.Restricted, "red", sitInTeal)
	parse(t, vaultBlock, vault(`"teal", "red"`)).does("red", sitInTeal)
	parse(t, chain("a"), vault(`"teal"`)).does("red", sitInTeal)
}

func TestASeatsLastHolderGetsIntoAClosedRoomUntilTheyAreRemoved(t *testing.T) {
	for name, leave := range map[string]func(*table){
		"having left": func(tb *table) { tb.referee.Leave(tb.players["red"]) },
		"after a year away": func(tb *table) {
			tb.referee.Disconnect(tb.players["red"])
			tb.Now += 365 * 24 * 60 * minute
			tb.referee.Expire()
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS KH"))
			tb.does("red", `{"type": "seat", "seat": "teal"}`)
			tb.does("red", `{"type": "draw", "id": "deck"}`)
			leave(tb)
			for n := range 50 {
				passer := fmt.Sprint("passer", n)
				tb.admit(intents.Applicant{Name: passer, Spectate: true})
				tb.referee.Leave(tb.players[passer])
			}
			expect(t, "those who are remembered", len(tb.sentTo("owner", "departed")), 21)
			expect(t, "those whom a player is told of", len(tb.sentTo("blue", "departed")), 0)
			tb.does("owner", closeRoom)
			tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "passer49", Returning: true})
			tb.admit(intents.Applicant{Name: "red", Returning: true})
			expect(t, "the hand that they come back to", tb.faces("red"), "AS")

			leave(tb)
			tb.does("owner", `{"type": "kick", "player": "@red"}`)
			tb.refused(intents.NotFound, "owner", `{"type": "kick", "player": "@red"}`)
			tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "red", Returning: true})
			tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "again", PreviousHash: "red"})
		})
	}
}

func TestPrivateLogLinesStayWithTheirPlayer(t *testing.T) {
	for name, c := range map[string]struct {
		change       func(*table)
		reads, lacks string
	}{
		"when their seat is given to another": {func(tb *table) {
			tb.does("red", `{"type": "seat", "seat": null}`)
			tb.does("owner", `{"type": "assignSeat", "player": "@blue", "seat": "red"}`)
		}, "red", "blue"},
		"when they leave and come back twice": {func(tb *table) {
			for range 2 {
				tb.referee.Leave(tb.players["red"])
				tb.admit(intents.Applicant{Name: "red", Returning: true})
			}
		}, "red", "blue"},
		"when they come back to watch, and an owner has their seat": {func(tb *table) {
			tb.referee.Leave(tb.players["red"])
			tb.admit(intents.Applicant{Name: "heir", Seat: "red", Owner: true})
			tb.admit(intents.Applicant{Name: "again", PreviousHash: "red", Spectate: true})
		}, "again", "heir"},
		"when a second player joins from their browser": {func(tb *table) {
			tb.admit(intents.Applicant{Name: "twin", PreviousHash: "red"})
		}, "red", "twin"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, vaultBlock, vault(`"red"`))
			tb.does("red", `{"type": "lock", "id": "secret", "on": true}`)
			c.change(tb)
			reads := func(who string) bool {
				return strings.Contains(string(roomtest.JSON(tb.Viewer(tb.players[who]).Log(nil))), "locked")
			}
			expect(t, "whether its player reads the line", reads(c.reads), true)
			expect(t, "whether the other does", reads(c.lacks), false)
		})
	}
}

func TestAClosedRoomGivesEveryStrangerTheSameAnswer(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.does("owner", `{"type": "kick", "player": "@red"}`)
	for n := range limits.Peers - 3 {
		tb.admit(intents.Applicant{Name: fmt.Sprint("owner", n), Owner: true})
	}
	for name, who := range map[string]intents.Applicant{
		"one who finds it full":         {TokenHash: "new"},
		"one who asks for a taken seat": {TokenHash: "new", Seat: "blue"},
		"one who would watch":           {TokenHash: "new", Spectate: true},
		"one who was removed":           {TokenHash: "red", Returning: true},
		"a member's second player":      {TokenHash: "new", PreviousHash: "blue"},
	} {
		if _, no := tb.referee.Admit(who); no == nil || no.Key != "room-closed" {
			t.Errorf("%s is told %v", name, no)
		}
	}
}

func (tb *table) knocks(name, from string, want intents.Reason) {
	tb.Helper()
	var got intents.Reason
	if no := tb.referee.Greet(intents.Applicant{Name: name, KnockHash: name}, from); no != nil {
		got = no.Reason
	}
	expect(tb, "the answer to "+name, got, want)
}

func (tb *table) answerFirstKnock(admit bool) {
	tb.Helper()
	tb.does("owner", `{"type": "answerKnock", "id": %q, "admit": %t}`, tb.sentTo("owner", "knocks")[0], admit)
}

func TestAnOwnerLetsInOneWhoKnocks(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.knocks("early", "here", "")
	tb.does("owner", closeRoom)
	tb.knocks("Ada", "here", intents.Knocking)
	tb.knocks("Ada", "here", intents.Knocking)
	expect(t, "the knocks that an owner sees", len(tb.sentTo("owner", "knocks")), 1)
	expect(t, "the knocks that a player sees", len(tb.sentTo("red", "knocks")), 0)
	tb.refused(intents.Forbidden, "red", `{"type": "answerKnock", "id": %q, "admit": true}`, tb.sentTo("owner", "knocks")[0])
	tb.turnsAway(intents.Knocking, intents.Applicant{Name: "Ada", KnockHash: "Ada"})

	tb.answerFirstKnock(true)
	tb.expectLog("red", "owner let Ada in")
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "Ada"})
	tb.admit(intents.Applicant{Name: "Eve", KnockHash: "Ada"})
	expect(t, "the name", tb.Player(tb.players["Eve"]).Name, "Ada")
	tb.turnsAway(intents.Knocking, intents.Applicant{Name: "second", KnockHash: "Ada"})
}

func TestKnocksAreBounded(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.does("owner", closeRoom)
	for n := range 3 {
		tb.knocks(fmt.Sprint("pest", n), "there", intents.Knocking)
		tb.answerFirstKnock(false)
	}
	tb.knocks("pest0", "there", intents.Forbidden)
	tb.knocks("pest3", "there", intents.Limit)
	for n := range 8 {
		tb.knocks(fmt.Sprint("guest", n), fmt.Sprint("address", n), intents.Knocking)
	}
	tb.knocks("ninth", "elsewhere", intents.Limit)

	tb.Now += 10_000
	tb.knocks("guest0", "address0", intents.Knocking)
	tb.Now += 10_000
	tb.referee.Expire()
	expect(t, "the knocks that were repeated", len(tb.sentTo("owner", "knocks")), 1)
	tb.Now += 10 * minute
	tb.referee.Expire()
	for range room.Knocks.All(tb.Room) {
		t.Fatal("a knock is kept for good")
	}
}

func TestANewOwnerLinkLeavesOneOwner(t *testing.T) {
	tb := parse(t, chain("a"))
	tb.admit(intents.Applicant{Name: "thief", Owner: true, Spectate: true})
	tb.does("thief", `{"type": "promote", "player": "@red"}`)
	tb.does("thief", `{"type": "promote", "player": "@owner", "on": false}`)
	if no := tb.referee.ReplaceOwners("owner", words.ReplacedOwnerLink); no != nil {
		t.Fatal(no)
	}
	for name, want := range map[string]scene.Role{"owner": scene.RoleOwner, "thief": scene.RoleSpectator, "red": scene.RolePlayer} {
		expect(t, "the role of "+name, tb.Player(tb.players[name]).Role, want)
	}
}
