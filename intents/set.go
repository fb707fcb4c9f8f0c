package intents

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"strconv"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// patch is a field that an intent may leave alone, give a value, or clear with null.
type patch[T any] struct {
	given bool
	value T
}

func (p *patch[T]) UnmarshalJSON(data []byte) error {
	p.given = true
	return json.Unmarshal(data, &p.value)
}

func (p patch[T]) into(field *T) {
	if p.given {
		*field = p.value
	}
}

type set struct {
	header
	ID string `json:"id"`
	scene.Placement
	Metadata map[string]json.RawMessage `json:"metadata,omitzero"`

	Label    patch[string]           `json:"label"`
	BodyType patch[scene.BodyType]   `json:"bodyType"`
	Size     patch[*scene.Vec3]      `json:"size"`
	Color    patch[string]           `json:"color"`
	Mass     patch[*float64]         `json:"mass"`
	Friction patch[*float64]         `json:"friction"`
	Bounce   patch[*float64]         `json:"bounce"`
	Text     patch[string]           `json:"text"`
	Value    patch[*float64]         `json:"value"`
	Values   patch[[]scene.DieValue] `json:"values"`
	Snaps    patch[[]scene.Snap]     `json:"snaps"`
	Grid     patch[*scene.Grid]      `json:"grid"`

	Sight       patch[float64] `json:"sight"`
	BlocksSight patch[bool]    `json:"blocksSight"`
}

func (in *set) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, structure|subtree|evenAvatar)
	if no != nil {
		return no
	}
	t := e.Traits
	in.Label.into(&t.Label)
	in.BodyType.into(&t.BodyType)
	in.Size.into(&t.Size)
	in.Color.into(&t.Color)
	in.Mass.into(&t.Mass)
	in.Friction.into(&t.Friction)
	in.Bounce.into(&t.Bounce)
	in.Text.into(&t.Text)
	in.Value.into(&t.Value)
	in.Values.into(&t.Values)
	in.Snaps.into(&t.Snaps)
	in.Grid.into(&t.Grid)
	in.Sight.into(&t.Sight)
	in.BlocksSight.into(&t.BlocksSight)
	if (in.Sight.given || in.BlocksSight.given) && !a.isMaster() {
		return refuse(Forbidden, words.SightIsGiven)
	}
	blind := e.TwoSided() && !a.knowsFace(e)
	if blind && len(in.Metadata) > 0 { // whether more would fit is a secret
		return refuse(Invalid, words.FaceDown)
	}
	if len(in.Metadata) > 0 {
		t.Metadata = merged(t.Metadata, in.Metadata)
		no = a.limits.checkMetadata(&t)
	}
	no = first(no, invalid(t.Check()), invalid(in.Check()), invalid(room.CheckValues(e.Prefab, t.Values)))
	if no != nil {
		return no
	}
	if isAvatar(e) && t.BodyType != e.BodyType {
		return refuse(Forbidden, words.AvatarHasNoBody)
	}
	a.room.Edit(e, func(s *room.State) {
		s.Traits = t
		if blind && !in.movesOnly() {
			s.Edition++
		}
	})
	a.reshapes = true
	if in.Placement != (scene.Placement{}) {
		a.room.Place(e, e.Parent(), in.Over(e.Local))
	}
	if !isAvatar(e) && !a.editing() {
		a.narrateRun(e, "edit", func(*room.Run, bool) words.Sentence { return words.Edited(e.Name()) })
	}
	return nil
}

func (in *set) movesOnly() bool {
	return reflect.DeepEqual(in, &set{header: in.header, ID: in.ID, Placement: in.Placement})
}

// merged returns metadata with changes put in by key. A null removes its key.
func merged(metadata, changes map[string]json.RawMessage) map[string]json.RawMessage {
	all := map[string]json.RawMessage{}
	maps.Copy(all, metadata)
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(key string, _ json.RawMessage) bool { return string(changes[key]) == "null" })
	if len(all) == 0 {
		return nil
	}
	return all
}

// count adds to a counter. Unlike a set, two players' presses both count, and a locked counter
// still works.
type count struct {
	header
	ID string  `json:"id"`
	By float64 `json:"by,omitzero"`
	// To, if given, is the counter's new value, to which By is added.
	To *float64 `json:"to,omitzero"`
}

func (in *count) apply(a *act) *Refusal {
	e, no := a.findAllowed(in.ID, evenLocked)
	if no != nil {
		return no
	}
	if e.Kind() != catalog.Counter {
		return refuse(Invalid, words.NotACounter(e.Name()))
	}
	value := decimalSum(*cmp.Or(in.To, e.Value, new(0.0)), in.By)
	a.narrateRun(e, "count", func(run *room.Run, continues bool) words.Sentence {
		if !continues {
			run.Start = *cmp.Or(e.Value, new(0.0))
		}
		return words.Counted(e.Name(), run.Start, value)
	})
	a.room.Edit(e, func(s *room.State) { s.Value = &value })
	return invalid(e.Check())
}

// decimalSum adds as on paper, where 7 − 6.9 is 0.1. It rounds to the digits that a float64 keeps of
// the larger number.
func decimalSum(x, y float64) float64 {
	const digits = 15
	if x == -y {
		return 0
	}
	places := digits - 1 - int(math.Floor(math.Log10(max(math.Abs(x), math.Abs(y)))))
	sum, _ := strconv.ParseFloat(strconv.FormatFloat(x+y, 'f', max(places, 0), 64), 64) // a float reads back
	return cmp.Or(sum, 0)                                                               // never −0
}
