package room

import (
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

// reported returns the viewer's game events that the rules have recorded among the changes. They name
// only pieces that the peer has, or had until this update.
func (v Viewer) reported(c *Changes, removed []string) (events []scene.GameEvent) {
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
				event.To = v.place(card, card.world.Position)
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

// place returns a point at which the viewer sees, or saw, a piece.
func (v Viewer) place(e *Entity, point scene.Vec3) *scene.Place {
	place := &scene.Place{}
	for axis, x := range point {
		place.Position[axis] = math.Round(x*1e3)/1e3 + 0 // never -0
	}
	if _, board, cell := v.room.Beneath(e, point, v.seat, Only(v.seat)); cell != "" {
		place.Board, place.Cell = v.ID(board), cell
	}
	return place
}
