package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// chooser finds the cheapest of some guesses for one part of a pose. A decoder does not depend on how.
type chooser struct {
	tree []odds
	// The best so far leaves size to send, and has a chance of being named.
	size, chance float64
	guess        uint64
}

func newChooser(tree []odds) chooser { return chooser{tree: tree[:guesses], size: 1} }

// consider weighs a guess by a number whose logarithm is about twice the bits that it leaves to
// send, plus its own bits. Those count half, or a guess that is rare so far would never be tried.
func (c *chooser) consider(guess uint64, left vec) {
	size := (math.Abs(left.x) + 1.5) * (math.Abs(left.y) + 1.5) * (math.Abs(left.z) + 1.5)
	size *= size
	paths := int64(1)
	for node := guesses + guess; node > 1; node /= 2 {
		no := int64(c.tree[node/2].chance())
		paths *= no + int64(node&1)*(4096-2*no)
	}
	if chance := float64(paths); size*c.chance < c.size*chance {
		c.size, c.chance, c.guess = size, chance, guess
	}
}

// nearestShare returns the guess that carries on at the share of a steady motion which comes nearest to
// the actual one. That spares trying them all. It returns backwards for a motion that has turned back.
func nearestShare(actual, steady vec, backwards uint64) uint64 {
	along := guessSteady * (actual.x*steady.x + actual.y*steady.y + actual.z*steady.z)
	switch whole := steady.square(); {
	case along < -whole/2:
		return backwards
	case along < guessSteady*whole:
		return uint64(along/whole + 0.5)
	}
	return guessSteady
}

// guessAt picks the guess for each part of a pose, and keeps the steps that they leave.
func (r *record) guessAt(pose *scene.Pose, f *forecast, m *Model) {
	target := quatOf(pose.Rotation)
	guessed := r.guessSpin(target, f, m)
	r.turn = nearestPoint(turnBetween(guessed, target).times(turnScale[r.grain]), false)
	f.settle(r, guessed)

	scale, to, at, before := r.positionScale(), &pose.Position, &f.latest.Position, &f.earlier.Position
	moved := vec{to[0] - at[0], to[1] - at[1], to[2] - at[2]}.times(scale)
	steady := vec{at[0] - before[0], at[1] - before[1], at[2] - before[2]}.times(f.ratio * scale)
	miss := func(axis int, guess uint64) float64 { return (to[axis] - f.position(axis, guess)) * scale }

	r.guess[ground], r.guess[height] = guessStill, guessStill
	if along := (vec{moved.x, 0, moved.z}); along.square() >= 1 {
		c := newChooser(r.guessOdds(m, ground, f.latest))
		for _, guess := range [...]uint64{nearestShare(along, vec{steady.x, 0, steady.z}, guessLanded), guessChain, guessCurved} {
			c.consider(guess, vec{miss(0, guess), 0, miss(2, guess)})
		}
		r.guess[ground] = c.guess
	}
	if math.Abs(moved.y) >= 1 {
		c := newChooser(r.guessOdds(m, height, f.latest))
		for _, guess := range [...]uint64{nearestShare(vec{y: moved.y}, vec{y: steady.y}, guessStill), guessChain, guessCurved, guessLanded} {
			c.consider(guess, vec{y: miss(1, guess)})
		}
		r.guess[height] = c.guess
	}
	left := func(axis int) float64 { return to[axis]*scale - float64(f.steps(axis, r.guess[partOf[axis]], scale)) }
	r.offset = nearestPoint(vec{left(0), left(1), left(2)}, r.guess[height] == guessStill)
}

// guessSpin picks the guess for a rotation, and returns the rotation that it gives.
func (r *record) guessSpin(target quat, f *forecast, m *Model) quat {
	whole, scale := turnBetween(f.from, target), turnScale[r.grain]
	r.guess[spin] = guessStill
	if whole.square()*scale*scale < 1 {
		return f.from
	}
	c, share := newChooser(r.guessOdds(m, spin, f.latest)), nearestShare(whole, f.onward(guessSteady), guessCurved)
	c.consider(share, remainder(whole, f.onward(share), scale))
	c.consider(guessChain, remainder(whole, f.onward(guessChain), scale))
	flat := f.rotation(guessLanded)
	c.consider(guessLanded, turnBetween(flat, target).times(scale))
	if r.guess[spin] = c.guess; c.guess == guessLanded {
		return flat
	}
	return f.rotation(c.guess)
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
