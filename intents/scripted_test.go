package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var longScript = "-- secret " + strings.Repeat("x", 2000)

var forScripts = fmt.Sprintf(`"script": %q, "scriptState": "secret", "ui": "secret", "gmNotes": "secret", "memo": "text:secret", "tags": ["secret"], "tts": {"kept": "secret"}`, longScript)

func scriptedTable(t *testing.T) *table {
	return parse(t, `{"id": "a", "prefab": "block", "guid": "secret-a", `+forScripts+`, "states": [{"prefab": "ball", `+forScripts+`}]},
		{"id": "bag", "prefab": "bag", "position": [4, 1, 0], "contents": [{"prefab": "pawn", "guid": "secret-b", `+forScripts+`}]},
		{"id": "deck", "prefab": "deck", "position": [-4, 1, 0], "contents": [{"prefab": "card", `+forScripts+`}, {"prefab": "card", `+forScripts+`}]}`,
		forScripts, `"zones": [{"id": "z", "kind": "scripting", "guid": "secret-z", "position": [0, 0, 0], "size": [20, 9, 9], `+forScripts+`}]`,
		`"links": [{"url": "secret", "asset": "`+strings.Repeat("a", 64)+`"}]`)
}

// scripts counts the whole copies of forScripts in a save.
func (tb *table) scripts() (count int) {
	tb.Save().VisitScripted(func(s *scene.Scripted) {
		if s.Script == longScript && s.ScriptState+s.UI+s.GMNotes+s.Memo+s.Tags[0]+s.TTS.Kept == "secretsecretsecrettext:secretsecretsecret" {
			count++
		}
	})
	return count
}

func (tb *table) saveState(id, state string) {
	tb.Helper()
	if err := tb.EditScripted(tb.Entity(id).Key(), func(s *scene.Scripted) { s.ScriptState = state }); err != nil {
		tb.Fatal(err)
	}
	tb.Commit()
}

func TestScriptsLastAndStayOnTheHost(t *testing.T) {
	const atFirst = 7
	for name, c := range map[string]struct {
		intents []string
		more    int
	}{
		"in a copy":              {[]string{`"duplicate", "ids": ["a", "bag"]`}, 3},
		"in a prefab":            {[]string{`"savePrefab", "name": "P", "ids": ["a"]`, `"spawn", "prefab": "P"`}, 4},
		"through a bag":          {[]string{`"stack", "id": "a", "onto": "bag"`, `"search", "id": "bag"`, `"take", "id": "bag"`, `"take", "id": "bag"`}, 0},
		"through a deck":         {[]string{`"peek", "id": "deck"`, `"search", "id": "deck"`, `"draw", "id": "deck"`, `"recall", "id": "deck"`}, 0},
		"through a state":        {[]string{`"state", "id": "a"`}, 0},
		"through an undo":        {[]string{`"delete", "id": "a"`, `"delete", "id": "bag"`, `"undo"`, `"undo"`}, 0},
		"through a reset":        {[]string{`"delete", "id": "a"`, `"reset"`}, 0},
		"when a zone is resized": {[]string{`"editMode", "on": true`, `"zone", "id": "z", "kind": "scripting", "position": [0, 0, 0], "size": [1, 1, 1]`}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			tb := scriptedTable(t)
			var seen []any
			for _, intent := range c.intents {
				seen = append(seen, tb.does("owner", `{"type": %s}`, intent))
			}
			expect(t, "the scripts", tb.scripts(), atFirst+c.more)
			for _, ref := range tb.Projected() {
				_, _, view := tb.Viewer(tb.players["owner"]).Record(ref)
				seen = append(seen, view)
			}
			if text := string(roomtest.JSON(append(seen, tb.views("owner"), tb.log("owner"), tb.Snapshot()))); strings.Contains(text, "secret") {
				t.Errorf("a peer is sent %s", text)
			}
			expect(t, "the links", len(tb.Save().Links), 1)
		})
	}
}

func TestOnlyAnOwnerBringsAScript(t *testing.T) {
	for name, fields := range map[string]string{
		"on the piece": `"script": "x"`, "as an interface": `"ui": "<Text/>"`, "as saved state": `"scriptState": "x"`,
		"in a state": `"states": [{"prefab": "ball", "script": "x"}]`,
		"on a part":  `"contents": [{"id": "i", "prefab": "ball", "parts": [{"id": "p", "parent": "i", "prefab": "ball", "script": "x"}]}]`,
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, `{"id": "a", "prefab": "block", "position": [5, 1, 5]}`)
			tb.refused(intents.Forbidden, "red", `{"type": "spawn", "prefab": "bag", %s}`, fields)
			tb.refused(intents.Invalid, "owner", `{"type": "set", "id": "a", %s}`, fields)

			entities := `"entities": [{"id": "b", "prefab": "bag", ` + fields + `}]`
			file := filesScene(t, "", "a.json", `{`+entities+`, "prefabs": [{"name": "P", `+entities+`}], "links": [{"url": "u", "asset": "`+strings.Repeat("a", 64)+`"}]}`)
			count := func() (n int) {
				tb.Save().VisitScripted(func(s *scene.Scripted) { n += len(s.Script + s.UI + s.ScriptState) })
				return n + len(tb.Save().Links)
			}
			expect(t, "the warning", strings.Join(tb.imports("red", file, 0).Warnings, ""), "The file's scripts are left out, because only an owner can add scripts.")
			expect(t, "what a player's import brings", count(), 0)
			tb.imports("owner", file, 3)
			tb.does("owner", `{"type": "spawn", "prefab": "bag", %s}`, fields)
			if log := tb.log("red"); count() < 4 || !strings.Contains(log, "owner added 2 scripts.") || !strings.Contains(log, "owner added a script.") {
				t.Errorf("an owner brought %d bytes, and the log is %s", count(), log)
			}
		})
	}
}

