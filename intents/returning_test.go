package intents_test

import (
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func (tb *table) seatOf(who string) scene.Seat { return tb.Player(tb.players[who]).Seat }

// unvisited returns a room that nobody has joined.
func unvisited(t *testing.T, s *scene.Scene) *table {
	r, _, err := room.New(s, roomtest.Seeded(2).Rand)
	if err != nil {
		t.Fatal(err)
	}
	return &table{t, r, intents.NewReferee(r, limits), map[string]string{}, nil}
}

func TestASeatWithAHandIsNeverGivenByDefault(t *testing.T) {
	for name, remembers := range map[string]bool{"in a save with its sitters": true, "in an older save": false} {
		t.Run(name, func(t *testing.T) {
			save := dealt(t).Save()
			save.Seats = []scene.SeatLabel{{Seat: "red"}, {Seat: "blue"}}
			if !remembers {
				save.Sitters = nil
			}
			tb := unvisited(t, save)
			tb.admit(intents.Applicant{Name: "first"})
			tb.admit(intents.Applicant{Name: "maker", Owner: true})
			expect(t, "the faces that they see", tb.faces("first")+tb.faces("maker"), "")
			expect(t, "the seats that the door calls dealt", string(roomtest.JSON(tb.referee.Standing("", false).Dealt)), `["red","blue"]`)
		})
	}
}

func TestARoomFromASaveKnowsWhoSatWhere(t *testing.T) {
	tb := unvisited(t, dealt(t).Save())
	tb.admit(intents.Applicant{Name: "maker", Owner: true, Spectate: true})
	tb.does("maker", closeRoom)
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "again", PreviousHash: "watcher"})
	tb.admit(intents.Applicant{Name: "again", PreviousHash: "blue"})
	expect(t, "the hand that they come back to", tb.faces("again"), "KH")
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "twice", PreviousHash: "blue"})
	tb.does("maker", `{"type": "freeSeat", "seat": "red"}`)
	tb.turnsAway(intents.Forbidden, intents.Applicant{Name: "late", PreviousHash: "red"})
}

func TestANewcomerGetsAnAbsentPlayersSeatLast(t *testing.T) {
	tb := unvisited(t, builtIn("chess"))
	tb.admit(intents.Applicant{Name: "away"})
	tb.referee.Leave(tb.players["away"])
	tb.admit(intents.Applicant{Name: "second"})
	tb.admit(intents.Applicant{Name: "third"})
	expect(t, "their seats", tb.seatOf("second")+" "+tb.seatOf("third"), "green white")
}

func TestComingInAnewIsNoWayRoundTheBanOnChangingSeats(t *testing.T) {
	const bench = `{"type": "assignSeat", "player": "@red", "seat": null}`
	for name, c := range map[string]struct {
		owner  string
		leaves bool
		who    intents.Applicant
		want   scene.Seat
	}{
		"benched, and back with their token": {bench, true, intents.Applicant{Name: "red", Returning: true}, ""},
		"benched, and back by the form":      {bench, true, intents.Applicant{Name: "again", PreviousHash: "red"}, ""},
		"benched, and asking for a seat":     {bench, true, intents.Applicant{Name: "again", PreviousHash: "red", Seat: "teal"}, ""},
		"benched, and in a second tab":       {bench, false, intents.Applicant{Name: "again", PreviousHash: "red", Seat: "teal"}, ""},
		"with their seat freed":              {`{"type": "freeSeat", "seat": "red"}`, true, intents.Applicant{Name: "again", PreviousHash: "red"}, ""},
		"seated, and asking for another":     {`{"type": "chat", "text": "Hi"}`, true, intents.Applicant{Name: "again", PreviousHash: "red", Seat: "teal"}, "red"},
		"a newcomer":                         {bench, true, intents.Applicant{Name: "new", Seat: "teal"}, "teal"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, chain("a"))
			tb.does("owner", `{"type": "configure", "denied": ["seat"]}`)
			tb.does("owner", "%s", c.owner)
			if c.leaves {
				tb.referee.Leave(tb.players["red"])
			}
			tb.admit(c.who)
			expect(t, "their seat", tb.seatOf(c.who.Name), c.want)
		})
	}
}

