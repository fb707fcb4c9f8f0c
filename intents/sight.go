package intents

import "github.com/baize/baize/room/scene"

// Sight is what a player's right to an intent's result rests on. It holds only what the player
// knows, so whether it has changed tells them nothing.
type Sight struct {
	Seat scene.Seat
	// Pieces are those that the intent searches or peeks at, with nil where the player may not.
	Pieces []*scene.View
}

// Sight returns a player's sight for an intent as the room is now, and changes nothing.
func (ref *Referee) Sight(player string, in Intent) Sight {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil {
		return Sight{}
	}
	parts := []Intent{in}
	if all, ok := in.action.(*batch); ok {
		for _, data := range all.Intents {
			parts = append(parts, Parse(data, ref.limits, ref.features...))
		}
	}
	sight := Sight{Seat: a.actor.Seat}
	for _, part := range parts {
		switch look := part.action.(type) {
		case *search:
			sight.Pieces = append(sight.Pieces, a.openTo(look.ID, part.kind))
		case *peek:
			sight.Pieces = append(sight.Pieces, a.openTo(look.ID, part.kind))
		}
	}
	return sight
}

// openTo returns a piece as the actor sees it, if they may look into it. Who holds it does not
// count, as a hold ends with its connection.
func (a *act) openTo(id string, k kind) *scene.View {
	e, no := a.find(id)
	if no != nil || first(a.permit(k), a.gate(e, evenLocked)) != nil {
		return nil
	}
	view := a.room.Viewer(a.actor.ID).View(e)
	view.HeldBy, view.Stream, view.EffectiveBodyType = "", 0, ""
	return &view
}
