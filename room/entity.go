package room

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// State is an entity's record: all that is stored, replicated and undone.
type State struct {
	ID        string          `json:"id"`
	Prefab    string          `json:"prefab"`
	ParentKey Key             `json:"parent,omitempty"`
	Local     scene.Transform `json:"local"`
	scene.Traits
	scene.Scripted
	// Items are what a deck or a bag holds. The first is the top of a face-down deck.
	Items  []Key          `json:"items,omitempty"`
	States []scene.Entity `json:"states,omitempty"`
	Claim  Claim          `json:"claim,omitzero"`
	// Exposed is whether the face of a two-sided piece or a deck outside a hand is public (rule V3).
	Exposed bool `json:"exposed,omitempty"`
	// Cover is the id under which other seats know a card in a hand that has been rearranged.
	Cover string `json:"cover,omitempty"`
	// Edition counts the changes that must not be told from none, such as a shuffle that happens to keep
	// the order. Undo would else succeed or fail by a secret.
	Edition uint32 `json:"edition,omitempty"`
	// Tosses counts the times that chance has turned the piece. No undo reaches back past one.
	Tosses uint32 `json:"tosses,omitempty"`
	// Animation is stored and replicated, but neither undone nor saved.
	Animation *scene.Animation `json:"animation,omitempty"`

	hold    hold
	placing placing
	was     formerID
}

// formerID is the id that a card had in the hand that it has left. Only that seat is told.
type formerID struct {
	id   string
	seat scene.Seat
}

func (s *State) knownAs() string {
	if s.Tosses > 0 {
		return fmt.Sprint(s.ID, " ", s.Cover, " ", s.Tosses)
	}
	return s.ID + " " + s.Cover
}

func (s *State) assets() []string {
	return (&scene.Entity{Traits: s.Traits, States: s.States}).Assets()
}

// Claim says who owns an entity (rule A6).
type Claim struct {
	Player string `json:"player"`
	Lock   bool   `json:"lock,omitempty"`
}

// placing counts the times that the host has put an entity somewhere, as opposed to its motion.
type placing struct {
	count uint32
	jump  bool
}

// Entity is a piece on the table. Read its State freely, and change it through Room.Edit alone.
type Entity struct {
	State
	key Key

	// Derived from the records.
	prefab   *catalog.Prefab
	parent   *Entity
	children []*Entity
	joints   []Key
	hanging  []Ref // the records that go with it, joints included
	world    scene.Transform
	seenBy   Audience
	// handSeenBy sees the face of a card in a hand.
	handSeenBy Audience
	gone       bool
	// outline is the entity as seen from above, if it spans. Extent is around that, or else is its origin.
	outline  fog.Box
	extent   fog.Rect
	wholeFor Audience
	// clearFor is what ClearOfFog said at its last review.
	clearFor Audience
	// inFog is whether fog hides it from anyone.
	inFog        bool
	inSightIndex bool
	// loose is whether the chart lists it among the pieces that may move.
	loose bool

	// A feature sets these, and anew each time that the room is loaded.
	suspended  bool
	veiledFrom Audience

	// As of the last commit.
	known   secrecy
	carrier *Entity // the entity whose body has this one's colliders
	body    *body
	// journaled is the last transform that the journal has.
	journaled  scene.Transform
	lookedFrom viewpoint
	tiling     *tiling

	restTimer             restTimer
	movedIn               uint64 // the last era of unrest
	wallHits, falls       int    // since it was last at rest
	stale, touched, moved bool   // which lists it is in
}

// Key returns the entity's permanent key.
func (e *Entity) Key() Key { return e.key }

// Check reports the first of the entity's fields that is out of range.
func (s *State) Check() error { return cmp.Or(s.Traits.Check(), s.Scripted.Check()) }

// Kind says which rules know about the entity's prefab.
func (e *Entity) Kind() catalog.Kind { return e.prefab.Kind }

// Upright reports whether the piece has a foot to stand on.
func (e *Entity) Upright() bool { return e.prefab.Upright }

// Single reports whether the piece is a card that never makes a pile.
func (e *Entity) Single() bool { return e.prefab.Single }

// Sides returns 4 or 6 for a tile that meets its like edge to edge, or a stack of them, and else 0.
func (e *Entity) Sides() int { return e.prefab.Sides }

// PilePrefab names the prefab of the pile that a card or a deck makes with others.
func (e *Entity) PilePrefab() string { return e.prefab.Pile() }

