// Package intents is what a peer may ask of a room: the types, the gate, grab resolution and the
// refusals. It validates, then changes the room, and never leaves a change half made.
package intents

import (
	"encoding/json"

	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/internal/words"
)

// Intent is one parsed request. One that could not be parsed carries its refusal.
type Intent struct {
	name    string
	kind    kind
	action  action
	refusal *Refusal
	// confirmed is the header's.
	confirmed *bool
}

// action is an intent's fields and its rule. A rule may refuse after it has begun to change the
// room: the referee rolls back.
type action interface {
	apply(a *act) *Refusal
}

// header lets each intent's struct take the fields that all have. confirming.go explains Confirmed.
type header struct {
	Type      string `json:"type"`
	Confirmed *bool  `json:"confirmed,omitzero"`
}

// scope says who may send an intent, and whether it is a step for undo.
type scope uint8

const (
	// play changes the table, as a step.
	play scope = iota
	// author is play for an owner.
	author
	// design is play for an owner in edit mode.
	design
	// control is a player's, and stands alone: no step, and no part of a batch.
	control
	// govern is control for an owner.
	govern
	// social is control for anyone, in any mode.
	social
)

type kind struct {
	make  func() action
	scope scope
	// permission is the kind of action under which an owner can deny it.
	permission string
}

func of[T any, P interface {
	*T
	action
}](s scope, permission string) kind {
	return kind{func() action { return P(new(T)) }, s, permission}
}

// permissions are the kinds of action that an owner can keep from players, with their wording.
var permissions = map[string]words.Term{
	"move":   words.NewTerm("moving pieces", "kind of action"),
	"spawn":  words.NewTerm("adding pieces", "kind of action"),
	"delete": words.NewTerm("deleting pieces", "kind of action"),
	"edit":   words.NewTerm("editing pieces", "kind of action"),
	"lock":   words.NewTerm("locking and claiming", "kind of action"),
	"cards":  words.NewTerm("shuffling and dealing", "kind of action"),
	"peek":   words.NewTerm("peeking and searching", "kind of action"),
	"undo":   words.NewTerm("undo", "kind of action"),
	"chat":   words.NewTerm("chat", "kind of action"),
	"seat":   words.NewTerm("changing seats", "kind of action"),
	"notes":  words.NewTerm("keeping notes and scores", "kind of action"),
	"sketch": words.NewTerm("drawing", "kind of action"),
}

// IsPermission reports whether an owner can deny a kind of action of that name.
func IsPermission(name string) bool { return permissions[name] != "" }

