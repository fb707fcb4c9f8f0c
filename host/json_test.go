package host

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func expectAsPackageJSON[T any](w *sim, data []byte) {
	w.Helper()
	var fast, standard T
	w.must(fastjson.Unmarshal(data, &fast))
	w.must(json.Unmarshal(data, &standard))
	if !reflect.DeepEqual(fast, standard) {
		w.Fatalf("%s is read as\n%+v, want\n%+v", data, fast, standard)
	}
	want, err := json.Marshal(&standard)
	w.must(err)
	if got := wire.Encode(&standard); !bytes.Equal(got, want) {
		w.Fatalf("wrote\n%s, want\n%s", got, want)
	}
}

// A new version of the library must change neither what is stored nor what is sent.
func TestTheFastJSONLibraryAgreesWithPackageJSON(t *testing.T) {
	w := simulate(t, 2)
	for _, entry := range w.journal {
		expectAsPackageJSON[room.Entry](w, entry.Data)
	}
	for key, data := range w.disk {
		if key[0] == "entity" {
			expectAsPackageJSON[room.State](w, data)
		}
	}
	expectAsPackageJSON[scene.Scene](w, wire.Encode(w.table.room.Save()))
	for _, c := range w.clients {
		_, reset := feed.NewPeer(w.table.room, c.player, 0)
		expectAsPackageJSON[struct{ Entities []wire.Entity }](w, wire.Encode(reset))
		expectAsPackageJSON[struct{ Log []scene.LogLine }](w, wire.Encode(reset))
	}
}
