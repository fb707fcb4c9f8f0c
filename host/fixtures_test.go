package host

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// fixture is what the database of format version 1 must still give.
type fixture struct {
	Room, OwnerToken, PlayerToken, Player string
	Scene                                 json.RawMessage
	HasHistory                            bool
	// Alias and MemberKey are from version 6 on, whose room is also kept for good.
	Alias, MemberKey string
}

func TestEachVersionOfTheDatabaseOpens(t *testing.T) {
	if *writeFixture {
		makeFixture(t, "testdata/version6.db", "testdata/version6.json")
	}
	for _, version := range []string{"version1", "version2", "version3", "version4", "version5", "version6"} {
		t.Run(version, func(t *testing.T) { openFixture(t, "testdata/"+version+".db", "testdata/"+version+".json") })
	}
}

func openFixture(t *testing.T, database, facts string) {
	var want fixture
	must(0, json.Unmarshal(must(os.ReadFile(facts))(t), &want))(t)
	dir := t.TempDir()
	must(0, Restore(t.Context(), dir, bytes.NewReader(must(os.ReadFile(database))(t))))(t)
	h := openHost(t, Options{DataDir: dir})
	if rooms := must(h.Admin().Rooms(t.Context()))(t).Rooms; len(rooms) != 1 || rooms[0].Name != "Every field" || rooms[0].Kept != (want.Alias != "") {
		t.Errorf("the admin sees %+v", rooms)
	}
	if want.Alias != "" {
		must(h.Saves(t.Context(), want.Alias, want.OwnerToken))(t)
		must(h.AsMember(t.Context(), want.MemberKey))(t)
	}
	wanted := roomtest.JSON(sceneOf(t, string(want.Scene)))
	// A room from before saves had sitters knows them all the same.
	asThen := func(s *scene.Scene) *scene.Scene {
		if !bytes.Contains(wanted, []byte(`"sitters"`)) {
			s.Sitters = nil
		}
		return s
	}
	for name, got := range map[string]*scene.Scene{
		"room": asThen(must(h.Save(t.Context(), want.Room, want.OwnerToken))(t)),
		"save": must(h.Saved(t.Context(), want.Room, want.OwnerToken, "Kept"))(t),
	} {
		if !bytes.Equal(roomtest.JSON(got), wanted) {
			t.Errorf("the %s opens as\n%s, want\n%s", name, roomtest.JSON(got), wanted)
		}
	}
	p := enter(t, h, want.Room, wire.Hello{Token: want.PlayerToken})
	var state wire.Update
	p.await(wire.TypeUpdate, &state)
	if p.welcome.Player != want.Player || !slices.ContainsFunc(state.Entities, func(e wire.Entity) bool { return e.Hand == "red" && e.Face != "" }) {
		t.Errorf("the player came back as %s, or without their hand", p.welcome.Player)
	}
	if !slices.ContainsFunc(state.Log, func(line scene.LogLine) bool { return line.Text == "Hello" }) {
		t.Errorf("the log opens as %v", state.Log)
	}
	// A room from before histories has one from its first load on. One that had a history keeps it.
	first := p.seek("{}").Past
	if hasCard := slices.ContainsFunc(first.Table.Entities, func(e wire.Entity) bool { return e.Hand == "red" && e.Face != "" }); hasCard == want.HasHistory {
		t.Errorf("the history begins at %d, and the player has their hand then: %t", first.Begins, hasCard)
	}
	p.does(`{"type": "chat", "text": "Again"}`)
	must(0, h.Close(t.Context()))(t)
	if again := roomtest.JSON(asThen(must(openHost(t, Options{DataDir: dir}).Save(t.Context(), want.Room, want.OwnerToken))(t))); !bytes.Equal(again, wanted) {
		t.Errorf("once it has been written again the room opens as\n%s, want\n%s", again, wanted)
	}
}

func makeFixture(t *testing.T, database, facts string) {
	dir, ctx := t.TempDir(), t.Context()
	h := openHost(t, Options{DataDir: dir})
	made := must(h.Create(ctx, sceneOf(t, string(must(os.ReadFile("../room/testdata/version1.json"))(t)))))(t)
	p := enter(t, h, made.ID, wire.Hello{Name: "Red", Seat: "red", OwnerToken: made.OwnerToken})
	p.up <- link.Message{Data: []byte(`{"type": "ready"}`)}
	for _, intent := range []string{`{"type": "editMode", "on": true}`, `{"type": "draw", "id": "deck"}`, `{"type": "own", "id": "box"}`, `{"type": "chat", "text": "Hello"}`} {
		p.does(intent)
	}
	must(0, h.SaveAs(ctx, made.ID, made.OwnerToken, "Kept"))(t)
	saved := roomtest.JSON(must(h.Save(ctx, made.ID, made.OwnerToken))(t))
	alias, key := must(h.addAlias(ctx, hashed(made.ID)))(t), must(h.Admin().AddMember(ctx, "Ada"))(t)
	must(0, h.Admin().Keep(ctx, hashed(made.ID), true))(t)
	must(0, h.Close(ctx))(t)
	_ = os.Remove(database)
	must(0, store.Backup(ctx, dir, database))(t)
	must(0, os.WriteFile(facts, roomtest.JSON(fixture{made.ID, made.OwnerToken, p.welcome.Token, p.welcome.Player, saved, true, alias, key}), 0o644))(t)
}

var writeFixture = flag.Bool("write-fixture", false, "write the database fixture of the current format, which is then never changed")