func TestSavedStateAndUndoIgnoreEachOther(t *testing.T) {
	tb := scriptedTable(t)
	tb.drop("red", "a", 2, 2)
	tb.saveState("a", strings.Repeat("later", 100))
	tb.does("red", `{"type": "undo"}`)
	tb.expectAt("a", scene.Vec3{}, 0.01)
	expect(t, "the state", tb.Entity("a").ScriptState, strings.Repeat("later", 100))

	for _, intent := range []string{`"duplicate", "ids": ["a"]`, `"state", "id": "a"`} {
		result := tb.does("red", `{"type": %s}`, intent)
		tb.saveState(append(result.IDs, "a")[0], "changed")
		tb.does("red", `{"type": "undo"}`)
	}
	expect(t, "the first form's state", tb.Entity("a").ScriptState, strings.Repeat("later", 100))
}

func TestAGUIDIsOnTheTableOnce(t *testing.T) {
	tb := scriptedTable(t)
	copied := tb.Entity(tb.does("red", `{"type": "duplicate", "ids": ["a"]}`).IDs[0])
	expect(t, "the original", tb.WithGUID("secret-a"), tb.Entity("a"))
	expect(t, "the copy, by its new GUID", tb.WithGUID(copied.GUID), copied)
	expect(t, "an item", tb.WithGUID("secret-b"), nil)
	expect(t, "the item once it is out", tb.Entity(tb.does("red", `{"type": "take", "id": "bag"}`).ID), tb.WithGUID("secret-b"))
	expect(t, "the zone", tb.ZoneWithGUID("secret-z").ID, "z")
}

func TestALongTextIsStoredOnceAndSweptInTheEnd(t *testing.T) {
	tb, stored := scriptedTable(t), map[room.Ref][]byte{}
	fresh, _, _ := room.New(tb.Save(), roomtest.Seeded(2).Rand)
	store := func() (total int) {
		fresh.Drain(func(c *room.Changes) {
			for _, w := range c.Writes {
				c.Unstored = append(c.Unstored, w.Ref)
			}
			for _, ref := range c.Unstored {
				if stored[ref], _ = fresh.Encode(ref); stored[ref] == nil {
					delete(stored, ref)
				}
			}
			if journal := roomtest.JSON(c.Journal); len(journal) > 1000 {
				t.Errorf("the journal gains %d bytes", len(journal))
			}
		})
		for _, data := range stored {
			total += strings.Count(string(data), longScript)
		}
		return total
	}
	expect(t, "the stored copies of the script", store(), 1)
	for i := range 40 {
		_ = fresh.EditScripted(fresh.Entity("a").Key(), func(s *scene.Scripted) { s.ScriptState = fmt.Sprint(i, longScript, strings.Repeat(" ", 1<<20)) })
		fresh.Commit()
		if copies := store(); copies > 20 {
			t.Fatalf("%d states of 1 MiB are stored", copies)
		}
	}
	loaded, err := room.Decode(stored, roomtest.Seeded(3).Rand)
	if err != nil {
		t.Fatal(err)
	}
	same := string(roomtest.JSON([]any{loaded.Save(), loaded.Setup(), loaded.Count()})) == string(roomtest.JSON([]any{fresh.Save(), fresh.Setup(), fresh.Count()}))
	expect(t, "the room is the same once it is loaded", same, true)
}

func TestScriptsHaveLimits(t *testing.T) {
	tb := scriptedTable(t)
	grow := func(size int) error {
		return tb.EditScripted(tb.Entity("a").Key(), func(s *scene.Scripted) { s.Script = strings.Repeat("x", size) })
	}
	expect(t, "a script past the limit", fmt.Sprint(grow(scene.MaxScriptBytes+1)), "script is larger than the limit of 4 MiB")
	expect(t, "a script at the limit", grow(scene.MaxScriptBytes), nil)
	tb.Commit()
	copies := 0
	for ; copies < 20 && tb.referee.Apply(tb.players["red"], intents.Parse([]byte(`{"type": "duplicate", "ids": ["a"]}`), limits)).OK; copies++ {
		tb.Drain(func(*room.Changes) {})
	}
	expect(t, "the copies that fit in a save", copies, 14)
}
