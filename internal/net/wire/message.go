// Package wire is what peers and the host say to each other: JSON messages on the reliable
// channel and bit-packed datagrams on the unreliable one. docs/manual/protocol.md describes both.
package wire

import (
	"encoding/json"

	"github.com/baize/baize/room/scene"
)

// Version is the protocol that this build speaks.
const Version = 2

// The types of message on the reliable channel.
const (
	TypeIntent  = "intent"
	TypeReady   = "ready"
	TypeLeave   = "leave"
	TypeBarrier = "barrier"
	TypePast    = "past"
	TypeWelcome = "welcome"
	TypeUpdate  = "update"
	TypeResult  = "result"
	TypeUnknown = "unknown"
	TypeBye     = "bye"
)

// Hello is a peer's first message on the socket.
type Hello struct {
	Type     string       `json:"type"`
	Version  int          `json:"version"`
	Name     string       `json:"name"`
	Seat     scene.Seat   `json:"seat,omitempty"`
	Spectate bool         `json:"spectate,omitempty"`
	Device   scene.Device `json:"device,omitempty"`
	// Token is from an earlier Welcome, and resumes that player.
	Token      string `json:"token,omitempty"`
	OwnerToken string `json:"ownerToken,omitempty"`
	// Previous is the token of a player that this newcomer was, or is elsewhere.
	Previous string `json:"previous,omitempty"`
	// Knock is a random secret with which to ask into a closed room, the same on each try.
	Knock string `json:"knock,omitempty"`
	// TakeOver, with the owner token, goes on as whoever took Seat with the owner link on another device.
	TakeOver bool `json:"takeOver,omitempty"`
	// GameEvents asks for the game's events in each update.
	GameEvents bool `json:"gameEvents,omitempty"`
}

// Request is any message from a peer on the reliable channel.
type Request struct {
	Type string `json:"type"`
	// Seq numbers an intent among its player's, or a barrier or a seek among its connection's.
	Seq uint64 `json:"seq,omitempty"`
	// Client is a random name that one program keeps across its connections. It tells apart the
	// intents to which two programs of one player have given the same number.
	Client string          `json:"client,omitempty"`
	Intent json.RawMessage `json:"intent,omitempty"`
	Settle bool            `json:"settle,omitempty"`
	// SDP is the offer of a call.
	SDP  string `json:"sdp,omitempty"`
	Seek *Seek  `json:"seek,omitempty"`
}

// Welcome is the host's first message on the reliable channel.
type Welcome struct {
	Type   string `json:"type"`
	Player string `json:"player"`
	Token  string `json:"token"`
	// Seq is the highest intent number that the host has had from this player.
	Seq uint64 `json:"seq"`
	// MaxIntentBytes lets a client refuse a larger intent without sending it.
	MaxIntentBytes int `json:"maxIntentBytes"`
}

// Entity is a View with the handle under which its poses travel.
type Entity struct {
	scene.View
	// Handle is given with a position and rotation. Without it the replica keeps the handle and the
	// pose that it has. Where a Reset leaves it out, it is the entity's place in the list, from 1.
	Handle uint32 `json:"h,omitempty"`
	// Jump marks the new pose as a teleport, which is not blended in.
	Jump bool `json:"jump,omitempty"`
	// Was is the id under which this peer knew the same piece. That id is in Removed.
	Was string `json:"was,omitempty"`
}

// Marker is a pointer or a hand with the handle under which its poses travel.
type Marker struct {
	scene.Marker
	Handle uint32 `json:"h"`
}

// Result answers one intent. It follows the Update that holds the intent's effects.
type Result struct {
	Type   string          `json:"type"`
	Seq    uint64          `json:"seq"`
	Tick   uint32          `json:"tick"`
	Result json.RawMessage `json:"result"`
}

// Barrier answers a Request of the same type. OK is false if the table did not settle in time.
type Barrier struct {
	Type string `json:"type"`
	Seq  uint64 `json:"seq"`
	OK   bool   `json:"ok"`
}

// Unknown answers a Request whose type the host does not know. The connection goes on.
type Unknown struct {
	Type    string `json:"type"`
	Seq     uint64 `json:"seq,omitempty"`
	Message string `json:"message"`
}

// Bye is the host's last message. As an error, it is the reason that a peer is told.
type Bye struct {
	Type    string `json:"type"`
	Reason  string `json:"reason"`
	Message string `json:"message"`
	// Key names the message's sentence, and Values are what was filled into it.
	Key    string         `json:"key,omitempty"`
	Values map[string]any `json:"values,omitempty"`
	// Phrases has a form to translate for each of the Values that is itself English.
	Phrases map[string]scene.Phrase `json:"phrases,omitempty"`
	// Retry says that connecting again, after a pause, is right.
	Retry bool `json:"retry,omitempty"`
}

func (b *Bye) Error() string { return b.Message }

// The reasons for a Bye.
const (
	ByeLeft        = "left"
	ByeVersion     = "version"
	ByeMalformed   = "malformed"
	ByeNotFound    = "not-found"
	ByeForbidden   = "forbidden"
	ByeKnocking    = "knocking"
	ByeSeat        = "seat"
	ByeExpired     = "expired"
	ByeLimit       = "limit"
	ByeKicked      = "kicked"
	ByeReplaced    = "replaced"
	ByeSlow        = "slow"
	ByeUnavailable = "unavailable"
)

// NewBye returns a Bye, which asks for a retry if its reason is one that passes.
func NewBye(reason, message string) *Bye {
	return &Bye{Type: TypeBye, Reason: reason, Message: message, Retry: reason == ByeSlow || reason == ByeUnavailable || reason == ByeKnocking}
}
