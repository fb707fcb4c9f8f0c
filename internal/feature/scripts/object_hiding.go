package scripts

import (
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

// mostHiders is how many may be on one piece.
const mostHiders = 100

// hide sets or, with no players, removes one of the reasons for which a piece is hidden. A player knows
// all of a piece or none of it, so one that is only to be disguised is invisible too.
func (c *call) hide(o *object, hider string, players arg) {
	var seats []scene.Seat
	for item := range players.items() {
		if p := item.player(); (p.seat != "" || p.color == spectating) && !slices.Contains(seats, p.seat) {
			seats = append(seats, p.seat)
		}
	}
	if o.piece == nil || c.pieceOf(o) == nil { // nobody is shown a zone's box in play
		return
	}
	if o.hiders == nil {
		o.hiders = map[string][]scene.Seat{}
	}
	if len(o.hiders) == mostHiders && o.hiders[hider] == nil && seats != nil {
		c.errorf("a piece has at most %d hiders", mostHiders)
	}
	c.change(func() *intents.Refusal {
		if o.hiders[hider] = seats; seats == nil {
			delete(o.hiders, hider)
		}
		var all []scene.Seat
		for _, each := range o.hiders {
			all = append(all, each...)
		}
		c.room.Veil(o.piece, all...)
		return nil
	})
}

func bindHiding(b members[*object]) {
	for _, names := range [...][2]string{{"setHiddenFrom", "attachHider"}, {"setInvisibleTo", "attachInvisibleHider"}} {
		b.do(names[0], func(o *object, c *call) { c.hide(o, names[0], c.arg(0)) })
		b.do(names[1], func(o *object, c *call) {
			players := c.arg(2)
			if !c.arg(1).truthOr(false) {
				players.value = nil
			} else if !players.given() {
				players.value = c.result(colors)
			}
			c.hide(o, names[1]+shortened(c.arg(0).text(), 100), players)
		})
	}
}
