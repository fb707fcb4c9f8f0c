// Package catalog holds the prefabs and the built-in games, as data. It is the single source of
// each piece's size, collider, mass and look.
package catalog

import (
	"strconv"

	"github.com/baize/baize/room/scene"
)

// Kind says which rules know about a prefab. Most prefabs have none.
type Kind string

// The kinds.
const (
	Avatar  Kind = "avatar"
	Bag     Kind = "bag"
	Card    Kind = "card"
	Chip    Kind = "chip" // stacks: the entity's count multiplies its height
	Counter Kind = "counter"
	Deck    Kind = "deck"
	Die     Kind = "die"
	Note    Kind = "note"
)

// Prefab is a kind of piece. Callers must not change one.
type Prefab struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// Category is the heading in the spawn menu. A prefab with none is not offered there.
	Category string     `json:"category,omitempty"`
	Kind     Kind       `json:"kind,omitempty"`
	Size     scene.Vec3 `json:"size"`
	Collider []Shape    `json:"collider,omitempty"`
	// Density times the volume of the entity's size is its mass.
	Density  float64 `json:"density"`
	Friction float64 `json:"friction"`
	Bounce   float64 `json:"bounce,omitempty"`
	// Upright pieces are stood up when they are picked up and when they are put down.
	Upright bool `json:"upright,omitempty"`
	// Single cards, such as dominoes, never make a pile.
	Single bool `json:"single,omitempty"`
	// Tile marks a card that is thick and is not tapped or discarded, and a stack of them.
	Tile bool `json:"tile,omitempty"`
	// Sides is 4 or 6 for a tile that meets its like edge to edge, and for a stack of them.
	Sides int `json:"sides,omitempty"`
	// Stack names the prefab of a pile of these cards, unless that is "deck".
	Stack string `json:"stack,omitempty"`
	// Rides marks a piece that goes with a card on which it is dropped.
	Rides bool `json:"rides,omitempty"`
	// Spans marks a map, a wall or a door, which is seen once any part of it is out of the fog.
	Spans bool `json:"spans,omitempty"`
	// Look names the client's drawing of the piece, and Color is its default tint.
	Look  string `json:"look"`
	Color string `json:"color"`
	Faces []Face `json:"faces,omitempty"`
	// Variants are the forms in which the spawn menu offers the prefab.
	Variants []Variant `json:"variants,omitempty"`
}

// CanHideFace reports whether a piece of this prefab can be given a secret face. Cards and decks have
// one anyway, and the rules of the other kinds need what it would hide.
func (p *Prefab) CanHideFace() bool { return p.Kind == "" || p.Kind == Note }

// Shape is one part of a collider. Its measures are fractions of the entity's size.
type Shape struct {
	// Form is "box", "cylinder" (along Y), "sphere" or "hull".
	Form   string       `json:"form"`
	Size   scene.Vec3   `json:"size"`
	Offset scene.Vec3   `json:"offset,omitzero"`
	Points []scene.Vec3 `json:"points,omitempty"` // of a hull, as fractions of this shape's size
}

// Face is a side of a die. The die shows Value while the local unit vector Up points upwards.
type Face struct {
	Value int        `json:"value"`
	Up    scene.Vec3 `json:"up"`
}

// Variant is a named set of fields for a spawn intent, such as a black rook or a 52-card deck.
type Variant struct {
	Label  string       `json:"label"`
	Entity scene.Entity `json:"entity"`
}

// SidesFor returns the sides of a die that can show so many values equally often, or 0.
func SidesFor(values int) int {
	for _, sides := range [...]int{values, 6, 10} {
		if die, known := Lookup("d" + strconv.Itoa(sides)); values > 1 && known && len(die.Faces) == sides && sides%values == 0 {
			return sides
		}
	}
	return 0
}

// LiesEitherWay reports whether a piece that is upside down was put so, and has not just fallen over. Cards and decks
// have rules of their own.
func (p *Prefab) LiesEitherWay() bool {
	return !p.Upright && p.Kind != Die && p.Kind != Bag && p.Kind != Card && p.Kind != Deck
}
