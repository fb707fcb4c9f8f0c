package intents

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	spreadRow  = 13
	spreadMost = 156
	// spreadReach is how many places each way from the rows before its deck a spread may use.
	spreadReach = 13
)

// spread lays a deck's cards out in rows, from its top, the way up that it lies. It covers no piece:
// cards for which the table has no room stay in the deck.
type spread search

func (in *spread) apply(a *act) *Refusal {
	deck, no := a.deck(in.ID, 0)
	if no != nil {
		return no
	}
	n := len(deck.Items)
	if n > spreadMost {
		return refuse(Limit, words.SpreadTooLarge(spreadMost))
	}
	rows := a.rowsBefore(deck)
	low, _ := deck.Bounds()
	places := rows.places(a.freeIn(rows, deck, low[1]+thickestMat), n)
	if len(places) < n {
		places = rows.places(a.freeIn(rows, deck, low[1]+thickestBoard), n)
	}
	if len(places) == 0 {
		return refuse(Limit, words.NoRoomToSpread(deck.Name()))
	}
	rotation := choose(deck.FacesUp(), rows.facing, turnedOver(rows.facing))
	for _, p := range places {
		card := a.takeOut(deck, topIndex(deck))
		a.room.Move(card, scene.Pose{Position: rows.at(p), Rotation: rotation})
		a.lower(card)
	}
	a.irreversible = a.irreversible || deck.Exposed
	a.emit(room.Dealt{}, deck)
	a.note(deck, choose(len(places) == n, words.Spread(deck.Name()), words.SpreadPart(deck.Name(), countedIn(deck, n-len(places)))))
	a.dissolvePile(deck)
	return nil
}

// cardPlace is a place for a card, counted from the first of the rows.
type cardPlace struct{ column, row int }

// cardRows are where a deck's cards would go on an empty table. Their measures are in the actor's frame.
type cardRows struct {
	facing        scene.Quat
	first, pitch  scene.Vec3
	columns, rows int
}

// rowsBefore returns rows that start just in front of a deck, pushed onto the table.
func (a *act) rowsBefore(deck *room.Entity) cardRows {
	r := cardRows{facing: a.room.Facing(a.actor.Seat), pitch: deck.Shape().Times(deck.World().Scale).Mul(1.06)}
	table, n := a.room.Settings().Table.Size, len(deck.Items)
	reach := r.turned(scene.Vec3{table[0], 0, table[1]}).Mul(0.5)
	r.columns = min(n, spreadRow, max(1, int(2*reach[0]/r.pitch[0])))
	r.rows = (n + r.columns - 1) / r.columns
	half := scene.Vec3{float64(r.columns-1) / 2, 0, float64(r.rows-1) / 2}.Times(r.pitch)
	centre := r.facing.Inverse().Rotate(deck.World().Position).Add(scene.Vec3{0, 0, half[2] + r.pitch[2]})
	for _, axis := range [2]int{0, 2} {
		leeway := max(0, reach[axis]-half[axis]-r.pitch[axis]/2-scene.SnapTolerance)
		centre[axis] = min(max(centre[axis], -leeway), leeway)
	}
	r.first = centre.Sub(half)
	return r
}

// turned takes a box's size between the actor's frame and the world's.
func (r cardRows) turned(size scene.Vec3) scene.Vec3 {
	return scene.Transform{Pose: scene.Pose{Rotation: r.facing}, Scale: scene.Vec3{1, 1, 1}}.Extent(size).Mul(2)
}

func (r cardRows) at(p cardPlace) scene.Vec3 {
	return r.facing.Rotate(r.first.Add(scene.Vec3{float64(p.column), 0, float64(p.row)}.Times(r.pitch)))
}

// freeIn returns the free places in and around the rows, in reading order. The deck keeps its own.
func (a *act) freeIn(r cardRows, deck *room.Entity, floor float64) []cardPlace {
	var free []cardPlace
	footprint := r.turned(r.pitch)
	apart := deck.World().Extent(deck.Shape()).Add(footprint.Mul(0.5))
	for row := -spreadReach; row < r.rows+spreadReach; row++ {
		for column := -spreadReach; column < r.columns+spreadReach; column++ {
			spot := r.at(cardPlace{column, row})
			gap := spot.Sub(deck.World().Position)
			if (math.Abs(gap[0]) >= apart[0] || math.Abs(gap[2]) >= apart[2]) && a.isFree(deck, spot, footprint, floor) {
				free = append(free, cardPlace{column, row})
			}
		}
	}
	return free
}

// places chooses up to n of the free places, in reading order: the nearest block that is whole, or
// else those that are nearest to the rows.
func (r cardRows) places(free []cardPlace, n int) []cardPlace {
	isFree := map[cardPlace]bool{}
	for _, p := range free {
		isFree[p] = true
	}
	for _, corner := range nearestFirst(free, func(p cardPlace) int { return p.column*p.column + p.row*p.row }) {
		var block []cardPlace
		for p := corner; len(block) < n && isFree[p]; {
			block = append(block, p)
			p = cardPlace{corner.column + len(block)%r.columns, corner.row + len(block)/r.columns}
		}
		if len(block) == n {
			return block
		}
	}
	outside := func(p cardPlace) int { return max(0, -p.column, p.column-r.columns+1, -p.row, p.row-r.rows+1) }
	nearest := nearestFirst(free, outside)[:min(n, len(free))]
	return slices.DeleteFunc(free, func(p cardPlace) bool { return !slices.Contains(nearest, p) })
}

func nearestFirst(places []cardPlace, distance func(cardPlace) int) []cardPlace {
	return slices.SortedStableFunc(slices.Values(places), func(p, q cardPlace) int { return cmp.Compare(distance(p), distance(q)) })
}
