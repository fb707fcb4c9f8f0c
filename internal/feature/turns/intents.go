package turns

import (
	"cmp"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// turns switches turns on or off. A field that is left out stays as it was.
type turns struct {
	intents.Header
	On *bool `json:"on"`
	// Order, if given, starts again at its first seat that has a player. An empty one is all seats, clockwise.
	Order   []scene.Seat `json:"order,omitzero"`
	Enforce *bool        `json:"enforce,omitzero"`
	// Seconds is how long a turn may take, or 0 for any time.
	Seconds *float64 `json:"seconds,omitzero"`
}

func (in *turns) Apply(a *intents.Act) *intents.Refusal {
	if in.On == nil {
		return intents.Refuse(intents.Invalid, needsOn)
	}
	t, line := Of(a.Room()), changed
	if *in.On && !t.On {
		line = turnedOn
	} else if t.On && !*in.On {
		line = turnedOff
	}
	t.On, t.Enforce, t.Seconds = *in.On, *cmp.Or(in.Enforce, &t.Enforce), *cmp.Or(in.Seconds, &t.Seconds)
	if in.Order != nil {
		t.Order, t.Seat, t.Reversed, t.Entry = in.Order, "", false, nil
	}
	a.Room().Note(room.Everyone, a.Actor(), line)
	return Set(a, t)
}

// endTurn passes the turn on.
type endTurn struct {
	intents.Header
	// To is the seat that gets it, in place of the next.
	To scene.Seat `json:"to,omitzero"`
}

func (in *endTurn) Apply(a *intents.Act) *intents.Refusal {
	t, no := mayDirect(a)
	switch {
	case no != nil:
		return no
	case in.To != "" && a.Room().Seated(in.To) == nil:
		return intents.Refuse(intents.Invalid, nobodyThere(in.To))
	case t.Seat != "" && t.Seat != a.Actor().Seat:
		a.Room().Note(room.Everyone, a.Actor(), endedFor(a.Sitter(t.Seat)))
	}
	return Pass(a, in.To)
}

// reverseTurns sends the turn round the other way, from the seat that has it.
type reverseTurns struct{ intents.Header }

func (*reverseTurns) Apply(a *intents.Act) *intents.Refusal {
	t, no := mayDirect(a)
	if no != nil {
		return no
	}
	t.Reversed = !t.Reversed
	a.Room().Note(room.Everyone, a.Actor(), reversed)
	return Set(a, t)
}

// mayDirect lets in an owner, the game master, the player whose turn it is, and any player once that one has left.
func mayDirect(a *intents.Act) (scene.Turns, *intents.Refusal) {
	t, p := Of(a.Room()), a.Actor()
	switch {
	case !t.On:
		return t, intents.Refuse(intents.Invalid, areOff)
	case !a.IsMaster() && p.Seat != t.Seat && a.Room().Seated(t.Seat) != nil:
		return t, intents.Refuse(intents.Forbidden, notYours(a.Sitter(t.Seat)))
	}
	return t, nil
}

// outOfTurn are the intents of players that enforced turns allow at any time. A batch's parts are checked.
var outOfTurn = []string{"arrange", "show", "release", "disown", "batch", "steps", "score", "saveTab", "deleteTab", "endTurn", "reverseTurns",
	"sketch", "unsketch", "trace", "vitals", "initiative"}

func forbid(a *intents.Act, intent string) *intents.Refusal {
	if waits(a.Room(), a.Actor()) && a.ChangesTable(intent) && !slices.Contains(outOfTurn, intent) {
		return intents.Refuse(intents.Forbidden, notYours(a.Sitter(Of(a.Room()).Seat)))
	}
	return nil
}

// waits reports whether enforced turns hold a player back. The game master is always free, and an owner
// while editing or while out of the order.
func waits(r *room.Room, p *room.Player) bool {
	t := Of(r)
	if !t.Enforce || t.Seat == "" || p.Seat == t.Seat || p.Seat == scene.Black {
		return false
	}
	return p.Role != scene.RoleOwner || (!r.Settings().EditMode && slices.Contains(Circle(t), p.Seat))
}
