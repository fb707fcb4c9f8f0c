package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// chooser finds the cheapest guess for one part of a pose. A decoder does not depend on how.
type chooser struct {
	// chance holds that of each node of the choice's tree, whose leaves are the guesses.
	chance [2 * guesses]float64
	cost   float64
	guess  uint64
}

// start takes what standing still leaves, and reports whether other guesses are worth trying.
func (c *chooser) start(tree []odds, left vec) bool {
	c.guess = guessStill
	if left.square() < 1 {
		return false
	}
	c.chance[1], c.cost = 1, math.Inf(1)
	for node := 1; node < guesses; node++ {
		no := c.chance[node] * float64(tree[node].chance()) / 4096
		c.chance[2*node], c.chance[2*node+1] = no, c.chance[node]-no
	}
	c.consider(guessStill, left)
	return true
}

// consider weighs a guess by a number whose logarithm is about twice the bits that it leaves to
// send, plus its own bits. Those count half, or a guess that is rare so far would never be tried.
func (c *chooser) consider(guess uint64, left vec) {
	size := (math.Abs(left.x) + 1.5) * (math.Abs(left.y) + 1.5) * (math.Abs(left.z) + 1.5)
	if chance := c.chance[guesses+guess]; size*size < c.cost*chance {
		c.cost, c.guess = size*size/chance, guess
	}
}

// guessAt picks the guess for each part of a pose, and keeps the steps that they leave.
func (r *record) guessAt(pose *scene.Pose, f *forecast, m *Model) {
	var c chooser
	choose := func(part int, left func(guess uint64) vec) uint64 {
		if c.start(r.guessOdds(m, part, f.latest), left(guessStill)) {
			for guess := uint64(guessStill + 1); guess < guesses; guess++ {
				c.consider(guess, left(guess))
			}
		}
		r.guess[part] = c.guess
		return c.guess
	}
	target := quatOf(pose.Rotation)
	whole := turnBetween(f.from, target)
	guessed := f.rotation(choose(spin, func(guess uint64) vec {
		switch guess {
		case guessStill:
			return whole.times(turnScale[r.grain])
		case guessLanded:
			return turnBetween(f.rotation(guess), target).times(turnScale[r.grain])
		}
		return remainder(whole, f.onward(guess), turnScale[r.grain])
	}))
	r.turn = nearestPoint(turnBetween(guessed, target).times(turnScale[r.grain]), false)
	f.settle(r, guessed)

	scale := r.positionScale()
	miss := func(axis int, guess uint64) float64 { return (pose.Position[axis] - f.position(axis, guess)) * scale }
	along := choose(ground, func(guess uint64) vec { return vec{miss(0, guess), 0, miss(2, guess)} })
	above := choose(height, func(guess uint64) vec { return vec{0, miss(1, guess), 0} })
	left := func(axis int, guess uint64) float64 {
		return pose.Position[axis]*scale - float64(f.steps(axis, guess, scale))
	}
	r.offset = nearestPoint(vec{left(0, along), left(1, above), left(2, along)}, above == guessStill)
}

// remainder returns the turn that is left of whole after part, times scale. Up to its sign, it is
// turnBetween the two rotations that they lead to, without making either.
func remainder(whole, part vec, scale float64) vec {
	ww, pp := whole.square(), part.square()
	dot := whole.x*part.x + whole.y*part.y + whole.z*part.z
	left := vec{
		(1-pp)*whole.x - (1-ww)*part.x - 2*(whole.y*part.z-whole.z*part.y),
		(1-pp)*whole.y - (1-ww)*part.y - 2*(whole.z*part.x-whole.x*part.z),
		(1-pp)*whole.z - (1-ww)*part.z - 2*(whole.x*part.y-whole.y*part.x),
	}
	// The second is for the other way round.
	return left.times(scale / max(1+ww*pp+2*dot, ww+pp-2*dot))
}

// nearestPoint returns steps that are all even or all odd, but for a free y, and at most √5/2 from v.
func nearestPoint(v vec, freeY bool) [3]int64 {
	for odd := 0.0; ; odd++ {
		nearest := func(x float64) float64 { return 2*math.Floor((x-odd)/2+0.5) + odd }
		p := vec{nearest(v.x), nearest(v.y), nearest(v.z)}
		if freeY {
			p.y = math.Floor(v.y + 0.5)
		}
		if odd == 1 || (vec{v.x - p.x, v.y - p.y, v.z - p.z}).square() <= 1.25 {
			return [3]int64{int64(p.x), int64(p.y), int64(p.z)}
		}
	}
}
