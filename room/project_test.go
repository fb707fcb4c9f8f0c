package room_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Who may know each field of a record. A new field fails these tests until it is listed here, and is
// sent to nobody until its projection lists it too.
const (
	traitsOnTheBack = "size color back outline hideWhenFaceDown hand bodyType locked weld scenery syncParent tapped playedBy riding"
	traitsOnTheFace = "label face text image fields unfolded model book metadata value values count infinite state shown home pile mass friction bounce snaps grid refills market handSize sight blocksSight health marks"
	forScripts      = "script scriptState ui guid tags gmNotes memo tts"
)

var decided = map[reflect.Type]struct{ sent, kept string }{
	reflect.TypeFor[scene.Traits](): {sent: traitsOnTheBack + " " + traitsOnTheFace},
	reflect.TypeFor[room.State](): {
		sent: "id prefab parent local claim animation cover " + traitsOnTheBack + " " + traitsOnTheFace,
		kept: "items states exposed edition tosses " + forScripts,
	},
	reflect.TypeFor[room.Item](): {
		sent: "prefab " + traitsOnTheBack + " " + traitsOnTheFace,
		kept: "id parent position rotation scale faceUp shuffle contents states parts joints items " + forScripts,
	},
	reflect.TypeFor[room.Player]():    {sent: "id name seat role device connected avatar solidHands team blindfolded crowd", kept: "tokenHash awaySince firstId hasLink leftSeat"},
	reflect.TypeFor[room.Departure](): {sent: "id name", kept: "tokenHash removed team watching firstId hasLink leftSeat"},
	reflect.TypeFor[room.Knock]():     {sent: "id name", kept: "keyHash from answer until"},
	reflect.TypeFor[room.Settings]():  {sent: "name table suggested snaps editMode closed denied teamsShare opened replayed", kept: "description former awaited"},
	reflect.TypeFor[scene.Zone]():     {sent: "id kind label position rotation size seats", kept: forScripts},
	reflect.TypeFor[scene.Link]():     {kept: "url asset width height size centre pdf"},
	reflect.TypeFor[room.Joint]():     {sent: "id kind ends frames limits length stiffness"},
	reflect.TypeFor[room.Line]():      {sent: "n time chat player name seat text key values phrases to toName error replaces", kept: "private readers owners except run lasting"},
	reflect.TypeFor[room.Sketch]():    {sent: "id points shape text color width seats seat image on", kept: "author name url"},
	reflect.TypeFor[scene.FogPatch](): {sent: "id zone x z bits"},
	reflect.TypeFor[scene.Template](): {sent: "size layers tintBy tint", kept: "tints"},
	reflect.TypeFor[room.Score]():     {sent: "seat points"},
	reflect.TypeFor[scene.Tab]():      {sent: "id revision title text seats"},
	reflect.TypeFor[scene.Turns]():    {sent: "on seat entry round order reversed enforce seconds ends"},
	reflect.TypeFor[room.Roll]():      {kept: "player die face result private caught logged"},
}

func sortedWords(text string) []string { return slices.Sorted(slices.Values(strings.Fields(text))) }

func TestEveryFieldHasADecision(t *testing.T) {
	for record, decision := range decided {
		var fields []string
		for _, field := range reflect.VisibleFields(record) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && !field.Anonymous {
				fields = append(fields, name)
			}
		}
		if got, want := sortedWords(strings.Join(fields, " ")), sortedWords(decision.sent+" "+decision.kept); !slices.Equal(got, want) {
			t.Errorf("%v has the fields\n%v, and decisions for\n%v", record, got, want)
		}
	}
}

// filled gives a value something other than its zero, all the way down.
func filled(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString("x")
	case reflect.Int:
		v.SetInt(1)
	case reflect.Float64:
		v.SetFloat(1)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case reflect.Map:
		v.Set(reflect.ValueOf(map[string]json.RawMessage{"x": []byte("1")}))
	case reflect.Struct:
		for _, field := range v.Fields() {
			filled(field)
		}
	}
}

func TestProjectionsShowTheTraitsThatWereDecided(t *testing.T) {
	var item room.Item
	filled(reflect.ValueOf(&item.Traits).Elem())
	for name, c := range map[string]struct {
		shown scene.Traits
		want  string
	}{
		"from behind":    {room.Back(item.Traits), traitsOnTheBack},
		"from the front": {new(room.Room).Viewer("").Glimpse(item).Traits, traitsOnTheBack + " " + traitsOnTheFace},
	} {
		var fields map[string]any
		if err := json.Unmarshal(roomtest.JSON(c.shown), &fields); err != nil {
			t.Fatal(err)
		}
		if got := slices.Sorted(maps.Keys(fields)); !slices.Equal(got, sortedWords(c.want)) {
			t.Errorf("%s a piece shows %v, want %v", name, got, sortedWords(c.want))
		}
	}
}
