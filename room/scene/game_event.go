package scene

// GameEventKind says what happened in the game, and so which fields of a GameEvent are set.
type GameEventKind string

// The kinds of game event. docs/manual/events.md has the fields of each.
const (
	TableSet  GameEventKind = "table-set"
	Left      GameEventKind = "left"
	Drawn     GameEventKind = "drawn"
	Played    GameEventKind = "played"
	Flipped   GameEventKind = "flipped"
	Moved     GameEventKind = "moved"
	Entered   GameEventKind = "entered"
	Shuffled  GameEventKind = "shuffled"
	Rested    GameEventKind = "rested"
	Rolled    GameEventKind = "rolled"
	Counted   GameEventKind = "counted"
	Scored    GameEventKind = "scored"
	TurnBegan GameEventKind = "turn-began"
)

// GameEventKinds lists the kinds in the order in which one update has them.
func GameEventKinds() []GameEventKind {
	return []GameEventKind{TableSet, Left, Drawn, Played, Flipped, Moved, Entered, Shuffled, Rested, Rolled, Counted, Scored, TurnBegan}
}

// GameEvent is something that happened in the game, as far as one player may know of it. Only the host makes one.
type GameEvent struct {
	Kind GameEventKind `json:"kind"`
	// Player is the id of the player who did it. It is left out for the host, a script and a mere bump.
	Player string `json:"player,omitempty"`
	// Entity is left out for a piece that came and went within one update.
	Entity string `json:"entity,omitempty"`
	// Zone or Container is the id of what the piece entered or left, or was drawn from.
	Zone      string `json:"zone,omitempty"`
	Container string `json:"container,omitempty"`
	// From is left out for a piece that was brought out of hiding.
	From *Place `json:"from,omitempty"`
	To   *Place `json:"to,omitempty"`
	// Seat is the hand that got or played a card, or the seat that has the turn or the score.
	Seat Seat `json:"seat,omitempty"`
	// Face and Label are those of a card that was played face up.
	Face  string `json:"face,omitempty"`
	Label string `json:"label,omitempty"`

	Dice []RolledDie `json:"dice,omitempty"`
	// Formula is what was rolled, if the dice are not on the table.
	Formula string `json:"formula,omitempty"`
	// Secret marks a roll whose formula, dice and total only its player is told.
	Secret bool `json:"secret,omitempty"`
	// Total is left out if no die shows a number.
	Total *float64 `json:"total,omitempty"`

	// Before and Value are a counter's or a score's.
	Before *float64 `json:"before,omitempty"`
	Value  *float64 `json:"value,omitempty"`
	// Previous is the seat that had the turn before.
	Previous Seat `json:"previous,omitempty"`
	Round    int  `json:"round,omitempty"`
}

// Place is where a piece lies, in world space.
type Place struct {
	Position Vec3 `json:"position"`
	// Board is the id of the piece with a grid that lies below, and Cell its name for the place, such as "e4".
	Board string `json:"board,omitempty"`
	Cell  string `json:"cell,omitempty"`
}

// RolledDie is how one die fell.
type RolledDie struct {
	// Entity is left out for a formula's die, and for one that is gone or hidden by now.
	Entity string `json:"entity,omitempty"`
	// Kind is its prefab, such as "d6", or what a formula calls it.
	Kind string `json:"kind"`
	// Custom marks a die with values of its own.
	Custom bool `json:"custom,omitempty"`
	// Value is the number that it shows, unless it shows the word in Face.
	Value *float64 `json:"value,omitempty"`
	Face  string   `json:"face,omitempty"`
	// Dropped marks a die that its formula does not count.
	Dropped bool `json:"dropped,omitempty"`
}
