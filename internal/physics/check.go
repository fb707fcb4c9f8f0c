package physics

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// The engine traps on some bad input and spreads NaN from the rest, so nothing reaches it unchecked.
const (
	maxMagnitude = 1e5
	maxMass      = 1e10
	minSize      = 1e-4
	maxPoints    = 1 << 18
)

// within is false for NaN.
func within(x, low, high float64) bool { return x >= low && x <= high }

func usable(v scene.Vec3) bool { return v.Len() <= maxMagnitude }

func usablePose(p scene.Pose) bool { return usable(p.Position) && within(p.Rotation.Len(), 0.5, 2) }

func checkBody(b *rigid.Body) error {
	switch {
	case b.Kind > rigid.Held:
		return fmt.Errorf("%d is no kind of body", b.Kind)
	case !usablePose(b.Pose):
		return errors.New("its position or rotation is out of range")
	case !usable(b.Velocity) || !usable(b.Spin):
		return errors.New("its velocity is out of range")
	case len(b.Colliders) == 0 && b.Kind == rigid.Dynamic:
		return errors.New("it has no shape")
	}
	for _, colliders := range [][]rigid.Collider{b.Colliders, b.Attached} {
		for i := range colliders {
			if err := checkCollider(&colliders[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkCollider(c *rigid.Collider) error {
	switch {
	case c.Form > rigid.Mesh:
		return fmt.Errorf("%d is no form of collider", c.Form)
	case !usable(c.Size) || slices.Min(c.Size[:]) < minSize:
		return fmt.Errorf("its size %v is out of range", c.Size)
	case !usablePose(c.Pose):
		return errors.New("a collider's position or rotation is out of range")
	case !within(c.Mass, 0, maxMass) || !within(c.Friction, 0, maxMagnitude) || !within(c.Bounce, 0, maxMagnitude):
		return errors.New("its mass, friction or bounce is out of range")
	case c.Form < rigid.Hull:
		return nil
	case len(c.Points) < 3 || len(c.Points) > maxPoints:
		return fmt.Errorf("its shape has %d points, and needs 3 to %d", len(c.Points), maxPoints)
	case slices.ContainsFunc(c.Points, func(p scene.Vec3) bool { return !usable(p.Times(c.Size)) }):
		return errors.New("a point of its shape is out of range")
	case c.Form == rigid.Hull:
		return nil
	case len(c.Triangles) == 0 || len(c.Triangles)%3 != 0 || len(c.Triangles) > 6*maxPoints:
		return fmt.Errorf("its mesh has %d corners, which is not 1 to %d triangles", len(c.Triangles), 2*maxPoints)
	case int64(slices.Max(c.Triangles)) >= int64(len(c.Points)):
		return errors.New("a triangle of its mesh names a point that is missing")
	}
	return nil
}

func checkJoint(j *rigid.Joint) error {
	switch {
	case !isRigid(j.Kind) && j.Kind != scene.Rope && j.Kind != scene.Spring:
		return fmt.Errorf("%q is no kind of joint", j.Kind)
	case j.A == j.B:
		return errors.New("both of its ends are on one body")
	case !usable(j.Frames[0].Position) || !usable(j.Frames[1].Position),
		isRigid(j.Kind) && (!usablePose(j.Frames[0]) || !usablePose(j.Frames[1])):
		return errors.New("its anchor or axis is out of range")
	case !within(j.Length, 0, maxMagnitude) || !within(j.Stiffness, 0, maxMass):
		return errors.New("its length or stiffness is out of range")
	case j.Limits != nil && (!within(j.Limits[0], -2*math.Pi, j.Limits[1]) || j.Limits[1] > 2*math.Pi):
		return errors.New("its limits are out of order, or beyond a whole turn")
	}
	return nil
}
