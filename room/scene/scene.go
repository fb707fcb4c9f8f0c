// Package scene is the leaf that every other package shares: the scene format, transforms, and
// what a peer is shown of a room.
package scene

import "encoding/json"

// Version is the newest scene format that this build reads, and the one that it writes.
const Version = 1

// Scene is a built-in game, a save or the result of an import.
type Scene struct {
	Version     int    `json:"version" ts:"optional"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	Table       Table  `json:"table,omitzero"`
	// Seats are the seats that the game suggests, in the order in which newcomers get them.
	Seats    []SeatLabel `json:"seats,omitempty"`
	Entities []Entity    `json:"entities"`
	Zones    []Zone      `json:"zones,omitempty"`
	Joints   []Joint     `json:"joints,omitempty"`
	// Snaps are the table's own snap points, in world space.
	Snaps []Snap `json:"snaps,omitempty"`
	// Prefabs are the room's own, which players can spawn by name.
	Prefabs []Assembly `json:"prefabs,omitempty"`
	// Shapes are the colliders of the models that the entities name.
	Shapes []Shape `json:"shapes,omitempty"`
	// Sheets are the spreadsheets that its decks were made from.
	Sheets []Sheet `json:"sheets,omitempty"`
	// Records are what features keep on the table.
	Records []Record `json:"records,omitempty"`
	// Sitters are who had each seat when the table was saved.
	Sitters []Sitter `json:"sitters,omitempty"`
	// Scripted is the table's own, and Links are the art that any script may name.
	Scripted
	Links []Link `json:"links,omitempty"`

	// Slips name what the scene's file says to no effect. They are not stored.
	Slips []string `json:"-"`
}

// Record is one of a feature's records in a save.
type Record struct {
	Kind string `json:"kind"`
	// On has the ids of the pieces that it hangs on, and Assets the art that it names.
	On     []string        `json:"on,omitempty"`
	Assets []string        `json:"assets,omitempty"`
	Data   json.RawMessage `json:"data"`
}

// Assembly is a named group of entities with their joints. Its ids mean nothing outside it.
type Assembly struct {
	Name     string   `json:"name"`
	Entities []Entity `json:"entities"`
	Joints   []Joint  `json:"joints,omitempty"`
}

// Table is the playing surface: its top is y = 0 and its centre the origin.
type Table struct {
	Size  [2]float64 `json:"size,omitzero"`   // along X and Z
	Color string     `json:"color,omitempty"` // of the felt
	Grid  *Lattice   `json:"grid,omitempty"`
}

// Entity is a piece as a file describes it.
type Entity struct {
	ID     string `json:"id,omitempty"`
	Prefab string `json:"prefab"`
	Parent string `json:"parent,omitempty"`
	Placement
	// FaceUp false is shorthand for a half turn about Z.
	FaceUp *bool `json:"faceUp,omitempty"`
	Traits
	Scripted
	// Contents are what a deck or bag holds. The first is the top of a face-down deck.
	Contents []Entity `json:"contents,omitempty"`
	// Shuffle asks for the contents in a new order each time that the entity is made.
	Shuffle bool `json:"shuffle,omitempty"`
	// States are the other forms that the entity can take, in order, without the one that it is in.
	States []Entity `json:"states,omitempty"`
	// Parts and Joints are the rest of an assembly that is one item in a bag, or one state. A part names the item's id or
	// another part as its parent. One with no parent is only jointed, and is placed in the item's space.
	Parts  []Entity `json:"parts,omitempty"`
	Joints []Joint  `json:"joints,omitempty"`
}

// Inner returns the lists of entities that an entity has in it: its contents, its states and its parts.
func (e *Entity) Inner() [3][]Entity { return [3][]Entity{e.Contents, e.States, e.Parts} }

// Traits are the fields that an entity has alike in a file, in a room and in a replica. What its
// pointers, slices and maps refer to is shared between copies: replace it, never change it.
type Traits struct {
	Label      string   `json:"label,omitempty"`
	Size       *Vec3    `json:"size,omitempty"`
	Color      string   `json:"color,omitempty"` // #rrggbb
	BodyType   BodyType `json:"bodyType,omitempty"`
	Locked     bool     `json:"locked,omitempty"`
	Weld       bool     `json:"weld,omitempty"`
	Scenery    bool     `json:"scenery,omitempty"`
	SyncParent *bool    `json:"syncParent,omitempty"`
	Mass       *float64 `json:"mass,omitempty"`
	Friction   *float64 `json:"friction,omitempty"`
	Bounce     *float64 `json:"bounce,omitempty"`

	Metadata map[string]json.RawMessage `json:"metadata,omitempty"`

	// Face names a card. "AS" to "KC" (T is ten) and "JK" are drawn as the standard deck.
	Face string `json:"face,omitempty"`
	// Text is written on a card, note, token or standee.
	Text string `json:"text,omitempty"`
	// Value is a counter's number or one chip's worth. In a View it is also a resting die's face.
	Value *float64 `json:"value,omitempty"`
	// Values replace a die's numbers, from 1 up. In a View, Face has the word that a resting die shows.
	Values []DieValue `json:"values,omitempty"`
	// Count is the chips in a stack. In a View it is also what a deck or bag holds.
	Count int `json:"count,omitempty"`
	// Infinite makes a bag give copies of its first item.
	Infinite bool `json:"infinite,omitempty"`
	// Hand is the seat whose hand a card is in.
	Hand Seat `json:"hand,omitempty"`
	// Shown turns a card in a hand towards everyone.
	Shown bool `json:"shown,omitempty"`
	// Home is the id of the deck that a card came from, and that can recall it. On a pile it is the
	// deck whose discards it holds.
	Home string `json:"home,omitempty"`
	// Pile marks a deck that play has made. It goes with its last card.
	Pile bool `json:"pile,omitempty"`
	// Tapped marks a piece that has been given a quarter turn, which untapping takes back.
	Tapped bool `json:"tapped,omitempty"`
	// PlayedBy is the seat that played or first tapped a card, or that plays with a deck.
	PlayedBy Seat `json:"playedBy,omitempty"`
	// Riding marks a child that was dropped on its card, and comes off when it is dragged away.
	Riding bool `json:"riding,omitempty"`
	// Refills makes a deck take its discards back when a draw runs out.
	Refills bool `json:"refills,omitempty"`
	// Market is how many cards a deck keeps face up in a row to its right.
	Market int `json:"market,omitempty"`
	// HandSize is how many cards a deck's player draws after discarding all, at the end of a turn.
	HandSize int `json:"handSize,omitempty"`
	// State is how many of the entity's states come before the one that it is in.
	State int `json:"state,omitempty"`

	// Image is drawn on the face, and Back on the other side.
	Image *Image `json:"image,omitempty"`
	Back  *Image `json:"back,omitempty"`
	// Outline is that of a card with an image.
	Outline Outline `json:"outline,omitempty"`
	// Unfolded marks a die whose Image follows Tabletop Simulator's template. Any other's is a grid of its faces.
	Unfolded bool `json:"unfolded,omitempty"`
	// Fields have a card drawn by its sheet's template.
	Fields *CardFields `json:"fields,omitempty"`
	// HideWhenFaceDown makes a piece with no back of its own as secret as a card. In a View it marks
	// every piece that is so, but for cards.
	HideWhenFaceDown bool `json:"hideWhenFaceDown,omitempty"`
	// Model replaces the prefab's look and, if the room has its Shape, the collider.
	Model *Model `json:"model,omitempty"`
	// Book is what the piece has to read.
	Book *Book `json:"book,omitempty"`

	// Sight is how far the piece reveals fog, in units. BlocksSight makes it a wall to the sight of others.
	Sight       float64 `json:"sight,omitempty"`
	BlocksSight bool    `json:"blocksSight,omitempty"`
	// Health and Marks, such as "Poisoned", are shown above a figure.
	Health *Health  `json:"health,omitempty"`
	Marks  []string `json:"marks,omitempty"`

	Snaps []Snap `json:"snaps,omitempty"`
	Grid  *Grid  `json:"grid,omitempty"`
}

// Grabbable reports whether the entity is a moving part of its parent (rule G3).
func (t *Traits) Grabbable() bool { return string(t.Metadata["grabbableWhileParented"]) == "true" }

// OfStateKey is the metadata of a child that belongs to its parent's present state, and goes away with that.
const OfStateKey = "ofState"

// BodyType says how physics treats an entity. The empty value is Dynamic.
type BodyType string

// The body types. Welded is only ever derived (rule B1).
const (
	Dynamic   BodyType = "dynamic"
	Kinematic BodyType = "kinematic"
	Static    BodyType = "static"
	Welded    BodyType = "welded"
)

// ZoneKind says what a zone does to the seats that it leaves out (rule V2).
type ZoneKind string

// The kinds of zone.
const (
	Restricted ZoneKind = "restricted"
	Hidden     ZoneKind = "hidden"
	Hand       ZoneKind = "hand"
	// Fog hides as Hidden does, but for the parts that have been revealed.
	Fog ZoneKind = "fog"
	// Scripting zones restrict nothing. Scripts ask what lies in them.
	Scripting ZoneKind = "scripting"
)

// Zone is a box that belongs to some seats.
type Zone struct {
	ID       string   `json:"id"`
	Kind     ZoneKind `json:"kind"`
	Label    string   `json:"label,omitempty"`
	Position Vec3     `json:"position"`
	Rotation *Quat    `json:"rotation,omitempty"`
	Size     Vec3     `json:"size"`
	Seats    []Seat   `json:"seats"`
	Scripted
}

// Transform returns the zone's place in the world.
func (z *Zone) Transform() Transform {
	return Placement{Position: &z.Position, Rotation: z.Rotation}.Over(Identity())
}

// Bounds returns the corners of the upright box around the zone.
func (z *Zone) Bounds() (low, high Vec3) {
	extent := z.Transform().Extent(z.Size)
	return z.Position.Sub(extent), z.Position.Add(extent)
}

// Contains reports whether a world point lies in the zone.
func (z *Zone) Contains(point Vec3) bool {
	local := point.Sub(z.Position)
	if z.Rotation != nil {
		local = z.Rotation.Normalize().Inverse().Rotate(local)
	}
	for axis, x := range local {
		if half := z.Size[axis] / 2; x < -half || x > half {
			return false
		}
	}
	return true
}

// JointKind names how a joint ties two bodies (rule B4).
type JointKind string

// The kinds of joint.
const (
	Fixed  JointKind = "fixed"
	Hinge  JointKind = "hinge"
	Rope   JointKind = "rope"
	Spring JointKind = "spring"
)

// Joint connects two entities that both keep simulating.
type Joint struct {
	ID   string    `json:"id,omitempty" ts:"required"`
	Kind JointKind `json:"kind"`
	A    string    `json:"a"`
	B    string    `json:"b"`
	// Anchor and Axis are in world space.
	Anchor *Vec3 `json:"anchor,omitempty"`
	Axis   *Vec3 `json:"axis,omitempty"`
	// Limits bound a hinge's turn, in degrees from where it stood when the joint was made.
	Limits    *[2]float64 `json:"limits,omitempty"`
	Length    *float64    `json:"length,omitempty"`
	Stiffness *float64    `json:"stiffness,omitempty"`
	// Frames are the joint's place in the local spaces of A and of B, with a hinge's axis along X.
	// The host derives them from Anchor and Axis; where a save gives them, they win.
	Frames *[2]Pose `json:"frames,omitempty"`
}
