package scripts

import (
	"cmp"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/turns"
	"github.com/baize/baize/room/scene"
)

// The values of Turns.type.
const automaticOrder, customOrder = 1, 2

func (rt *runtime) turnPassed(passed turns.Passed) {
	var before *player
	from, to := "", colorOfSeat(passed.To)
	if passed.From != "" {
		from = colorOfSeat(passed.From)
		before = rt.playerOfColor(from)
		rt.tellAll(onPlayerTurnEnd, from, to)
	}
	rt.tellAll(onPlayerTurnStart, to, from)
	rt.tellAll(onPlayerTurn, rt.playerOfColor(to), before)
}

// editTurns changes the room's turns. Those forget their direction while they are off, and scripts' do not.
func (c *call) editTurns(change func(*scene.Turns)) {
	t := turns.Of(c.room)
	t.Reversed = c.reversed()
	change(&t)
	c.keep("Turns.reversed", t.Reversed)
	c.change(func() *intents.Refusal { return turns.Set(c.act, t) })
}

func (rt *runtime) reversed() bool {
	t := turns.Of(rt.room)
	return t.Reversed || !t.On && rt.kept["Turns.reversed"] == true
}

func colorsOf(seats []scene.Seat) (list []string) {
	for _, seat := range seats {
		list = append(list, colorOfSeat(seat))
	}
	return list
}

// playing returns the seats that get a turn, in their order.
func (rt *runtime) playing() []scene.Seat {
	t := turns.Of(rt.room)
	return slices.DeleteFunc(turns.Circle(t), func(seat scene.Seat) bool { return seat != t.Seat && rt.room.Seated(seat) == nil })
}

func bindTurns(b members[*runtime]) {
	b.variable("enable", func(rt *runtime, _ *call) any { return turns.Of(rt.room).On }, func(rt *runtime, to arg) {
		first, _ := rt.kept["Turns.first"].(string)
		delete(rt.kept, "Turns.first")
		to.editTurns(func(t *scene.Turns) {
			t.On, t.Seat, t.Round = to.truthOr(false), cmp.Or(t.Seat, scene.Seat(first)), max(t.Round, 1)
		})
	})
	b.variable("turn_color", func(rt *runtime, _ *call) any { return titled(string(turns.Of(rt.room).Seat)) }, func(rt *runtime, to arg) {
		if to.textOr("") == "" {
			return
		}
		if seat := to.player().seat; turns.Of(rt.room).On {
			to.editTurns(func(t *scene.Turns) { t.Seat = cmp.Or(seat, t.Seat) })
		} else {
			rt.keep("Turns.first", string(seat))
		}
	})
	b.variable("order", func(rt *runtime, _ *call) any { return colorsOf(turns.Of(rt.room).Order) }, func(_ *runtime, to arg) {
		var order []scene.Seat
		for item := range to.items() {
			if seat := item.player().seat; seat != "" && !slices.Contains(order, seat) {
				order = append(order, seat)
			}
		}
		to.editTurns(func(t *scene.Turns) { t.Order = order })
	})
	b.variable("type", func(rt *runtime, _ *call) any {
		if len(turns.Of(rt.room).Order) > 0 {
			return customOrder
		}
		return rt.keptOr("Turns.type", automaticOrder)
	}, func(rt *runtime, to arg) {
		if rt.keep("Turns.type", to.number()); to.whole() == automaticOrder {
			to.editTurns(func(t *scene.Turns) { t.Order = nil })
		}
	})
	b.variable("reverse_order", func(rt *runtime, _ *call) any { return rt.reversed() }, func(_ *runtime, to arg) {
		to.editTurns(func(t *scene.Turns) { t.Reversed = to.truthOr(false) })
	})
	b.variable("disable_interactations", func(rt *runtime, _ *call) any { return turns.Of(rt.room).Enforce }, func(_ *runtime, to arg) {
		to.editTurns(func(t *scene.Turns) { t.Enforce = to.truthOr(false) })
	})
	remember(b, record{"skip_empty_hands", false, "pass_turns", true})
	b.fn("endTurn", func(rt *runtime, c *call) any {
		if turns.Of(rt.room).Seat == "" {
			return false
		}
		c.change(func() *intents.Refusal { return turns.Pass(rt.act, "") })
		return true
	})
	b.fn("getTurnOrder", func(rt *runtime, _ *call) any { return colorsOf(rt.playing()) })
	neighbour := func(step int) func(*runtime, *call) any {
		return func(rt *runtime, _ *call) any {
			seats := rt.playing()
			if len(seats) == 0 {
				return nil
			}
			return colorOfSeat(seats[(slices.Index(seats, turns.Of(rt.room).Seat)+step+2*len(seats))%len(seats)])
		}
	}
	b.fn("getNextTurnColor", neighbour(1))
	b.fn("getPreviousTurnColor", neighbour(-1))
}
