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
	const reach = 0.01
	isOver := func(one, other *Entity) bool {
		return other == nil || cmp.Or(cmp.Compare(one.world.Position[1], other.world.Position[1]), cmp.Compare(one.ID, other.ID)) > 0
	}
	for _, other := range r.Near(scene.Vec3{point[0] - reach, -1, point[2] - reach}, point.Add(scene.Vec3{reach, 0, reach}), e, seat) {
		if audience&^other.seenBy != 0 || other.Holder() != "" || other.Kind() == catalog.Card {
			continue
		}
		if other.Grid != nil && other.Grid.Cell >= leastNamedCell && other.FacesUp() && isOver(other, board) {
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
