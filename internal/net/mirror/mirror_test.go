package mirror_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/baize/baize/internal/net/feed"
	"github.com/baize/baize/internal/net/mirror"
	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// start gives a, b and child the handles 1, 2 and 3.
const start = `{"reset": true, "entities": [{"id": "a", "position": [10, 0, 0]}, {"id": "b", "position": [-10, 0, 0]},
	{"id": "child", "parent": "a", "position": [1, 0, 0]}]}`

// pose is a snapshot that puts one handle at x. Ticks give the order in which they were sent.
type pose struct {
	tick, handle uint32
	x            float64
}

type restart struct{}

// play gives a replica its steps in order of arrival: updates as JSON, poses and restarts.
func play(t *testing.T, steps ...any) (*mirror.Replica, error) {
	t.Helper()
	datagrams := map[pose][]byte{}
	stream := feed.NewStream(1 << 20)
	for tick := range uint32(10) {
		for _, step := range steps {
			if p, ok := step.(pose); ok && p.tick == tick {
				stream.Move(p.handle, feed.Motion{Pose: scene.Pose{Position: scene.Vec3{p.x}, Rotation: scene.Quat{3: 1}}, Resting: true})
				stream.Flush(tick, func(data []byte) bool { datagrams[p] = append([]byte(nil), data...); return true })
			}
		}
	}
	r := mirror.New()
	for _, step := range steps {
		var err error
		switch step := step.(type) {
		case restart:
			r.Restart()
		case pose:
			err = r.Datagram(datagrams[step])
		case string:
			var u wire.Update
			if err := json.Unmarshal([]byte(step), &u); err != nil {
				t.Fatal(err)
			}
			err = r.Apply(&u)
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

func TestWorldPositions(t *testing.T) {
	const relink = `{"entities": [{"id": "child", "parent": "b", "position": [21, 0, 0], "h": 4}]}`
	for name, c := range map[string]struct {
		steps []any
		want  string
	}{
		"a child rides on its parent":                {[]any{start, pose{2, 1, 5}}, "a=5 b=-10 child=6"},
		"an older pose that comes later is ignored":  {[]any{start, pose{4, 1, 5}, pose{2, 1, 7}}, "a=5 b=-10 child=6"},
		"a pose from under an old parent is dropped": {[]any{start, relink, pose{2, 3, 2}}, "a=10 b=-10 child=11"},
		"a pose ahead of its link is kept":           {[]any{start, pose{4, 4, 30}, pose{2, 4, 25}, relink}, "a=10 b=-10 child=20"},
		"a pose ahead of the first update is kept":   {[]any{start, restart{}, pose{2, 2, 3}, start}, "a=10 b=3 child=11"},
		"a late pose leaves a deleted piece gone":    {[]any{start, `{"removed": {"entities": ["b"]}}`, pose{2, 2, 3}}, "a=10 child=11"},
		"a record without a handle keeps the pose":   {[]any{start, pose{2, 1, 5}, `{"entities": [{"id": "a", "scale": [2, 1, 1]}]}`}, "a=5 b=-10 child=7"},
		"a record without a handle keeps moving":     {[]any{start, `{"entities": [{"id": "b", "locked": true}]}`, pose{2, 2, 3}}, "a=10 b=3 child=11"},
		"a reset drops the rest and numbers anew":    {[]any{start, restart{}, `{"reset": true, "entities": [{"id": "b"}]}`, pose{2, 1, 3}}, "b=3"},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := play(t, c.steps...)
			var got []string
			for _, id := range []string{"a", "b", "child"} {
				if r.Entity(id) != nil {
					got = append(got, fmt.Sprintf("%s=%g", id, math.Round(r.World(id).Position[0]*100)/100))
				}
			}
			if err != nil || strings.Join(got, " ") != c.want {
				t.Errorf("got %v and error %v, want %s", got, err, c.want)
			}
		})
	}
}

func TestBrokenUpdates(t *testing.T) {
	for update, want := range map[string]string{
		`{"entities": [{"id": "new"}]}`:                          "no new handle",
		`{"entities": [{"id": "child", "parent": "b"}]}`:         "no new handle",
		`{"entities": [{"id": "b", "parent": "ghost", "h": 4}]}`: "unknown",
		`{"entities": [{"id": "a", "parent": "child", "h": 4}]}`: "cycle",
		`{"removed": {"entities": ["a"]}}`:                       "from under its children",
	} {
		if _, err := play(t, start, update); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one that says %q", update, err, want)
		}
	}
}

func FuzzApply(f *testing.F) {
	f.Add(start)
	f.Add(`{"removed": {"entities": ["child", "child"]}, "entities": [{"id": "a", "parent": "b", "h": 2}], "markers": [{"id": "m", "h": 1}]}`)
	f.Fuzz(func(t *testing.T, update string) {
		if json.Unmarshal([]byte(update), new(wire.Update)) != nil {
			return
		}
		r, err := play(t, start, update, pose{2, 1, 5})
		for e := range r.Entities() {
			r.World(e.ID)
			if err == nil && e.Parent != "" && r.Entity(e.Parent) == nil {
				t.Errorf("%q is an orphan", e.ID)
			}
		}
	})
}
