package intents

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Feature is all that a part of the product adds to a room. The service hands its features to the host,
// which names none of them. A feature's limits are those of its kinds, and what its rules refuse.
type Feature struct {
	// Name stands for the feature in the log, when it acts for itself.
	Name string
	// Off leaves out all but the kinds, so that the rooms which have used the feature still open.
	Off     bool
	Kinds   []room.AnyKind
	Intents map[string]Type
	// Start returns the hooks for one room, each time that it is loaded.
	Start func(r *room.Room) Hooks
	// Voices returns what each player who is in voice may do there. It changes nothing.
	Voices func(r *room.Room) map[string]wire.Permit
}

// Hooks let a feature take part in a room's life. Any may be nil. Those that return a refusal are rolled
// back if they do, and but for Forbid they act for the feature itself.
type Hooks struct {
	// Forbid may turn away a player's intent before its rule runs. It changes nothing.
	Forbid func(a *Act, intent string) *Refusal
	// Admit may keep a player from putting a piece into a deck or a bag, or on a card or a stack. It
	// changes nothing.
	Admit func(a *Act, piece, container *room.Entity) *Refusal
	// Overhear is told what a player is about to say to everyone, and reports whether that was meant for
	// the feature alone. The line is then left out of the log.
	Overhear func(a *Act, player *room.Player, text string) bool
	// Watch reads each change set, and changes nothing. If the feature is then due, it is woken at once.
	Watch func(c *room.Changes)
	// Hear is told of each event once it is committed.
	Hear func(a *Act, e room.Event) *Refusal
	// Due returns when the feature wants Wake called, in Unix milliseconds, or 0.
	Due  func() int64
	Wake func(a *Act) *Refusal
	// BeforeStore writes what must be stored together with the changes so far.
	BeforeStore func(a *Act) *Refusal
	// RolledBack is told why what one of these hooks did has been taken back.
	RolledBack func(why *Refusal)
	// State is what the feature keeps in memory for this room. Its intents find it with StateOf.
	State any
}

// StateOf returns the Hooks.State that has a type.
func StateOf[T any](a *Act) (state T) {
	for _, h := range a.hooks {
		if found, ok := h.State.(T); ok {
			return found
		}
	}
	return state
}

type featureHooks struct {
	name string
	Hooks
}

// Kinds returns the features' kinds of record.
func Kinds(features []Feature) []room.AnyKind {
	var all []room.AnyKind
	for _, f := range features {
		all = append(all, f.Kinds...)
	}
	return all
}

// Voices returns the permits of the players who are in voice.
func (ref *Referee) Voices() map[string]wire.Permit {
	for _, f := range ref.features {
		if f.Voices != nil && !f.Off {
			return f.Voices(ref.room)
		}
	}
	return nil
}

// Rule is a feature's intent: a struct of its fields that embeds Header. Apply may refuse after it has
// begun to change the room, and the referee then rolls back.
type Rule interface {
	Apply(a *Act) *Refusal
}

// Header is the field that names an intent's type.
type Header = header

// Type is one of a feature's types of intent.
type Type struct {
	kind kind
	adds []string
}

// Adding names the JSON fields of Result that the intent sets, for the TypeScript types.
func (t Type) Adding(fields ...string) Type {
	t.adds = fields
	return t
}

// Play returns a type of intent that players may send, and that is a step for undo. An owner can deny
// it under a permission, or with "" cannot.
func Play[T any, P rulePointer[T]](permission string) Type { return typeOf[T, P](play, permission) }

// Control returns a type of intent that players may send, and that is no step.
func Control[T any, P rulePointer[T]](permission string) Type {
	return typeOf[T, P](control, permission)
}

// Govern returns a type of intent that only owners may send, and that is no step.
func Govern[T any, P rulePointer[T]]() Type { return typeOf[T, P](govern, "") }

// Social returns a type of intent that anyone may send, in any mode, and that is no step.
func Social[T any, P rulePointer[T]](permission string) Type { return typeOf[T, P](social, permission) }

type rulePointer[T any] interface {
	*T
	Rule
}

func typeOf[T any, P rulePointer[T]](s scope, permission string) Type {
	return Type{kind: kind{func() action { return featureAction{P(new(T))} }, s, permission}}
}

type featureAction struct{ Rule }

func (f featureAction) apply(a *act) *Refusal { return f.Apply((*Act)(a)) }

// fieldsOf returns the struct that an action is decoded into.
func fieldsOf(action action) any {
	if f, ok := action.(featureAction); ok {
		return f.Rule
	}
	return action
}

func kindOf(name string, features []Feature) (kind, bool) {
	for _, f := range features {
		if t, ok := f.Intents[name]; ok && !f.Off {
			return t.kind, true
		}
	}
	k, ok := kinds[name]
	return k, ok
}

// Act is a feature's rule or hook on its way.
type Act act

// Room returns the room, to read and to change.
func (a *Act) Room() *room.Room { return a.room }

// Actor returns who acts. A feature that acts for itself has its name, and no id or seat.
func (a *Act) Actor() *room.Player { return a.actor }

// Result returns what an accepted intent is answered with.
func (a *Act) Result() *Result { return &a.result }

// Piece returns the entity that an intent names, if the actor may act on it (rule A4).
func (a *Act) Piece(id string) (*room.Entity, *Refusal) { return (*act)(a).findAllowed(id, 0) }

// Do carries out an intent that changes the table, as part of this act. The caller returns a refusal as
// its own, since some of the intent may have been done.
func (a *Act) Do(intent []byte) *Refusal {
	in := Parse(intent, a.limits, a.features...)
	if in.kind.scope > design || (a.trusted && in.needsHand()) {
		return refuse(Invalid, words.NeedsPlayer(in.name))
	}
	return (*act)(a).run(in)
}

// LockedPiece is Piece for what works on a locked piece too.
func (a *Act) LockedPiece(id string) (*room.Entity, *Refusal) {
	return (*act)(a).findAllowed(id, evenLocked)
}

// ChangesTable reports whether a type of intent is one that any player may send, and no spectator.
func (a *Act) ChangesTable(intent string) bool {
	k, _ := kindOf(intent, a.features)
	return k.scope <= control
}

// IsMaster reports whether the actor is an owner or the game master.
func (a *Act) IsMaster() bool { return (*act)(a).isMaster() }

// Sitter words a seat by its player, if it has one.
func (a *Act) Sitter(seat scene.Seat) words.Sentence { return (*act)(a).sitter(seat) }

// EndHolds makes a player let go of all that they hold.
func (a *Act) EndHolds(player string) { a.releaseAll(player) }

// NotPossible returns the refusal for a field that failed its check, or nil.
func NotPossible(err error) *Refusal { return invalid(err) }

// Refuse returns a refusal for a feature's rule.
func Refuse(reason Reason, s words.Sentence) *Refusal { return refuse(reason, s) }

// needsHand reports whether an intent holds or claims something, which only a player can.
func (in Intent) needsHand() bool {
	taking, _ := in.action.(*take)
	return slices.Contains([]string{"grab", "release", "own", "disown", "batch"}, in.name) || (taking != nil && taking.Grab)
}

// Subject returns the piece that the intent under way names, if the actor knows of one.
func (a *Act) Subject() *room.Entity { return (*act)(a).viewer().Entity(idOf(a.asking)) }

// Fields decodes the fields of the intent under way into a struct.
func (a *Act) Fields(into any) error {
	data, err := json.Marshal(fieldsOf(a.asking))
	return cmp.Or(err, json.Unmarshal(data, into))
}
