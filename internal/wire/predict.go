package wire

import (
	"math"

	"github.com/baize/baize/room/scene"
)

// Baseline is a pose just as a client decoded it, with what later poses are predicted from.
type Baseline struct {
	Pose
	Tick uint32
	// Seq numbers the snapshot, counting on where the 16 bits on the wire wrap.
	Seq uint32

	// slope and bend are the first and second divided differences of x and z along the chain of
	// baselines. span is the ticks since the one before, and 0 for a whole pose.
	slope, bend [2]float64
	span        uint8
	// level and heightGuess are contexts for the records that build on this one.
	level, heightGuess uint8
}

// The parts of a pose that are each predicted by a guess of their own.
const (
	height = iota
	ground
	spin
)

// The guesses. All but the last carry on at a share of the speed between the two baselines.
const (
	guessStill = iota
	guessHalf
	guessSteady
	// guessCurved is free fall for the height, a parabola on the ground, and three quarters of a spin.
	guessCurved
	guesses
)

var speedShare = [guesses]float64{0, 0.5, 1, 0.75}

const (
	// halfGravity is in units a tick squared: 25 units/s² at 60 ticks a second.
	halfGravity = 1.0 / 288
	maxSpan     = 64
)

func (r *record) needsEarlier() bool {
	return r.guess[height] != guessStill || r.guess[spin] != guessStill ||
		r.guess[ground] == guessHalf || r.guess[ground] == guessSteady
}

func (r *record) positionScale() float64 {
	return mul(positionScale[r.grain], float64(uint64(1)<<r.zoom))
}

func span(from, to uint32) float64 { return float64(min(max(to-from, 1), maxSpan)) }

// forecast predicts a pose from two that the client holds.
type forecast struct {
	latest, earlier *Baseline
	// ahead is the ticks from latest to the pose, and behind those from earlier to latest.
	ahead, behind float64
}

func newForecast(tick uint32, latest, earlier *Baseline) forecast {
	if earlier == nil {
		earlier = latest
	}
	return forecast{latest, earlier, span(latest.Tick, tick), span(earlier.Tick, latest.Tick)}
}

// position predicts one axis, in steps of 1/scale.
func (f *forecast) position(axis int, guess uint64, scale float64) int64 {
	at := f.latest.Position[axis]
	travel := mul(at-f.earlier.Position[axis], f.ahead/f.behind)
	switch {
	case guess != guessCurved:
		at += mul(travel, speedShare[guess])
	case axis == 1:
		at += travel - mul(halfGravity, mul(f.ahead, f.ahead+f.behind))
	default:
		at += mul(f.ahead, f.latest.slope[axis/2]+mul(f.latest.bend[axis/2], f.ahead+float64(f.latest.span)))
	}
	return round(min(max(mul(at, scale), -maxSteps), maxSteps))
}

func (f *forecast) rotation(guess uint64) scene.Quat {
	if guess == guessStill {
		return f.latest.Rotation
	}
	turn := turnBetween(f.earlier.Rotation, f.latest.Rotation)
	return turned(f.latest.Rotation, stretched(turn, mul(speedShare[guess], f.ahead/f.behind)))
}

// partOf gives the part that predicts each axis of a position.
var partOf = [3]int{ground, height, ground}

// rebuild returns the pose that a record stands for. Both ends keep it as a baseline.
func (r *record) rebuild(seq, tick uint32, latest, earlier *Baseline) Baseline {
	b := Baseline{Pose: Pose{Handle: uint32(r.next - 1), Resting: r.resting}, Tick: tick, Seq: seq}
	if r.isWhole() {
		b.Rotation, b.level = fromSmallestThree(r.largest, r.turn, turnScale[r.grain]), errorLevels-1
		if r.grain != Exact {
			b.Position = fromSteps(r.position, r.positionScale())
			return b
		}
		for axis, bits := range r.position {
			b.Position[axis] = float64(math.Float32frombits(uint32(bits)))
		}
		return b
	}

	f, scale := newForecast(tick, latest, earlier), r.positionScale()
	b.Rotation = turned(f.rotation(r.guess[spin]), fromSteps(r.turn, turnScale[r.grain]))
	for axis, steps := range r.position {
		b.Position[axis] = float64(f.position(axis, r.guess[partOf[axis]], scale)+steps) / scale
	}
	for i := range 2 {
		b.slope[i] = (b.Position[2*i] - latest.Position[2*i]) / f.ahead
		if latest.span > 0 {
			b.bend[i] = (b.slope[i] - latest.slope[i]) / (f.ahead + float64(latest.span))
		}
	}
	b.span, b.heightGuess = uint8(f.ahead), uint8(r.guess[height])
	b.level = uint8((bitLength(r.turn[0]) + bitLength(r.turn[2])) / 2)
	return b
}
