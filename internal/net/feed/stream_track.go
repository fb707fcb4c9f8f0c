package feed

import (
	"math"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// Motion is the state of a handle, in its parent's space.
type Motion struct {
	scene.Pose
	Resting bool
	// Exact is for a member of an assembly or the child of a scaled parent, where an error is
	// magnified. It rests at float32 precision; others rest within 0.001 units and 0.05 degrees.
	Exact bool
	// Urgent is for what a person steers: a held piece, a pointer, an avatar. It goes first.
	Urgent bool
	// Pointer never changes for a handle.
	Pointer bool
	// ParentScale is the largest part of the parent's world scale, or 0. Positions get that much
	// finer, so that their error in the world stays the same.
	ParentScale float64
}

func (m *Motion) precision() wire.Precision {
	var p wire.Precision
	switch {
	case m.Resting && m.Exact:
		p.Grain = wire.Exact
	case m.Resting || m.Exact || m.Urgent:
		p.Grain = wire.Fine
	}
	if m.ParentScale > 1 {
		p.Zoom = uint8(min(math.Ceil(math.Log2(m.ParentScale)), math.MaxUint8))
	}
	return p
}

const (
	// haltTicks is how long a moving handle stays put before the peer is told that it stands. An
	// urgent one waits longer: a short gap is its holder's lost inputs, best interpolated across.
	haltTicks, urgentHaltTicks = 4, 6
	// coastTicks is how long a client extrapolates: 120 ms, rounded up.
	coastTicks = 8
	// urgentRetryTicks is the wait before a first repeat where people are watching.
	urgentRetryTicks = 4
)

// track is what one peer has of one handle.
type track struct {
	handle    uint32
	motion    Motion
	precision wire.Precision

	// sent is the newest pose that left, as the peer decodes it, or unrounded if it was exact.
	sent              scene.Pose
	sentSeq, sentTick uint32
	everSent, rested  bool
	encodedWith       wire.Precision
	// stale says that sent is too far from motion.
	stale bool
	// coasting says that a peer that extrapolates from sent would stray from it.
	coasting    bool
	unconfirmed bool
	// repeats counts the times that an unchanged motion has been sent again.
	repeats uint32

	// last is the newest pose that left, as a baseline.
	last wire.Baseline
	// acked holds the newest acknowledged poses, of which there are baselines, the newest first.
	acked     [2]wire.Baseline
	baselines int

	// cost is the bytes of the last predicted pose.
	cost                       int
	priority                   int
	pending, listed, forgotten bool
}

func (t *track) move(m Motion) {
	m.Pose = wire.Sendable(m.Pose)
	t.motion, t.precision = m, m.precision()
	// A piece that wakes without stirring, as all on a board do at a knock, costs nothing.
	t.stale = !t.everSent || m.Resting && !t.rested || !t.precision.Covers(t.sent, m.Pose)
}

func (t *track) unfinished() bool { return !t.forgotten && (t.stale || t.coasting || t.unconfirmed) }

func (t *track) due(tick uint32, f *flights) bool {
	age := tick - t.sentTick
	switch {
	case t.stale:
		return true
	case t.coasting:
		return age >= urgentHaltTicks || age >= haltTicks && !t.motion.Urgent
	case !t.unconfirmed:
		return false
	case t.repeats == 0:
		return f.overtaken(t.sentSeq) || age >= f.patience() || t.motion.Urgent && age >= urgentRetryTicks
	default:
		// Only the newest copy's acknowledgement counts, so the wait must outgrow any round trip.
		return age >= f.patience()*min(2+t.repeats/2, 8)/2
	}
}

// estimate guesses the bytes of the next pose.
func (t *track) estimate() float64 {
	switch {
	case t.precision.Grain == wire.Exact:
		return 26
	case t.cost == 0:
		return 9
	default:
		return float64(t.cost)
	}
}

// encode builds on acknowledged poses, and with trust on the last one too.
func (t *track) encode(e *wire.Encoder, trust bool) wire.Baseline {
	var baselines [2]*wire.Baseline
	for i := range t.baselines {
		baselines[i] = &t.acked[i]
	}
	if trust && t.unconfirmed {
		baselines[0], baselines[1] = &t.last, baselines[0]
	}
	pose, precision := wire.Pose{Handle: t.handle, Pose: t.motion.Pose, Resting: t.motion.Resting}, t.precision
	if !t.stale && !pose.Resting {
		// It has halted, though its body is awake. Unless told so, the peer would extrapolate.
		pose.Resting, precision.Grain = true, wire.Fine
	}
	before := e.Len()
	b := e.Add(pose, precision, baselines[0], baselines[1])
	t.cost, t.encodedWith = max(e.Len()-before, 1), precision
	return b
}

func (t *track) sentAs(b *wire.Baseline) {
	t.repeats++
	if t.stale || t.coasting {
		t.repeats = 0
	}
	// A client extrapolates at the speed between its last two poses, the first of which may be the
	// handle's own from the reliable channel.
	t.coasting = !b.Resting && (!t.everSent || t.strays(b))
	t.last = *b
	t.sent, t.sentSeq, t.sentTick = b.Pose.Pose, b.Seq, b.Tick
	if t.precision.Grain == wire.Exact {
		t.sent = t.motion.Pose
	}
	t.everSent, t.rested, t.unconfirmed = true, b.Resting, true
	t.stale, t.priority = false, 0
}

// strays reports whether the step from sent to b is fast enough to show when it is carried on.
func (t *track) strays(b *wire.Baseline) bool {
	share := coastTicks / float64(b.Tick-t.sentTick)
	if share >= 1 {
		return true
	}
	ahead := t.sent
	ahead.Position = ahead.Position.Add(b.Position.Sub(t.sent.Position).Mul(share))
	ahead.Rotation = ahead.Rotation.Mul(scene.Turn(scene.Vec3{0, 1, 0}, t.sent.Rotation.Angle(b.Rotation)*share))
	return !t.precision.Covers(t.sent, ahead)
}

func (t *track) acknowledge(b *wire.Baseline) {
	switch {
	case t.baselines == 0 || wire.Newer(b.Seq, t.acked[0].Seq):
		t.acked[1], t.acked[0] = t.acked[0], *b
	case t.baselines == 1 || wire.Newer(b.Seq, t.acked[1].Seq):
		t.acked[1] = *b
	}
	t.baselines = min(t.baselines+1, len(t.acked))
	if b.Seq == t.sentSeq {
		t.unconfirmed = false
	}
}
