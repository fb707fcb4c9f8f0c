package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// chooser finds the cheapest guess for one part of a pose. A decoder does not depend on how.
type chooser struct {
	odds  []odds
	cost  float64
	guess uint64
	// left is the steps from that guess to the pose.
	left scene.Vec3
}

// consider weighs a guess by a number whose logarithm is about twice the bits that it leaves to
// send, plus its own bits. Those count half, or a guess that is rare so far would never be tried.
func (c *chooser) consider(guess uint64, left scene.Vec3) {
	cost := (math.Abs(left[0]) + 1.5) * (math.Abs(left[1]) + 1.5) * (math.Abs(left[2]) + 1.5)
	if cost = cost * cost / chanceOf(c.odds, guess); guess == guessStill || cost < c.cost {
		c.cost, c.guess, c.left = cost, guess, left
	}
}

// settled reports that standing still leaves nothing, so that no other guess need be tried.
func (c *chooser) settled() bool { return c.guess == guessStill && square(c.left) < 1 }

// guessAt picks the guess for each part of a pose, and keeps the steps that they leave.
func (r *record) guessAt(pose scene.Pose, f *forecast, m *Model) {
	choose := func(part int, left func(guess uint64) scene.Vec3) scene.Vec3 {
		c := chooser{odds: r.guessOdds(m, part, f.latest)}
		for guess := range uint64(guesses) {
			if c.consider(guess, left(guess)); c.settled() {
				break
			}
		}
		r.guess[part] = c.guess
		return c.left
	}
	r.turn = nearestPoint(choose(spin, func(guess uint64) scene.Vec3 {
		return scaled(turnBetween(f.rotation(guess), pose.Rotation), turnScale[r.grain])
	}), false)

	rotation, scale := r.rotation(f), r.positionScale()
	left := func(axis int, guess uint64) float64 {
		return mul(pose.Position[axis], scale) - float64(f.position(axis, guess, rotation, scale))
	}
	offset := choose(ground, func(guess uint64) scene.Vec3 { return scene.Vec3{left(0, guess), 0, left(2, guess)} })
	offset[1] = choose(height, func(guess uint64) scene.Vec3 { return scene.Vec3{0, left(1, guess), 0} })[1]
	r.offset = nearestPoint(offset, r.guess[height] == guessStill)
}

// nearestPoint returns steps that are all even or all odd, but for a free y, and at most √5/2 from v.
func nearestPoint(v scene.Vec3, freeY bool) (steps [3]int64) {
	for odd := range int64(2) {
		for axis, x := range v {
			steps[axis] = 2*round((x-float64(odd))/2) + odd
		}
		if freeY {
			steps[1] = round(v[1])
		}
		if square(v.Sub(fromSteps(steps, 1))) <= 1.25 {
			break
		}
	}
	return steps
}
