package intents_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

const (
	locked  = `"locked": true`
	welded  = `"weld": true`
	flagged = `"metadata": {"grabbableWhileParented": true}`
	pawn    = `, {"id": "pawn", "prefab": "block", "bodyType": "kinematic", "position": [0, 2, 6]}`
)

func TestGrabTargets(t *testing.T) {
	for _, c := range []struct {
		name, entities string
		alt, vr        bool
		want           string // the target of picking c, or the reason
	}{
		{name: "any member yields the root", entities: chain("a", "b", "c"), want: "a"},
		{name: "the climb stops below a lock", entities: chain("a:"+locked, "b", "c"), want: "b"},
		{name: "the climb stops below scenery", entities: chain(`a:"scenery": true`, "b", "c"), want: "b"},
		{name: "a locked marker yields its free board", entities: chain("a", "c:"+locked), want: "a"},
		{name: "alt takes the child", entities: chain("a", "b", "c"), alt: true, want: "c"},
		{name: "a headset ignores alt", entities: chain("a", "b", "c"), alt: true, vr: true, want: "a"},
		{name: "a moving part is its own target", entities: chain("a", "c:"+flagged), want: "c"},
		{name: "a distant lock locks a moving part", entities: chain("a:"+locked, "b", "c:"+flagged), want: "locked"},
		{name: "a weld voids the flag", entities: chain("a:"+welded, "c:"+flagged), want: "a"},
		{name: "alt climbs to the outermost weld", entities: chain("top", "a:"+welded, "b:"+welded, "c"), alt: true, want: "a"},
		{name: "a lock inside a weld refuses", entities: chain("a:"+welded, "b:"+locked, "c"), want: "locked"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := parse(t, c.entities)
			if c.vr {
				tb.does("red", `{"type": "device", "device": "vr"}`)
			}
			result := tb.send("red", fmt.Sprintf(`{"type": "grab", "id": "c", "escalate": %v}`, !c.alt))
			if got := result.Target; result.OK {
				expect(t, "the target", got, c.want)
			} else {
				expect(t, "the reason", string(result.Reason), c.want)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		name, who, intent string
		reason            intents.Reason
		names             string
	}{
		{"a spectator only watches", "watcher", `{"type": "grab", "id": "pawn"}`, intents.Forbidden, "watching"},
		{"edit mode is an owner's", "red", `{"type": "editMode", "on": true}`, intents.Forbidden, "owner"},
		{"a zone needs edit mode", "owner", `{"type": "unzone", "id": "z"}`, intents.Forbidden, "edit mode"},
		{"an unknown type is named", "red", `{"type": "levitate"}`, intents.Invalid, "levitate"},
		{"a misspelt field is named", "red", `{"type": "set", "id": "pawn", "lable": "x"}`, intents.Invalid, "lable"},
		{"a field of the wrong type is named", "red", `{"type": "set", "id": "pawn", "label": 3}`, intents.Invalid, "must be a text in double quotes, and not 3"},
		{"a short vector is not padded", "red", `{"type": "set", "id": "pawn", "position": [1, 2]}`, intents.Invalid, "3 numbers"},
		{"a reparent with no parent detaches nothing", "red", `{"type": "reparent", "id": "b"}`, intents.Invalid, "null"},
		{"a descendant may not leave the world", "red", `{"type": "set", "id": "a", "position": [511, 0, 0]}`, intents.Invalid, "512"},
		{"a lock needs on or off", "red", `{"type": "lock", "id": "pawn"}`, intents.Invalid, `"on"`},
		{"an unknown prefab is named", "red", `{"type": "spawn", "prefab": "unicorn"}`, intents.UnknownPrefab, "unicorn"},
		{"an unknown prefab in a bag is named", "red", `{"type": "spawn", "prefab": "bag", "contents": [{"prefab": "yeti"}]}`, intents.UnknownPrefab, "yeti"},
		{"an avatar cannot be spawned", "red", `{"type": "spawn", "prefab": "avatar"}`, intents.Invalid, "avatar"},
		{"a piece cannot go under its child", "red", `{"type": "reparent", "id": "a", "parent": "b"}`, intents.Cycle, "itself"},
		{"a hidden piece does not exist", "blue", `{"type": "grab", "id": "b"}`, intents.NotFound, "no piece"},
		{"a hidden child holds its parent back", "blue", `{"type": "grab", "id": "a"}`, intents.Restricted, "Part of"},
		{"a hidden child cannot be deleted blind", "blue", `{"type": "delete", "id": "a", "children": "delete"}`, intents.Restricted, "Part of"},
		{"only the holder lets go", "red", `{"type": "release", "id": "pawn"}`, intents.NotHeld, "not holding"},
		{"one assembly takes no joint", "red", `{"type": "joint", "kind": "rope", "a": "a", "b": "b"}`, intents.Invalid, "one assembly"},
		{"a batch takes no undo", "red", `{"type": "batch", "intents": [{"type": "undo"}]}`, intents.Invalid, "alone"},
		{"a batch fails whole", "red", `{"type": "batch", "intents": [{"type": "delete", "id": "pawn"}, {"type": "delete", "id": "pawn"}]}`, intents.NotFound, "pawn"},
		{"metadata has a limit", "red", `{"type": "set", "id": "pawn", "metadata": {"x": "` + strings.Repeat("x", 4096) + `"}}`, intents.Limit, "4096"},
		{"an intent has a limit", "red", `{"type": "chat", "text": "` + strings.Repeat("x", 16<<10) + `"}`, intents.Limit, "16384"},
		{"contents have a limit", "red", `{"type": "spawn", "prefab": "bag", "contents": [` + strings.Repeat(`{"prefab": "d6"},`, 500) + `{"prefab": "d6"}]}`, intents.Limit, "500"},
		{"a peer cannot forge the host's events", "red", `{"type": "emit", "name": "shuffle"}`, intents.Invalid, "host"},
	} {
		t.Run(c.name, func(t *testing.T) {
			message := parse(t, chain("a", "b")+pawn, zone("hidden", 2)).refused(c.reason, c.who, "%s", c.intent)
			if !strings.Contains(message, c.names) {
				t.Errorf("%q does not say %q", message, c.names)
			}
		})
	}
}

func TestAFullRoomRefusesMoreAndCanShrink(t *testing.T) {
	entities := make([]string, limits.Entities)
	for i := range entities {
		entities[i] = chain(fmt.Sprint("e", i))
	}
	tb := parse(t, strings.Join(entities, ","))
	tb.refused(intents.Limit, "red", `{"type": "spawn", "prefab": "d6"}`)
	tb.does("red", `{"type": "delete", "id": "e0"}`)
	tb.does("red", `{"type": "spawn", "prefab": "d6"}`)
}

func TestAHeldChildKeepsItsPoseWhileItsParentMoves(t *testing.T) {
	tb := parse(t, chain("box", "lid:"+flagged))
	lid := tb.does("red", `{"type": "grab", "id": "lid"}`)
	box := tb.does("red", `{"type": "grab", "id": "box"}`)
	upright := scene.Identity().Rotation
	tb.Stream(tb.players["red"], lid.Stream, scene.Pose{Position: scene.Vec3{5, 5, 5}, Rotation: upright})
	tb.Stream(tb.players["red"], box.Stream, scene.Pose{Position: scene.Vec3{-3, 2, 0}, Rotation: upright})
	tb.expectAt("lid", scene.Vec3{5, 5, 5}, 1e-9)
	tb.does("red", `{"type": "set", "id": "box", "position": [0, 9, 0]}`)
	tb.expectAt("lid", scene.Vec3{5, 5, 5}, 1e-9)
}

func TestThePreviousHoldersPacketsAreIgnored(t *testing.T) {
	tb := parse(t, chain("a"))
	far := scene.Pose{Position: scene.Vec3{9, 2, 9}, Rotation: scene.Identity().Rotation}
	old := tb.does("red", `{"type": "grab", "id": "a"}`)
	tb.does("red", `{"type": "release", "id": "a"}`)
	for _, next := range []string{"blue", "red"} {
		tb.does(next, `{"type": "grab", "id": "a"}`)
		tb.Stream(tb.players["red"], old.Stream, far)
		tb.expectAt("a", scene.Vec3{0, 2, 0}, 0)
		tb.does(next, `{"type": "release", "id": "a"}`)
	}
}

func TestACarriedPieceStaysAboveTheTableAndInTheWorld(t *testing.T) {
	tb := parse(t, chain("a"))
	grab := tb.does("red", `{"type": "grab", "id": "a"}`)
	tb.Stream(tb.players["red"], grab.Stream, scene.Pose{Position: scene.Vec3{9000, -40, 0}, Rotation: scene.Identity().Rotation})
	tb.expectAt("a", scene.Vec3{512, 0.5, 0}, 1e-9)
}

func TestAHoldEndsWhenThePieceBecomesHiddenFromItsHolder(t *testing.T) {
	tb := parse(t, chain("a"), zone("hidden", 6))
	tb.does("blue", `{"type": "grab", "id": "a"}`)
	tb.does("blue", `{"type": "set", "id": "a", "position": [6, 2, 0]}`)
	expect(t, "the holder", tb.Entity("a").Holder(), "")
	expect(t, "what blue sees", len(tb.views("blue")), 0)
}

func TestEditModeOpensNoHiddenZoneInSilence(t *testing.T) {
	tb := parse(t, chain(`dragon:"label": "Smaug"`), zone("hidden", 0))
	tb.does("owner", `{"type": "editMode", "on": true}`)
	tb.refused(intents.NotFound, "owner", `{"type": "grab", "id": "dragon"}`)
	tb.refused(intents.NotFound, "owner", `{"type": "batch", "intents": [{"type": "unzone", "id": "z"}, {"type": "shuffle", "id": "dragon"}]}`)
	tb.does("owner", `{"type": "unzone", "id": "z"}`)
	tb.expectLog("red", "revealed hidden pieces")
	tb.refused(intents.Forbidden, "owner", `{"type": "undo"}`)
}

func TestAvatars(t *testing.T) {
	tb := parse(t, chain("car", "seat")+pawn, zone("hidden", 2))
	tb.referee.Embody(tb.players["red"])
	avatar := tb.Player(tb.players["red"]).Avatar
	for _, verb := range []string{"grab", "delete", "disown"} {
		tb.refused(intents.Forbidden, "red", `{"type": %q, "id": %q}`, verb, avatar)
	}
	tb.does("red", `{"type": "reparent", "id": %q, "parent": "seat"}`, avatar)
	tb.does("red", `{"type": "reparent", "id": "pawn", "parent": %q}`, avatar)
	expect(t, "the parent that blue sees", tb.Viewer(tb.players["blue"]).View(tb.Entity(avatar)).Parent, "")
	tb.does("red", `{"type": "weld", "id": "car", "on": true}`)
	expect(t, "what it carries", tb.EffectiveBodyType(tb.Entity("pawn")), scene.Kinematic)
	expect(t, "the grab's target", tb.does("red", `{"type": "grab", "id": "pawn"}`).Target, "pawn")
	tb.does("red", `{"type": "release", "id": "pawn"}`)
	tb.does("red", `{"type": "lock", "id": "car", "on": true}`)
	tb.does("red", `{"type": "reparent", "id": %q, "parent": null}`, avatar)
	tb.refused(intents.Owned, "blue", `{"type": "reparent", "id": "pawn", "parent": null}`)
	tb.does("owner", `{"type": "reparent", "id": "pawn", "parent": null}`)
}

func TestUndo(t *testing.T) {
	t.Run("a player takes back their own change and an owner anyone's", func(t *testing.T) {
		tb := parse(t, chain("a")+pawn)
		tb.does("red", `{"type": "set", "id": "a", "label": "red's"}`)
		tb.does("blue", `{"type": "delete", "id": "pawn"}`)
		tb.does("red", `{"type": "undo"}`)
		tb.refused(intents.Empty, "red", `{"type": "undo"}`)
		tb.refused(intents.Forbidden, "red", `{"type": "undo", "player": "@blue"}`)
		tb.does("owner", `{"type": "undo"}`)
		expect(t, "the label", tb.Entity("a").Label, "")
		tb.expectAt("pawn", scene.Vec3{0, 2, 6}, 0)
		tb.expectLog("watcher", "owner undid blue's ")
	})
	t.Run("it keeps what others have changed since", func(t *testing.T) {
		tb := parse(t, chain("a"))
		tb.does("red", `{"type": "set", "id": "a", "color": "#ff0000"}`)
		tb.does("blue", `{"type": "set", "id": "a", "label": "kept"}`)
		tb.does("red", `{"type": "undo"}`)
		expect(t, "the colour and label", tb.Entity("a").Color+tb.Entity("a").Label, "kept")
	})
	for name, c := range map[string]struct {
		then   string
		reason intents.Reason
	}{
		"it passes the gate":      {`{"type": "lock", "id": "b", "on": true}`, intents.Locked},
		"it respects a hold":      {`{"type": "grab", "id": "b"}`, intents.Held},
		"it closes no cycle":      {`{"type": "reparent", "id": "a", "parent": "b"}`, intents.Cycle},
		"it needs the old parent": {`{"type": "delete", "id": "a"}`, intents.NotFound},
	} {
		t.Run(name, func(t *testing.T) {
			tb := parse(t, chain("a", "b"))
			tb.does("red", `{"type": "reparent", "id": "b", "parent": null}`)
			tb.does("blue", "%s", c.then)
			tb.refused(c.reason, "red", `{"type": "undo"}`)
		})
	}
	t.Run("it keeps a hundred steps", func(t *testing.T) {
		tb := parse(t, chain("a"))
		for i := range 101 {
			tb.does("red", `{"type": "set", "id": "a", "label": "%d"}`, i)
		}
		for tb.send("red", `{"type": "undo"}`).OK {
			continue
		}
		expect(t, "the label", tb.Entity("a").Label, "0")
	})
}

func TestCopies(t *testing.T) {
	tb := parse(t, chain("a:"+welded, "b")+pawn, `"joints": [{"kind": "rope", "a": "b", "b": "pawn"}]`)
	copies := tb.does("red", `{"type": "duplicate", "ids": ["a", "b", "pawn"], "position": [-6, 2, -4]}`).IDs
	expect(t, "the copies' roots", len(copies), 2)
	expect(t, "the joints", len(tb.Save().Joints), 2)
	expect(t, "their offset", tb.at(copies[1]).Sub(tb.at(copies[0])), scene.Vec3{0, 0, 6})

	tb.does("red", `{"type": "savePrefab", "name": "Cart", "ids": ["a"]}`)
	tb.refused(intents.Invalid, "red", `{"type": "savePrefab", "name": "block", "ids": ["a"]}`)
	reopened := open(t, tb.Save())
	cart := reopened.Entity(reopened.does("blue", `{"type": "spawn", "prefab": "Cart", "position": [5, 1, 5]}`).ID)
	expect(t, "the cart", fmt.Sprint(cart.Weld, cart.Height(), cart.World().Position), "true 1 [5 1 5]")
}
