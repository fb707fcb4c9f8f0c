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

// placed returns a part of a transform: nil if it is left alone, and the default for null.
func placed[T any](p patch[*T], usual T) *T {
	if p.given {
		return cmp.Or(p.value, &usual)
	}
	return nil
}

type set struct {
	header
	ID       string                            `json:"id"`
	Position patch[*scene.Vec3]                `json:"position"`
	Rotation patch[*scene.Quat]                `json:"rotation"`
	Scale    patch[*scene.Vec3]                `json:"scale"`
	Metadata patch[map[string]json.RawMessage] `json:"metadata"`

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
	e, no := a.find(in.ID)
	if no != nil {
		return no
	}
	c := structure | subtree | evenAvatar
	if in.writesOnly() && (a.isOwner() || e.Claim == room.Claim{Player: a.actor.ID, Lock: true}) {
		c |= evenLocked | evenUnderLocked
	}
	if no := first(a.check(e, c), in.checkEffect(e)); no != nil {
		return no
	}
	usual := scene.Identity()
	place := scene.Placement{Position: placed(in.Position, usual.Position), Rotation: placed(in.Rotation, usual.Rotation), Scale: placed(in.Scale, usual.Scale)}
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
	if blind && in.Metadata.given { // whether more would fit is a secret
		return refuse(Invalid, words.FaceDown)
	}
	if in.Metadata.given {
		if in.Metadata.value == nil {
			t.Metadata = nil
		}
		t.Metadata = merged(t.Metadata, in.Metadata.value)
		no = a.limits.CheckMetadata(&t)
	}
	no = first(no, invalid(t.Check()), invalid(place.Check()), invalid(room.CheckValues(e.Prefab, t.Values)))
	if no != nil {
		return no
	}
	if isAvatar(e) && t.BodyType != e.BodyType {
		return refuse(Forbidden, words.AvatarHasNoBody)
	}
	counts := in.Value.given && e.Kind() == catalog.Counter
	if counts {
		a.narrateCount(e, *cmp.Or(t.Value, new(0.0)))
	}
	a.room.Edit(e, func(s *room.State) {
		s.Traits = t
		if blind && !in.movesOnly() {
			s.Edition++
		}
	})
	a.reshapes = true
	if place != (scene.Placement{}) {
		a.room.Place(e, e.Parent(), place.Over(e.Local))
	}
	if !isAvatar(e) && !a.editing() && (!counts || !in.hasOnly(set{Value: in.Value})) {
		a.narrateRun(e, "edit", func(*room.Run, bool) words.Sentence { return words.Edited(e.Name()) })
	}
	return nil
}

// checkEffect refuses a field that would do nothing on this kind of piece.
func (in *set) checkEffect(e *room.Entity) *Refusal {
	size, shape := in.Size.value, e.Shape()
	switch {
	case in.hasOnly(set{}):
		return refuse(Invalid, words.NothingToSet)
	case in.Value.given && e.Kind() == catalog.Die:
		return refuse(Invalid, words.DieValueIsItsFace(e.Name()))
	case len(in.Values.value) > 0 && e.Kind() != catalog.Die:
		return refuse(Invalid, words.NotADie(e.Name()))
	case size != nil && e.Kind() == catalog.Deck && size[0] == shape[0] && size[1] != shape[1] && size[2] == shape[2]:
		return refuse(Invalid, words.DeckHeight(e.Name()))
	}
	return nil
}

// hasOnly reports whether the intent gives no field but those of another.
func (in *set) hasOnly(fields set) bool {
	fields.header, fields.ID = in.header, in.ID
	return reflect.DeepEqual(in, &fields)
}

func (in *set) movesOnly() bool {
	return in.hasOnly(set{Position: in.Position, Rotation: in.Rotation, Scale: in.Scale})
}

// writesOnly reports whether it changes no more than what a piece says, which a lock is not there to keep.
func (in *set) writesOnly() bool { return in.hasOnly(set{Text: in.Text, Value: in.Value}) }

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
	a.narrateCount(e, value)
	a.room.Edit(e, func(s *room.State) { s.Value = &value })
	return invalid(e.Check())
}

// narrateCount logs the value that a counter is about to get, in edit mode too.
func (a *act) narrateCount(e *room.Entity, value float64) {
	a.narrateRun(e, "count", func(run *room.Run, continues bool) words.Sentence {
		if !continues {
			run.Start = *cmp.Or(e.Value, new(0.0))
		}
		return words.Counted(e.Name(), run.Start, value)
	})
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
