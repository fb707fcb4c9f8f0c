package wire

// Grain is how finely a pose is sent.
type Grain uint8

// The grains. The errors are the most that a decoded pose can have.
const (
	// Coarse is within 0.004 units and 0.5 degrees.
	Coarse Grain = iota
	// Fine is within 0.001 units and 0.1 degrees.
	Fine
	// Exact has float32 positions, and rotations at least as precise.
	Exact
)

// Steps in a unit of position, and in a unit of a turn or of a quaternion's part, by grain.
var (
	positionScale = [...]float64{Coarse: 217, Fine: 1000}
	turnScale     = [...]float64{Coarse: 400, Fine: 2000, Exact: 1 << 25}
)

const (
	// maxZoom is the most times that a position's step is halved.
	maxZoom = 31
	// maxSteps bounds a position on its grid. One beyond it is sent Exact.
	maxSteps = 1 << 30
	// maxRecord is more than the bytes of the costliest record and the end of a snapshot.
	maxRecord = 88
	// errorLevels is how many expected lengths of a residual the model tells apart.
	errorLevels = 10
)

// Model is what both ends have learnt about the records of a connection. A snapshot starts from
// the Model that an acknowledged one ended with.
type Model struct {
	more, resting, sameZoom  odds
	sameLatest, sameEarlier  odds
	grain                    [2][4]odds
	largest                  [4]odds
	guess                    [3][guesses][guesses]odds
	gap, zoom                lengths
	latest, earlier          lengths
	wholeTurn, wholePosition [3]lengths
	residual                 [6][errorLevels]lengths
}

// record is one pose of a snapshot, as the integers that travel.
type record struct {
	// next is one more than the handle.
	next    uint64
	resting bool
	grain   Grain
	zoom    uint64
	// latest counts back from this snapshot to the one with the pose's baseline, and earlier counts
	// on from there to a pose before that. A latest of 0 means that the pose is whole.
	latest, earlier uint64
	guess           [3]uint64
	// largest is the part that a whole rotation leaves out.
	largest uint64
	// turn and position are steps from the prediction, or from zero in a whole pose. An Exact
	// position is the bits of three float32s.
	turn, position [3]int64
}

// head codes what a decoder needs to find a record's baseline. A field that does not travel takes
// the value of the record before.
func (r *record) head(c *coder, m *Model, before *record) {
	r.next = before.next + 1 + c.number(&m.gap, r.next-before.next-1)
	tree := &m.grain[0]
	if r.resting = c.flag(&m.resting, r.resting); r.resting {
		tree = &m.grain[1]
	}
	if r.grain = Grain(c.choice(tree[:], uint64(r.grain))); r.grain >= Exact {
		r.zoom, r.latest = before.zoom, before.latest
		return
	}
	r.zoom = repeated(c, &m.sameZoom, &m.zoom, r.zoom, before.zoom)
	r.latest = repeated(c, &m.sameLatest, &m.latest, r.latest, before.latest)
}

func repeated(c *coder, same *odds, tree *lengths, v, before uint64) uint64 {
	if c.flag(same, v == before) {
		return before
	}
	return c.number(tree, v)
}

func (r *record) isWhole() bool { return r.grain == Exact || r.latest == 0 }

// body codes the rest of a record. The baseline is nil for a whole pose.
func (r *record) body(c *coder, m *Model, before *record, baseline *Baseline) {
	if r.isWhole() {
		r.earlier = before.earlier
		r.whole(c, m)
		return
	}
	context := uint64(baseline.heightGuess)
	for part := range r.guess {
		r.guess[part] = c.choice(m.guess[part][context][:], r.guess[part])
		context = r.guess[part]
	}
	if r.needsEarlier() {
		r.earlier = repeated(c, &m.sameEarlier, &m.earlier, r.earlier, before.earlier)
	} else {
		r.earlier = before.earlier
	}
	// A knock spoils the prediction on every axis, so each residual's length foretells the next.
	level := int(baseline.level)
	for i, steps := range r.residuals() {
		*steps = c.signed(&m.residual[i][min(level, errorLevels-1)], *steps)
		level = nextLevel(i, level, *steps)
	}
}

func (r *record) whole(c *coder, m *Model) {
	r.largest = c.choice(m.largest[:], r.largest)
	for i := range 3 {
		r.turn[i] = c.signed(&m.wholeTurn[i], r.turn[i])
	}
	for i := range 3 {
		if r.grain == Exact {
			r.position[i] = int64(c.raw(32, uint64(r.position[i])))
		} else {
			r.position[i] = c.signed(&m.wholePosition[i], r.position[i])
		}
	}
}

// residuals lists the steps in the order in which they travel.
func (r *record) residuals() [6]*int64 {
	return [6]*int64{&r.turn[0], &r.turn[2], &r.turn[1], &r.position[0], &r.position[2], &r.position[1]}
}

func nextLevel(i, level int, steps int64) int {
	if i == 0 {
		return bitLength(steps)
	}
	return (level + bitLength(steps) + 1) / 2
}
