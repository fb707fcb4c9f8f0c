package room

import (
	"cmp"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// leastNamedCell tells the squares of a board from a grid that only keeps pieces tidy.
const leastNamedCell = 0.5

// Beneath returns what a piece at a point lies on, of all that a seat and an audience see. Over a board
// with named cells, it also returns that board and the cell.
func (r *Room) Beneath(e *Entity, point scene.Vec3, seat scene.Seat, audience Audience) (under, board *Entity, cell string) {
	low, high := plumb(point)
	return topmost(r.Near(low, high, e, seat), point, audience)
}

// plumb returns the thin box from a point down through the table.
func plumb(point scene.Vec3) (low, high scene.Vec3) {
	const reach = 0.01
	return scene.Vec3{point[0] - reach, -1, point[2] - reach}, point.Add(scene.Vec3{reach, 0, reach})
}

func (e *Entity) namesCells() bool {
	return e.Grid != nil && e.Grid.Cell >= leastNamedCell && e.FacesUp()
}

func topmost(below []*Entity, point scene.Vec3, audience Audience) (under, board *Entity, cell string) {
	isOver := func(one, other *Entity) bool {
		return other == nil || cmp.Or(cmp.Compare(one.world.Position[1], other.world.Position[1]), cmp.Compare(one.ID, other.ID)) > 0
	}
	for _, other := range below {
		if audience&^other.seenBy != 0 || other.Holder() != "" || other.Kind() == catalog.Card {
			continue
		}
		if other.namesCells() && isOver(other, board) {
			board = other
		}
		if isOver(other, under) {
			under = other
		}
	}
	if board != nil {
		cell = board.Grid.Name(board.world.LocalPoint(point))
	}
	return under, board, cell
}
