package room

import (
	"iter"

	"github.com/baize/baize/room/fog"
)

// longestCharted is the most units along a wall that is listed in each patch that it reaches into.
const longestCharted = 16

// chart sorts a map's walls by their place, so that a step of a figure need not go over thousands.
// It is dropped when one of them changes, or when any piece comes or goes.
type chart struct {
	// walls are those that stand where the journal has them, and loose is every other piece.
	walls map[fog.At][]*Entity
	loose []*Entity
	// early is whether a wall is loose only because the journal has yet to catch up with it.
	early bool
}

func (r *Room) chart() *chart {
	if r.sight.chart != nil {
		return r.sight.chart
	}
	c := &chart{walls: map[fog.At][]*Entity{}}
	for _, e := range r.entities {
		low, high := e.extent.Low, e.extent.High
		wall := e.blocks() && max(high.X-low.X, high.Z-low.Z) <= longestCharted
		if e.loose = !wall || e.journaled != e.Local; e.loose {
			c.loose, c.early = append(c.loose, e), c.early || wall
			continue
		}
		for at := range e.extent.Patches() {
			c.walls[at] = append(c.walls[at], e)
		}
	}
	r.sight.chart = c
	return c
}

// rechart follows a change to an entity.
func (r *Room) rechart(e *Entity) {
	if !e.loose || e.gone {
		e.loose, r.sight.chart = false, nil
	}
}

// within yields the pieces that reach into some patches, in no order, and some more than once.
func (c *chart) within(places fog.Places) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range c.loose {
			if places.Meet(e.extent) && !yield(e) {
				return
			}
		}
		for at := range places {
			for _, e := range c.walls[at] {
				if !yield(e) {
					return
				}
			}
		}
	}
}
