package scene

import "encoding/json"

// View is an entity as one viewer may see it. Size is given where it differs from the prefab's.
type View struct {
	ID     string `json:"id"`
	Prefab string `json:"prefab"`
	Parent string `json:"parent,omitempty"`
	Placement
	Traits
	// StateCount is how many states the entity has, if it has more than one.
	StateCount int `json:"stateCount,omitempty"`
	// EffectiveBodyType is left out when it is Dynamic.
	EffectiveBodyType BodyType `json:"effectiveBodyType,omitempty" ts:"type=EffectiveBodyType"`
	HeldBy            string   `json:"heldBy,omitempty"`
	Owner             string   `json:"owner,omitempty"`
	OwnerLock         bool     `json:"ownerLock,omitempty"`
	// Animation is as secret as a card's face.
	Animation *Animation `json:"animation,omitempty"`
	// Tiled marks a map under fog, whose picture comes as tiles.
	Tiled bool `json:"tiled,omitempty"`
	// InFog tells a seat that sees through the fog that the others do not see the entity.
	InFog bool `json:"inFog,omitempty"`
	// GMNotes are given only to the black seat.
	GMNotes string `json:"gmNotes,omitempty"`
	// Stream is given only to the player who holds the entity or whose avatar it is: the number
	// under which they send its pose.
	Stream uint32 `json:"stream,omitempty"`
}

// Role is what a player may do (rule A2).
type Role string

// The roles.
const (
	RoleOwner     Role = "owner"
	RolePlayer    Role = "player"
	RoleSpectator Role = "spectator"
)

// Device is what a player plays on. A peer in VR always escalates its grabs (rule G2).
type Device string

// The devices.
const (
	Desktop Device = "desktop"
	VR      Device = "vr"
)

// Player is a member of a room as everyone sees them.
type Player struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Seat      Seat   `json:"seat,omitempty"`
	Role      Role   `json:"role"`
	Device    Device `json:"device,omitempty"`
	Connected bool   `json:"connected,omitempty"`
	Avatar    string `json:"avatar,omitempty"`
	// SolidHands bump loose pieces.
	SolidHands bool   `json:"solidHands,omitempty"`
	Team       string `json:"team,omitempty"`
	// Blindfolded players are sent nothing of the table, nor who else wears a blindfold (rule M6).
	Blindfolded bool `json:"blindfolded,omitempty"`
	// Crowd marks a spectator who came when many were watching. They show no pointer, and the log does not
	// tell of their coming and going.
	Crowd bool `json:"crowd,omitempty"`
}

// Departed is a player who has left, as owners see them.
type Departed struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Knock is a stranger who asks to come into a closed room, as owners see them.
type Knock struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// MarkerKind names a pose that a player streams and that is not an entity.
type MarkerKind string

// The markers. Their place in MarkerKinds is their stream number.
const (
	Pointer   MarkerKind = "pointer"
	LeftHand  MarkerKind = "left"
	RightHand MarkerKind = "right"
)

// MarkerKinds returns the markers by stream number.
func MarkerKinds() [3]MarkerKind { return [3]MarkerKind{Pointer, LeftHand, RightHand} }

// Marker is a player's pointer or hand. A pointer is in world space, and a hand in the space of
// its avatar's parent.
type Marker struct {
	ID     string     `json:"id"`
	Player string     `json:"player"`
	Kind   MarkerKind `json:"kind"`
	Parent string     `json:"parent,omitempty"`
	Pose
}

// Settings are the facts about a room as a whole.
type Settings struct {
	Name     string `json:"name"`
	Table    Table  `json:"table"`
	EditMode bool   `json:"editMode,omitempty"`
	// Closed rooms admit owners and returning players only.
	Closed bool `json:"closed,omitempty"`
	// Denied lists the kinds of action that only owners may take.
	Denied []string `json:"denied,omitempty"`
	// TeamsShare shows teammates each other's hands and hidden zones.
	TeamsShare bool `json:"teamsShare,omitempty"`
	// Opened is the time before which history shows everyone all hands and hidden pieces.
	Opened int64 `json:"opened,omitempty"`
	// Replayed is the time before which the history is that of a replay file.
	Replayed int64 `json:"replayed,omitempty"`
	// Snaps are the table's own snap points, in world space.
	Snaps []Snap `json:"snaps,omitempty"`
	// Seats holds all ten, in the order in which newcomers get them, and the game master's while it is in use.
	Seats []SeatView `json:"seats"`
	// Prefabs names the room's own prefabs.
	Prefabs []string `json:"prefabs,omitempty"`
}

// SeatView is a seat, where it is, and whether it can be taken.
type SeatView struct {
	SeatLabel
	// Suggested seats are those that the scene lists.
	Suggested bool `json:"suggested,omitempty"`
	// Pose is where a seated player's head is; its -Z faces the table.
	Pose
	Player string `json:"player,omitempty"`
	// Reserved seats are empty but keep an earlier player's secrets (rule A8).
	Reserved bool `json:"reserved,omitempty"`
	// Score is left out for a seat that has never had one.
	Score *float64 `json:"score,omitempty"`
}

// LogLine is one entry of the room's log. Text is plain, and never markup.
type LogLine struct {
	N    uint64 `json:"n"`
	Time int64  `json:"time"` // Unix milliseconds
	// Chat lines are a player's own words; the others are the host's, and name the actor.
	Chat   bool   `json:"chat,omitempty"`
	Player string `json:"player,omitempty"`
	Name   string `json:"name,omitempty"`
	Seat   Seat   `json:"seat,omitempty"`
	Text   string `json:"text"`
	// Key names the sentence of a host's line, and Values are what was filled into it. Chat has neither.
	Key    string         `json:"key,omitempty"`
	Values map[string]any `json:"values,omitempty"`
	// Phrases has a form to translate for each of the Values that is itself English.
	Phrases map[string]Phrase `json:"phrases,omitempty"`
	// To is "team" or a player's id, for chat that nobody else reads. ToName is that team's or player's name.
	To     string `json:"to,omitempty"`
	ToName string `json:"toName,omitempty"`
	// Error marks a script's failure.
	Error bool `json:"error,omitempty"`
	// Replaces is the N of an earlier line, which this one tells again with a later change of the same kind.
	Replaces uint64 `json:"replaces,omitempty"`
}

// Phrase is a part of a sentence, such as "the pawn", without its English. A value may be a phrase too.
type Phrase struct {
	Key    string         `json:"key"`
	Values map[string]any `json:"values,omitempty"`
}

// Event is something that happened once and is not kept.
type Event struct {
	Name   string          `json:"name"`
	Player string          `json:"player,omitempty"`
	Entity string          `json:"entity,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
}

// Snapshot is a table as a spectator sees it, for drawing a small picture.
type Snapshot struct {
	Table Table `json:"table"`
	// Pieces have no parents, and are placed in world space.
	Pieces []View `json:"pieces"`
	// Sitters have no marks. Secrets are the seats with a hand or a hidden zone.
	Sitters []Sitter `json:"sitters,omitempty"`
	Secrets []Seat   `json:"secrets,omitempty"`
}
