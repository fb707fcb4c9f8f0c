package wire

import "math/bits"

// Grain is how finely a pose is sent.
type Grain uint8

// The grains. The errors are the most that a decoded pose can have.
const (
	// Coarse is within 0.004 units and 0.5 degrees.
	Coarse Grain = iota
	// Fine is within 0.001 units and 0.05 degrees.
	Fine
	// Exact has float32 positions, and rotations at least as precise.
	Exact
)

// Steps in a unit of position, of a turn and of a quaternion's part, by grain.
var (
	positionScale = [...]float64{Coarse: 280, Fine: 1250}
	turnScale     = [...]float64{Coarse: 514, Fine: 5160}
	partScale     = [...]float64{Coarse: 400, Fine: 4000, Exact: 1 << 25}
)

const (
	// maxZoom is the most times that a position's step is halved.
	maxZoom = 31
	// maxSteps bounds a position on its grid. One beyond it is sent Exact.
	maxSteps = 1 << 30
	// maxRecord is more than the bytes of the costliest record and the end of a snapshot: 59 flags
	// of 8 bits at worst, and 202 raw bits.
	maxRecord = 90
	// levels is how many expected sizes of a residual the model tells apart.
	levels = 8
)

// Model is what both ends have learnt about the records of a connection. A snapshot starts from
// the Model that an acknowledged one ended with.
type Model struct {
	more, resting, sameZoom  odds
	sameLatest, sameEarlier  odds
	grain                    [2][4]odds
	largest                  [4]odds
	guess                    [3][guesses][guesses]odds
	odd                      [2][2]odds
	gap, zoom                lengths
	latest, earlier          lengths
	wholeTurn, wholePosition [3]lengths
	residual                 [6][levels]lengths
}

// record is one pose of a snapshot, as the integers that travel. Each starts as a copy of the one
// before, and a field that does not travel keeps its value.
type record struct {
	// next is one more than the handle.
	next    uint64
	resting bool
	grain   Grain
	zoom    uint64
	// latest counts back from this snapshot to the one with the pose's baseline, or is 0 for a whole
	// pose. earlier counts on from there to a pose before that, or is 0 if there is none.
	latest, earlier uint64
	guess           [3]uint64
	// largest is the part that a whole rotation leaves out.
	largest uint64
	// turn is a whole rotation's other parts, or the steps from the predicted rotation.
	turn [3]int64
	// place is a whole position in steps. offset is the steps from a predicted position, or the bits
	// of an Exact one's float32s.
	place, offset [3]int64
}

func (r *record) isWhole() bool { return r.grain == Exact || r.latest == 0 }

// head codes what a decoder needs to find a record's baselines.
func (r *record) head(c *coder, m *Model, before *record) {
	r.next = before.next + 1 + c.number(&m.gap, r.next-before.next-1)
	r.resting = c.flag(&m.resting, r.resting)
	r.grain = Grain(c.choice(m.grain[index(r.resting)][:], uint64(r.grain)))
	if r.grain >= Exact {
		return
	}
	r.zoom = repeated(c, &m.sameZoom, &m.zoom, r.zoom, before.zoom)
	r.latest = repeated(c, &m.sameLatest, &m.latest, r.latest, before.latest)
	if r.latest != 0 {
		r.earlier = repeated(c, &m.sameEarlier, &m.earlier, r.earlier, before.earlier)
	}
}

func repeated(c *coder, same *odds, tree *lengths, v, before uint64) uint64 {
	if c.flag(same, v == before) {
		return before
	}
	return c.number(tree, v)
}

func index(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// body codes the rest of a record.
func (r *record) body(c *coder, m *Model, before *record, latest *Baseline) {
	if r.isWhole() {
		r.whole(c, m, before)
	} else {
		r.predicted(c, m, latest)
	}
}

func (r *record) whole(c *coder, m *Model, before *record) {
	r.largest = c.choice(m.largest[:], r.largest)
	for i := range 3 {
		r.turn[i] = c.signed(&m.wholeTurn[i], r.turn[i])
	}
	for i := range 3 {
		if r.grain == Exact {
			r.offset[i] = int64(c.raw(32, uint64(r.offset[i])))
		} else {
			// Pieces that start to move together tend to be neighbours.
			r.place[i] = before.place[i] + c.signed(&m.wholePosition[i], r.place[i]-before.place[i])
		}
	}
}

// predicted codes the guesses and what they leave. The three steps of a turn or an offset are all
// even or all odd: that lattice covers space with half the points that a plain grid needs. Only a
// height that is guessed to be still takes any step, so that a sliding piece stays level.
func (r *record) predicted(c *coder, m *Model, latest *Baseline) {
	for part := range r.guess {
		r.guess[part] = c.choice(r.guessOdds(m, part, latest), r.guess[part])
	}
	// A knock spoils the prediction on every axis, so each residual's size foretells the next.
	expected, odd := uint64(latest.surprise), false
	for i, steps := range [6]*int64{&r.turn[0], &r.turn[2], &r.turn[1], &r.offset[0], &r.offset[2], &r.offset[1]} {
		level := min(bits.Len64(expected/2), levels-1)
		if i%3 == 0 {
			odd = c.flag(&m.odd[i/3][min(level, 1)], *steps&1 != 0)
		}
		if tree := &m.residual[i][level]; i == 5 && r.guess[height] == guessStill {
			*steps = c.signed(tree, *steps)
		} else {
			*steps = c.sign(2*c.number(tree, magnitude(*steps)/2)+uint64(index(odd)), *steps)
		}
		if i == 0 {
			expected = (expected + 3*magnitude(*steps)) / 4
		} else {
			expected = (expected + magnitude(*steps) + 1) / 2
		}
	}
}

// guessOdds returns the odds of a part's guess, which depend on the guess before it.
func (r *record) guessOdds(m *Model, part int, latest *Baseline) []odds {
	if part == spin {
		return m.guess[spin][latest.spinGuess][:]
	}
	return m.guess[part][r.guess[part-1]][:]
}
