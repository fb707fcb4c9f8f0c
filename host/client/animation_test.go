package client

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestTriggersFireOnceAcrossConnections(t *testing.T) {
	pawn := func(triggers string) string {
		return `"entities": [{"id": "pawn", "animation": {"triggers": {` + triggers + `}}}`
	}
	scripted(t, func(t *testing.T, s script) {
		s.first.say(`{"type": "update", ` + pawn(`"hop": 1`) + `], "events": [{"name": "trigger", "entity": "pawn", "data": {"name":"hop"}}]}`).Close()
		(<-s.dials).say(welcome, `{"type": "update", "reset": true, `+pawn(`"hop": 1, "bow": 2`)+`, {"id": "new", "animation": {"triggers": {"old": 5}}}]}`)
		s.Close()
		var got []string
		for event, err := s.Next(context.Background()); err == nil; event, err = s.Next(context.Background()) {
			if event.Kind == RoomEvent {
				got = append(got, event.Room.Entity+string(event.Room.Data))
			}
		}
		if want := `pawn{"name":"hop"} pawn{"name":"bow"} pawn{"name":"bow"}`; strings.Join(got, " ") != want {
			t.Errorf("got %v, want %s", got, want)
		}
	})
}

func TestTimeIsTheHosts(t *testing.T) {
	scripted(t, func(t *testing.T, s script) {
		s.first.Close()
		(<-s.dials).say(welcome, `{"type": "update", "reset": true, "time": 9000,
			"entities": [{"id": "mill", "animation": {"layers": {"base": {"state": "Turn", "time": 1, "since": 7000, "speed": 2}}}}]}`)
		pass(1500 * time.Millisecond)
		mill, _ := s.Entity("mill")
		if got := mill.Animation.Layers["base"].TimeAt(s.Time()); got != 8 {
			t.Errorf("the layer is %g s in, want 8", got)
		}
	})
}
