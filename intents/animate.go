package intents

import (
	"maps"
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	mostParameters   = 32
	mostLayers       = 8
	longestParameter = 64  // bytes, of a parameter or a layer
	longestState     = 128 // bytes
	largestFloat     = 1e9
	fastestPlayback  = 100
)

// animate merges into an entity's animation. A null removes a parameter or a layer.
type animate struct {
	header
	ID       string                  `json:"id"`
	Floats   map[string]*float64     `json:"floats,omitzero"`
	Bools    map[string]*bool        `json:"bools,omitzero"`
	Ints     map[string]*int32       `json:"ints,omitzero"`
	Triggers []string                `json:"triggers,omitzero"`
	Layers   map[string]*layerChange `json:"layers,omitzero"`
	// Clear starts from nothing, which also frees the names of triggers.
	Clear bool `json:"clear,omitzero"`
}

type layerChange struct {
	State *string  `json:"state,omitzero"`
	Time  *float64 `json:"time,omitzero"`
	Speed *float64 `json:"speed,omitzero"`
}

func (in *animate) apply(a *act) *Refusal {
	e, no := a.find(in.ID)
	if no != nil {
		return no
	}
	if no := a.mayAnimate(e); no != nil {
		return no
	}
	var next scene.Animation
	if e.Animation != nil && !in.Clear {
		next = *e.Animation
	}
	next.Floats, next.Bools, next.Ints = overlaid(next.Floats, in.Floats), overlaid(next.Bools, in.Bools), overlaid(next.Ints, in.Ints)
	for name, value := range next.Floats {
		next.Floats[name] = thousandths(value)
	}
	counts, layers := map[string]*uint32{}, map[string]*scene.Layer{}
	for _, name := range in.Triggers {
		counts[name] = new(next.Triggers[name] + 1)
	}
	for name, change := range in.Layers {
		layers[name] = change.over(next.Layers[name], a.room.Now)
	}
	next.Triggers, next.Layers = overlaid(next.Triggers, counts), overlaid(next.Layers, layers)
	if no := checkAnimation(&next); no != nil {
		return no
	}
	a.room.Edit(e, func(s *room.State) {
		s.Animation = &next
		if countParameters(&next)+len(next.Layers) == 0 {
			s.Animation = nil
		}
	})
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		event := scene.TriggerEvent(e.ID, name)
		event.Player = a.actor.ID
		a.room.Signal(e.AnimationSeenBy(), event)
	}
	return nil
}

// mayAnimate gives a claimed entity to its owner alone, and any other to whoever may move pieces.
// A lock keeps a piece in its place, and does not stop it playing.
func (a *act) mayAnimate(e *room.Entity) *Refusal {
	if isAvatar(e) {
		if e.Claim.Player == a.actor.ID {
			return nil
		}
		return refuse(Owned, words.NotYourAvatar)
	}
	switch no := first(a.permit(kind{scope: play, permission: "move"}), a.gate(e, evenLocked)); {
	case no != nil:
		return no
	case e.Claim.Player != "" && e.Claim.Player != a.actor.ID && !a.editing():
		return refuse(Owned, words.BelongsTo(e.Name(), a.room.Player(e.Claim.Player).Name))
	case !e.ShowsFace(a.actor.Seat):
		return refuse(Invalid, words.FaceDown)
	}
	return nil
}

// over starts a new state from its beginning, and lets one that goes on keep its time.
func (c *layerChange) over(before scene.Layer, now int64) *scene.Layer {
	if c == nil {
		return nil
	}
	layer := scene.Layer{State: before.State, Time: before.TimeAt(now), Speed: before.Speed, Since: now}
	if c.State != nil && *c.State != before.State {
		layer = scene.Layer{State: *c.State, Speed: 1, Since: now}
	}
	if c.Time != nil {
		layer.Time = *c.Time
	}
	if c.Speed != nil {
		layer.Speed = *c.Speed
	}
	layer.Time, layer.Speed = thousandths(layer.Time), thousandths(layer.Speed)
	return &layer
}

func checkAnimation(a *scene.Animation) *Refusal {
	switch {
	case countParameters(a) > mostParameters:
		return refuse(Limit, words.TooManyParameters(mostParameters))
	case len(a.Layers) > mostLayers:
		return refuse(Limit, words.TooManyLayers(mostLayers))
	case !wellNamed(a.Floats) || !wellNamed(a.Bools) || !wellNamed(a.Ints) || !wellNamed(a.Triggers) || !wellNamed(a.Layers):
		return refuse(Invalid, words.BadParameterName(longestParameter))
	}
	for _, name := range slices.Sorted(maps.Keys(a.Floats)) {
		if math.Abs(a.Floats[name]) > largestFloat {
			return refuse(Invalid, words.FloatTooLarge(name, largestFloat))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.Layers)) {
		switch layer := a.Layers[name]; {
		case layer.State == "" || len(layer.State) > longestState:
			return refuse(Invalid, words.BadLayerState(name, longestState))
		case math.Abs(layer.Time) > largestFloat || math.Abs(layer.Speed) > fastestPlayback:
			return refuse(Invalid, words.BadLayerTime(name, largestFloat, fastestPlayback))
		}
	}
	return nil
}

func countParameters(a *scene.Animation) int {
	return len(a.Floats) + len(a.Bools) + len(a.Ints) + len(a.Triggers)
}

func wellNamed[T any](values map[string]T) bool {
	for name := range values {
		if name == "" || len(name) > longestParameter {
			return false
		}
	}
	return true
}

// overlaid returns a copy of values with the changes, or nil if that is empty.
func overlaid[T any](values map[string]T, changes map[string]*T) map[string]T {
	next := make(map[string]T, len(values))
	maps.Copy(next, values)
	for name, value := range changes {
		if value == nil {
			delete(next, name)
		} else {
			next[name] = *value
		}
	}
	if len(next) == 0 {
		return nil
	}
	return next
}

func thousandths(x float64) float64 { return math.Round(x*1000) / 1000 }