// IsPlainCard reports whether the piece is a card of the ordinary kind, and no tile or domino.
func (e *Entity) IsPlainCard() bool {
	return e.Kind() == catalog.Card && !e.prefab.Tile && !e.prefab.Single
}

// Rides reports whether the piece goes with a card on which it is dropped.
func (e *Entity) Rides() bool { return e.prefab.Rides }

// Riders returns the pieces that were dropped on a card, and whether nothing else is linked to it.
func (e *Entity) Riders() (riders []*Entity, only bool) {
	for _, child := range e.children {
		if child.Riding {
			riders = append(riders, child)
		}
	}
	return riders, e.parent == nil && len(e.joints) == 0 && len(riders) == len(e.children)
}

// Deals reports whether the piece is a bag that recalls its cards, as a deck does.
func (e *Entity) Deals() bool {
	return e.Kind() == catalog.Bag && !e.Infinite && string(e.Metadata["deals"]) == "true"
}

// World returns the world transform (rule S3).
func (e *Entity) World() scene.Transform { return e.world }

// Shape returns the size before scaling. A deck's height and a stack's follow their counts.
func (e *Entity) Shape() scene.Vec3 { return shapeOf(e.prefab, &e.Traits, len(e.Items)) }

func shapeOf(prefab *catalog.Prefab, t *scene.Traits, items int) scene.Vec3 {
	size := prefab.Size
	if t.Size != nil {
		size = *t.Size
	}
	switch prefab.Kind {
	case catalog.Deck:
		size[1] = prefab.Height(items)
	case catalog.Chip:
		size[1] *= float64(max(t.Count, 1))
	}
	return size
}

// How far up an entity's local +Y must point for the entity to face up. A tile that stands on its edge,
// as a sign or a screen does, shows both of its sides.
const leastUpward, leastUpwardOfTile = 0.5, -0.1

// FacesUp reports whether the entity lies so that its face, on its local +Y, shows.
func (e *Entity) FacesUp() bool {
	upward := e.world.Rotation.Rotate(scene.Vec3{0, 1, 0})[1]
	return upward > leastUpward || (upward > leastUpwardOfTile && e.TwoSided() && !e.HasFace())
}

// Entity returns the entity with an id, or nil.
func (r *Room) Entity(id string) *Entity { return r.byID[id] }

// At returns the entity with a key, or nil.
func (r *Room) At(key Key) *Entity { return r.entities[key] }

// Entities yields every entity. It takes time in proportion to the whole room.
func (r *Room) Entities() iter.Seq[*Entity] { return inOrder(r.entities) }

// Claimed yields the entities that some player has claimed.
func (r *Room) Claimed() iter.Seq[*Entity] { return inOrder(r.claimed) }

// CardsAndDecks yields the entities that have a face.
func (r *Room) CardsAndDecks() iter.Seq[*Entity] { return inOrder(r.faced) }

// Add creates an entity. Its id must be unused, and its prefab and parent must exist.
func (r *Room) Add(s State) *Entity {
	key := r.keyOr(0)
	s.hold = hold{}
	r.renewGUID(&s.Scripted)
	r.write(Ref{kindEntity, key}, &s)
	return r.entities[key]
}

// Edit changes an entity's record.
func (r *Room) Edit(e *Entity, change func(*State)) {
	next := e.State
	change(&next)
	r.write(Ref{kindEntity, e.key}, &next)
}

// Remove deletes an entity with what it holds and what hangs on it. Its children move up and stay in
// place (rule H5).
func (r *Room) Remove(e *Entity) {
	r.takeOff(e)
	r.Discard(e.Items)
}

func (r *Room) takeOff(e *Entity) {
	for len(e.children) > 0 {
		child := e.children[len(e.children)-1]
		r.Place(child, e.parent, Under(e.parent, child.world))
	}
	r.strip(e)
	r.Release(e)
	r.write(e.Ref(), nil)
}

// strip deletes the records that hang on an entity.
func (r *Room) strip(e *Entity) {
	for len(e.hanging) > 0 {
		r.write(e.hanging[0], nil)
	}
}

// Bare reports whether the entity has no child, and nothing hangs on it but fleeting records.
func (r *Room) Bare(e *Entity) bool {
	return len(e.children) == 0 && !slices.ContainsFunc(e.hanging, func(ref Ref) bool { return !r.shelves[ref.Kind].facts().fleeting })
}
