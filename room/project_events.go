package room

import (
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// reported returns the viewer's game events that the rules have recorded among the changes. They name
// only pieces that the peer has, or had until this update.
func (v Viewer) reported(c *Changes, removed []string, places *locator) (events []scene.GameEvent) {
	lost := map[string]bool{}
	for _, id := range removed {
		lost[id] = true
	}
	known := func(id string) string {
		if lost[id] || v.Entity(id) != nil {
			return id
		}
		return ""
	}
	sources := map[string]string{}
	for _, e := range c.Events {
		if !e.Audience.Has(v.seat) {
			continue
		}
		id := v.id(e.piece)
		event := scene.GameEvent{Player: e.Actor, Entity: known(id), Container: known(v.id(e.container))}
		switch what := e.What.(type) {
		case Left:
			event.Kind, sources[id] = scene.Left, event.Container
		case Entered:
			event.Kind = scene.Entered
		case Drawn:
			event.Kind, event.Seat, event.Container = scene.Drawn, what.Seat, sources[id]
		case Played:
			event.Kind, event.Seat, event.Face, event.Label = scene.Played, what.Seat, what.Face, what.Label
			if card := v.Entity(id); card != nil && card.Hand == "" {
				event.To = places.at(card, card.world.Position)
			}
		case Flipped:
			event.Kind = scene.Flipped
		case Shuffled:
			event.Kind = scene.Shuffled
		case TableSet:
			event.Kind, event.Player = scene.TableSet, firstWriter(c.Writes)
		case Reported:
			if what.readers.Include(v.reader) {
				event = what.GameEvent
				event.Dice = slices.Clone(event.Dice)
				for i := range event.Dice {
					event.Dice[i].Entity = known(event.Dice[i].Entity)
				}
			}
		}
		if event.Kind != "" && (event.Container != "" || e.container.id == "") {
			events = append(events, event)
		}
	}
	if slices.ContainsFunc(c.Events, setsTable) {
		return slices.DeleteFunc(events, func(e scene.GameEvent) bool { return e.Kind != scene.TableSet && e.Kind != scene.TurnBegan })
	}
	return append(events, scoredIn(c.Writes)...)
}

func firstWriter(writes []Write) string {
	if at := slices.IndexFunc(writes, func(w Write) bool { return w.by != "" }); at >= 0 {
		return writes[at].by
	}
	return ""
}

func scoredIn(writes []Write) (events []scene.GameEvent) {
	for _, w := range writes {
		var seat scene.Seat
		var points [2]float64
		for i, record := range [...]any{w.Before, w.After} {
			if score, ok := record.(*Score); ok {
				seat, points[i] = score.Seat, score.Points
			}
		}
		if points[0] != points[1] {
			events = append(events, scene.GameEvent{Kind: scene.Scored, Player: w.by, Seat: seat, Before: new(points[0]), Value: new(points[1])})
		}
	}
	return events
}

// locator names points for the events of one update. It finds the boards once, since a search under each
// piece of a heap would meet all the others.
type locator struct {
	viewer Viewer
	boards []boxed
	found  bool
}

type boxed struct {
	*Entity
	extent scene.Vec3
}

func (p *locator) boardsUnder(e *Entity, point scene.Vec3) (under []*Entity) {
	if !p.found {
		p.found = true
		for board := range p.viewer.room.Entities() {
			if board.namesCells() && board.inTheWay(p.viewer.seat) {
				p.boards = append(p.boards, boxed{board, board.world.Extent(board.Shape())})
			}
		}
	}
	low, high := plumb(point)
	for _, board := range p.boards {
		if meets(board.world.Position, board.extent, low, high) && !board.Within(e) {
			under = append(under, board.Entity)
		}
	}
	return under
}

// at returns a point at which the viewer sees, or saw, a piece.
func (p *locator) at(e *Entity, point scene.Vec3) *scene.Place {
	v := p.viewer
	place := &scene.Place{}
	for axis, x := range point {
		place.Position[axis] = math.Round(x*1e3)/1e3 + 0 // never -0
	}
	if _, board, cell := topmost(p.boardsUnder(e, point), point, Only(v.seat)); cell != "" {
		place.Board, place.Cell = v.ID(board), cell
	}
	return place
}
