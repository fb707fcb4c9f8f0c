package room

import "github.com/baize/baize/room/scene"

// Past is what stays with a person who leaves and comes back, under a new id.
type Past struct {
	// FirstID is the id that they first had here, if that was another. Private log lines name it.
	FirstID string `json:"firstId,omitempty"`
	// LeftSeat is the seat that they last got up from.
	LeftSeat scene.Seat `json:"leftSeat,omitempty"`
	// HasLink says that they came in by the owner link, which has not been replaced since.
	HasLink bool `json:"hasLink,omitempty"`
}

// Departure is the record of a player who has left.
type Departure struct {
	scene.Departed
	Past
	TokenHash string `json:"tokenHash"`
	Team      string `json:"team,omitempty"`
	// Removed says that an owner has removed them.
	Removed bool `json:"removed,omitempty"`
	// Watching says that they had no seat when they left.
	Watching bool `json:"watching,omitempty"`
}

// Departures are those who have left. Owners see them, so that they can remove one.
var Departures = &Kind[Departure]{
	Name: "departure", Field: "departed", OfPeople: true,
	Project: func(v Viewer, d *Departure) (string, any) {
		if !v.owner || d.Removed {
			return d.ID, nil
		}
		return d.ID, scene.Departed{ID: d.ID, Name: d.Name}
	},
}

// Answer is what an owner has said to a knock, or "" while nobody has.
type Answer string

// The answers.
const (
	LetIn      Answer = "in"
	TurnedAway Answer = "away"
)

// Knock is the record of a stranger who asks to come into a closed room.
type Knock struct {
	scene.Knock
	// KeyHash is of the secret that they knock with, and From stands for their address.
	KeyHash string `json:"keyHash"`
	From    string `json:"from"`
	Answer  Answer `json:"answer,omitempty"`
	// Until is when it is forgotten, in Unix milliseconds.
	Until int64 `json:"until"`
}

// Knocks are shown to owners until one has answered. A lost one is soon repeated, so only answers last.
var Knocks = &Kind[Knock]{
	Name: "knock", Field: "knocks", OfPeople: true,
	Lasts: func(_, after *Knock) bool { return after != nil && after.Answer != "" },
	Project: func(v Viewer, k *Knock) (string, any) {
		if !v.owner || k.Answer != "" {
			return k.ID, nil
		}
		return k.ID, scene.Knock{ID: k.ID, Name: k.Name}
	},
}

// Pass is the record of a link that moves a player to another device.
type Pass struct {
	// TokenHash is the player's, and CodeHash that of the code in the link.
	TokenHash string `json:"tokenHash"`
	CodeHash  string `json:"codeHash"`
	// Sealed is what the other device gets. Only the code opens it.
	Sealed []byte `json:"sealed"`
	// Until is when it stops working, in Unix milliseconds.
	Until int64 `json:"until"`
}

// Passes never leave the host. A player has one at most.
var Passes = &Kind[Pass]{Name: "pass", OfPeople: true}
