package room

import (
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/room/scene"
)

// Physics is what a room needs of an engine. After a fault inside the engine every call is
// harmless, and Step returns the fault.
type Physics interface {
	// Put creates a body or replaces it, keeps its joints, and wakes what touches it where it was
	// and where it is. An error means that the engine cannot take this body, and has none by that id.
	Put(id rigid.ID, body rigid.Body) error
	// Remove deletes a body with its joints, and wakes what touched it.
	Remove(id rigid.ID)
	// Steer sends a held or kinematic body towards a pose.
	Steer(id rigid.ID, pose scene.Pose)
	Velocity(id rigid.ID) (velocity, spin scene.Vec3)

	PutJoint(id rigid.ID, joint rigid.Joint) error
	RemoveJoint(id rigid.ID)

	// Near appends the bodies whose bounds meet an axis-aligned box, as of the latest Put or Step.
	Near(into []rigid.ID, centre, halfSize scene.Vec3) []rigid.ID

	// Step advances one tick. The result is valid until the next call.
	Step() ([]rigid.Motion, error)
	// Halt stops each body that is awake where it is, and reports those as Step does.
	Halt() []rigid.Motion
	// Awake reports whether a Step would do anything.
	Awake() bool
	// Wear reaches 1 when a new engine would take much less memory.
	Wear() float64
	Close()
}