var kinds = map[string]kind{
	"grab":         of[grab](play, "move"),
	"release":      of[release](play, ""),
	"flip":         of[flip](play, "move"),
	"roll":         of[roll](play, "move"),
	"count":        of[count](play, "move"),
	"state":        of[switchState](play, "move"),
	"reparent":     of[reparent](play, "edit"),
	"weld":         of[weld](play, "edit"),
	"set":          of[set](play, "edit"),
	"joint":        of[joint](play, "edit"),
	"unjoint":      of[unjoint](play, "edit"),
	"spawn":        of[spawn](play, "spawn"),
	"duplicate":    of[duplicate](play, "spawn"),
	"savePrefab":   of[savePrefab](play, "spawn"),
	"deletePrefab": of[deletePrefab](play, "delete"),
	"delete":       of[remove](play, "delete"),
	"lock":         of[lock](play, "lock"),
	"own":          of[own](play, "lock"),
	"disown":       of[disown](play, ""),
	"take":         of[take](play, "move"),
	"stack":        of[stack](play, "move"),
	"draw":         of[draw](play, "move"),
	"play":         of[playCard](play, "move"),
	"show":         of[show](play, "move"),
	"arrange":      of[arrange](play, ""),
	"give":         of[give](play, "move"),
	"steal":        of[steal](play, "cards"),
	"passHands":    of[passHands](play, "cards"),
	"score":        of[score](play, "notes"),
	"shuffle":      of[shuffle](play, "cards"),
	"deal":         of[deal](play, "cards"),
	"cut":          of[cut](play, "cards"),
	"spread":       of[spread](play, "cards"),
	"recall":       of[recall](play, "cards"),
	"search":       of[search](play, "peek"),
	"peek":         of[peek](play, "peek"),
	"tap":          of[tap](play, "move"),
	"setDie":       of[setDie](play, "move"),
	"discard":      of[discard](play, "move"),
	"refill":       of[refill](play, "cards"),
	"setDeck":      of[setDeck](play, "cards"),
	"mill":         of[mill](play, "cards"),
	"turnUp":       of[turnUp](play, "cards"),
	"pour":         of[pour](play, "cards"),
	"scry":         of[scry](play, "peek"),
	"reorder":      of[reorder](play, "peek"),
	"tableGrid":    of[tableGrid](design, ""),
	"template":     of[setTemplate](author, ""),
	"sketch":       of[sketch](play, "sketch"),
	"unsketch":     of[unsketch](play, "sketch"),
	"trace":        of[trace](control, "sketch"),
	"fog":          of[addFog](play, ""),
	"unfog":        of[removeFog](play, ""),
	"reveal":       of[reveal](play, ""),
	"conceal":      of[conceal](play, ""),
	"door":         of[swingDoor](play, "move"),
	"vitals":       of[vitals](play, "notes"),
	"annotate":     of[annotate](control, ""),
	"blindfold":    of[blindfold](social, ""),
	"batch":        of[batch](play, ""),
	"zone":         of[putZone](design, ""),
	"picture":      of[picture](design, ""),
	"unzone":       of[unzone](design, ""),
	"undo":         of[undo](control, "undo"),
	"redo":         of[redo](control, "undo"),
	"steps":        of[listSteps](control, "undo"),
	"editMode":     of[editMode](govern, ""),
	"reset":        of[reset](govern, ""),
	"keepSetup":    of[keepSetup](govern, ""),
	"rewind":       of[rewind](govern, ""),
	"openHistory":  of[openHistory](govern, ""),
	"openTemplate": of[openTemplate](govern, ""),
	"print":        of[printDeck](govern, ""),
	"configure":    of[configure](govern, ""),
	"promote":      of[promote](govern, ""),
	"kick":         of[kick](govern, ""),
	"answerKnock":  of[answerKnock](govern, ""),
	"freeSeat":     of[freeSeat](govern, ""),
	"assignSeat":   of[assignSeat](govern, ""),
	"assignTeam":   of[assignTeam](govern, ""),
	"wholeLog":     of[wholeLog](social, ""),
	"seat":         of[changeSeat](social, "seat"),
	"device":       of[device](social, ""),
	"chat":         of[chat](social, "chat"),
	"ping":         of[ping](social, "chat"),
	"animate":      of[animate](social, ""),
	"emit":         of[emit](social, ""),
}

// Exists reports whether there is an intent of some type.
func Exists(name string, features ...Feature) bool {
	_, ok := kindOf(name, features)
	return ok
}

// Parse reads an intent. It touches no room, so any goroutine may call it.
func Parse(data []byte, limits Limits, features ...Feature) Intent {
	if len(data) > limits.IntentBytes {
		return Intent{refusal: refuse(Limit, words.IntentTooLarge(limits.IntentBytes))}
	}
	var h header
	if err := json.Unmarshal(data, &h); err != nil || h.Type == "" {
		return Intent{refusal: refuse(Invalid, words.NotAnIntent)}
	}
	k, ok := kindOf(h.Type, features)
	if !ok {
		return Intent{refusal: refuse(Invalid, words.NoSuchIntent(h.Type))}
	}
	in := Intent{name: h.Type, kind: k, action: k.make(), confirmed: h.Confirmed}
	if err := slips.Decode(data, fieldsOf(in.action)); err != nil {
		in.refusal = refuse(Invalid, words.UnreadableIntent(h.Type, err.Error()))
	}
	return in
}
