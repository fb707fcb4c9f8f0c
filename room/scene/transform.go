package scene

import "math"

// Pose is a position and a rotation.
type Pose struct {
	Position Vec3 `json:"position"`
	Rotation Quat `json:"rotation"`
}

// Transform is a pose and a scale. Transforms compose without shear (rule S3).
type Transform struct {
	Pose
	Scale Vec3 `json:"scale"`
}

// Identity returns the transform that changes nothing.
func Identity() Transform {
	return Transform{Pose{Rotation: Quat{0, 0, 0, 1}}, Vec3{1, 1, 1}}
}

// Point takes a point from t's own space to the space that t is in.
func (t Transform) Point(local Vec3) Vec3 {
	return t.Position.Add(t.Rotation.Rotate(t.Scale.Times(local)))
}

// LocalPoint is the inverse of Point.
func (t Transform) LocalPoint(world Vec3) Vec3 {
	return t.Rotation.Inverse().Rotate(world.Sub(t.Position)).Over(t.Scale)
}

// Compose returns the world transform of a child of t.
func (t Transform) Compose(local Transform) Transform {
	return Transform{Pose{t.Point(local.Position), t.Rotation.Mul(local.Rotation)}, t.Scale.Times(local.Scale)}
}

// Localize is the inverse of Compose: the local transform that puts a child of t at world.
func (t Transform) Localize(world Transform) Transform {
	rotation := t.Rotation.Inverse().Mul(world.Rotation).Normalize()
	return Transform{Pose{t.LocalPoint(world.Position), rotation}, world.Scale.Over(t.Scale)}
}

// Extent returns half the edges of the axis-aligned box around a box of this size under t.
func (t Transform) Extent(size Vec3) Vec3 {
	var extent Vec3
	for axis := range 3 {
		var edge Vec3
		edge[axis] = size[axis] * t.Scale[axis] / 2
		for i, x := range t.Rotation.Rotate(edge) {
			extent[i] += math.Abs(x)
		}
	}
	return extent
}

// Placement is a transform as JSON spells it, where each part may be left out.
type Placement struct {
	Position *Vec3 `json:"position,omitempty"`
	Rotation *Quat `json:"rotation,omitempty"`
	Scale    *Vec3 `json:"scale,omitempty"`
}

// Over returns base with the parts that p gives put in. Call Check first on a stranger's values.
func (p Placement) Over(base Transform) Transform {
	if p.Position != nil {
		base.Position = *p.Position
	}
	if p.Rotation != nil {
		base.Rotation = p.Rotation.Normalize()
	}
	if p.Scale != nil {
		base.Scale = *p.Scale
	}
	return base
}

// Placement returns the parts of t that differ from the identity.
func (t Transform) Placement() Placement {
	var p Placement
	identity := Identity()
	if t.Position != identity.Position {
		p.Position = &t.Position
	}
	if t.Rotation != identity.Rotation {
		p.Rotation = &t.Rotation
	}
	if t.Scale != identity.Scale {
		p.Scale = &t.Scale
	}
	return p
}
