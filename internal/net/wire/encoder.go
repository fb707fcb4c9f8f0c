package wire

import (
	"encoding/binary"
	"math"

	"github.com/baize/baize/room/scene"
)

// Precision is how closely a pose is to arrive.
type Precision struct {
	Grain Grain
	// Zoom halves the position's error that many times, for the child of a scaled parent.
	Zoom uint8
}

// The most that a decoded pose is off, by grain: in units, and as the cosine of half the angle.
var (
	positionError = [...]float64{Coarse: 0.003995, Fine: 0.00099}
	rotationError = [...]float64{Coarse: math.Cos(0.499 / 360 * math.Pi), Fine: math.Cos(0.0498 / 360 * math.Pi)}
)

func (p Precision) magnification() float64 { return float64(uint64(1) << min(p.Zoom, maxZoom)) }

// Covers reports whether a client that holds one pose is within this precision of another.
func (p Precision) Covers(held, pose scene.Pose) bool {
	if p.Grain == Exact {
		return held == pose
	}
	limit := positionError[p.Grain] / p.magnification()
	a, b, q, r := &held.Position, &pose.Position, &held.Rotation, &pose.Rotation
	return vec{a[0] - b[0], a[1] - b[1], a[2] - b[2]}.square() <= limit*limit &&
		math.Abs(q[0]*r[0]+q[1]*r[1]+q[2]*r[2]+q[3]*r[3]) >= rotationError[p.Grain]
}

// Sendable returns the nearest pose that a snapshot can carry: finite, with a unit rotation.
func Sendable(pose scene.Pose) scene.Pose {
	for axis, x := range pose.Position {
		pose.Position[axis] = min(max(x, -math.MaxFloat32), math.MaxFloat32)
		if math.IsNaN(x) {
			pose.Position[axis] = 0
		}
	}
	rotation, _ := quatOf(pose.Rotation).unit()
	pose.Rotation = rotation.array()
	return pose
}

// Encoder writes snapshots, one at a time, into a buffer that it reuses. A snapshot is
//
//	kind u8 | seq u16 | tick u32 | range coded: base, then records, each with a flag for more
type Encoder struct {
	coder     coder
	model     *Model
	seq, tick uint32
	before    record
	poses     int
}

// Begin starts a snapshot, and will teach it to model. That holds a copy of the Model of the
// acknowledged snapshot numbered seq-base, with base below Window, or is zero when base is 0.
func (e *Encoder) Begin(seq, tick, base uint32, model *Model) {
	header := binary.LittleEndian.AppendUint16(append(e.coder.data[:0], kindSnapshot), uint16(seq))
	*e = Encoder{coder: newWriter(binary.LittleEndian.AppendUint32(header, tick)), model: model, seq: seq, tick: tick}
	e.before = firstRecord(e.coder.raw(baseBits, uint64(base)))
}

// Renumber gives another number to a snapshot that builds on no other.
func Renumber(snapshot []byte, seq uint32) { binary.LittleEndian.PutUint16(snapshot[1:], uint16(seq)) }

const baseBits = 7

// firstRecord stands before the records of a snapshot.
func firstRecord(base uint64) record { return record{latest: base, earlier: 1} }

// Len returns the bytes so far.
func (e *Encoder) Len() int { return len(e.coder.data) }

// Full reports that another pose might not fit.
func (e *Encoder) Full() bool { return e.poses == maxPoses || e.Len() > MaxDatagram-maxRecord }

// Add writes a Sendable pose with a higher handle than the last, and returns what the client will
// make of it. The handle's two newest acknowledged baselines may be nil or too old to use.
func (e *Encoder) Add(pose Pose, precision Precision, latest, earlier *Baseline) Baseline {
	r := e.before
	r.next, r.resting = uint64(pose.Handle)+1, pose.Resting
	r.grain = precision.gridFor(pose.Position)
	if r.grain != Exact {
		r.zoom, r.latest = uint64(min(precision.Zoom, maxZoom)), 0
		if e.reaches(latest) {
			r.latest = uint64(e.seq - latest.Seq)
		}
	}

	var decoded Baseline
	if r.isWhole() {
		r.spellOut(pose.Pose)
		decoded = r.wholePose(e.seq, e.tick)
	} else {
		if !e.reaches(earlier) {
			earlier = latest
		}
		f := newForecast(e.tick, latest, earlier)
		r.earlier = uint64(latest.Seq - earlier.Seq)
		r.guessAt(&pose.Pose, &f, e.model)
		decoded = r.predictedPose(e.seq, e.tick, &f)
	}

	if e.poses > 0 {
		e.coder.flag(&e.model.more, true)
	}
	r.head(&e.coder, e.model, &e.before)
	r.body(&e.coder, e.model, &e.before, latest)
	e.before = r
	e.poses++
	return decoded
}

func (e *Encoder) reaches(b *Baseline) bool { return b != nil && e.seq-b.Seq < Window }

// Finish returns a snapshot of at least one pose. It is valid until the next Begin.
func (e *Encoder) Finish() []byte {
	e.coder.flag(&e.model.more, false)
	return e.coder.finish()
}

// gridFor returns p's grain, or Exact for a position beyond that grain's grid.
func (p Precision) gridFor(position scene.Vec3) Grain {
	far := max(math.Abs(position[0]), math.Abs(position[1]), math.Abs(position[2]))
	if p.Grain == Exact || far*positionScale[p.Grain]*p.magnification() > maxSteps {
		return Exact
	}
	return p.Grain
}

func (r *record) spellOut(pose scene.Pose) {
	r.largest, r.turn = smallestThree(pose.Rotation, partScale[r.grain])
	for axis, x := range pose.Position {
		if r.grain == Exact {
			r.offset[axis] = int64(math.Float32bits(float32(x)))
		} else {
			r.place[axis] = round(mul(x, r.positionScale()))
		}
	}
}
