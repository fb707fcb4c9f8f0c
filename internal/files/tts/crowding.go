package tts

import (
	"cmp"

	"github.com/baize/baize/room/scene"
)

// leastShare is how far a size may shrink, by how well it is known.
var leastShare = [...]float64{measured: 1, estimated: 0.6, unknown: 0.3}

const (
	shrinkStep = 0.95
	// mostNeighbours keeps a heap cheap. Few more than this can stand around one piece.
	mostNeighbours = 16
)

// shrinkCrowded shrinks each kind of piece whose size is a guess until it clears what stood beside it.
// Nothing overlapped in the game, so an overlap means that the guess was too large.
func (c *converter) shrinkCrowded(roots []*piece) {
	var seen index
	for _, p := range roots {
		solids := c.solids(p)
		for _, s := range solids {
			near := seen.near(s.bounds)
			for _, other := range near[:min(len(near), mostNeighbours)] {
				c.separate(s, other)
			}
		}
		seen.add(solids...)
	}
	for _, p := range roots {
		if edges := c.shrunk(p); edges != p.edges && len(p.attached) == 0 {
			_, before, _ := extent(c.solids(p))
			p.edges = edges
			_, after, _ := extent(c.solids(p))
			p.pose.Position[1] += before - after
		}
		for _, member := range p.members() {
			member.known = measured // so that it does not shrink again
		}
	}
}

func (c *converter) separate(a, b *solid) {
	shared := min(a.top, b.top) - max(a.low, b.low)
	if shared < 0.5*min(a.top-a.low, b.top-b.low) || (a.owner.fixed() && b.owner.fixed()) {
		return
	}
	pair := [2]*solid{a, b}
	shares, least := [2]float64{1, 1}, [2]float64{1, 1}
	for i, s := range pair {
		if p := s.owner; len(p.attached) == 0 && p.known != measured {
			shares[i], least[i] = cmp.Or(c.shares[p.kin], 1), leastShare[p.known]
		}
	}
	meet := func(shares [2]float64) bool {
		var footprints [2]polygon
		for i, s := range pair {
			footprints[i] = s.footprint.scaled(point{s.owner.pose.Position[0], s.owner.pose.Position[2]}, shares[i], point{})
		}
		return footprints[0].meets(footprints[1])
	}
	if shares == least || !meet(shares) || meet(least) { // in the last case one lay on the other
		return
	}
	for meet(shares) {
		shares = [2]float64{max(shares[0]*shrinkStep, least[0]), max(shares[1]*shrinkStep, least[1])}
	}
	for i, s := range pair {
		if least[i] < 1 {
			c.shares[s.owner.kin] = shares[i]
		}
	}
}

// shrunk returns a piece's size after shrinkCrowded, which also holds for its like in bags.
func (c *converter) shrunk(p *piece) scene.Vec3 {
	share := c.shares[p.kin]
	if share == 0 || p.known == measured {
		return p.edges
	}
	edges := p.edges.Mul(share)
	return scene.Vec3{max(edges[0], thinnest), max(edges[1], min(p.edges[1], 0.04)), max(edges[2], thinnest)}
}
