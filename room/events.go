package room

import "github.com/baize/baize/room/scene"

// Event is something that happened once and is not kept. It is part of the change set, so nobody
// hears of one that was rolled back.
type Event struct {
	// What is one of the types below, or a feature's own.
	What any
	// Piece is what it happened to, or 0. It may be gone by the end of the step.
	Piece Key
	// Actor is the id of the player who did it, or "".
	Actor string
	// Audience may know that it happened. That does not let them know a card's face or key.
	Audience Audience

	piece, container pieceName // as they were at the time
}

// What can happen to a piece.
type (
	// PickedUp begins a hold.
	PickedUp struct{}
	// Dropped ends a hold, whether the actor let go or lost it.
	Dropped struct{}
	// Entered is a piece going into a deck or a bag.
	Entered struct{ Container Key }
	// Left is a piece coming out of a deck or a bag.
	Left struct{ Container Key }
	// CameToRest is a loose piece that the physics engine has stopped moving.
	CameToRest struct{}
	// Drawn is a card that has come into a seat's hand.
	Drawn struct{ Seat scene.Seat }
	// Played is a card that has left a seat's hand for the table. It has a face and a label if all see those.
	Played struct {
		Seat        scene.Seat
		Face, Label string
	}
	// Flipped is a piece turned over where it is.
	Flipped struct{}
	// Shuffled is a deck or a bag put in a new order.
	Shuffled struct{}
	// Dealt is a deck or a bag that gave cards to hands or to the table, or a card taken in hand.
	Dealt struct{}
	// Cut is a deck whose upper part was lifted off.
	Cut struct{}
	// Tossed is a piece that a player has thrown up, or a die that they have rolled.
	Tossed struct{}
	// Searched is a deck or a bag that a player has looked through.
	Searched struct{}
	// Scried is a deck at whose top cards a player has looked.
	Scried struct{}
	// Peeked is a piece whose hidden face a player has looked at.
	Peeked struct{}
	// Stacked is a deck, a bag or a stack of chips that had something put on or in it.
	Stacked struct{}
)

// Emit records what an actor, or with "" nobody, did to a piece, for those who see the piece and
// any container that it names.
func (r *Room) Emit(what any, piece *Entity, actor string) {
	e := Event{What: what, Piece: piece.key, Actor: actor, Audience: piece.seenBy, piece: piece.name()}
	var container *Entity
	switch what := what.(type) {
	case Entered:
		container = r.entities[what.Container]
	case Left:
		container = r.entities[what.Container]
	}
	if container != nil {
		e.Audience, e.container = e.Audience&container.seenBy, container.name()
	}
	r.open.events = append(r.open.events, e)
}

// Reported is a game event that is ready for its readers.
type Reported struct {
	scene.GameEvent
	readers Readers
}

// Report records a game event for the peers that ask for those. Any piece that it names is outside a hand.
func (r *Room) Report(readers Readers, event scene.GameEvent) {
	r.Announce(Reported{event, readers}, event.Player)
}

// ScriptsEdited is an owner's change to a script or to its XML, after which all scripts are loaded again.
type ScriptsEdited struct{}

// Announce records an event that is about no piece, and that stays on the host.
func (r *Room) Announce(what any, actor string) {
	r.open.events = append(r.open.events, Event{What: what, Actor: actor, Audience: Everyone})
}

// Signal records an event that goes to its audience's peers as it is, such as a ping.
func (r *Room) Signal(audience Audience, signal scene.Event) {
	e := Event{What: signal, Actor: signal.Player, Audience: audience}
	if piece := r.byID[signal.Entity]; piece != nil {
		e.Piece, e.piece = piece.key, piece.name()
	}
	r.open.events = append(r.open.events, e)
}

// forPeers returns the event as peers get it, and false for one that stays on the host.
func (e Event) forPeers(v Viewer) (scene.Event, bool) {
	sent := scene.Event{Player: e.Actor}
	switch what := e.What.(type) {
	case scene.Event:
		sent = what
	case Flipped:
		sent.Name = "flip"
	case Shuffled:
		sent.Name = "shuffle"
	case Dealt:
		sent.Name = "deal"
	case Cut, Stacked:
		sent.Name = "stack"
	}
	sent.Entity = v.id(e.piece)
	return sent, sent.Name != ""
}
