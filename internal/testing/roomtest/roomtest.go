// Package roomtest is what the tests of several packages share: a physics engine, and seeded
// scenes and intents.
package roomtest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/physics"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var engine = sync.OnceValues(func() (*physics.Engine, error) { return physics.Load(context.Background()) })

// NewWorld returns an empty world of the real engine.
func NewWorld() (room.Physics, error) {
	e, err := engine()
	if err != nil {
		return nil, err
	}
	return e.NewWorld()
}

// Object is an intent before it is encoded.
type Object = map[string]any

// JSON encodes a value that a test has built.
func JSON(value any) []byte {
	data, err := fastjson.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// Chance draws test data from one seed.
type Chance struct{ *rand.Rand }

// Seeded returns the Chance of a seed.
func Seeded(seed uint64) Chance { return Chance{rand.New(rand.NewPCG(seed, 0xba12e))} }

// OneIn is true once in n times.
func (c Chance) OneIn(n int) bool { return c.IntN(n) == 0 }

// Pick returns one of the options.
func Pick[T any](c Chance, options ...T) T { return options[c.IntN(len(options))] }

// Point returns a place a little above the middle of the table.
func (c Chance) Point() scene.Vec3 {
	return scene.Vec3{float64(c.IntN(33)-16) / 2, 1 + float64(c.IntN(5))/2, float64(c.IntN(21)-10) / 2}
}

// Rotation returns any rotation.
func (c Chance) Rotation() scene.Quat {
	return scene.Quat{c.NormFloat64(), c.NormFloat64(), c.NormFloat64(), c.NormFloat64()}.Normalize()
}

// Scale returns an uneven scale near 1.
func (c Chance) Scale() scene.Vec3 {
	return scene.Vec3{Pick(c, 0.5, 1, 1.5), Pick(c, 0.5, 1, 1.25), Pick(c, 0.8, 1, 2)}
}

// Scene returns n blocks in random assemblies, with a zone of each given kind for the red seat.
func (c Chance) Scene(n int, zones ...scene.ZoneKind) *scene.Scene {
	s := &scene.Scene{Entities: []scene.Entity{}}
	for i := range n {
		e := scene.Entity{ID: fmt.Sprint("e", i), Prefab: "block"}
		e.Position, e.BodyType = new(c.Point()), Pick(c, "", scene.Kinematic, scene.Kinematic, scene.Static)
		if i > 0 && !c.OneIn(3) {
			e.Parent, e.Position = fmt.Sprint("e", max(i-1-c.IntN(2), 0)), new(c.Point().Mul(0.25))
		}
		if c.OneIn(3) {
			e.Rotation = new(c.Rotation())
		}
		if c.OneIn(5) {
			e.Scale = new(c.Scale())
		}
		if c.OneIn(4) {
			e.Metadata = map[string]json.RawMessage{[...]string{"grabbableWhileParented", "attachesOnDrop"}[i%2]: []byte("true")}
		}
		e.Locked, e.Weld, e.Scenery = c.OneIn(8), c.OneIn(6), c.OneIn(20)
		s.Entities = append(s.Entities, e)
	}
	for i, kind := range zones {
		s.Zones = append(s.Zones, scene.Zone{
			ID: string(kind), Kind: kind, Seats: []scene.Seat{"red"},
			Position: scene.Vec3{float64(12*i - 6), 2, 0}, Size: scene.Vec3{4, 8, 8},
		})
	}
	return s
}

// Deck returns a face-down deck of cards whose faces, labels and metadata are all secret.
func Deck(id string, faces ...string) scene.Entity {
	deck := scene.Entity{ID: id, Prefab: "deck", FaceUp: new(false)}
	deck.Position = &scene.Vec3{0, 0.2, 6.5}
	for _, face := range faces {
		secret := "secret-" + face
		deck.Contents = append(deck.Contents, scene.Entity{Prefab: "card", Traits: scene.Traits{
			Face: face, Label: secret, Text: secret, Metadata: map[string]json.RawMessage{"note": JSON(secret)},
		}})
	}
	return deck
}

// Faces returns the face of every card in a scene, wherever it is, sorted.
func Faces(entities []scene.Entity) []string {
	var faces []string
	for _, e := range entities {
		faces = append(faces, Faces(e.Contents)...)
		if e.Prefab == "card" {
			faces = append(faces, e.Face)
		}
	}
	slices.Sort(faces)
	return faces
}

// Edit returns an intent that changes the structure of the entities with these ids.
func (c Chance) Edit(ids []string) Object {
	id, other := c.id(ids), c.id(ids)
	switch c.IntN(16) {
	case 0, 1, 2, 3:
		return Object{"type": "reparent", "id": id, "parent": other, "mode": Pick(c, "attached", "attached", "weld")}
	case 4:
		return Object{"type": "reparent", "id": id, "parent": Pick[any](c, nil, other), "worldPositionStays": c.OneIn(2)}
	case 5:
		return Object{"type": "reparent", "id": id, "parent": nil}
	case 6:
		return Object{"type": "weld", "id": id, "on": c.OneIn(2)}
	case 7:
		return Object{"type": "lock", "id": id, "on": c.OneIn(3)}
	case 8:
		return Object{"type": "set", "id": id, "position": c.Point().Mul(Pick(c, 0.3, 1, 1, 100)), "rotation": c.Rotation()}
	case 9:
		return Object{"type": "set", "id": id, "scale": c.Scale().Mul(Pick(c, 1.0, 1, 1, 1e4)), "label": fmt.Sprint(c.IntN(99))}
	case 10:
		return Object{"type": "set", "id": id, "bodyType": Pick(c, "dynamic", "static", "kinematic"), "metadata": Object{"grabbableWhileParented": Pick[any](c, true, nil)}}
	case 11, 12:
		return Object{"type": "spawn", "prefab": Pick(c, "block", "block", "d6", "chip"), "parent": Pick(c, "", other), "position": c.Point(), "locked": c.OneIn(9)}
	case 13:
		return Object{"type": "delete", "id": id, "children": Pick(c, "keep", "keep", "delete")}
	case 14:
		return Object{"type": "joint", "kind": Pick(c, "rope", "rope", "fixed", "hinge"), "a": id, "b": other}
	}
	return Object{"type": "batch", "intents": []Object{c.Edit(ids), c.Edit(ids)}}
}

// Handling returns an intent that takes, lets go of or claims one of these entities.
func (c Chance) Handling(ids []string) Object {
	id := c.id(ids)
	switch c.IntN(8) {
	case 0, 1, 2, 3:
		return Object{"type": "grab", "id": id, "escalate": c.OneIn(2)}
	case 4:
		return Object{"type": "own", "id": id, "withLock": c.OneIn(2)}
	case 5:
		return Object{"type": "disown", "id": id}
	case 6:
		return Object{"type": Pick(c, "flip", "roll"), "id": id}
	}
	return c.Release(id)
}

// Release returns one of the ways to let go of an entity.
func (c Chance) Release(id string) Object {
	if c.OneIn(4) {
		return Object{"type": "release", "id": id}
	}
	return Object{"type": "release", "id": id, "position": c.Point(), "land": c.OneIn(2), "velocity": c.Point().Mul(Pick(c, 0, 0, 0.5))}
}

// CardPlay returns an intent about the cards and decks with these ids. None makes or destroys a card.
func (c Chance) CardPlay(ids []string) Object {
	id := c.id(ids)
	switch c.IntN(19) {
	case 12, 13:
		return Object{"type": "discard", "ids": []string{id}, "deck": Pick(c, "deck", c.id(ids))}
	case 14:
		return Object{"type": "tap", "ids": []string{id, c.id(ids)}, "on": c.OneIn(2)}
	case 15:
		return Object{"type": Pick(c, "mill", "turnUp", "scry"), "id": id, "count": 1 + c.IntN(2)}
	case 16:
		return Object{"type": "batch", "intents": []Object{{"type": "scry", "id": id, "count": 2}, {"type": "reorder", "id": id, "top": []int{1}, "bottom": []int{0}}}}
	case 17:
		return Object{"type": "setDeck", "id": Pick(c, "deck", id), "refills": !c.OneIn(4), "market": c.IntN(3)}
	case 18:
		return Pick(c, Object{"type": "refill", "id": id}, Object{"type": "refill", "id": "deck"}, Object{"type": "pour", "id": id, "into": "bag"})
	case 0, 1:
		return Object{"type": Pick(c, "draw", "deal"), "id": id, "count": 1 + c.IntN(2)}
	case 2, 3:
		return Object{"type": "play", "id": id, "faceUp": c.OneIn(2), "position": c.Point()}
	case 4:
		return Object{"type": "take", "id": id, "grab": c.OneIn(2)}
	case 5, 6:
		return Object{"type": "stack", "id": id, "onto": c.id(ids), "bottom": c.OneIn(2)}
	case 7:
		return Object{"type": "show", "id": id, "on": c.OneIn(2)}
	case 8:
		return Object{"type": "arrange", "ids": []string{id}}
	case 9:
		return Object{"type": Pick(c, "grab", "flip"), "id": id}
	}
	return Object{"type": Pick(c, "shuffle", "cut", "cut", "spread", "recall"), "id": id}
}

func (c Chance) id(ids []string) string {
	if len(ids) == 0 || c.OneIn(40) {
		return "nobody"
	}
	return Pick(c, ids...)
}
