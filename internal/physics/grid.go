package physics

import "math"

const (
	smallestCell = 0.5
	gridLevels   = 24 // the widest cells are wider than any body
)

// grid finds bodies by their bounds. The engine's own index is current only after a step.
//
// It is a stack of grids on the table's plane, each with cells twice as wide as the last. A body is
// in the one cell that holds its centre, on the first level whose cells are as wide as it is. Cells
// are hashed into chains that run through the bodies, so a move allocates nothing.
type grid struct {
	chains  []*body
	total   int
	onLevel [gridLevels]int
}

type gridCell struct{ level, x, z int }

// gridEntry is a body's place in the grid.
type gridEntry struct {
	cell           gridCell
	previous, next *body
}

func cellWidth(level int) float64 { return smallestCell * float64(int(1)<<level) }

func cellAt(level int, x, z float64) gridCell {
	width := cellWidth(level)
	return gridCell{level, int(math.Floor(x / width)), int(math.Floor(z / width))}
}

func cellOf(bounds box) gridCell {
	size, centre, level := bounds.size(), bounds.centre(), 0
	for level < gridLevels-1 && cellWidth(level) < max(size[0], size[2]) {
		level++
	}
	return cellAt(level, centre[0], centre[2])
}

func (g *grid) chain(c gridCell) **body {
	hash := uint64(c.x)*0x9e3779b97f4a7c15 + uint64(c.z)*0xc2b2ae3d27d4eb4f + uint64(c.level)*0x165667b19e3779f9
	return &g.chains[(hash>>32)%uint64(len(g.chains))]
}

func (g *grid) add(b *body) {
	if g.total >= len(g.chains) {
		old := g.chains
		*g = grid{chains: make([]*body, max(64, 4*len(old)))}
		for _, moved := range old {
			for moved != nil {
				next := moved.entry.next
				g.add(moved)
				moved = next
			}
		}
	}
	cell := cellOf(b.bounds)
	head := g.chain(cell)
	b.entry = gridEntry{cell: cell, next: *head}
	if *head != nil {
		(*head).entry.previous = b
	}
	*head = b
	g.total++
	g.onLevel[cell.level]++
}

func (g *grid) remove(b *body) {
	e := b.entry
	if e.previous != nil {
		e.previous.entry.next = e.next
	} else {
		*g.chain(e.cell) = e.next
	}
	if e.next != nil {
		e.next.entry.previous = e.previous
	}
	g.total--
	g.onLevel[e.cell.level]--
}

// update follows a change of b's bounds.
func (g *grid) update(b *body) {
	if cellOf(b.bounds) != b.entry.cell {
		g.remove(b)
		g.add(b)
	}
}

// find appends the bodies whose bounds meet a box.
func (g *grid) find(into []*body, area box) []*body {
	start := len(into)
	for level, count := range g.onLevel {
		if count == 0 {
			continue
		}
		width := cellWidth(level)
		reach := area.grown(width / 2)
		if size := reach.size(); !within((size[0]/width+1)*(size[2]/width+1), 0, float64(len(g.chains))) || !usable(area.centre()) {
			return g.scan(into[:start], area)
		}
		first, last := cellAt(level, reach.low[0], reach.low[2]), cellAt(level, reach.high[0], reach.high[2])
		for x := first.x; x <= last.x; x++ {
			for z := first.z; z <= last.z; z++ {
				cell := gridCell{level, x, z}
				for b := *g.chain(cell); b != nil; b = b.entry.next {
					if b.entry.cell == cell && b.bounds.meets(&area) {
						into = append(into, b)
					}
				}
			}
		}
	}
	return into
}

// scan is find for an area with more cells than there are chains.
func (g *grid) scan(into []*body, area box) []*body {
	for _, b := range g.chains {
		for ; b != nil; b = b.entry.next {
			if b.bounds.meets(&area) {
				into = append(into, b)
			}
		}
	}
	return into
}
