// Package rigid describes bodies and joints as plain values. It is the vocabulary between a room,
// which knows no engine, and the engine, which knows no entities.
package rigid

import "github.com/baize/baize/room/scene"

// TickRate is the steps a second.
const TickRate = 60

// Gravity is in units a second squared.
const Gravity = 25

// ID names a body or a joint. The caller chooses it, and 0 is none.
type ID uint64

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Dynamic Kind = iota
	Static
	// Kinematic bodies stay where they are put, until they are steered.
	Kinematic
	// Held bodies go where they are steered. They stop their descent on what lies below, and one
	// with joints goes only as far as those let it.
	Held
)

// Form is a collider's geometry.
type Form uint8

// The forms. A cylinder's axis is Y. A mesh is only for a body that is not dynamic.
const (
	Box Form = iota
	Cylinder
	Sphere
	Hull
	Mesh
)

// Collider is one solid part of a body.
type Collider struct {
	Form Form
	// Size is the full extent on each axis. A cylinder or sphere may be uneven.
	Size scene.Vec3
	// Points are a hull's or a mesh's vertices as fractions of Size, and Triangles index them.
	Points    []scene.Vec3
	Triangles []uint32
	// Pose is relative to the body.
	Pose                   scene.Pose
	Mass, Friction, Bounce float64
	// Hidden colliders touch only static ones and other hidden ones (rule B7).
	Hidden bool
}

// Body is everything that the engine needs to build one.
type Body struct {
	Kind           Kind
	Pose           scene.Pose
	Velocity, Spin scene.Vec3
	// Colliders move as one and share every impact: a weld has several.
	Colliders []Collider
	// Attached colliders follow the body, push others and are never pushed (rule B2).
	Attached []Collider
	// Assembly, if set, names a body that this one never collides with. Nor does it collide with
	// others that name the same.
	Assembly ID
	// Tumbles turns off the spin damping that steadies every piece but a die.
	Tumbles bool
	// Asleep starts a body at rest, until something disturbs it.
	Asleep bool
}

// Joint ties two bodies. Frames are relative to A and to B, with a hinge's axis along X.
type Joint struct {
	Kind   scene.JointKind
	A, B   ID
	Frames [2]scene.Pose
	// Limits bound a hinge, in radians.
	Limits            *[2]float64
	Length, Stiffness float64
}

// Motion is the state of a body after a step in which it was awake.
type Motion struct {
	ID       ID
	Pose     scene.Pose
	Velocity scene.Vec3
	// Resting marks the last motion of a body that has fallen asleep.
	Resting bool
}
