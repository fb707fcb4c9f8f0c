package room

import (
	"math"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// places are the world transforms of a joint's two ends.
type places [2]scene.Transform

func (r *Room) placesOf(j *Joint) places {
	return places{r.entities[j.Ends[0]].world, r.entities[j.Ends[1]].world}
}

func (j *Joint) isRigid() bool { return j.Kind == scene.Fixed || j.Kind == scene.Hinge }

func (j *Joint) radians() *[2]float64 {
	if j.Limits == nil {
		return nil
	}
	return &[2]float64{j.Limits[0] * math.Pi / 180, j.Limits[1] * math.Pi / 180}
}

// frame returns the joint's frame on one end, in the world.
func (j *Joint) frame(at places, end int) scene.Pose {
	return at[end].Compose(scene.Transform{Pose: j.Frames[end]}).Pose
}

func (j *Joint) span(at places) float64 {
	return j.frame(at, 0).Position.Sub(j.frame(at, 1).Position).Len()
}

// wanted returns where the frame on one end would satisfy the joint, if the other end stays. A hinge
// gets the angle that it had at was, and a spring no more strain than it had there.
func (j *Joint) wanted(at, was places, end int) scene.Pose {
	own, other := j.frame(at, end), j.frame(at, 1-end)
	switch j.Kind {
	case scene.Fixed:
		return other
	case scene.Hinge:
		hinge := rigid.Joint{Limits: j.radians()}
		angle := hinge.Allowed(rigid.HingeAngle(j.frame(was, 0).Rotation, j.frame(was, 1).Rotation))
		other.Rotation = other.Rotation.Mul(scene.Turn(rigid.HingeAxis, angle*float64(2*end-1)))
		return other
	}
	least, most := 0.0, valueOr(j.Length, 0)
	if j.Kind == scene.Spring {
		least, most = min(most, j.span(was)), max(most, j.span(was))
	}
	own.Position = other.Position.Add(withLength(own.Position.Sub(other.Position), min(max(j.span(at), least), most)))
	return own
}

// withLength scales a line. It keeps the height if it can, so that what stands on the table stays there.
func withLength(line scene.Vec3, length float64) scene.Vec3 {
	flat := math.Hypot(line[0], line[2])
	if level := length*length - line[1]*line[1]; level > 0 && flat > 0 {
		k := math.Sqrt(level) / flat
		return line.Times(scene.Vec3{k, 1, k})
	}
	if line.Len() == 0 {
		return line
	}
	return line.Mul(length / line.Len())
}

// holds reports whether the joint is satisfied, to within that many units and radians.
func (j *Joint) holds(at, was places, slack float64) bool {
	if j.Kind == scene.Hinge {
		was = at
	}
	own, wanted := j.frame(at, 1), j.wanted(at, was, 1)
	return own.Position.Sub(wanted.Position).Len() < slack && own.Rotation.Angle(wanted.Rotation) < slack
}

// refitted returns the joint as it must be to hold its ends where they are. One end keeps its frame.
func (j *Joint) refitted(at, was places, end int) *Joint {
	next, wanted := *j, j.wanted(at, was, end)
	if j.isRigid() {
		next.Frames[end] = at[end].Localize(scene.Transform{Pose: wanted}).Pose
	} else {
		excess := j.span(at) - wanted.Position.Sub(j.frame(at, 1-end).Position).Len()
		next.Length = new(max(0, valueOr(j.Length, 0)+excess))
	}
	return &next
}

// stretched returns the joint after one end has changed its size. A point on that piece keeps its place
// on it, and a point off it keeps its distance.
func (j *Joint) stretched(at places, end int, from, to scene.Vec3) *Joint {
	next, point := *j, j.Frames[end].Position
	if j.Kind == scene.Fixed { // its frames may be anywhere, and what matters is where the partner is
		point = at[end].LocalPoint(at[1-end].Position)
	}
	for axis := range 3 {
		next.Frames[end].Position[axis] += min(max(point[axis]/from[axis], -0.5), 0.5) * (to[axis] - from[axis])
	}
	return &next
}
