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

	// These follow the chain of baselines, whose links are a round trip long and so less noisy than
	// the last two poses. span is the ticks since the one before, or 0 for a whole pose, and turn the
	// turn since then. slope and bend are the position's first and second divided differences.
	turn        vec
	slope, bend scene.Vec3
	// halfEdge is that of the largest cube that would have stayed above the table all along.
	halfEdge float64
	span     uint8
	// surprise and spinGuess are contexts for the records that build on this one.
	surprise, spinGuess uint8
}

// The parts of a pose that are each predicted by a guess of their own, in the order of travel.
const (
	spin = iota
	ground
	height
)

// The guesses. Those up to guessSteady carry on at that many quarters of the speed between the
// latest baseline and the earlier one.
const (
	guessStill  = 0
	guessSteady = 4
	// guessChain carries on at the speed along the chain, and in free fall.
	guessChain = 5
	// guessCurved is a parabola on the ground, free fall for the height, and a rebound for the spin.
	guessCurved = 6
	// guessLanded is a cube on the table: it lies flat, touches the table, or rebounds along it.
	guessLanded = 7
	guesses     = 8
)

const (
	// halfGravity is in units a tick squared: 25 units/s² at 60 ticks a second.
	halfGravity = 1.0 / 288
	// rebound is the share of its speed that a piece is guessed to keep when it turns back.
	rebound = -0.25
	maxSpan = 64
	// wholeSurprise is the residual to expect after a whole pose, which tells no speed.
	wholeSurprise = 128
)

func (r *record) positionScale() float64 {
	return mul(positionScale[r.grain], float64(uint64(1)<<r.zoom))
}

func span(from, to uint32) float64 { return float64(min(max(to-from, 1), maxSpan)) }

// forecast predicts a pose from two that the client holds, which may be the same one.
type forecast struct {
	latest, earlier *Baseline
	// ahead is the ticks from latest to the pose, and behind those from earlier to latest.
	ahead, behind float64
	ratio         float64
	// from is latest's rotation, and turn the turn to it from earlier's.
	from quat
	turn vec
	// decoded and reach are the pose's rotation and its cubeReach, after settle.
	decoded quat
	reach   float64
}

func newForecast(tick uint32, latest, earlier *Baseline) forecast {
	ahead, behind, from := span(latest.Tick, tick), span(earlier.Tick, latest.Tick), quatOf(latest.Rotation)
	return forecast{
		latest: latest, earlier: earlier, ahead: ahead, behind: behind, ratio: ahead / behind,
		from: from, turn: turnBetween(quatOf(earlier.Rotation), from),
	}
}

func (f *forecast) rotation(guess uint64) quat {
	switch guess {
	case guessStill:
		return f.from
	case guessLanded:
		return f.from.flattened()
	}
	return f.from.turned(f.onward(guess))
}

// onward returns the turn from latest's rotation of a guess that is neither still nor landed.
func (f *forecast) onward(guess uint64) vec {
	share := float64(guess) / guessSteady
	switch guess {
	case guessChain:
		return stretched(f.latest.turn, f.ahead/max(float64(f.latest.span), 1))
	case guessCurved:
		share = rebound
	}
	return stretched(f.turn, mul(share, f.ratio))
}

// settle works out a record's rotation from its guess's. The prediction of its position needs it.
func (f *forecast) settle(r *record, guessed quat) {
	f.decoded = guessed.turned(fromSteps(r.turn, turnScale[r.grain]))
	f.reach = f.decoded.cubeReach()
}

func (f *forecast) position(axis int, guess uint64) float64 {
	b := f.latest
	at := b.Position[axis]
	travel, chained := mul(at-f.earlier.Position[axis], f.ratio), f.ahead+float64(b.span)
	switch vertical := axis == 1; {
	case guess <= guessSteady:
		return at + mul(travel, float64(guess)/guessSteady)
	case guess == guessChain && vertical:
		return at + mul(f.ahead, b.slope[axis]-mul(halfGravity, chained))
	case guess == guessChain:
		return at + mul(f.ahead, b.slope[axis])
	case guess == guessCurved && vertical:
		return at + (travel - mul(halfGravity, mul(f.ahead, f.ahead+f.behind)))
	case guess == guessCurved:
		return at + mul(f.ahead, b.slope[axis]+mul(b.bend[axis], chained))
	case vertical:
		return mul(b.halfEdge, f.reach)
	default:
		return at + mul(travel, rebound)
	}
}

// steps returns a predicted position on the grid of 1/scale.
func (f *forecast) steps(axis int, guess uint64, scale float64) int64 {
	return round(min(max(mul(f.position(axis, guess), scale), -maxSteps), maxSteps))
}

// partOf gives the part that predicts each axis of a position.
var partOf = [3]int{ground, height, ground}

// wholePose returns what a whole record stands for. Both ends keep it as a baseline.
func (r *record) wholePose(seq, tick uint32) Baseline {
	b := Baseline{Pose: Pose{Handle: uint32(r.next - 1), Resting: r.resting}, Tick: tick, Seq: seq, surprise: wholeSurprise}
	rotation := fromSmallestThree(r.largest, r.turn, partScale[r.grain])
	if r.grain == Exact {
		for axis, bits := range r.offset {
			b.Position[axis] = float64(math.Float32frombits(uint32(bits)))
		}
	} else {
		b.Position = fromSteps(r.place, r.positionScale()).array()
	}
	b.Rotation, b.halfEdge = rotation.array(), b.Position[1]/rotation.cubeReach()
	return b
}

// predictedPose is wholePose for a record that builds on baselines, and whose forecast is settled.
func (r *record) predictedPose(seq, tick uint32, f *forecast) Baseline {
	b := Baseline{Pose: Pose{Handle: uint32(r.next - 1), Resting: r.resting}, Tick: tick, Seq: seq}
	b.Rotation = f.decoded.array()
	scale, surprise := r.positionScale(), uint64(0)
	for axis, steps := range r.offset {
		b.Position[axis] = float64(f.steps(axis, r.guess[partOf[axis]], scale)+steps) / scale
		b.slope[axis] = (b.Position[axis] - f.latest.Position[axis]) / f.ahead
		if f.latest.span > 0 {
			b.bend[axis] = (b.slope[axis] - f.latest.slope[axis]) / (f.ahead + float64(f.latest.span))
		}
		surprise += magnitude(r.turn[axis])
	}
	b.turn = turnBetween(f.from, f.decoded)
	b.halfEdge = min(f.latest.halfEdge, b.Position[1]/f.reach)
	b.span, b.surprise, b.spinGuess = uint8(f.ahead), uint8(min(surprise/3, math.MaxUint8)), uint8(r.guess[spin])
	return b
}
