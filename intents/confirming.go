package intents

import (
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// Two slips cannot be undone: showing what was secret, and putting a piece where one cannot see it. An
// intent's confirmed field says what the sender wants of either. With false it is refused, so that a
// person can be asked, and with true it goes ahead. Without the field, only an intent that leaves the
// exact place to the host is refused.

// careful reports whether an intent must not slip. Exact ones name the very place or zone that they mean.
func (a *act) careful(exact bool) bool {
	if a.confirmed != nil {
		return !*a.confirmed && !a.trusted
	}
	return !exact && !a.trusted
}

// isExact reports whether the sender, and not the host, chooses where an intent's pieces go.
func isExact(in action) bool {
	switch in := in.(type) {
	case *spawn:
		return !in.Land
	case *duplicate, *playCard, *spread, *flip, *roll:
		return false
	}
	return true
}

// confinedTo returns the audience beyond which an intent that works on pieces where they lie must show nothing.
func (a *act) confinedTo(in action) room.Audience {
	var ids []string
	switch in := in.(type) {
	case *spread:
		ids = []string{in.ID}
	case *duplicate:
		ids = choose(in.Position == nil, in.IDs, nil)
	}
	audience := choose(len(ids) == 0, room.Everyone, 0)
	for _, id := range ids {
		if e := a.viewer().Entity(id); e != nil {
			audience |= e.SeenBy()
		}
	}
	return audience
}

// checkSlip refuses writes that take a piece out of the actor's sight, show a secret one, or put a new one
// beyond an audience. It names no piece, and goes only by those that the actor knew or has made.
func (a *act) checkSlip(in action, writes []room.Write, confined room.Audience) *Refusal {
	turnsInPassing := false // other intents turn a face up only when that is their point
	switch in.(type) {
	case *batch, *release, *take: // its parts are checked, it must end its hold, and what it takes is a secret
		return nil
	case *rewind: // it moves nothing to where it has not been
		return nil
	case *set, *reparent:
		turnsInPassing = true
	}
	if (!a.room.Hides() && !turnsInPassing) || !a.careful(isExact(in)) {
		return nil
	}
	for _, w := range writes {
		before, _ := w.Before.(*room.State)
		after, _ := w.After.(*room.State)
		e := a.room.At(w.Key)
		if e == nil || after == nil || (before != nil && before.Local == after.Local && before.ParentKey == after.ParentKey) {
			continue
		}
		for member := range e.Subtree() {
			if member.LostTo(a.actor.Seat) {
				return refuse(Unconfirmed, words.WouldLose)
			}
			if before == nil && member.SeenBy()&^confined != 0 {
				return refuse(Unconfirmed, words.WouldSpill)
			}
			switch piece, face := member.Uncovered(a.actor.Seat); {
			case piece:
				return refuse(Unconfirmed, words.WouldShow)
			case face && turnsInPassing:
				return refuse(Unconfirmed, words.WouldTurnUp)
			}
		}
	}
	return nil
}

// checkUncovering refuses an edit of the zones that may show what they hid, whether or not it does.
func (a *act) checkUncovering(before room.Screens) *Refusal {
	return choose(a.careful(true) && a.room.MayUncover(before, a.actor.Seat), refuse(Unconfirmed, words.MayUncover), nil)
}

// checkTakenBack refuses an undo or a redo that has revealed something, unless it is a confirmed edit of
// the zones. Before are the hidden zones as they were.
func (a *act) checkTakenBack(s step, before room.Screens) *Refusal {
	if no := a.checkUncovering(before); no != nil {
		return no
	}
	if !a.room.Reveals(choose(s.player == a.actor.ID, a.actor.Seat, "")) {
		return nil
	}
	if a.confirmed == nil || !*a.confirmed || slices.ContainsFunc(s.diffs, func(d room.Diff) bool { return !d.OfZone() }) {
		return refuse(Forbidden, words.WouldReveal)
	}
	a.irreversible = true
	a.announce(words.ZoneRevealed)
	return nil
}

// inSight returns the pose at which a piece is let go. If the one that was asked for is hidden from the
// actor, that is where their hand last had it, and they are told. A card may go to a hand, wherever it is.
func (a *act) inSight(e *room.Entity, pose scene.Pose, exact bool) scene.Pose {
	if (!a.careful(exact) && !hasSight(e)) || !a.room.HidesFrom(a.actor.Seat, e, pose) || (e.Kind() == catalog.Card && e.Alone() && a.room.HandAt(pose.Position) != "") {
		return pose
	}
	a.room.Note(room.Only(a.actor.Seat), nil, words.KeptInSight)
	return e.World().Pose
}

// landOnItsSide lands a piece, but never by that shows it to someone or hides it.
func (a *act) landOnItsSide(e *room.Entity) {
	pose, id := e.World().Pose, e.ID
	a.land(e)
	if a.room.Entity(id) == e && a.room.Crosses(e, pose) {
		a.room.Move(e, pose)
	}
}

// acrossScreen reports whether a piece would be shown or hidden by moving over a point.
func (a *act) acrossScreen(e *room.Entity, point scene.Vec3) bool {
	at := e.World().Position
	return a.room.AudienceAt(scene.Vec3{point[0], at[1], point[2]}) != a.room.AudienceAt(at)
}