func TestANameCanBeSeenAndToldApart(t *testing.T) {
	long := strings.Repeat("x", 32)
	for name, c := range map[string]struct{ asked, want string }{
		"a member's":                  {"red", "red 2"},
		"in another case":             {"RED", "RED 2"},
		"with a space of no width":    {"r\u200bed", "red 2"},
		"with a joiner":               {"r\u200ded", "r\u200ded 2"},
		"in wide letters":             {"ｒｅｄ", "ｒｅｄ 2"},
		"as long as can be":           {long + "y", long[:30] + " 2"},
		"a space of no width alone":   {"\u200b", "Guest"},
		"a Hangul filler alone":       {"\u3164", "Guest"},
		"a blank of Braille alone":    {"\u2800\u2800", "Guest"},
		"joiners and accents alone":   {"\u200d\u0301\ufe0f", "Guest"},
		"an emoji that has a joiner":  {"👩\u200d🚀", "👩\u200d🚀"},
		"a Persian name with a break": {"علی\u200cرضا", "علی\u200cرضا"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, chain("a"))
			tb.admit(intents.Applicant{Name: long})
			id, _ := tb.referee.Admit(intents.Applicant{Name: c.asked, TokenHash: "new"})
			expect(t, "the name", tb.Player(id).Name, c.want)
		})
	}
}

func TestTheOwnerLinkTakesOverOnlyTheOwnersSeat(t *testing.T) {
	for name, leaves := range map[string]bool{"while they are here": false, "after they have left": true} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, deck("AS KH"))
			tb.does("owner", `{"type": "draw", "id": "deck"}`)
			tb.does("owner", `{"type": "promote", "player": "@red"}`)
			if leaves {
				tb.referee.Leave(tb.players["owner"])
			}
			expect(t, "the seats that are offered", string(roomtest.JSON(tb.referee.Standing("", true).OwnSeats)), `[{"seat":"white","name":"owner"}]`)
			expect(t, "those that a guest is told of", len(tb.referee.Standing("blue", false).OwnSeats), 0)
			tb.turnsAway(intents.SeatUnavailable, intents.Applicant{Name: "guest", Seat: "white", TakeOver: true})
			tb.turnsAway(intents.SeatUnavailable, intents.Applicant{Name: "phone", Seat: "red", TakeOver: true, Owner: true})
			tb.admit(intents.Applicant{Name: "phone", Seat: "white", TakeOver: true, Owner: true})
			expect(t, "who they are", tb.Player(tb.players["phone"]).Name+" "+tb.faces("phone"), "owner AS")
			tb.expectLog("blue", "owner moved to another device")
			tb.turnsAway(intents.Expired, intents.Applicant{Name: "owner", Returning: true})
		})
	}
}

func TestAPassWorksOnceAndForTenMinutes(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*table)
		works     bool
	}{
		"after nine minutes":         {func(tb *table) { tb.Now += 9 * minute }, true},
		"after its player has left":  {func(tb *table) { tb.referee.Leave(tb.players["red"]) }, true},
		"after ten minutes":          {func(tb *table) { tb.Now += 10 * minute }, false},
		"once it has been used":      {func(tb *table) { tb.referee.UsePass("code") }, false},
		"once another has been made": {func(tb *table) { tb.referee.IssuePass(room.Pass{TokenHash: "red", CodeHash: "next"}) }, false},
		"once its player is removed": {func(tb *table) { tb.does("owner", `{"type": "kick", "player": "@red"}`) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, chain("a"))
			tb.referee.IssuePass(room.Pass{TokenHash: "red", CodeHash: "code"})
			c.meanwhile(tb)
			_, _, no := tb.referee.UsePass("code")
			expect(t, "whether it works", no == nil, c.works)
		})
	}
}
