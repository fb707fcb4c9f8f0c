package room

import (
	"iter"
	"math"
	"slices"

	"github.com/baize/baize/room/scene"
)

const (
	// With fewer changed entities than this, looking at each is quicker than an index.
	fewChanged = 32
	// An area of more than mostCells is not looked up, nor filed, cell by cell.
	cellWidth, mostCells = 1, 64
)

// changedPlaces finds the entities of the open transaction by place, as the engine has not heard of
// them yet. An entity that moves is added to its new cells, and does no harm in its old ones.
type changedPlaces struct {
	cells map[[2]int][]*changedPlace
	large []*changedPlace
	filed map[*Entity]*changedPlace
	// unfiled may have moved since they were filed.
	unfiled []*Entity
	// search numbers a lookup, which marks the places that it has seen.
	search int
}

type changedPlace struct {
	entity         *Entity
	centre, extent scene.Vec3
	cells          cellRange
	search         int
}

// cellRange is the cells from first to last. The zero value stands for too many.
type cellRange struct {
	first, last [2]int
	few         bool
}

func cellsOf(low, high scene.Vec3) cellRange {
	cell := func(p scene.Vec3) [2]int {
		return [2]int{int(math.Floor(p[0] / cellWidth)), int(math.Floor(p[2] / cellWidth))}
	}
	size := high.Sub(low)
	if (size[0]/cellWidth+1)*(size[2]/cellWidth+1) <= mostCells && low.Len() <= 2*scene.MaxCoordinate {
		return cellRange{cell(low), cell(high), true}
	}
	return cellRange{}
}

func (c cellRange) all() iter.Seq[[2]int] {
	return func(yield func([2]int) bool) {
		for x := c.first[0]; x <= c.last[0]; x++ {
			for z := c.first[1]; z <= c.last[1]; z++ {
				if !yield([2]int{x, z}) {
					return
				}
			}
		}
	}
}

// note takes a nil receiver, for a transaction that has needed no index.
func (p *changedPlaces) note(e *Entity) {
	if p != nil {
		p.unfiled = append(p.unfiled, e)
	}
}

func (p *changedPlaces) file(e *Entity) {
	if e.gone {
		return
	}
	place, filed := p.filed[e]
	if !filed {
		place = &changedPlace{entity: e}
		p.filed[e] = place
	}
	place.centre, place.extent = e.world.Position, e.world.Extent(e.Shape())
	cells := cellsOf(place.centre.Sub(place.extent), place.centre.Add(place.extent))
	if filed && cells == place.cells {
		return
	}
	place.cells = cells
	if !cells.few {
		p.large = append(p.large, place)
		return
	}
	for cell := range cells.all() {
		p.cells[cell] = append(p.cells[cell], place)
	}
}

// eachChangedNear visits each changed entity that meets a box, until visit returns false.
func (r *Room) eachChangedNear(low, high scene.Vec3, visit func(*Entity) bool) bool {
	cells := cellsOf(low, high)
	if len(r.open.stale) < fewChanged || !cells.few {
		return !slices.ContainsFunc(r.open.stale, func(e *Entity) bool { return e.meets(low, high) && !visit(e) })
	}
	p := r.fileChanged()
	p.search++
	stops := func(place *changedPlace) bool {
		seen := place.search == p.search
		place.search = p.search
		return !seen && meets(place.centre, place.extent, low, high) && !visit(place.entity)
	}
	for cell := range cells.all() {
		if slices.ContainsFunc(p.cells[cell], stops) {
			return false
		}
	}
	return !slices.ContainsFunc(p.large, stops)
}

func (r *Room) fileChanged() *changedPlaces {
	if r.open.places == nil {
		r.open.places = &changedPlaces{cells: map[[2]int][]*changedPlace{}, filed: map[*Entity]*changedPlace{}}
		r.open.places.unfiled = append(r.open.places.unfiled, r.open.stale...)
	}
	p := r.open.places
	for _, e := range p.unfiled {
		p.file(e)
	}
	p.unfiled = p.unfiled[:0]
	return p
}
