package intents_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

var limits = intents.Limits{Peers: 8, Spectators: 8, Entities: 200, Contents: 500, IntentBytes: 16 << 10, MetadataBytes: 4 << 10}

// table is a room with four members: the owner in the white seat, red, blue, and a watcher.
type table struct {
	testing.TB
	*room.Room
	referee *intents.Referee
	players map[string]string
	journal []*room.Entry
}

func open(t testing.TB, s *scene.Scene) *table {
	t.Helper()
	r, _, err := room.New(s, roomtest.Seeded(1).Rand, intents.Kinds(features.All())...)
	if err != nil {
		t.Fatal(err)
	}
	r.Now = 1
	tb := &table{t, r, intents.NewReferee(r, limits), map[string]string{}, nil}
	tb.admit(intents.Applicant{Name: "owner", Seat: "white", Owner: true})
	tb.admit(intents.Applicant{Name: "red", Seat: "red"})
	tb.admit(intents.Applicant{Name: "blue", Seat: "blue"})
	tb.admit(intents.Applicant{Name: "watcher", Spectate: true})
	return tb
}

// parse opens a scene that is written as its entities, and whatever else follows them.
func parse(t testing.TB, entities string, rest ...string) *table {
	t.Helper()
	s, err := scene.Parse([]byte(`{"entities": [` + entities + `]` + strings.Join(append([]string{""}, rest...), ",") + `}`))
	if err != nil {
		t.Fatal(err)
	}
	return open(t, s)
}

func game(t testing.TB, id string) *table {
	t.Helper()
	s, _ := catalog.Game(id)
	return open(t, s).simulated()
}

func (tb *table) admit(who intents.Applicant) {
	tb.Helper()
	who.TokenHash = who.Name
	id, no := tb.referee.Admit(who)
	if no != nil {
		tb.Fatalf("%s was refused: %v", who.Name, no)
	}
	tb.players[who.Name] = id
}

func (tb *table) simulated() *table {
	tb.Helper()
	world, err := roomtest.NewWorld()
	if err != nil {
		tb.Fatal(err)
	}
	tb.Attach(world)
	tb.Cleanup(tb.Close)
	tb.settle()
	return tb
}

// settle returns how many ticks it took.
func (tb *table) settle() int {
	tb.Helper()
	ticks := 0
	for ; tb.Busy(); ticks++ {
		if err := tb.Step(); err != nil || ticks > 15*60 {
			tb.Fatalf("the table does not settle: %v", err)
		}
	}
	return ticks
}

// state is all that a refusal must leave alone.
func (tb *table) state() string {
	var all strings.Builder
	viewer := tb.Viewer(tb.players["red"])
	all.Write(roomtest.JSON([]any{tb.Save(), tb.Settings(), viewer.Players(), len(viewer.Log(nil))}))
	for e := range tb.Entities() {
		fmt.Fprint(&all, e.ID, e.Holder(), e.Claim, e.Exposed, e.SeenBy(), viewer.Motion(e).Placed)
	}
	return all.String()
}

// send applies an intent, and checks what must hold after any.
func (tb *table) send(who string, intent any) intents.Result {
	tb.Helper()
	data, isText := intent.(string)
	if !isText {
		data = string(roomtest.JSON(intent))
	}
	for name, id := range tb.players {
		data = strings.ReplaceAll(data, "@"+name, id)
	}
	before := tb.state()
	result := tb.referee.Apply(tb.players[who], intents.Parse([]byte(data), limits))
	if err := tb.Validate(); err != nil {
		tb.Fatalf("after %s: %s: %v", who, data, err)
	}
	if !result.OK && (tb.state() != before || result.Message == "") {
		tb.Fatalf("%s: %s was refused as %v, and changed the room or gave no message", who, data, result.Refusal)
	}
	tb.Drain(func(c *room.Changes) { tb.journal = append(tb.journal, c.Journal...) })
	return result
}

func (tb *table) does(who, format string, args ...any) intents.Result {
	tb.Helper()
	intent := fmt.Sprintf(format, args...)
	result := tb.send(who, intent)
	if !result.OK {
		tb.Fatalf("%s: %s was refused: %v", who, intent, result.Refusal)
	}
	return result
}

func (tb *table) refused(reason intents.Reason, who, format string, args ...any) string {
	tb.Helper()
	intent := fmt.Sprintf(format, args...)
	result := tb.send(who, intent)
	if result.OK || result.Reason != reason {
		tb.Fatalf("%s: %s gave %s, want %s", who, intent, roomtest.JSON(result), reason)
	}
	return result.Message
}

// drop picks an entity up and puts it down over a point, as the page does.
func (tb *table) drop(who, id string, x, z float64) intents.Result {
	tb.Helper()
	target := tb.does(who, `{"type": "grab", "id": %q}`, id).Target
	return tb.does(who, `{"type": "release", "id": %q, "position": [%g, 2.5, %g], "land": true}`, target, x, z)
}

func (tb *table) at(id string) scene.Vec3 {
	tb.Helper()
	if tb.Entity(id) == nil {
		tb.Fatalf("%s is not on the table", id)
	}
	return tb.Entity(id).World().Position
}

func (tb *table) expectAt(id string, want scene.Vec3, within float64) {
	tb.Helper()
	if got := tb.at(id); got.Sub(want).Len() > within {
		tb.Fatalf("%s is at %v, want %v", id, got, want)
	}
}

func (tb *table) ids() []string {
	var ids []string
	for e := range tb.Entities() {
		ids = append(ids, e.ID)
	}
	return ids
}

func (tb *table) views(who string) []scene.View {
	var views []scene.View
	for e := range tb.Entities() {
		if viewer := tb.Viewer(tb.players[who]); viewer.Sees(e) {
			view := viewer.View(e)
			pose := viewer.Motion(e).Pose
			view.Position, view.Rotation = &pose.Position, &pose.Rotation
			views = append(views, view)
		}
	}
	return views
}

func (tb *table) faces(who string) string {
	var faces []string
	for _, view := range tb.views(who) {
		if view.Face != "" {
			faces = append(faces, view.Face)
		}
	}
	slices.Sort(faces)
	return strings.Join(faces, " ")
}

func (tb *table) log(who string) string {
	var text strings.Builder
	for _, line := range tb.Viewer(tb.players[who]).Log(nil) {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

func (tb *table) expectLog(who, want string) {
	tb.Helper()
	if !strings.Contains(tb.log(who), want) {
		tb.Fatalf("%s's log lacks %q:\n%s", who, want, tb.log(who))
	}
}

func expect[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// chain writes kinematic blocks, each 2 units along X under the one before. A name may be
// followed by a colon and more fields.
func chain(links ...string) string {
	var entities []string
	place := `"position": [0, 2, 0]`
	for _, link := range links {
		id, fields, hasFields := strings.Cut(link, ":")
		if hasFields {
			fields = "," + fields
		}
		entities = append(entities, fmt.Sprintf(`{"id": %q, "prefab": "block", "bodyType": "kinematic", %s%s}`, id, place, fields))
		place = fmt.Sprintf(`"position": [2, 0, 0], "parent": %q`, id)
	}
	return strings.Join(entities, ",")
}

func zone(kind string, x float64) string {
	return fmt.Sprintf(`"zones": [{"id": "z", "kind": %q, "position": [%g, 2, 0], "size": [1, 1, 1], "seats": ["red"]}]`, kind, x)
}

func deck(faces string) string {
	data, _ := json.Marshal(roomtest.Deck("deck", strings.Fields(faces)...))
	return string(data)
}
