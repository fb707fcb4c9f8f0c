package intents_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

var update = flag.Bool("update", false, "rewrite the vectors in testdata")

// vector is a replica, and how the host answers its player. The page's predictions are held to it.
type vector struct {
	Actor    string                     `json:"actor"`
	Players  []scene.Player             `json:"players"`
	EditMode bool                       `json:"editMode"`
	Zones    []scene.Zone               `json:"zones"`
	Entities []scene.View               `json:"entities"`
	World    map[string]scene.Transform `json:"world"`
	// Each is [id, escalate, target, reason], with "" for no target or no reason.
	Grabs [][4]any `json:"grabs"`
	// Each is [id, parent, reason], with "" for the root or for no reason.
	Reparents [][3]string `json:"reparents"`
}

func vectorTable(t *testing.T, seed uint64) (*table, string) {
	chance := roomtest.Seeded(seed)
	s := chance.Scene(8, scene.Restricted)
	if seed%8 == 7 { // a chain long enough to be too deep
		s = parse(t, chain("a", "b", "c", "d", "e", "f", "g")+","+chain("p", "q", "r")).Save()
	}
	tb := open(t, s)
	actor := roomtest.Pick(chance, "red", "blue", "blue", "blue", "owner")
	tb.referee.Embody(tb.players["red"])
	for range 4 {
		tb.send("red", chance.Handling(tb.ids()))
	}
	switch seed % 8 {
	case 0:
		tb.send(actor, `{"type": "device", "device": "vr"}`)
	case 1:
		tb.does("owner", `{"type": "editMode", "on": true}`)
		actor = roomtest.Pick(chance, "owner", "owner", actor)
	case 2:
		tb.send("red", roomtest.Object{"type": "reparent", "id": "e3", "parent": tb.Player(tb.players["red"]).Avatar})
	}
	return tb, actor
}

func makeVector(t *testing.T, seed uint64) vector {
	tb, actor := vectorTable(t, seed)
	viewer := tb.Viewer(tb.players[actor])
	v := vector{
		Actor: tb.players[actor], Players: viewer.Players(), EditMode: tb.Settings().EditMode,
		Zones: append([]scene.Zone{}, tb.Save().Zones...), Entities: tb.views(actor), World: map[string]scene.Transform{},
	}
	ask := func(intent roomtest.Object) (target, reason string) {
		fresh, _ := vectorTable(t, seed)
		result := fresh.referee.Apply(v.Actor, intents.Parse(roomtest.JSON(intent), limits))
		if !result.OK {
			return "", string(result.Reason)
		}
		return result.Target, ""
	}
	chance := roomtest.Seeded(seed)
	for e := range tb.Entities() {
		v.World[e.ID] = e.World()
		for _, escalate := range []bool{true, false} {
			target, reason := ask(roomtest.Object{"type": "grab", "id": e.ID, "escalate": escalate})
			v.Grabs = append(v.Grabs, [4]any{e.ID, escalate, target, reason})
		}
		for _, parent := range []string{"", roomtest.Pick(chance, tb.ids()...), roomtest.Pick(chance, tb.ids()...)} {
			_, reason := ask(roomtest.Object{"type": "reparent", "id": e.ID, "parent": parent})
			v.Reparents = append(v.Reparents, [3]string{e.ID, parent, reason})
		}
	}
	return v
}

func TestVectorsAreCurrent(t *testing.T) {
	var vectors []any
	for seed := range uint64(24) {
		vectors = append(vectors, makeVector(t, seed))
	}
	checkVectors(t, "testdata/vectors.json", vectors)
}

// checkVectors holds a file to the host's answers, one vector a line. The page's tests read it.
func checkVectors(t *testing.T, path string, vectors []any) {
	t.Helper()
	var lines [][]byte
	for _, v := range vectors {
		lines = append(lines, roomtest.JSON(v))
	}
	// Six places hide the last digits, in which processors differ.
	want := regexp.MustCompile(`-?\d+\.\d{7,}(e-\d+)?`).ReplaceAllFunc(bytes.Join(lines, []byte(",\n")), func(number []byte) []byte {
		var x float64
		_ = json.Unmarshal(number, &x)
		return strconv.AppendFloat(nil, x+1e-12, 'f', 6, 64)
	})
	want = []byte("[\n" + string(want) + "\n]\n")
	if *update {
		if err := os.WriteFile(path, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Fatalf("%s is stale (%v): run go test ./intents -update, and bring web/src/predict in line", path, err)
	}
}
